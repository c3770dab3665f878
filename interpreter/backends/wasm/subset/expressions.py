"""Compiles the expressions of the subset."""

from __future__ import annotations

import ast
import builtins
import operator
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any, cast

from cardlang.interpreter.backends.wasm import wat
from cardlang.interpreter.backends.wasm.subset import language
from cardlang.interpreter.backends.wasm.subset.values import (
    Condition,
    Missing,
    SubsetError,
    Value,
    field_types,
    is_record,
    item_type,
    kind_of,
    list_type,
    signature_of,
    simplified,
)

_ON_INTS: dict[type, tuple[str, Callable[[int, int], int]]] = {
    ast.Add: ("add", operator.add),
    ast.Sub: ("sub", operator.sub),
    ast.Mult: ("mul", operator.mul),
    ast.BitAnd: ("and", operator.and_),
    ast.BitOr: ("or", operator.or_),
    ast.BitXor: ("xor", operator.xor),
    ast.LShift: ("shl", operator.lshift),
    ast.RShift: ("shr_s", operator.rshift),
}
_ON_FLOATS: dict[type, str] = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div"}
_EQUALITIES: dict[type, str] = {ast.Eq: "eq", ast.Is: "eq", ast.NotEq: "ne", ast.IsNot: "ne"}
_ORDERINGS: dict[type, str] = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
# A conditional expression has the broader type of its two sides. Lists and records come after these.
_BREADTH = {Missing: 0, bool: 1, int: 2, float: 3}
_NOT_GLOBAL = object()


class Expressions:
    """The expressions of one function's body, or of one inlined copy of it."""

    def __init__(
        self, function: wat.Function, source: Callable[..., Any], call: Callable[[FunctionType, list[str]], str]
    ) -> None:
        """`call` gives the code for calling another function of the subset."""
        self.function, self._call = function, call
        self._names, self._own_names = source.__globals__, source.__code__.co_varnames
        self.variables: dict[str, Value] = {}

    def global_of(self, node: ast.expr) -> Any:
        """The Python object behind a global name, or behind a name in an imported module."""
        match node:
            case ast.Name(name) if name not in self.variables:
                found = self._names.get(name, getattr(builtins, name, _NOT_GLOBAL))
                if found is _NOT_GLOBAL or name in self._own_names:
                    raise SubsetError("This name has no value yet", node)
                return found
            case ast.Attribute(owner, name) if isinstance(module := self.global_of(owner), ModuleType):
                return getattr(module, name)
        return _NOT_GLOBAL

    def type_named(self, annotation: ast.expr) -> Any:
        return simplified(eval(ast.unparse(annotation), self._names))

    def value(self, node: ast.expr) -> Value:
        if (known := self.global_of(node)) is not _NOT_GLOBAL:
            return constant(known, node)
        match node:
            case ast.Constant(literal):
                return constant(literal, node)
            case ast.Name(name):
                return self.variables[name]
            case ast.Attribute() | ast.Subscript():
                items, index, of = self.place(node)
                return Value(wat.load(items, index, kind_of(of)), of)
            case ast.BinOp(left, sign, right):
                return self.arithmetic(self.value(left), sign, self.value(right))
            case ast.UnaryOp(ast.Not(), operand):
                return Value(wat.negation(self.condition(operand)), Condition)
            case ast.UnaryOp(ast.USub(), operand):
                return self._negative(self.value(operand))
            case ast.UnaryOp(ast.Invert(), operand):
                return self.arithmetic(self.value(operand), ast.BitXor(), constant(-1))
            case ast.Compare(left, [sign], [right]) if type(sign) in _EQUALITIES | _ORDERINGS:
                return _comparison(self.value(left), type(sign), self.value(right))
            case ast.BoolOp(word, operands):
                values = [*map(self.value, operands)]
                if any(value.type not in (bool, Condition) for value in values):
                    raise SubsetError("Outside a condition, `and` and `or` take only bools", node)
                return Value(_joined(word, [value.condition for value in values]), Condition)
            case ast.IfExp(test, then, otherwise):
                return self._conditional(self.condition(test), self.value(then), self.value(otherwise))
            case ast.Call(callee, arguments, []):
                return self._called(self.global_of(callee), arguments, node)
        raise SubsetError("The subset has no such expression", node)

    def condition(self, node: ast.expr) -> str:
        match node:
            case ast.BoolOp(word, operands):
                return _joined(word, [*map(self.condition, operands)])
        return self.value(node).condition

    def place(self, node: ast.expr) -> tuple[str, str, Any]:
        """The list, the index and the type of an item or a field."""
        match node:
            case ast.Subscript(owner, index):
                items, at = self.value(owner), self.value(index).stored_as(int)
                if isinstance(at, wat.Constant) and at.value < 0:
                    raise SubsetError("An index cannot count from the end", node)
                return items.code, at, item_type(items.type)
            case ast.Attribute(owner, name):
                record = self.value(owner)
                if is_record(record.type) and name in (fields := field_types(record.type)):
                    return record.code, wat.Constant([*fields].index(name)), fields[name]
        raise SubsetError("This is not known to be an item or a field", node)

    def arithmetic(self, left: Value, sign: ast.operator, right: Value) -> Value:
        if type(sign) in _ON_FLOATS and (float in (left.type, right.type) or isinstance(sign, ast.Div)):
            return Value(f"(f64.{_ON_FLOATS[type(sign)]} {left.stored_as(float)} {right.stored_as(float)})", float)
        first, second = left.stored_as(int), right.stored_as(int)
        if isinstance(sign, ast.FloorDiv | ast.Mod):
            return Value(wat.floor_division(self.function, first, second, is_remainder=isinstance(sign, ast.Mod)), int)
        if type(sign) not in _ON_INTS:
            raise SubsetError(f"The subset has no operator {type(sign).__name__}")
        if (
            isinstance(sign, ast.LShift | ast.RShift)
            and isinstance(second, wat.Constant)
            and not 0 <= second.value < 64
        ):
            raise SubsetError("A shift must be by 0 to 63 bits")
        instruction, evaluate = _ON_INTS[type(sign)]
        if isinstance(first, wat.Constant) and isinstance(second, wat.Constant):
            return constant(wat.signed(evaluate(first.value, second.value)))
        return Value(f"(i64.{instruction} {first} {second})", int)

    def _negative(self, number: Value) -> Value:
        if number.type is float:
            return Value(f"(f64.neg {number.code})", float)
        return self.arithmetic(constant(0), ast.Sub(), number)

    def _conditional(self, condition: str, then: Value, otherwise: Value) -> Value:
        types = [bool if value.type is Condition else value.type for value in (then, otherwise)]
        of = max(types, key=lambda one: _BREADTH.get(one, len(_BREADTH)))
        if Missing in types and of is int:
            of = Missing
        first, second = then.stored_as(of), otherwise.stored_as(of)
        if all(isinstance(code, wat.Constant | wat.Local) for code in (first, second)):
            return Value(f"(select {first} {second} {condition})", of)
        return Value(wat.choice(condition, first, second, kind_of(of)), of)

    def _called(self, callee: Any, arguments: list[ast.expr], node: ast.Call) -> Value:
        if callee is len and arguments and isinstance(known := self.global_of(arguments[0]), tuple):
            return constant(len(known))
        if callee is cast:
            value, of = self.value(arguments[1]), self.type_named(arguments[0])
            if kind_of(value.type) != kind_of(of):
                raise SubsetError("A cast cannot make or unmake a float", node)
            return Value(value.word, of)
        values = [*map(self.value, arguments)]
        if is_record(callee):
            fields = [*field_types(callee).values()]
            words = zip(_given(values, fields, node), fields, strict=True)
            return Value(self.function.new_list([_bits(code, of) for code, of in words]), callee)
        if callee is language.list_of:
            return Value(self.function.new_list([value.stored_as(int) for value in values]), list_type(int))
        if callee is language.allocate:
            (work_out, count), made = self.function.held(*_given(values, [int], node)), self.function.local()
            return Value(wat.after(work_out + self.function.allocate(made, count), made), list_type(int))
        if isinstance(callee, FunctionType):
            parameters, result = signature_of(callee)
            given, template = _given(values, parameters, node), vars(callee).get("template")
            return Value(template.format(*given) if template else self._call(callee, given), result)
        return self._built_in(callee, values, node)

    def _built_in(self, callee: Any, values: list[Value], node: ast.Call) -> Value:
        match callee, values:
            case builtins.len, [items] if item_type(items.type):
                return Value(wat.length(items.code), int)
            case builtins.float, [number]:
                return Value(number.stored_as(float), float)
            case builtins.int | builtins.round, [number] if number.type is not float:
                return Value(number.word, int)
            case builtins.int, [number]:
                return Value(f"(i64.trunc_sat_f64_s {number.code})", int)
            case builtins.round, [number]:
                return Value(f"(i64.trunc_sat_f64_s (f64.nearest {number.code}))", int)
            case builtins.bool, [number]:
                return Value(number.condition, Condition)
            case builtins.abs, [number] if number.type is float:
                return Value(f"(f64.abs {number.code})", float)
            case builtins.abs, [number]:
                work_out, word = self.function.held(number.word)
                larger = wat.extreme(self.function, word, self._negative(Value(word, int)).code, is_highest=True)
                return Value(wat.after(work_out, larger), int)
            case builtins.min | builtins.max, [left, right]:
                if float in (left.type, right.type):
                    return Value(f"(f64.{callee.__name__} {left.stored_as(float)} {right.stored_as(float)})", float)
                return Value(wat.extreme(self.function, left.word, right.word, is_highest=callee is max), int)
        raise SubsetError("The subset cannot call this", node)


def constant(known: object, node: ast.AST | None = None) -> Value:
    match known:
        case None:
            return Value(wat.Constant(wat.NONE), Missing)
        case float():
            return Value(f"(f64.const {known.hex()})", float)
        case language.List():
            return Value(wat.Constant(known), list_type(known.item_type))
        case int() if not -(1 << 63) <= known < 1 << 64:
            raise SubsetError("This does not fit in 64 bits", node)
        case int():
            of = type(known) if isinstance(known, bool | language.Record) else int
            return Value(wat.Constant(wat.signed(int(known))), of)
    raise SubsetError("This is not a number, a List or a Record", node)


def _given(values: list[Value], parameters: list[Any], node: ast.Call) -> list[str]:
    if len(values) != len(parameters):
        raise SubsetError(f"This takes {len(parameters)} values", node)
    return [value.stored_as(of) for value, of in zip(values, parameters, strict=True)]


def _bits(code: str, of: Any) -> str:
    return f"(i64.reinterpret_f64 {code})" if of is float else code


def _joined(word: ast.boolop, conditions: list[str]) -> str:
    return wat.all_of(conditions) if isinstance(word, ast.And) else wat.any_of(conditions)


def _comparison(left: Value, sign: type, right: Value) -> Value:
    of = float if float in (left.type, right.type) else int
    instruction = _EQUALITIES.get(sign) or _ORDERINGS[sign] + "_s" * (of is int)
    return Value(f"({kind_of(of)}.{instruction} {left.stored_as(of)} {right.stored_as(of)})", Condition)
