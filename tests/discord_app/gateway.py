"""The fake's gateway: one shard, with heartbeats and resumption."""

import asyncio
import json
from contextlib import suppress

from aiohttp import web

from tests.discord_app import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class Gateway:
    def __init__(self):
        self.connected = asyncio.Event()
        self.identities = []
        self.resumptions = 0
        self.close_codes = []
        self._events = []
        self._socket = self._transport = None

    async def handle(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            sent = json.loads(frame.data)
            if sent["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
                continue
            self._socket, self._transport = socket, request.transport
            if sent["op"] == IDENTIFY:
                self.identities.append(sent["d"])
                await self.dispatch("READY", _ready(f"ws://{request.host}/gateway"))
            elif sent["op"] == RESUME:
                self.resumptions += 1
                for missed in self._events[sent["d"]["seq"] :]:
                    await socket.send_json(missed)
                await self.dispatch("RESUMED", {})
            self.connected.set()
        self.close_codes.append(socket.close_code)
        if self._socket is socket:
            self._forget()
        return socket

    async def dispatch(self, name, data):
        """While the connection is down, events wait to be replayed."""
        self._events.append({"op": DISPATCH, "t": name, "s": len(self._events) + 1, "d": data})
        if self._socket is not None:
            with suppress(ConnectionError):
                await self._socket.send_json(self._events[-1])

    def drop(self):
        self._transport.abort()
        self._forget()

    async def close(self, code):
        if self._socket is not None:
            await self._socket.close(code=code)

    def _forget(self):
        self._socket = None
        self.connected.clear()


def _ready(address):
    return {
        "v": 10,
        "user": payloads.bot_user(),
        "guilds": [{"id": str(payloads.GUILD), "unavailable": True}],
        "session_id": "session",
        "resume_gateway_url": address,
        "shard": [0, 1],
        "application": {"id": str(payloads.APPLICATION), "flags": 0},
    }
