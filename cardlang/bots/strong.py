"""The bot that searches further than `normal`."""

from __future__ import annotations

from cardlang.bots.normal import NormalBot


class StrongBot(NormalBot):
    pass
