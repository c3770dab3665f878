"""Plays a scenario and says where it went wrong."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from cardlang.dsl import limits, types
from cardlang.dsl.diagnostics import Diagnostic, counted, listing
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.expressions import Expr
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.statements import Stmt
from cardlang.interpreter.backends.python.compiler import compile_rules
from cardlang.interpreter.diagnosis.author_reports import brief, for_the_author, table_in_words
from cardlang.interpreter.moves import find_move, make_move
from cardlang.interpreter.moves.action_menus import menus
from cardlang.interpreter.moves.make_move import LegalMove
from cardlang.interpreter.runtime import card_movement, control_flow, decisions, trading
from cardlang.interpreter.runtime.error_reports import explain
from cardlang.interpreter.state.errors import CAUGHT, IllegalMove, RuleError
from cardlang.interpreter.state.layout import BOX
from cardlang.interpreter.state.position import MAIN, SETUP, Position
from cardlang.interpreter.state.program import Block, Cards, Values
from cardlang.interpreter.state.step_budget import spend, spend_steps
from cardlang.interpreter.visibility.viewpoint import Viewpoint

# This is what a line gives for one choice: for each item picked, the values that would match it.
Given = Sequence[Sequence[Any]]
_STEPS_FOR_A_LINE = 100
_NO_START = "Add a line such as `start main` before this one. Until then nothing is played."


def run_scenario(rules: Rules) -> Diagnostic | None:
    """Plays the rules' one scenario. Returns its first failure, with the table as it then stood, or None."""
    program = compile_rules(rules)
    s = Position(program, seed=0)
    s.stage = MAIN
    s.names = tuple(f"seat({seat + 1})" for seat in range(rules.players))
    runner = ScenarioRunner(s)
    try:
        try:
            program.scenarios[0].run(s, runner)
        except CAUGHT as error:
            raise explain(s, error) from None
    except RuleError as error:
        failure = for_the_author(error)
        if runner.playing and failure.span != runner.playing.span:
            failure = failure._replace(
                related=(*failure.related, (runner.playing.span, "The scenario had come to here."))
            )
        return failure._replace(notes=(*failure.notes, *table_in_words(s, started=runner.started)))
    return None


class ScenarioRunner:
    """Runs the lines of a scenario. They share one budget of steps, so that a scenario cannot run for ever."""

    def __init__(self, s: Position) -> None:
        self.s = s
        self.started = False
        self.playing: Stmt | None = None  # the line that has handed over to the game
        self._lines_played: set[Stmt] | None = None  # kept only in a game that starts from a seed

    def run(self, line: st.ScenarioStmt, *values: Any) -> None:
        match line:
            case st.Put():
                self._put(line, *values)
            case st.Start():
                self._start(line, *values)
            case st.StartGame():
                self._start_game(line)
            case st.TryMove():
                (self._chooses if line.is_allowed else self._cannot)(line, *values)
            case st.Expect():
                self._expect(line, *values)

    @contextmanager
    def arranging(self) -> Iterator[None]:
        """Interrupts the pending decision for ordinary statements, as an `anytime` action would."""
        s = self.s
        make_move.interrupt(s)
        try:
            yield
        except control_flow.Unwind as unwind:
            s.stack = (unwind.then, unwind.values, s.stack)
        control_flow.run(s)

    def _put(self, line: st.Put, cards: Cards, pile: int) -> None:
        count = line.count
        spare = tuple(card for card in spend(self.s, cards) if self.s.where[card] == BOX)
        if len(spare) < count:
            wanted = line.cards.span.text
            message = f"The box has {counted(len(spare), 'card')} left like `{wanted}`, and this takes {count}."
            raise _failure(line, message, "`put` takes cards from the box. Use `move` for one that is already in play.")
        with self.arranging():
            card_movement.move_cards(self.s, spare[:count], pile, False, card_movement.BY_PUBLIC_RULE)

    def _start(self, line: st.Start, phase: Block, values: Values) -> None:
        if self.s.result:
            raise _failure(line, "The game is over, so nothing more can start.", "Make the rest a scenario of its own.")
        self.started, self.playing = True, line
        control_flow.start_scenario_phase(self.s, phase, values, line.routine.name)
        control_flow.run(self.s)
        self.playing = None

    def _start_game(self, line: st.StartGame) -> None:
        s = self.s
        if self.started or s.counter or any(pile != BOX for pile in s.where):
            hint = "Put it first, and arrange things after it."
            raise _failure(line, "A game from a seed begins with every card in the box.", hint)
        self.started, self.playing, self._lines_played = True, line, set()
        s.seed, s.stage = line.seed, SETUP
        control_flow.begin_setup(s)
        control_flow.run(s)
        self.playing = None

    def _chooses(self, line: st.TryMove, seat: int, *choices: Given) -> None:
        # A real game has a fresh step budget for each move. A line gets one only once, so that a loop still ends.
        if self._lines_played is not None and line not in self._lines_played:
            self._lines_played.add(line)
            self.s.steps = limits.STEPS
        try:
            legal_move = self._find(line, seat, choices)
        except IllegalMove as refusal:
            by = f" by `{refusal.rule}`" if refusal.rule else ""
            hint = "" if refusal.rule else self._missing_pick_hint(line, seat, choices)
            raise _failure(line, f"This move is refused{by}: {refusal.reason}", hint) from None
        self.playing = line
        make_move.perform(self.s, legal_move)
        self.playing = None

    def _cannot(self, line: st.TryMove, seat: int, *choices: Given) -> None:
        expected = line.because
        try:
            self._find(line, seat, choices)
        except IllegalMove as refusal:
            if expected and refusal.rule != expected:
                by = f"by `{refusal.rule}`" if refusal.rule else "for another reason"
                message = f"This move is refused {by}, not by `{expected}`: {refusal.reason}"
                raise _failure(
                    line, message, "" if refusal.rule else self._missing_pick_hint(line, seat, choices)
                ) from None
        else:
            raise _failure(line, "This move should be refused, but it is allowed.")

    def _expect(self, line: st.Expect, holds: bool, sides: Sequence[tuple[Expr, Callable[[], Any]]]) -> None:
        if holds:
            return
        viewpoint, facts = Viewpoint(self.s, self.s.program.layout.referee), dict[str, None]()
        for side, value in sides:
            with suppress(*CAUGHT):
                facts[f"`{side.span.text}` is {brief(viewpoint, value(), side.type)}"] = None
        hint = f"Here {', and '.join(facts)}." if facts else ""
        raise RuleError(Diagnostic(line.condition.span, "This was expected, but it is not so.", hint))

    def _find(self, line: st.TryMove, seat: int | None, choices: tuple[Given, ...]) -> LegalMove:
        s, name, slots = self.s, line.action, line.choices
        if seat is None:
            raise _failure(line, f"`{line.who.span.text}` is none.", "Name the player as `seat(1)`, say.")
        if not self.started and not any(action.name == name for action in s.program.anytime):
            raise _failure(line, "This scenario has not started the game, so nobody is asked for a move.", _NO_START)
        layout, picks = s.program.layout, {}
        for slot, choice in zip(slots, choices, strict=True):
            if (name, slot) == ("offer", "want"):
                choice = [[layout.stand_in(layout.face_of[card]) for card in cards] for cards in choice]
            picks[slot] = [set(would_do).__contains__ for would_do in choice]
        listed = sum(len(ways) for _, _, ways in decisions.asked_of(s, seat))
        spend_steps(s, _STEPS_FOR_A_LINE + 10 * min(listed, 5000) + len(s.where) // 4 + len(s.piles) // 64)
        trial = s.copy()
        try:
            return find_move.find(trial, seat, name, picks)
        finally:
            s.steps -= limits.STEPS - trial.steps

    def _missing_pick_hint(self, line: st.TryMove, seat: int, choices: tuple[Given, ...]) -> str:
        """Says which card or offer that the line names is not there to be chosen."""
        s, name, slots = self.s.copy(), line.action, line.choices
        viewpoint, given = Viewpoint(s, s.program.layout.referee), dict(zip(slots, choices, strict=True))
        if s.pending is None:
            return "" if s.result else "The phase has run to its end. Begin another with `start`."
        if name in ("accept", "withdraw") and given.get("offer") == ((None,),):
            return f"`{line.picks[slots.index('offer')].span.text}` has no open offer."
        lists: list[tuple[str, Sequence[int], str]] = []
        if s.pending.market and name in ("offer", "accept") and seat in s.pending.market.traders:
            lists.append(("give", trading.goods(s, s.pending, seat), f"among the cards that {s.names[seat]} may give"))
        named = [menu for menu in menus(s, seat) if menu.action.name == name and menu.action.definition.choices]
        for menu in named[:1]:
            picks = {slot: [set(one).__contains__ for one in given[slot]] for slot in given}
            stages = menu.stages(picks)
            for index, choice in enumerate(menu.action.definition.choices):
                step = menu.stage_of(index)
                starts = stages[step - 1].moves if step else [()]
                begun = next((move for move in starts if find_move.is_match(menu.slots, picks, move)), None)
                if begun is not None and choice.item.type.sort == "card":
                    words = f"in `{choice.source.span.text}`, which `{name}` chooses from"
                    lists.append((choice.var.name, menu.source(begun)[0], words))
        for slot, items, words in lists:
            for cards in given.get(slot, ()):
                if cards and None not in cards and set(cards).isdisjoint(items):
                    labels = {viewpoint.words(card, types.CARD) for card in cards}
                    piles = sorted({s.where[card] for card in cards})[:4]
                    places = listing([viewpoint.words(pile, types.PILE) for pile in piles], "and")
                    subject = labels.pop() if len(labels) == 1 else "The card named"
                    return f"{subject} is not {words}. It is in {places}."
        return ""


def _failure(line: Stmt, message: str, hint: str = "") -> RuleError:
    return RuleError(Diagnostic(line.span, message, hint))
