"""Base classes for the syntax tree, the IR and the lowered core."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeVar, dataclass_transform

_SEQUENCES = (tuple, list)
_REQUIRED = object()
_R = TypeVar("_R", bound="Record")


class _Field(NamedTuple):
    is_keyword_only: bool
    default: object


@dataclass_transform(eq_default=False)
class Record:
    """A subclass is declared like a dataclass. It compares by identity, so it can be a key while its fields change.

    There are hundreds of subclasses, and making real dataclasses of them would slow every start by a twentieth.
    """

    if not TYPE_CHECKING:
        _fields = {}

        def __init_subclass__(cls):
            fields, is_keyword_only = {}, False
            for base in reversed(cls.__bases__):
                fields |= getattr(base, "_fields", {})
            for name, annotation in cls.__annotations__.items():
                if name == "_":  # As in a dataclass, `_: KW_ONLY` comes before the keyword-only fields.
                    is_keyword_only = True
                elif "ClassVar" not in str(annotation):
                    fields[name] = _Field(is_keyword_only, getattr(cls, name, _REQUIRED))
            cls._fields = fields
            cls.__match_args__ = tuple(name for name, field in fields.items() if not field.is_keyword_only)

            def compile_on_first_use(self, /, *values, **named):
                cls.__init__ = _initialiser(cls.__qualname__, fields)
                cls.__init__(self, *values, **named)

            cls.__init__ = compile_on_first_use


def _initialiser(class_name: str, fields: dict[str, _Field]) -> Any:
    parameters: tuple[list[str], list[str]] = [], []
    for name, field in fields.items():
        parameters[field.is_keyword_only].append(name if field.default is _REQUIRED else f"{name}={name}")
    positional, keywords = parameters
    signature = ", ".join(["self", *positional, *["*"] * bool(keywords), *keywords])
    body = "; ".join(f"self.{name} = {name}" for name in fields) or "pass"
    scope: dict[str, Any] = {name: field.default for name, field in fields.items()}
    exec(f"def __init__({signature}): {body}", scope)
    scope["__init__"].__qualname__ = f"{class_name}.__init__"
    return scope["__init__"]


def replace(record: _R, /, **changes: object) -> _R:
    """A copy of a record with some of its fields changed."""
    return type(record)(**{name: getattr(record, name) for name in vars(type(record))["_fields"]} | changes)


class Tree(Record):
    """A node whose children are the fields that hold a node of the same tree, or a tuple or list of them."""

    # The class that all nodes of this tree have in common. A field may refer to a node of another tree.
    BASE: ClassVar[type]

    def children(self) -> list[Any]:
        found, base = [], self.BASE
        for value in self.__dict__.values():
            if isinstance(value, base):
                found.append(value)
            elif type(value) in _SEQUENCES and value and isinstance(value[0], base):
                found += value
        return found

    def with_children(self, change: Callable[[Any], Any]) -> Self:
        """A copy of this node, in which each child is replaced by `change(child)`."""
        copy, base = object.__new__(type(self)), self.BASE
        for name, value in self.__dict__.items():
            if isinstance(value, base):
                value = change(value)
            elif type(value) in _SEQUENCES and value and isinstance(value[0], base):
                value = type(value)(map(change, value))
            copy.__dict__[name] = value
        return copy


Tree.BASE = Tree
