"""A row of CSV for each game."""

from __future__ import annotations

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import repeat
from operator import mul

from cardlang.analysis.game_records import GameRecords
from cardlang.analysis.rows import Rows
from cardlang.dsl.source import printable
from cardlang.interpreter.engine.whole_games import NONE


def header(all_records: Sequence[GameRecords], versions: Sequence[str]) -> bytes:
    """`versions` names each series' side of a comparison, and is empty if there is none."""
    # Excel needs a byte order mark for anything but ASCII, but other readers put it in the first heading.
    texts = [text for one in all_records for text in (one.rules.title, *one.actions)]
    texts += [trigger.name for one in all_records for trigger in one.rules.triggers]
    texts += [text for one in all_records for setting in one.in_force.items() for text in setting]
    return (b"" if "".join(texts).isascii() else codecs.BOM_UTF8) + _encoded([_heads(all_records, versions)])


def writers(all_records: Sequence[GameRecords], versions: Sequence[str]) -> list[Callable[[Rows], bytes]]:
    """For each series, a function that gives the lines of a batch. It can be sent to a worker."""
    heads = _heads(all_records, versions)
    found: list[Callable[[Rows], bytes]] = []
    for place, records in enumerate(all_records):
        shared = {"game": _text(records.rules.title), "players": str(records.rules.players)}
        shared |= {f"set_{name}": _text(value) for name, value in records.in_force.items()}
        if versions:
            shared["version"] = versions[place]
        found.append(partial(_lines, heads, shared, records.actions))
    return found


def _heads(all_records: Sequence[GameRecords], versions: Sequence[str]) -> list[str]:
    seats = range(1, max(records.rules.players for records in all_records) + 1)
    heads = ["game", *["version"] * bool(versions), "players"]
    heads += dict.fromkeys(f"set_{name}" for records in all_records for name in records.settings)
    heads += ["seed", "fault", "first_player", "ending", "moves"]
    heads += [f"{column}_{seat}" for column in ("win", "score") for seat in seats]
    heads += dict.fromkeys(f"action_{name}" for records in all_records for name in records.actions)
    # The settings that nobody asked for come last, so that they move no other column.
    return list(dict.fromkeys([*heads, *(f"set_{name}" for records in all_records for name in records.in_force)]))


def _lines(heads: Sequence[str], shared: dict[str, str], actions: Sequence[str], rows: Rows) -> bytes:
    """People read this, so seats count from 1. A cell of None is left empty."""
    layout, counts = rows.layout, {f"action_{name}": rows.counts(name) for name in actions}
    seat_numbers = {seat: str(seat + 1) for seat in range(len(layout.wins))}
    endings = {NONE: "", **dict(enumerate(map(_text, layout.endings)))}
    columns: dict[str, Iterable[object]] = {
        "seed": rows.at(layout.SEED),
        "fault": map("10".__getitem__, rows.at(layout.FINISHED)),
        "first_player": map(seat_numbers.get, rows.at(layout.OPENING_SEAT)),
        "ending": map(endings.get, rows.at(layout.ENDING)),
        "moves": map(sum, zip(*counts.values(), strict=True)),
        **counts,
    }
    wins = list(map(rows.at, layout.wins))
    winners = list(map(sum, zip(*wins, strict=True)))
    parts = ["0", *(f"{1 / among:g}" for among in range(1, len(wins) + 1))]
    for seat, number in seat_numbers.items():
        columns[f"win_{number}"] = rows.if_finished(list(map(parts.__getitem__, map(mul, wins[seat], winners))))
        columns[f"score_{number}"] = rows.if_finished(rows.at(layout.scores[seat]))
    return _encoded(zip(*(columns.get(head, repeat(shared.get(head), rows.games)) for head in heads), strict=True))


def _encoded(lines: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(lines)
    return text.getvalue().encode(errors="replace")


def _text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, and some start a new cell at a semicolon."""
    text = printable(text)
    return text if re.fullmatch(r"-\d+", text) else re.sub(r"(^|;)(?=[\s\"]*[-=+@＝＋－＠])", r"\1'", text)
