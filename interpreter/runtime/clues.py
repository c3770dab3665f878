"""Clues: what some players have been told about a card, short of its face."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.i18n.phrasebook import comma
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.values import Symbol, Value
from cardlang.interpreter.runtime.card_movement import audience_of, by_pile
from cardlang.interpreter.state.log_entries import SeenPile
from cardlang.interpreter.state.position import Clue, Position
from cardlang.interpreter.state.program import Cards
from cardlang.interpreter.state.step_budget import spend_steps
from cardlang.interpreter.views import schema
from cardlang.interpreter.visibility import hand_knowledge
from cardlang.interpreter.visibility.sight import spot


class ClueGiven(NamedTuple):
    pile: SeenPile
    clue: Clue
    cards: list[tuple[int | None, int]]  # each card's index, if the pile shows its order, and its face


def give_clue(
    s: Position, cards: Cards, seats: tuple[int, ...] | None, ask: Callable[[int], Any], is_discreet: bool
) -> None:
    layout, faces = s.program.layout, s.program.rules.faces
    spend_steps(s, len(faces) * (1 + len(cards) // 4) + len(s.clues) + s.program.rules.players)
    card_types = {faces[layout.face_of[card]].type for card in cards}
    answers = tuple(ask(layout.stand_in(n)) if face.type in card_types else None for n, face in enumerate(faces))
    clue = Clue(audience_of(s, seats), answers)
    groups = by_pile(s, tuple(dict.fromkeys(cards)))
    for pile, group in groups.items():
        hand_knowledge.before_clue(s, pile, group, clue)
    s.clues = s.clues | {card: (*s.clues.get(card, ()), clue) for card in cards if clue not in s.clues.get(card, ())}
    if s.log is not None:
        for pile, group in groups.items():
            has_places = not s.places[pile].is_shown_sorted
            told = [(s.piles[pile].index(card) if has_places else None, layout.face_of[card]) for card in group]
            s.record_for(
                clue.audience if is_discreet else layout.everyone, "clue", ClueGiven(spot(s, pile), clue, told)
            )


def described(rules: Rules, possible: Collection[int], position: int | None) -> schema.Clue:
    """Describes a card that has one of these faces: what they have in common, and what none of them has."""
    own = [rules.faces[face] for face in sorted(possible)]
    same_type = [face for face in rules.faces if face.type == own[0].type]
    book, known, doubts = rules.phrasebook, [], []
    for column, first in own[0].columns.items():
        if isinstance(first, Symbol | int) and all(column in face.columns for face in own):
            left, every = ([*{face.columns.get(column): None for face in faces}] for faces in (own, same_type))
            gone = [book.shown(value) for value in every if value not in left]
            if gone and len(left) == 1:
                known.append(book.shown(first))
            elif gone and (stretch := _as_range(left)):
                doubts.append(stretch)
            elif len(gone) >= len(left):
                doubts.append("/".join(map(book.shown, left)))
            elif gone:
                doubts.append(_("not {values}", values="/".join(gone)))
    inks = {face.ink for face in own}
    return {
        "text": comma().join(known + doubts) or "?",
        "known": known,
        "doubts": doubts,
        "ink": inks.pop() if len(inks) == 1 else None,
        "faces": sorted(possible),
        "position": position,
    }


def _as_range(values: list[Value]) -> str | None:
    """Writes consecutive numbers as a range, such as 3–6. Returns None for any other values."""
    numbers = sorted(value for value in values if type(value) is int)
    is_unbroken = len(numbers) == len(values) and numbers[-1] - numbers[0] == len(numbers) - 1
    return f"{numbers[0]}–{numbers[-1]}" if is_unbroken else None
