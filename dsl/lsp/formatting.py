"""`fmt`, as edits."""

from __future__ import annotations

from pathlib import Path

from lsprotocol.types import Range, TextEdit

from cardlang.dsl.diagnostics import GameError
from cardlang.dsl.lsp.workspace import Workspace
from cardlang.dsl.source import Source
from cardlang.dsl.syntax.error_recovery import pieces
from cardlang.dsl.syntax.formatter import tidy


def edits(workspace: Workspace, path: Path, within: Range | None = None) -> list[TextEdit] | None:
    """Whole declarations, since half of one could not be indented alone. None for a file that cannot be read."""
    written = workspace.texts.get(path, "")
    source, line_end = Source(str(path), written, path), "\r\n" if "\r\n" in written else "\n"
    try:
        tidied = Source(source.name, tidy(source))
    except GameError:
        return None
    places = workspace.places(source)
    if within is None:
        text = tidied.text.replace("\n", line_end)
        return [TextEdit(places.everything(), text)] * (text != written)
    found = []
    for (_word, old), (_same, new) in zip(pieces(source), pieces(tidied), strict=True):
        where, text = places.range_of(old), tidied.text[new.start : new.end]
        if where.start <= within.end and within.start < where.end and text != source.text[old.start : old.end]:
            found.append(TextEdit(where, text.replace("\n", line_end)))
    return found
