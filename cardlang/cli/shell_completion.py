"""Tells a shell what may come next on the command line."""

from __future__ import annotations

import glob
import os
from argparse import Action, ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import argcomplete

from cardlang.dsl.diagnostics import GameError
from cardlang.dsl.i18n import messages
from cardlang.dsl.loading.files import SUFFIX, FileLoader, bundled_names
from cardlang.dsl.loading.spreadsheets.reading import SUFFIXES as SPREADSHEET_SUFFIXES
from cardlang.dsl.syntax import declarations as d


def autocomplete(parser: ArgumentParser) -> None:
    """Prints the completions for the shell, and ends the process."""
    completer: Any = _candidates
    argcomplete.autocomplete(parser, always_complete_options=False, default_completer=completer)


def _candidates(prefix: str, action: Action, parsed_args: Namespace, **others: object) -> list[str]:
    # A game that cannot be read has nothing to offer, and a Tab is no time to say why.
    with suppress(GameError):
        if action.dest == "lang":
            return list(messages.LANGUAGES)
        if action.dest == "seats":
            return _seats(prefix, with_people=parsed_args.command == "run")
        if action.dest in ("variants", "variant"):
            return list(_variants(_game(parsed_args), prefix))
        if action.dest == "settings":
            return _settings(_game(parsed_args), parsed_args.variants)
        if action.dest == "cards" and parsed_args.command == "new":
            return _paths(prefix, SPREADSHEET_SUFFIXES)
        if action.dest in ("csv", "html"):
            return _paths(prefix, f".{action.dest}")
        if action.dest == "out":
            return _paths(prefix, ".html")
        if action.dest == "save" or action.metavar == "SAVE":
            return _paths(prefix, "")
        if action.metavar in ("GAME", "FILE"):
            return _paths(prefix, SUFFIX) + ([] if parsed_args.command == "fmt" else list(_bundled(prefix)))
    return []


def _game(options: Namespace) -> str | None:
    return getattr(options, "game", None) or next(iter(getattr(options, "file", None) or []), None)


def _paths(prefix: str, suffix: str | tuple[str, ...]) -> list[str]:
    whole = os.path.expanduser(prefix)
    return [
        prefix + path[len(whole) :] + "/" * os.path.isdir(path)
        for path in sorted(glob.glob(glob.escape(whole) + "*"))
        if path.endswith(suffix) or os.path.isdir(path)
    ]


def _bundled(prefix: str) -> Iterator[str]:
    loader = FileLoader(scenarios=False)
    for name in bundled_names():
        with suppress(GameError):
            if name.startswith(prefix) and not isinstance(loader.open(name).header, d.LibraryHeader):
                yield name


def _variants(game: str | None, prefix: str) -> Iterator[str]:
    root = FileLoader(scenarios=False).open(game).root if game else None
    for name in [*bundled_names(), *_paths(prefix, SUFFIX)]:
        if name.endswith("/"):
            yield name
            continue
        with suppress(GameError):
            file = FileLoader(scenarios=False).open(name)
            if file.base and (root is None or file.root.name == root.name):
                yield name
                # The short name is offered only once it is begun, or each variant would be listed twice.
                if root and prefix and not name.startswith(prefix):
                    yield name.removeprefix(f"{root.name}-")


def _settings(game: str | None, variants: list[str]) -> list[str]:
    from cardlang.dsl.load import FileStack

    if game is None:
        return []
    return [f"{setting.name}=" for setting in FileStack(game, variants, FileLoader(scenarios=False)).rules().settings]


def _seats(prefix: str, *, with_people: bool) -> list[str]:
    from cardlang.bots.registry import KINDS
    from cardlang.table.interface import HUMAN

    settled = prefix[: max(prefix.rfind(","), prefix.rfind("=")) + 1]
    return [settled + kind for kind in [HUMAN] * with_people + list(KINDS)]
