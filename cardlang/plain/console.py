"""Lines out, and numbers or words in."""

from __future__ import annotations

import re
import sys
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from cardlang.dsl.lang import _
from cardlang.dsl.source import printable
from cardlang.table.protocol import Refused

_CLEAR_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


class Quit(Exception):
    pass


class EndOfInput(Quit):
    pass


class Entry(NamedTuple):
    label: str
    act: Callable[[], object]


class Word(NamedTuple):
    """A command that is typed in place of a number."""

    meaning: str
    act: Callable[[], object]


def say(*texts: str) -> None:
    for text in texts:
        for line in text.split("\n"):
            # A screen reader would spell out the log's arrows.
            print(printable(re.sub(r" ?→ ?", _(" to "), line)))
    sys.stdout.flush()


def is_typed() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def clear() -> None:
    if sys.stdout.isatty():
        print(_CLEAR_SCREEN_AND_SCROLLBACK, end="", flush=True)


def read(prompt: str) -> str:
    # Where no Enter is echoed, the prompt ends its own line.
    is_echoed = is_typed() and sys.stdout.isatty()
    print(printable(prompt), end=" " if is_echoed else "\n", flush=True)
    try:
        line = sys.stdin.readline() if sys.stdin else ""
    except OSError:
        line = ""
    if not line:
        print(end="\n" * is_echoed)
        raise EndOfInput
    return line.strip()


def numbers_in(answer: str) -> list[int]:
    """Empty unless there are only numbers."""
    parts = re.findall(r"[^\s,.、。]+", unicodedata.normalize("NFKC", answer))
    return [int(part) for part in parts] if all(re.fullmatch("[0-9]{1,9}", part) for part in parts) else []


class Asker:
    """Asks for numbers. Its `words` are answered along the way."""

    def __init__(self, words: Mapping[str, Word] | None = None) -> None:
        self.words = {
            "help": Word(_("list these words"), self._help),
            **(words or {}),
            "quit": Word(_("leave"), _quit),
        }

    def numbers(self, heading: str, labels: Sequence[str], *, several: bool = False) -> list[int]:
        """Which of the labels, counting from 0."""
        menu = [heading, *(f"{number}. {label}" for number, label in enumerate(labels, 1))]
        prompt = _("Choose 1 to {n}:", n=len(labels)) if len(labels) > 1 else _("Choose 1:")
        say(*menu)
        while True:
            answer = read(prompt)
            numbers = numbers_in(answer)
            if not answer:
                say(*menu)
            elif word := self._word(answer):
                try:
                    word.act()
                except Refused as refusal:
                    say(str(refusal))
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

    def _word(self, answer: str) -> Word | None:
        answer = unicodedata.normalize("NFKC", answer).lower()
        return self.words.get({"?": "help", "q": "quit"}.get(answer, answer))

    def _help(self) -> None:
        say(_("Type the number of a choice, then Enter. Enter alone repeats the choices. Or type one of these words:"))
        say(*(labelled(name, word.meaning) for name, word in self.words.items()))


def labelled(what: str, which: str) -> str:
    return _("{what}: {which}", what=what, which=which) if which else what


def _quit() -> None:
    raise Quit
