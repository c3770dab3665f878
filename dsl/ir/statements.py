"""Typed statements, and the routines and actions that hold them.

`Stmt` is the union of all statements: match it exhaustively, and end with `assert_never`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY
from typing import TypeAlias

from cardlang.dsl.ir.components import Track, Zone
from cardlang.dsl.ir.expressions import Conditional, Const, Expr, Expression, NewPile, Pattern, Var, Wording
from cardlang.dsl.record import Record, Tree
from cardlang.dsl.source import Span
from cardlang.dsl.values import words

TRADE_ACTIONS = ("offer", "accept", "withdraw")
SEALED_MANNERS = ("at once", "secretly")


class Tell(Record):
    """A `tell` line. It may read the parameters of its routine."""

    condition: Expr | None
    wording: Wording
    span: Span


class Routine(Record):
    """Statements with parameters: a phase, an action's effects, a hook or a trigger's body."""

    name: str
    span: Span
    params: list[Var]
    body: list[Stmt]
    description: Wording | None = None
    is_phase: bool = False
    waits: bool = False  # whether a decision can come up while it runs
    recursive: bool = False  # true of at least one routine in every cycle of calls
    label: str = ""  # its translated name
    tells: tuple[Tell, ...] = ()

    @property
    def title(self) -> str:
        return self.description.sketch() if self.description else self.label or words(self.name).capitalize()


class Choice(Record):
    var: Var
    span: Span
    source: Expr
    item: Var
    where: Expr | None
    size: tuple[Expr, Expr] | None  # the least and the most, when several are picked


class Requirement(Record):
    rule: str | None
    reason: Wording | None
    guards: list[Expr]  # the conditions of the `if`s around it
    condition: Expr
    if_possible: bool

    @property
    def is_met(self) -> Expr:
        """The condition and its guards, as one expression."""
        met, span = self.condition, self.condition.span
        for guard in reversed(self.guards):
            met = Conditional(guard, met, Const(True, type=met.type, span=span), type=met.type, span=span)
        return met


class Action(Record):
    name: str
    span: Span
    anytime: bool
    me: Var
    params: list[Var]
    steps: list[Choice | Requirement]  # its own lines as written, and then the rules on it
    effect: Routine  # takes `me`, the parameters and the choices
    description: Wording | None = None
    is_free: bool = False  # It does not use up the decision.
    cards: Pattern | None = None  # An `effect` belongs to these cards. Its one parameter is the card.

    @property
    def choices(self) -> list[Choice]:
        return [step for step in self.steps if isinstance(step, Choice)]


class Statement(Tree):
    _: KW_ONLY
    span: Span

    @property
    def operands(self) -> list[Expr]:
        """The expressions on the statement's own lines, without those in its blocks."""
        parts = [
            inner for part in self.children() for inner in (part.children() if isinstance(part, Clause) else [part])
        ]
        return [part for part in parts if isinstance(part, Expression)]  # type: ignore[misc]

    @property
    def blocks(self) -> list[list[Stmt]]:
        return []


class Clause(Tree):
    """A part of a statement that holds expressions or a block of its own."""


# Order of play


class Branch(Clause):
    condition: Expr
    body: list[Stmt]


class If(Statement):
    branches: list[Branch]
    otherwise: list[Stmt]

    @property
    def blocks(self) -> list[list[Stmt]]:
        return [*(branch.body for branch in self.branches), self.otherwise]


class WithBody(Statement):
    """A statement with one block under it."""

    _: KW_ONLY
    body: list[Stmt]

    @property
    def blocks(self) -> list[list[Stmt]]:
        return [self.body]


class For(WithBody):
    item: Var
    items: Expr


class Repeat(WithBody):
    times: Expr


class RepeatUntil(WithBody):
    condition: Expr


class TakeTurns(WithBody):
    """`condition` ends the turns. Without an `until` it is the constant `no`."""

    condition: Expr


class Do(Statement):
    routine: Routine
    args: tuple[Expr, ...]


class DoEffect(WithBody):
    """`do effect of`. Its body says the same in simpler statements, and is all that runs."""

    card: Expr
    player: Expr


class Stop(Statement):
    pass


class EndTurn(Statement):
    pass


class EndGame(Statement):
    pass


class Wins(Statement):
    """`everyone loses` is this with an empty list."""

    players: Expr


class SetActive(Statement):
    player: Expr


class GiveTurn(Statement):
    player: Expr


class ReverseTurns(Statement):
    pass


class Eliminate(Statement):
    """`bring back` is this with `is_out` false."""

    players: Expr
    is_out: bool


# Waiting for players


class OfferedAction(Clause):
    action: Action
    args: tuple[Expr, ...]


class Decision(Statement):
    who: Expr  # a player; or, if the decision is sealed, a list of them
    duty: str  # "must" or "may"
    manner: str | None  # "at once", "secretly" or "repeatedly"
    offers: list[OfferedAction]
    otherwise: list[Stmt] | None

    @property
    def blocks(self) -> list[list[Stmt]]:
        return [] if self.otherwise is None else [self.otherwise]

    @property
    def is_sealed(self) -> bool:
        """Whether all the players choose before any move is carried out."""
        return self.manner in SEALED_MANNERS

    @property
    def is_secret(self) -> bool:
        return self.manner == "secretly"


class Trade(Statement):
    me: Var  # the trader, in `goods` and `destination`
    centre: Expr | None  # the player who is a party to every deal
    traders: Expr
    limit: Expr
    goods: Expr  # `give from`
    destination: Expr  # `receive into`


class CloseDeal(Statement):
    """Exchanges the cards of a deal. It is the effect of `accept`, and no file can write it."""

    args: tuple[Expr, ...]


# Cards


class Move(Statement):
    cards: Expr  # a list of cards, or a whole pile
    target: Expr
    to_bottom: bool


class MoveTop(Statement):
    count: Expr
    origin: Expr
    target: Expr
    to_bottom: bool
    at_most: bool


class Deal(Statement):
    count: Expr
    origin: Expr
    zone: Zone


class Swap(Statement):
    first: Expr
    second: Expr


class Shuffle(Statement):
    pile: Expr


class AddPile(Statement):
    pile: NewPile


class Reveal(Statement):
    cards: Expr
    audience: Expr | None  # None for everyone


class Clue(Statement):
    """Tells the audience the answer to `question` for each of the cards, which the question calls `card`."""

    card: Var
    question: Expr
    cards: Expr
    audience: Expr | None


class Turn(Statement):
    cards: Expr
    face_up: bool


# Values


class Let(Statement):
    var: Var
    value: Expr


class SetTrack(Statement):
    track: Track
    holder: Expr | None
    value: Expr


class AddToTrack(Statement):
    track: Track
    holder: Expr | None
    value: Expr


class Reset(Statement):
    """Gives a track its first value back, for every player, team or card that has it."""

    track: Track


class RevealTrack(Statement):
    track: Track
    holder: Expr | None
    audience: Expr | None  # None for everyone


class Say(Statement):
    wording: Wording
    values: tuple[Expr, ...]  # the wording's values, in its order
    is_banner: bool = False
    audience: Expr | None = None  # None for everyone


# Only in scenarios


class Arrange(WithBody):
    """Ordinary statements, run as an interruption of the decision that is pending."""


class Put(Statement):
    cards: Expr
    count: int
    target: Expr


class Start(Statement):
    routine: Routine
    args: tuple[Expr, ...]


class StartGame(Statement):
    seed: int


class TryMove(Statement):
    """`chooses`, `passes` or `cannot`. Each of `picks` has, for each item of one choice, the values that would do."""

    who: Expr
    action: str
    choices: tuple[str, ...]  # the names of the choices that the line gives
    picks: tuple[Expr, ...]
    is_allowed: bool
    because: str | None = None


class Expect(Statement):
    condition: Expr


Loop: TypeAlias = For | Repeat | RepeatUntil | TakeTurns
CardStmt: TypeAlias = Move | MoveTop | Deal | Swap | Shuffle | AddPile | Reveal | Clue | Turn | CloseDeal
ValueStmt: TypeAlias = Let | SetTrack | AddToTrack | Reset | RevealTrack | Say
TurnStmt: TypeAlias = SetActive | GiveTurn | ReverseTurns | Eliminate
FlowStmt: TypeAlias = If | Loop | Do | DoEffect | Stop | EndTurn | EndGame | Wins | TurnStmt
ScenarioStmt: TypeAlias = Arrange | Put | Start | StartGame | TryMove | Expect
Stmt: TypeAlias = CardStmt | ValueStmt | FlowStmt | Decision | Trade | ScenarioStmt


def walk(body: Iterable[Stmt]) -> Iterator[Stmt]:
    """These statements and all that are in their blocks, in the order in which they are written."""
    for statement in body:
        yield statement
        for block in statement.blocks:
            yield from walk(block)
