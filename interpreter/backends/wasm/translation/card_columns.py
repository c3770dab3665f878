"""Picks the few columns by which a bot compares cards, and works out which cards stand in each relation."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.secrecy import parts_of
from cardlang.dsl.values import Face, Symbol, Value, written
from cardlang.interpreter.backends.wasm.features.card_sets import BITS_IN_A_WORD, MOST_WORDS
from cardlang.interpreter.backends.wasm.features.evidence import MOST_ATTRIBUTES

_MOST_COLUMNS, _MOST_ORDERED, _MOST_COPIES = 3, 3, 7
_FEW_VALUES = 6


class Column(NamedTuple):
    name: str
    cells: list[Value]  # This has the value of each face, or None.

    @property
    def distinct(self) -> list[str]:
        return [*dict.fromkeys(written(cell) for cell in self.cells if cell is not None)]

    @property
    def grouping(self) -> Hashable:
        firsts: dict[str, int] = {}
        return tuple(firsts.setdefault(written(cell), face) for face, cell in enumerate(self.cells))


class CardColumns:
    def __init__(self, rules: Rules) -> None:
        parts = [*_parts_of_play(rules)]
        usable = [column for column in _columns(rules) if len(column.distinct) > 1]
        named = sorted(usable, key=lambda column: ("." in column.name, not _holds(column, Symbol)))
        unlike = [*{column.grouping: column for column in reversed(named)}.values()]
        kept = [column for column in named if column in unlike and len(column.distinct) <= MOST_ATTRIBUTES // 3]
        self.compared = sorted(kept[:_MOST_COLUMNS], key=lambda column: ("." in column.name, len(column.distinct)))
        self.coarse = next(
            (n for n, one in enumerate(self.compared) if len(one.distinct) > _FEW_VALUES), len(self.compared)
        )
        self.attributes = [(column.name, text) for column in self.compared for text in column.distinct]
        ranked, numeric = {*_kinds_in_order(parts)}, [column for column in usable if _holds(column, int)]
        ordered = [one for one in usable if any(isinstance(c, Symbol) and c.type.name in ranked for c in one.cells)]
        self.ordered = [*ordered, *numeric][:_MOST_ORDERED]
        self.places = [_places(column) for column in self.ordered]
        numbers = [
            [cell for one in numeric if type(cell := one.cells[face]) is int] for face in range(len(rules.faces))
        ]
        self.sizes = [found[0] if found else 0 for found in numbers]
        self._has_runs = any(isinstance(part, ex.Apply) and part.builtin is builtins.CONSECUTIVE for part in parts)
        self.runs_of_bits = _runs_of_bits(rules)
        self.words = self.runs_of_bits[-1][0] + 1 if self.runs_of_bits else 0
        self._numbers = {attribute: number for number, attribute in enumerate(self.attributes)}
        self.of_faces = [
            [self.attribute(column, column.cells[face]) for column in self.compared] for face in range(len(rules.faces))
        ]

    def attribute(self, column: Column, cell: Value) -> int | None:
        return None if cell is None else self._numbers.get((column.name, written(cell)))

    def related(self, attributes: list[int | None], face: int | None) -> list[int]:
        """The words of one set of cards for each relation. A named value has no face, and only the first relations."""
        words = []
        for holds in self._relations(attributes, face) if self.words else ():
            cards = [0] * self.words
            for other, (word, _, bits) in enumerate(self.runs_of_bits):
                cards[word] |= bits * holds(other)
            words += cards
        return words

    def _relations(self, attributes: list[int | None], face: int | None) -> Iterator[Callable[[int], bool]]:
        def is_alike(column: int) -> Callable[[int], bool]:
            return lambda other: attributes[column] is not None and self.of_faces[other][column] == attributes[column]

        def is_apart(gaps: range, within: Callable[[int], bool], *, either_way: bool = False) -> Callable[[int], bool]:
            own = places[face] if face is not None else None

            def holds(other: int) -> bool:
                if own is None or (theirs := places[other]) is None:
                    return False
                return within(other) and (abs(theirs - own) if either_way else theirs - own) in gaps

            return holds

        yield from map(is_alike, range(len(attributes)))
        if face is None or not self.ordered:
            return
        places, has_suits = self.places[0], self.coarse and self.compared[0].grouping != self.ordered[0].grouping
        groups = [lambda _: True, *([is_alike(0)] if has_suits else [])]
        for within in groups:
            yield is_apart(range(1, len(places)), within)
            yield is_apart(range(-len(places), 0), within)
        for gap in (1, 2) if self._has_runs else ():
            yield is_apart(range(gap, gap + 1), groups[-1], either_way=True)


def _columns(rules: Rules) -> Iterator[Column]:
    """Also those of a column's kind that the rules read, such as the colour of a suit."""
    for name in dict.fromkeys(name for face in rules.faces for name in face.columns):
        cells = [face.columns.get(name) for face in rules.faces]
        if any(isinstance(cell, Symbol) for cell in cells):
            yield Column(name, cells)
            inner = (part for cell in cells if isinstance(cell, Symbol) for part in cell.columns)
            for part in dict.fromkeys(part for part in inner if part in rules.columns_read and part != "name"):
                values = [cell.columns.get(part) if isinstance(cell, Symbol) else None for cell in cells]
                if all(isinstance(value, Symbol | int | None) for value in values):
                    yield Column(f"{name}.{part}", values)
        elif name in rules.columns_read and all(isinstance(cell, int | list | None) for cell in cells):
            yield Column(name, cells)


def _holds(column: Column, of: type) -> bool:
    return any(type(cell) is of for cell in column.cells)


def _places(column: Column) -> list[int | None]:
    keys = [cell.index if isinstance(cell, Symbol) else cell if type(cell) is int else None for cell in column.cells]
    order = {key: place for place, key in enumerate(sorted({key for key in keys if key is not None}))}
    return [None if key is None else order[key] for key in keys]


def _parts_of_play(rules: Rules) -> Iterator[ex.Expr]:
    values = [value for line in rules.statements() for value in line.operands]
    for action in rules.actions.values():
        for step in action.steps:
            values += [one for one in vars(step).values() if isinstance(one, ex.Expression)]  # type: ignore[misc]
    values += [criterion.value for criterion in rules.goal]
    yield from parts_of(ex.ListOf(tuple(values), type=rules.me.type, span=rules.phases["main"].span))


def _kinds_in_order(parts: list[ex.Expr]) -> Iterator[str | None]:
    """The kinds whose values the rules compare by size."""
    for part in parts:
        if isinstance(part, ex.Ranked) and part.builtin in (builtins.HIGHEST, builtins.LOWEST):
            yield from (one.type.innermost.name for one in part.key.walk() if one.type.innermost.is_symbol)
        elif isinstance(part, ex.Apply) and (part.builtin.needs_order or part.builtin in operators.ORDERINGS.values()):
            yield from (one.type.innermost.name for one in part.args[:1] if part.builtin is not builtins.SORTED)


def _runs_of_bits(rules: Rules) -> list[tuple[int, int, int]]:
    """For each face in a set of cards: its word, its first bit and all of its bits. A vast deck gets none."""
    for most in range(_MOST_COPIES, 0, -1):
        runs, word, used = [], 0, 0
        for face in rules.faces:
            width = max(1, min(face.copies, most))
            word, used = (word + 1, 0) if used + width > BITS_IN_A_WORD else (word, used)
            runs.append((word, 1 << used, (1 << width) - 1 << used))
            used += width
        if word < MOST_WORDS:
            return runs
    return []


def name_of_face(face: Face) -> str:
    """It stays the same when a house rule changes what a named card does."""
    cells = [face.columns["name"]] if "name" in face.columns else face.columns.values()
    return " ".join([face.type, *(written(cell) for cell in cells if isinstance(cell, Symbol | int))])
