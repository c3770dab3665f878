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
    each = [_values(records) for records in all_records]
    common = [value for value in each[0] if all(value in values for values in each)]
    if common:
        yield Paragraph(_("In force: {values}.", values=_listed(common)))
    for records, values in zip(all_records, each, strict=True):
        if own := [value for value in values if value not in (*common, *records.label.split(", "))]:
            yield Paragraph(f"[{records.label}] " + _("In force: {values}.", values=_listed(own)))


def of_pair(base: GameRecords, variant: GameRecords) -> Iterator[Paragraph]:
    yield from of_sweep([base])
    before = _values(base)
    if changed := [value for value in _values(variant) if value not in before]:
        yield Paragraph(_("With the change: {values}.", values=_listed(changed)))


def _values(records: GameRecords) -> list[str]:
    players = _n(records.rules.players, "{n} player", "{n} players")
    variants = [f"“{title}”" for title in records.rules.variants]
    return [players, *variants, *map("=".join, records.in_force.items())]


def _listed(values: list[str]) -> str:
    return comma().join(value if len(value) <= _LONGEST_VALUE else value[:_LONGEST_VALUE] + "…" for value in values)
