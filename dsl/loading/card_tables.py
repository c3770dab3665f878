"""Builds the tables of kinds and card types, and applies the changes that variants make to them."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol, TypeVar

from cardlang.dsl import limits, types
from cardlang.dsl.diagnostics import GameError, counted, fault
from cardlang.dsl.loading import inks
from cardlang.dsl.loading.budget import LimitExceeded
from cardlang.dsl.loading.constants import Evaluator, Names, size
from cardlang.dsl.loading.list_cells import each_hint, with_list_cell
from cardlang.dsl.loading.spreadsheets.cells import cell_node
from cardlang.dsl.loading.spreadsheets.sheet import Sheet
from cardlang.dsl.loading.suggestions import closest_hint, label_hint, name_hint, quoted, scale_example
from cardlang.dsl.record import Record
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import Type
from cardlang.dsl.values import Face, Symbol, Value, shown, spoken_type, type_of, words

DISPLAY_COLUMNS = ("label", "ink")
FIRST_HERE = "It is first declared here."
T = TypeVar("T")


class CardTable(Record):
    """One kind or card type. Its rows are symbols for a kind, faces for a card type."""

    name: n.Name
    is_kind: bool
    columns: dict[str, Type]
    defaults: dict[str, Value]
    symbols: list[Symbol]
    faces: list[Face]
    list_cells: dict[str, n.Node]  # For each column of lists, this is its first cell without `each`.
    label: n.String | None = None
    is_incomplete: bool = False  # Some rows are missing, because of faults that are already reported.

    @property
    def rows(self) -> Sequence[Symbol | Face]:
        return self.symbols if self.is_kind else self.faces

    @property
    def naming_sheet(self) -> Sheet | None:
        """The spreadsheet that gives these cards their names, if one does."""
        source = self.faces[0].span.source if self.faces and "name" in self.columns else None
        return source if isinstance(source, Sheet) else None


class TableNames(Names, Protocol):
    def missing(self, name: n.Name, what: str, hint: str) -> GameError: ...


class CardTables:
    def __init__(self, names: TableNames, nodes: list[n.Node]) -> None:
        """Every name in `nodes` is known from the start, so that settings and tables may mention them in any order."""
        self.names = names
        self.tables: dict[str, CardTable] = {}
        self.symbols: dict[str, Symbol] = {}
        self._order = itertools.count()
        self._placed: set[Symbol] = set()
        self._mismatched_columns: set[tuple[CardTable, str]] = set()
        for node in nodes:
            declaration = d.unwrap_replace(node)
            if isinstance(declaration, d.Kind | d.Cards):
                sort = "kind" if isinstance(declaration, d.Kind) else "name"
                for name in d.introduced_names(declaration):
                    with names.faults.collecting(name.text):
                        self._introduce(name, Type(sort, declaration.name.text))

    def _introduce(self, name: n.Name, of: Type) -> None:
        symbol = self.symbols.setdefault(name.text, Symbol(name.text, of, next(self._order), name.span, {}))
        if symbol.type != of:
            message = f"`{name.text}` is already {symbol.type.spoken()}."
            raise fault(name.span, message, "Pick another name.", [(symbol.span, FIRST_HERE)])
        if isinstance(name.span.source, Sheet):
            symbol.label = symbol.label or name.span.text

    def table(self, name: n.Name, *, cards: bool = False) -> CardTable:
        self.names.faults.skip_faulty(name.text)
        table = self.tables.get(name.text)
        if table and not (cards and table.is_kind):
            return table
        if table:
            hint = "Name a card type, which is declared with `cards`."
            raise fault(name.span, f"`{name.text}` is a kind, not a card type.", hint)
        self.names.budget.spend(len(self.tables), name.span)
        fitting = [key for key, table in self.tables.items() if not (cards and table.is_kind)]
        hint = name_hint(name.text, fitting, "types", f"To make a new one, write `cards {name.text}:` and a table.")
        raise self.names.missing(name, "card type" if cards else "card type or kind", hint)

    def add_rows(self, node: d.Kind | d.Cards) -> None:
        is_kind = isinstance(node, d.Kind)
        is_new = node.name.text not in self.tables
        table = self.tables.setdefault(node.name.text, CardTable(node.name, is_kind, {}, {}, [], [], {}))
        if table.is_kind != is_kind:
            message = f"`{node.name.text}` is already declared."
            raise fault(node.name.span, message, "Pick another name.", [(table.name.span, FIRST_HERE)])
        if isinstance(node, d.Cards):
            table.label = node.label or table.label
        written = node.table if isinstance(node, d.Cards) else node.values
        if isinstance(written, list):
            header, rows = [n.Name(node.name.span, "name")], [d.Row(name.span, [name]) for name in written]
        else:
            header, rows = _header(written), written.rows[1:]
        self._check_header(table, header, is_new)
        self.names.budget.spend(len(table.columns) * len(rows) // 8, node.name.span)
        if not is_new and isinstance(header[0].span.source, Sheet):
            rows = [d.Row(row.span, list(map(partial(self._refitted, table), header, row.cells))) for row in rows]
        for row in rows:
            try:
                for cells in self._expand(table, header, row):
                    self._add_row(table, cells, row)
            except GameError as error:
                self.names.faults.note(error)
                self.names.faults.lost.update(name.text for name in header)
                table.is_incomplete = True

    def _refitted(self, table: CardTable, column: n.Name, cell: n.Node) -> n.Node:
        """A spreadsheet that adds rows takes each column's type from the table, and not from its own few cells."""
        of = table.columns.get(column.text)
        if not cell.span.text and column.text in table.defaults:
            return d.Blank(cell.span)
        if not of or column.text in DISPLAY_COLUMNS or (of.is_symbol and isinstance(cell, n.Name)):
            return cell
        return cell_node(cell.span, of, {})

    def _check_header(self, table: CardTable, header: list[n.Name], is_new: bool) -> None:
        given = {name.text for name in header}
        if table.is_kind and "name" not in given:
            hint = closest_hint(header[0].text, ["name"]) or "Call the column of its values `name`."
            raise fault(header[0].span, "A kind's table needs a `name` column.", hint)
        for name in header:
            if name.text == "owner" or (name.text == "copies" and table.is_kind):
                raise fault(name.span, f"A column cannot be called `{name.text}` here.", "Pick another name.")
            if name.text == "copies" or name.text in table.columns:
                continue
            if not is_new and name.text not in DISPLAY_COLUMNS:
                raise fault(
                    name.span,
                    f"{table.name.text} has no column `{name.text}`.",
                    closest_hint(name.text, [*table.columns, "copies", *DISPLAY_COLUMNS])
                    or f"Write `add column {name.text} = … to {table.name.text}` first.",
                    [(table.name.span, "Its columns are declared here.")],
                )
            table.columns[name.text] = types.TEXT if name.text in DISPLAY_COLUMNS else types.UNKNOWN
        self.names.budget.spend(len(table.columns), header[0].span)
        missing = [c for c in table.columns if not (c in given or _is_optional(table, c))]
        if missing:
            raise fault(
                header[0].span,
                f"These rows of {table.name.text} also need {quoted(missing, 'and')}.",
                "Give this table the same columns as the first.",
                [(table.name.span, "Its columns are declared here.")],
            )

    def _expand(self, table: CardTable, header: list[n.Name], row: d.Row) -> list[dict[str, Value]]:
        if len(row.cells) != len(header):
            message = (
                f"This row has {counted(len(row.cells), 'cell')}, but the table has {counted(len(header), 'column')}."
            )
            raise fault(row.span, message, f"Give it one cell for each of {quoted((c.text for c in header), 'and')}.")
        choices: dict[str, list[Value]] = {}
        errors = []
        for name, cell in zip(header, row.cells, strict=True):
            try:
                if not isinstance(cell, d.Blank):
                    choices[name.text] = self._cell(table, name.text, cell)
                elif not _is_optional(table, name.text):
                    hint = "Fill it in. Only `copies`, `label`, `ink` and added columns may be left blank."
                    raise fault(row.span, f"This row has nothing under `{name.text}`.", hint)
            except GameError as error:
                errors.append(error)
        if errors:
            raise GameError(*(found for error in errors for found in error.diagnostics))
        count = math.prod(map(len, choices.values()))
        if count + len(table.rows) > limits.CARDS:
            raise LimitExceeded(
                row.span, f"A table may hold at most {limits.CARDS:,} rows.", "Give `each` shorter lists."
            )
        self.names.budget.add_rows(count, row.span)
        cost = sum(size(values) * count // len(values) - count for values in choices.values() if values)
        cost += sum(map(size, table.defaults.values())) * count
        self.names.budget.spend(cost + count * len(table.columns) // 2, row.span)
        return [
            table.defaults | dict(zip(choices, cells, strict=True)) for cells in itertools.product(*choices.values())
        ]

    def _cell(self, table: CardTable, column: str, cell: n.Node) -> list[Value]:
        values: list[Value]
        if isinstance(cell, d.Each):
            values = Evaluator(self.names).typed(cell.values, list)
        elif column == "ink" and isinstance(cell, n.Name) and cell.text in inks.NAMES:
            values = [cell.text]
        else:
            values = [Evaluator(self.names).value(cell)]
        self.names.budget.spend(4 * len(values[1:]), cell.span)
        for value in values:
            self._check_cell(table, column, value, cell)
        if not isinstance(cell, d.Each) and isinstance(values[0], list) and values[0]:
            table.list_cells.setdefault(column, cell)
        return values

    def _check_cell(self, table: CardTable, column: str, value: Value, cell: n.Node, *, in_table: bool = True) -> None:
        """Checks one cell against its column, whose type the first cell settles."""
        span = cell.span
        if column == "copies":
            if type(value) is not int or value < 0:
                raise fault(span, "`copies` must be a number, 0 or more.", "Write how many such cards there are.")
            return
        given = type_of(value)
        if given is None or given.innermost.sort == "card":
            raise fault(span, "A cell cannot hold cards.", "Use a number, a text or a named value.")
        expected = table.columns.setdefault(column, types.TEXT)
        joined = types.join(expected, given)
        if joined is None:
            # Only the first mismatch is reported, since the column's first cell may be the wrong one.
            if (table, column) in self._mismatched_columns:
                raise GameError
            self._mismatched_columns.add((table, column))
            hint = "Put it in quotes." if expected == types.TEXT else "Give all its cells the same sort of value."
            if expected == types.SCALE and not isinstance(span.source, Sheet):
                hint = scale_example(span.text)
            elif in_table and given.inner == expected and not isinstance(cell, d.Each):
                hint = each_hint(cell)
            error = fault(
                span,
                f"The column `{column}` holds {expected.spoken()}, but this is {given.spoken()}.",
                label_hint(value, self.names.symbols_of(expected)) or hint,
                [(table.name.span, "The table is here.")] if table.name.span.source is not span.source else [],
            )
            raise with_list_cell(error, _list_cell(table, given, column))
        table.columns[column] = joined
        if column == "ink" and isinstance(value, str) and not inks.is_ink(value):
            hint = closest_hint(value, inks.NAMES) or 'Use a colour\'s English name, or a code such as "#c04000".'
            raise fault(span, f"`{value}` is not a colour that cards can be printed in.", hint)

    def _add_row(self, table: CardTable, cells: dict[str, Value], row: d.Row) -> None:
        if table.is_kind:
            symbol = cells["name"]
            if not isinstance(symbol, Symbol) or symbol.type.name != table.name.text:
                raise fault(
                    row.span,
                    "Each value of a kind needs a name of its own.",
                    "Write a word without quotes, such as `red`.",
                )
            if symbol in self._placed:
                message = f"`{symbol.name}` is already declared."
                raise fault(row.span, message, "Keep one of the two.", [(symbol.span, FIRST_HERE)])
            self._placed.add(symbol)
            symbol.columns = cells
            symbol.index = next(self._order)
            table.symbols.append(symbol)
        else:
            copies = cells.pop("copies", 1)
            assert isinstance(copies, int)
            table.faces.append(Face(table.name.text, cells, copies, row.span))

    def drop(self, name: n.Name) -> None:
        self._placed.difference_update(self.table(name).symbols)
        del self.tables[name.text]

    def add_column(self, node: d.AddColumn) -> None:
        table, name = self.table(node.table), node.name.text
        if name in table.columns or name in ("copies", "owner"):
            hint = f"Pick another name, or change it with `set {table.name.text}.{name} = …`."
            message = f"{table.name.text} already has `{name}`."
            raise fault(node.name.span, message, hint, [(table.name.span, "The table is here.")])
        default = Evaluator(self.names).value(node.default)
        table.columns[name] = types.TEXT if name in DISPLAY_COLUMNS else types.UNKNOWN
        table.defaults[name] = default
        self.names.budget.spend(len(table.rows) * (1 + size(default)), node.span)
        for row in table.rows:
            row.columns[name] = default
        self._check_cell(table, name, default, node.default, in_table=False)

    def set_column(self, target: n.Attribute, expression: n.Node) -> None:
        column = target.name.text
        for row in self._rows(target.subject):
            table = self.table(n.Name(target.span, row.type if isinstance(row, Face) else row.type.name or ""))
            special = [*DISPLAY_COLUMNS] + (["copies"] if isinstance(row, Face) else [])
            if column == "name" or not (column in table.columns or column in special):
                if column != "name":
                    self.names.faults.skip_lost(column)
                known = [other for other in [*table.columns, *special] if other != "name"]
                hint = name_hint(column, known, "columns", "`add column` makes a new one.")
                raise fault(target.name.span, f"{table.name.text} has no column `{column}` that can be set.", hint)
            value = Evaluator(self.names, {"it": _constant(row)}).value(expression)
            self._check_cell(table, column, value, expression, in_table=False)
            if isinstance(row, Face) and column == "copies":
                assert isinstance(value, int)
                row.copies = value
            else:
                row.columns[column] = value

    def remove_cards(self, node: d.RemoveCards) -> None:
        for expression in node.cards:
            removed = set(self._rows(expression))
            if any(isinstance(row, Symbol) for row in removed):
                hint = f"Name the cards that have it, as in `{self._some_type()}({expression.span.text})`."
                raise fault(expression.span, "This must be cards, but it is the values of a kind.", hint)
            for table in self.tables.values():
                self.names.budget.spend(2 + len(table.faces) // 4, expression.span)
                table.faces = [face for face in table.faces if face not in removed]

    def _some_type(self) -> str:
        return next((name for name, table in self.tables.items() if not table.is_kind), "Card")

    def _rows(self, expression: n.Node) -> list[Face | Symbol]:
        value = Evaluator(self.names).value(expression)
        items = value if isinstance(value, list) else [value]
        rows = [item for item in items if isinstance(item, Face) or (isinstance(item, Symbol) and item.columns)]
        if len(rows) != len(items):
            hint = f"Name them by their type, as in `{self._some_type()}(…)`."
            if isinstance(value, Symbol):
                if (table := self.tables.get(value.type.name or "")) and table.is_incomplete:
                    raise GameError
                hint = f"Write `{value.type.name}({value.name})`."
            raise fault(expression.span, f"This must be cards, but it is {spoken_type(value)}.", hint)
        return rows

    def matching(self, card_type: n.Name, arguments: list[tuple[n.Node, Value]]) -> list[Value]:
        table = self.table(card_type, cards=True)
        wanted = [(self.pattern_column(table, node, type_of(value) or types.NONE), value) for node, value in arguments]
        self.names.budget.spend(len(table.faces) * (1 + sum(1 + size(value) for _, value in wanted)), card_type.span)
        return [face for face in table.faces if all(face.columns.get(column) == value for column, value in wanted)]

    def finish(self) -> None:
        """Numbers the named values, and works out labels and inks, once every change has been applied."""
        # Each kind's values are numbered without gaps, for `consecutive`.
        in_kinds = {symbol.name: symbol for table in self.tables.values() for symbol in table.symbols}
        self.symbols = in_kinds | self.symbols
        for index, symbol in enumerate(self.symbols.values()):
            symbol.index = index
            symbol.label = _display(symbol, "label") or symbol.label or words(symbol.name)
            symbol.ink = _display(symbol, "ink") or (symbol.name if symbol.name in inks.NAMES else None)
        total = 0
        for table in self.tables.values():
            for face in table.faces:
                inked = (value.ink for value in face.columns.values() if isinstance(value, Symbol) and value.ink)
                face.ink = _display(face, "ink") or next(inked, None)
                face.label = _display(face, "label") or self._label(table, face)
                self.names.budget.spend(len(face.label) // 20, face.span)
                total += face.copies
                if total > limits.CARDS:
                    raise LimitExceeded(
                        face.span, f"A game may have at most {limits.CARDS:,} cards.", "Use fewer `copies`."
                    )
            table.faces = _merged(table.faces)

    def _label(self, table: CardTable, face: Face) -> str:
        if table.label:
            with self.names.faults.collecting():
                own = {column: _constant(value) for column, value in face.columns.items()}
                return Evaluator(self.names, own).text(table.label)
            table.label = None
        if "name" in face.columns:
            return shown(face.columns["name"])
        printed = [value for value in face.columns.values() if isinstance(value, Symbol) or type(value) is int]
        self.names.budget.spend(
            sum(len(value.label) for value in printed if isinstance(value, Symbol)) // 20, face.span
        )
        return " ".join(map(shown, printed)) or words(face.type)

    def pattern_column(self, table: CardTable, argument: n.Node, given: Type) -> str:
        """The column that one value of a pattern such as `Card(queen, spades)` stands for."""
        title = table.name.text
        if table.is_incomplete and types.UNKNOWN in table.columns.values():
            raise GameError
        if isinstance(argument, n.Named):
            name = argument.name.text
            if name not in table.columns:
                self.names.faults.skip_lost(name)
                hint = name_hint(name, table.columns, "columns", "Use a column of its table.")
                raise fault(argument.name.span, f"{title} has no column `{name}`.", hint)
            if not types.overlap(of := table.columns[name], given):
                hint = self._label_hint(argument.value, [of]) or f"Write {of.spoken()}."
                error = fault(argument.value.span, f"`{name}` is {of.spoken()}, but this is {given.spoken()}.", hint)
                raise with_list_cell(error, _list_cell(table, given, name))
            return name
        self.names.budget.spend(len(table.columns) * 2, argument.span)
        fitting = [name for name, of in table.columns.items() if types.overlap(of, given) and name != "ink"]
        if not fitting:
            hint = self._label_hint(argument, list(table.columns.values()))
            hint = hint or f"Use a value of {quoted(table.columns)}."
            error = fault(argument.span, f"No column of {title} holds {given.spoken()}.", hint)
            raise with_list_cell(error, _list_cell(table, given, *table.columns))
        # A column that a house rule adds must not make the game's own patterns ambiguous.
        fitting = [name for name in fitting if name not in table.defaults and name != "label"] or fitting
        if len(fitting) > 1:
            hint = f"Name the column: `{fitting[0]} = {argument.span.text}`."
            raise fault(argument.span, f"This could be the {quoted(fitting)} of a {title}.", hint)
        return fitting[0]

    def _label_hint(self, node: n.Node, columns: list[Type]) -> str:
        return label_hint(
            node.span.text.strip('"'), (s for of in dict.fromkeys(columns) for s in self.names.symbols_of(of))
        )


def _list_cell(table: CardTable, item: Type, *columns: str) -> n.Node | None:
    """A cell in one of these columns that holds a list of such items."""
    return next((table.list_cells.get(name) for name in columns if table.columns[name].inner == item), None)


def _is_optional(table: CardTable, column: str) -> bool:
    return column in table.defaults or column in (*DISPLAY_COLUMNS, "copies")


def _constant(value: T) -> Callable[[], T]:
    return lambda: value


def _display(row: Symbol | Face, column: str) -> str | None:
    value = row.columns.get(column)
    return value if isinstance(value, str) else None


def _merged(faces: list[Face]) -> list[Face]:
    """Merges rows that are equal in every column into one face with more copies."""
    merged: dict[frozenset[object], Face] = {}
    for face in faces:
        first = merged.setdefault(frozenset((key, _hashable(value)) for key, value in face.columns.items()), face)
        if first is not face:
            first.copies += face.copies
    return [face for face in merged.values() if face.copies]


def _hashable(value: Value) -> object:
    return tuple(map(_hashable, value)) if isinstance(value, list) else value


def _header(table: d.Table) -> list[n.Name]:
    names: dict[str, n.Name] = {}
    for cell in table.rows[0].cells:
        span = table.rows[0].span if isinstance(cell, d.Blank) else cell.span
        if not isinstance(cell, n.Name):
            hint = "Start with a row of plain words, such as `| colour | value |`."
            raise fault(span, "A table's first row names its columns.", hint)
        if names.setdefault(cell.text, cell) is not cell:
            raise fault(span, f"There are two columns called `{cell.text}`.", "Pick another name for one of them.")
    return list(names.values())
