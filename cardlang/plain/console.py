"""Prints lines, and reads a player's answers: numbers, or words that are commands."""

from __future__ import annotations

import os
import re
import select
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.source import printable
from cardlang.table.interface import Refused

_CLEAR_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


class Quit(Exception):
    pass


class EndOfInput(Quit):
    pass


class Back(Exception):
    """The last pick is to be taken back."""


class TableChanged(Exception):
    """The question that was being asked no longer applies."""


class Entry(NamedTuple):
    label: str
    act: Callable[[], object]


class Word(NamedTuple):
    """A command that is typed in place of a number."""

    meaning: str
    act: Callable[..., object]
    takes_text: bool = False  # It is given the rest of the line.


def say(*texts: str) -> None:
    for text in texts:
        for line in text.split("\n"):
            # A screen reader would spell out the log's arrows.
            print(printable(re.sub(r" ?→ ?", _(" to "), line)))
    sys.stdout.flush()


@contextmanager
def attempt() -> Iterator[None]:
    """Ends the block quietly if its question is dropped, and prints the reason if it is refused."""
    try:
        with suppress(Back, TableChanged):
            yield
    except Refused as refusal:
        say(str(refusal))


def is_typed() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def clear() -> None:
    if not sys.stdout.isatty():
        return
    from rich.console import Console

    # Rich's own `clear` leaves the scrollback, and on the classic Windows console it only moves the cursor.
    if Console().legacy_windows:
        sys.stdout.flush()
        os.system("cls")
    else:
        print(_CLEAR_SCREEN_AND_SCROLLBACK, end="", flush=True)


def has_a_line() -> bool:
    """Whether a person has typed something that waits to be read."""
    if not is_typed():
        return False
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.kbhit()
    with suppress(OSError):
        if os.tcgetpgrp(sys.stdin.fileno()) != os.getpgrp():
            return False  # A process in the background would be stopped if it read.
    return bool(select.select([sys.stdin], [], [], 0)[0])


def read(prompt: str, meanwhile: Callable[[], None] | None = None) -> str:
    """`meanwhile` is called again and again while a person types."""
    # Where no Enter is echoed, or news may come first, the prompt ends its own line.
    is_echoed = is_typed() and sys.stdout.isatty() and not meanwhile
    print(printable(prompt), end=" " if is_echoed else "\n", flush=True)
    while meanwhile and is_typed() and not has_a_line():
        meanwhile()
    return next_line(is_echoed)


def next_line(is_echoed: bool = False) -> str:
    try:
        line = sys.stdin.readline() if sys.stdin else ""
    except OSError:
        line = ""
    if not line:
        print(end="\n" * is_echoed)
        raise EndOfInput
    return line.strip()


def numbers_in(answer: str) -> list[int]:
    """The numbers in an answer. It is empty if the answer has anything else in it."""
    parts = re.findall(r"[^\s,.、。]+", unicodedata.normalize("NFKC", answer))
    return [int(part) for part in parts] if all(re.fullmatch("[0-9]{1,9}", part) for part in parts) else []


class Asker:
    """Asks for numbers. A player may also type one of its `words` at any question."""

    def __init__(self, words: Mapping[str, Word] | None = None, guide: Callable[[], Iterable[str]] = tuple) -> None:
        """`guide` gives the lines that help begins with."""
        self.guide = guide
        self.words = {
            "help": Word(_("read this help"), self._help),
            **(words or {}),
            "quit": Word(_("leave"), _quit),
        }

    def numbers(self, heading: str, labels: Sequence[str], *, several: bool = False) -> list[int]:
        """Prints the labels as a numbered list, and returns the indexes of those that are chosen."""
        menu = [heading, *(f"{number}. {label}" for number, label in enumerate(labels, 1))]
        prompt = _("Choose 1 to {n}:", n=len(labels)) if len(labels) > 1 else _("Choose 1:")
        say(*menu)
        while True:
            answer = self.read(prompt)
            numbers = numbers_in(answer)
            if not answer:
                say(*menu)
            elif self.obey(answer):
                pass
            elif not numbers or not all(1 <= number <= len(labels) for number in numbers):
                say(_("That is not one of the choices. Type its number, or help."))
            elif len(numbers) > 1 and not several:
                say(_("One number, please."))
            else:
                return [number - 1 for number in numbers]

    def one(self, heading: str, labels: Sequence[str]) -> int:
        return self.numbers(heading, labels)[0]

    def do(self, heading: str, entries: Sequence[Entry]) -> None:
        entries[self.one(heading, [entry.label for entry in entries])].act()

    def agrees(self, question: str) -> bool:
        return self.one(question, [_("Yes"), _("No")]) == 0

    def read(self, prompt: str) -> str:
        return read(prompt)

    def obey(self, answer: str) -> bool:
        """Carries out the command in `answer`. Returns False if it is not one of the `words`."""
        name, *rest = answer.split(maxsplit=1) or [""]
        name = unicodedata.normalize("NFKC", name).lower()
        word = self.words.get({"?": "help", "q": "quit"}.get(name, name))
        if word is None or (rest and not word.takes_text):
            return False
        try:
            word.act(*(rest or [""] if word.takes_text else []))
        except Refused as refusal:
            say(str(refusal))
        return True

    def _help(self) -> None:
        say(*self.guide())
        say(_("Type the number of a choice, then Enter. Enter alone repeats the choices. Or type one of these words:"))
        say(*(labelled(name, word.meaning) for name, word in self.words.items()))


def labelled(what: str, which: str) -> str:
    return _("{what}: {which}", what=what, which=which) if which else what


def go_back() -> None:
    raise Back


def _quit() -> None:
    raise Quit
