"""Words how far the bots are with their practice."""

from __future__ import annotations

from cardlang.dsl.i18n.messages import _


def worded(percent: int) -> str:
    """At 0 it is not yet known whether they have learned the game before."""
    return _("The bots are learning this game… {n}%", n=percent) if percent else _("The bots are getting ready…")
