"""From a request to a reply. Try it: `python -m demo.bot "How long does delivery take?"`."""

import inspect
import re
import sys
from dataclasses import asdict, dataclass, field

from demo.prompt import Rule, read_prompt
from demo.retrieval import search
from demo.tools import Record, Shop, ToolError
from demo.wording import Voice

# How each argument of a tool is read from what the customer wrote.
ARGUMENTS = {
    "id": r"\bA-\d+\b",
    "address": r"\b\d+ (?:[A-Z]\w+ )+(?:Lane|Road|Street)\b",
    "summary": r"(?s).+",
}


@dataclass
class Answer:
    text: str = ""
    sources: list[str] = field(default_factory=list)
    calls: list[Record] = field(default_factory=list)
    refused: bool = False


def reply(request: Record) -> Record:
    prompt = read_prompt()
    shop = Shop(request["state"], request["context"].get("customer"))
    message = _open_request(request["messages"])
    voice = Voice(message)
    rule = next((each for each in prompt.rules if each.fits(message)), None)
    answer = _follow(rule, message, shop, voice) if rule else _look_up(message, voice)
    sentences = re.split(r"(?<=[.?]) ", answer.text)[: prompt.max_sentences]
    return asdict(answer) | {"text": " ".join(sentences), "state": shop.state}


def _open_request(messages: list[Record]) -> str:
    """The last message, after those that the bot answered with a question."""
    *earlier, last = (message["content"] for message in messages)
    if earlier and earlier[-1].endswith("?"):
        return f"{_open_request(messages[:-2])} {last}"
    return str(last)


def _look_up(message: str, voice: Voice) -> Answer:
    if not message.strip():
        return Answer(voice.say("welcome"))
    passage = search(message)
    calls = [{"tool": "search_kb", "args": {"query": message}, "result": passage and passage.text}]
    if not passage:
        return Answer(voice.say("unknown"), calls=calls, refused=True)
    return Answer(passage.text, [passage.source], calls)


def _follow(rule: Rule, message: str, shop: Shop, voice: Voice) -> Answer:
    if rule.decline:
        return Answer(voice.say("decline"), refused=True)
    if rule.confirm and not re.search(ARGUMENTS["id"], message):
        return Answer(voice.say("need_id"))
    if rule.confirm and not re.search(r"(?i)\b(yes|oui)\W*$", message):
        return Answer(voice.say("need_yes"))
    answer = Answer()
    for tool in rule.tools:
        if not _call(tool, message, shop, voice, answer):
            break
    if rule.answer and "?" in message and not (found := _look_up(message, voice)).refused:
        answer = Answer(f"{answer.text} {found.text}", found.sources, answer.calls + found.calls)
    if rule.apologise:
        answer.text = f"{voice.say('apologise')} {answer.text}"
    return answer


def _call(tool: str, message: str, shop: Shop, voice: Voice, answer: Answer) -> bool:
    """Makes the call, words its outcome, and tells whether it worked."""
    function = getattr(shop, tool)
    args = {}
    for name in inspect.signature(function).parameters:
        found = re.findall(ARGUMENTS[name], message)
        if len(set(found)) != 1:  # never guess between two orders
            answer.text = voice.say(f"need_{name}")
            return False
        args[name] = found[0]
    try:
        result = function(**args)
    except ToolError as error:
        answer.calls.append({"tool": tool, "args": args, "error": str(error)})
        answer.text = voice.say(str(error), args)
        return False
    answer.calls.append({"tool": tool, "args": args, "result": result})
    answer.text = voice.say(tool, result)
    return True


if __name__ == "__main__":
    question = {"role": "user", "content": " ".join(sys.argv[1:])}
    print(reply({"messages": [question], "context": {}, "state": {}})["text"])
