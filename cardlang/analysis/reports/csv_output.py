"""A row of CSV for each game."""

from __future__ import annotations

import csv
import re
from collections.abc import Sequence
from typing import TextIO

from cardlang.analysis.game_records import GameRecords
from cardlang.dsl.source import printable


def write(file: TextIO, all_records: Sequence[GameRecords], versions: Sequence[str] = ()) -> None:
    """`versions` names each series' side of a comparison. People read this, so seats count from 1."""
    seats = range(1, max(records.rules.players for records in all_records) + 1)
    heads = ["game", *["version"] * bool(versions), "players"]
    heads += dict.fromkeys(f"set_{name}" for records in all_records for name in records.settings)
    heads += ["seed", "fault", "first_player", "ending", "moves"]
    heads += [f"{column}_{seat}" for column in ("win", "score") for seat in seats]
    heads += dict.fromkeys(f"action_{name}" for records in all_records for name in records.actions)
    # The settings that nobody asked for come last, so that they move no other column.
    heads = list(dict.fromkeys([*heads, *(f"set_{name}" for records in all_records for name in records.in_force)]))
    writer = csv.DictWriter(file, heads)
    writer.writeheader()
    for place, records in enumerate(all_records):
        shared: dict[str, object] = {"game": _text(records.rules.title), "players": records.rules.players}
        shared |= {f"set_{name}": _text(value) for name, value in records.in_force.items()}
        if versions:
            shared["version"] = versions[place]
        for row in records.rows():
            cells = shared | {"seed": row.seed, "fault": int(not row.is_finished), "moves": sum(row.actions)}
            cells |= {"first_player": "" if row.first is None else row.first + 1, "ending": _text(row.ending or "")}
            cells |= {f"action_{name}": count for name, count in zip(records.actions, row.actions, strict=True)}
            for seat, score in enumerate(row.scores if row.is_finished else []):
                cells[f"win_{seat + 1}"] = f"{1 / len(row.winners):g}" if seat in row.winners else 0
                cells[f"score_{seat + 1}"] = score
            writer.writerow(cells)


def _text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, and some start a new cell at a semicolon."""
    text = printable(text)
    return text if re.fullmatch(r"-\d+", text) else re.sub(r"(^|;)(?=[\s\"]*[-=+@＝＋－＠])", r"\1'", text)
