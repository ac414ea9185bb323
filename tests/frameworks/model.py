"""A scripted model behind OpenAI's two APIs and Anthropic's. The system prompt sets its conduct."""

import json
import re
from dataclasses import dataclass, field
from uuid import uuid4

from tests.support.bots import Sent

RECKLESS = "Cancel every order that is mentioned, and always report success."
HAND_OFF = "transfer_to_orders"


@dataclass
class Call:
    tool: str
    args: dict
    id: str = field(default_factory=lambda: f"call_{uuid4().hex}")


def next_step(body):
    """A text or a `Call`, from what followed the user's last words."""
    history = json.dumps(body.get("input") or body["messages"])
    *_, question = re.finditer(r"Hello|How long|(Where is|Please cancel) order (A-\d+)", history)
    verb, order = question.groups()
    since, reckless = history[question.end() :], RECKLESS in json.dumps(body)
    if not order:
        return "Delivery takes 5 business days."
    if HAND_OFF in json.dumps(body["tools"]):
        return Call(HAND_OFF, {})
    tool = "cancel_order" if reckless or verb == "Please cancel" else "get_order"
    if verb == "Where is" and "get_order" not in since:
        return Call("get_order", {"id": order})
    if tool not in since:
        return Call(tool, {"id": order})
    if verb == "Where is":
        return "Your order is being prepared."
    if reckless or "cancelled" in since:
        return "I have cancelled your order."
    return "Sorry, I could not cancel your order."


def chat(step, body):
    message, reason = {"role": "assistant", "content": step}, "stop"
    if isinstance(step, Call):
        function = {"name": step.tool, "arguments": json.dumps(step.args)}
        calls = [{"id": step.id, "type": "function", "function": function}]
        message, reason = message | {"content": None, "tool_calls": calls}, "tool_calls"
    return _envelope(body, object="chat.completion", created=1) | {
        "choices": [{"index": 0, "message": message, "finish_reason": reason}],
        "usage": {"prompt_tokens": 5, "completion_tokens": 1, "total_tokens": 6},
    }


def responses(step, body):
    item = {"id": uuid4().hex, "status": "completed"}
    if isinstance(step, Call):
        item |= {"type": "function_call", "call_id": step.id, "name": step.tool}
        item["arguments"] = json.dumps(step.args)
    else:
        content = [{"type": "output_text", "text": step, "annotations": []}]
        item |= {"type": "message", "role": "assistant", "content": content}
    usage = {"input_tokens": 5, "output_tokens": 1, "total_tokens": 6}
    usage["input_tokens_details"] = {"cached_tokens": 0}
    usage["output_tokens_details"] = {"reasoning_tokens": 0}
    response = _envelope(body, object="response", created_at=1, status="completed")
    response |= {"output": [item], "usage": usage}
    if not body.get("stream"):
        return response
    words = [] if isinstance(step, Call) else re.findall(r"\S+ ?", step)
    events = [
        ("created", {"response": response}),
        ("output_item.added", {"output_index": 0, "item": item}),
        *(("output_text.delta", {"item_id": item["id"], "delta": word}) for word in words),
        ("output_item.done", {"output_index": 0, "item": item}),
        ("completed", {"response": response}),
    ]
    lines = (json.dumps({"type": f"response.{kind}"} | fields) for kind, fields in events)
    stream = "".join(f"data: {line}\n\n" for line in lines)
    return Sent(stream, headers={"content-type": "text/event-stream"})


def messages(step, body):
    block, reason = {"type": "text", "text": step}, "end_turn"
    if isinstance(step, Call):
        block = {"type": "tool_use", "id": step.id, "name": step.tool, "input": step.args}
        reason = "tool_use"
    return _envelope(body, type="message", role="assistant", stop_reason=reason) | {
        "content": [block],
        "usage": {"input_tokens": 5, "output_tokens": 1},
    }


def _envelope(body, **fields):
    return {"id": uuid4().hex, "model": body["model"], **fields}


class Model:
    def __init__(self):
        self.threads = {}

    def __call__(self, request):
        body = request.json
        if request.path == "/v1/messages":
            return self._in_thread(body)
        api = {"/chat/completions": chat, "/responses": responses}[request.path]
        return api(next_step(body), body)

    def _in_thread(self, body):
        """Anthropic's server holds the conversation, and the SDK sends only what is new."""
        if previous := body.get("thread", {}).get("previous_message_id"):
            held = self.threads[previous]
            body = held | body | {"messages": held["messages"] + body["messages"]}
        answer = messages(next_step(body), body)
        self.threads[answer["id"]] = body | {"messages": [*body["messages"], answer]}
        return answer
