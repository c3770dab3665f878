"""What a seat can do with one action: its moves, and the steps that ruled the others out."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from cardlang.dsl.i18n.messages import _, _n
from cardlang.dsl.i18n.phrasebook import listing
from cardlang.dsl.ir.builtin_record import Fault
from cardlang.dsl.ir.expressions import Var
from cardlang.dsl.ir.statements import Choice, Requirement
from cardlang.dsl.rule_sheet.phrases.short_phrases import as_written
from cardlang.interpreter.moves.picks import NOTHING_PICKED, Picks, focus_on
from cardlang.interpreter.runtime import decisions, trading
from cardlang.interpreter.runtime.subset_search import Explanation
from cardlang.interpreter.state.errors import IllegalMove
from cardlang.interpreter.state.pending import Offer, Offered
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import CompiledAction, Values
from cardlang.interpreter.visibility.viewpoint import Viewpoint

Source = tuple[Sequence[Any], int | None, int | None]


class Stage(NamedTuple):
    """The partial moves left after a step, and why one that was alive before it is gone."""

    moves: list[Values]
    refusal: Callable[[Values], IllegalMove]


class Menu:
    def __init__(self, s: Position, seat: int, offer: Offered, *, anytime: bool = False) -> None:
        self.s = s
        self.seat = seat
        self.action, self.params, self.moves = offer[0], offer[1], list(offer[2])
        self.anytime = anytime

    @property
    def slots(self) -> list[Var]:
        return self.action.slots

    @property
    def description(self) -> str:
        if self.action.description is None:
            return self.s.program.rules.default_description(self.action.definition)
        return Viewpoint(self.s, 1 << self.seat).text(self.action.description, (self.seat, *self.params))

    def source(self, chosen: Values) -> Source:
        """What the next choice picks from and, if it picks several, the least and the most."""
        found: Source = self.action.sources[len(chosen)].run(self.s, self.seat, *self.params, *chosen)
        return found

    def stage_of(self, choice: int) -> int:
        return self.action.definition.steps.index(self.action.definition.choices[choice])

    def stages(self, picks: Mapping[str, Picks] = NOTHING_PICKED, so_far: Picks = ()) -> list[Stage]:
        """Of very many refused moves, it keeps only some that agree with the picks, and with the next choice so far."""
        return self._traced(Explanation(partial(focus_on, self.slots, picks, so_far)))

    def fullest_stages(self) -> list[Stage]:
        """These keep every refused move, unless there are too many, so that no stage depends on a later step."""
        steps = self.s.steps
        try:
            return self._traced(Explanation(None))
        except Fault:
            self.s.steps = steps
            return self.stages()

    def _traced(self, trace: Explanation) -> list[Stage]:
        self.action.moves.run(self.s, self.seat, *self.params, trace)
        return [
            Stage(left, partial(self._refusal, step))
            for left, step in zip(trace, self.action.definition.steps, strict=True)
        ]

    def _refusal(self, step: Choice | Requirement, chosen: Values) -> IllegalMove:
        if isinstance(step, Requirement):
            return refusal_by(self.s, self.action, step, (self.seat, *self.params, *chosen))
        items, least, most = self.source(chosen)
        name = self.s.program.rules.phrasebook.name(step.var.name)
        if least is None or most is None:
            possible = items and (self.moves or not step.where)
            return IllegalMove(
                _("That cannot be the {choice} here.", choice=name)
                if possible
                else _("There is no {choice} to choose.", choice=name)
            )
        amount = str(least) if least == most else _("{least} to {most}", least=least, most=most)
        if len(items) < least:
            return IllegalMove(
                _n(
                    len(items),
                    "This takes {amount}, and there is only {n}.",
                    "This takes {amount}, and there are only {n}.",
                    amount=amount,
                )
            )
        return IllegalMove(_("The {choice} must be {amount} of those that can be chosen.", choice=name, amount=amount))


def refusal_by(s: Position, action: CompiledAction, requirement: Requirement, values: Values) -> IllegalMove:
    if requirement in action.reasons:
        return IllegalMove(Viewpoint(s, 1 << values[0]).text(action.reasons[requirement], values), requirement.rule)
    return IllegalMove(_("This needs: {fact}", fact=as_written(requirement.condition, s.program.rules)))


def first_broken(s: Position, action: CompiledAction, values: Values) -> IllegalMove | None:
    """Why a trading move is refused, if it is. The rules on trading take a whole move as their parameters."""
    trace: list[list[Values]] = []
    if action.moves.run(s, *values, trace):
        return None
    requirement = action.definition.steps[trace.index([])]
    assert isinstance(requirement, Requirement)
    return refusal_by(s, action, requirement, values)


class OfferMenu(Menu):
    """The menu of `accept` or `withdraw`, which both begin by picking an open offer."""

    def __init__(self, s: Position, seat: int, name: str) -> None:
        assert s.pending and s.pending.market
        super().__init__(s, seat, (s.program.actions[name], (), []))
        self.offers = s.pending.market.open_to(seat) if name == "accept" else s.pending.market.made_by(seat)
        self.goods = trading.goods(s, s.pending, seat) if self.offers and name == "accept" else ()
        self._complete = [move for offer in self.offers for move in self._answers(offer)]
        self.moves = [move for move in self._complete if self.action.moves.run(s, seat, *move, None)]

    def source(self, chosen: Values) -> Source:
        return (self.goods, len(chosen[0].want), len(chosen[0].want)) if chosen else (self.offers, None, None)

    def stage_of(self, choice: int) -> int:
        return choice

    def stages(self, picks: Mapping[str, Picks] = NOTHING_PICKED, so_far: Picks = ()) -> list[Stage]:
        return [
            Stage([(offer,) for offer in self.offers], lambda move: IllegalMove(_("That offer is not open to you."))),
            Stage(self._complete, self._missing_cards),
            Stage(self.moves, lambda move: first_broken(self.s, self.action, (self.seat, *move)) or IllegalMove("")),
        ]

    def _answers(self, offer: Offer) -> list[Values]:
        return [(offer,)] if self.action.name == "withdraw" else trading.answers(self.s, offer, self.goods)

    def _missing_cards(self, chosen: Values) -> IllegalMove:
        faces = self.s.program.rules.faces
        short = [
            _shortfall(faces[face].label, len(held), wanted)
            for face, wanted, held in trading.needs(self.s, chosen[0], self.goods)
            if len(held) < wanted
        ]
        if short:
            return IllegalMove(_("This asks for {cards}.", cards=listing(short, "and")))
        return IllegalMove(
            _n(
                len(chosen[0].want),
                "Give exactly the {n} card that the offer asks for.",
                "Give exactly the {n} cards that the offer asks for.",
            )
        )


def _shortfall(card: str, held: int, wanted: int) -> str:
    if wanted == 1:
        return _("{card} (you have none to give)", card=card)
    if not held:
        return _("{card} (you have none of {wanted})", card=card, wanted=wanted)
    return _("{card} (you have {held} of {wanted})", card=card, held=held, wanted=wanted)


def menus(s: Position, seat: int, *, with_anytime: bool = True) -> list[Menu]:
    """A menu for each action open to the seat but `pass` and `offer`. Menus run rules on `s`, so pass a copy."""
    found = [Menu(s, seat, offer) for offer in decisions.asked_of(s, seat)]
    if s.pending and s.pending.market and seat in s.pending.market.traders:
        found += [OfferMenu(s, seat, name) for name in ("accept", "withdraw")[seat not in s.pending.seats :]]
    if with_anytime:
        found += [Menu(s, seat, offer, anytime=True) for offer in decisions.anytime_offers(s, seat)]
    return found
