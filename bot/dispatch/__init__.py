"""From a front end's request to a reply: find the league, check rights, run, map errors."""

from bot.dispatch.dispatcher import Dispatcher

__all__ = ["Dispatcher"]
