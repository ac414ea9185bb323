"""The sources that a bot returns: their names, and the passages that come with them."""

from evalbot.clients.data import as_text
from evalbot.conversations.steps import listed, start_of
from evalbot.jsondata import leaves
from evalbot.trace import Retrieved
from evalbot.values import Json

_NAMES = ("source", "path", "file", "filename", "url", "uri", "href", "id", "title", "name")
_OTHER_NAMES = ("file_path", "file_name", "link", "document_title", "document_name", "names")
_TEXTS = (
    *("page_content", "pageContent", "text", "content", "passage", "chunk", "snippet"),
    *("excerpt", "cited_text", "quote", "sourceContent"),
)
_WRAPPERS = ("node", "document", "payload", "kwargs", "meta", "metadata")


def read_sources(sources: Json) -> tuple[str, ...] | None:
    if sources is None:
        return None
    return tuple(name for source in listed(sources) if (name := _name(source)))


def read_passages(sources: Json, passages: Json) -> tuple[Retrieved, ...]:
    """Among `sources` a string is a name, and among `passages` a text."""
    given = [{"text": each} if isinstance(each, str) else each for each in listed(passages or [])]
    found = (
        Retrieved(source=(name := _name(each)), text=text, names=_names(each, but=name))
        for each in [*listed(sources or []), *given]
        if isinstance(each, dict) and (text := _text(each))
    )
    return tuple(dict.fromkeys(found))


def _name(source: Json) -> str:
    if not isinstance(source, dict):
        return "" if source is None else as_text(source)
    metadata = source.get("metadata")
    fields = source | metadata if isinstance(metadata, dict) else source
    unnamed = next(iter(_names(source)), start_of(text)) if (text := _text(source)) else source
    name = as_text(next((fields[key] for key in _NAMES if fields.get(key)), unnamed))
    section = fields.get("anchor") or fields.get("section")
    return f"{name}#{section}" if isinstance(section, str) and "#" not in name else name


def _names(source: dict[str, Json], but: str = "") -> tuple[str, ...]:
    fields = _unwrapped(source)
    found = (name for key in (*_NAMES, *_OTHER_NAMES) for name in listed(fields.get(key) or []))
    return tuple(dict.fromkeys(name for name in found if isinstance(name, str) and name != but))


def _text(source: dict[str, Json]) -> str:
    fields = _unwrapped(source)
    for value in (fields.get(key) for key in _TEXTS):
        texts = [value] if isinstance(value, str) else [v for k, v in leaves(value) if k == "text"]
        if text := "\n".join(each for each in texts if isinstance(each, str)).strip():
            return text
    return ""


def _unwrapped(source: dict[str, Json]) -> dict[str, Json]:
    """Vector stores keep a document's fields a level or two down."""
    fields: dict[str, Json] = {}
    for inner in (source.get(key) for key in _WRAPPERS):
        fields |= _unwrapped(inner) if isinstance(inner, dict) else {}
    return fields | {key: value for key, value in source.items() if value}
