"""How a bot trades: it takes what does it good, and proposes what should suit both sides."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from cardlang.bots.search_budgets import SearchBudget
from cardlang.bots.trade_values import Faces, TradeValuer
from cardlang.interpreter.moves import make_move
from cardlang.interpreter.moves.make_move import LegalMove
from cardlang.interpreter.playouts.bot_rng import BotRng
from cardlang.interpreter.runtime.trading import Market, Offer, faces_in_trade
from cardlang.interpreter.state.errors import IllegalMove
from cardlang.interpreter.state.position import Cards, Entry, Position
from cardlang.interpreter.visibility.viewpoint import Viewpoint

# So that nobody is buried in offers. The trader whom all deals go through gets twice as many.
OPEN_AT_ONCE = 1
MOST_OPEN_TO_ONE_SEAT = 3
MOST_FACES_WEIGHED = 12
MOST_ANSWERS_WEIGHED = 12
MOST_KNOWN = 20_000
# That a given partner holds a face which cannot be seen. It falls with each offer made, so the last are the surest.
UNSEEN_CHANCE = 0.4
_TALK = ("offer", "pass", "decline", "withdraw", "lapse")  # entries of the log after which the cards lie as before


class Proposal(NamedTuple):
    promise: float
    partner: int | None
    give: Cards
    want: Faces


class BotTrader:
    def __init__(self, rng: BotRng, effort: SearchBudget) -> None:
        self.rng = rng
        self.effort = effort
        self._last_change: Entry | None = None
        self._appraiser: TradeValuer | None = None
        self._known: dict[Hashable, float] = {}

    def choose(self, s: Position, seat: int) -> LegalMove:
        assert s.pending and s.pending.market
        history = _History(s, seat)
        if self._appraiser is None or self._appraiser.seat != seat or history.last_change is not self._last_change:
            if not s.program.hint or len(self._known) > MOST_KNOWN:
                self._known = {}  # with no hint, values rest on the whole game and soon go stale
            self._last_change = history.last_change
            self._appraiser = TradeValuer(s, seat, self.effort, self.rng.seed(), self._known)
        with make_move.scratch(s) as scratch:
            turn = _Turn(scratch, seat, self._appraiser, history, self.rng)
            return turn.acceptance() or turn.offer() or LegalMove(seat)


class _History:
    """This seat's offers, back to its place in the last round of trades. All of it was public."""

    def __init__(self, s: Position, seat: int) -> None:
        face_of = s.program.layout.face_of
        self.last_change = s.log
        while self.last_change and self.last_change[3] in _TALK:
            self.last_change = self.last_change[0]
        self.made = self.received = 0
        self.tried: set[tuple[int | None, Faces, Faces]] = set()
        taken: set[int] = set()
        entry, trades = s.log, 0
        while entry and trades <= len(s.names):
            _, _, _, kind, data = entry
            if kind == "trading" and data:
                trades += 1
            elif kind in ("deal", "lapse"):
                taken.add((data[1] if kind == "deal" else data).id)
            elif kind == "offer" and data.maker == seat:
                self.made += not trades
                if data.id not in taken:
                    give, want = (tuple(face_of[card] for card in cards) for cards in (data.give, data.want))
                    self.tried.add((data.partner, give, want))
            elif kind == "offer" and data.partner == seat:
                self.received += not trades
            entry = entry[0]

    def has_tried(self, partner: int, give: Faces, want: Faces) -> bool:
        return (partner, give, want) in self.tried or (None, give, want) in self.tried


class _Turn:
    def __init__(self, s: Position, seat: int, appraiser: TradeValuer, history: _History, rng: BotRng) -> None:
        assert s.pending and s.pending.market
        self.s = s
        self.market: Market = s.pending.market
        self.seat = seat
        self.appraiser = appraiser
        self.history = history
        self.rng = rng
        self.face_of = s.program.layout.face_of

    def _faces(self, cards: Cards) -> Faces:
        return tuple(self.face_of[card] for card in cards)

    def _advantage(self, trader: int, gain: float, other: int, their_gain: float) -> float:
        """A rival's gain counts against a trader, the more so the fewer rivals there are."""
        teams = self.s.program.rules.teams
        if teams and teams[trader] == teams[other]:
            return gain + their_gain
        return gain - their_gain / max(len(self.s.names) - 1, 2)

    def _sides(self, trader: int, faces: Faces) -> tuple[Cards, Faces]:
        """Which of these the trader can be seen to have, and the rest."""
        goods, cards, unseen = list(self.appraiser.open_goods(trader)), [], []
        for face in faces:
            card = next((card for card in goods if self.face_of[card] == face), None)
            if card is None:
                unseen.append(face)
            else:
                goods.remove(card)
                cards.append(card)
        return tuple(cards), tuple(unseen)

    def acceptance(self) -> LegalMove | None:
        def advantage(legal_move: LegalMove) -> float:
            offer, give = legal_move.choices
            gets = self._faces(offer.give)
            if not give:
                return self.appraiser.gift(self.seat, gets)  # to grudge the giver their relief would look broken
            mine = self.appraiser.gain(self.seat, give, (), gets)
            if mine <= 0:
                return 0
            theirs = self.appraiser.gain(offer.maker, *self._sides(offer.maker, gets), self._faces(give))
            return self._advantage(self.seat, mine, offer.maker, theirs)

        if not any(self.seat in self.market.addressed(offer) for offer in self.market.offers):
            return None
        answers = [legal_move for legal_move in make_move.legal(self.s, self.seat) if legal_move.name == "accept"]
        per_offer: Counter[int] = Counter()
        weighed = []
        for legal_move in answers:
            per_offer[legal_move.choices[0].id] += 1
            if per_offer[legal_move.choices[0].id] <= MOST_ANSWERS_WEIGHED:
                weighed.append((advantage(legal_move), legal_move))
        best = max(weighed, key=lambda pair: pair[0], default=None)
        return best[1] if best and best[0] > 0 else None

    def offer(self) -> LegalMove | None:
        own = [offer for offer in self.market.offers if offer.maker == self.seat]
        share = 2 if self.market.centre == self.seat else 1
        allowance = self.appraiser.effort.offers * share + min(self.history.received, 2)
        if len(own) >= OPEN_AT_ONCE * share or self.history.made >= allowance or self.market.offers_left[self.seat] < 1:
            return None
        for proposal in sorted(self._proposals(own), key=lambda proposal: -proposal.promise)[:6]:
            if self.appraiser.gain(self.seat, proposal.give, (), proposal.want) > 0:
                try:
                    return make_offer(self.s, self.seat, proposal.partner, proposal.give, proposal.want)
                except IllegalMove:
                    continue
        return None

    def _proposals(self, own: list[Offer]) -> Iterator[Proposal]:
        s, appraiser = self.s, self.appraiser
        waiting = Counter(
            seat for o in self.market.offers for seat in self.market.addressed(o) if seat not in o.declined
        )
        everyone = self.market.partners(self.seat)
        partners = [partner for partner in everyone if waiting[partner] < MOST_OPEN_TO_ONE_SEAT]
        if not partners:
            return
        promised = {card for offer in own for card in offer.give}
        goods = sorted(set(appraiser.open_goods(self.seat)) - promised, key=Viewpoint(s, 1 << self.seat).place_of)
        distinct = {(s.where[card], self.face_of[card]): card for card in reversed(goods)}
        singles = self._few([card for card in goods if card in distinct.values()])
        # Never two for one: a card is also something to pay with later, which no appraisal sees.
        gives: list[Cards] = [(), *((card,) for card in singles)]
        asked = {face for offer in own for face in self._faces(offer.want)}
        faces = self._few([face for face in faces_in_trade(s) if face not in asked])
        wants: list[Faces] = [(), *((face,) for face in faces if appraiser.gain(self.seat, (), (), (face,)) > 0)]
        for give in gives:
            for want in wants:
                mine = appraiser.rough_gain(self.seat, give, (), want)
                if mine > 0 and self._faces(give) != want:
                    promises = {partner: self._promise(partner, give, want, mine) for partner in partners}
                    keen = [partner for partner in partners if promises[partner] > 0]
                    if keen:
                        repeats = any(self.history.has_tried(other, self._faces(give), want) for other in everyone)
                        to_all = len(keen) > 1 and len(partners) == len(everyone) and bool(want) and not repeats
                        best = max(keen, key=promises.__getitem__)
                        yield Proposal(
                            sum(map(promises.__getitem__, keen)) if to_all else promises[best],
                            None if to_all else best,
                            give,
                            want,
                        )

    def _promise(self, partner: int, give: Cards, want: Faces, mine: float) -> float:
        """What this seat can expect of an offer; nothing if the partner should not take it."""
        if self.history.has_tried(partner, self._faces(give), want):
            return 0
        seen, unseen = self._sides(partner, want)
        if unseen and not give:
            return 0  # begging for a card that may not even be there only wears on people
        theirs = self.appraiser.rough_gain(partner, seen, unseen, self._faces(give))
        if theirs <= 0 or self._advantage(partner, theirs, self.seat, mine) <= 0:
            return 0
        return self._advantage(self.seat, mine, partner, theirs) * (
            UNSEEN_CHANCE / (1 + self.history.made) ** 2 if unseen else 1
        )

    def _few(self, items: list[int]) -> list[int]:
        return items if len(items) <= MOST_FACES_WEIGHED else self.rng.some(items, MOST_FACES_WEIGHED)


def make_offer(s: Position, seat: int, partner: int | None, give: Cards, want: Faces) -> LegalMove:
    """Raises `IllegalMove` if a rule refuses it."""
    values = {"partner": [partner], "give": give, "want": [s.program.layout.stand_in(face) for face in want]}
    return make_move.find(
        s, seat, "offer", {name: [{item}.__contains__ for item in items] for name, items in values.items()}
    )
