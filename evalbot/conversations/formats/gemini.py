"""Gemini's responses, contents and parts, and the events of Google's ADK."""

from evalbot.conversations.calls import read_call
from evalbot.conversations.leftovers import left_in
from evalbot.conversations.steps import (
    Called,
    Failed,
    Inside,
    Node,
    Refused,
    Returned,
    Said,
    Steps,
    Thought,
)
from evalbot.messages import say
from evalbot.values import Json


def read(node: Node) -> Steps | None:
    match node:
        case {"candidates": [dict(), *_]} | {"prompt_feedback": dict()}:
            return _response(node)
        case {"author": str(), "invocation_id": _} | {"author": str(), "content": {"parts": _}}:
            return _event(node)
    return None if node.keys() & {"role", "type", "part_kind"} else _part(node)


def _response(node: Node) -> Steps:
    # The client library runs functions by itself, and keeps the rounds before the last.
    steps: Steps = [Inside(node.take("automatic_function_calling_history") or [])]
    candidate = Node((node.take("candidates") or [{}])[0])
    steps.append(Inside({"role": "model"} | (candidate.take("content") or {})))
    if Node(node.take("prompt_feedback") or {}).get("block_reason"):
        steps.append(Refused())
    steps += [*candidate.ending("finish_reason"), node.usage("usage_metadata")]
    return [*steps, *left_in(candidate)]


def _event(node: Node) -> Steps:
    about = ("actions", "long_running_tool_ids", "node_info")
    node["metadata"] = [node.take(key) for key in about]
    if node.get("error_code") and "content" not in node:
        why = node.get("error_message") or node["error_code"]
        return node.ending("error_code") or [Failed(say("bot.reported", error=why))]
    content = node.take("content")
    if node.get("partial") or content is None:  # a later event repeats a partial one
        node["metadata"].append(content)
        return []
    role = "user" if node["author"] == "user" else "model"
    message = {"role": role, **Node(content)} if isinstance(content, dict) else content
    return [Inside(message), *node.ending("finish_reason"), node.usage("usage_metadata")]


def _part(node: Node) -> Steps | None:
    match node:
        case {"function_call": call} if is_hand_off(call):
            node.take("function_call")
            return [Called(call.get("id"), call["name"], call.get("args"), hand_off=True)]
        case {"function_call": dict()}:
            return read_call(node.take("function_call"))
        case {"function_response": dict()}:
            answer = node.take("function_response")
            return [Returned(answer.get("id"), answer.get("response"), tool=answer.get("name"))]
        case {"executable_code": dict()}:
            return [Called(None, "code_execution", node.take("executable_code"))]
        case {"code_execution_result": dict()}:
            run = node.take("code_execution_result")
            failed = run.get("outcome", "OUTCOME_OK") != "OUTCOME_OK"
            return [Returned(None, run.get("output"), failed, "code_execution")]
        case {"text": str()}:
            return [(Thought if node.take("thought") else Said)(node.take("text"))]
        case {"inline_data": _} | {"file_data": _}:
            node.take("inline_data", "file_data")
            return [Said("")]
    return [] if node and node.keys() <= {"thought", "thought_signature"} else None


def is_hand_off(call: Json) -> bool:
    """ADK's own. A team's `transfer_to_agent`, which calls a person, names no agent."""
    match call:
        case {"name": "transfer_to_agent", "args": dict(args)}:
            return "agent_name" in Node(args)
    return isinstance(call, dict) and call.get("name") == "exit_loop"
