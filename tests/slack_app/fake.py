"""Slack on the loopback interface: the Web API, the socket, reply addresses and files."""

import asyncio
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiohttp import WSMsgType, web

from bot.commands import COMMANDS
from bot.config import Config
from bot.slack_app.manifest import manifest
from tests.slack_app import contract
from tests.slack_app.workspace import (
    ACK_SECONDS,
    OPEN_SOCKET,
    SCOPE_OF,
    TEAM,
    ApiError,
    Message,
    Workspace,
    channel_id,
)

BOT_TOKEN = "xoxb-made-up-for-tests"
APP_TOKEN = "xapp-made-up-for-tests"
URL_USES = 5


@dataclass
class Address:
    channel: str
    user: str
    pressed: Message | None
    uses: int = 0
    expired: bool = False


class FakeSlack(Workspace):
    """An app made from the manifest, and installed."""

    def __init__(self, app):
        super().__init__(app["oauth_config"]["scopes"]["bot"])
        self.commands = [each["command"] for each in app["features"]["slash_commands"]]
        self.addresses = []
        self.upsets = defaultdict(list)
        """By method, or "respond": what its next calls meet. 429, an error code, or an Event."""
        self.connections = 0
        self.expired_tickets = 0
        self.socket = self._transport = None
        self._acks = {}
        self._stored = {}

    @property
    def environment(self):
        """For a `rankbot serve` in another process."""
        return {
            "SLACK_BOT_TOKEN": BOT_TOKEN,
            "SLACK_APP_TOKEN": APP_TOKEN,
            "RANKBOT_SLACK_API_URL": f"{self.url}/api/",
        }

    def configured(self, config, bot_token=BOT_TOKEN, app_token=APP_TOKEN):
        ours = {"slack_bot_token": bot_token, "slack_app_token": app_token}
        return Config(**dict(config) | ours | {"slack_api_url": f"{self.url}/api/"})

    async def until(self, condition, seconds=30):
        async with asyncio.timeout(seconds):
            while not (outcome := condition()):  # noqa: ASYNC110
                await asyncio.sleep(0.005)
        return outcome

    async def connected(self, times=1):
        await self.until(lambda: self.connections >= times)

    def cut(self):
        """As a failing network does, with no goodbye."""
        self._transport.abort()

    # What people do. Each of these gives a payload for `deliver`.

    def command(self, name, text="", *, user="ana", channel="general"):
        assert name in self.commands, f"Slack has no {name}"
        user, channel = self.add_user(user), channel_id(channel)
        return {
            "team_id": TEAM,
            "channel_id": channel,
            "user_id": user,
            "user_name": self.users[user]["name"],
            "command": name,
            "text": text,
            "is_enterprise_install": "false",
        } | self._answerable(channel, user)

    def click(self, message, button, *, user="ana"):
        user = self.add_user(user)
        assert message.only_for in (None, user), "that message is someone else's"
        whole = {"ts": message.ts, "text": message.text, "blocks": message.blocks}
        return (
            self._interaction("block_actions", user)
            | self._answerable(message.channel, user, message)
            | ({} if message.only_for else {"message": whole})
            | {
                "channel": {"id": message.channel},
                "container": {
                    "type": "message",
                    "message_ts": message.ts,
                    "channel_id": message.channel,
                    "is_ephemeral": bool(message.only_for),
                },
                "actions": [{"block_id": "a1"} | button],
            }
        )

    def submission(self, view, *, user="ana", **entered):
        """Text or a rich text element for each field, or (name, bytes) for a file."""
        values = {}
        for block in view["blocks"]:
            if block["type"] == "input":
                state = self._state(block["element"], entered.pop(block["block_id"], None))
                assert block["optional"] or any(state.values()), f"{block['block_id']} is empty"
                element = block["element"]
                values[block["block_id"]] = {
                    element["action_id"]: state | {"type": element["type"]}
                }
        assert not entered, f"the form has no {list(entered)}"
        filled = view | {"state": {"values": values}}
        return self._interaction("view_submission", self.add_user(user)) | {"view": filled}

    def typing(self, view, name, text, *, user="ana"):
        element = next(
            block["element"] for block in view["blocks"] if block.get("block_id") == name
        )
        assert element["type"] == "external_select"
        place = {"view": view, "block_id": name, "action_id": element["action_id"], "value": text}
        return self._interaction("block_suggestion", self.add_user(user)) | place

    async def deliver(self, payload, *, wait=True):
        """Returns what came with the acknowledgement, and fails if that is late."""
        envelope = f"envelope-{self.number()}"
        self._acks[envelope] = ack = asyncio.get_running_loop().create_future()
        kind = "slash_commands" if "command" in payload else "interactive"
        start = time.monotonic()
        await self.socket.send_json({"envelope_id": envelope, "type": kind, "payload": payload})
        if not wait:
            return None
        answer = await asyncio.wait_for(ack, ACK_SECONDS)
        assert time.monotonic() - start < ACK_SECONDS
        if payload.get("type") == "block_suggestion":
            self.faults += contract.options_faults(answer)
        return answer

    def _interaction(self, kind, user):
        sender = {"id": user, "username": self.users[user]["name"], "team_id": TEAM}
        return {"type": kind, "team": {"id": TEAM}, "user": sender}

    def _answerable(self, channel, user, pressed=None):
        trigger = f"{time.time_ns()}.{self.number()}"
        self.triggers[trigger] = time.monotonic()
        self.addresses.append(Address(channel, user, pressed))
        url = f"{self.url}/respond/{len(self.addresses) - 1}"
        return {"trigger_id": trigger, "response_url": url}

    def _state(self, element, value):
        match element["type"]:
            case "file_input":
                return {"files": [self._store(*value)] if value else []}
            case "plain_text_input":
                return {"value": value or element.get("initial_value")}
            case "rich_text_input" if value:
                runs = [{"type": "text", "text": value}] if isinstance(value, str) else value
                section = {"type": "rich_text_section", "elements": runs}
                return {"rich_text_value": {"type": "rich_text", "elements": [section]}}
            case "rich_text_input":
                return {"rich_text_value": None}
        return {"selected_option": {"value": value} if value else element.get("initial_option")}

    def _store(self, name, content):
        file = f"F{self.number()}"
        self._stored[file] = content
        address = f"{self.url}/files/{file}"
        return {"id": file, "name": name, "size": len(content), "url_private_download": address}

    # What the bot calls.

    def routes(self):
        return [
            web.route("*", "/api/{method}", self._api),
            web.get("/socket/{ticket}", self._connect),
            web.post("/respond/{address}", self._respond),
            web.post("/upload/{file}", self._upload),
            web.get("/files/{file}", self._download),
        ]

    async def _meet_upset(self, method):
        self.calls.append(method)
        upset = self.upsets[method].pop(0) if self.upsets[method] else None
        if isinstance(upset, asyncio.Event):
            await upset.wait()
        elif upset == 429:
            raise web.HTTPTooManyRequests(
                headers={"Retry-After": "0"},
                text='{"ok": false, "error": "ratelimited"}',
                content_type="application/json",
            )
        elif upset:
            raise ApiError(upset)

    async def _api(self, request):
        method = request.match_info["method"]
        is_json = request.content_type == "application/json" and request.can_read_body
        arguments = {**request.query, **(await request.json() if is_json else await request.post())}
        token = APP_TOKEN if method == OPEN_SOCKET else BOT_TOKEN
        try:
            await self._meet_upset(method)
            self.check(
                ["a token in an address"] if "token" in request.query else [], "invalid_auth"
            )
            if request.headers.get("Authorization") != f"Bearer {token}":
                raise ApiError("invalid_auth")
            if method in SCOPE_OF and SCOPE_OF[method] not in self.scopes:
                raise ApiError("missing_scope")
            answer = {"ok": True} | getattr(self, method.replace(".", "_").lower())(arguments)
        except ApiError as error:
            answer = {"ok": False, "error": str(error)}
        return web.json_response(answer, headers={"X-OAuth-Scopes": ",".join(self.scopes)})

    async def _connect(self, request):
        if int(request.match_info["ticket"]) <= self.expired_tickets:
            raise web.HTTPUnauthorized
        socket = web.WebSocketResponse(max_msg_size=0)
        await socket.prepare(request)
        await socket.send_json({"type": "hello", "num_connections": 1})
        self.socket, self._transport = socket, request.transport
        self.connections += 1
        async for frame in socket:
            if frame.type is WSMsgType.TEXT:
                answer = frame.json()
                self._acks[answer["envelope_id"]].set_result(answer.get("payload"))
        return socket

    async def _respond(self, request):
        address, body = self.addresses[int(request.match_info["address"])], await request.json()
        pressed = address.pressed
        try:
            await self._meet_upset("respond")
            if address.expired:
                raise ApiError("expired_url")
            address.uses += 1
            self.check(["an address used six times"] if address.uses > URL_USES else [], "used_url")
            if body == {"delete_original": True}:
                pressed.deleted = True
            elif pressed and body.get("replace_original", True):
                self.write(body, address.channel, over=pressed)
            else:
                is_public = body.get("response_type") == "in_channel"
                self.write(body, address.channel, None if is_public else address.user)
        except ApiError as error:
            return web.Response(status=404, text=str(error))
        return web.Response(text="ok")

    async def _upload(self, request):
        self.uploads[request.match_info["file"]]["content"] = await request.read()
        return web.Response(text="OK")

    async def _download(self, request):
        self.calls.append("download")
        is_ours = request.headers.get("Authorization") == f"Bearer {BOT_TOKEN}"
        if not is_ours or "files:read" not in self.scopes:
            return web.Response(text="<html>Sign in</html>", content_type="text/html")
        return web.Response(body=self._stored[request.match_info["file"]])


@asynccontextmanager
async def open_fake(config=None):
    """Fails at the end if anything that it received was out of bounds."""
    fake = FakeSlack(manifest(COMMANDS, config or Config()))
    app = web.Application(client_max_size=2**27)
    app.add_routes(fake.routes())
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        fake.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        yield fake
    finally:
        await runner.cleanup()
    assert not fake.faults
