"""From a name to where it is declared and used, and to the edits that give it another."""

from __future__ import annotations

import re
from pathlib import Path

from cardlang.dsl.check import calls
from cardlang.dsl.check.routines import RUN_BY_THE_GAME
from cardlang.dsl.loading.card_tables import DISPLAY_COLUMNS
from cardlang.dsl.loading.files import BUNDLED
from cardlang.dsl.lsp.analysis import Analysis
from cardlang.dsl.lsp.declared_names import Declaration, Key
from cardlang.dsl.lsp.workspace import Workspace
from cardlang.dsl.source import Source, Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax.syntax_errors import RESERVED
from cardlang.dsl.typography import plain

_OWN_COLUMNS = ("name", "copies", *DISPLAY_COLUMNS)


class CannotRename(Exception):
    """The text is the reason, for the author."""


def word_at(source: Source, offset: int) -> Span:
    """It is empty where there is none."""
    text, start, end = source.text, offset, offset
    while start and f"a{text[start - 1]}".isidentifier():
        start -= 1
    while end < len(text) and f"a{text[end]}".isidentifier():
        end += 1
    return Span(source, start, end)


def declarations_at(workspace: Workspace, path: Path, offset: int) -> list[Declaration]:
    """In a part that cannot be read, it goes by the word alone."""
    now = workspace.analysis(path)
    if mention := now.index.at(now.source, offset):
        return now.index.declared.get(mention.key, [])
    if now.stack and not now.stack.game.faults:
        return []
    declared, word = workspace.readable(path).index.declared, word_at(now.source, offset).text
    keys = (Key(space, word) for space in ("value", "define", "step", "rule", "trigger", "column"))
    return next((declared[key] for key in keys if key in declared), [])


def definitions(workspace: Workspace, path: Path, offset: int) -> list[Span]:
    """From a `replace` it goes to the other versions, and from `of` or `use` to that file."""
    analysis = workspace.analysis(path)
    if game := analysis.stack and analysis.stack.game:
        links = [game.header.base] if isinstance(game.header, d.VariantHeader) else []
        links += [item.library for item in game.items if isinstance(item, d.Use)]
        for link, file in zip(links, filter(None, [game.base, *game.libraries]), strict=True):
            if link.span.start <= offset <= link.span.end:
                return [file.header.title.span]
    found = declarations_at(workspace, path, offset)
    # A table that is added to names its type and columns again, but does not declare them.
    spans = [
        one.span for one in (found[:1] if found and found[0].sort in ("value", "column", "cards", "kind") else found)
    ]
    return [span for span in spans if span.source.path != path or not span.start <= offset <= span.end] or spans


def references(workspace: Workspace, path: Path, offset: int) -> list[Span]:
    found = declarations_at(workspace, path, offset)
    spans: dict[tuple[Path | None, int], Span] = {}
    for analysis in _family(workspace, path, found):
        for key, versions in analysis.index.declared.items():
            if any(_place(one.span) == _place(found[0].span) for one in versions):
                spans |= {_place(mention.span): mention.span for mention in analysis.index.of(key)}
    return sorted(spans.values(), key=lambda span: (span.source.name, span.start))


def renamable(workspace: Workspace, path: Path, offset: int) -> list[Declaration]:
    """Raises `CannotRename`."""
    if workspace.is_copy(path):
        raise CannotRename("This is only a copy to look at. Rename it in the file itself.")
    found = declarations_at(workspace, path, offset)
    if not found:
        raise CannotRename("There is no name of your game's own here.")
    space, name, _home = found[0].key
    if (space == "step" and name in RUN_BY_THE_GAME) or (space == "column" and name in _OWN_COLUMNS):
        raise CannotRename(f"`{name}` means something to the language itself.")
    home = found[0].span.source.path
    if home and home.parent == BUNDLED.resolve() and path.parent != home.parent:
        raise CannotRename(f"`{name}` belongs to {home.name}, which comes with cardlang.")
    return found


def renaming(workspace: Workspace, path: Path, offset: int, name: str) -> list[Span]:
    """The places to write the new name in. Raises `CannotRename`, unless the files will mean what they did."""
    found = renamable(workspace, path, offset)
    if not name.isidentifier() or plain(name) != name or name in RESERVED:
        raise CannotRename(f"`{name}` cannot be a name. Use letters, digits and `_`, and no word of the language.")
    if name == found[0].span.text:
        return []
    family, spans = _family(workspace, path, found), references(workspace, path, offset)
    for analysis in family:
        assert analysis.stack
        if broken := next((file for file in analysis.stack.files if file.faults), None):
            raise CannotRename(f"Mend {Path(broken.source.name).name} first: a part of it cannot be read.")
        if name in calls.BUILT_IN or _clashes(analysis, spans, name):
            raise CannotRename(f"There is already a `{name}` in {analysis.path.name} or what it builds on.")
    texts = workspace.texts | _edited(spans, name)
    for analysis in family:
        if len(errors := Analysis(analysis.path, texts).errors) > len(analysis.errors):
            raise CannotRename(f"That name would bring a fault into {analysis.path.name}: {errors[0].message}")
    return spans


def _family(workspace: Workspace, path: Path, found: list[Declaration]) -> list[Analysis]:
    return workspace.building_on(found[0].span.source.path or path, path) if found else []


def _place(span: Span) -> tuple[Path | None, int]:
    return span.source.path, span.start


def _clashes(analysis: Analysis, spans: list[Span], name: str) -> bool:
    """Whether the new name would hide another, or be hidden by one."""
    index, places = analysis.index, set(map(_place, spans))
    renamed = [mention for mention in index.mentions if _place(mention.span) in places]
    keys = {mention.key for mention in renamed}
    rivals = [mention for mention in index.mentions if re.sub("'+$", "", mention.key.name) == name]
    if any(key.space != "local" for key in keys):
        return any(one.key.space != "local" for one in rivals) or any(name in one.scope for one in renamed)
    is_visible = any(not keys.isdisjoint(one.scope.values()) for one in rivals if one.key.space != "column")
    return is_visible or any(name in one.scope for one in renamed)


def _edited(spans: list[Span], name: str) -> dict[Path, str]:
    texts: dict[Path, str] = {}
    for source, start, end in reversed(spans):
        assert source.path
        text = texts.get(source.path, source.text)
        texts[source.path] = text[:start] + name + text[end:]
    return texts
