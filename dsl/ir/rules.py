"""A game as the checker leaves it: every name resolved, every value typed, every change applied."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.i18n.phrasebook import Phrasebook
from cardlang.dsl.source import Source, Span
from cardlang.dsl.syntax.nodes import Record
from cardlang.dsl.types import Type
from cardlang.dsl.values import Face, Symbol, Value, words


class Var(Record):
    name: str
    type: Type
    origin: Expr | None = None  # what a `let` holds, or the list that a loop goes through


class Expr(Record):
    """`op` says what is worked out, from `args` and from `data`, which is known before play.

    Players, cards, piles and kind values are small integers in play, and lists are tuples.
    interpreter/backends/python/expressions.py gives the meaning of each op.
    """

    op: str
    type: Type
    span: Span
    args: tuple[Expr, ...] = ()
    data: Any = None

    def walk(self) -> Iterator[Expr]:
        yield self
        for argument in self.args:
            yield from argument.walk()


class Stmt(Record):
    """interpreter/backends/python/statements.py and blocks.py give the meaning of each op."""

    op: str
    span: Span
    args: tuple[Expr, ...] = ()
    data: Any = None
    blocks: tuple[list[Stmt], ...] = ()

    def walk(self) -> Iterator[Stmt]:
        yield self
        for block in self.blocks:
            for statement in block:
                yield from statement.walk()


class Wording(Record):
    """Text with values in it."""

    parts: list[str | Expr]
    translated: list[str | Expr] | None = None  # only for showing: play works out, and pays for, `parts`

    @property
    def shown(self) -> list[str | Expr]:
        return self.translated or self.parts

    @property
    def values(self) -> list[Expr]:
        return [part for part in self.parts if isinstance(part, Expr)]

    def sketch(self, book: Phrasebook | None = None) -> str:
        """For a rule sheet, where there are no values to show."""

        def blank(value: Expr) -> str:
            if book is None or book.is_english:
                return value.span.text
            name = value.data.name if value.op in ("var", "call", "track") else value.span.text
            return book.name(name) if name in book.names else "…"

        return "".join(part if isinstance(part, str) else f"‹{blank(part)}›" for part in self.shown)


class Zone(Record):
    name: str
    label: str
    span: Span
    per: str | None  # "player", "team" or "card"
    host_type: str | None  # for a zone per card
    sight: str
    ordered: bool
    uncounted: bool
    holds: str | None
    piles: int | None  # how many a row starts with; None if it is a single pile
    original: str | None = None  # the label as written, once `label` is translated


class Track(Record):
    name: str
    description: str | None
    span: Span
    per: str | None
    host_type: str | None
    type: Type
    initial: Any


class Figure(Record):
    label: str
    zone: Zone
    pile: Var
    value: Expr


class Define(Record):
    name: str
    description: str | None
    params: list[Var]
    type: Type
    body: Expr | None = None
    recursive: bool = False


class Routine(Record):
    """Statements with parameters: a phase, an action's effects, a hook or a trigger's body."""

    name: str
    span: Span
    params: list[Var]
    body: list[Stmt]
    description: Wording | None = None
    is_phase: bool = False
    waits: bool = False  # whether a decision can come up while it runs
    recursive: bool = False  # true of at least one routine in every circle of calls
    label: str = ""  # its translated name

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
    guards: list[Expr]
    condition: Expr
    if_possible: bool


class Action(Record):
    name: str
    span: Span
    anytime: bool
    me: Var
    params: list[Var]
    steps: list[Choice | Requirement]  # its own lines as written, then its rules as they apply
    effect: Routine  # takes `me`, the parameters and the choices
    description: Wording | None = None

    @property
    def choices(self) -> list[Choice]:
        return [step for step in self.steps if isinstance(step, Choice)]


class Decision(Record):
    duty: str
    manner: str | None
    offers: list[tuple[Action, tuple[Expr, ...]]]


class Trade(Record):
    me: Var
    has_centre: bool


class Trigger(Record):
    name: str
    description: str | None
    condition: Expr | None
    zone: Zone | None  # for `runs out`
    routine: Routine


class Criterion(Record):
    highest: bool
    value: Expr

    @property
    def counted_zone(self) -> Zone | None:
        """The zone whose number of cards this is, if it is no more than that."""
        value = self.value
        while value.op == "call" and not value.data.recursive:
            value = value.data.body
        if value.op == "count" and value.args[0].op == "cards" and value.args[0].args[0].op == "pile":
            zone: Zone = value.args[0].args[0].data
            return zone
        return None

    def is_the_teams(self, me: Var) -> bool:
        """Whether it reads only what partners share, so that adding theirs up would count it twice."""
        parts = list(self.value.walk())
        mentions = sum(part.data is me for part in parts)
        shared = [part for part in parts if isinstance(part.data, Zone | Track) and part.data.per == "team"]
        return 0 < mentions == sum(part.args[0].data is me for part in shared)


class Scenario(Record):
    title: str
    span: Span
    body: list[Stmt]


class Setting(Record):
    name: str
    value: Value
    description: str | None
    span: Span | None = None  # the line that gave it this value, if a file did


class Rules(Record):
    title: str
    about: str
    variants: list[str]
    players: int
    teams: list[int] | None  # each seat's team
    settings: list[Setting]
    symbols: list[Symbol]
    faces: list[Face]
    cards: list[int]  # each card's face
    zones: list[Zone]
    tracks: list[Track]
    figures: list[Figure]
    phases: dict[str, Routine]
    actions: dict[str, Action]
    reasons: dict[str, Wording]  # of the named rules
    triggers: list[Trigger]
    before_turn: list[Routine]
    after_turn: list[Routine]
    me: Var  # of the goal and the hint
    goal: list[Criterion]
    hint: Expr | None
    scenarios: list[Scenario]
    warnings: list[Diagnostic]
    routines: list[Routine]  # all of them, with hooks and replaced originals
    sources: list[Source]  # each after those that it builds on
    phrasebook: Phrasebook
    columns_read: frozenset[str] = frozenset()

    def cards_of(self, card_type: str | None) -> list[int]:
        return [card for card, face in enumerate(self.cards) if self.faces[face].type == card_type]


def original_label(row: Symbol | Face | Zone) -> str:
    """What play goes by, so that it is the same in every language."""
    return row.label if row.original is None else row.original
