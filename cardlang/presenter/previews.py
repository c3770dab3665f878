"""A game as a lobby shows it: a few of its cards, and its length and the player's record in words."""

from __future__ import annotations

from collections.abc import Iterator

from cardlang.dsl.i18n.messages import _, _n
from cardlang.interpreter.views.schema import FaceOutline, Outline
from cardlang.table.lobby_interface import Preview, Record


def sample_faces(game: Outline, most: int) -> list[FaceOutline]:
    """Faces from all through the game's card tables, with as many different types, inks and values as may be."""
    left, chosen = list(game["faces"]), list[FaceOutline]()

    def likeness(face: FaceOutline) -> int:
        return sum(
            (face["type"] == other["type"])
            + (face["ink"] == other["ink"])
            + 2 * len(face["values"].items() & other["values"].items())
            for other in chosen
        )

    while left and len(chosen) < most:
        chosen.append(min(reversed(left), key=likeness))
        left.remove(chosen[-1])
    return chosen[::-1]


def facts(preview: Preview) -> list[tuple[str, str]]:
    """Each is a label and its text."""
    return [*_length(preview), (_("Your record"), _record(preview.record))]


def _length(preview: Preview) -> Iterator[tuple[str, str]]:
    """The player's own usual time, or else the author's, or else nothing."""
    if seconds := preview.record.seconds:
        minutes = _roughly(max(1, round(seconds / 60)))
        yield _("Length of your games"), _in_words(minutes, minutes)
    elif preview.game and (stated := preview.game.get("minutes")):
        yield _("Length"), _in_words(*stated)


def _in_words(shortest: int, longest: int) -> str:
    if shortest == longest:
        return _n(shortest, "About a minute", "About {n} minutes")
    return _("{shortest} to {longest} minutes", shortest=shortest, longest=longest)


def _roughly(number: int) -> int:
    step = 1 if number < 15 else 5 if number < 50 else 10 if number < 200 else 50
    return round(number / step) * step


def _record(record: Record) -> str:
    if not record.games:
        return _("No finished game yet")
    parts = [_n(record.games, "1 game", "{n} games"), _n(record.wins, "1 win", "{n} wins")]
    if record.best is not None:
        parts.append(_("best score {n}", n=record.best))
    return _(", ").join(parts)
