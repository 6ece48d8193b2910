"""The operator's settings, from the environment or a .env file."""

from typing import Annotated

from pydantic import BeforeValidator, Field, SecretStr
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.leagues.settings import Zone

Words = Annotated[
    tuple[str, ...],
    NoDecode,
    BeforeValidator(lambda text: text.replace(",", " ").split() if isinstance(text, str) else text),
]


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="RANKBOT_",
        env_file=".env",
        env_ignore_empty=True,
        extra="ignore",
        populate_by_name=True,
        hide_input_in_errors=True,
    )

    database_url: str = "rankbot.db"
    timezone: Zone = "UTC"
    """For a new league, where the platform does not tell the sender's."""

    discord_token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    slack_bot_token: SecretStr | None = Field(None, validation_alias="SLACK_BOT_TOKEN")
    slack_app_token: SecretStr | None = Field(None, validation_alias="SLACK_APP_TOKEN")
    slack_command: str = "rankbot"
    """The name of the Slack command that takes every verb."""

    follow_hosts: Words = (
        "docs.google.com",
        "*.googleusercontent.com",
        "www.football-data.co.uk",
        "github.com",
        "*.githubusercontent.com",
    )
    """The only hosts from which /league follow fetches."""
    follow_basketball: str = (
        "https://github.com/sportsdataverse/sportsdataverse-data/releases/download"
    )
    """Where the college-basketball feed, or a mirror of it, keeps its files."""
