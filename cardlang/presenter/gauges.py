"""Puts into words how near each ending of the game is, and the figures that a game shows."""

from __future__ import annotations

from collections.abc import Mapping

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.values import upper_first
from cardlang.interpreter.views import schema
from cardlang.presenter.scene import Gauge


def gauges(view: schema.View, most_held: Mapping[str | None, int]) -> list[Gauge]:
    """The ways for everyone to lose come first, then the other endings, and last the table's figures with a limit."""
    endings = [_ending(gauge, _when_full(gauge, view, most_held)) for gauge in view.get("gauges", [])]
    endings.sort(key=lambda gauge: not gauge.is_loss)
    return endings + [
        Gauge(figure["label"], reading(figure), figure["value"], figure["limit"])
        for figure in view.get("figures", [])
        if figure["owner"] is None and "limit" in figure
    ]


def _when_full(gauge: schema.Gauge, view: schema.View, most_held: Mapping[str | None, int]) -> int:
    """For a gauge that counts down the cards of a shared pile, the most that the pile has held. Otherwise it is 0."""
    if not gauge["counts_down"]:
        return 0
    names = [zone["name"] for zone in view["game"]["zones"] if zone["label"] == gauge["label"] and not zone["per"]]
    counted = (pile for pile in view["zones"] if pile["name"] in names and pile["count"] == gauge["value"])
    return next((most_held.get(pile["name"], 0) for pile in counted), 0)


def _ending(gauge: schema.Gauge, when_full: int) -> Gauge:
    label, value, limit, is_loss = gauge["label"], gauge["value"], gauge["limit"], gauge["outcome"] == "loss"
    steps = value - limit if gauge["counts_down"] else limit - value
    # An ending that a single step brings about from the very start is no news.
    is_critical = is_loss and steps <= 1 and (gauge["counts_down"] or value > 0)
    description = gauge["description"] or ""
    if gauge["counts_down"]:
        left, full = max(steps, 0), when_full - limit
        counted = Gauge(label, _("{n} left", n=left), value, None, is_loss, is_critical, description, counts_down=True)
        if when_full < value or full <= 0:
            return counted
        return counted._replace(text=_("{value} of {limit}", value=left, limit=full), value=left, limit=full)
    worst = [tally for tally in gauge["tallies"] if tally["value"] == value > 0]
    label, ink = (upper_first(worst[0]["label"]), worst[0]["ink"]) if worst else (label, None)
    words = _("{value} of {limit}", value=value, limit=limit)
    return Gauge(label, words, value, limit, is_loss, is_critical, description, ink, tuple(gauge["tallies"]))


def reading(figure: schema.Figure) -> str:
    """A figure's value in words, such as "7 of 12"."""
    if "limit" not in figure:
        return figure["text"]
    return _("{value} of {limit}", value=figure["value"], limit=figure["limit"])


def lacking(figure: schema.Figure) -> str:
    """What a figure still needs to reach its limit, such as "needs 5". It is empty if there is nothing to say."""
    short = figure["limit"] - figure["value"] if "limit" in figure else 0
    return _("needs {n}", n=short) if short > 0 else ""


def card_sets(figure: schema.Figure) -> list[list[schema.Face]]:
    """The cards that a figure consists of, as one or more sets. It is empty for a figure of any other type."""
    items = figure["value"] if isinstance(figure["value"], list) else [figure["value"]]
    sets = items if all(isinstance(item, list) for item in items) else [items]
    return sets if all(isinstance(face, dict) and "values" in face for one in sets for face in one) else []
