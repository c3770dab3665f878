"""The players, variants and settings that a report's games were played with."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardlang.analysis.game_records import GameRecords
from cardlang.analysis.reports.blocks import Paragraph
from cardlang.dsl.i18n.messages import _, _n
from cardlang.dsl.i18n.phrasebook import comma

_LONGEST_VALUE = 60


def of_sweep(all_records: Sequence[GameRecords]) -> Iterator[Paragraph]:
    """Lists what all series share, and then what a label leaves unsaid, as when a setting follows the players."""
    if common := _common(all_records):
        yield Paragraph(_("In force: {values}.", values=_listed(common)), True)
    for records in all_records:
        if own := [value for value in _values(records) if value not in (*common, *records.label.split(", "))]:
            yield Paragraph(f"[{records.label}] " + _("In force: {values}.", values=_listed(own)), True)


def before_a_change(bases: Sequence[GameRecords]) -> Iterator[Paragraph]:
    if common := _common(bases):
        yield Paragraph(_("In force before the change: {values}.", values=_listed(common)), True)


def _common(all_records: Sequence[GameRecords]) -> list[str]:
    first, *others = map(_values, all_records)
    return [value for value in first if all(value in values for values in others)]


def _values(records: GameRecords) -> list[str]:
    players = _n(records.rules.players, "{n} player", "{n} players")
    variants = [f"“{title}”" for title in records.rules.variants]
    return [players, *variants, *map("=".join, records.in_force.items())]


def _listed(values: list[str]) -> str:
    return comma().join(value if len(value) <= _LONGEST_VALUE else value[:_LONGEST_VALUE] + "…" for value in values)
