"""Base classes for the syntax tree, the IR and the lowered core."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Self, dataclass_transform

_SEQUENCES = (tuple, list)


@dataclass_transform(eq_default=False)
class Record:
    """A subclass is a dataclass that compares by identity, so it can be a key even while its fields change."""

    if not TYPE_CHECKING:

        def __init_subclass__(cls):
            # Without a docstring, `dataclass` would spend most of its time on making one.
            cls.__doc__ = cls.__doc__ or cls.__name__
            dataclass(eq=False, repr=False)(cls)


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
