"""What a game says about how it is shown. None of it can change play."""

from __future__ import annotations

from dataclasses import field
from typing import Literal, TypeAlias

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.i18n.phrasebook import Phrasebook
from cardlang.dsl.ir.components import Zone
from cardlang.dsl.ir.expressions import Expr, Var
from cardlang.dsl.record import Record
from cardlang.dsl.source import Span
from cardlang.dsl.values import Face, Value


class Filled(Record):
    """A value in a text, worked out before play."""

    span: Span
    value: Value


# It stays in pieces, since a translation may put them in another order.
Text: TypeAlias = list[str | Filled]


def spelt_out(text: Text, book: Phrasebook) -> str:
    """Translates a text and fills in its values. Each "(s)" follows the last number that was filled in."""
    pieces, ending = [], "s"
    for part in book.parts(text) or text:
        if isinstance(part, Filled) and type(part.value) is int:
            ending = "" if part.value == 1 else "s"
        pieces.append(part.replace("(s)", ending) if isinstance(part, str) else book.shown(part.value))
    return "".join(pieces)


class Figure(Record):
    """A `show` line. Its parameters are a pile and the card that it belongs to, or a player, or nothing."""

    label: str
    zone: Zone | None
    params: list[Var]
    value: Expr
    limit: Expr | None
    is_optional: bool  # The players cannot mend it, so it is left out if it takes too many steps.


class Arrangement(Record):
    """An `arrange` line. With `by` the subject is one card, and with `as` it is all the cards of a pile."""

    manner: Literal["by", "as"]
    subject: Var
    value: Expr


class GuidePage(Record):
    title: Text
    text: Text


class HouseRule(Record):
    """A variant that comes after the guide's last page, so that the guide may not describe it."""

    title: str
    about: Text


class Presentation(Record):
    """A `tell` is not here, but with its routine."""

    figures: list[Figure] = field(default_factory=list)
    arrangements: dict[Zone | None, Arrangement] = field(default_factory=dict)
    looks: dict[Face, dict[str, Text]] = field(default_factory=dict)
    table_look: dict[str, str] = field(default_factory=dict)
    tips: dict[str, Text] = field(default_factory=dict)  # by the name of the action
    guide: list[GuidePage] = field(default_factory=list)
    minutes: tuple[int, int] | None = None  # the shortest and the longest that a game usually takes
    aim: Text = field(default_factory=list)  # the last `about` that is not one of `house_rules`
    house_rules: list[HouseRule] = field(default_factory=list)
    changed_settings: set[str] = field(default_factory=set)  # by the players, or by one of `house_rules`
    misprints: list[Diagnostic] = field(default_factory=list)  # warnings of cards whose texts are likely to be wrong
