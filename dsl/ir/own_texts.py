"""What a card says by itself, before the descriptions of its effects are added."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from cardlang.dsl.ir.presentation import Filled, Text
from cardlang.dsl.values import Face

NAMING_COLUMNS = ("name", "label", "ink")
_SENTENCE = 4  # words, or twice as many letters in a script without spaces


def own_texts(faces: Sequence[Face], looks: Mapping[Face, Mapping[str, Text]]) -> dict[Face, Text]:
    """The `text` of each face's look, or else its cells of rules."""
    columns, found = rules_columns(faces), {}
    for face in faces:
        cells = [text for column in columns[face.type] if type(text := face.columns.get(column)) is str and text]
        spaced: Text = [part for cell in cells for part in (" ", Filled(face.span, cell))]
        found[face] = looks.get(face, {}).get("text", spaced[1:])
    return found


def rules_columns(faces: Sequence[Face]) -> dict[str, list[str]]:
    return {name: [one for one in found if not is_flavour(one)] for name, found in prose_columns(faces).items()}


def prose_columns(faces: Sequence[Face]) -> dict[str, list[str]]:
    """For each type of card, the columns that hold a sentence. The first column names the card, so it is never one."""
    firsts = {face.type: face for face in reversed(faces)}
    prose = {(face.type, column) for face in faces for column, cell in face.columns.items() if is_sentence(cell)}
    return {
        name: [column for column in list(first.columns)[1:] if (name, column) in prose and column not in NAMING_COLUMNS]
        for name, first in firsts.items()
    }


def is_flavour(column: str) -> bool:
    """Whether a column's texts only set the mood, and so must not be taken for rules."""
    return column.startswith(("flavo", "風味", "风味"))


def is_sentence(cell: object) -> bool:
    if type(cell) is not str:
        return False
    words = len(cell.split())
    is_long = words >= _SENTENCE or sum(letter > "\u2e80" for letter in cell) >= 2 * _SENTENCE
    return is_long or cell.endswith("。") or (words > 1 and cell.endswith("."))
