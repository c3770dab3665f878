"""The lines of a log, and how the clauses of one move grow into one sentence."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.values import upper_first
from cardlang.interpreter.views.schema import Part
from cardlang.presenter.sentences import fill, parts_of, text_of
from cardlang.table.room_interface import ChatMessage

MOST_CLAUSES = 3
Tone = Literal["heading", "plain", "quiet", "loud"]


class Line(NamedTuple):
    tone: Tone
    parts: list[Part]
    is_private: bool = False  # Some other viewers are not told it.

    @property
    def text(self) -> str:
        return text_of(marked_private(self.parts) if self.is_private else self.parts)


def marked_private(parts: list[Part]) -> list[Part]:
    return fill(_("For your eyes only: {line}"), line=parts)


def chat_line(message: ChatMessage) -> Line:
    """A line of chat starts with a sign, so that it cannot pass for one of the game's own lines."""
    if message.name is None:
        return Line("quiet", parts_of(message.text))
    who: Part = {"text": message.name} if message.seat is None else {"text": message.name, "seat": message.seat}
    return Line("plain", [{"text": "❝ "}, who, {"text": f": {message.text}"}])


def subject_of(parts: list[Part]) -> int | None:
    """The seat that a sentence starts with, if a verb follows it."""
    if len(parts) < 2 or text_of(parts[:1]) == "Your":
        return None
    return None if re.match(r"['’,:：、的和與]| and ", parts[1]["text"]) else parts[0].get("seat")


class Sentence:
    """A line that may still grow, by more clauses with the same subject and by a note of the points that it earns."""

    def __init__(self, line: Line) -> None:
        self.tone, self.is_private = line.tone, line.is_private
        self.subject = subject_of(line.parts)
        self.note: list[Part] = []  # This follows the last clause, in brackets.
        self._clauses = [line.parts]

    def join(self, line: Line) -> bool:
        """Adds the line as a clause, if that reads well."""
        so_far = text_of(self._clauses[-1])
        if self.subject is None or subject_of(line.parts) != self.subject or line.tone != self.tone:
            return False
        if line.is_private or self.is_private:
            return False
        if len(self._clauses) == MOST_CLAUSES or re.search(r"[!?！？:：]|[.。].", so_far):
            return False
        if re.search(", and |，並", so_far + line.text):
            return False
        self._clauses[-1], self.note = self._last_clause(), []
        self._clauses.append(parts_of(line.parts[1] | {"text": line.parts[1]["text"].lstrip()}, line.parts[2:]))
        return True

    @property
    def line(self) -> Line:
        parts, *others = [*self._clauses[:-1], self._last_clause()] if self.note else self._clauses
        for clause in others:
            template = _("{clause}, and {next}") if clause is others[-1] else _("{clause}, {next}")
            parts = fill(template, clause=parts, next=clause)
        return Line("plain" if self.note and self.tone == "quiet" else self.tone, capitalised(parts), self.is_private)

    def _last_clause(self) -> list[Part]:
        """The last clause with its note, and with no full stop."""
        *start, end = self._clauses[-1]
        clause = parts_of(start, end | {"text": end["text"].rstrip(".。")})
        return fill(_("{what} ({which})"), what=clause, which=self.note) if self.note else clause


def capitalised(parts: list[Part]) -> list[Part]:
    """A player's name is left as they wrote it."""
    return [part if "seat" in part else part | {"text": upper_first(part["text"])} for part in parts[:1]] + parts[1:]
