"""Which cards are printed, how many of each, and what may go wrong with them."""

from __future__ import annotations

import base64
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cardlang.dsl.rule_sheet.printing import wrapped
from cardlang.interpreter.views.schema import Outline
from cardlang.presenter.faces import FaceLook, looks_of
from cardlang.web import pictures

PER_SHEET = 9
# What a card holds in the smallest type of `page/shrink.js`, beside its corner and its icon.
_COLUMNS, _LINES = 46, 27


class Card(NamedTuple):
    look: FaceLook
    ink: str | None
    picture: str  # a data URL, or empty


class Deck(NamedTuple):
    copies: Counter[Card]  # in the order of the game's tables
    unread_pictures: list[str]


def deck_of(game: Outline, picture_folders: Sequence[Path]) -> Deck:
    @cache
    def data_url(name: str) -> str:
        if file := pictures.read(name, picture_folders):
            return f"data:{file.type};base64,{base64.b64encode(file.content).decode()}"
        deck.unread_pictures.append(name)
        return ""

    deck, looks = Deck(Counter(), []), looks_of(game)
    for face in game["faces"]:
        name = face.get("look", {}).get("picture")
        card = Card(looks.of(face)._replace(copies=0), face["ink"], data_url(name) if name else "")
        deck.copies[card] += face["copies"]
    return deck._replace(copies=+deck.copies)


def added(old: Deck, new: Deck) -> Deck:
    """What someone who has printed the old deck still needs: cards that look different, and extra copies."""
    return new._replace(copies=new.copies - old.copies)


def is_too_full(card: Card) -> bool:
    """An estimate, since only the browser knows its fonts. The page measures each card again."""
    look = card.look
    paragraphs = [*look.title.splitlines() * 2, *look.text.splitlines(), *look.flavour.splitlines(), look.footer]
    return sum(len(wrapped(text, _COLUMNS)) for text in paragraphs if text) > _LINES
