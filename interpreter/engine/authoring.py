"""Tools for a game's author, who may see every card: source lines, scenarios and the diagnosis of faults."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.source import Span
from cardlang.interpreter.diagnosis import endless_games, secret_leaks, source_lines
from cardlang.interpreter.diagnosis.author_reports import for_the_author as for_the_author
from cardlang.interpreter.engine.state import Move, State
from cardlang.interpreter.scenarios import writer
from cardlang.interpreter.scenarios.runner import run_scenario as run_scenario
from cardlang.interpreter.views import schema
from cardlang.interpreter.views import view as views
from cardlang.interpreter.views.outline import outline


def outline_of(rules: Rules) -> schema.Outline:
    """It starts no game, so that cards can be printed before the rules work. `trading` is never set."""
    return outline(rules, has_trade=False)


def view_with_all_cards(state: State, seat: int | None) -> schema.View:
    """This seat's view, as if every card had been revealed."""
    s = state._position.copy()
    s.shown = dict.fromkeys(range(len(s.where)), s.program.layout.everyone)
    s.follows_every_card = True
    return views.view(s, state._viewer(seat))


def decision_line(state: State) -> Span | None:
    """The line of the game file that asks for the pending decision."""
    pending = state._position.pending
    return pending.source.span if pending else None


def decision_key(state: State) -> Hashable:
    """A key that is equal whenever the same statement of the rules asks for the pending decision."""
    pending = state._position.pending
    return pending and pending.source


def refusal_line(state: State, seat: int, reason: str) -> Span | None:
    """The line of the game file that refuses a move of this seat in these words. Raises `RuleError`."""
    return source_lines.of_a_refusal(state._position, seat, reason)


def scenario_line(move: Move) -> str:
    return writer.move_line(move._position, move._legal_move)


def scenario_expectations(state: State) -> Iterator[str]:
    """Conditions that hold in this state, for the `expect` lines of a scenario."""
    return writer.expectations(state._position)


def find_leaks(state: State, seat: int) -> Iterator[Diagnostic]:
    """Warns of each line that gives hidden cards away by the moves that it allows this seat."""
    s = state._position
    return secret_leaks.leaks(s, seat, s.revision)


def start_watching_loops(state: State) -> None:
    """`diagnose_long_game` blames a loop that has been running ever since this call."""
    state._position.loops_begun = 0


def diagnose_long_game(state: State, decisions: int) -> Diagnostic:
    """An error if the game surely cannot end, and otherwise a warning that it has not."""
    return endless_games.endless(state._position, decisions)
