"""The types of the subset, and the code and type of an expression."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, NoReturn, TypeVar, Union, get_args, get_origin, get_type_hints

from cardlang.interpreter.backends.wasm import wat
from cardlang.interpreter.backends.wasm.subset.language import List, Record, Vector


class SubsetError(Exception):
    """Python that is outside the subset. The message starts with its file and line once they are known."""

    def __init__(self, message: str, node: ast.AST | None = None) -> None:
        super().__init__(f"{message}: `{ast.unparse(node).splitlines()[0]}`" if node else message)
        self.is_placed = False


class Condition:
    """The type of a comparison, which stays 32 bits wide until it is stored as a `bool`."""


class Missing:
    """The type of `None`, which is stored as -1 and so must not be taken for true or false."""


class Value(NamedTuple):
    """`type` is `int`, `bool`, `float`, `List[…]`, a record, a class above, or None for a call that gives nothing."""

    code: str
    type: Any

    @property
    def word(self) -> str:
        if self.type is None:
            raise SubsetError("This gives no value")
        return wat.as_word(self.code) if self.type is Condition else self.code

    def stored_as(self, wanted: Any) -> str:
        """The code for a variable, field or parameter of that type. Only an `int` is converted, to a `float`."""
        if self.type is float and wanted is not float:
            raise SubsetError("A float is given where none is wanted")
        if (self.type is Vector) != (wanted is Vector):
            raise SubsetError("A vector and a value of another type cannot stand for each other")
        if self.type is Missing and wanted in (float, bool):
            raise SubsetError(f"None is given where a {wanted.__name__} is wanted")
        return f"(f64.convert_i64_s {self.word})" if wanted is float and self.type is not float else self.word

    @property
    def condition(self) -> str:
        if self.type is Condition:
            return self.code
        if self.type not in (int, bool):
            raise SubsetError("Only an int or a bool is true or false; compare this with something")
        return wat.is_true(self.code)


def kind_of(of: Any) -> str:
    return "f64" if of is float else "v128" if of is Vector else "i64"


def simplified(annotation: Any) -> Any:
    """The type for an annotation. `X | None` is X, and `Any` and type variables are `int`."""
    if get_origin(annotation) in (Union, UnionType):
        first, *others = (one for one in get_args(annotation) if one is not NoneType)
        if others or not (get_origin(first) is List or is_record(first)):
            raise SubsetError(f"The only unions are a List or a Record with None, and not `{annotation}`")
        return first
    if get_origin(annotation) is List or annotation in (int, float, bool, Vector) or is_record(annotation):
        return annotation
    if annotation in (None, NoneType, NoReturn):
        return None
    if annotation is Any or isinstance(annotation, TypeVar):
        return int
    raise SubsetError(f"The subset has no type `{annotation}`")


def is_record(of: Any) -> bool:
    return isinstance(of, type) and issubclass(of, Record)


def item_type(of: Any) -> Any:
    if get_origin(of) is not List:
        raise SubsetError("This is not known to be a List; annotate it")
    return simplified(get_args(of)[0])


def list_type(item: Any) -> Any:
    generic: Any = List
    return generic[item]


@cache
def field_types(record: type[Record]) -> dict[str, Any]:
    return {name: simplified(annotation) for name, annotation in get_type_hints(record).items()}


@cache
def signature_of(function: Callable[..., Any]) -> tuple[list[Any], Any]:
    """The types of a function's parameters and of its result."""
    hints = {name: simplified(annotation) for name, annotation in get_type_hints(function).items()}
    names = inspect.signature(function).parameters
    if any(one.kind is not one.POSITIONAL_OR_KEYWORD or one.default is not one.empty for one in names.values()):
        raise SubsetError(f"`{function.__name__}` may have only plain parameters, with no defaults")
    if {*names, "return"} - {*hints}:
        raise SubsetError(f"`{function.__name__}` lacks an annotation")
    return [hints[name] for name in names], hints["return"]


def name_of(function: Callable[..., Any]) -> str:
    """A function's name in WebAssembly."""
    return f"{function.__module__.rpartition('.')[2]}.{function.__name__}"
