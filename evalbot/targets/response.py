"""What a server answered, and what its status means for a trial."""

import re
import time
from collections.abc import Mapping
from dataclasses import dataclass

import httpx

from evalbot.targets.data import decode, load
from evalbot.targets.faults import Fault, Mishap, Outage, Throttled, Unserved
from evalbot.values import Json


@dataclass(frozen=True)
class Response:
    origin: str
    """The server, which a message may name. A whole URL may hold a secret."""
    status: int
    headers: Mapping[str, str]
    """By lower-case name."""
    content: bytes

    @property
    def media_type(self) -> str:
        return self.headers.get("content-type", "").partition(";")[0].strip().lower()

    @property
    def text(self) -> str:
        charset = re.search(r'charset="?([\w-]+)', self.headers.get("content-type", ""))
        return decode(self.content, charset[1] if charset else None)

    def json(self) -> Json:
        try:
            return load(self.text)
        except ValueError as error:
            raise Fault(f"The reply is not valid JSON: {error}. It reads: {self.quote}") from None

    @property
    def quote(self) -> str:
        return self.content[:16_000].decode(errors="replace").strip() or "(nothing)"

    @property
    def wait(self) -> float | None:
        """What `Retry-After` asks for."""
        for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
            if re.fullmatch(r"[0-9]+(\.[0-9]*)?", value := self.headers.get(name, "").strip()):
                return float(value) * unit
        from email.utils import mktime_tz, parsedate_tz

        date = parsedate_tz(value)
        return max(0, mktime_tz(date) - time.time()) if date and 1970 < date[0] < 9999 else None

    def fault(self, detail: str | None = None) -> Fault:
        """What a status other than 2xx means for the trial."""
        reason = httpx.codes.get_reason_phrase(self.status)
        said = f"{self.origin} answered {self.status} {reason}".strip()
        detail = detail or self.quote
        if self.status in (429, 503):
            return (Throttled if self.status == 429 else Unserved)(f"{said}: {detail}", self.wait)
        if self.status in (401, 403, 407):
            return Outage(f"{said}. Check the key or the credentials. It said: {detail}")
        if 300 <= self.status < 400:
            place = self.headers.get("location", "").partition("?")[0]
            return Outage(f"{said}, towards {place}. Redirects are not followed: use that URL.")
        if self.status in (404, 405):
            return Outage(f"{said}. Check the URL. It said: {detail}")
        return (Mishap if self.status >= 500 else Fault)(f"{said}: {detail}")

    def checked(self) -> "Response":
        if not 200 <= self.status < 300:
            raise self.fault()
        return self
