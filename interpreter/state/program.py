"""A compiled game: its numbered functions, and the tables by which the runtime finds them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.components import Track, Zone
from cardlang.dsl.ir.expressions import Define, Var, Wording
from cardlang.dsl.ir.gauges import Gauge
from cardlang.dsl.ir.presentation import Arrangement, Figure
from cardlang.dsl.ir.rules import Rules, Trigger
from cardlang.dsl.ir.secret_flow import has_secrets
from cardlang.dsl.record import Record
from cardlang.dsl.source import Span
from cardlang.dsl.types import Type
from cardlang.interpreter.state.layout import Layout
from cardlang.interpreter.state.line_table import LineTable

Values: TypeAlias = tuple[Any, ...]
Cards: TypeAlias = tuple[int, ...]
# What a frame of the stack runs: a block of the game, or a function of the runtime. It takes the position first.
Block: TypeAlias = Callable[..., Any]


class SecretName(NamedTuple):
    """A `let` among the values of a block, which a sample must work out for itself."""

    place: int
    formula: Function  # It takes the values before this one.
    is_drawn: bool  # It comes from `random`.


class Function:
    """One block of the lowered game. A back end gives it `run`, which takes the position and values of `types`."""

    run: Block

    def __init__(self, number: int, types: list[Type]) -> None:
        self.number, self.name = number, f"f{number}"
        self.types, self.arity = types, len(types)
        self.title = ""  # the part of the game that it stands for, in the report of a fault
        self.loops: tuple[st.Loop, ...] = ()  # the loops of its routine that enclose it
        self.secret_names: list[SecretName] = []
        self.is_marker = False  # it does nothing, but shows on the stack that a routine is under way
        self.prompt: CompiledText | None = None  # for the marker of a phase that has a description


class CompiledText(Record):
    wording: Wording
    values: Function
    span: Span


class CompiledAction(Record):
    """An action. Its functions take the mover, the parameters, and the choices made so far."""

    definition: st.Action
    name: str
    effect: Function
    moves: Function  # lists the allowed tuples of choices; given a list, it adds the moves left after each step
    sources: list[Function]  # for each choice: what it picks from, and the least and most that it picks
    description: CompiledText | None
    reasons: dict[st.Requirement, CompiledText]
    number: int
    slots: list[Var]  # the choices that a move of this action holds


class CompiledDecision(Record):
    """A decision. Its functions take the values in scope, and its blocks as many of those as they need."""

    decision: st.Decision
    span: Span
    who: Function
    offers: list[tuple[CompiledAction, Function]]
    again: Function
    after: Function | None
    on_pass: Function | None
    has_otherwise: bool
    has_secret_parameters: bool
    # For a decision made `secretly`, these are the secret tracks and the zones that its moves may change.
    tracks_changed: tuple[Track, ...]
    zones_changed: list[Zone]


class CompiledPassRule(Record):
    """A requirement `on pass`. Its functions take the player."""

    requirement: st.Requirement
    is_met: Function
    reason: CompiledText


class CompiledTrade(Record):
    """A `trade`. `goods` and `destination` take the values in scope and then a trader."""

    span: Span
    terms: Function  # the centre, the traders and the limit
    goods: Function
    destination: Function
    faces: list[int]  # the faces that the goods could have, in the order of a view
    again: Function
    after: Function | None


class CompiledTrigger(Record):
    trigger: Trigger
    condition: Function | None
    body: Function


class CompiledTell(Record):
    wording: Wording
    function: Function | None  # It gives the values, or None if the condition fails. Plain parameters need none.
    plain: list[int]  # the place among the parameters of each value that is just a parameter
    examined: list[int]  # the places of the parameters that it looks into, whose cards must be public


class ScoreTerm(Record):
    """One of the amounts that the goal adds up."""

    label: str
    sign: int
    value: Function
    track: Track | None


class Watched(Record):
    """The parts of a game that go into the observation of a move."""

    hands: list[list[int]]  # These are the private piles of each seat.
    piles: list[int]
    tracks: list[int]
    shown: dict[str, list[bool]]  # For each action, this says which of its choices everyone learns.


class Program:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.layout = Layout(rules)
        self.lines = LineTable()
        self.lowered: list[Any] = []  # the core block of each function, from which back ends translate
        self.code = ""
        self.phases: dict[str, Function] = {}
        self.actions: dict[str, CompiledAction] = {}
        self.anytime: list[CompiledAction] = []
        self.on_pass: list[CompiledPassRule] = []
        self.when_true: list[CompiledTrigger] = []
        self.when_empty: dict[Zone | None, list[CompiledTrigger]] = {}
        self.before_turn: list[Function] = []
        self.after_turn: list[Function] = []
        self.goal: list[Function] = []
        self.terms: list[ScoreTerm] = []
        self.hint: Function | None = None
        self.defines: dict[Define, Function] = {}
        self.watched: Watched | None = None  # worked out when a move is first observed
        self.figures: dict[Zone | None, list[tuple[Figure, Function]]] = {}
        self.arrangements: dict[Zone | None, tuple[Arrangement, Function]] = {}
        self.gauges: list[tuple[Gauge, Function]] = []
        self.scenarios: list[Function] = []
        self.functions: list[Function] = []  # by number
        self.blocks: dict[Block, Function] = {}  # by `run`
        self.decisions: list[CompiledDecision | CompiledTrade] = []
        self.has_trade = False
        self.has_elimination = any(isinstance(line, st.Eliminate) for line in rules.statements(with_scenarios=True))
        self.has_secrets = has_secrets(rules)
        says = [line for line in rules.statements(with_scenarios=True) if isinstance(line, st.Say)]
        self.say_numbers = {line.wording: number for number, line in enumerate(says)}
        self.has_restricted_entries = self.has_secrets or any(line.audience for line in says)
        self.random_games: Any = None  # where samples get secret values from, once one has needed them
        self.loop_bits: dict[st.Loop, int] = {}  # for `Position.loops_begun`
        self.steps_to_check_triggers = 0  # the cost of testing every trigger's condition
        self.in_webassembly: Any = None  # what that back end has compiled, once it has been needed
        self.is_left_to_python = False  # That back end cannot run this game here.
        self.policy: Any = None  # what bots have learned of the game, once they have practised it
        self.listed_moves_made = 0  # the moves from `State.legal_moves` that Python has made
        self.mover: Any = None  # what makes them in WebAssembly, once there have been many

    def new_function(self, types: list[Type]) -> Function:
        self.functions.append(Function(len(self.functions), types))
        return self.functions[-1]
