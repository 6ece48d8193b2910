"""Tries the two tokens, and says how to mend one that fails without ever showing it."""

import re
from dataclasses import dataclass

from pydantic import SecretStr
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.web.async_client import AsyncWebClient

from bot.config import Config
from bot.errors import Refusal
from bot.frontends.slack_app import api
from bot.frontends.slack_app.manifest import SCOPES
from bot.words import listed

APPS_PAGE = "https://api.slack.com/apps"
_REJECTIONS = (*api.DEAD_TOKEN, "missing_scope", "not_allowed_token_type", "not_authed")


@dataclass(frozen=True)
class _TokenKind:
    variable: str
    prefix: str
    source: str

    def refusal(self, problem: str) -> Refusal:
        return Refusal(f"{self.variable} {problem}. Open your app at {APPS_PAGE}, {self.source}.")

    def checked(self, secret: SecretStr | None) -> str:
        token = secret.get_secret_value().strip() if secret else ""
        if not re.fullmatch(rf"{self.prefix}[A-Za-z0-9-]+", token):
            raise self.refusal(f"should be one word that starts with {self.prefix}")
        return token

    def failed(self, failure: Exception) -> Refusal:
        cause = api.cause_of(failure)
        if cause in _REJECTIONS:
            return self.refusal(f"was rejected by Slack ({cause})")
        return Refusal(
            f"Slack could not be asked about {self.variable} ({cause}). "
            "Check the network and HTTPS_PROXY, then try again."
        )


_BOT = _TokenKind(
    "SLACK_BOT_TOKEN", "xoxb-", "install it under Install App, and copy the bot token"
)
_APP = _TokenKind(
    "SLACK_APP_TOKEN",
    "xapp-",
    "turn on Socket Mode, and under Basic Information generate an app-level token with the scope "
    "connections:write",
)


@dataclass(frozen=True)
class Account:
    team: str
    authorization: AuthorizeResult
    missing_scopes: list[str]

    @property
    def scope_remedy(self) -> str | None:
        if not self.missing_scopes:
            return None
        lacks = listed(f"{scope} (to {SCOPES[scope]})" for scope in self.missing_scopes)
        return (
            f"The app lacks {lacks}. Open it at {APPS_PAGE}, paste the output of "
            "`rankbot manifest` under App Manifest, and reinstall it under Install App."
        )


async def sign_in(client: AsyncWebClient, config: Config) -> Account:
    token = _BOT.checked(config.slack_bot_token)
    try:
        answer = await client.auth_test(token=token)
    except api.FAILURES as failure:
        raise _BOT.failed(failure) from None
    granted = answer.headers.get("x-oauth-scopes")
    missing = [each for each in SCOPES if granted and each not in re.split(r"[,\s]+", granted)]
    authorization = AuthorizeResult(
        enterprise_id=answer.get("enterprise_id"),
        team_id=answer.get("team_id"),
        bot_id=answer.get("bot_id"),
        bot_user_id=answer.get("user_id"),
        bot_token=token,
    )
    return Account(str(answer.get("team")), authorization, missing)


async def open_socket(client: AsyncWebClient, config: Config) -> tuple[str, str]:
    """The app-level token, and an address to connect to."""
    token = _APP.checked(config.slack_app_token)
    try:
        return token, str((await client.apps_connections_open(app_token=token))["url"])
    except api.FAILURES as failure:
        raise _APP.failed(failure) from None
