"""Checks what follows a dot: columns, owners, and the zones and tracks of a player or a card."""

from __future__ import annotations

from cardlang.dsl import types
from cardlang.dsl.check.coercion import as_list
from cardlang.dsl.check.context import Context, read
from cardlang.dsl.check.list_mistakes import ListColumn
from cardlang.dsl.diagnostics import GameError, fault
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import operators
from cardlang.dsl.ir.components import Track, Zone
from cardlang.dsl.ir.expressions import Expr, Var, applied
from cardlang.dsl.ir.operators import OFFER_PARTS
from cardlang.dsl.loading.card_tables import DISPLAY_COLUMNS, CardTable
from cardlang.dsl.loading.suggestions import name_hint
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import Type


def zone_or_track(part: Zone | Track, holder: Expr | None, span: Span) -> Expr:
    """The expression that reads a zone or a track. `holder` is the player or card that it belongs to."""
    if isinstance(part, Track):
        return ex.TrackOf(part, holder, type=part.type, span=span)
    pile = Type("pile", part.holds)
    if part.piles is None:
        return ex.PileOf(part, holder, type=pile, span=span)
    return ex.RowOf(part, holder, type=types.list_of(pile), span=span)


def check(context: Context, subject: Expr, name: n.Name, span: Span) -> Expr:
    of, word = subject.type, name.text
    if of == types.UNKNOWN:
        return subject
    if word == "owner" and of.sort in ("card", "pile"):
        return applied(operators.CARD_OWNER if of.sort == "card" else operators.PILE_OWNER, span, subject)
    if of.sort in ("list", "pile"):
        source = as_list(subject)
        item = Var("it", source.type.item, source)
        value = check(context, read(item, subject.span), name, span)
        return ex.Map(source, item, value, type=types.list_of(value.type), span=span)
    if of == types.OFFER and word in OFFER_PARTS:
        return applied(OFFER_PARTS[word], span, subject)
    context.faults.skip_faulty(word)
    context.faults.skip_faulty(of.name or "")
    holder = context.zones.get(word) or context.tracks.get(word)
    if holder and _belongs(holder, of):
        return zone_or_track(holder, subject, span)
    tables = tables_of(context, of)
    context.budget.spend(len(tables) - 1 if tables else 0, span)
    columns = [
        table.columns.get(word, types.TEXT) for table in tables if word in table.columns or word in DISPLAY_COLUMNS
    ]
    if types.UNKNOWN in columns and any(table.is_incomplete for table in tables):
        raise GameError
    if columns:
        joined: Type | None = types.UNKNOWN
        for column in columns:
            joined = joined and types.join(joined, column)
        if joined is None:
            raise fault(
                name.span,
                f"`{word}` means different things on different cards, and this could be any card.",
                "Say what its zone `holds`, or pass it to a parameter of one card type.",
            )
        context.columns_read.add(word)
        if cells := [table.list_cells[word] for table in tables if word in table.list_cells]:
            return ListColumn(subject, word, cells[0], type=joined, span=span)
        return ex.Column(subject, word, type=joined, span=span)
    context.faults.skip_lost(word)
    if ("value", word) in context.merged.removed:
        raise context.unknown(name, "zone or track", [])
    raise fault(name.span, f"There is no `{word}` on {of.spoken()}.", _hint(context, subject, word))


def _hint(context: Context, subject: Expr, word: str) -> str:
    of, written = subject.type, subject.span.text
    every: dict[str, Zone | Track] = {**context.zones, **context.tracks}
    context.budget.spend(len(every), subject.span)
    if word in every and not every[word].per:
        return f"There is only one `{word}`, so write it without a dot."
    if word in every:
        return f"There is a `{word}` for each {every[word].host_type or every[word].per}: put one before the dot."
    if ("define", word) in context.merged.parts:
        return f"`{word}` is a define: write `{word}({written})`."
    if word in ("count", "size", "length") and isinstance(subject, ex.Read) and subject.var.name == "it":
        return f"For how many there are, write `count({written})`."
    known = [name for name, holder in every.items() if _belongs(holder, of)]
    known += [column for table in tables_of(context, of) for column in table.columns]
    known += ["owner"] if of.sort == "card" else OFFER_PARTS if of == types.OFFER else []
    otherwise = {
        "player": f"To give each player one, write `track {word} per player = 0`.",
        "card": "`add column` makes a new column.",
        "kind": "`add column` makes a new column.",
        "offer": "",
    }
    return name_hint(word, known, "names", otherwise.get(of.sort, "Only players, cards and kind values take a dot."))


def _belongs(holder: Zone | Track, of: Type) -> bool:
    if of.sort == "player":
        return holder.per in ("player", "team")
    return of.sort == "card" and holder.host_type is not None and of.name in (None, holder.host_type)


def tables_of(context: Context, of: Type) -> list[CardTable]:
    """The tables that a value of this type may come from."""
    if of.sort not in ("card", "kind"):
        return []
    return [context.tables[name] for name in ([of.name] if of.name else context.card_types) if name in context.tables]
