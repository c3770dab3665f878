"""Plays a game's moves again under changed rules, as far as they are still legal."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from cardlang.api import Move, State
from cardlang.dsl.diagnostics import excerpt
from cardlang.dsl.i18n.messages import _, _n
from cardlang.interpreter.engine import IllegalMove, RuleError, authoring, queries, saving
from cardlang.interpreter.views import schema
from cardlang.presenter.naming import Namer
from cardlang.presenter.sentences import text_of
from cardlang.saves import checksums
from cardlang.saves.setup import Step
from cardlang.table.interface import Reload


class Replayed(NamedTuple):
    steps: list[Step]
    report: Reload


def replay(first: State, old_first: State, old: Sequence[Step]) -> Replayed:
    steps, state = list[Step](), first
    differs_after = None if _are_alike(first, old_first) else 0
    for number, step in enumerate(old, 1):
        try:
            state = state.clone()
            state.apply(move := _reread(state, step.move))
        except (IllegalMove, RuleError) as error:
            before = old[number - 2].state if number > 1 else old_first
            return Replayed(
                steps, _diverged(number, len(old), _in_words(before, step.move), _why(state, step.move, error))
            )
        made = move.to_dict()
        saving.archive(state, steps[-1].state if steps else first, made)
        steps.append(Step(made, state, step.automatic))
        if differs_after is None and not _are_alike(state, step.state):
            differs_after = number
    summary = _n(len(old), "Reloaded. The one move still stands.", "Reloaded. All {n} moves still stand.")
    summary = summary if old else _("Reloaded.")
    if differs_after is not None:
        differs = _("The table differs from move {n} on.", n=differs_after)
        summary += " " + (differs if differs_after else _("The table differs from the start."))
    return Replayed(steps, Reload(summary, None))


def _are_alike(one: State, other: State) -> bool:
    return checksums.of_position(one) == checksums.of_position(other)


def _reread(state: State, move: schema.Move) -> Move:
    """Reads an earlier move under the new rules. A card that has only shifted in its pile is still that card."""
    try:
        return queries.read_move(state, move)
    except IllegalMove:
        return queries.read_move(state, _unplaced(move))


def _unplaced(value: Any) -> Any:
    if isinstance(value, list):
        return [_unplaced(item) for item in value]
    if isinstance(value, dict):
        return {key: _unplaced(item) for key, item in value.items() if key != "position" or not value.get("face")}
    return value


def _in_words(before: State, move: schema.Move) -> str:
    view = before.view(move["seat"]).to_dict()
    sorts = queries.choice_types(queries.read_move(before, move))
    return f"{view['names'][move['seat']]}, {text_of(Namer(view).advice(move, view, sorts))}"


def _why(state: State, move: schema.Move, error: IllegalMove | RuleError) -> str:
    with suppress(RuleError):
        if isinstance(error, IllegalMove) and (span := authoring.refusal_line(state, move["seat"], error.reason)):
            return "\n".join([str(error), span.place, *excerpt(span)])
    return str(error)


def _diverged(number: int, moves: int, move: str, why: str) -> Reload:
    where = _("Move {n} of {moves} can no longer be made ({move}).", n=number, moves=moves, move=move)
    rest = _("The game goes on from just before it. Until you move, another save of the file can bring the rest back.")
    return Reload(_("Reloaded, back to move {n}.", n=number - 1), f"{where}\n{why}\n{rest}")
