"""Which bots played a report's games, and how many they played."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardlang.analysis.game_records import GameRecords
from cardlang.analysis.reports.blocks import Paragraph
from cardlang.analysis.reports.wording import paragraph
from cardlang.bots.registry import KINDS
from cardlang.dsl.i18n.messages import _, _n
from cardlang.dsl.i18n.phrasebook import comma, listing


def played_by(all_records: Sequence[GameRecords]) -> Paragraph:
    first = all_records[0]
    # After Ctrl-C, the series of a sweep may differ by a batch.
    least, most = (pick(records.tally.games for records in all_records) for pick in (min, max))
    games = _n(most, "{n} game", "{n} games")
    if least < most:
        games = _("{least} to {most}", least=f"{least:,}", most=games)
    values = {"bots": _bots(all_records), "games": games, "seed": first.series.seed}
    if len(all_records) == 1:
        text = _("Played by {bots}: {games}, seed {seed}.", **values)
    else:
        text = _("Played by {bots}: {games} under each set of rules, seed {seed}.", **values)
    if first.series.could_not_practise:
        text = paragraph([text, _("Better bots cannot play these rules on this computer.")])
    elif first.series.is_paired and not first.series.is_random:
        text = paragraph([text, _("The same bots practised and played both versions.")])
    if first.ran_out_of_time:
        again = f"--games {most} --seed {first.series.seed}"
        text = paragraph([text, _("Play stopped after a minute; {options} gives these figures again.", options=again)])
    return Paragraph(text)


def advice(records: GameRecords) -> Iterator[Paragraph]:
    """Suggests the next better kind of bot, if there is one."""
    if records.series.could_not_practise:
        return
    kinds = list(KINDS)
    for better in kinds[max(map(kinds.index, records.series.seats)) + 1 :][:1]:
        if records.series.is_random:
            text = _("These bots move at random. With --seats {kind} they play sensibly, but take longer.", kind=better)
        else:
            text = _(
                "Better players may get other results. To check, try --seats {kind}, which is slower.", kind=better
            )
        yield Paragraph(text, True)


def _bots(all_records: Sequence[GameRecords]) -> str:
    seats = all_records[0].series.seats
    if any(records.series.seats != seats for records in all_records):
        return _("{kind} bots", kind=seats[0])  # The number of players is swept, so there is one kind.
    groups = []
    for kind in dict.fromkeys(seats):
        numbers = [str(seat + 1) for seat, its in enumerate(seats) if its == kind]
        group = _n(len(numbers), "{n} {kind} bot", "{n} {kind} bots", kind=kind)
        if len(numbers) < len(seats):
            where = comma().join(numbers)
            group = _n(len(numbers), "{bots} (seat {numbers})", "{bots} (seats {numbers})", bots=group, numbers=where)
        groups.append(group)
    return listing(groups, "and")
