"""A bot that costs next to nothing: `bot.py DELAY_SECONDS`. It prints its port.

A POST gets one fixed reply. A GET gets the number of POSTs so far.
"""

import asyncio
import json
import re
import sys

DELAY = float(sys.argv[1])
REPLY = {"text": "Standard delivery takes 5 business days.", "sources": ["kb/delivery.md"]}


def response(value):
    body = json.dumps(value).encode()
    head = b"HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncontent-length: %d\r\n\r\n"
    return head % len(body) + body


class Bot(asyncio.Protocol):
    posts = 0
    answer = response(REPLY | {"calls": []})

    def connection_made(self, transport):
        self.transport = transport
        self.received = b""

    def data_received(self, data):
        self.received += data
        head, complete, body = self.received.partition(b"\r\n\r\n")
        length = re.search(rb"(?i)content-length: *(\d+)", head)
        if not complete or (length and len(body) < int(length[1])):
            return
        self.received = b""
        if head.startswith(b"GET"):
            self.transport.write(response(Bot.posts))
        else:
            Bot.posts += 1
            asyncio.get_running_loop().call_later(DELAY, self.transport.write, self.answer)


async def main():
    server = await asyncio.get_running_loop().create_server(Bot, "127.0.0.1", 0, backlog=1024)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


asyncio.run(main())
