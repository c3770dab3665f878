"""Tells whoever runs a command, once for each file, that a translation in use cannot be read."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePath

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.source import printable

_EFFECT = "Until it is mended, some or all of the game is shown untranslated."

_listener: Callable[[Diagnostic], object] | None = None
_reported: dict[str, Diagnostic] = {}


def print_with(print_error: Callable[[str], object] | None) -> None:
    """Prints warnings through this function for the rest of the command. With None, the default, none are shown."""
    global _listener
    _listener = (lambda warning: print_error(warning.render())) if print_error else None
    _reported.clear()


@contextmanager
def on_screen(notify: Callable[[str], object]) -> Iterator[None]:
    """Shows warnings through `notify` while a full screen hides what is printed, and prints new ones afterwards."""
    global _listener

    def show(warning: Diagnostic) -> None:
        assert warning.span
        notify(printable(f"{warning.span.place}: {warning.message} {_EFFECT}"))

    outer, earlier, _listener = _listener, len(_reported), show
    for warning in _reported.values():
        show(warning)
    try:
        yield
    finally:
        _listener = outer
        if outer:
            for warning in list(_reported.values())[earlier:]:
                outer(warning)


def report(faults: Sequence[Diagnostic]) -> None:
    """Warns of the first error of one translation. `check` reports the others."""
    first = next((fault for fault in faults if fault.severity == "error"), None)
    if _listener and first and first.span:
        # A save's copy of a file has no folder, so a file is known by its name and its fault.
        key = f"{PurePath(first.span.source.name).name}:{first.span.start}:{first.message}"
        if key not in _reported:
            _reported[key] = first._replace(severity="warning", notes=(_EFFECT,))
            _listener(_reported[key])
