"""One turn in each format: the bot calls `cancel_order`, gets `result` and says that it is done."""

TOOL, ARGS, ASKED, SAID = "cancel_order", {"id": "A-1"}, "Where is A-1?", "Done."
JSON_ARGS = '{"id": "A-1"}'


def transcripts(result="ok", failed=False):
    """With `failed`, only the formats that have a flag for it, and with the flag set."""
    user, done = {"role": "user", "content": ASKED}, {"role": "assistant", "content": SAID}
    text = {"type": "text", "text": SAID}
    status = "error" if failed else "success"
    function = {"name": TOOL, "arguments": JSON_ARGS}
    chat_call = {"id": "1", "type": "function", "function": function}
    message = {
        "type": "message",
        "role": "assistant",
        "content": [{"type": "output_text", "text": SAID}],
    }
    items = [
        {"type": "function_call", "call_id": "1", **function},
        {"type": "function_call_output", "call_id": "1", "output": result},
        message,
    ]
    use = {"type": "tool_use", "id": "1", "name": TOOL, "input": ARGS}
    chain = [
        ("human", {"content": ASKED}),
        ("ai", {"content": "", "tool_calls": [{"name": TOOL, "args": ARGS, "id": "1"}]}),
        ("tool", {"content": result, "tool_call_id": "1", "status": status}),
        ("ai", {"content": SAID, "additional_kwargs": {}, "response_metadata": {"model": "m"}}),
    ]
    ids = {"toolCallId": "1", "toolName": TOOL}
    call = {"type": "tool-call", **ids, "input": ARGS}
    output = {"type": "error-text" if failed else "text", "value": result}
    outcome = (
        {"type": "tool-error", "error": {}} if failed else {"type": "tool-result", "output": result}
    )
    state = (
        {"state": "output-error", "errorText": result}
        if failed
        else {"state": "output-available", "output": result}
    )
    invocation = {"state": "result", **ids, "args": ARGS, "result": result}
    named = {"tool_name": TOOL, "tool_call_id": "1"}
    contents = [
        {"role": "user", "parts": [{"text": ASKED}]},
        {"role": "model", "parts": [{"functionCall": {"name": TOOL, "args": ARGS}}]},
        {
            "role": "user",
            "parts": [{"functionResponse": {"name": TOOL, "response": {"result": result}}}],
        },
        {"role": "model", "parts": [{"text": "Hm.", "thought": True}, {"text": SAID}]},
    ]
    flagged = {
        "mcp": [
            user,
            {"type": "mcp_call", "id": "1", **function, "error" if failed else "output": result},
            message,
        ],
        "anthropic": [
            user,
            {"role": "assistant", "content": [{"type": "thinking", "thinking": "Hm."}, use]},
            {
                "role": "user",
                "content": [
                    {
                        "type": "tool_result",
                        "tool_use_id": "1",
                        "content": result,
                        "is_error": failed,
                    }
                ],
            },
            {"role": "assistant", "content": [text]},
        ],
        "langchain": [{"type": kind, **fields} for kind, fields in chain],
        "langchain to_dict": [{"type": kind, "data": fields} for kind, fields in chain],
        "langchain dumpd": [
            {
                "lc": 1,
                "type": "constructor",
                "id": ["langchain", f"{kind}Message"],
                "kwargs": fields,
            }
            for kind, fields in chain
        ],
        "vercel model": [
            user,
            {"role": "assistant", "content": [call]},
            {"role": "tool", "content": [{"type": "tool-result", **ids, "output": output}]},
            done,
        ],
        "vercel ui": [
            {"role": "user", "parts": [{"type": "text", "text": ASKED}]},
            {
                "role": "assistant",
                "parts": [
                    {"type": "step-start"},
                    {"type": f"tool-{TOOL}", "toolCallId": "1", "input": ARGS, **state},
                    text,
                ],
            },
        ],
        "vercel result": {
            "steps": [
                {
                    "content": [call, {**ids, "input": ARGS, **outcome}],
                    "finishReason": "tool-calls",
                },
                {"content": [text], "finishReason": "stop"},
            ]
        },
        "pydantic-ai": [
            {"kind": "request", "parts": [{"part_kind": "user-prompt", "content": ASKED}]},
            {"kind": "response", "parts": [{"part_kind": "tool-call", **named, "args": JSON_ARGS}]},
            {
                "kind": "request",
                "parts": [
                    {
                        "part_kind": "retry-prompt" if failed else "tool-return",
                        **named,
                        "content": result,
                    }
                ],
            },
            {"kind": "response", "parts": [{"part_kind": "text", "content": SAID}]},
        ],
        "bedrock": [
            {"role": "user", "content": [{"text": ASKED}]},
            {
                "role": "assistant",
                "content": [{"toolUse": {"toolUseId": "1", "name": TOOL, "input": ARGS}}],
            },
            {
                "role": "user",
                "content": [
                    {
                        "toolResult": {
                            "toolUseId": "1",
                            "content": [{"text": result}],
                            "status": status,
                        }
                    }
                ],
            },
            {"role": "assistant", "content": [{"text": SAID}]},
        ],
    }
    return (
        flagged
        if failed
        else flagged
        | {
            "chat": [
                user,
                {"role": "assistant", "content": None, "tool_calls": [chat_call]},
                {"role": "tool", "tool_call_id": "1", "content": result},
                done,
            ],
            "chat function": [
                user,
                {"role": "assistant", "function_call": function},
                {"role": "function", "name": TOOL, "content": result},
                done,
            ],
            "responses items": [user, *items],
            "responses object": {
                "object": "response",
                "text": {"format": {"type": "text"}},
                "output": items,
            },
            "agents sdk": {
                "new_items": [{"type": "an_item", "raw_item": item} for item in items],
                "final_output": SAID,
            },
            "vercel 4 ui": [
                user,
                done
                | {
                    "toolInvocations": [invocation],
                    "parts": [{"type": "tool-invocation", "toolInvocation": invocation}, text],
                },
            ],
            "gemini": contents,
            "gemini response": {
                "automatic_function_calling_history": contents[:3],
                "candidates": [{"content": contents[3]}],
            },
            "adk": [
                {
                    "author": "shop" if at else "user",
                    "invocationId": "e",
                    "content": each,
                    "actions": {"stateDelta": {}},
                }
                for at, each in enumerate(contents)
            ],
            "opentelemetry": [
                {"role": "user", "parts": [{"type": "text", "content": ASKED}]},
                {"role": "assistant", "parts": [{"type": "tool_call", "id": "1", **function}]},
                {
                    "role": "tool",
                    "parts": [{"type": "tool_call_response", "id": "1", "response": result}],
                },
                {
                    "role": "assistant",
                    "parts": [{"type": "text", "content": SAID}],
                    "finish_reason": "stop",
                },
            ],
        }
    )
