"""Collects the faults of one load, and suppresses those that only follow from an earlier one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from cardlang.dsl.diagnostics import Diagnostic, GameError, RequestError
from cardlang.dsl.loading.budget import LimitExceeded
from cardlang.dsl.loading.files import File, reachable_names
from cardlang.dsl.loading.spreadsheets.remarks import KEEP_HINT
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import nodes as n

MOST_SHOWN = 50
_LONGEST_QUOTE = 70


class FaultCollector:
    """An empty `GameError` abandons the current item silently, because its cause is already reported."""

    def __init__(self, files: list[File]) -> None:
        self._errors: dict[tuple[Span | None, str], Diagnostic] = {}
        self.faulty: set[str] = set()  # These names are declared wrongly, so their uses are not checked.
        self.lost: set[str] = set()  # These names may be declared in lines that could not be read or applied.
        self.lost_library = False
        self._is_collecting = True
        self._remarks = {name: heading for file in files for name, heading in file.remarks.items()}
        for file in files:
            self._errors |= {(error.span, error.message): error for error in file.faults}
            self.lost |= file.lost_names
            if file.lost_names:
                beside = set(reachable_names(file.source)) - {other.name for other in files}
                starts = (error.span.line_text.split()[:1] for error in file.faults if error.span)
                self.lost_library |= ["use"] in starts or bool(beside & file.lost_names)

    @property
    def errors(self) -> list[Diagnostic]:
        return list(self._errors.values())

    def note(self, error: GameError) -> None:
        if not self._is_collecting:
            raise error
        for found in error.diagnostics:
            self._errors.setdefault((found.span, found.message), for_display(self._with_remarks(found)))
            if len(self._errors) > MOST_SHOWN:
                raise too_many_faults()

    def _with_remarks(self, error: Diagnostic) -> Diagnostic:
        """Explains a name that is missing because its column was left out, whichever sort of line needs it."""
        name = error.span.text if error.span else ""
        if name not in self._remarks or not re.search(rf"\bno (?:\w+ )*`{re.escape(name)}`", error.message):
            return error
        heading = self._remarks[name], "This column is taken for private remarks, so it is left out."
        return error._replace(hint=KEEP_HINT, related=(*error.related, heading))

    @contextmanager
    def collecting(self, name: str | None = None) -> Iterator[None]:
        """Records a fault raised in the block, and goes on after it. `name` is the name being declared."""
        try:
            yield
        except RequestError:
            raise
        except GameError as error:
            if name and self._is_collecting:
                self.faulty.add(name)
            self.note(error)

    @contextmanager
    def raising_at_once(self) -> Iterator[None]:
        """Lets the first fault in the block end it, unrecorded."""
        before, self._is_collecting = self._is_collecting, False
        try:
            yield
        finally:
            self._is_collecting = before

    def lose(self, node: n.Node) -> None:
        self.lost.update(part.text for part in n.walk(node) if isinstance(part, n.Name))

    def skip_faulty(self, name: str) -> None:
        if name in self.faulty:
            raise GameError

    def skip_lost(self, name: str) -> None:
        """Abandons the current item silently if an earlier fault may be why this name was not found."""
        if self.lost_library or name in self.faulty or name in self.lost or name.rstrip("'") in self.lost:
            raise GameError


def too_many_faults() -> LimitExceeded:
    return LimitExceeded(
        None, f"There are more than {MOST_SHOWN} faults, so checking stopped.", "Mend these and check again."
    )


def merge_undeclared(errors: list[Diagnostic]) -> list[Diagnostic]:
    """Merges all uses of one undeclared name into one error. Each misspelling stays an error of its own."""
    groups: dict[object, list[Diagnostic]] = {}
    for error in errors:
        is_undeclared = error.message.startswith("There is no ") and not error.hint.startswith("Did you mean")
        groups.setdefault((error.message, error.hint) if is_undeclared else error, []).append(error)
    return [
        first._replace(related=first.related + tuple((e.span, "It is used here too.") for e in rest[:2] if e.span))
        for first, *rest in groups.values()
    ]


def for_display(diagnostic: Diagnostic) -> Diagnostic:
    """Removes the suffixes that keep private names apart, and shortens long quotations."""

    def quote(match: re.Match[str]) -> str:
        text = match[1].rstrip("'")
        return f"`{text[:_LONGEST_QUOTE]}…`" if len(text) > _LONGEST_QUOTE else f"`{text}`"

    message, hint = (re.sub(r"`([^`]*)`", quote, text) for text in (diagnostic.message, diagnostic.hint))
    return diagnostic._replace(message=message, hint=hint)
