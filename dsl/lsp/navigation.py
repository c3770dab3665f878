"""Finds where a name is declared and where it is used."""

from __future__ import annotations

from pathlib import Path

from cardlang.dsl.lsp.analysis import Analysis
from cardlang.dsl.lsp.declared_names import Declaration, Key
from cardlang.dsl.lsp.workspace import Workspace
from cardlang.dsl.source import Source, Span


def word_at(source: Source, offset: int) -> Span:
    """The word at this offset. The span is empty if there is none."""
    text, start, end = source.text, offset, offset
    while start and f"a{text[start - 1]}".isidentifier():
        start -= 1
    while end < len(text) and f"a{text[end]}".isidentifier():
        end += 1
    return Span(source, start, end)


def declarations_at(workspace: Workspace, path: Path, offset: int) -> list[Declaration]:
    """The declarations of the name at this offset. Where the file does not parse, it is looked up by spelling alone."""
    now = workspace.analysis(path)
    if reference := now.index.at(now.source, offset):
        return now.index.declared.get(reference.key, [])
    if now.stack and not now.stack.game.faults:
        return []
    declared, word = workspace.readable(path).index.declared, word_at(now.source, offset).text
    keys = (Key(namespace, word) for namespace in ("value", "define", "step", "rule", "trigger", "column"))
    return next((declared[key] for key in keys if key in declared), [])


def definitions(workspace: Workspace, path: Path, offset: int) -> list[Span]:
    """Where "go to definition" leads: from a `replace` to the other versions, and from `of` or `use` to that file."""
    analysis = workspace.analysis(path)
    if game := analysis.stack and analysis.stack.game:
        for link, file in game.parents.items():
            if link.span.start <= offset <= link.span.end:
                return [file.header.title.span]
    reference = analysis.index.at(analysis.source, offset)
    if reference and (effects := analysis.index.effects_behind(reference.key)):
        return [effect.cards.span for effect in effects]
    found = declarations_at(workspace, path, offset)
    # A table that is added to names its type and columns again, but does not declare them.
    spans = [
        one.span for one in (found[:1] if found and found[0].sort in ("value", "column", "cards", "kind") else found)
    ]
    return [span for span in spans if span.source.path != path or not span.start <= offset <= span.end] or spans


def references(workspace: Workspace, path: Path, offset: int) -> list[Span]:
    found = declarations_at(workspace, path, offset)
    spans: dict[tuple[Path | None, int], Span] = {}
    for analysis in dependent_files(workspace, path, found):
        for key, versions in analysis.index.declared.items():
            if any(location_key(one.span) == location_key(found[0].span) for one in versions):
                spans |= {location_key(reference.span): reference.span for reference in analysis.index.of(key)}
    return sorted(spans.values(), key=lambda span: (span.source.name, span.start))


def dependent_files(workspace: Workspace, path: Path, found: list[Declaration]) -> list[Analysis]:
    return workspace.dependents_of(found[0].span.source.path or path, path) if found else []


def location_key(span: Span) -> tuple[Path | None, int]:
    return span.source.path, span.start
