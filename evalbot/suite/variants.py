"""The `variants` section: each is `target` with some keys changed."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import ValidationError

from evalbot.formats.documents.document import FieldError, KeyPath, Wording, explain
from evalbot.messages import say
from evalbot.secrets import Scrubber
from evalbot.suite.config import Config
from evalbot.suite.fields import Prices
from evalbot.values import Json


def target_changes(config: Config, name: str) -> dict[str, Json]:
    return {key: each for key, each in config.variants[name].items() if key != "prices"}


def prices_of(config: Config, name: str) -> Prices | None:
    """The suite's prices are those of the target's model, and of no other."""
    keys, model = config.variants[name], getattr(config.target, "model", None)
    if keys.get("prices") is not None:
        return Prices.model_validate(keys["prices"])
    return config.prices if keys.get("model", model) == model else None


@dataclass(frozen=True)
class _InVariant(Wording):
    name: str

    def keys(self, place: KeyPath) -> str:
        own = ("variants", self.name, *place[1:])
        return super().keys(own if place[:1] == ("target",) else place)


def variant_faults(config: Config) -> Iterator[FieldError]:
    for name, keys in config.variants.items():
        target = config.target.model_dump(exclude_unset=True) | target_changes(config, name)
        kept = {key: each for key, each in target.items() if each is not None}
        data = {"target": kept, "prices": keys.get("prices")}
        try:
            Config.model_validate(data)
        except ValidationError as error:
            clean = Scrubber({}, keys).clean
            for place, cause, fix in explain(error, Config, data, _InVariant(name)):
                inner = place[1:] if place[:1] == ("target",) else place
                if inner and inner[0] not in keys:
                    fix = say("settings.from_target", key=inner[0])
                yield ("variants", name, *inner), clean(cause), fix
