"""Gathers the faults of one load, and keeps quiet about what only follows from them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from cardlang.dsl.diagnostics import Diagnostic, GameError, RequestError
from cardlang.dsl.loading.budget import Overrun
from cardlang.dsl.loading.files import File, names_within_reach
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import nodes as n

MOST_SHOWN = 50
_LONGEST_QUOTE = 70


class FaultCollector:
    """A `GameError` without diagnostics drops the thing in hand, for a fault that is already noted."""

    def __init__(self, files: list[File]) -> None:
        self._errors: dict[tuple[Span | None, str], Diagnostic] = {}
        self.faulty: set[str] = set()  # declared, but wrongly: no use of these is judged
        self.lost: set[str] = set()  # perhaps declared in lines that could not be followed
        self.lost_library = False
        for file in files:
            self._errors |= {(error.span, error.message): error for error in file.faults}
            self.lost |= file.lost_names
            if file.lost_names:
                beside = set(names_within_reach(file.source)) - {other.name for other in files}
                starts = (error.span.line_text.split()[:1] for error in file.faults if error.span)
                self.lost_library |= ["use"] in starts or bool(beside & file.lost_names)

    @property
    def errors(self) -> list[Diagnostic]:
        return list(self._errors.values())

    def note(self, error: GameError) -> None:
        for found in error.diagnostics:
            self._errors.setdefault((found.span, found.message), tidied(found))
            if len(self._errors) > MOST_SHOWN:
                raise too_many()

    @contextmanager
    def collecting(self, name: str | None = None) -> Iterator[None]:
        """Notes a fault and goes on with the next thing. `name` is what is being declared."""
        try:
            yield
        except RequestError:
            raise
        except GameError as error:
            if name:
                self.faulty.add(name)
            self.note(error)

    def lose(self, node: n.Node) -> None:
        self.lost.update(part.text for part in n.walk(node) if isinstance(part, n.Name))

    def skip_faulty(self, name: str) -> None:
        if name in self.faulty:
            raise GameError

    def skip_lost(self, name: str) -> None:
        """For a name that was not found."""
        if self.lost_library or name in self.faulty or name in self.lost or name.rstrip("'") in self.lost:
            raise GameError


def too_many() -> Overrun:
    return Overrun(
        None, f"There are more than {MOST_SHOWN} faults, so checking stopped.", "Mend these and check again."
    )


def gathered(errors: list[Diagnostic]) -> list[Diagnostic]:
    """A name that was never declared is one fault, however many lines use it. A misspelling is one each time."""
    groups: dict[object, list[Diagnostic]] = {}
    for error in errors:
        is_undeclared = error.message.startswith("There is no ") and not error.hint.startswith("Did you mean")
        groups.setdefault((error.message, error.hint) if is_undeclared else error, []).append(error)
    return [
        first._replace(related=first.related + tuple((e.span, "It is used here too.") for e in rest[:2] if e.span))
        for first, *rest in groups.values()
    ]


def tidied(diagnostic: Diagnostic) -> Diagnostic:
    """Without the marks on private names, and with long quotations cut short."""

    def quote(match: re.Match[str]) -> str:
        text = match[1].rstrip("'")
        return f"`{text[:_LONGEST_QUOTE]}…`" if len(text) > _LONGEST_QUOTE else f"`{text}`"

    message, hint = (re.sub(r"`([^`]*)`", quote, text) for text in (diagnostic.message, diagnostic.hint))
    return diagnostic._replace(message=message, hint=hint)
