"""Kinds and card types: their tables, and the changes made to them."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from typing import TypeVar

from cardlang.dsl import declarations as d
from cardlang.dsl import inks, limits, types
from cardlang.dsl import nodes as n
from cardlang.dsl.constants import Evaluator, Names
from cardlang.dsl.diagnostics import counted, fault, listing, suggest
from cardlang.dsl.source import Span
from cardlang.dsl.types import Type
from cardlang.dsl.values import Face, Symbol, Value, shown, spoken_type, type_of, words

DISPLAY_COLUMNS = ("label", "ink")
T = TypeVar("T")


class Sheet(n.Record):
    """One kind or card type. Its rows are symbols for a kind, faces for a card type."""

    name: n.Name
    is_kind: bool
    columns: dict[str, Type]
    defaults: dict[str, Value]
    symbols: list[Symbol]
    faces: list[Face]
    label: n.String | None = None

    @property
    def rows(self) -> Sequence[Symbol | Face]:
        return self.symbols if self.is_kind else self.faces


class Catalogue:
    def __init__(self, names: Names, nodes: list[n.Node]) -> None:
        """Every name in `nodes` is known from the start, so that settings and tables may mention them in any order."""
        self.names = names
        self.sheets: dict[str, Sheet] = {}
        self.symbols: dict[str, Symbol] = {}
        self._order = itertools.count()
        for node in nodes:
            table = node.declaration if isinstance(node, d.Replace) else node
            if isinstance(table, d.Kind | d.Cards):
                for name in _introduced_names(table):
                    self._introduce(name, Type("kind" if isinstance(table, d.Kind) else "name", table.name.text))

    def _introduce(self, name: n.Name, of: Type) -> None:
        symbol = self.symbols.setdefault(name.text, Symbol(name.text, of, next(self._order), name.span, {}))
        if symbol.type != of:
            raise fault(name.span, f"`{name.text}` is already {symbol.type.spoken()}, at {symbol.span.place}.")

    def sheet(self, name: n.Name, *, cards: bool = False) -> Sheet:
        fitting = {key: sheet for key, sheet in self.sheets.items() if not (cards and sheet.is_kind)}
        if name.text not in fitting:
            what = "card type" if cards else "card type or kind"
            raise fault(name.span, f"There is no {what} called `{name.text}`.", suggest(name.text, fitting))
        return fitting[name.text]

    def add_rows(self, node: d.Kind | d.Cards) -> None:
        is_kind = isinstance(node, d.Kind)
        is_new = node.name.text not in self.sheets
        sheet = self.sheets.setdefault(node.name.text, Sheet(node.name, is_kind, {}, {}, [], []))
        if sheet.is_kind != is_kind:
            raise fault(node.name.span, f"`{node.name.text}` is already declared, at {sheet.name.span.place}.")
        if isinstance(node, d.Cards):
            sheet.label = node.label or sheet.label
        table = node.table if isinstance(node, d.Cards) else node.values
        if isinstance(table, list):
            header, rows = [n.Name(node.name.span, "name")], [d.Row(name.span, [name]) for name in table]
        else:
            header, rows = _header(table), table.rows[1:]
        self._check_header(sheet, header, is_new)
        for row in rows:
            for cells in self._expand(sheet, header, row):
                self._add_row(sheet, cells, row)

    def _check_header(self, sheet: Sheet, header: list[n.Name], is_new: bool) -> None:
        given = [name.text for name in header]
        if sheet.is_kind and "name" not in given:
            raise fault(header[0].span, "A kind's table needs a `name` column.")
        for name in header:
            if name.text == "owner" or (name.text == "copies" and sheet.is_kind):
                raise fault(name.span, f"A column cannot be called `{name.text}` here.")
            if name.text == "copies" or name.text in sheet.columns:
                continue
            if not is_new and name.text not in DISPLAY_COLUMNS:
                raise fault(
                    name.span,
                    f"{sheet.name.text} has no column `{name.text}`.",
                    suggest(
                        name.text, sheet.columns, f"Write `add column {name.text} = … to {sheet.name.text}` first."
                    ),
                )
            sheet.columns[name.text] = types.TEXT if name.text in DISPLAY_COLUMNS else types.UNKNOWN
        missing = [f"`{c}`" for c in sheet.columns if c not in (*given, *sheet.defaults, *DISPLAY_COLUMNS)]
        if missing:
            raise fault(header[0].span, f"These rows of {sheet.name.text} also need {listing(missing, 'and')}.")

    def _expand(self, sheet: Sheet, header: list[n.Name], row: d.Row) -> list[dict[str, Value]]:
        if len(row.cells) != len(header):
            raise fault(
                row.span, f"This row has {counted(len(row.cells), 'cell')}, but the table has {len(header)} columns."
            )
        choices: dict[str, list[Value]] = {}
        for name, cell in zip(header, row.cells, strict=True):
            if isinstance(cell, d.Blank):
                if name.text not in (*sheet.defaults, *DISPLAY_COLUMNS, "copies"):
                    raise fault(row.span, f"This row has nothing under `{name.text}`.")
                continue
            if isinstance(cell, d.Each):
                choices[name.text] = Evaluator(self.names).typed(cell.values, list)
            elif name.text == "ink" and isinstance(cell, n.Name) and cell.text in inks.NAMES:
                choices[name.text] = [cell.text]
            else:
                choices[name.text] = [Evaluator(self.names).value(cell)]
            for value in choices[name.text]:
                _admit(sheet, name.text, value, cell.span)
        if math.prod(map(len, choices.values())) + len(sheet.rows) > limits.CARDS:
            raise fault(row.span, f"A table may hold at most {limits.CARDS:,} rows.")
        return [
            sheet.defaults | dict(zip(choices, cells, strict=True)) for cells in itertools.product(*choices.values())
        ]

    def _add_row(self, sheet: Sheet, cells: dict[str, Value], row: d.Row) -> None:
        if sheet.is_kind:
            symbol = cells["name"]
            if not isinstance(symbol, Symbol) or symbol.type.name != sheet.name.text:
                raise fault(row.span, "Each value of a kind needs a name of its own, such as `red`.")
            if symbol in sheet.symbols:
                raise fault(row.span, f"`{symbol.name}` is already declared, at {symbol.span.place}.")
            symbol.columns = cells
            symbol.index = next(self._order)
            sheet.symbols.append(symbol)
        else:
            copies = cells.pop("copies", 1)
            assert isinstance(copies, int)
            sheet.faces.append(Face(sheet.name.text, cells, copies, row.span))

    def add_column(self, node: d.AddColumn) -> None:
        sheet, name = self.sheet(node.table), node.name.text
        if name in (*sheet.columns, "copies", "owner"):
            raise fault(node.name.span, f"{sheet.name.text} already has `{name}`.")
        sheet.columns[name] = types.TEXT if name in DISPLAY_COLUMNS else types.UNKNOWN
        sheet.defaults[name] = default = Evaluator(self.names).value(node.default)
        _admit(sheet, name, default, node.default.span)
        for row in sheet.rows:
            row.columns[name] = default

    def set_column(self, target: n.Attribute, expression: n.Node) -> None:
        column = target.name.text
        for row in self._rows(target.subject):
            sheet = self.sheet(n.Name(target.span, row.type if isinstance(row, Face) else row.type.name or ""))
            known = [*sheet.columns, *DISPLAY_COLUMNS] + (["copies"] if isinstance(row, Face) else [])
            if column not in known or column == "name":
                message = f"{sheet.name.text} has no column `{column}` that can be set."
                raise fault(target.name.span, message, suggest(column, known))
            value = Evaluator(self.names, {"it": _always(row)}).value(expression)
            _admit(sheet, column, value, expression.span)
            if isinstance(row, Face) and column == "copies":
                assert isinstance(value, int)
                row.copies = value
            else:
                row.columns[column] = value

    def remove_cards(self, node: d.RemoveCards) -> None:
        for expression in node.cards:
            removed = set(self._rows(expression))
            if any(isinstance(row, Symbol) for row in removed):
                raise fault(expression.span, "This must be cards, but it is the values of a kind.")
            for sheet in self.sheets.values():
                sheet.faces = [face for face in sheet.faces if face not in removed]

    def _rows(self, expression: n.Node) -> list[Face | Symbol]:
        value = Evaluator(self.names).value(expression)
        items = value if isinstance(value, list) else [value]
        rows = [item for item in items if isinstance(item, Face) or (isinstance(item, Symbol) and item.columns)]
        if len(rows) != len(items):
            hint = f"Write `{value.type.name}({value.name})`." if isinstance(value, Symbol) else ""
            raise fault(expression.span, f"This must be cards, but it is {spoken_type(value)}.", hint)
        return rows

    def matching(self, card_type: n.Name, arguments: list[tuple[n.Node, Value]]) -> list[Value]:
        sheet = self.sheet(card_type, cards=True)
        wanted = [(pattern_column(sheet, node, type_of(value) or types.NONE), value) for node, value in arguments]
        return [face for face in sheet.faces if all(face.columns.get(column) == value for column, value in wanted)]

    def finish(self) -> None:
        """Settles numbers, labels and inks, once every change is in."""
        # Each kind's values are numbered without gaps, for `consecutive`.
        in_kinds = {symbol.name: symbol for sheet in self.sheets.values() for symbol in sheet.symbols}
        self.symbols = in_kinds | self.symbols
        for index, symbol in enumerate(self.symbols.values()):
            symbol.index = index
            symbol.label = _display(symbol, "label") or words(symbol.name)
            symbol.ink = _display(symbol, "ink") or (symbol.name if symbol.name in inks.NAMES else None)
        total = 0
        for sheet in self.sheets.values():
            for face in sheet.faces:
                inked = (value.ink for value in face.columns.values() if isinstance(value, Symbol) and value.ink)
                face.ink = _display(face, "ink") or next(inked, None)
                face.label = _display(face, "label") or self._label(sheet, face)
                total += face.copies
                if total > limits.CARDS:
                    raise fault(face.span, f"A game may have at most {limits.CARDS:,} cards.")
            sheet.faces = _merged(sheet.faces)

    def _label(self, sheet: Sheet, face: Face) -> str:
        if sheet.label:
            evaluator = Evaluator(self.names, {column: _always(value) for column, value in face.columns.items()})
            return "".join(p if isinstance(p, str) else shown(evaluator.value(p)) for p in sheet.label.parts)
        if "name" in face.columns:
            return shown(face.columns["name"])
        printed = [value for value in face.columns.values() if isinstance(value, Symbol) or type(value) is int]
        return " ".join(map(shown, printed)) or words(face.type)


def pattern_column(sheet: Sheet, argument: n.Node, given: Type) -> str:
    """The column that one value of a pattern such as `Card(queen, spades)` stands for."""
    if isinstance(argument, n.Named):
        name = argument.name.text
        if name not in sheet.columns:
            message = f"{sheet.name.text} has no column `{name}`."
            raise fault(argument.name.span, message, suggest(name, sheet.columns))
        if not types.overlap(sheet.columns[name], given):
            message = f"`{name}` is {sheet.columns[name].spoken()}, but this is {given.spoken()}."
            raise fault(argument.value.span, message)
        return name
    fitting = [name for name, of in sheet.columns.items() if types.overlap(of, given) and name != "ink"]
    if not fitting:
        raise fault(argument.span, f"No column of {sheet.name.text} holds {given.spoken()}.")
    if len(fitting) > 1:
        raise fault(
            argument.span,
            f"This could be the {listing([f'`{name}`' for name in fitting])} of a {sheet.name.text}.",
            f"Name the column: `{fitting[0]} = {argument.span.text}`.",
        )
    return fitting[0]


def _always(value: T) -> Callable[[], T]:
    return lambda: value


def _display(row: Symbol | Face, column: str) -> str | None:
    value = row.columns.get(column)
    return value if isinstance(value, str) else None


def _merged(faces: list[Face]) -> list[Face]:
    """Rows that are alike in every column are copies of one face."""
    merged: dict[str, Face] = {}
    for face in faces:
        first = merged.setdefault(repr(sorted(face.columns.items())), face)
        if first is not face:
            first.copies += face.copies
    return [face for face in merged.values() if face.copies]


def _header(table: d.Table) -> list[n.Name]:
    names: list[n.Name] = []
    for cell in table.rows[0].cells:
        span = table.rows[0].span if isinstance(cell, d.Blank) else cell.span
        if not isinstance(cell, n.Name):
            raise fault(span, "A table's first row names its columns, such as `| colour | value |`.")
        if any(cell.text == name.text for name in names):
            raise fault(span, f"There are two columns called `{cell.text}`.")
        names.append(cell)
    return names


def _introduced_names(node: d.Kind | d.Cards) -> list[n.Name]:
    table = node.table if isinstance(node, d.Cards) else node.values
    if isinstance(table, list):
        return table
    header = [name.text for name in _header(table)]
    if "name" not in header:
        return []
    place = header.index("name")
    names = []
    for row in table.rows[1:]:
        for cell in row.cells[place : place + 1]:
            listed = cell.values.items if isinstance(cell, d.Each) and isinstance(cell.values, n.ListOf) else [cell]
            names += [name for name in listed or [] if isinstance(name, n.Name)]
    return names


def _admit(sheet: Sheet, column: str, value: Value, span: Span) -> None:
    """Checks one cell against its column, whose type the first cell settles."""
    if column == "copies":
        if type(value) is not int or value < 0:
            raise fault(span, "`copies` must be a number, 0 or more.")
        return
    given = type_of(value)
    if given is None or given.innermost.sort == "card":
        raise fault(span, "A cell cannot hold cards.")
    expected = sheet.columns.setdefault(column, types.TEXT)
    joined = types.join(expected, given)
    if joined is None:
        raise fault(span, f"The column `{column}` holds {expected.spoken()}, but this is {given.spoken()}.")
    sheet.columns[column] = joined
    if column == "ink" and isinstance(value, str) and not inks.is_ink(value):
        hint = suggest(value, inks.NAMES, 'Use a colour\'s English name, or a code such as "#c04000".')
        raise fault(span, f"`{value}` is not a colour that cards can be printed in.", hint)
