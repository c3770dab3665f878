"""How a bot trades: it takes what does it good, and proposes what should suit both sides."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from cardlang.bots.search_budgets import SearchBudget
from cardlang.bots.trade_values import TradeValuer
from cardlang.interpreter.engine import IllegalMove, Move, State
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.interpreter.engine.simulation import BotRng
from cardlang.interpreter.engine.trading import Acceptance, Cards, Faces, OfferHistory, OpenOffer, TraderView

# These limits keep anyone from being buried in offers. The trader whom all deals go through may open twice as many.
OPEN_AT_ONCE = 1
MOST_OPEN_TO_ONE_SEAT = 3
MOST_FACES_WEIGHED = 12
MOST_ANSWERS_WEIGHED = 12
MOST_KNOWN = 20_000
# This is the assumed chance that a partner holds an unseen face. It falls with each offer, so later ones are safer.
UNSEEN_CHANCE = 0.4


class Proposal(NamedTuple):
    expected_gain: float
    partner: int | None
    give: Cards
    want: Faces


class BotTrader:
    def __init__(self, rng: BotRng, budget: SearchBudget) -> None:
        self.rng = rng
        self.budget = budget
        self._last_change: object = None
        self._valuer: TradeValuer | None = None
        self._known: dict[Hashable, float] = {}

    def choose(self, state: State, seat: int) -> Move:
        history = OfferHistory(state, seat)
        if self._valuer is None or self._valuer.seat != seat or history.last_change is not self._last_change:
            if not GameInfo(state).has_hint or len(self._known) > MOST_KNOWN:
                self._known = {}  # With no hint, values depend on the whole game and soon go stale.
            self._last_change = history.last_change
            self._valuer = TradeValuer(state, seat, self.budget, self.rng.seed(), self._known)
        turn = _Turn(state, seat, self._valuer, history, self.rng)
        return turn.acceptance() or turn.offer() or turn.view.pass_move()


class _Turn:
    def __init__(self, state: State, seat: int, valuer: TradeValuer, history: OfferHistory, rng: BotRng) -> None:
        self.view = TraderView(state, seat)
        self.rules = GameInfo(state).rules
        self.seat = seat
        self.valuer = valuer
        self.history = history
        self.rng = rng
        self.face_of = self.view.face_of

    def _advantage(self, trader: int, gain: float, other: int, their_gain: float) -> float:
        """A rival's gain counts against a trader, the more so the fewer rivals there are."""
        teams = self.rules.teams
        if teams and teams[trader] == teams[other]:
            return gain + their_gain
        return gain - their_gain / max(self.rules.players - 1, 2)

    def _split_by_visibility(self, trader: int, faces: Faces) -> tuple[Cards, Faces]:
        """Splits faces into the cards that the trader can be seen to have, and the faces that remain."""
        goods, cards, unseen = list(self.valuer.open_goods(trader)), [], []
        for face in faces:
            card = next((card for card in goods if self.face_of[card] == face), None)
            if card is None:
                unseen.append(face)
            else:
                goods.remove(card)
                cards.append(card)
        return tuple(cards), tuple(unseen)

    def acceptance(self) -> Move | None:
        def advantage(acceptance: Acceptance) -> float:
            offer, give, gets = acceptance.offer, acceptance.give, acceptance.offer.give
            if not give:
                # The giver's gain is ignored, since refusing a useful gift would look like a bug.
                return self.valuer.gift(self.seat, gets)
            mine = self.valuer.gain(self.seat, give, (), gets)
            if mine <= 0:
                return 0
            theirs = self.valuer.gain(offer.maker, *self._split_by_visibility(offer.maker, gets), self.view.faces(give))
            return self._advantage(self.seat, mine, offer.maker, theirs)

        if not any(self.seat in offer.to for offer in self.view.offers):
            return None
        per_offer: Counter[int] = Counter()
        weighed = []
        for acceptance in self.view.acceptances():
            per_offer[acceptance.offer.id] += 1
            if per_offer[acceptance.offer.id] <= MOST_ANSWERS_WEIGHED:
                weighed.append((advantage(acceptance), acceptance.move))
        best = max(weighed, key=lambda pair: pair[0], default=None)
        return best[1] if best and best[0] > 0 else None

    def offer(self) -> Move | None:
        own = [offer for offer in self.view.offers if offer.maker == self.seat]
        share = 2 if self.view.is_centre else 1
        allowance = self.valuer.budget.offers * share + min(self.history.received, 2)
        if len(own) >= OPEN_AT_ONCE * share or self.history.made >= allowance or self.view.offers_left < 1:
            return None
        for proposal in sorted(self._proposals(own), key=lambda proposal: -proposal.expected_gain)[:6]:
            if self.valuer.gain(self.seat, proposal.give, (), proposal.want) > 0:
                try:
                    return self.view.offer_move(proposal.partner, proposal.give, proposal.want)
                except IllegalMove:
                    continue
        return None

    def _proposals(self, own: list[OpenOffer]) -> Iterator[Proposal]:
        view, valuer = self.view, self.valuer
        waiting = Counter(seat for o in self.view.offers for seat in o.to if seat not in o.declined)
        everyone = view.partners
        partners = [partner for partner in everyone if waiting[partner] < MOST_OPEN_TO_ONE_SEAT]
        if not partners:
            return
        goods = view.in_view_order(set(valuer.open_goods(self.seat)) - view.offered_cards)
        distinct = {(view.pile_of(card), self.face_of[card]): card for card in reversed(goods)}
        singles = self._limited([card for card in goods if card in distinct.values()])
        # It never gives two for one: a card is also something to pay with later, which no playout values.
        gives: list[Cards] = [(), *((card,) for card in singles)]
        asked = {face for offer in own for face in offer.want}
        faces = self._limited([face for face in view.faces_in_trade() if face not in asked])
        wants: list[Faces] = [(), *((face,) for face in faces if valuer.gain(self.seat, (), (), (face,)) > 0)]
        for give in gives:
            for want in wants:
                mine = valuer.rough_gain(self.seat, give, (), want)
                if mine > 0 and self.view.faces(give) != want:
                    expected_gains = {partner: self._expected_gain(partner, give, want, mine) for partner in partners}
                    willing = [partner for partner in partners if expected_gains[partner] > 0]
                    if willing:
                        repeats = any(self.history.has_tried(other, self.view.faces(give), want) for other in everyone)
                        to_all = len(willing) > 1 and len(partners) == len(everyone) and bool(want) and not repeats
                        best = max(willing, key=expected_gains.__getitem__)
                        yield Proposal(
                            sum(map(expected_gains.__getitem__, willing)) if to_all else expected_gains[best],
                            None if to_all else best,
                            give,
                            want,
                        )

    def _expected_gain(self, partner: int, give: Cards, want: Faces, mine: float) -> float:
        """What this seat can expect of an offer; nothing if the partner should not take it."""
        if self.history.has_tried(partner, self.view.faces(give), want):
            return 0
        seen, unseen = self._split_by_visibility(partner, want)
        if unseen and not give:
            return 0  # Asking for the gift of a card that may not even be there only annoys people.
        theirs = self.valuer.rough_gain(partner, seen, unseen, self.view.faces(give))
        if theirs <= 0 or self._advantage(partner, theirs, self.seat, mine) <= 0:
            return 0
        return self._advantage(self.seat, mine, partner, theirs) * (
            UNSEEN_CHANCE / (1 + self.history.made) ** 2 if unseen else 1
        )

    def _limited(self, items: list[int]) -> list[int]:
        return items if len(items) <= MOST_FACES_WEIGHED else self.rng.some(items, MOST_FACES_WEIGHED)
