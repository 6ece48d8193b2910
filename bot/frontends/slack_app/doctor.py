"""Slack's part of `rankbot doctor`."""

import json
import secrets
import time
from http import HTTPStatus

from slack_sdk.web.async_client import AsyncWebClient

from bot.chat.reply import Button, Reply
from bot.config import Config
from bot.errors import Refusal
from bot.frontends.slack_app import api, bot_tokens
from bot.frontends.slack_app.blocks import rendered
from bot.frontends.slack_app.installations import secret_remedy, takes_installs
from bot.frontends.slack_app.manifest import EVENTS_PATH
from bot.frontends.slack_app.signed_http import verifier
from bot.runtime.serve import Finding
from bot.views.table import Heading, Table
from storage.errors import Unavailable
from storage.opening import database_at


async def check(config: Config) -> list[Finding]:
    async with api.web_client(config) as client:
        findings = await _check_bot(client, config) if config.slack_bot_token else []
        if config.slack_app_token:
            findings.append(await _check_socket(client, config))
        elif config.slack_public_url:
            findings.append(await _check_address(client, config))
    if takes_installs(config):
        findings += await _check_stored_tokens(config)
    return findings


async def _check_stored_tokens(config: Config) -> list[Finding]:
    try:
        async with database_at(config.database_url, read_only=True) as database:
            remedy = await secret_remedy(database, config)
    except Unavailable:  # The database has a finding of its own.
        return []
    return [Finding("Slack workspaces' tokens", remedy)] if remedy else []


async def _check_bot(client: AsyncWebClient, config: Config) -> list[Finding]:
    try:
        account = await bot_tokens.sign_in(client, config)
    except Refusal as refusal:
        return [Finding("Slack bot token", str(refusal))]
    return [
        Finding(f"Slack bot token, for {account.team}"),
        Finding("Slack scopes", account.scope_remedy),
        *await _check_layout(api.with_token(client, account.authorization.bot_token)),
    ]


async def _check_socket(client: AsyncWebClient, config: Config) -> Finding:
    try:
        await bot_tokens.open_socket(client, config)
    except Refusal as refusal:
        return Finding("Slack app token", str(refusal))
    return Finding("Slack app token")


async def _check_address(client: AsyncWebClient, config: Config) -> Finding:
    """Sends the running bot a challenge, as Slack does."""
    url, challenge = f"{config.slack_public_url}{EVENTS_PATH}", secrets.token_hex()
    body, now = (
        json.dumps({"type": "url_verification", "challenge": challenge}),
        f"{time.time():.0f}",
    )
    signature = verifier(config).generate_signature(timestamp=now, body=body)
    headers = {"X-Slack-Request-Timestamp": now, "X-Slack-Signature": str(signature)}
    subject = f"Slack request address {url}"
    assert client.session
    try:
        async with client.session.post(
            url, data=body, headers=headers, proxy=client.proxy, allow_redirects=False
        ) as response:
            if response.ok and challenge.encode() in await response.read():
                return Finding(subject)
    except api.FAILURES as failure:
        cause = api.cause_of(failure)
    else:
        if response.status == HTTPStatus.UNAUTHORIZED:
            return Finding(subject, "The bot there has another SLACK_SIGNING_SECRET or clock time.")
        cause = f"HTTP {response.status}"
    remedy = f"Start rankbot serve, and have your HTTPS proxy pass it on to port {config.port}."
    return Finding(subject, f"Rankbot does not answer there ({cause}). {remedy}")


async def _check_layout(client: AsyncWebClient) -> list[Finding]:
    """Has Slack judge a reply with every kind of block. No finding if it gives no verdict."""
    table = Table([Heading("Team", is_name=True)], [["Otters"]])
    sample = Reply("Rankings", ["After 1 game", table], ["Page 1"], [Button("Next", id="next")])
    subject = "Slack message layout"
    try:
        await client.blocks_validate(blocks=rendered(sample).messages[0]["blocks"])
    except api.FAILURES as failure:
        is_refused = api.cause_of(failure) == "invalid_blocks"
        remedy = "Slack refuses Rankbot's messages (invalid_blocks). Update Rankbot, or report it."
        return [Finding(subject, remedy)] if is_refused else []
    return [Finding(subject)]
