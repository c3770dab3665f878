"""Puts checked rules into the current language. Only displayed text changes, and play uses the original labels."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial

from cardlang.dsl.diagnostics import GameError
from cardlang.dsl.i18n.phrasebook import Phrasebook, key_of
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.components import Zone
from cardlang.dsl.ir.expressions import Wording
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.statements import Requirement
from cardlang.dsl.loading.budget import Budget, LimitExceeded
from cardlang.dsl.loading.constants import Evaluator
from cardlang.dsl.loading.translation_lookup import phrasebook_of
from cardlang.dsl.loading.variants import MergedGame
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.values import Face, Symbol, Value, words

_DESCRIBED = d.Setting | d.Zone | d.Track | d.Define | d.Trigger


def translate(rules: Rules, merged: MergedGame) -> None:
    book = phrasebook_of(merged.files)
    book.spellings = rules.phrasebook.spellings
    rules.phrasebook = book
    # Translating has its own step budget, so that a game which loads in English loads in any language.
    merged.budget = Budget()
    originals = list(_interpolated_texts(merged))
    for symbol in rules.symbols:
        _relabel(symbol, _symbol_label(symbol, book), book)
    with suppress(LimitExceeded):
        for face in rules.faces:
            with suppress(GameError):
                _relabel(face, _face_label(face, merged, book), book)
        for original, string in originals:
            with suppress(GameError):
                book.texts.setdefault(key_of([original]), key_of([_interpolated(string, merged, book, {})]))
    for zone in rules.zones:
        label = book.text(zone.label)
        if label == zone.label == words(zone.name).capitalize():
            label = book.title(zone.name)
        zone.original, zone.label = zone.label, label
        book.names.setdefault(zone.name, key_of([label]))
    rules.title, rules.about = book.text(rules.title), book.text(rules.about)
    rules.variants = [book.text(title) for title in rules.variants]
    for figure in rules.presentation.figures:
        figure.label = book.text(figure.label)
    for group in (rules.settings, rules.tracks, rules.triggers):
        for described in group:
            described.description = described.description and book.text(described.description)
    for routine in rules.routines:
        routine.label = book.title(routine.name)
    for wording in _wordings(rules):
        wording.translated = book.parts(wording.parts)


def _relabel(row: Symbol | Face | Zone, label: str, book: Phrasebook) -> None:
    row.original, row.label = row.label, label
    # A game may show `card.label` as text, so the label is also entered among the texts.
    book.texts.setdefault(key_of([row.original]), key_of([label]))


def _interpolated_texts(merged: MergedGame) -> Iterator[tuple[str, n.String]]:
    """Yields each description that shows a setting: its text with the values filled in, and its syntax node."""
    with suppress(LimitExceeded):
        for node in n.walk([file.items for file in merged.files]):
            string = node.description if isinstance(node, _DESCRIBED) else None
            string = node.text if isinstance(node, d.About) else node.label if isinstance(node, d.Show) else string
            if string and not all(isinstance(part, str) for part in string.parts):
                with suppress(GameError):
                    yield merged.text(string), string


def _interpolated(string: n.String, merged: MergedGame, book: Phrasebook, columns: Mapping[str, Value]) -> str:
    evaluator = Evaluator(merged, {column: partial(columns.__getitem__, column) for column in columns})
    parts = book.parts(string.parts) or string.parts
    return "".join(part if isinstance(part, str) else book.shown(evaluator.value(part)) for part in parts)


def _symbol_label(symbol: Symbol, book: Phrasebook) -> str:
    if symbol.columns.get("label"):
        return book.text(symbol.label)
    return book.name(symbol.name) if symbol.name.rstrip("'") in book.names else symbol.label


def _face_label(face: Face, merged: MergedGame, book: Phrasebook) -> str:
    if face.columns.get("label"):
        return book.text(face.label)
    if template := merged.card_tables.tables[face.type].label:
        return _interpolated(template, merged, book, face.columns)
    if "name" in face.columns:
        return book.shown(face.columns["name"])
    printed = [value for value in face.columns.values() if isinstance(value, Symbol) or type(value) is int]
    return " ".join(map(book.shown, printed)) or book.name(face.type)


def _wordings(rules: Rules) -> Iterator[Wording]:
    found = [*rules.reasons.values(), *(routine.description for routine in rules.routines)]
    for action in rules.actions.values():
        found += [step.reason for step in action.steps if isinstance(step, Requirement)]
    found += [step.reason for step in rules.on_pass]
    found += [step.wording for step in rules.statements() if isinstance(step, st.Say)]
    found += [tell.wording for routine in rules.routines for tell in routine.tells]
    return filter(None, found)
