"""Converts diagnostics to the protocol's form, each with the quick fix that its hint suggests."""

from __future__ import annotations

import re
from pathlib import Path

from lsprotocol import types as lsp

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.lsp.analysis import Analysis
from cardlang.dsl.lsp.workspace import Workspace
from cardlang.dsl.source import Span

_SUGGESTION = re.compile(r"Did you mean `([^`…]+)`\?")


def diagnostics(workspace: Workspace, path: Path) -> list[tuple[lsp.Diagnostic, str | None]]:
    """Lists a file's diagnostics, each with the replacement text that would fix it, if there is one."""
    analysis = workspace.analysis(path)
    return [(_converted(workspace, analysis, one), _quick_fix(analysis, one)) for one in analysis.diagnostics]


def _quick_fix(analysis: Analysis, diagnostic: Diagnostic) -> str | None:
    found, span = _SUGGESTION.match(diagnostic.hint), diagnostic.span
    return found[1] if found and span and span.text and span.source.name == analysis.source.name else None


def _converted(workspace: Workspace, analysis: Analysis, one: Diagnostic) -> lsp.Diagnostic:
    """A fault in another file is shown on the first line, with a link to it."""
    span, related, message = one.span, list(one.related), one.message
    if span is None or span.source.name != analysis.source.name:
        related[:0] = [(span, one.message)] if span else []
        message = f"In {Path(span.source.name).name}, {span.source.position_of(span)}: {message}" if span else message
        first = re.search(r"^[^\s#].*", analysis.source.text, re.MULTILINE)
        span = Span(analysis.source, *(first.span() if first else (0, 0)))
    # As in a terminal, only the first line of a long declaration is marked.
    span = span._replace(end=min(span.end, span.line_start + len(span.line_text)))
    return lsp.Diagnostic(
        workspace.range_of(span),
        "\n".join(filter(None, [message, one.hint, *one.notes])),
        lsp.DiagnosticSeverity.Error if one.severity == "error" else lsp.DiagnosticSeverity.Warning,
        source="cardlang",
        related_information=[lsp.DiagnosticRelatedInformation(workspace.location(at), words) for at, words in related],
    )
