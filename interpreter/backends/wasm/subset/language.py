"""What code in the subset imports: its lists and records, its decorators, and the instructions that Python lacks.

The type checker reads that code as ordinary Python, but only the compiler runs it, so the bodies here are empty.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar, dataclass_transform

from cardlang.interpreter.backends.wasm import wat

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
R = TypeVar("R", bound="Record")
# This is how `None` is stored. An `int` that may be missing is compared with it.
NONE = wat.NONE


class List(int, Generic[T]):
    """The address of a list of words. An index is not checked, and is never counted from the end."""

    item_type: Any = int
    capacity = 0

    if TYPE_CHECKING:

        def __len__(self) -> int: ...
        def __getitem__(self, index: int) -> T: ...
        def __setitem__(self, index: int, item: T) -> None: ...
        def __iter__(self) -> Iterator[T]: ...


@dataclass_transform(eq_default=False)
class Record(int):
    """The address of a list that has an item for each annotated field. Calling a subclass allocates one."""

    @classmethod
    def fields(cls) -> list[str]:
        return [*cls.__annotations__]


class Vector:
    """Four floats of 32 bits, which one instruction works on together. Only a variable or a parameter can hold one."""


_CACHE_LINE = 64


class Memory:
    """Gives out the fixed addresses of one program's global lists and records, and numbers its blocks."""

    def __init__(self) -> None:
        self.size = wat.WORD
        self.blocks: list[Callable[..., Any]] = []
        self.records: list[Record] = []

    def list(self, item_type: type[T], capacity: int) -> List[T]:
        """An empty list with room for so many items."""
        made: List[T] = List(self._reserve(capacity))
        made.item_type, made.capacity = item_type, capacity
        return made

    def record(self, record_type: type[R]) -> R:
        """A record whose fields are all 0."""
        made = int.__new__(record_type, self._reserve(len(record_type.fields())))
        self.records.append(made)
        return made

    def block(self, function: Callable[[List[Any]], None]) -> int:
        """A decorator that puts a function in the table. Its name then stands for its number, for `run_block`."""
        vars(function)["is_block"] = True
        self.blocks.append(function)
        return len(self.blocks) - 1

    def _reserve(self, words: int) -> int:
        # A large list starts a line of the cache, so that rows aligned within it do not depend on what came before it.
        start = self.size + (-self.size % _CACHE_LINE if words > _CACHE_LINE else 0)
        self.size = start + wat.WORD * (words + 1)
        return wat.LIST_TAG + start


def export(function: F) -> F:
    """Lets Python, and a game's own module, call this function."""
    vars(function)["is_exported"] = True
    return function


def inline(function: F) -> F:
    """Has the function's body written out at each call."""
    vars(function)["is_inlined"] = True
    return function


def _instruction(template: str) -> Callable[[F], F]:
    def define(function: F) -> F:
        vars(function)["template"] = template
        return function

    return define


def _compiled_only() -> NoReturn:
    raise NotImplementedError("This runs only when it is compiled to WebAssembly.")


def allocate(count: int) -> List[Any]:
    """A new list on the heap, whose items are not yet set."""
    _compiled_only()


def list_of(*items: Any) -> List[Any]:
    _compiled_only()


@_instruction("(i64.store (i32.wrap_i64 {0}) {1})")
def set_length(items: List[Any], count: int) -> None:
    """Shortens a list, or lengthens it within the room that it has."""


@_instruction("(global.get $heap_top)")
def heap_top() -> int:
    _compiled_only()


@_instruction("(global.set $heap_top {0})")
def set_heap_top(address: int) -> None: ...


@_instruction("(global.get $steps_left)")
def steps_left() -> int:
    _compiled_only()


@_instruction("(global.set $steps_left {0})")
def set_steps_left(steps: int) -> None: ...


@_instruction("(memory.copy (i32.wrap_i64 {0}) (i32.wrap_i64 {1}) (i32.shl (i32.wrap_i64 {2}) (i32.const 3)))")
def copy_words(target: int, source: int, count: int) -> None:
    """Copies between two addresses, which may overlap. For a few words, a loop is quicker."""


@_instruction("(v128.store (i32.wrap_i64 {0}) (v128.load (i32.wrap_i64 {1})))")
def copy_two_words(target: int, source: int) -> None: ...


@_instruction(f"(call_indirect {wat.BLOCK_TYPE} {{1}} (i32.wrap_i64 {{0}}))")
def run_block(block: int, arguments: List[Any]) -> Any:
    """Calls a function in the table. The arguments are worked out before the block's number."""
    _compiled_only()


@_instruction("(i64.rotl {0} {1})")
def rotate_left(word: int, bits: int) -> int:
    _compiled_only()


@_instruction("(i64.shr_u {0} {1})")
def unsigned_shift(word: int, bits: int) -> int:
    """Shifts to the right, and fills with zeros."""
    _compiled_only()


@_instruction("(i64.rem_u {0} {1})")
def unsigned_remainder(word: int, divisor: int) -> int:
    _compiled_only()


@_instruction("(i64.extend_i32_u (i64.lt_u {0} {1}))")
def is_within(index: int, count: int) -> bool:
    """Whether `0 <= index < count`, in one comparison."""
    _compiled_only()


@_instruction("(i64.ctz {0})")
def lowest_bit(word: int) -> int:
    """The place of the lowest bit that is set, or 64 if none is."""
    _compiled_only()


@_instruction("(i64.popcnt {0})")
def count_bits(word: int) -> int:
    _compiled_only()


@_instruction("(f64.sqrt {0})")
def square_root(number: float) -> float:
    _compiled_only()


@_instruction("(f64.reinterpret_i64 {0})")
def float_from_bits(word: int) -> float:
    _compiled_only()


@_instruction("(i64.reinterpret_f64 {0})")
def bits_of(number: float) -> int:
    _compiled_only()


@_instruction("(v128.load (i32.wrap_i64 {0}))")
def load_vector(address: int) -> Vector:
    _compiled_only()


@_instruction("(v128.store (i32.wrap_i64 {0}) {1})")
def store_vector(address: int, vector: Vector) -> None: ...


@_instruction("(f64.promote_f32 (f32.load (i32.wrap_i64 {0})))")
def load_lane(address: int) -> float:
    """Reads one of the four floats of a vector that is stored."""
    _compiled_only()


@_instruction("(f32.store (i32.wrap_i64 {0}) (f32.demote_f64 {1}))")
def store_lane(address: int, number: float) -> None: ...


@_instruction("(v128.load32_splat (i32.wrap_i64 {0}))")
def load_repeated(address: int) -> Vector:
    """A vector that has one stored lane four times."""
    _compiled_only()


@_instruction("(f32x4.splat (f32.demote_f64 {0}))")
def repeated(number: float) -> Vector:
    _compiled_only()


@_instruction("(f32x4.add {0} {1})")
def plus(left: Vector, right: Vector) -> Vector:
    _compiled_only()


@_instruction("(f32x4.mul {0} {1})")
def times(left: Vector, right: Vector) -> Vector:
    _compiled_only()


@_instruction("(v128.and {0} (f32x4.gt {1} {2}))")
def where_greater(vector: Vector, left: Vector, right: Vector) -> Vector:
    """The vector, with 0 in each lane in which `left` is not greater than `right`."""
    _compiled_only()
