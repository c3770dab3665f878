"""Works out the scores and the winners from the goal."""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.state.lists import append, empty_list, filled
from cardlang.interpreter.backends.wasm.state.tables import GAME
from cardlang.interpreter.backends.wasm.subset.language import List, allocate, list_of, run_block


def standings() -> List[List[int]]:
    """Each seat's score, followed by its tie-breaks. Partners each get their team's sums."""
    own = allocate(GAME.players)
    for seat in range(GAME.players):
        row, values = empty_list(len(GAME.goal)), list_of(seat)
        for criterion in GAME.goal:
            append(row, run_block(criterion.value, values))
        own[seat] = row
    return own if GAME.teams is None else _for_teams(own, GAME.teams)


def _for_teams(own: List[List[int]], teams: List[int]) -> List[List[int]]:
    table = allocate(len(own))
    for seat, team in enumerate(teams):
        row, is_first = filled(len(GAME.goal), 0), True
        for partner, theirs in enumerate(own):
            if teams[partner] == team:
                for rank, criterion in enumerate(GAME.goal):
                    row[rank] += theirs[rank] if is_first or not criterion.is_the_teams else 0
                is_first = False
        table[seat] = row
    return table


def best_seats(table: List[List[int]]) -> int:
    best, seats = table[0], 0
    for seat, row in enumerate(table):
        lead = 0
        for rank, criterion in enumerate(GAME.goal):
            lead = lead if lead else (row[rank] - best[rank]) * criterion.sign
        if lead > 0:
            best, seats = row, 0
        seats |= (lead >= 0) << seat
    return seats


def with_partners(seats: int) -> int:
    teams = GAME.teams
    if teams is not None:
        for seat, team in enumerate(teams):
            for partner, theirs in enumerate(teams):
                seats |= (theirs == team and seats >> seat & 1 == 1) << partner
    return seats
