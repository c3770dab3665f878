"""Works out `look` lines, for each face that they cover."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from cardlang.dsl.diagnostics import fault, listing
from cardlang.dsl.ir.presentation import Filled, Text
from cardlang.dsl.loading import inks
from cardlang.dsl.loading.constants import Evaluator
from cardlang.dsl.loading.suggestions import closest_hint
from cardlang.dsl.loading.variants import MergedGame
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.values import Face, Value, shown, spoken_type

CARD_FIELDS = ("corner", "title", "icon", "text", "footer", "picture")
TABLE_FIELDS = ("ink", "icon")
_LONGEST = 400
_NO_FILE_NAME = re.compile(r"(?:.*[/\\])?(?:\.\w+)?")


def is_of_the_table(merged: MergedGame, look: d.Look) -> bool:
    return look.subject.span.text == "table" and "table" not in merged.card_tables.tables


def text_of(evaluator: Evaluator, node: n.Node) -> Text:
    while isinstance(node, n.Conditional) and _shows_a_value(node):
        node = node.then if evaluator.typed(node.condition, bool) else node.otherwise
    parts = node.parts if isinstance(node, n.String) else [node]
    return [part if isinstance(part, str) else Filled(part.span, evaluator.value(part)) for part in parts]


def _shows_a_value(node: n.Node) -> bool:
    return any(isinstance(part, n.Node) for text in n.walk(node) if isinstance(text, n.String) for part in text.parts)


def table_field(merged: MergedGame, line: d.LookLine) -> str:
    _check_name(line, TABLE_FIELDS, "the table")
    is_bare_ink = isinstance(line.value, n.Name) and inks.is_ink(line.value.text)
    text = line.value.span.text if is_bare_ink else plain(line, text_of(Evaluator(merged), line.value))
    if line.name.text == "ink" and not inks.is_ink(text):
        raise fault(line.value.span, f"`{text}` is not a colour.", 'Write a name such as "teal", or "#2a7f62".')
    return text


def faces_of(merged: MergedGame, subject: n.Node) -> list[Face]:
    value = Evaluator(merged).value(subject)
    items = value if isinstance(value, list) else [value]
    faces = [item for item in items if isinstance(item, Face)]
    if len(faces) < len(items):
        hint = "Write `look of TYPE:`, `look of TYPE(…):` or `look of table:`."
        raise fault(subject.span, f"This must be cards, but it is {spoken_type(value)}.", hint)
    return faces


def card_field(merged: MergedGame, look: d.Look, line: d.LookLine, faces: list[Face]) -> Iterator[tuple[Face, Text]]:
    if line.name.text in ("ink", "colour", "color"):
        value = line.value.span.text
        value = f'"{value}"' if inks.is_ink(value) else value
        hint = f"A card's colour is a column. Write `set {look.subject.span.text}.ink = {value}` on a line of its own."
        raise fault(line.name.span, f"The look of a card has no `{line.name.text}`.", hint)
    _check_name(line, CARD_FIELDS, "a card")
    for face in faces:
        text = text_of(Evaluator(merged, {"it": partial(_itself, face)}), line.value)
        whole = plain(line, text)
        merged.budget.spend(len(whole) // 20, line.span)
        # A blank cell leaves only the folder, or the folder and the suffix, of a path such as "art/{it.art}.png".
        yield face, [] if line.name.text == "picture" and _NO_FILE_NAME.fullmatch(whole) else text


def _itself(face: Face) -> Value:
    return face


def joined(text: Text) -> str:
    return "".join(part if isinstance(part, str) else shown(part.value) for part in text)


def plain(line: d.LookLine, text: Text) -> str:
    whole = joined(text)
    if len(whole) > _LONGEST:
        raise fault(line.value.span, f"This is longer than {_LONGEST} characters.", "Say less: a card is small.")
    return whole


def _check_name(line: d.LookLine, known: tuple[str, ...], what: str) -> None:
    if line.name.text not in known:
        hint = closest_hint(line.name.text, known) or f"Write {listing([f'`{name}`' for name in known], 'or')}."
        raise fault(line.name.span, f"The look of {what} has no `{line.name.text}`.", hint)
