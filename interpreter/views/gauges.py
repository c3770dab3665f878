"""Works out how near each ending is. A gauge that needs something which the viewer cannot see is left out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any

from cardlang.dsl.types import Type
from cardlang.interpreter.state.errors import CAUGHT
from cardlang.interpreter.views import schema
from cardlang.interpreter.visibility.veil import Veil
from cardlang.interpreter.visibility.viewpoint import Viewpoint

_MOST_TALLIES = 16
_FAR = 30  # A count that must go on for longer than this is only a safeguard, such as a limit of 99 deals.


def gauges(veil: Veil) -> Iterator[schema.Gauge]:
    for gauge, function in veil.viewpoint.s.program.gauges:
        approach = gauge.approach
        try:
            value, limit, tallied = veil.run(function)
            value = {"max": max, "min": min}[approach.pick](value) if approach.pick else value + 0
            limit += approach.beyond
        except CAUGHT:
            continue
        if approach.counts_down is None and limit - value > _FAR:
            continue
        yield {
            "label": gauge.label,
            "description": gauge.description,
            "value": value,
            "limit": limit,
            "counts_down": value > limit or limit == 0 if approach.counts_down is None else approach.counts_down,
            "outcome": gauge.outcome,
            "tallies": _tallies(veil.viewpoint, tallied, gauge.tallied.type.item) if gauge.tallied else [],
        }


def _tallies(viewpoint: Viewpoint, items: tuple[Any, ...], of: Type) -> list[schema.Tally]:
    counts = Counter(items)
    symbols = [symbol for symbol in viewpoint.rules.symbols if symbol.type == of]
    if len(symbols) > _MOST_TALLIES:
        symbols = [symbol for symbol in symbols if symbol.index in counts]
    found: list[schema.Tally] = [
        {"label": viewpoint.words(symbol.index, of), "value": counts[symbol.index], "ink": symbol.ink}
        for symbol in symbols
    ]
    return found if len(found) <= _MOST_TALLIES else []
