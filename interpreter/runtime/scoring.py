"""Works out the scores and the winners from the game's goal."""

from __future__ import annotations

from cardlang.interpreter.state.position import Position


def standings(s: Position) -> list[list[int]]:
    """Returns each seat's score, followed by its tie-breaks. Partners each get their team's sums."""
    return for_teams(s, [[criterion.run(s, seat) for criterion in s.program.goal] for seat in range(s.players)])


def for_teams(s: Position, own: list[list[int]]) -> list[list[int]]:
    """Adds up partners' values. `own` has each seat's values of the goal's criteria, or of only the first few."""
    rules = s.program.rules
    teams = rules.teams
    if teams is None:
        return own
    members = [[row for row, other in zip(own, teams, strict=True) if other == team] for team in teams]
    counted = [1 if criterion.is_the_teams(rules.me) else len(teams) for criterion in rules.goal[: len(own[0])]]
    return [[sum(column[:n]) for column, n in zip(zip(*rows, strict=True), counted, strict=True)] for rows in members]


def best_seats(s: Position, table: list[list[int]]) -> list[int]:
    goal = s.program.rules.goal
    keys = [[value if rule.highest else -value for value, rule in zip(row, goal, strict=True)] for row in table]
    return [seat for seat, key in enumerate(keys) if key == max(keys)]
