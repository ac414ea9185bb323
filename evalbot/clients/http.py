"""HTTP for every target: bounded answers, and failures told apart by what the bot may have done.

Each request in flight has a connection of its own, straight from httpx's engine, httpcore. With
an httpx client for each, the 1,000-case and 2,000-case jobs of `benchmarks/speed.py` take 18% and
19% more CPU, and the second misses its goal (1.27 times the bare loop, against 1.17).
"""

import asyncio
import base64
import ipaddress
import re
import socket
import ssl
import time
import zlib
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Protocol
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import httpcore
import httpx

from evalbot.clients.checkout import Checkout
from evalbot.clients.data import MAX_BYTES, decode, load, not_json, reading, too_long
from evalbot.clients.errors import BotCrashed, BotError, Retryable, Throttled, TimedOut, Unavailable
from evalbot.errors import CannotEvaluate
from evalbot.messages import os_reason, say
from evalbot.resources import __version__
from evalbot.suite.target import Connection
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
            raise BotError(say("reply.it_reads", fault=not_json(error), text=self.quote)) from None

    @property
    def quote(self) -> str:
        return self.content[:16_000].decode(errors="replace").strip() or say("bot.nothing")

    @property
    @reading()
    def wait(self) -> float | None:
        """What `Retry-After` asks for."""
        for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
            if re.fullmatch(r"[0-9]+(\.[0-9]*)?", value := self.headers.get(name, "").strip()):
                return float(value) * unit
        from email.utils import mktime_tz, parsedate_tz

        date = parsedate_tz(value)
        return max(0, mktime_tz(date) - time.time()) if date and 1970 < date[0] < 9999 else None

    def error(self, detail: str | None = None) -> BotError:
        """What a status other than 2xx means for the trial."""
        usual = f"{self.status} {httpx.codes.get_reason_phrase(self.status)}".strip()
        status = say.name("http_status", str(self.status), usual)
        said = {"server": self.origin, "status": status, "text": detail or self.quote}
        if self.status in (401, 403, 407):
            return Unavailable(say("server.unauthorized", **said))
        if 300 <= self.status < 400:
            place = self.headers.get("location", "").partition("?")[0]
            return Unavailable(say("server.redirects", place=place, **said))
        if self.status in (404, 405):
            return Unavailable(say("server.not_found", **said))
        answered = say("server.answered", **said)
        if self.status in (429, 503):
            return (Throttled if self.status == 429 else Retryable)(answered, self.wait)
        if self.status >= 500:
            return BotCrashed(answered).after(self.content)
        return BotError(answered)

    def checked(self) -> "Response":
        if not 200 <= self.status < 300:
            raise self.error()
        return self


_Wire = httpcore.AsyncHTTPConnection | httpcore.AsyncConnectionPool

_HEADERS = {"user-agent": f"evalbot/{__version__}", "accept": "*/*", "accept-encoding": "identity"}
# Servers drop idle connections after two seconds or more. A request that crosses one is lost.
_IDLE_SECONDS = 1
_NEVER_ARRIVED = (httpcore.ConnectError, httpcore.ConnectTimeout, httpcore.ProxyError)
_FAILURES = (*_NEVER_ARRIVED, httpcore.NetworkError, httpcore.ProtocolError, OSError)
_CONNECT_SECONDS = 5


class KeepsCookies(Protocol):
    cookies: httpx.Cookies | None


class HttpClient:
    def __init__(self, connection: Connection, checkout: Checkout) -> None:
        self._connection = connection
        self._checkout = checkout
        self._idle: dict[str, list[_Wire]] = defaultdict(list)
        self._proxies: dict[str, httpcore.Proxy | None] = {}

    async def send(
        self,
        method: str,
        url: str,
        headers: Mapping[str, str],
        content: bytes | None,
        timeout: float,
        conversation: KeepsCookies | None = None,
    ) -> Response:
        """Any status is an answer. Cookies last as long as the conversation."""
        address, origin = parse_url(url)
        fields = _fields(address, headers, content)
        if conversation and conversation.cookies:
            _add_cookies(fields, address, conversation.cookies)
        request = _request(method, address, fields, content, timeout)
        wire = await self._idle_wire(origin) or self._new_wire(address, origin, request.url)
        body = bytearray()
        try:
            async with asyncio.timeout(timeout):
                response = await wire.handle_async_request(request)
                await _read_into(body, response)
        except TimeoutError:
            raise TimedOut(timeout).after(body) from None
        except _FAILURES as error:
            raise _explain(error, address, origin, self._checkout.environ, body) from None
        finally:
            self._idle[origin].append(wire)
        told = {name.lower().decode(): value.decode("latin-1") for name, value in response.headers}
        if conversation and "set-cookie" in told:
            conversation.cookies = conversation.cookies or httpx.Cookies()
            asked = httpx.Request(method, address)
            with reading():
                answer = httpx.Response(response.status, headers=response.headers, request=asked)
                conversation.cookies.extract_cookies(answer)
        content = _inflate(bytes(body), told.get("content-encoding"))
        return Response(origin, response.status, told, content)

    async def close(self) -> None:
        for wires in self._idle.values():
            while wires:
                await wires.pop().aclose()

    async def _idle_wire(self, origin: str) -> _Wire | None:
        while self._idle[origin]:
            wire = self._idle[origin].pop()
            if isinstance(wire, httpcore.AsyncConnectionPool):  # it mends itself
                return wire
            if not wire.is_closed() and wire.is_available() and not wire.has_expired():
                return wire
            await wire.aclose()
        return None

    def _new_wire(self, address: httpx.URL, origin: str, url: httpcore.URL) -> _Wire:
        if origin not in self._proxies:
            name = self._connection.proxy or _usual_proxy(address, self._checkout.environ)
            self._proxies[origin] = self._proxy(name) if name else None
        trust = self._trust if address.scheme == "https" else None
        if proxy := self._proxies[origin]:
            return httpcore.AsyncConnectionPool(trust, proxy, keepalive_expiry=_IDLE_SECONDS)
        return httpcore.AsyncHTTPConnection(url.origin, trust, keepalive_expiry=_IDLE_SECONDS)

    def _proxy(self, name: str) -> httpcore.Proxy:
        try:
            address, origin = parse_url(name if "://" in name else f"http://{name}")
        except CannotEvaluate:
            raise CannotEvaluate(say("server.bad_proxy")) from None
        login = (address.username.encode(), address.password.encode()) if address.userinfo else None
        trust = self._trust if address.scheme == "https" else None
        return httpcore.Proxy(origin, login, ssl_context=trust)

    @cached_property
    def _trust(self) -> ssl.SSLContext:
        """Made once, and only for https: it takes 30 ms."""
        environ = self._checkout.environ
        file, folder = environ.get("SSL_CERT_FILE"), environ.get("SSL_CERT_DIR")
        bundle = self._connection.ca_bundle or environ.get("REQUESTS_CA_BUNDLE")
        name = "SSL_CERT_FILE"
        try:
            if file or folder:
                context = ssl.create_default_context(cafile=file or None, capath=folder or None)
            else:
                context = httpx.create_ssl_context(trust_env=False)
            if bundle:
                context.load_verify_locations(self._checkout.locate(name := bundle))
            if self._connection.client_cert:
                name = self._connection.client_cert
                context.load_cert_chain(self._checkout.locate(name), password="")
        except OSError as error:
            why = error if isinstance(error, ssl.SSLError) else os_reason(error)
            raise CannotEvaluate(say("server.bad_pem", file=name, why=why)) from None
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
    raise CannotEvaluate(say("server.bad_url", url=url.partition("?")[0]))


def _is_local(address: httpx.URL) -> bool:
    return address.host in ("localhost", "::1", "0.0.0.0") or address.host.startswith("127.")


def _usual_proxy(address: httpx.URL, environ: Mapping[str, str]) -> str | None:
    proxies = {
        kind: environ.get(f"{kind}_proxy", environ.get(f"{kind.upper()}_PROXY", ""))
        for kind in ("http", "https", "all", "no")
    }
    if _is_local(address) or is_exempt(address, proxies["no"]):
        return None
    return proxies.get(address.scheme) or proxies.get("all")


def is_exempt(address: httpx.URL, no_proxy: str) -> bool:
    """Whether `NO_PROXY` lists this server, by name or in a range such as `10.0.0.0/8`."""
    for entry in no_proxy.split(","):
        with suppress(ValueError):  # one of the two is a name
            if ipaddress.ip_address(address.host) in ipaddress.ip_network(entry.strip(), False):
                return True
    return bool(proxy_bypass_environment(address.netloc.decode(), {"no": no_proxy}))


def _fields(url: httpx.URL, headers: Mapping[str, str], content: bytes | None) -> dict[str, str]:
    fields = {"host": url.netloc.decode()} | _HEADERS
    if content:
        fields["content-type"] = "application/json"
    if url.userinfo:
        login = base64.b64encode(f"{url.username}:{url.password}".encode()).decode()
        fields["authorization"] = f"Basic {login}"
    # A secret that was pasted with its line break is still meant to work.
    fields |= {name.lower(): value.strip() for name, value in headers.items()}
    return fields


def _add_cookies(fields: dict[str, str], url: httpx.URL, cookies: httpx.Cookies) -> None:
    if kept := httpx.Request("GET", url, cookies=cookies).headers.get("cookie"):
        fields["cookie"] = "; ".join(filter(None, (fields.get("cookie"), kept)))


def _request(
    method: str, url: httpx.URL, fields: dict[str, str], content: bytes | None, timeout: float
) -> httpcore.Request:
    length = {} if content is None else {"content-length": str(len(content))}
    pairs = (fields | length).items()
    return httpcore.Request(
        method,
        httpcore.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path),
        headers=[(name.encode(), value.encode(errors="replace")) for name, value in pairs],
        content=content,
        extensions={"timeout": {"connect": min(_CONNECT_SECONDS, timeout * 0.9)}},
    )


async def _read_into(body: bytearray, response: httpcore.Response) -> None:
    try:
        async for chunk in response.aiter_stream():
            body += chunk
            if len(body) > MAX_BYTES:
                raise too_long()
    finally:
        await response.aclose()


def _inflate(body: bytes, encoding: str | None) -> bytes:
    """Some servers compress whatever they are asked."""
    if not body or encoding in (None, "identity", "none"):
        return body
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)  # gzip or deflate
    try:
        body = inflater.decompress(body, MAX_BYTES + 1)
    except zlib.error:
        raise BotError(say("reply.bad_compression", encoding=encoding)) from None
    if len(body) > MAX_BYTES:
        raise too_long()
    if not inflater.eof:
        raise BotCrashed(say("reply.compressed_cut"))
    return body


def _explain(
    error: Exception, address: httpx.URL, origin: str, environ: Mapping[str, str], body: bytearray
) -> Exception:
    cause: BaseException = error
    while not isinstance(cause, ssl.SSLError) and (deeper := cause.__cause__ or cause.__context__):
        cause = deeper
    if isinstance(cause, ssl.SSLCertVerificationError):
        return CannotEvaluate(say("server.untrusted", server=origin, why=cause.verify_message))
    if isinstance(error, _NEVER_ARRIVED):
        silent = say("server.silent", server=origin, why=_why_silent(error, cause))
        if environ.get("GITHUB_WORKSPACE") == "/github/workspace" and _is_local(address):
            silent += " " + say("server.in_container")
        return Retryable(silent)
    if isinstance(error, httpcore.LocalProtocolError):  # its message would quote the header
        return BotError(say("server.bad_header"))
    if isinstance(error, httpcore.ProtocolError) and not re.search("closed|disconn", str(error)):
        return BotCrashed(say("server.garbled", server=origin, why=error)).after(body)
    return BotCrashed(say("server.broke_off", server=origin)).after(body)


def _why_silent(error: Exception, cause: BaseException) -> str:
    if isinstance(cause, ConnectionRefusedError | ExceptionGroup):
        return say("server.refused")
    if isinstance(cause, socket.gaierror):
        return say("server.unknown_name")
    return str(error) or say("server.slow_to_connect")
