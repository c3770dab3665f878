"""Formats a file as `cardlang fmt` does, and gives the result as edits for an editor."""

from __future__ import annotations

from pathlib import Path

from lsprotocol.types import Range, TextEdit

from cardlang.dsl.diagnostics import GameError
from cardlang.dsl.lsp.workspace import Workspace
from cardlang.dsl.source import Source
from cardlang.dsl.syntax.error_recovery import split_declarations
from cardlang.dsl.syntax.formatter import format_source


def edits(workspace: Workspace, path: Path, within: Range | None = None) -> list[TextEdit] | None:
    """A range is widened to whole declarations, as half of one cannot be indented. None if the file does not parse."""
    written = workspace.texts.get(path, "")
    source, line_end = Source(str(path), written, path), "\r\n" if "\r\n" in written else "\n"
    try:
        formatted = Source(source.name, format_source(source))
    except GameError:
        return None
    positions = workspace.positions(source)
    if within is None:
        text = formatted.text.replace("\n", line_end)
        return [TextEdit(positions.everything(), text)] * (text != written)
    found = []
    for (_word, old), (_same, new) in zip(split_declarations(source), split_declarations(formatted), strict=True):
        where, text = positions.range_of(old), formatted.text[new.start : new.end]
        if where.start <= within.end and within.start < where.end and text != source.text[old.start : old.end]:
            found.append(TextEdit(where, text.replace("\n", line_end)))
    return found
