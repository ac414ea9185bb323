"""HTTP for every target: bounded answers, and failures told apart by what the bot may have done."""

import asyncio
import base64
import os
import re
import ssl
import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from urllib.request import getproxies, proxy_bypass

import httpx

from evalbot import __version__
from evalbot.errors import CannotEvaluate
from evalbot.suite.target import Connection
from evalbot.targets.bot import Checkout, Conversation
from evalbot.targets.data import MAX_BYTES, decode, load, too_long
from evalbot.targets.faults import Fault, Mishap, Outage, Throttled, TimedOut, Unserved
from evalbot.values import Json

_HEADERS = {"user-agent": f"evalbot/{__version__}", "accept": "*/*", "accept-encoding": "identity"}
# Servers drop idle connections after two seconds or more. A request that crosses one is lost.
_LIMITS = httpx.Limits(max_connections=1, keepalive_expiry=1)
_CONNECT_SECONDS = 5
_IN_A_CONTAINER = (
    " This Action runs in a container, where `localhost` is the container itself. Let evalbot "
    "launch the bot with `target.start`, or call a `services:` container by its label, or bind "
    "an earlier step's server to 0.0.0.0 and call it at 172.17.0.1."
)


@dataclass(frozen=True)
class Response:
    origin: str
    """The server, which a message may name. A whole URL may hold a secret."""
    status: int
    headers: httpx.Headers
    content: bytes

    @property
    def media_type(self) -> str:
        return str(self.headers.get("content-type", "")).partition(";")[0].strip().lower()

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


class Web:
    """Each request in flight has a pool of its own: httpx's slows with the square of its size."""

    def __init__(self, connection: Connection, checkout: Checkout) -> None:
        self._connection = connection
        self._checkout = checkout
        self._idle: dict[str, list[httpx.AsyncHTTPTransport]] = defaultdict(list)
        self._proxies: dict[str, str | None] = {}

    async def send(
        self,
        method: str,
        url: str,
        headers: Mapping[str, str],
        content: bytes | None,
        timeout: float,
        conversation: Conversation | None = None,
    ) -> Response:
        """Any status is an answer. Cookies last as long as the conversation."""
        address, origin = parse_url(url)
        request = _request(method, address, headers, content, timeout)
        if conversation and conversation.cookies:
            _add_cookies(request, conversation.cookies)
        idle = self._idle[origin]
        transport = idle.pop() if idle else self._transport(address, origin)
        try:
            async with asyncio.timeout(timeout):
                response = await transport.handle_async_request(request)
                body = await _read(response)
        except TimeoutError:
            raise TimedOut(timeout) from None
        except (httpx.HTTPError, OSError) as error:
            raise _explain(error, address, origin) from None
        finally:
            idle.append(transport)
        if conversation and "set-cookie" in response.headers:
            response.request = request
            conversation.cookies = conversation.cookies or httpx.Cookies()
            conversation.cookies.extract_cookies(response)
        return Response(origin, response.status_code, response.headers, body)

    async def close(self) -> None:
        for transports in self._idle.values():
            while transports:
                await transports.pop().aclose()

    def _transport(self, address: httpx.URL, origin: str) -> httpx.AsyncHTTPTransport:
        if origin not in self._proxies:
            self._proxies[origin] = self._connection.proxy or _usual_proxy(address)
        context = self._trust if address.scheme == "https" else _no_trust()
        proxy = self._proxies[origin]
        try:
            through = proxy and httpx.Proxy(
                proxy if "://" in proxy else f"http://{proxy}",
                ssl_context=self._trust if proxy.startswith("https:") else None,
            )
            return httpx.AsyncHTTPTransport(verify=context, limits=_LIMITS, proxy=through or None)
        except (ValueError, ImportError, httpx.InvalidURL):
            raise CannotEvaluate("The proxy must be an http:// or https:// URL.") from None

    @cached_property
    def _trust(self) -> ssl.SSLContext:
        """Made once, and only for https: it takes 30 ms."""
        bundle = self._connection.ca_bundle or os.environ.get("REQUESTS_CA_BUNDLE")
        name = "SSL_CERT_FILE"
        try:
            context = httpx.create_ssl_context()
            if bundle:
                context.load_verify_locations(self._checkout.locate(name := bundle))
            if self._connection.client_cert:
                name = self._connection.client_cert
                context.load_cert_chain(self._checkout.locate(name), password="")
        except OSError as error:
            raise CannotEvaluate(f"`{name}` is not a readable PEM file: {error}.") from None
        return context


@lru_cache(maxsize=256)
def parse_url(url: str) -> tuple[httpx.URL, str]:
    """The address, and its origin."""
    try:
        address = httpx.URL(url)
        address.raw_host.decode().encode("idna")  # as the resolver will
        if address.scheme in ("http", "https") and address.host and (address.port or 0) < 65536:
            return address, f"{address.scheme}://{address.netloc.decode()}"
    except (httpx.InvalidURL, ValueError):
        pass
    raise CannotEvaluate(f"`{url.partition('?')[0]}` is not a URL like https://example.com/chat.")


def is_local(address: httpx.URL) -> bool:
    return address.host in ("localhost", "::1", "0.0.0.0") or address.host.startswith("127.")


@lru_cache(maxsize=1)
def _no_trust() -> ssl.SSLContext:
    return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _usual_proxy(address: httpx.URL) -> str | None:
    if is_local(address) or proxy_bypass(address.netloc.decode()):
        return None
    proxies = getproxies()
    return proxies.get(address.scheme) or proxies.get("all")


def _request(
    method: str, url: httpx.URL, headers: Mapping[str, str], content: bytes | None, timeout: float
) -> httpx.Request:
    fields = _HEADERS | ({"content-type": "application/json"} if content else {})
    if url.userinfo:
        login = base64.b64encode(f"{url.username}:{url.password}".encode()).decode()
        fields["authorization"] = f"Basic {login}"
    # A secret that was pasted with its line break is still meant to work.
    fields |= {name.lower(): value.strip() for name, value in headers.items()}
    return httpx.Request(
        method,
        url,
        headers=[(name.encode(), value.encode(errors="replace")) for name, value in fields.items()],
        content=content,
        extensions={"timeout": {"connect": min(_CONNECT_SECONDS, timeout * 0.9)}},
    )


def _add_cookies(request: httpx.Request, cookies: httpx.Cookies) -> None:
    configured = request.headers.pop("cookie", None)
    cookies.set_cookie_header(request)
    if both := "; ".join(filter(None, (configured, request.headers.get("cookie")))):
        request.headers["cookie"] = both


async def _read(response: httpx.Response) -> bytes:
    body = bytearray()
    compressed = "content-encoding" in response.headers
    try:
        async for chunk in response.aiter_bytes() if compressed else response.stream:  # type: ignore[union-attr]
            body += chunk
            if len(body) > MAX_BYTES:
                raise too_long()
    finally:
        await response.aclose()
    return bytes(body)


def _explain(error: Exception, address: httpx.URL, origin: str) -> Exception:
    cause: BaseException = error
    while not isinstance(cause, ssl.SSLError) and (deeper := cause.__cause__ or cause.__context__):
        cause = deeper
    if isinstance(cause, ssl.SSLCertVerificationError):
        return CannotEvaluate(
            f"The certificate of {origin} is not trusted: {cause.verify_message}. "
            "For a private authority, name its PEM file in `ca_bundle`."
        )
    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError):
        refused = isinstance(cause, ConnectionRefusedError | ExceptionGroup)
        why = "connection refused" if refused else str(error) or "no connection in time"
        in_container = os.environ.get("GITHUB_WORKSPACE") == "/github/workspace"
        hint = _IN_A_CONTAINER if in_container and is_local(address) else ""
        return Unserved(f"Nothing answers at {origin} ({why}).{hint}")
    if isinstance(error, httpx.LocalProtocolError):  # its message would quote the header
        return Fault("A header holds a character that HTTP forbids, such as a line break.")
    return Mishap(f"{origin} broke off its reply: {str(error) or 'the connection was lost'}")
