"""The core: the small language that every back end translates.

A lowered game is a list of numbered blocks. A block takes the position and some values, and runs to its end without
waiting. To wait for a player it pushes what is to follow onto the position's stack, leaves a decision pending, and
returns; `runtime/control_flow.py` then pops and runs one block after another until a decision is pending again.

The core has no zones, tracks, columns or patterns, only numbers, tuples and constant tables. A player, card, pile or
named value is a number, and a track is a numbered slot.
"""

from __future__ import annotations

from dataclasses import KW_ONLY
from enum import Enum, auto
from typing import Any, NamedTuple, TypeAlias

from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.builtin_record import Builtin
from cardlang.dsl.ir.expressions import Var, Wording
from cardlang.dsl.record import Tree
from cardlang.dsl.source import Span
from cardlang.dsl.types import UNKNOWN, Type
from cardlang.interpreter.state.program import CompiledDecision, CompiledTrade, Function


class Op(Enum):
    """The operations that are not built-ins of the language. Each comment gives the arguments."""

    TUPLE = auto()  # the items
    IF = auto()  # a condition, and the two values of which only one is worked out
    AND = auto()  # conditions, which are worked out until one is no
    OR = auto()  # conditions, which are worked out until one is yes
    BETWEEN = auto()  # the least, a number, and the most
    SEAT_SLOT = auto()  # the first player's pile, row or track slot, and a player whose own is wanted
    CARDS = auto()  # a pile
    ROW = auto()  # a row's number; it gives the piles
    NEW_PILE = auto()  # a row's number
    TRACK = auto()  # a slot
    IS_FINISHING = auto()  # nothing; it is yes while `finish` runs
    LOOK_UP = auto()  # a table or a list, and a key that must be in it
    LOOK_UP_OR = auto()  # a constant table, a key, and the value for a missing key
    IN_SET = auto()  # a card, and a set of cards
    OVERLAPS = auto()  # a set of cards, and a list of cards
    PRESENT = auto()  # a value, which must not be none
    BOUNDED = auto()  # a number, which must be within the limit
    NARROW = auto()  # a card or none, and the set that the card must be in
    NARROW_ALL = auto()  # a list of cards, and the set that they must be in
    MAP = auto()  # a list and a Lambda
    FILTER = auto()  # a list and a Lambda
    ANY = auto()  # a list and a Lambda; it stops at the first yes
    ALL = auto()  # a list and a Lambda; it stops at the first no
    CHOOSABLE = auto()  # a list; it gives the items without repeats and without none
    IN_VIEW_ORDER = auto()  # a player, and cards to put in the order of that player's view
    SUBSETS = auto()  # a list, and the least and the most to pick from it
    WEIGH = auto()  # a value; `step_costs.py` adds this, to pay for all that is inside it


class Command(Enum):
    """The changes to a position. Each names the function in `runtime/` that makes it, and takes the same arguments."""

    MOVE_CARDS = "move_cards"
    MOVE_PILE = "move_pile"
    MOVE_TOP = "move_top"
    DEAL = "deal"
    SWAP = "swap"
    SHUFFLE = "shuffle"
    REVEAL = "reveal"
    GIVE_CLUE = "give_clue"
    TURN = "turn"
    NOTE_CHOICE = "note_choice"
    CLOSE_DEAL = "close_deal"
    SET_TRACK = "set_track"
    ADD_TO_TRACK = "add_to_track"
    RESET_TRACK = "reset_track"
    REVEAL_TRACK = "reveal_track"
    NOTE_DOUBT = "note_doubt"
    ELIMINATE = "eliminate"
    SET_ACTIVE = "set_active"
    GIVE_TURN = "give_turn"
    REVERSE_TURNS = "reverse_turns"
    TAKE_TURN = "take_turn"
    DROP_TURN = "drop_turn"
    END_TURN = "end_turn"
    END_GAME = "end_game"
    DECLARE_WINNERS = "declare_winners"
    NOTE_REASON = "note_reason"
    NOTE_LOOP = "note_loop"
    NEST = "nest"
    TELL = "tell"
    BEGIN_TOLD_MOVE = "begin_told_move"
    END_TOLD_MOVE = "end_told_move"


# These only write in the log. They cost no steps, and a back end that keeps no log leaves them out.
TELLING = (Command.TELL, Command.BEGIN_TOLD_MOVE, Command.END_TOLD_MOVE, Command.NOTE_DOUBT)


class Failure(NamedTuple):
    """What to tell the author if an expression fails. Each text is a message, with a hint on its second line."""

    span: Span
    message: str = ""  # empty if the failure explains itself, or can only be a none
    if_missing: str = ""  # for a card that lacks what is read


class Node(Tree):
    def walk(self) -> list[Any]:
        """This node and all that are inside it, each before its children."""
        found: list[Any] = [self]
        for part in found:
            # Most nodes are of these classes, and asking them for their children would take far longer.
            if type(part) is Primitive:
                found += part.args
            elif type(part) is not Local and type(part) is not Const:
                found += part.children()
        return found


Node.BASE = Node


class Expression(Node):
    _: KW_ONLY
    type: Type = UNKNOWN
    failure: Failure | None = None
    inlined_calls: int = 0  # how many calls `inlining.py` has replaced by this; they are still paid for


class Const(Expression):
    """A value, a table, a `Function`, or an object that the runtime is given for its log."""

    value: Any


class Local(Expression):
    var: Var


class Lambda(Expression):
    """Only ever an argument of a primitive or a command, which may work out `body` any number of times."""

    params: list[Var]
    body: Expr


class Call(Expression):
    function: Function
    args: tuple[Expr, ...]


class Primitive(Expression):
    """The arguments of a built-in are those of its `evaluate`, without the game's state."""

    op: Op | Builtin
    args: tuple[Expr, ...]


class Scan(Expression):
    """A list, with so many steps paid for each item. `step_costs.py` adds these."""

    items: Expr
    steps: int


Expr: TypeAlias = Const | Local | Lambda | Call | Primitive | Scan


class Statement(Node):
    _: KW_ONLY
    span: Span | None = None


class Assign(Statement):
    var: Var
    value: Expr


class Perform(Statement):
    command: Command
    args: tuple[Expr, ...]


class Announce(Statement):
    """Writes in the log: a `say`, or the description of a phase, which is worked out only if a log is kept."""

    phase: st.Routine | None
    wording: Wording
    values: tuple[Expr, ...]
    is_banner: bool = False
    audience: Expr | None = None  # None for everyone


class Branch(Node):
    condition: Expr
    body: list[Stmt]
    span: Span


class If(Statement):
    branches: list[Branch]
    otherwise: list[Stmt]


class ForEach(Statement):
    item: Var
    items: Expr
    items_span: Span
    body: list[Stmt]


class Repeat(Statement):
    times: Expr
    body: list[Stmt]


class Until(Statement):
    condition: Expr
    body: list[Stmt]


class Recursive(Statement):
    """Its body counts as one level towards the limit on calls inside calls."""

    body: list[Stmt]


class Return(Statement):
    value: Expr | None = None


class Push(Statement):
    """Puts a block on the stack. It takes as many of the values in scope as it has parameters."""

    function: Function
    scope: list[Var]


class Jump(Statement):
    """Passes control to a block. Nothing more happens in this one, so a back end may push the other or call it."""

    function: Function
    scope: list[Var]


class Invoke(Statement):
    """Runs a block. If that can wait, `then` is pushed first, and is the last thing that this block does."""

    function: Function
    args: tuple[Expr, ...]
    then: Push | None = None


class Await(Statement):
    """Puts a decision or a trade to the players, as the last thing that this block does."""

    source: CompiledDecision | CompiledTrade
    scope: list[Var]


class Charge(Statement):
    """Takes steps from the budget. `step_costs.py` adds these."""

    steps: int


class Pruning(NamedTuple):
    """What lets a choice of several skip the picks that later steps would refuse. `pruning.py` derives it."""

    inputs: Function  # It takes the scope and the items, and gives the aggregates and the fixed values.
    scope: list[Var]
    test: Function  # It takes low bounds, high bounds and the fixed values, and gives how many tests are passed.
    tests: int


class Pick(Node):
    """Extends each move so far by each of the options."""

    choice: st.Choice
    options: Expr
    steps: int = 0  # for each move so far
    pruning: Pruning | None = None

    @property
    def subsets(self) -> Primitive:
        """The part of the options that makes them, in a choice of several."""
        found: Primitive = next(part for part in self.options.walk() if getattr(part, "op", None) is Op.SUBSETS)
        return found


class Test(Node):
    """Keeps the moves so far that meet the condition. If `if_possible`, it keeps them all rather than none."""

    guard: Expr | None  # the same for every move; the test is skipped unless it holds
    condition: Expr
    if_possible: bool
    span: Span
    steps: int = 0  # for each move so far


class ListMoves(Statement):
    """Returns every tuple of choices that passes the steps. If `trace` holds a list, each step adds its moves to it."""

    action: st.Action
    steps: list[Pick | Test]
    trace: Var


class ScenarioLine(Statement):
    """Hands a line and its values to the scenario's runner. A line that arranges the table has a body instead."""

    runner: Var
    line: st.ScenarioStmt
    args: tuple[Expr, ...]
    body: list[Stmt]


Stmt: TypeAlias = (Assign | Perform | Announce | If | ForEach | Repeat | Until | Recursive | Return | Charge) | (
    Push | Jump | Invoke | Await | ListMoves | ScenarioLine
)


class Block(Node):
    function: Function
    params: list[Var]
    body: list[Stmt]
    span: Span | None
    is_formula: bool = False  # it is one expression, whose steps are paid by whoever needs its value

    @property
    def result(self) -> Expr | None:
        """The block's value, if it does nothing but return one."""
        return self.body[0].value if self.body and isinstance(self.body[0], Return) else None


def primitive(op: Op | Builtin, *args: Expr, of: Type = UNKNOWN, failure: Failure | None = None) -> Primitive:
    return Primitive(op, args, type=of, failure=failure)


def perform(command: Command, span: Span | None, *args: Expr) -> Perform:
    return Perform(command, args, span=span)
