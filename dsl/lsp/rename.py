"""Renames a name in every file that uses it, or says why that would not be safe."""

from __future__ import annotations

import re
from pathlib import Path

from cardlang.dsl.check.routines import RUN_BY_THE_GAME
from cardlang.dsl.ir import builtins
from cardlang.dsl.loading.card_tables import DISPLAY_COLUMNS
from cardlang.dsl.loading.files import BUNDLED
from cardlang.dsl.loading.spreadsheets.sheet import Sheet
from cardlang.dsl.lsp.analysis import Analysis
from cardlang.dsl.lsp.declared_names import Declaration
from cardlang.dsl.lsp.navigation import declarations_at, dependent_files, location_key, references
from cardlang.dsl.lsp.workspace import Workspace
from cardlang.dsl.source import Span
from cardlang.dsl.syntax.syntax_errors import RESERVED
from cardlang.dsl.typography import normalise

_OWN_COLUMNS = ("name", "copies", *DISPLAY_COLUMNS)


class CannotRename(Exception):
    """A rename is refused. The message tells the author why."""


def check_renamable(workspace: Workspace, path: Path, offset: int) -> list[Declaration]:
    """Returns the declarations of the name at this offset. Raises `CannotRename` if it may not be renamed."""
    if workspace.is_copy(path):
        raise CannotRename("This is only a copy to look at. Rename it in the file itself.")
    found = declarations_at(workspace, path, offset)
    if not found:
        raise CannotRename("There is no name of your game's own here.")
    namespace, name, _owner = found[0].key
    if (namespace == "step" and name in RUN_BY_THE_GAME) or (namespace == "column" and name in _OWN_COLUMNS):
        raise CannotRename(f"`{name}` means something to the language itself.")
    if sheet := next((one.span.source for one in found if isinstance(one.span.source, Sheet)), None):
        raise CannotRename(f"`{name}` comes from {Path(sheet.name).name}. Change it there, and then here.")
    declared_in = found[0].span.source.path
    if declared_in and declared_in.parent == BUNDLED.resolve() and path.parent != declared_in.parent:
        raise CannotRename(f"`{name}` belongs to {declared_in.name}, which comes with cardlang.")
    return found


def rename_spans(workspace: Workspace, path: Path, offset: int, name: str) -> list[Span]:
    """The spans to write the new name in. Raises `CannotRename` if that would change what the files mean."""
    found = check_renamable(workspace, path, offset)
    if not name.isidentifier() or normalise(name) != name or name in RESERVED:
        raise CannotRename(f"`{name}` cannot be a name. Use letters, digits and `_`, and no word of the language.")
    if name == found[0].span.text:
        return []
    dependents, spans = dependent_files(workspace, path, found), references(workspace, path, offset)
    if sheet := next((span.source for span in spans if isinstance(span.source, Sheet)), None):
        raise CannotRename(f"{Path(sheet.name).name} uses this name too, and a spreadsheet cannot be edited from here.")
    for analysis in dependents:
        assert analysis.stack
        if broken := next((file for file in analysis.stack.files if file.faults), None):
            raise CannotRename(f"Mend {Path(broken.source.name).name} first: a part of it cannot be read.")
        if name in builtins.FUNCTIONS or _clashes(analysis, spans, name):
            raise CannotRename(f"There is already a `{name}` in {analysis.path.name} or what it builds on.")
    texts = workspace.texts | _edited(spans, name)
    for analysis in dependents:
        if len(errors := Analysis(analysis.path, texts).errors) > len(analysis.errors):
            raise CannotRename(f"That name would bring a fault into {analysis.path.name}: {errors[0].message}")
    return spans


def _clashes(analysis: Analysis, spans: list[Span], name: str) -> bool:
    """Whether the new name would hide another, or be hidden by one."""
    index, locations = analysis.index, set(map(location_key, spans))
    renamed = [reference for reference in index.references if location_key(reference.span) in locations]
    keys = {reference.key for reference in renamed}
    same_named = [reference for reference in index.references if re.sub("'+$", "", reference.key.name) == name]
    if any(key.namespace != "local" for key in keys):
        return any(one.key.namespace != "local" for one in same_named) or any(name in one.scope for one in renamed)
    is_visible = any(not keys.isdisjoint(one.scope.values()) for one in same_named if one.key.namespace != "column")
    return is_visible or any(name in one.scope for one in renamed)


def _edited(spans: list[Span], name: str) -> dict[Path, str]:
    texts: dict[Path, str] = {}
    for source, start, end in reversed(spans):
        assert source.path
        text = texts.get(source.path, source.text)
        texts[source.path] = text[:start] + name + text[end:]
    return texts
