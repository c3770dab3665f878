"""Checks what follows a dot: columns, owners, and the zones and tracks of a player or a card."""

from __future__ import annotations

from cardlang.dsl import nodes as n
from cardlang.dsl import types
from cardlang.dsl.check.context import Context, read
from cardlang.dsl.check.fitting import as_list
from cardlang.dsl.diagnostics import fault, listing, suggest
from cardlang.dsl.faces import DISPLAY_COLUMNS
from cardlang.dsl.rules import Expr, Track, Var, Zone
from cardlang.dsl.source import Span
from cardlang.dsl.types import Type

_OFFER_PARTS = {"owner": types.PLAYER, "partner": types.PLAYER, "give": types.CARDS, "want": types.CARDS}


def held(holder: Zone | Track, whose: tuple[Expr, ...], span: Span) -> Expr:
    if isinstance(holder, Track):
        return Expr("track", holder.type, span, whose, holder)
    pile = Type("pile", holder.holds)
    if holder.piles is None:
        return Expr("pile", pile, span, whose, holder)
    return Expr("row", types.list_of(pile), span, whose, holder)


def check(context: Context, subject: Expr, name: n.Name, span: Span) -> Expr:
    of, word = subject.type, name.text
    if of == types.UNKNOWN:
        return subject
    if word == "owner" and of.sort in ("card", "pile"):
        return Expr(f"{of.sort}_owner", types.PLAYER, span, (subject,))
    if of.sort in ("list", "pile"):
        source = as_list(subject)
        item = Var("it", source.type.item, source)
        value = check(context, read(item, subject.span), name, span)
        return Expr("map", types.list_of(value.type), span, (source, value), item)
    if of == types.OFFER and word in _OFFER_PARTS:
        return Expr("offer_part", _OFFER_PARTS[word], span, (subject,), word)
    holders = _holders(context, of)
    if word in holders:
        return held(holders[word], (subject,), span)
    columns = _columns(context, of)
    if word in columns:
        joined: Type | None = types.UNKNOWN
        for column in columns[word]:
            joined = joined and types.join(joined, column)
        if joined is None:
            raise fault(
                name.span,
                f"`{word}` means different things on different cards, and this could be any card.",
                "Say what its zone `holds`, or pass it to a parameter of one card type.",
            )
        return Expr("column", joined, span, (subject,), word)
    known = [*holders, *columns, *(["owner"] if of.sort == "card" else _OFFER_PARTS if of == types.OFFER else [])]
    shared = context.zones.get(word) or context.tracks.get(word)
    if shared and not shared.per:
        hint = f"There is only one `{word}`, so write it without a dot."
    else:
        hint = suggest(word, known, f"It has {listing([f'`{key}`' for key in known], 'and')}." if known else "")
    raise fault(name.span, f"There is no `{word.rstrip(chr(39))}` on {of.spoken()}.", hint)


def _holders(context: Context, of: Type) -> dict[str, Zone | Track]:
    every: dict[str, Zone | Track] = {**context.zones, **context.tracks}
    if of.sort == "player":
        return {name: holder for name, holder in every.items() if holder.per in ("player", "team")}
    if of.sort == "card":
        return {
            name: holder for name, holder in every.items() if holder.host_type and of.name in (None, holder.host_type)
        }
    return {}


def _columns(context: Context, of: Type) -> dict[str, list[Type]]:
    """Each column that a value of this type may have, with its type in each table."""
    columns: dict[str, list[Type]] = {}
    if of.sort in ("card", "kind"):
        for name in [of.name] if of.name else context.card_types:
            table = context.sheets[name].columns if name in context.sheets else {}
            for column, column_type in (dict.fromkeys(DISPLAY_COLUMNS, types.TEXT) | table).items():
                columns.setdefault(column, []).append(column_type)
    return columns
