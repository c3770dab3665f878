"""Builds WebAssembly text. Every value is a 64-bit word, and a condition is a 32-bit one.

A list is the address of its length, which its items follow. The address also has a high bit set that no number in a
game reaches, so any word shows whether it is a list. Memory is addressed by the low 32 bits alone.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Self

WORD = 8
LIST_TAG = 1 << 60
NONE = -1
# These change all the time. Unlike a word of memory, a global can stay in a register while lists are written.
GLOBALS = ("heap_top", "steps_left")
TRAP = "(unreachable)"
BLOCK_TYPE = "(param i64) (result i64)"  # Every function in the table has this type.
IMPORTS = '(import "host" "memory" (memory 1)) (import "host" "table" (table 0 funcref))'


class Constant(str):
    """The code for a word that is known in advance."""

    value: int

    def __new__(cls, value: int) -> Self:
        code = super().__new__(cls, f"(i64.const {value:d})")
        code.value = value
        return code


ZERO, ONE = Constant(0), Constant(1)


def signed(number: int) -> int:
    """The word with the same low 64 bits."""
    return (number + (1 << 63)) % (1 << 64) - (1 << 63)


def is_true(word: str) -> str:
    return f"(i64.ne {word} {ZERO})"


def as_word(condition: str) -> str:
    return f"(i64.extend_i32_u {condition})"


def negation(condition: str) -> str:
    return f"(i32.eqz {condition})"


def all_of(conditions: Sequence[str]) -> str:
    first, *rest = conditions
    return choice(first, all_of(rest), "(i32.const 0)", "i32") if rest else first


def any_of(conditions: Sequence[str]) -> str:
    first, *rest = conditions
    return choice(first, "(i32.const 1)", any_of(rest), "i32") if rest else first


def choice(condition: str, then: str, otherwise: str, kind: str = "i64") -> str:
    return f"(if (result {kind}) {condition} (then {then}) (else {otherwise}))"


def when(condition: str, then: str, otherwise: str = "") -> str:
    return f"(if {condition} (then {then}) (else {otherwise}))" if otherwise else f"(if {condition} (then {then}))"


def after(statements: str, value: str, kind: str = "i64") -> str:
    return f"(block (result {kind}) {statements} {value})" if statements else value


def add(left: str, right: str) -> str:
    if isinstance(left, Constant) and isinstance(right, Constant):
        return Constant(left.value + right.value)
    return f"(i64.add {left} {right})"


def address(items: str, index: str) -> str:
    """The operands of an instruction that loads or stores an item. The length is at the index -1."""
    if isinstance(index, Constant):
        offset = WORD * (index.value + 1)
        if isinstance(items, Constant):
            return f"(i32.const {items.value % LIST_TAG + offset})"
        return f"offset={offset} (i32.wrap_i64 {items})"
    distance = f"(i32.shl (i32.wrap_i64 {index}) (i32.const 3))"
    if isinstance(items, Constant):
        return f"offset={items.value % LIST_TAG + WORD} {distance}"
    return f"offset={WORD} (i32.add (i32.wrap_i64 {items}) {distance})"


def load(items: str, index: str, kind: str = "i64") -> str:
    return f"({kind}.load {address(items, index)})"


def store(items: str, index: str, value: str, kind: str = "i64") -> str:
    return f"({kind}.store {address(items, index)} {value})"


def length(items: str) -> str:
    return load(items, Constant(-1))


def set_length(items: str, count: str) -> str:
    return store(items, Constant(-1), count)


def call(name: str, arguments: Iterable[str]) -> str:
    return f"(call ${name} {' '.join(arguments)})"


def tail_call(name: str, arguments: Iterable[str]) -> str:
    return f"(return_call ${name} {' '.join(arguments)})"


class Local(str):
    """The code that reads a local variable."""

    index: int  # type: ignore[assignment]

    def __new__(cls, index: int) -> Self:
        code = super().__new__(cls, f"(local.get {index})")
        code.index = index
        return code

    def set(self, value: str) -> str:
        return f"(local.set {self.index} {value})"


class Loop(NamedTuple):
    """The statements that leave a loop, and that go on to its next round."""

    leave: str
    go_on: str


class Function:
    """Numbers the locals and labels of one function, and builds the code that needs them."""

    def __init__(self, name: str, parameters: Sequence[str], result: str | None) -> None:
        self.name, self.result = name, result
        self._kinds = [*parameters]
        self.parameters = [*map(Local, range(len(parameters)))]
        self._labels = 0

    def local(self, kind: str = "i64") -> Local:
        self._kinds.append(kind)
        return Local(len(self._kinds) - 1)

    def label(self) -> str:
        self._labels += 1
        return f"$l{self._labels}"

    def held(self, value: str, kind: str = "i64") -> tuple[str, str]:
        """Returns a statement that works the value out, and code that then reads it any number of times."""
        if isinstance(value, Constant | Local):
            return "", value
        local = self.local(kind)
        return local.set(value), local

    def loop(self, condition: str, body: Callable[[Loop], str], step: str = "") -> str:
        """The condition is written twice, so that a round takes one jump."""
        end, start, next_round = self.label(), self.label(), self.label()
        rounds = f"(block {next_round} {body(Loop(f'(br {end})', f'(br {next_round})'))}) {step}"
        return f"(block {end} (br_if {end} {negation(condition)}) (loop {start} {rounds} (br_if {start} {condition})))"

    def count(self, start: str, stop: str, body: Callable[[Local, Loop], str], step: int = 1) -> str:
        counter, limit = self.local(), self.local()
        goes_on = f"(i64.{'lt_s' if step > 0 else 'gt_s'} {counter} {limit})"
        rounds = self.loop(goes_on, lambda loop: body(counter, loop), counter.set(add(counter, Constant(step))))
        return counter.set(start) + limit.set(stop) + rounds

    def each(self, items: str, body: Callable[[str, Loop], str], kind: str = "i64") -> str:
        """A loop over a list. `body` is given the code that loads the item."""
        at, end = self.local("i32"), self.local("i32")
        size = f"(i32.shl (i32.load {at}) (i32.const 3))"
        start = at.set(f"(i32.wrap_i64 {items})") + end.set(f"(i32.add {at} {size})")
        item, step = f"({kind}.load offset={WORD} {at})", at.set(f"(i32.add {at} (i32.const {WORD}))")
        return start + self.loop(f"(i32.ne {at} {end})", lambda loop: body(item, loop), step)

    def allocate(self, target: Local, count: str) -> str:
        """Makes room for a list. The heap ends where the memory does, so the first list that does not fit traps."""
        size = f"(i64.shl {add(count, ONE)} (i64.const 3))"
        bump = f"(global.set $heap_top {add(target, size)})"
        return f"{target.set('(global.get $heap_top)')} {bump} {set_length(target, count)}"

    def new_list(self, items: Sequence[str]) -> str:
        made = self.local()
        stores = [store(made, Constant(index), item) for index, item in enumerate(items)]
        return after(self.allocate(made, Constant(len(items))) + "".join(stores), made)

    def text(self, body: str, *, is_exported: bool = False) -> str:
        count = len(self.parameters)
        export = f'(export "{self.name}")' * is_exported
        header = f"(func ${self.name} {export} {signature(self._kinds[:count], self.result)}"
        return f"{header} (local {' '.join(self._kinds[count:])})\n{body})"


def signature(parameters: Sequence[str], result: str | None) -> str:
    return f"(param {' '.join(parameters)}) (result {result or ''})"


def floor_division(function: Function, number: str, divisor: str, *, is_remainder: bool) -> str:
    """Divides as Python does, where WebAssembly would round towards zero. Dividing by zero traps."""
    if isinstance(divisor, Constant) and divisor.value > 0 and divisor.value.bit_count() == 1:
        if is_remainder:
            return f"(i64.and {number} {Constant(divisor.value - 1)})"
        return f"(i64.shr_s {number} {Constant(divisor.value.bit_length() - 1)})"
    (first, number), (second, divisor), rest = function.held(number), function.held(divisor), function.local()
    start = first + second + rest.set(f"(i64.rem_s {number} {divisor})")
    is_off = f"(i32.and {is_true(rest)} (i64.lt_s (i64.xor {rest} {divisor}) {ZERO}))"
    if is_remainder:
        return after(start, f"(select {add(rest, divisor)} {rest} {is_off})")
    return after(start, f"(i64.sub (i64.div_s {number} {divisor}) {as_word(is_off)})")


def extreme(function: Function, left: str, right: str, *, is_highest: bool) -> str:
    (first, left), (second, right) = function.held(left), function.held(right)
    return after(first + second, f"(select {left} {right} (i64.{'gt_s' if is_highest else 'lt_s'} {left} {right}))")
