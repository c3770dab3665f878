"""Finds the legal move that a request means, or says why there is none."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from cardlang.dsl import types
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.i18n.phrasebook import listing
from cardlang.dsl.ir.expressions import Var
from cardlang.interpreter.moves.action_menus import Menu, first_broken, menus
from cardlang.interpreter.moves.make_move import LegalMove
from cardlang.interpreter.moves.picks import Picks, assignment
from cardlang.interpreter.runtime import decisions, trading
from cardlang.interpreter.state.errors import IllegalMove
from cardlang.interpreter.state.pending import Market
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import CompiledDecision, Values
from cardlang.interpreter.visibility.viewpoint import Viewpoint


def in_order(viewpoint: Viewpoint, slots: list[Var], moves: Iterable[Values]) -> list[Values]:
    return sorted(
        moves, key=lambda move: [_map_cards(s, v, viewpoint.place_of) for s, v in zip(slots, move, strict=False)]
    )


def _map_cards(slot: Var, value: Any, key: Callable[[int], Any]) -> Any:
    if slot.type.innermost.sort != "card":
        return value.id if slot.type == types.OFFER else value
    return tuple(sorted(map(key, value))) if slot.type.inner else key(value)


def is_match(slots: list[Var], picks: Mapping[str, Picks], move: Values) -> bool:
    """Whether a move, or its first few choices, agrees with all that is picked of it."""
    for slot, value in zip(slots, move, strict=False):
        if slot.name in picks:
            items = value if slot.type.inner else (value,)
            if len(items) != len(picks[slot.name]) or assignment(picks[slot.name], items) is None:
                return False
    return True


def menus_named(s: Position, seat: int, name: str) -> list[Menu]:
    found = [menu for menu in menus(s, seat) if menu.action.name == name]
    if not found:
        raise not_on_offer(s, seat, name)
    return found


def not_on_offer(s: Position, seat: int, name: str) -> IllegalMove:
    if s.result:
        return IllegalMove(_("The game is over."))
    if name != "pass" and name not in s.program.actions:
        return IllegalMove(f"This game has no action called {name}.")
    if s.pending is None:
        return IllegalMove(_("Nobody is being asked for a move."))
    if s.out >> seat & 1:
        return IllegalMove(_("You are out of the game."))
    if seat not in s.pending.seats:
        return IllegalMove(
            _(
                "The game is waiting for {players}.",
                players=listing([s.names[other] for other in s.pending.seats], "and"),
            )
        )
    words = s.program.rules.phrasebook.name
    offered = [words(menu.action.name) for menu in menus(s, seat) if not menu.anytime]
    can_offer = bool(s.pending.market and s.pending.market.partners(seat))
    choices = listing([words("offer")] * can_offer + offered + [words("pass")] * decisions.can_pass(s, seat))
    return IllegalMove(_("You cannot {action} now. The choice is: {choices}.", action=words(name), choices=choices))


def find(s: Position, seat: int, name: str, picks: Mapping[str, Picks]) -> LegalMove:
    """The first legal move that agrees with the picks. Runs rules on `s`."""
    if name == "pass":
        return _find_pass(s, seat, picks)
    if name == "offer":
        return _find_offer(s, seat, picks)
    candidates = menus_named(s, seat, name)
    for menu in candidates:
        slots = menu.slots
        matches = [move for move in menu.moves if is_match(slots, picks, move)]
        if matches:
            first = in_order(Viewpoint(s, 1 << seat), slots, matches)[0]
            return LegalMove(seat, menu.action, menu.params, first, menu.anytime)
    raise refusal(candidates[0], picks)


def refusal(menu: Menu, picks: Mapping[str, Picks]) -> IllegalMove:
    """Explains a refusal by the step that ruled out the last move that agreed with the picks."""
    viewpoint, slots = Viewpoint(menu.s, 1 << menu.seat), menu.slots
    survivor: Values = ()
    for stage in menu.stages(picks):
        alive = [move for move in stage.moves if is_match(slots, picks, move)]
        if not alive:
            return stage.refusal(survivor)
        survivor = in_order(viewpoint, slots, alive)[0]
    raise AssertionError("a legal move was refused")


def pass_refusal(s: Position, seat: int) -> IllegalMove | None:
    """The reason of the rule that forbids a pass, where the decision itself would allow one."""
    asked = s.pending.source if s.pending and seat in s.pending.seats else None
    if not isinstance(asked, CompiledDecision) or asked.decision.duty != "may" or decisions.can_pass(s, seat):
        return None
    broken = decisions.broken_by_passing(s, seat)
    assert broken
    return IllegalMove(Viewpoint(s, 1 << seat).text(broken.reason, (seat,)), broken.requirement.rule)


def _find_pass(s: Position, seat: int, picks: Mapping[str, Picks]) -> LegalMove:
    if not decisions.can_pass(s, seat):
        raise pass_refusal(s, seat) or not_on_offer(s, seat, "pass")
    if "offer" not in picks:
        return LegalMove(seat)
    market = s.pending and s.pending.market
    for offer in market.offers if market else ():
        if market and picks["offer"][0](offer) and seat in offer.to and seat not in offer.declined:
            return LegalMove(seat, choices=(offer,))
    raise IllegalMove(_("That offer is not open to you."))


def open_market(s: Position, seat: int) -> Market:
    """The market, if this seat may make an offer in it."""
    market = s.pending and s.pending.market
    if not market or not market.partners(seat):
        raise not_on_offer(s, seat, "offer")
    if market.offers_left[seat] < 1:
        raise IllegalMove(_("You have made as many offers as this trade allows."))
    return market


def _find_offer(s: Position, seat: int, picks: Mapping[str, Picks]) -> LegalMove:
    market, layout = open_market(s, seat), s.program.layout
    assert s.pending
    partners = [partner for partner in (None, *market.partners(seat)) if picks.get("partner", [_is_none])[0](partner)]
    if not partners:
        raise IllegalMove(
            _(
                "You can trade only with {players}.",
                players=listing([s.names[other] for other in market.partners(seat)]),
            )
        )
    given, wanted = picks.get("give", ()), picks.get("want", ())
    if not given and not wanted:
        raise IllegalMove(_("An offer must give something or ask for something."))
    give = assignment(given, sorted(trading.goods(s, s.pending, seat), key=Viewpoint(s, 1 << seat).place_of))
    if give is None:
        raise IllegalMove(_("You cannot give those cards."))
    if len(wanted) > len(s.where):
        raise IllegalMove(_("This asks for more cards than there are."))
    stand_ins = [layout.stand_in(face) for face in range(len(s.program.rules.faces))]
    want = []
    for pick in wanted:
        found = [card for card in stand_ins if pick(card)]
        if not found:
            raise IllegalMove(_("This asks for a card that is not in the game."))
        want.append(found[0])
    choices = (partners[0], tuple(give), tuple(want))
    action = s.program.actions["offer"]
    if error := first_broken(s, action, (seat, *choices)):
        raise error
    return LegalMove(seat, action, (), choices)


def _is_none(value: Any) -> bool:
    return value is None
