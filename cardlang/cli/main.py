"""Reads the command line and hands over to a command."""

from __future__ import annotations

import argparse
import importlib
import io
import os
import re
import sys
from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NoReturn

from cardlang.dsl.diagnostics import GameError, RequestError, suggest
from cardlang.dsl.files import SUFFIX, bundled_names
from cardlang.dsl.source import printable
from cardlang.interpreter.faults import RuleError

FINE, FAULT, WRONG_USAGE = 0, 1, 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.command is None:
        parser.print_help()
        return FINE
    try:
        # Each command imports only what it needs, to start quickly.
        status: int = importlib.import_module(f"cardlang.cli.{options.command}_command").main(options)
        sys.stdout.flush()
    except (GameError, RuleError) as error:
        print(error, file=sys.stderr)
        return WRONG_USAGE if isinstance(error, RequestError) else FAULT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAULT
    return status


class _Parser(argparse.ArgumentParser):
    """Names the command or option that was probably meant."""

    def __init__(self, **settings: Any) -> None:
        self.flags: list[str] = []
        self.commands: list[str] = []
        super().__init__(**settings)

    def add_argument(self, *names: str, **settings: Any) -> argparse.Action:
        self.flags += [name for name in names if name.startswith("-")]
        return super().add_argument(*names, **settings)

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        words = list(sys.argv[1:] if args is None else args)
        if self.commands:
            words = words[:1]
            if words and not words[0].startswith("-") and words[0] not in self.commands:
                is_game = words[0].endswith(SUFFIX) or words[0] in bundled_names()
                hint = f"To play it: cardlang run {words[0]}" if is_game else suggest(words[0], self.commands)
                self.error(f"there is no command called `{words[0]}`. {hint or 'See: cardlang --help'}")
        for word in takewhile("--".__ne__, words):
            flag = word.partition("=")[0]
            if re.fullmatch(r"--?[^\W\d][\w-]*", flag) and flag not in self.flags:
                self.error(f"there is no option `{flag}` here. {suggest(flag, self.flags)}".rstrip())
        return super().parse_known_args(args, namespace)

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="cardlang",
        description="Write down a card game like a rulebook, and play it.",
        epilog="To play now: cardlang run terra",
        allow_abbrev=False,
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, subject: str | None) -> argparse.ArgumentParser:
        parser.commands.append(name)
        one = commands.add_parser(name, help=summary, description=summary.capitalize() + ".", allow_abbrev=False)
        what = "a .game file, or the name of a bundled game"
        if subject:
            one.add_argument(subject.lower(), metavar=subject, nargs="+" if subject == "FILE" else None, help=what)
            one.add_argument("--players", type=_positive, metavar="N", help="how many play")
            one.add_argument(
                "--with",
                dest="variants",
                action="append",
                default=[],
                metavar="VARIANT",
                help="add a variant (repeatable)",
            )
            one.add_argument(
                "--set",
                dest="settings",
                action="append",
                default=[],
                type=_assignment,
                metavar="NAME=VALUE",
                help="change a setting (repeatable)",
            )
        return one

    run = command("run", "play a game against bots", "GAME")
    run.add_argument("--seats", help="who sits where, such as Ann=human,normal,random (default: you and normal bots)")
    run.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same deal")
    command("list", "show the bundled games and their variants", None)
    check = command("check", "look for faults at every player count, then play a few trial games", "FILE")
    check.add_argument("--json", action="store_true", help="print the findings as JSON")
    command("test", "run a file's scenarios", "FILE")
    new = command("new", "start a game of your own, or a house rule", None)
    new.add_argument("name", metavar="NAME", help="the file to make; .game is added")
    new.add_argument("--of", metavar="GAME", help="make a house rule for this game")
    fmt = command("fmt", "tidy the layout of game files", None)
    fmt.add_argument("file", metavar="FILE", nargs="+", help="a .game file, which is rewritten")
    fmt.add_argument("--check", action="store_true", help="change nothing, and say which files are untidy")
    rules = command("rules", "print the rules in force, as a rule sheet", "GAME")
    rules.add_argument("--diff", action="store_true", help="list only what the variants and settings change")
    rules.add_argument("--markdown", action="store_true", help="print Markdown")
    simulate = command("simulate", "let bots play many games, and count what happens", "GAME")
    simulate.add_argument("--games", type=_positive, default=1000, metavar="N", help="how many (default: 1000)")
    simulate.add_argument("--seats", help="a bot for each seat, or one for all: random or normal (default: random)")
    simulate.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same figures")
    simulate.add_argument("--jobs", type=_positive, metavar="N", help="how many cores to use (default: all)")
    simulate.add_argument("--json", action="store_true", help="print the figures as JSON")
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or len(text) > 12 or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, 1 or more")
    return int(text)


def _assignment(text: str) -> tuple[str, str]:
    name, sign, value = text.partition("=")
    if not sign:
        raise argparse.ArgumentTypeError(f"write NAME=VALUE, such as {text}=6")
    return name.strip(), value.strip()
