"""HTTP for every target: bounded answers, and failures told apart by what the bot may have done.

Each request in flight has a connection of its own, straight from httpx's engine, httpcore. A
shared pool slows with the square of its size, and the layers above cost a third of the time.
"""

import asyncio
import base64
import os
import ssl
import zlib
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property, lru_cache
from urllib.request import getproxies, proxy_bypass

import httpcore
import httpx

from evalbot import __version__
from evalbot.errors import CannotEvaluate
from evalbot.suite.target import Connection
from evalbot.targets.bot import Checkout, Conversation
from evalbot.targets.data import MAX_BYTES, too_long
from evalbot.targets.faults import Fault, Mishap, TimedOut, Unserved
from evalbot.targets.response import Response

_Wire = httpcore.AsyncHTTPConnection | httpcore.AsyncConnectionPool

_HEADERS = {"user-agent": f"evalbot/{__version__}", "accept": "*/*", "accept-encoding": "identity"}
# Servers drop idle connections after two seconds or more. A request that crosses one is lost.
_IDLE_SECONDS = 1
_NEVER_ARRIVED = (httpcore.ConnectError, httpcore.ConnectTimeout, httpcore.ProxyError)
_FAILURES = (*_NEVER_ARRIVED, httpcore.NetworkError, httpcore.ProtocolError, OSError)
_CONNECT_SECONDS = 5
_IN_A_CONTAINER = (
    " This Action runs in a container, where `localhost` is the container itself. Let evalbot "
    "launch the bot with `target.start`, or call a `services:` container by its label, or bind "
    "an earlier step's server to 0.0.0.0 and call it at 172.17.0.1."
)


class Web:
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
        conversation: Conversation | None = None,
    ) -> Response:
        """Any status is an answer. Cookies last as long as the conversation."""
        address, origin = parse_url(url)
        fields = _fields(address, headers, content)
        if conversation and conversation.cookies:
            _add_cookies(fields, address, conversation.cookies)
        request = _request(method, address, fields, content, timeout)
        wire = await self._idle_wire(origin) or self._new_wire(address, origin, request.url)
        try:
            async with asyncio.timeout(timeout):
                response = await wire.handle_async_request(request)
                body = await _read(response)
        except TimeoutError:
            raise TimedOut(timeout) from None
        except _FAILURES as error:
            raise _explain(error, address, origin) from None
        finally:
            self._idle[origin].append(wire)
        told = {name.lower().decode(): value.decode("latin-1") for name, value in response.headers}
        if conversation and "set-cookie" in told:
            conversation.cookies = conversation.cookies or httpx.Cookies()
            asked = httpx.Request(method, address)
            conversation.cookies.extract_cookies(
                httpx.Response(response.status, headers=response.headers, request=asked)
            )
        return Response(origin, response.status, told, _inflate(body, told.get("content-encoding")))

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
            name = self._connection.proxy or _usual_proxy(address)
            self._proxies[origin] = self._proxy(name) if name else None
        trust = self._trust if address.scheme == "https" else None
        if proxy := self._proxies[origin]:
            return httpcore.AsyncConnectionPool(trust, proxy, keepalive_expiry=_IDLE_SECONDS)
        return httpcore.AsyncHTTPConnection(url.origin, trust, keepalive_expiry=_IDLE_SECONDS)

    def _proxy(self, name: str) -> httpcore.Proxy:
        try:
            address, origin = parse_url(name if "://" in name else f"http://{name}")
        except CannotEvaluate:
            raise CannotEvaluate("The proxy must be an http:// or https:// URL.") from None
        login = (address.username.encode(), address.password.encode()) if address.userinfo else None
        trust = self._trust if address.scheme == "https" else None
        return httpcore.Proxy(origin, login, ssl_context=trust)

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


def _is_local(address: httpx.URL) -> bool:
    return address.host in ("localhost", "::1", "0.0.0.0") or address.host.startswith("127.")


def _usual_proxy(address: httpx.URL) -> str | None:
    if _is_local(address) or proxy_bypass(address.netloc.decode()):
        return None
    proxies = getproxies()
    return proxies.get(address.scheme) or proxies.get("all")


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


async def _read(response: httpcore.Response) -> bytes:
    body = bytearray()
    try:
        async for chunk in response.aiter_stream():
            body += chunk
            if len(body) > MAX_BYTES:
                raise too_long()
    finally:
        await response.aclose()
    return bytes(body)


def _inflate(body: bytes, encoding: str | None) -> bytes:
    """Some servers compress whatever they are asked."""
    if not body or encoding in (None, "identity", "none"):
        return body
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)  # gzip or deflate
    try:
        body = inflater.decompress(body, MAX_BYTES + 1)
    except zlib.error:
        raise Fault(f"The reply's compression ({encoding}) cannot be read.") from None
    if len(body) > MAX_BYTES:
        raise too_long()
    if not inflater.eof:
        raise Mishap("The compressed reply was cut short.")
    return body


def _explain(error: Exception, address: httpx.URL, origin: str) -> Exception:
    cause: BaseException = error
    while not isinstance(cause, ssl.SSLError) and (deeper := cause.__cause__ or cause.__context__):
        cause = deeper
    if isinstance(cause, ssl.SSLCertVerificationError):
        return CannotEvaluate(
            f"The certificate of {origin} is not trusted: {cause.verify_message}. "
            "For a private authority, name its PEM file in `ca_bundle`."
        )
    if isinstance(error, _NEVER_ARRIVED):
        refused = isinstance(cause, ConnectionRefusedError | ExceptionGroup)
        why = "connection refused" if refused else str(error) or "no connection in time"
        in_container = os.environ.get("GITHUB_WORKSPACE") == "/github/workspace"
        hint = _IN_A_CONTAINER if in_container and _is_local(address) else ""
        return Unserved(f"Nothing answers at {origin} ({why}).{hint}")
    if isinstance(error, httpcore.LocalProtocolError):  # its message would quote the header
        return Fault("A header holds a character that HTTP forbids, such as a line break.")
    return Mishap(f"{origin} broke off its reply: {str(error) or 'the connection was lost'}")
