"""Slack's part of `rankbot doctor`."""

from slack_sdk.web.async_client import AsyncWebClient

from bot.asking import Refusal
from bot.config import Config
from bot.reply import Button, Reply
from bot.serve import Finding
from bot.slack_app import api, tokens
from bot.slack_app.blocks import rendered
from bot.table import Heading, Table


async def check(config: Config) -> list[Finding]:
    findings = []
    async with api.web_client(config) as client:
        try:
            installation = await tokens.sign_in(client, config)
        except Refusal as refusal:
            findings.append(Finding("Slack bot token", str(refusal)))
        else:
            findings.append(Finding(f"Slack bot token, for {installation.team}"))
            findings.append(Finding("Slack scopes", installation.scope_remedy))
            client.token = installation.authorization.bot_token
            findings += await _check_layout(client)
        try:
            await tokens.open_socket(client, config)
        except Refusal as refusal:
            findings.append(Finding("Slack app token", str(refusal)))
        else:
            findings.append(Finding("Slack app token"))
    return findings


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
