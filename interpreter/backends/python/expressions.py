"""Translates the expressions of the core to Python. In the generated code, `s` is the position."""

from __future__ import annotations

from collections.abc import Iterable
from typing import assert_never

from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir.builtin_record import Builtin
from cardlang.interpreter.backends.python.source import Source, commas
from cardlang.interpreter.lowering import core
from cardlang.interpreter.lowering.core import Op

# Any built-in runs by a call of its `evaluate`. These are so common that they are written out, to save the call.
_WRITTEN_OUT: dict[Builtin, str] = {
    **{record: f"({{0}} {sign} {{1}})" for sign, record in operators.COMPARISONS.items()},
    operators.ADD: "({0} + {1})",
    operators.SUBTRACT: "({0} - {1})",
    operators.MULTIPLY: "bounded({0} * {1})",
    builtins.COUNT: "len({0})",
    operators.NOT: "(not {0})",
    operators.IS_EMPTY: "(not {0})",
    operators.IN: "({0} in {1})",
    operators.ACTIVE: "s.active",
    operators.CARD_OWNER: "s.owner[{0}]",
    operators.PILE_OWNER: "s.places[{0}].owner",
    builtins.LEFT: "(({0} + {1}) % {players})",
    builtins.RIGHT: "(({0} - {1}) % {players})",
    builtins.FOLLOWING: "(({0} + s.direction) % {players})",
    builtins.AROUND: "rounds[s.direction][{0}]",
}
_ENDS = {builtins.FIRST: 0, builtins.LAST: -1, builtins.TOP: -1}


class ExpressionEmitter:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.layout = source.program.layout

    def several(self, values: Iterable[core.Expr]) -> str:
        return commas(map(self.emit, values))

    def emit(self, value: core.Expr) -> str:
        match value:
            case core.Const(constant):
                text = self.source.constant(constant)
            case core.Local(var):
                text = self.source.name(var)
            case core.Primitive():
                text = self.primitive(value)
            case core.Scan(items, steps):
                text = f"spend(s, {self.emit(items)}, {steps})"
            case core.Call(function, args):
                text = f"{function.name}(s, {self.several(args)})"
            case core.Lambda(params, body):
                text = f"(lambda {self.source.names(params)}: {self.emit(body)})"
            case _:
                assert_never(value)
        return self.source.mark(text, value.failure) if value.failure else text

    def loop(self, items: core.Expr, function: core.Expr) -> tuple[str, str, str]:
        """Translates a list and a Lambda. Returns the item's name, the list's code and the code for each item."""
        assert isinstance(function, core.Lambda)
        return self.source.name(function.params[0]), self.emit(items), self.emit(function.body)

    def primitive(self, value: core.Primitive) -> str:
        op, args = value.op, value.args
        if isinstance(op, Builtin):
            return self._builtin(op, args)
        match op:
            case Op.TUPLE:
                return f"({self.several(args)})"
            case Op.AND | Op.OR:
                return f"({(' and ' if op is Op.AND else ' or ').join(map(self.emit, args))})"
            case Op.MAP | Op.FILTER | Op.ANY | Op.ALL:
                item, items, body = self.loop(*args)
                if op is Op.FILTER:
                    return f"tuple([{item} for {item} in {items} if {body}])"
                each = f"{body} for {item} in {items}"
                return f"tuple([{each}])" if op is Op.MAP else f"{'any' if op is Op.ANY else 'all'}({each})"
            case Op.IF:
                template = "({1} if {0} else {2})"
            case Op.BETWEEN:
                template = "({0} <= {1} <= {2})"
            case Op.SEAT_SLOT:
                template = "({0} + {1})"
            case Op.CARDS:
                template = "s.piles[{0}]"
            case Op.ROW:
                template = "s.rows[{0}]"
            case Op.TRACK:
                template = "s.tracks[{0}]"
            case Op.IS_FINISHING:
                template = "(s.stage == FINISH)"
            case Op.LOOK_UP:
                template = "{0}[{1}]"
            case Op.LOOK_UP_OR:
                template = "{0}.get({1}, {2})"
            case Op.IN_SET:
                template = "({0} in {1})"
            case Op.OVERLAPS:
                template = "(not {0}.isdisjoint({1}))"
            case Op.PRESENT | Op.BOUNDED | Op.NARROW | Op.NARROW_ALL:
                return f"{op.name.lower()}({self.several(args)})"
            case Op.NEW_PILE | Op.CHOOSABLE | Op.IN_VIEW_ORDER | Op.SUBSETS | Op.WEIGH:
                return f"{op.name.lower()}(s, {self.several(args)})"
            case _:
                assert_never(op)
        return template.format(*map(self.emit, args))

    def _builtin(self, builtin: Builtin, args: tuple[core.Expr, ...]) -> str:
        match args:
            case [items, core.Const(or_none)] if builtin in _ENDS:
                return f"({self.emit(items)}{' or (None,)' * or_none})[{_ENDS[builtin]}]"
            case [player] if builtin in (builtins.AROUND, builtins.FOLLOWING) and self.source.program.has_elimination:
                return f"{self.source.constant(builtin.evaluate)}(s, {self.emit(player)})"
            case _ if builtin in _WRITTEN_OUT:
                return _WRITTEN_OUT[builtin].format(*map(self.emit, args), players=self.layout.rules.players)
        return f"{self.source.constant(builtin.evaluate)}({'s, ' * builtin.needs_state}{self.several(args)})"
