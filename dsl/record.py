"""Base classes for the syntax tree, the IR and the lowered core."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self, dataclass_transform


@dataclass_transform(eq_default=False)
class Record:
    """A subclass is a dataclass that compares by identity, so it can be a key even while its fields change."""

    if not TYPE_CHECKING:

        def __init_subclass__(cls):
            # Without a docstring, `dataclass` would spend most of its time on making one.
            cls.__doc__ = cls.__doc__ or cls.__name__
            dataclass(eq=False, repr=False)(cls)


class Tree(Record):
    """A node whose children are the fields that hold a `Tree`, or a tuple or list of them."""

    def is_child(self, value: object) -> bool:
        return isinstance(value, Tree)

    def children(self) -> list[Any]:
        found = []
        for value in self.__dict__.values():
            if self.is_child(value):
                found.append(value)
            elif type(value) in (tuple, list) and value and self.is_child(value[0]):
                found += value
        return found

    def with_children(self, change: Callable[[Any], Any]) -> Self:
        """A copy of this node, in which each child is replaced by `change(child)`."""
        copy = object.__new__(type(self))
        for name, value in self.__dict__.items():
            if self.is_child(value):
                value = change(value)
            elif type(value) in (tuple, list) and value and self.is_child(value[0]):
                value = type(value)(map(change, value))
            copy.__dict__[name] = value
        return copy
