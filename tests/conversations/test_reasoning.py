import pytest

from evalbot.conversations import split_reasoning
from evalbot.targets.reply import parse_reply


@pytest.mark.parametrize(
    "text",
    [
        "<think>Hm.</think>Yes.",
        "\n<Thinking>\nHm.\n</Thinking>\n\nYes.",
        "[THINK]Hm.[/THINK]Yes.",
        "Hm.\n</think>\n\nYes.",
        "Hm.</think>Yes.",
        "Yes.\n<reasoning>Hm.",
        "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>Yes.",
    ],
)
def test_reasoning_is_kept_apart(text):
    assert split_reasoning(text) == ("Yes.", "Hm.")
    for value in (text, {"text": text}, [{"role": "assistant", "content": text}]):
        reply, _ = parse_reply(value)
        assert (reply.text, reply.reasoning) == ("Yes.", "Hm.")


@pytest.mark.parametrize(
    "text",
    [
        "`<think>` opens it, and `</think>` closes it.",
        "Write <think>a plan</think> first.",
        "It ends with </think> as a rule.",
        "Like this:\n```\n<think>\nHm.\n</think>\n```\n",
    ],
)
def test_a_quoted_tag_stays(text):
    assert split_reasoning(text) == (text, "")
