"""An HTTP client that does next to nothing, so that what is timed is the server."""

import asyncio
import gzip
from dataclasses import dataclass
from urllib.parse import urlencode


@dataclass
class Answer:
    status: int
    headers: dict
    body: bytes

    @property
    def text(self):
        packed = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if packed else self.body).decode()


class Connection:
    def __init__(self, port, headers):
        self.port, self._reader, self._writer = port, None, None
        self._headers = "".join(f"{name}: {value}\r\n" for name, value in headers.items())

    async def fetch(self, path, form=None):
        status, headers = await self._ask(path, form)
        if "content-length" in headers:
            body = await self._reader.readexactly(int(headers["content-length"]))
        else:
            body = b"".join([chunk async for chunk in self._chunks()]) if status != 204 else b""
        return Answer(status, headers, body)

    async def stream(self, path):
        status, _ = await self._ask(path, None)
        assert status == 200, status
        async for chunk in self._chunks():
            yield chunk

    def close(self):
        if self._writer:
            self._writer.close()

    async def _ask(self, path, form):
        """As a browser does, it asks again if the server had just dropped an idle connection."""
        if self._reader and not self._reader.at_eof():
            try:
                return await self._send(path, form)
            except (asyncio.IncompleteReadError, ConnectionError):
                pass
        self.close()
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self.port)
        return await self._send(path, form)

    async def _send(self, path, form):
        head = f"{'GET' if form is None else 'POST'} {path} HTTP/1.1\r\n{self._headers}"
        head += f"Host: 127.0.0.1:{self.port}\r\nAccept-Encoding: gzip\r\n"
        body = urlencode(form or {})
        if form is not None:
            head += "Content-Type: application/x-www-form-urlencoded\r\n"
            head += f"Content-Length: {len(body)}\r\n"
        self._writer.write(f"{head}\r\n{body}".encode())
        first, *lines = (await self._reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        pairs = (line.split(": ", 1) for line in lines)
        return int(first.split()[1]), {name.lower(): value for name, value in pairs}

    async def _chunks(self):
        while size := int(await self._reader.readline(), 16):
            yield (await self._reader.readexactly(size + 2))[:-2]
        await self._reader.readline()
