"""A legal move as the interpreter holds it: how a seat's are listed, and how one is made."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from cardlang.dsl import types
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.i18n.phrasebook import listing
from cardlang.dsl.ir.rules import Var
from cardlang.interpreter.moves.action_menus import Menu, first_broken, menus
from cardlang.interpreter.moves.legal_moves import Group, groups
from cardlang.interpreter.runtime import control_flow, decisions, trading
from cardlang.interpreter.runtime.error_reports import explain
from cardlang.interpreter.state.errors import CAUGHT, IllegalMove
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import CompiledAction, Values
from cardlang.interpreter.visibility.viewpoint import Viewpoint

# This holds a test for each item picked in one choice. A test may pass several values, such as every copy of a face.
Picks = Sequence[Callable[[Any], bool]]
_DECLINED = [Var("offer", types.OFFER)]


class LegalMove(NamedTuple):
    """A legal move. `action` is None for a pass."""

    seat: int
    action: CompiledAction | None = None
    params: Values = ()
    choices: Values = ()
    anytime: bool = False

    @property
    def name(self) -> str:
        return self.action.name if self.action else "pass"

    @property
    def slots(self) -> list[Var]:
        if self.action is None:
            return _DECLINED[: len(self.choices)]
        return self.action.slots


@contextmanager
def scratch(s: Position) -> Iterator[Position]:
    """A copy to run rules on, with their faults traced to the game file."""
    try:
        yield s.copy()
    except CAUGHT as error:
        raise explain(s, error) from None


def legal(s: Position, seat: int, *, with_anytime: bool = True) -> list[LegalMove]:
    """Lists moves in an order that depends only on what the seat sees, with interchangeable ones listed once."""
    with scratch(s) as s:
        return [legal_move_of(seat, group, pick) for group in groups(s, seat, with_anytime) for pick in group[2]]


def legal_move_of(seat: int, group: Group, pick: Any) -> LegalMove:
    action, params, _, anytime = group
    return LegalMove(seat, action, params, (pick,) if action and action.is_bare else pick, anytime)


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


def assignment(picks: Picks, items: Sequence[Any]) -> list[Any] | None:
    """A different item for each pick, if that can be done."""
    holder: dict[int, int] = {}

    def assign(pick: int, tried: set[int]) -> bool:
        fitting = [index for index, item in enumerate(items) if picks[pick](item)]
        for index in sorted(fitting, key=holder.__contains__):
            if index not in tried:
                tried.add(index)
                if index not in holder or assign(holder[index], tried):
                    holder[index] = pick
                    return True
        return False

    if len(picks) > len(items) or not all(assign(pick, set()) for pick in range(len(picks))):
        return None
    return [items[index] for index in sorted(holder, key=holder.__getitem__)]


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
    for stage in menu.stages():
        alive = [move for move in stage.moves if is_match(slots, picks, move)]
        if not alive:
            return stage.refusal(survivor)
        survivor = in_order(viewpoint, slots, alive)[0]
    raise AssertionError("a legal move was refused")


def _find_pass(s: Position, seat: int, picks: Mapping[str, Picks]) -> LegalMove:
    if not decisions.can_pass(s, seat):
        raise not_on_offer(s, seat, "pass")
    if "offer" not in picks:
        return LegalMove(seat)
    market = s.pending and s.pending.market
    for offer in market.offers if market else ():
        if market and picks["offer"][0](offer) and seat in market.addressed(offer) and seat not in offer.declined:
            return LegalMove(seat, choices=(offer,))
    raise IllegalMove(_("That offer is not open to you."))


def open_market(s: Position, seat: int) -> trading.Market:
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


def interrupt(s: Position) -> None:
    """Sets the pending decision aside, to be worked out afresh when the game runs on."""
    pending, s.pending = s.pending, None
    if pending:
        s.stack = (trading.resume_market if pending.market else decisions.ask_again, (pending,), s.stack)


def perform(s: Position, legal_move: LegalMove) -> None:
    """Changes `s` in place, and leaves it half-changed after a rule error."""
    submit(s, *legal_move)
    control_flow.run(s)


def submit(
    s: Position, seat: int, action: CompiledAction | None, params: Values, choices: Values, anytime: bool
) -> None:
    """Starts a legal move. `control_flow` then carries it out."""
    pending = s.pending
    s.revision += 1
    if anytime and action:
        interrupt(s)
        decisions.begin(s, seat, (action, params, choices))
    elif pending and not pending.market:
        decisions.answer(s, seat, (action, params, choices) if action else None)
    elif action is None:
        trading.decline(s, seat, choices[0] if choices else None)
    else:
        _TRADING[action.name](s, seat, *choices)


_TRADING: dict[str, Callable[..., None]] = {
    "offer": trading.make_offer,
    "accept": trading.accept,
    "withdraw": trading.withdraw,
}
