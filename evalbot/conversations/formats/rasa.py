"""The list that Rasa's REST channel answers with. It never shows the bot's actions."""

from evalbot.clients.data import as_text, holds
from evalbot.conversations.steps import Inside, Node, Steps, listed


def read(node: Node) -> Steps | None:
    if "recipient_id" not in node:
        return None
    buttons = listed(node.take("buttons", "quick_replies") or [])
    titles = [button["title"] for button in buttons if holds([button], "title")]
    custom = node.take("custom")
    node["metadata"] = [custom, node.take("attachment"), node.take("elements")]
    text = node.take("text") or custom or ""
    return [Inside("\n".join(map(as_text, filter(None, [text, *titles]))), "assistant")]
