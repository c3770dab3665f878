"""Lowers expressions: zones and tracks become numbers, and columns and patterns become constant tables."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import Any, assert_never

from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.builtin_record import IF_NONE, ITEM, Builtin
from cardlang.dsl.ir.components import Track, Zone, original_label
from cardlang.dsl.types import Type
from cardlang.dsl.values import Face, Symbol, in_play
from cardlang.interpreter.lowering import core
from cardlang.interpreter.lowering.builder import ProgramBuilder
from cardlang.interpreter.lowering.core import Const, Failure, Op, primitive
from cardlang.interpreter.state.program import Function

_OTHER_TYPE = "Ask first whether it `is` one of the right type."


class ExpressionLowering:
    def __init__(self, builder: ProgramBuilder) -> None:
        self.builder = builder
        self.rules, self.layout = builder.program.rules, builder.program.layout
        self._defines = builder.program.defines
        self._column_table = cache(self._make_column_table)

    def several(self, values: Iterable[ex.Expr]) -> tuple[core.Expr, ...]:
        return tuple(map(self.lower, values))

    def tuple_of(self, values: Iterable[ex.Expr]) -> core.Expr:
        return primitive(Op.TUPLE, *self.several(values))

    def optional(self, value: ex.Expr | None) -> core.Expr:
        return Const(None) if value is None else self.lower(value)

    def lower(self, value: ex.Expr) -> core.Expr:
        of, lower = value.type, self.lower
        match value:
            case ex.Const(constant):
                return Const(constant, type=of)
            case ex.Read(var):
                return core.Local(var, type=of)
            case ex.Apply():
                return self._apply(value)
            case ex.Column():
                return self._column(value)
            case ex.PileOf(zone, holder):
                return self.slot(zone, holder, of)
            case ex.RowOf(zone, holder):
                return primitive(Op.ROW, self.slot(zone, holder), of=of)
            case ex.NewPile(zone, holder):
                return primitive(Op.NEW_PILE, self.slot(zone, holder), of=of)
            case ex.TrackOf(track, holder):
                return primitive(Op.TRACK, self.slot(track, holder), of=of)
            case ex.CardsIn(pile):
                return primitive(Op.CARDS, lower(pile), of=of)
            case ex.ListOf(items):
                return primitive(Op.TUPLE, *self.several(items), of=of)
            case ex.Conditional(condition, then, otherwise):
                return primitive(Op.IF, lower(condition), lower(then), lower(otherwise), of=of)
            case ex.Logic(word, left, right):
                return primitive(Op.AND if word == "and" else Op.OR, lower(left), lower(right), of=of)
            case ex.Call(define, args):
                return core.Call(self._function_of(define), self.several(args), type=of, failure=Failure(value.span))
            case ex.Map(items, item, body):
                return primitive(Op.MAP, lower(items), self.function(item, body), of=of)
            case ex.Filter(items, item, condition):
                return primitive(Op.FILTER, lower(items), self.function(item, condition), of=of)
            case ex.Ranked(builtin, items, item, key):
                return self._builtin(builtin, value, lower(items), core.Lambda([item], self._key(builtin, key)))
            case ex.Pattern():
                cards = {key: self._cards_with(faces) for key, faces in value.faces.items()}
                if of.sort == "card":
                    return self._by_arguments(value, {key: some[0] for key, some in cards.items()}, None, of)
                return self._by_arguments(value, cards, (), of)
            case ex.Matches(card, pattern):
                return primitive(Op.IN_SET, lower(card), self._matching(pattern), of=of)
            case ex.AnyIn(pattern, items):
                return primitive(Op.OVERLAPS, self._matching(pattern), lower(items), of=of)
            case ex.Narrow():
                return self._narrow(value)
            case ex.Retype(inner):
                return lower(inner)
        assert_never(value)

    def function(self, item: ex.Var, body: ex.Expr) -> core.Lambda:
        return core.Lambda([item], self.lower(body))

    def player(self, player: ex.Expr) -> core.Expr:
        """Lowers a player, with a check that it is not `none`."""
        message = f"A player is needed here, but `{player.span.text}` is none.\n{IF_NONE}"
        return primitive(Op.PRESENT, self.lower(player), of=player.type, failure=Failure(player.span, message))

    def players(self, players: ex.Expr) -> core.Expr:
        """Lowers a list of players, with a check that no item is `none`."""
        each = ex.Var("", players.type.item)
        return primitive(Op.MAP, self.lower(players), core.Lambda([each], primitive(Op.PRESENT, core.Local(each))))

    def slot(self, part: Zone | Track, holder: ex.Expr | None, of: Type = Type("number")) -> core.Expr:  # noqa: B008
        """The number of a pile, a row or a track's slot."""
        slots = self.layout.slots[part]
        if holder is None:
            return Const(slots[None], type=of)
        who = holder.span.text
        is_none = f"`{who}` is none here, so it has no `{part.name}`.\n{IF_NONE}"
        failure = Failure(holder.span, is_none, f"`{who}` is a card that has no `{part.name}`.\n{_OTHER_TYPE}")
        if part.per == "player":
            return primitive(Op.SEAT_SLOT, Const(slots[0]), self.lower(holder), of=of, failure=failure)
        if part.per == "team":
            slots = {seat: slots[team] for seat, team in enumerate(self.rules.teams or [])}
        return primitive(Op.LOOK_UP, Const(slots), self.lower(holder), of=of, failure=failure)

    def _key(self, builtin: Builtin, key: ex.Expr) -> core.Expr:
        """A list of tie-breaks passes for a list of numbers, so a list among them must be gone through here."""
        if not isinstance(key, ex.ListOf):
            return self.lower(key)
        parts = [_gone_through(self.lower(part), part.type, builtin in builtins.RANKINGS) for part in key.items]
        return primitive(Op.TUPLE, *parts, of=key.type)

    def _apply(self, value: ex.Apply) -> core.Expr:
        match value:
            case ex.Apply(operators.IN, [item, ex.Apply(operators.RANGE, [least, most])]):
                return primitive(Op.BETWEEN, *self.several([least, item, most]), of=value.type)
            case ex.Apply(builtins.ANY | builtins.ALL, [ex.Map(items, each, test)]):
                op = Op.ANY if value.builtin is builtins.ANY else Op.ALL
                return primitive(op, self.lower(items), self.function(each, test), of=value.type)
        result = self._builtin(value.builtin, value, *self.several(value.args))
        if value.builtin in (operators.ADD, operators.SUBTRACT) and not any(map(_is_small, value.args)):
            return primitive(Op.BOUNDED, result, of=value.type, failure=Failure(value.span))
        return result

    def _builtin(self, builtin: Builtin, value: ex.Expr, *args: core.Expr) -> core.Expr:
        if builtin.result == ITEM:
            args += (Const(value.type.may_be_none),)
        if builtin.failure is None:
            return primitive(builtin, *args, of=value.type)
        operands = self.builder.program.lines.operands[value.span] = value.operands
        message = builtin.failure.format(*(operand.span.text for operand in operands), whole=value.span.text)
        if builtin.needs_order or builtin in builtins.RANKINGS:
            # These fail either on an empty list, as a missing item, or on a none among what they compare.
            return primitive(builtin, *args, of=value.type, failure=Failure(value.span, "", message))
        return primitive(builtin, *args, of=value.type, failure=Failure(value.span, message))

    def _column(self, value: ex.Column) -> core.Expr:
        subject, column, is_card = value.subject.span.text, value.name, value.subject.type.sort == "card"
        failure = Failure(
            value.span,
            f"`{subject}` is none here, so it has no `{column}`.\n{IF_NONE}",
            f"`{subject}` is {'a card' if is_card else 'a value'} that has no `{column}`.\n{_OTHER_TYPE}",
        )
        table = Const(self._column_table(is_card, column))
        return primitive(Op.LOOK_UP, table, self.lower(value.subject), of=value.type, failure=failure)

    def _make_column_table(self, is_card: bool, column: str) -> dict[int, Any]:
        faces = self.rules.faces
        rows: list[Face] | list[Symbol] = [faces[n] for n in self.layout.face_of] if is_card else self.rules.symbols
        table: dict[int, Any] = {}
        for index in range(len(rows)):
            if column in ("label", "ink"):
                table[index] = original_label(rows[index]) if column == "label" else rows[index].ink or ""
            elif column in rows[index].columns:
                table[index] = in_play(rows[index].columns[column])
        return table

    def _cards_with(self, faces: list[int]) -> tuple[int, ...]:
        return tuple(card for face in faces for card in self.layout.cards_with_face[face])

    def _matching(self, pattern: ex.Pattern) -> core.Expr:
        """The set of cards that match, with the stand-ins for the faces that a trader can ask for."""
        sets = {
            key: frozenset([*self._cards_with(faces), *map(self.layout.stand_in, faces)])
            for key, faces in pattern.faces.items()
        }
        return self._by_arguments(pattern, sets, frozenset(), Type("set"))

    def _by_arguments(self, pattern: ex.Pattern, table: dict[Any, Any], missing: object, of: Type) -> core.Expr:
        if not pattern.args:
            return Const(table.get((), missing), type=of)
        return primitive(Op.LOOK_UP_OR, Const(table), self.tuple_of(pattern.args), Const(missing), of=of)

    def _narrow(self, value: ex.Narrow) -> core.Expr:
        of, inner = value.type, self.lower(value.value)
        assert of.innermost.name
        allowed = self.layout.of_type(of.innermost.name)
        if len(allowed) == len(self.layout.face_of):
            return inner
        message = f"This must be {of.spoken()}, but `{value.span.text}` is of another type here.\n{_OTHER_TYPE}"
        op = Op.NARROW_ALL if of.inner else Op.NARROW
        return primitive(op, inner, Const(allowed), of=of, failure=Failure(value.span, message))

    def _function_of(self, define: ex.Define) -> Function:
        if define not in self._defines:
            value = define.body
            assert value

            def body() -> list[core.Stmt]:
                result = core.Return(self.lower(value), span=value.span)
                return [core.Recursive([result], span=value.span) if define.recursive else result]

            function = self.builder.declare(define.params, f"define {define.name}")
            self._defines[define] = self.builder.define_later(function, define.params, body, value.span)
        return self._defines[define]


def _gone_through(value: core.Expr, of: Type, refuses_none: bool) -> core.Expr:
    """The same value. If it is a list, each item in it is paid for, and may be checked for `none`."""
    if not of.inner:
        return value
    item = ex.Var("", of.item)
    each = _gone_through(core.Local(item, type=of.item), of.item, refuses_none)
    if refuses_none and of.item.may_be_none:
        each = primitive(Op.PRESENT, each, of=of.item)
    return primitive(Op.MAP, value, core.Lambda([item], each), of=of)


def _is_small(term: ex.Expr) -> bool:
    """Whether adding this term needs no range check. The sum is still checked when a track stores it."""
    return isinstance(term, ex.Const) or (isinstance(term, ex.Apply) and term.builtin is builtins.COUNT)
