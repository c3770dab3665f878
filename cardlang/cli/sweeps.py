"""Reads ranges in `--players` and `--set`, and gives each combination."""

from __future__ import annotations

import math
import re
import unicodedata
from argparse import Namespace
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from cardlang.analysis.game_records import PLAYERS
from cardlang.dsl.diagnostics import refusal
from cardlang.dsl.i18n.messages import _, _n
from cardlang.dsl.loading.settings import CommandLineValue

MOST_POINTS = 60


class Point(NamedTuple):
    players: int | None
    settings: dict[str, str]
    label: str  # It names the values in which this point differs from the others.
    swept: dict[str, str]  # These are those values.


def points(options: Namespace) -> list[Point]:
    counts: Sequence[int | None] = options.players or [None]
    values = {name: _values(text) for name, text in options.settings}
    if len(counts) * math.prod(map(len, values.values())) > MOST_POINTS:
        raise refusal(_("A sweep may have at most {most} combinations.", most=MOST_POINTS))
    found = []
    for players in counts:
        for picked in product(*values.values()):
            settings: dict[str, str] = dict(zip(values, map(CommandLineValue, picked), strict=True))
            swept = {name: str(value) for name, value in settings.items() if len(values[name]) > 1}
            parts = list(map("=".join, swept.items()))
            if players and len(counts) > 1:
                swept = {PLAYERS: str(players), **swept}
                parts.insert(0, _n(players, "{n} player", "{n} players"))
            found.append(Point(players, settings, ", ".join(parts), swept))
    return found


def _values(text: str) -> Sequence[int | str]:
    plain = unicodedata.normalize("NFKC", text)
    if plain in ("no..yes", "yes..no"):
        return plain.split("..")
    if ends := re.fullmatch(r"(-?\d{1,18})\s*\.\.\s*(-?\d{1,18})", plain):
        if values := range(int(ends[1]), int(ends[2]) + 1):
            return values
        raise refusal(_("Write the smaller number first: {range}", range=f"{ends[2]}..{ends[1]}"))
    return [text]
