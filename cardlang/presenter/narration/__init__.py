"""Tells a seat's events as the lines of a log, in any game."""

from cardlang.presenter.narration.commentary import Line, chat_line
from cardlang.presenter.narration.narrator import Narrator

__all__ = ["Line", "Narrator", "chat_line"]
