"""The Slack front end: one workspace, over Socket Mode."""

from bot.slack_app.connection import serve
from bot.slack_app.doctor import check

__all__ = ["check", "serve"]
