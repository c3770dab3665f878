"""Small pieces of code that statements and expressions share."""

from __future__ import annotations

import re
from collections.abc import Callable

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm import wat
from cardlang.interpreter.backends.wasm.state.position import POSITION
from cardlang.interpreter.backends.wasm.subset.language import Record

RETURN = f"(return {wat.ZERO})"  # Every block gives a word, so that any can end in a call of another.
_LONGEST_HARMLESS = 1000
_HARMFUL = re.compile(r"unreachable|call|loop|store|global|div|rem")


def is_harmless(code: str) -> bool:
    """Whether the code is short, changes nothing and cannot trap. Running it in vain costs less than a wrong jump."""
    return len(code) < _LONGEST_HARMLESS and not _HARMFUL.search(code)


def joined(conditions: list[str], *, is_all: bool) -> str:
    """The later conditions are worked out only if they are needed, or else harmless."""
    first, *rest = conditions
    if not rest:
        return first
    others = joined(rest, is_all=is_all)
    if is_harmless(others):
        return f"(i32.{'and' if is_all else 'or'} {first} {others})"
    return (wat.all_of if is_all else wat.any_of)([first, others])


def choice(condition: str, then: str, otherwise: str) -> str:
    # A `select` works its condition out last, so that must not change what the others read.
    is_simple = is_harmless(then) and is_harmless(otherwise) and "call" not in condition
    return f"(select {then} {otherwise} {condition})" if is_simple else wat.choice(condition, then, otherwise)


def _field(record: Record, name: str) -> tuple[str, str]:
    return wat.Constant(record), wat.Constant(record.fields().index(name))


def read(name: str, record: Record = POSITION) -> str:
    return wat.load(*_field(record, name))


def write(name: str, value: str, record: Record = POSITION) -> str:
    return wat.store(*_field(record, name), value)


def push(function: wat.Function, block: int, values: str) -> str:
    return write("stack", function.new_list([wat.Constant(block), values, read("stack")]))


def trap_if(condition: str) -> str:
    return wat.when(condition, wat.TRAP)


def equal(left: str, right: str) -> str:
    return f"(i64.eq {left} {right})"


def is_none(value: str) -> str:
    return equal(value, wat.Constant(wat.NONE))


def checked(function: wat.Function, value: str, is_wrong: Callable[[str], str]) -> str:
    work_out, value = function.held(value)
    return wat.after(work_out + trap_if(is_wrong(value)), value)


def present(function: wat.Function, value: str) -> str:
    return value if isinstance(value, wat.Constant) and value.value != wat.NONE else checked(function, value, is_none)


def below(function: wat.Function, index: str, count: int) -> str:
    """It traps on a negative index too, and so on `none`."""
    return checked(function, index, lambda index: f"(i64.ge_u {index} {wat.Constant(count)})")


def bounded(function: wat.Function, number: str, limit: int = limits.NUMBER) -> str:
    def is_past(number: str) -> str:
        return f"(i64.gt_u {wat.add(number, wat.Constant(limit))} {wat.Constant(2 * limit)})"

    return checked(function, number, is_past)


def charge(function: wat.Function, steps: str) -> str:
    left = function.local()
    subtract = left.set(f"(i64.sub (global.get $steps_left) {steps})") + f"(global.set $steps_left {left})"
    return subtract + trap_if(f"(i64.lt_s {left} {wat.ZERO})")


def charge_for_each(function: wat.Function, items: str, steps: int, more: int = 1) -> str:
    return charge(function, wat.add(f"(i64.mul {wat.length(items)} {wat.Constant(steps)})", wat.Constant(more)))
