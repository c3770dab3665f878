"""Moves as plain data: reading them, writing them, and helping to build one a choice at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from cardlang.dsl import types
from cardlang.dsl.diagnostics import listing
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.ir.expressions import Var
from cardlang.dsl.types import Type
from cardlang.interpreter.moves import find_move, make_move
from cardlang.interpreter.moves.action_menus import Menu
from cardlang.interpreter.moves.make_move import LegalMove
from cardlang.interpreter.moves.picks import Picks, assignment
from cardlang.interpreter.runtime import trading
from cardlang.interpreter.state.errors import IllegalMove
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import Values
from cardlang.interpreter.views.schema import Move, Options
from cardlang.interpreter.visibility.sight import listed_card
from cardlang.interpreter.visibility.viewpoint import Viewpoint, fits


def write(s: Position, legal_move: LegalMove) -> Move:
    viewpoint = Viewpoint(s, 1 << legal_move.seat)
    args = {
        slot.name: viewpoint.choice(value, slot.type)
        for slot, value in zip(legal_move.slots, legal_move.choices, strict=True)
    }
    return {"seat": legal_move.seat, "action": legal_move.name, "args": args}


def read(s: Position, move: object) -> LegalMove:
    if not isinstance(move, Mapping) or not isinstance(move.get("action"), str):
        raise IllegalMove("A move has a `seat`, an `action` and `args`.")
    seat, name, args = move.get("seat"), move["action"], move.get("args")
    if type(seat) is not int or not 0 <= seat < s.program.rules.players:
        raise IllegalMove(f"A move's seat is a number from 0 to {s.program.rules.players - 1}.")
    _check_still_open(s, name, args)
    with make_move.scratch(s) as s:
        slots = _slots(s, seat, name)
        picks = _picks(Viewpoint(s, 1 << seat), name, slots, {} if args is None else args)
        missing = [f"`{slot.name}`" for slot in slots if slot.name not in picks]
        if missing and name not in ("pass", "offer"):
            find_move.menus_named(s, seat, name)
            raise IllegalMove(f"This move also needs {listing(missing, 'and')}.")
        legal_move = find_move.find(s, seat, name, picks)
    if move.get("revision") is not None:
        _check_fresh(s, legal_move, move["revision"])
    return legal_move


def _slots(s: Position, seat: int, name: str) -> list[Var]:
    if name == "pass":
        return LegalMove(seat, choices=(None,)).slots
    if name not in s.program.actions:
        raise find_move.not_on_offer(s, seat, name)
    return LegalMove(seat, s.program.actions[name]).slots


def _picks(viewpoint: Viewpoint, name: str, slots: list[Var], args: object) -> dict[str, Picks]:
    if not isinstance(args, Mapping):
        raise IllegalMove("A move's `args` give each choice by its name.")
    by_name = {slot.name: slot.type for slot in slots}
    picks: dict[str, Picks] = {}
    for key, given in args.items():
        if key not in by_name:
            raise IllegalMove(f"`{name}` has no choice called `{key}`.")
        if by_name[key].inner and not isinstance(given, list | tuple):
            raise IllegalMove(f"`{key}` must be a list.")
        items = given if by_name[key].inner else [given]
        picks[key] = [_pick(viewpoint, item, by_name[key].innermost) for item in items]
    return picks


def _pick(viewpoint: Viewpoint, given: object, of: Type) -> Callable[[Any], bool]:
    """Compares with what the mover sees of a value, so that a guess at a hidden face gets no answer."""
    return cache(lambda value: fits(given, viewpoint.choice(value, of)))


def _check_still_open(s: Position, name: str, args: object) -> None:
    offer = args.get("offer") if isinstance(args, Mapping) and name in ("accept", "pass", "withdraw") else None
    if type(offer) is int and 0 < offer <= s.offers_made and all(one.id != offer for one in s.open_offers):
        raise IllegalMove(_("Too late: that offer is no longer open."))


def _check_fresh(s: Position, legal_move: LegalMove, revision: object) -> None:
    if type(revision) is not int or not 0 <= revision <= s.revision:
        raise IllegalMove("This move was chosen at a revision that the game has not reached.")
    if revision < s.asked_at and not legal_move.anytime:
        raise IllegalMove(_("Too late: the game has moved on since this was chosen."))
    piles = set(_piles_named(s, legal_move))
    # A pass declines every offer, and so must not answer one that the trader has not yet seen.
    market = s.pending.market if s.pending and legal_move == LegalMove(legal_move.seat) else None
    declined = {offer.id for offer in market.offers if legal_move.seat in offer.to} if market else set()
    entry = s.log
    while entry and entry[2] > revision:
        kind, data = entry[3:]
        if (kind == "move" and piles & {data.origin.pile, data.target.pile}) or (
            kind == "shuffle" and data.pile in piles
        ):
            raise IllegalMove(_("Too late: those cards have changed since this was chosen."))
        if kind == "offer" and data.id in declined:
            raise IllegalMove(_("Too late: there is a new offer to answer."))
        entry = entry[0]


def _piles_named(s: Position, legal_move: LegalMove) -> Iterator[int]:
    for slot, value in zip(legal_move.slots, legal_move.choices, strict=True):
        for item in value if slot.type.inner else [value]:
            if slot.type.innermost.sort == "pile":
                yield item
            elif slot.type.innermost.sort == "card" and item < len(s.where):
                yield s.where[item]


def options(s: Position, seat: int, name: str, chosen: Mapping[str, Any], picked: Sequence[Any]) -> Options:
    if not isinstance(picked, list | tuple):
        raise IllegalMove("What is picked so far must be a list.")
    _check_still_open(s, name, chosen)
    with make_move.scratch(s) as s:
        viewpoint, slots = Viewpoint(s, 1 << seat), _slots(s, seat, name)
        picks = _picks(viewpoint, name, slots, chosen)
        slot = next((slot for slot in slots if slot.name not in picks and name != "pass"), None)
        if slot is None:
            find_move.find(s, seat, name, picks)
            return {"choice": None, "type": None, "several": False, "min": 0, "max": 0, "complete": True, "items": []}
        if name == "offer":
            return _offer_options(viewpoint, seat, slot)
        earlier = {other.name: picks[other.name] for other in slots[: slots.index(slot)]}
        so_far = [_pick(viewpoint, item, slot.type.innermost) for item in picked] if slot.type.inner else []
        answers, refusals = [], []
        # One action may be offered twice, with different parameters.
        for menu in find_move.menus_named(s, seat, name):
            try:
                answers.append(_menu_options(viewpoint, menu, earlier, so_far))
            except IllegalMove as refusal:
                refusals.append(refusal)
    if not answers:
        raise refusals[0]
    for other in answers[1:]:
        allowed = [item for item in other["items"] if item["allowed"]]
        values = [item["value"] for item in allowed]
        answers[0]["items"] = [item for item in answers[0]["items"] if item["value"] not in values] + allowed
        answers[0]["complete"] |= other["complete"]
        answers[0]["min"], answers[0]["max"] = (
            min(answers[0]["min"], other["min"]),
            max(answers[0]["max"], other["max"]),
        )
    return answers[0]


def _menu_options(viewpoint: Viewpoint, menu: Menu, earlier: dict[str, Picks], so_far: Picks) -> Options:
    slots, index = menu.slots, len(earlier)
    slot = slots[index]
    stages = menu.stages(earlier, so_far)
    first = menu.stage_of(index)
    # Only what has passed the lines above this choice, since they may be what makes its list safe to work out.
    starts = stages[first - 1].moves if first else [()]
    prefixes = find_move.in_order(
        viewpoint, slots, (move for move in starts if find_move.is_match(slots, earlier, move))
    )
    if not prefixes:
        raise find_move.refusal(menu, earlier)
    finished = {move[:index] for move in menu.moves}
    prefix = next((move for move in prefixes if move in finished), prefixes[0])
    items, least, most = menu.source(prefix)
    if slot.type.innermost.sort == "card":
        items = sorted(items, key=viewpoint.place_of)
    alive: dict[Any, Values] = dict.fromkeys(items, prefix)
    reasons: dict[Any, str] = {}
    complete = False
    for stage in stages[first:]:
        left: dict[Any, Values] = {}
        complete = False
        for move in stage.moves:
            values = move[index] if slot.type.inner else (move[index],)
            if move[:index] == prefix and assignment(so_far, values) is not None:
                complete |= len(values) == len(so_far)
                for value in values:
                    left.setdefault(value, move)
        reasons |= {item: stage.refusal(move).reason for item, move in alive.items() if item not in left}
        alive = {item: left[item] for item in alive if item in left}
    return _answer(viewpoint, slot, {item: reasons.get(item) for item in items}, least, most, complete)


def _offer_options(viewpoint: Viewpoint, seat: int, slot: Var) -> Options:
    s = viewpoint.s
    market = find_move.open_market(s, seat)
    assert s.pending
    if slot.name == "partner":
        return _answer(viewpoint, slot, dict.fromkeys([None, *market.partners(seat)]), None, None, False)
    if slot.name == "give":
        cards = sorted(trading.goods(s, s.pending, seat), key=viewpoint.place_of)
        return _answer(viewpoint, slot, dict.fromkeys(cards), 0, len(cards), True)
    layout = s.program.layout
    return _answer(
        viewpoint, slot, dict.fromkeys(map(layout.stand_in, trading.faces_in_trade(s))), 0, len(s.where), True
    )


def _answer(
    viewpoint: Viewpoint, slot: Var, reasons: dict[Any, str | None], least: int | None, most: int | None, complete: bool
) -> Options:
    of = slot.type.innermost
    return {
        "choice": slot.name,
        "type": "face" if slot.name == "want" and viewpoint.s.pending and viewpoint.s.pending.market else _sort(of),
        "several": slot.type.inner is not None,
        "min": 1 if least is None else max(least, 0),
        "max": 1 if most is None else most,
        "complete": complete,
        "items": [
            {
                "value": viewpoint.choice(item, of),
                "label": _label(viewpoint, item, of),
                "allowed": reason is None,
                "reason": reason,
            }
            for item, reason in reasons.items()
        ],
    }


def _label(viewpoint: Viewpoint, item: Any, of: Type) -> str:
    if item is None and of == types.PLAYER:
        return _("anyone")
    return (
        viewpoint.parts(listed_card(viewpoint.s, item), of)[0]["text"]
        if of.sort == "card"
        else viewpoint.words(item, of)
    )


def _sort(of: Type) -> str:
    return "name" if of.is_symbol else of.sort
