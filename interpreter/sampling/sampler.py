"""Makes positions that a viewer cannot tell from the real one, by dealing afresh all that they do not know."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Container, Hashable, Sequence
from functools import cache, partial

from cardlang.interpreter.moves.make_move import LegalMove
from cardlang.interpreter.runtime import decisions
from cardlang.interpreter.sampling import constrained_deal
from cardlang.interpreter.sampling.relabel import POINTER_TYPES, Relabel
from cardlang.interpreter.sampling.secret_values import SecretValues
from cardlang.interpreter.state import game_rng
from cardlang.interpreter.state.errors import CAUGHT
from cardlang.interpreter.state.memory import Memory, Token
from cardlang.interpreter.state.pending import Offer, Pending, Play
from cardlang.interpreter.state.position import Position, Recollection
from cardlang.interpreter.state.program import Cards, CompiledDecision
from cardlang.interpreter.views.results import outcome
from cardlang.interpreter.visibility import hand_knowledge
from cardlang.interpreter.visibility.memory_from_log import memory_of, visible_faces
from cardlang.interpreter.visibility.sight import as_listed, possible_faces, seen_by, stands_for_its_face

Slot = tuple[int, int]  # A slot is a pile and a place in it.
MOST_DEALS = 40  # If a player is stuck in this many deals running, the last is taken.


class Sampler:
    """Does once the work that all samples of one position share."""

    def __init__(self, s: Position, viewer: int) -> None:
        self.viewer = viewer
        self.memory = memory_of(s, viewer)
        self.s = s = s.copy()
        self.secrets = SecretValues(s, viewer) if s.program.has_secrets and viewer != s.program.layout.referee else None
        if self.secrets:
            self._drop_marks_made_secretly()
        self._drop_the_marks_of_others()
        # For each hand that the viewer knows something of, this lists the cards that look alike, in their true order.
        self.mingled = {pile: self._mingled(pile) for pile in self._hands_with_marks(viewer)}
        self.sorted_piles = [pile for pile in range(len(s.piles)) if self._hides_its_order(pile)]
        for pile in self.sorted_piles:
            s.piles[pile] = tuple(as_listed(s, pile, viewer))
            self.memory.unordered.add(pile)
        self.visible = [visible_faces(s, pile, viewer) for pile in range(len(s.piles))]
        self.hidden = {
            pile: [place for place, face in enumerate(faces) if face is None]
            for pile, faces in enumerate(self.visible)
            if None in faces
        }
        face_of = s.program.layout.face_of
        for pile, offered in self._offered_unseen().items():
            seen = [face_of[card] for card in s.piles[pile] if seen_by(s, card) & viewer]
            self.memory.learn(pile, seen + sorted(offered.elements()))
        self.clued = {
            (s.where[card], s.piles[s.where[card]].index(card)): possible
            for card in s.clues
            if self._is_unseen(card) and (possible := possible_faces(s, card, viewer))
        }
        for pile in sorted({pile for pile, _ in self.clued}):
            self.memory.forget_order(pile)
        for pile, faces in enumerate(self.visible):
            self.memory.look(pile, faces)
        self.unseen_with_face: dict[int, list[int]] = {}
        for card in sorted(s.piles[pile][place] for pile, places in self.hidden.items() for place in places):
            self.unseen_with_face.setdefault(face_of[card], []).append(card)
        self.slots = {pile: [(pile, place) for place in places] for pile, places in self.hidden.items()}
        self.tokens = {pile: [self.memory.piles[pile][place] for place in self.hidden[pile]] for pile in self.hidden}
        self.hidden_cards = [(slot, s.piles[slot[0]][slot[1]]) for slots in self.slots.values() for slot in slots]
        self.constrained = {slot: wanted for slot, _ in self.hidden_cards if (wanted := self._wanted(slot)) is not None}
        self.host_groups = self._host_groups()
        self.outcome = cache(lambda: outcome(s.copy()))
        # Only these tracks can change from one sample to the next.
        self.tracks = [
            slot
            for slot, (track, _) in enumerate(s.program.layout.tracks)
            if track.host_type or track.type.innermost.sort in POINTER_TYPES
        ]

    def _hands_with_marks(self, viewers: int) -> list[int]:
        """The hands with cards shown or clued to `viewers`, leaving out those that this sample's viewer sees."""
        s = self.s
        clued = [card for card, clues in s.clues.items() if any(clue.audience & viewers for clue in clues)]
        piles = {s.where[card] for card in (*clued, *(card for card, mask in s.shown.items() if mask & viewers))}
        return [
            pile for pile in sorted(piles) if s.places[pile].is_shown_sorted and not s.places[pile].sight & self.viewer
        ]

    def _drop_marks_made_secretly(self) -> None:
        """The viewer cannot know who else has been shown a card, unless everyone was."""
        s, trim = self.s, partial(self.s.program.layout.as_known_to, self.viewer)
        s.shown = {card: trim(mask) for card, mask in s.shown.items() if trim(mask)}
        clues = {
            card: tuple(clue._replace(audience=trim(clue.audience)) for clue in some if trim(clue.audience))
            for card, some in s.clues.items()
        }
        s.clues = {card: some for card, some in clues.items() if some}
        s.followed = {card: trim(mask) for card, mask in s.followed.items() if trim(mask) and (s.shown or s.clues)}

    def _drop_the_marks_of_others(self) -> None:
        """What others know of a hand is a secret too, apart from the faces that everyone knows."""
        s, layout = self.s, self.s.program.layout
        for pile in self._hands_with_marks(layout.everyone):
            cards = s.piles[pile]
            public = Counter(layout.face_of[card] for card in cards if stands_for_its_face(s, card, layout.spectator))
            hand_knowledge.keep_marks_of(s, cards, self.viewer)
            s.followed = s.followed | {card: s.followed[card] & self.viewer for card in cards if card in s.followed}
            for card in cards:
                if stands_for_its_face(s, card, self.viewer) and public[layout.face_of[card]]:
                    public[layout.face_of[card]] -= 1
                    s.shown = s.shown | {card: layout.everyone}
            listed = {card for card in cards if stands_for_its_face(s, card, self.viewer)}
            mine = {card for card in cards if possible_faces(s, card, self.viewer)} - listed
            s.clues = {card: clues for card, clues in s.clues.items() if s.where[card] != pile or card in mine}

    def _mingled(self, pile: int) -> list[int]:
        s = self.s
        return [card for card in s.piles[pile] if card not in s.face_up and not s.followed.get(card, 0) & self.viewer]

    def _hides_its_order(self, pile: int) -> bool:
        """Whether the viewer sees cards here, but sorted, with no way to tell where they really lie."""
        if not self.s.places[pile].is_shown_sorted or self.viewer == self.s.program.layout.referee:
            return False
        faces = visible_faces(self.s, pile, self.viewer)
        knows_the_order = self.s.places[pile].sight & self.viewer and pile not in self.memory.shuffled
        return pile in self.mingled or (faces.count(None) < len(faces) and (None in faces or not knows_the_order))

    def looks(self, pile: int) -> list[Hashable]:
        """What the viewer can tell of each card in a pile."""
        return [(face, self.clued.get((pile, place))) for place, face in enumerate(self.visible[pile])]

    def _shuffle_unseen_order(self, cards: Cards, pile: int, seed: int, counter: int) -> Cards:
        """A random order of a pile that is shown sorted, which leaves the view, and so each blind pick, as it was."""
        looks = self.looks(pile)
        alike: dict[Hashable, list[int]] = {}
        for card, look in zip(cards, looks, strict=True):
            alike.setdefault(look, []).append(card)
        return tuple([alike[look].pop(0) for look in game_rng.shuffled(looks, seed, counter)])

    def _is_unseen(self, card: int) -> bool:
        pile = self.s.where[card]
        return self.visible[pile][self.s.piles[pile].index(card)] is None

    def _offered_unseen(self) -> dict[int, Counter[int]]:
        """The least that each hidden pile must hold for the open offers to stand."""
        s, needed = self.s, dict[int, Counter[int]]()
        for offer in s.open_offers:
            cards = [card for card in offer.give if not seen_by(s, card) & self.viewer]
            for pile in {s.where[card] for card in cards}:
                faces = Counter(s.program.layout.face_of[card] for card in cards if s.where[card] == pile)
                least = needed.setdefault(pile, Counter())
                least |= faces
        return needed

    def draw(
        self, seed: int, *, logged: bool = True, chosen_moves: Sequence[LegalMove] = ()
    ) -> tuple[Position, list[LegalMove]]:
        """A sample, and the same moves in it: one that picks a card blind picks whatever now lies there."""
        counter = itertools.count(-1, -1)
        for _ in range(MOST_DEALS):
            s, relabel, is_consistent = self._attempt(seed, counter, logged)
            if is_consistent and not self._is_stuck(s):
                break
        return s, [relabel.legal_move(legal_move) for legal_move in chosen_moves]

    def deal_once(self) -> tuple[Position, Relabel]:
        """A position to draw samples from in place of the real one, and the way to carry moves over to it."""
        return self._attempt(0, itertools.count(-1, -1), True)[:2]

    def _is_stuck(self, s: Position) -> bool:
        """Whether another player must move and, with the cards just dealt to them, cannot."""
        pending = s.pending
        if pending is None or not isinstance(pending.source, CompiledDecision) or pending.source.decision.duty == "may":
            return False
        others = [seat for seat in pending.seats if not self.viewer >> seat & 1]
        if not others or pending.source.decision.is_secret:
            return False
        try:
            return not all(any(ways for _, _, ways in decisions.offered(s.copy(), pending, seat)) for seat in others)
        except CAUGHT:
            return True

    def _attempt(self, seed: int, counter: itertools.count[int], logged: bool) -> tuple[Position, Relabel, bool]:
        """The last part of the result says whether the deal agrees with the viewer's being asked `secretly`, or not."""
        real, s = self.s, self.s.copy()
        cards = dict(zip(self.unseen_with_face, map(iter, self.unseen_with_face.values()), strict=True))
        successor, faces = list(range(len(s.program.layout.face_of))), self._deal(seed, counter)
        for slot, card in self.hidden_cards:
            successor[card] = next(cards[faces[slot]])
        orders = {
            pile: self._shuffle_unseen_order(
                tuple(successor[card] for card in real.piles[pile]), pile, seed, next(counter)
            )
            for pile in self.sorted_piles
        }
        # A track or a name that holds one of these cards must not give away whether it has a known face.
        named = successor[:] if self.mingled else successor
        for pile, mingled in self.mingled.items():
            replacements = {successor[card] for card in mingled}
            for card, replacement in zip(mingled, filter(replacements.__contains__, orders[pile]), strict=True):
                named[card] = replacement
        hosts = self._pair_hosts(named) if s.program.layout.hosts else {}
        relabel, by_name = Relabel(real, s, successor, hosts), Relabel(real, s, named, hosts)
        relabel.piles(range(len(real.piles)) if hosts else self.hidden)
        by_name.tracks(self.tracks)
        for pile, order in orders.items():
            s.piles[relabel.pile(pile)] = order
        s.seed, s.counter, s.settled = game_rng.numbers(seed, next(counter), 1)[0], 0, False
        s.stack = by_name.stack(real.stack)
        if real.pending:
            pending = by_name.pending(real.pending)
            if pending.sealed and self.mingled:
                pending = pending._replace(sealed=relabel.pending(real.pending).sealed)
            s.pending = pending
        if self.secrets and self.secrets.slots:
            values = game_rng.pick(self.secrets.candidates, seed, next(counter))
            for track_slot, value in zip(self.secrets.slots, values, strict=True):
                s.tracks[track_slot] = value
        is_consistent = not self.secrets or self.secrets.redraw_names(s)
        if s.pending:
            s.pending = self._redraw(s, s.pending, seed, counter)
        if logged and s.log:
            memory = self.memory
            if relabel.hosts:
                piles = {relabel.pile(pile): tokens for pile, tokens in memory.piles.items()}
                unordered, shuffled = map(relabel.pile, memory.unordered), map(relabel.pile, memory.shuffled)
                memory = Memory(piles, memory.pools, unordered, shuffled, memory.has_unseen_hosts)
            known, sight_limits = {self.viewer: (s.log[1], memory)}, (*real.past.sight_limits, (s.log[1], self.viewer))
            origin = s.copy()
            origin.past = Recollection(known, sight_limits, None, self.outcome())
            s.past = Recollection(known, sight_limits, origin, self.outcome())
        else:
            s.log, s.past = None, Recollection({}, (), None)
        return s, relabel, is_consistent

    def _host_groups(self) -> list[list[int]]:
        """The cards that may swap their zones and tracks: copies if those were seen, or else all of one type."""
        layout, faces, blind = self.s.program.layout, self.s.program.rules.faces, self.memory.has_unseen_hosts
        groups: dict[str | int, list[int]] = {}
        for card in sorted(layout.hosts):
            groups.setdefault(faces[layout.face_of[card]].type if blind else layout.face_of[card], []).append(card)
        return [cards for cards in groups.values() if len(cards) > 1]

    def _pair_hosts(self, successor: list[int]) -> dict[int, int]:
        """Maps each card with zones or tracks to the card that gets them."""
        pairs: dict[int, int] = {}
        for cards in self.host_groups:
            kept = {card: successor[card] for card in cards if successor[card] in cards}
            spare = sorted(set(cards) - set(kept.values()))
            pairs |= kept | dict(zip((card for card in cards if card not in kept), spare, strict=True))
        return {card: replacement for card, replacement in pairs.items() if card != replacement}

    def _deal(self, seed: int, counter: itertools.count[int]) -> dict[Slot, int]:
        """A face for each hidden place. It starts from sorted order, so that the truth cannot show through."""
        memory = self.memory
        faces: dict[Slot, int] = {}
        slots: dict[Token, list[Slot]] = {}
        for pile, tokens in self.tokens.items():
            draw = next(counter) if pile in memory.unordered else None
            if tokens[0] < 0 and tokens.count(tokens[0]) == len(tokens):
                slots.setdefault(tokens[0], []).extend(self.slots[pile])
                continue
            if draw is not None:
                tokens = game_rng.shuffled(sorted(tokens), seed, draw)
            for slot, token in zip(self.slots[pile], tokens, strict=True):
                if token >= 0:
                    faces[slot] = token
                else:
                    slots.setdefault(token, []).append(slot)
        for pool, places_left in slots.items():
            deck = game_rng.shuffled(sorted(memory.pools[pool]), seed, next(counter))
            constrained = self.constrained and {
                slot: self.constrained[slot] for slot in places_left if slot in self.constrained
            }
            if constrained:
                taken = constrained_deal.dealt(deck, list(constrained.values()))
                faces.update(zip(constrained, map(deck.__getitem__, taken), strict=True))
                deck = game_rng.shuffled([deck[n] for n in sorted({*range(len(deck))} - {*taken})], seed, next(counter))
                places_left = [slot for slot in places_left if slot not in constrained]
            faces.update(zip(places_left, deck, strict=True))
        return faces

    def _wanted(self, slot: Slot) -> Container[int] | None:
        """The faces that can lie in this place, if not all can."""
        zone, layout = self.s.places[slot[0]].zone, self.s.program.layout
        return self.clued.get(slot) or (layout.faces_of_type(zone.holds) if zone and zone.holds else None)

    def _redraw(self, s: Position, pending: Pending, seed: int, counter: itertools.count[int]) -> Pending:
        if pending.market:
            offers = tuple(self._relabel_offer(s, offer) for offer in self.s.open_offers)
            return pending._replace(market=pending.market._replace(offers=offers))
        sealed: list[tuple[int, Play]] = []
        for seat, play in pending.sealed:
            if not self.viewer >> seat & 1:
                assert isinstance(pending.source, CompiledDecision)
                try:
                    plays = list(decisions.plays(decisions.offered(s, pending, seat)))
                except CAUGHT:
                    plays = []
                may_pass = pending.source.decision.duty == "may" or not plays
                play = game_rng.pick([*plays, *[None] * may_pass], seed, next(counter))
            sealed.append((seat, play))
        return pending._replace(sealed=tuple(sealed)) if sealed else pending

    def _relabel_offer(self, s: Position, offer: Offer) -> Offer:
        """Points an offer at cards with its faces, wherever they now lie in its maker's piles."""
        face_of, give = s.program.layout.face_of, list[int]()
        for card in offer.give:
            if not seen_by(self.s, card) & self.viewer:
                unseen = (other for other in s.piles[self.s.where[card]] if not seen_by(s, other) & self.viewer)
                card = next(other for other in unseen if face_of[other] == face_of[card] and other not in give)
            give.append(card)
        return offer._replace(give=tuple(give))
