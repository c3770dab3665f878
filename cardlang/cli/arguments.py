"""The commands and their options."""

from __future__ import annotations

import argparse
import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any, NoReturn

from cardlang import shell_quoting
from cardlang.dsl.diagnostics import suggest
from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.loading.files import SUFFIX, bundled_names
from cardlang.dsl.source import printable


class Parser(argparse.ArgumentParser):
    """An argument parser that suggests the command or option that was probably meant."""

    def __init__(self, **settings: Any) -> None:
        self.flags: list[str] = []
        self.commands: dict[str, Parser] = {}
        super().__init__(allow_abbrev=False, add_help=False, **settings)
        self.add_argument("-h", "--help", action="help", help=_("show this help"))
        about = _("en or zh-TW (default: as your locale says)")
        self.add_argument("--lang", type=_language, default=argparse.SUPPRESS, metavar="LANGUAGE", help=about)

    def add_argument(self, *names: str, **settings: Any) -> argparse.Action:
        self.flags += [name for name in names if name.startswith("-")]
        return super().add_argument(*names, **settings)

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        words = list(takewhile("--".__ne__, args or []))
        if self.commands:
            for index, (before, word) in enumerate(pairwise(["", *words])):
                if not word.startswith("-") and before != "--lang":
                    self._check_command(word)
                    del words[index:]
                    break
        for word in words:
            flag = word.partition("=")[0]
            if re.fullmatch(r"--?[^\W\d][\w-]*", flag) and flag not in self.flags:
                self.error(f"{_('there is no option `{flag}` here.', flag=flag)} {suggest(flag, self.flags)}".rstrip())
        return super().parse_known_args(args, namespace)

    def _check_command(self, word: str) -> None:
        if word not in self.commands:
            is_game = word.endswith(SUFFIX) or word in bundled_names()
            to_play = _("To play it: cardlang run {game}", game=shell_quoting.quote(word))
            hint = to_play if is_game else suggest(word, self.commands)
            message = _("there is no command called `{word}`.", word=word)
            self.error(f"{message} {hint or _('See: cardlang --help')}")

    def error(self, message: str) -> NoReturn:
        if message.startswith("unrecognized arguments") and message.endswith(SUFFIX):
            message += ". " + _("Put quotes round a name that has spaces in it.")
        super().error(printable(message))


class _Version(argparse.Action):
    """Looks the version up only when it is asked for, since that would slow every start."""

    def __call__(self, parser: argparse.ArgumentParser, *unused: Any, **also_unused: Any) -> NoReturn:
        from importlib.metadata import version

        print("cardlang", version("cardlang"))
        parser.exit()


def requested_language(words: Sequence[str]) -> str | None:
    asked = [word for before, word in pairwise(words) if before == "--lang"]
    asked += [word.removeprefix("--lang=") for word in words if word.startswith("--lang=")]
    return _known_language(asked[-1]) if asked else None


def parser() -> Parser:
    top = Parser(
        prog="cardlang",
        description=_("Write down a card game like a rulebook, and play it."),
        epilog=_("With no command, it opens the lobby."),
    )
    top.add_argument("--version", action=_Version, nargs=0, default=argparse.SUPPRESS, help=_("show the version"))
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, subject: str | None = None) -> Parser:
        top.commands[name] = sub = commands.add_parser(name, help=summary, description=summary.capitalize())
        if subject:
            _add_game(sub, subject, sweeps=name in ("simulate", "compare"))
        return sub

    run = command("run", _("play a game"), "GAME")
    run.add_argument(
        "--seats", help=_("who sits where, such as Ann=human,normal,random (default: you and normal bots)")
    )
    run.add_argument("--watch", action="store_true", help=_("open the workshop, which reloads the game as you save it"))
    resume = command("resume", _("go on with a saved game"))
    resume.add_argument("file", metavar="SAVE", nargs="?", help=_("a save (default: the latest unfinished game)"))
    for sub in (run, resume):
        sub.add_argument("--browser", action="store_true", help=_("play alone in a browser, in place of the terminal"))
    replay = command("replay", _("step through a saved game"))
    replay.add_argument("file", metavar="SAVE", help=_("a save"))
    replay.add_argument("--json", action="store_true", help=_("print its length and result as JSON"))
    host = command("host", _("open a table for friends, with a link for each seat"), "GAME")
    _add_hosting(host)
    join = command("join", _("sit at a friend's table"))
    join.add_argument("link", metavar="LINK", nargs="?", help=_("from the host (default: it is asked for)"))
    join.add_argument(
        "--name", help=_("what the others see you as, if your seat has no name or the game has not begun")
    )
    join.add_argument("--cert", metavar="FILE", help=_("trust this certificate of the host's own making"))
    for sub in (run, host):
        sub.add_argument("--seed", type=int, metavar="N", help=_("the same seed gives the same deal"))
        sub.add_argument("--save", type=Path, metavar="FILE", help=_("keep the game in this new file"))
    for sub in (top, run, resume, replay, host, join):
        about = _("numbered prompts in place of the screen, for screen readers and pipes")
        sub.add_argument("--plain", action="store_true", default=False if sub is top else argparse.SUPPRESS, help=about)
    command("list", _("show the bundled games and their variants"))
    check = command("check", _("look for faults at every player count, then play a few trial games"), "FILE")
    check.add_argument("--json", action="store_true", help=_("print JSON"))
    command("test", _("run a file's scenarios"), "FILE")
    new = command("new", _("start a game of your own, or a house rule"))
    new.add_argument("name", metavar="NAME", help=_("the file to make; .game is added"))
    new.add_argument("--of", metavar="GAME", help=_("make a house rule for this game"))
    new.add_argument("--cards", metavar="FILE", help=_("make a game with the cards in this .csv or .xlsx file"))
    fmt = command("fmt", _("tidy the layout of game files"))
    fmt.add_argument("file", metavar="FILE", nargs="+", help=_("a .game file, which is rewritten"))
    fmt.add_argument("--check", action="store_true", help=_("change nothing, and say which files are untidy"))
    rules = command("rules", _("print the rules in force, as a rule sheet"), "GAME")
    rules.add_argument("--full", action="store_true", help=_("work through every step of the rules"))
    rules.add_argument("--diff", action="store_true", help=_("list only what the variants and settings change"))
    rules.add_argument("--markdown", action="store_true", help=_("print Markdown"))
    printout = command("print", _("write a page with the rules and the cards, to print and cut out"), "GAME")
    printout.add_argument("--out", type=Path, required=True, metavar="FILE", help=_("the .html file to write"))
    printout.add_argument("--backs", action="store_true", help=_("add the backs, for printing on both sides"))
    printout.add_argument("--diff", action="store_true", help=_("print only what the variants and settings change"))
    for sub in (rules, printout):
        sub.add_argument("--since", metavar="GAME", help=_("give only what differs from this earlier copy"))
    simulate = command("simulate", _("let bots play many games, and count what happens"), "GAME")
    compare = command("compare", _("find out what a house rule does to a game"), "GAME")
    compare.add_argument("variant", metavar="VARIANT", help=_("a variant, an edited copy of the game, or NAME=VALUE"))
    for sub in (simulate, compare):
        _add_simulation(sub)
    lsp = command("lsp", _("serve an editor, by the Language Server Protocol"))
    lsp.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)  # Some editors pass it.
    completion = command("completion", _("print the script that lets a shell complete commands and game names"))
    completion.add_argument("shell", choices=("bash", "zsh", "fish"), help=_("your shell"))
    return top


def _add_hosting(sub: Parser) -> None:
    about = _("who sits where, such as Ann=human,Bo=human,normal (default: a person in every seat)")
    sub.add_argument("--seats", help=about)
    sub.add_argument("--port", type=_port, metavar="N", help=_("default: 7420, or the next that is free"))
    about = _("let other computers in: at this address of yours, or at all of them")
    sub.add_argument("--listen", nargs="?", const="0.0.0.0", metavar="ADDRESS", help=about)
    sub.add_argument("--url", metavar="URL", help=_("what the links begin with, such as a tunnel's address"))
    sub.add_argument("--cert", metavar="FILE", help=_("encrypt with this TLS certificate"))
    sub.add_argument("--key", metavar="FILE", help=_("the certificate's key"))


def _add_simulation(sub: Parser) -> None:
    about = _("how many (default: 1000, or as many as fit in a minute)")
    sub.add_argument("--games", type=_positive, metavar="N", help=about)
    about = _("a bot for each seat or for all: random, quick, normal or strong (default: quick; random with --json)")
    sub.add_argument("--seats", help=about)
    sub.add_argument("--seed", type=int, metavar="N", help=_("the same seed gives the same figures"))
    sub.add_argument("--jobs", type=_positive, metavar="N", help=_("how many cores to use (default: all)"))
    sub.add_argument("--scheduler", metavar="ADDRESS", help=_("play on the Dask cluster at this address"))
    sub.add_argument("--json", action="store_true", help=_("print JSON"))
    sub.add_argument("--csv", type=Path, metavar="FILE", help=_("write a row for each game"))
    sub.add_argument("--html", type=Path, metavar="FILE", help=_("write a page of plots"))


def _add_game(sub: Parser, subject: str, *, sweeps: bool) -> None:
    what = _("a .game file, or the name of a bundled game")
    sub.add_argument(subject.lower(), metavar=subject, nargs="+" if subject == "FILE" else None, help=what)
    about = _("how many play, or a range to try, such as 3..6") if sweeps else _("how many play")
    sub.add_argument("--players", type=_counts if sweeps else _positive, metavar="N", help=about)
    repeated: dict[str, Any] = {"action": "append", "default": []}
    sub.add_argument("--with", dest="variants", metavar="VARIANT", help=_("add a variant (repeatable)"), **repeated)
    about = _("change a setting, or try a range such as 5..9") if sweeps else _("change a setting (repeatable)")
    sub.add_argument("--set", dest="settings", type=assignment, metavar="NAME=VALUE", help=about, **repeated)


def _known_language(text: str) -> str | None:
    return next((name for name in messages.LANGUAGES if name.lower() == text.lower().replace("_", "-")), None)


def _language(text: str) -> str:
    if language := _known_language(text):
        return language
    raise argparse.ArgumentTypeError(f"the languages are {' and '.join(messages.LANGUAGES)}, not {text!r}")


def _positive(text: str) -> int:
    if text.isdecimal() and len(text) > 12:
        raise argparse.ArgumentTypeError(_("{text} is too large", text=repr(text)))
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(_("{text} is not a whole number, 1 or more", text=repr(text)))
    return int(text)


def _port(text: str) -> int:
    if not re.fullmatch("[0-9]{1,5}", text) or int(text) > 65_535:
        raise argparse.ArgumentTypeError(_("a port is a number from 0 to 65535"))
    return int(text)


def _counts(text: str) -> range:
    least, dots, most = re.sub(r"(?<=\d)[-–～~](?=\d)", "..", text).partition("..")
    if counts := range(_positive(least), _positive(most if dots else least) + 1):
        return counts
    raise argparse.ArgumentTypeError(_("Write the smaller number first: {range}", range=f"{most}..{least}"))


def assignment(text: str) -> tuple[str, str]:
    from cardlang.dsl.loading.settings import CommandLineValue

    # A Chinese keyboard gives the full-width sign.
    if parts := re.fullmatch(r"\s*([^=＝\s][^=＝]*)[=＝](.*)", text, re.DOTALL):
        return parts[1].strip(), CommandLineValue(parts[2].strip())
    name, number = re.search(r"[^\W\d]\w*", text), re.search(r"(?<!\w)-?\d+", text)
    example = f"{name[0] if name else 'target'}={number[0] if number else 6}"
    raise argparse.ArgumentTypeError(_("write NAME=VALUE, such as {example}", example=example))
