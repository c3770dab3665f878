"""Encodes what one seat knows as a plan, from which the machine deals samples. See `search/sample_plan.py`."""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterable
from itertools import accumulate, chain

from cardlang.dsl.ir.components import Track, Zone
from cardlang.interpreter.backends.wasm.search import sample_plan
from cardlang.interpreter.backends.wasm.search.sample_plan import HOLE, PLAN_SPACE
from cardlang.interpreter.backends.wasm.translation.positions import PositionEncoder
from cardlang.interpreter.backends.wasm.translation.tables import Tables
from cardlang.interpreter.backends.wasm.wat import NONE, WORD
from cardlang.interpreter.moves.make_move import LegalMove
from cardlang.interpreter.sampling.relabel import Relabel
from cardlang.interpreter.sampling.sampler import Sampler
from cardlang.interpreter.state.pending import Offer
from cardlang.interpreter.state.position import Position


class _Holes(Relabel):
    """Puts a hole wherever a value points at one of some cards, or at a pile under one of `hosts`."""

    def __init__(self, base: Position, s: Position, kind: int, cards: Iterable[int], hosts: Container[int]) -> None:
        super().__init__(base, s, [*range(len(base.program.layout.face_of))], {})
        self._hosts = hosts
        for card in cards:
            self.successor[card] += kind

    def pile(self, pile: int) -> int:
        return pile + sample_plan.HOSTED_PILE * (self.real.places[pile].host in self._hosts)


class PlanEncoder(PositionEncoder):
    """Its words belong in `PLAN_SPACE`, and `plan` is the address of the plan among them."""

    def __init__(self, base: Position, seat: int, tables: Tables) -> None:
        """`base` must be a sample for this seat."""
        super().__init__(PLAN_SPACE + WORD, tables)
        self._sampler = sampler = Sampler(base, 1 << seat)
        self._base, self._layout = sampler.s, base.program.layout
        template, groups, hidden = sampler.s.copy(), sampler.host_groups, [card for _, card in sampler.hidden_cards]
        hosts, mingled = {card for group in groups for card in group}, sampler.mingled.values()
        self._by_place = _Holes(sampler.s, template, sample_plan.PLACED_CARD, hidden, hosts)
        by_name = _Holes(sampler.s, template, sample_plan.NAMED_CARD, {*hidden}.union(*mingled), hosts)
        by_name.tracks(sampler.tracks)
        template.stack = by_name.stack(template.stack)
        if pending := template.pending:
            sealed = self._by_place.pending(pending).sealed if pending.sealed else ()
            template.pending = by_name.pending(pending)._replace(sealed=sealed, market=pending.market)
        self.plan = self.record(
            sample_plan.Plan,
            seat=seat,
            base=self.snapshot(template),
            **self._hidden_places(),
            sorted_piles=[*map(self._sorted_pile, sampler.sorted_piles)],
            host_groups=groups,
            piles=len(template.piles),
            **self._hosted(bool(groups)),
            secret_slots=sampler.secrets.slots if sampler.secrets else (),
            secret_values=sampler.secrets.candidates if sampler.secrets else (),
        )

    def list(self, words: Iterable[int]) -> int:
        items = [*words]
        return super().list(items) + (HOLE if items and max(items) >= HOLE else 0)

    def template_of(self, move: LegalMove) -> int:
        """The move is one of the base."""
        move, offers = self._by_place.legal_move(move), self._base.open_offers
        choices = [sample_plan.OPEN_OFFER + offers.index(one) if type(one) is Offer else one for one in move.choices]
        return self.move(move._replace(choices=tuple(choices)))

    def _hidden_places(self) -> dict[str, object]:
        sampler, faces = self._sampler, range(len(self._layout.rules.faces))
        pools = {token: None for tokens in sampler.tokens.values() for token in tokens if token < 0}
        numbers = {token: ~number for number, token in enumerate(pools)}
        hidden = []
        for pile, tokens in sampler.tokens.items():
            is_unordered = pile in sampler.memory.unordered and len({*tokens}) > 1
            fields = {
                "cards": self.list(map(self._base.piles[pile].__getitem__, sampler.hidden[pile])),
                "tokens": self.list([numbers.get(one, one) for one in (sorted(tokens) if is_unordered else tokens)]),
            }
            hidden.append(self.record(sample_plan.HiddenPile, pile=pile, is_unordered=is_unordered, **fields))
        flags = {some: self.list(face in some for face in faces) for some in {*sampler.constrained.values()}}
        wanted = [NONE] * len(self._base.where)
        for (pile, place), some in sampler.constrained.items():
            wanted[self._base.piles[pile][place]] = flags[some]
        copies = [sampler.unseen_with_face.get(face, ()) for face in faces]
        return {
            "hidden": hidden,
            "pools": [self.list(sorted(sampler.memory.pools[token])) for token in pools],
            "wanted": self.list(wanted),
            "unseen": self.list(chain(*copies)),
            "first_unseen": self.list(accumulate(map(len, copies), initial=0)),
        }

    def _sorted_pile(self, pile: int) -> int:
        alike: dict[Hashable, list[int]] = {}
        for card, look in zip(self._base.piles[pile], self._sampler.looks(pile), strict=True):
            alike.setdefault(look, []).append(card)
        starts = accumulate(map(len, alike.values()), initial=0)
        return self.record(
            sample_plan.SortedPile,
            pile=pile,
            cards=self.list(chain(*alike.values())),
            looks=self.list(start for cards, start in zip(alike.values(), starts, strict=False) for _ in cards),
            mingled=self._sampler.mingled.get(pile, ()),
        )

    def _hosted(self, is_needed: bool) -> dict[str, object]:
        def records(holders: Iterable[Zone | Track]) -> object:
            slots = [self._layout.slots[holder] for holder in holders if is_needed and holder.host_type]
            return [self.record(sample_plan.Hosted, hosts=[*some], slots=[*some.values()]) for some in slots]

        rules = self._layout.rules
        return {
            "hosted_piles": records(zone for zone in rules.zones if zone.piles is None),
            "hosted_rows": records(zone for zone in rules.zones if zone.piles is not None),
            "hosted_tracks": records(rules.tracks),
        }
