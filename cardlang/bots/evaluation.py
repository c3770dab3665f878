"""Compares a seat's standing with those of its rivals."""

from __future__ import annotations

from cardlang.dsl.ir.rules import Rules


def lead(rules: Rules, seat: int, values: list[float]) -> float:
    """How far a seat, with its partners, stands above its rivals."""
    teams = rules.teams
    if teams is None:
        return values[seat] - (sum(values) - values[seat]) / max(len(values) - 1, 1)
    ours = [value for value, team in zip(values, teams, strict=True) if team == teams[seat]]
    theirs = [value for value, team in zip(values, teams, strict=True) if team != teams[seat]] or [0]
    return sum(ours) / len(ours) - sum(theirs) / len(theirs)


def has_rivals(rules: Rules) -> bool:
    return len({*(rules.teams or range(rules.players))}) > 1
