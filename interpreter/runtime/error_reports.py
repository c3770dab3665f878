"""Tells how play came to a fault: the settings on its line, the phases under way and the last moves."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator
from textwrap import shorten
from typing import Any

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir.builtin_record import Fault
from cardlang.dsl.ir.expressions import Expr, PileOf
from cardlang.dsl.ir.secrecy import is_public
from cardlang.dsl.source import Span
from cardlang.dsl.values import shown, words
from cardlang.interpreter.state.errors import RuleError
from cardlang.interpreter.state.faults import OutOfSteps, too_many_ways
from cardlang.interpreter.state.layout import BOX
from cardlang.interpreter.state.line_table import diagnose
from cardlang.interpreter.state.position import Entry, Position
from cardlang.interpreter.state.program import Function
from cardlang.interpreter.visibility.sight import seen_card
from cardlang.interpreter.visibility.viewpoint import Viewpoint

LAST_MOVES = 5
_MOVES_HEADING = "The last moves:"
_MOVE_KINDS = ("action", "pass", "sealed", "offer", "deal", "withdraw")
_MOST_PHASES = 10
_MOST_CALLERS = 3
_MANY_SUBSETS = 2000  # enough to use up the steps, at a modest cost for each
_WIDTH = 160
_NOT_A_NAME = re.compile(r'"(?:[^"\\]|\\.)*"|#.*|\.\w+')


def explain(s: Position, error: Exception) -> Exception:
    """Returns the rule error behind an exception, or the exception itself if no rule was running."""
    calls = s.program.lines.calls(error)
    sites = [call.site for call in calls if call.site]
    if isinstance(error, OutOfSteps) and s.most_subsets >= _MANY_SUBSETS:
        error = too_many_ways("going through the ways to pick several items")
    found = diagnose(error, sites[-1] if sites else None)
    if found is None:
        return error
    callers = [site.span for site in sites]
    found, in_full = with_settings(s, _with_callers(s, found, callers), callers), found.message
    if isinstance(error, Fault) and error.discreet and not _is_all_public(s, found.span):
        found = found._replace(message=error.discreet)
    titles = [s.program.functions[call.function].title for call in calls if call.function is not None]
    notes = (*phases_note(s, filter(None, titles)), *found.notes)
    return RuleError(with_last_moves(found._replace(notes=notes), s, s.program.layout.spectator), s, in_full)


def _is_all_public(s: Position, span: Span | None) -> bool:
    """Whether everyone could work out the values that the rules handled here."""
    operands = s.program.lines.operands.get(span) if span else None
    return operands is not None and all(is_public(value) and not _is_uncounted(s, value) for value in operands)


def _is_uncounted(s: Position, value: Expr) -> bool:
    if value.type.sort != "pile":
        return False
    return any(zone.uncounted for zone in ([value.zone] if isinstance(value, PileOf) else s.program.rules.zones))


def _with_callers(s: Position, fault: Diagnostic, callers: list[Span]) -> Diagnostic:
    """Adds the lines that led here from files that build on the faulty one, such as a variant's."""
    sources = s.program.rules.sources
    if fault.span is None or fault.span.source not in sources:
        return fault
    later = sources[sources.index(fault.span.source) + 1 :]
    innermost = {span.source: span for span in callers if span.source in later}
    related = [(span, "This line led to it.") for span in [*innermost.values()][::-1][:_MOST_CALLERS]]
    return fault._replace(related=(*fault.related, *related))


def with_settings(s: Position, fault: Diagnostic, callers: Iterable[Span] = ()) -> Diagnostic:
    """Adds the settings that the faulty line reads, or that were handed on to it: the cause may lie with them."""
    lines = [span.line_text for span in {*callers, *([fault.span] if fault.span else [])}]
    names = {name for line in lines for name in re.findall(r"\w+", _NOT_A_NAME.sub(" ", line))}
    related, notes = list(fault.related), list(fault.notes)
    for setting in [setting for setting in s.program.rules.settings if setting.name in names][:5]:
        value = shorten(shown(setting.value), 40, placeholder="…")
        if setting.span:
            related.append((setting.span, f"`{setting.name}` is set to {value} here."))
        else:
            notes.append(f"`{setting.name}` is {value} in this game.")
    return fault._replace(related=tuple(related), notes=tuple(notes))


def under_way(s: Position) -> list[Function]:
    """The blocks that are still to run, outermost first."""
    found, frame = [], s.stack
    while frame:
        block, _, frame = frame
        if block in s.program.blocks:
            found.append(s.program.blocks[block])
    return found[::-1]


def phases_note(s: Position, running: Iterable[str] = ()) -> tuple[str, ...]:
    """Names the phases under way: those with a frame on the stack, and then the `running` ones of a traceback."""
    waiting = [block.title for block in under_way(s) if block.title]
    titles = [title for title, _ in itertools.groupby([*waiting, *running])]
    if len(titles) > _MOST_PHASES:
        titles[_MOST_PHASES // 2 : -_MOST_PHASES // 2] = ["…"]
    return (f"The game was in: {' → '.join(titles)}.",) if titles else ()


def with_last_moves(fault: Diagnostic, s: Position, viewer: int) -> Diagnostic:
    """Adds the last moves to a fault's notes, as this viewer saw them. They replace any that are there."""
    notes = tuple(itertools.takewhile(_MOVES_HEADING.__ne__, fault.notes))
    told = [*itertools.islice(_moves(Viewpoint(s, viewer)), LAST_MOVES)][::-1]
    return fault._replace(notes=(*notes, _MOVES_HEADING, *told) if told else notes)


def _moves(viewpoint: Viewpoint) -> Iterator[str]:
    """Describes each move in the log, latest first."""
    s, entry = viewpoint.s, viewpoint.s.log
    is_referee = viewpoint.viewer == s.program.layout.referee
    while entry and entry[2] > 0:
        revision, entries = entry[2], list[Entry]()
        while entry and entry[2] == revision:
            entries.append(entry)
            entry = entry[0]
        if revision == s.revision and not is_referee:
            # The move that failed is taken back, so nobody saw what came of it, nor the choices that it unsealed.
            entries = [one for one in entries if one[3] in _MOVE_KINDS][-1:]
        landed = None
        for _, _, _, kind, data in entries:
            if kind == "move":
                landed = data
            elif kind in _MOVE_KINDS and (kind != "sealed" or len(entries) == 1):
                yield f"  {revision}. {shorten(_move(viewpoint, kind, data, landed), _WIDTH, placeholder='…')}"
                landed = None


def _move(viewpoint: Viewpoint, kind: str, data: Any, landed: Any) -> str:
    names = viewpoint.s.names

    def faces(cards: Iterable[Any]) -> str:
        return ", ".join(face["label"] if (face := viewpoint.face(card)) else "a card" for card in cards) or "nothing"

    def terms(offer: Any) -> str:
        # The faces in an offer are public wherever the cards lie.
        give, want = (
            [seen_card(viewpoint.s, card)._replace(seen=-1) for card in cards] for cards in (offer.give, offer.want)
        )
        return f"{faces(give)} for {faces(want)}"

    match kind:
        case "pass":
            return f"{names[data]}: pass"
        case "sealed":
            return f"{names[data]}: a choice in secret"
        case "offer":
            partner = "anyone" if data.partner is None else names[data.partner]
            return f"{names[data.maker]}: offer {partner} {terms(data)}"
        case "withdraw":
            return f"{names[data.maker]}: withdraw the offer of {terms(data)}"
        case "deal":
            return f"{names[data[0]]}: accept {names[data[1].maker]}'s {terms(data[1])}"
    seat, action, made = data
    picks = [
        "".join(part["text"] for part in viewpoint.parts(value, choice.var.type)[:40])
        for value, choice in zip(made, action.choices, strict=True)
    ]
    text = f"{names[seat]}: {words(action.name)}" + (f" ({'; '.join(picks)})" if picks else "")
    if landed and "a card" in text and all(map(viewpoint.sees, landed.cards)):
        return f"{text}, showing {faces(landed.cards[:20])}"
    return text


def unused_cards_hint(s: Position, pile: int | None = None) -> str:
    """Returns a hint if a pile, or the whole table, is empty because no card was taken out of the box."""
    rules, zone = s.program.rules, None if pile is None else s.places[pile].zone
    in_play = {rules.faces[face].type for face, at in zip(rules.cards, s.where, strict=True) if at != BOX}
    wanted = [zone.holds] if zone and zone.holds else [rules.faces[face].type for face in rules.cards]
    unused = next((card_type for card_type in wanted if card_type not in in_play), None)
    if unused is None or (in_play and (pile is None or _may_have_held_cards(s, pile))):
        return ""
    if rules.scenarios:
        remedy = "A scenario does not run `setup`: `put` cards where they are needed, or begin with `do setup`."
    else:
        target = zone.name if zone and not zone.per else "…"
        remedy = f"Cards start out of play: write `move {unused} to {target}` in `phase setup:`, before this."
    return f"{f'The {unused} cards are all' if in_play else 'All the cards are'} still in the box. {remedy}"


def _may_have_held_cards(s: Position, pile: int) -> bool:
    return s.log is None or any(kind == "move" and data.target.pile == pile for _, _, _, kind, data in s.entries())
