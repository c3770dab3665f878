"""The shapes that generated code and the interpreter hand each other."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from cardlang.dsl.ir import rules as r
from cardlang.dsl.source import Span
from cardlang.dsl.syntax.nodes import Record
from cardlang.dsl.types import Type
from cardlang.interpreter.state.errors import LineTable
from cardlang.interpreter.state.layout import Layout
from cardlang.interpreter.state.position import Block, Cards

if TYPE_CHECKING:
    from cardlang.interpreter.runtime.trading import Market

Values: TypeAlias = tuple[Any, ...]


class Function:
    """A generated function, which gets its `run` once the code is compiled. It takes the position, then `types`."""

    run: Block

    def __init__(self, name: str, types: list[Type]) -> None:
        self.name = name
        self.types = types
        self.arity = len(types)
        self.loops: tuple[r.Stmt, ...] = ()  # for a block: the loops of its routine that it lies in


class Text(Record):
    wording: r.Wording
    values: Function
    span: Span


class CompiledAction(Record):
    """An action. Its functions take the mover, the parameters, and the choices made so far."""

    definition: r.Action
    name: str
    effect: Function
    moves: Function  # every tuple of choices that is allowed; given a list, it adds what was left after each step
    sources: list[Function]  # for each choice: what it picks from, and the least and most that it picks
    description: Text | None
    reasons: dict[r.Requirement, Text]
    number: int
    slots: list[r.Var]  # what a move of it holds
    # In quick code `moves` has nothing to trace, and gives them as `legal_moves` does: in order, and distinct.
    is_tidy: bool = False
    is_bare: bool = False  # it has one choice, which `moves` gives without a tuple round it


class CompiledDecision(Record):
    """A decision. Its functions take the values in scope, and its blocks as many of those as they need."""

    decision: r.Decision
    span: Span
    who: Function
    offers: list[tuple[CompiledAction, Function]]
    again: Function
    after: Function | None
    on_pass: Function | None
    has_otherwise: bool
    answer: Function | None = None  # in quick code, for one player: makes a move, and plays on


class CompiledTrade(Record):
    """A `trade`. `goods` and `basket` take the values in scope and then a trader."""

    span: Span
    terms: Function  # the centre, the traders and the limit
    goods: Function
    basket: Function
    faces: list[int]  # those that the goods could have, in the order of a view
    again: Function
    after: Function | None
    answer: None = None  # as an `CompiledDecision` has


Offered: TypeAlias = tuple[CompiledAction, Values, Sequence[Any]]  # with its parameters and its moves


# A verb with its parameters and choices; None is a pass.
Play: TypeAlias = tuple[CompiledAction, Values, Values] | None
Sealed: TypeAlias = tuple[tuple[int, Play], ...]


class Pending(NamedTuple):
    source: CompiledDecision | CompiledTrade
    values: Values
    seats: tuple[int, ...]
    params: tuple[Values, ...]
    offered: dict[int, list[Offered]]  # by seat, filled when first needed
    sealed: Sealed = ()
    market: Market | None = None
    stock: dict[int, Cards] | None = None  # each trader's goods, filled when first needed


class CompiledTrigger(Record):
    trigger: r.Trigger
    condition: Function | None
    body: Function


class Term(Record):
    """One of the amounts that the goal adds up."""

    label: str
    sign: int
    value: Function
    track: r.Track | None


class Program:
    def __init__(self, rules: r.Rules, layout: Layout | None = None) -> None:
        self.rules = rules
        self.layout = layout or Layout(rules)
        self.lines = LineTable()
        self.code = ""
        self.phases: dict[str, Function] = {}
        self.actions: dict[str, CompiledAction] = {}
        self.anytime: list[CompiledAction] = []
        self.watchers: list[CompiledTrigger] = []
        self.when_empty: dict[r.Zone | None, list[CompiledTrigger]] = {}
        self.before_turn: list[Function] = []
        self.after_turn: list[Function] = []
        self.goal: list[Function] = []
        self.terms: list[Term] = []
        self.hint: Function | None = None
        self.figures: dict[r.Zone | None, list[tuple[r.Figure, Function]]] = {}
        self.scenarios: list[Function] = []
        self.blocks: dict[Block, Function] = {}
        self.prompts: dict[Block, Text] = {}
        self.has_trade = False
        self.titles: dict[str, str] = {}  # by a function's name: the part of the game that it stands for
        self.loop_bits: dict[r.Stmt, int] = {}  # for `Position.loops_begun`
        self.steps_to_watch = 0  # what a look at all the triggers costs
        # What a position can point at, under keys that are the same in the ordinary program and the quick one.
        self.landmarks: dict[Hashable, Function | CompiledDecision | CompiledTrade] = {}
        self.quick: Program | None = None  # once it has been compiled
        self.counterparts: dict[Any, Any] = {}  # in a quick program: its own for each ordinary block and decision
