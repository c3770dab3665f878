"""The warnings about a game's spreadsheets, for the commands that use a game without checking it."""

from __future__ import annotations

from collections.abc import Iterable

from cardlang.dsl.diagnostics import Diagnostic, counted, distinct
from cardlang.dsl.lint.quantity_columns import quantity_columns
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.changes import flatten
from cardlang.dsl.loading.spreadsheets.sheet import Sheet
from cardlang.dsl.source import printable
from cardlang.dsl.syntax import declarations as d

_MOST_IN_BRIEF = 3


def spreadsheet_warnings(stack: FileStack) -> list[Diagnostic]:
    if not any(file.sheets for file in stack.files):
        return []
    columns = quantity_columns([d.unwrap_replace(change.node) for change in flatten(stack.files)])
    return [*(one for one in columns if one.span and isinstance(one.span.source, Sheet)), *stack.sheet_warnings]


def warnings_in_brief(stacks: Iterable[FileStack]) -> list[str]:
    """A line for each of the first few."""
    found = distinct(warning for stack in stacks for warning in spreadsheet_warnings(stack))
    lines = [f"{one.span.place}: warning: {one.message} {one.hint}" for one in found[:_MOST_IN_BRIEF] if one.span]
    if rest := found[_MOST_IN_BRIEF:]:
        lines.append(f"`cardlang check` shows {counted(len(rest), 'more warning')}.")
    return list(map(printable, lines))
