"""Finds the line of a variant that causes a fault in another file, by bisecting the variant's changes."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from functools import cache

from cardlang.dsl.diagnostics import Diagnostic, counted
from cardlang.dsl.loading.changes import Change, flatten
from cardlang.dsl.loading.files import File
from cardlang.dsl.loading.suggestions import quoted
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n

Key = tuple[Span | None, str]
Trial = Callable[[list[Change]], set[Key]]

_ALTERING = d.SetConstant | d.Replace | d.Remove | d.RemoveCards | d.AddColumn | d.Kind | d.Cards | d.Hook
_MOST_PLACES = 3


def key(diagnostic: Diagnostic) -> Key:
    return diagnostic.span, diagnostic.message


def culprits(errors: list[Diagnostic], base_file: File, changes: list[Change], trial: Trial) -> dict[Key, Change]:
    """For each fault in `base_file` that it does not have by itself, finds the change that causes it."""
    own = set(base_file.lineage())
    others = [change for change in changes if change.file not in own and not isinstance(change.node, d.Scenario)]
    # New declarations go first, since the changes may need them.
    others.sort(key=lambda change: isinstance(change.node, _ALTERING))

    @cache
    def faults_with(count: int) -> set[Key]:
        kept = {change.node for change in others[:count]}
        return trial([change for change in changes if change.file in own or change.node in kept])

    def first_seen(wanted: Key) -> int:
        return bisect_left(range(len(others)), True, key=lambda count: wanted in faults_with(count))

    if not others:
        return {}
    return {key(error): others[first_seen(key(error)) - 1] for error in errors if key(error) not in faults_with(0)}


def moved(culprit: n.Node, broken: list[tuple[File, Diagnostic]]) -> Diagnostic:
    """Makes one error at the variant's line, which points to the lines that it breaks."""
    base_file, errors = broken[0][0], [error for _, error in broken]
    places = dict.fromkeys(part for file, error in broken if error.span and (part := _part_at(file, error.span)))
    parts = quoted(places, "and")
    message = f"This line does not fit the rules of {base_file.name}."
    hint = f"Change it, or replace {parts} to suit."
    node = d.unwrap_replace(culprit)
    name = getattr(node, "name", None)
    if isinstance(culprit, d.Remove | d.RemoveCards):
        message = f"This removes something that {base_file.name} still needs."
        hint = f"Keep it, or also replace or remove {parts}."
    elif isinstance(culprit, d.Replace):
        hint = f"Keep to the form of the original, or also replace {parts}."
    elif isinstance(culprit, d.PlayerRange):
        message, hint = f"{base_file.name} does not work for this many players.", errors[0].hint
    elif isinstance(culprit, d.SetConstant):
        hint = f"Give it another value, or replace {parts} to suit."
    if not parts and not isinstance(culprit, d.PlayerRange):
        hint = "Drop this line, or change the other file to suit it."
    related = tuple((span, error.message) for error in errors[:_MOST_PLACES] if (span := error.span))
    more = len(errors) - _MOST_PLACES
    notes = (f"The same goes for {counted(more, 'more place')}.",) if more > 0 else ()
    span = name.span if isinstance(name, n.Name) and not isinstance(culprit, d.Remove) else culprit.span
    return Diagnostic(span, message, hint, related=related, notes=notes)


def _part_at(file: File, span: Span) -> str:
    """The declaration that holds this place, as `replace` would name it."""
    changes = list(flatten([file])) if span.source is file.source else []
    node = next((c.node for c in reversed(changes) if c.node.span.start <= span.start), None)
    node = node and d.unwrap_replace(node)
    word = type(node).__name__.lower()
    if isinstance(node, d.Goal | d.Hint | d.Teams):
        return word
    name = getattr(node, "name", None)
    return f"{word} {name.text}" if isinstance(name, n.Name) and not isinstance(node, d.AddColumn | d.Remove) else ""
