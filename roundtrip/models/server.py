"""An OpenAI-compatible server, called directly: litellm costs over ten times the CPU a call."""

import json
import socket

import aiohttp
from pydantic_core import to_json
from yarl import URL

from roundtrip.models import chat_format, streams
from roundtrip.models.base import Model
from roundtrip.models.failures import CallError, TransientError, Unavailable, Unreachable
from roundtrip.models.http_errors import failure_for
from roundtrip.models.messages import Reply, Request
from roundtrip.models.spec import key_in
from roundtrip.workers.local import Workers
from similarity import InputError, limits

KEY_VARIABLE = "ROUNDTRIP_API_KEY"

# Escaped as JSON, a character of the largest document can take six bytes.
_LARGEST_BODY = 6 * limits.MAX_DOCUMENT_SIZE
_KEEPALIVE_SECONDS = 60


class ServerModel(Model):
    _session: aiohttp.ClientSession | None = None

    def open(self, workers: Workers) -> None:
        if self.spec.api_base is None:
            raise InputError(f"{self.spec.model} needs its server's address. Add --api-base http://127.0.0.1:8000/v1")
        try:
            base = URL(self.spec.api_base)
        except ValueError as error:
            raise InputError(f"--api-base is not a valid URL: {error}.") from None
        self._url = base.with_path(base.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions")
        self._url = self._url.with_query(base.query)
        # Never OPENAI_API_KEY, which belongs to another host.
        key = self.spec.named_key() or key_in(KEY_VARIABLE)
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, socket_factory=_kept_alive),
            timeout=aiohttp.ClientTimeout(total=None, sock_connect=30),
            headers={"Authorization": f"Bearer {key}"} if key and not base.user else None,
        )

    def accepts(self, media_type: str) -> bool:
        return True  # a server cannot be asked, so it is left to refuse

    async def complete(self, request: Request, timeout: float) -> Reply:
        assert self._session is not None
        # Three times as fast as the json module, on prompts that are mostly long strings.
        encoded = to_json(chat_format.payload(self.spec, request))
        payload = aiohttp.BytesPayload(encoded, content_type="application/json")
        try:
            async with self._session.post(self._url, data=payload, allow_redirects=False) as response:
                body = await _read(response)
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
            raise Unreachable(str(error)) from None
        except aiohttp.ClientError as error:
            raise Unavailable(f"The connection broke: {error}").losing() from None
        key_variable = self.spec.api_key_env or KEY_VARIABLE
        if response.status != 200:
            raise failure_for(response.status, body.decode(errors="replace"), response.headers, request, key_variable)
        try:
            is_streamed = response.content_type == "text/event-stream"
            answer = streams.joined(streams.events_in(body)) if is_streamed else json.loads(body)
            return chat_format.read_reply(answer, request, key_variable)
        except (ValueError, RecursionError, AttributeError, TypeError):
            raise TransientError(f"The answer is not JSON: {body[:2000].decode(errors='replace')}") from None

    async def close(self) -> None:
        if self._session is not None:
            await self._session.close()


def _kept_alive(address: aiohttp.AddrInfoType) -> socket.socket:
    """Some networks drop a connection that is silent for a few minutes, as one is while a model reasons."""
    opened = socket.socket(*address[:3])
    opened.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name in ("TCP_KEEPIDLE", "TCP_KEEPALIVE", "TCP_KEEPINTVL"):  # macOS has the second name for the first
        if hasattr(socket, name):
            opened.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), _KEEPALIVE_SECONDS)
    return opened


async def _read(response: aiohttp.ClientResponse) -> bytearray:
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
        if len(body) > _LARGEST_BODY:
            raise CallError(f"The answer is larger than {_LARGEST_BODY // 1_000_000} MB, which is the limit.").losing()
    return body
