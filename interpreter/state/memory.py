"""What a viewer remembers. It is built from what they saw happen alone, so it cannot hold a secret.

Each pile is a list of tokens: a face that the viewer knows, or (negative) a pool of cards that they cannot tell apart.
"""

from __future__ import annotations

from collections.abc import Iterable

from cardlang.interpreter.state.log_entries import Changed, Flipped, Moved, PileContents, Restricted

Token = int
_ASIDE = -1  # in place of a pile, for tokens that are set aside for a moment


class Memory:
    def __init__(
        self,
        piles: dict[int, list[Token]],
        pools: dict[Token, list[int]],
        unordered: Iterable[int] = (),
        shuffled: Iterable[int] = (),
        has_unseen_hosts: bool = False,
    ) -> None:
        self.piles = piles
        self.pools = pools  # the faces in each pool
        self.unordered = set(unordered)  # piles whose tokens are known, but not their order
        self.shuffled = set(shuffled)  # piles that have not been empty since a shuffle
        self.has_unseen_hosts = has_unseen_hosts  # the zone or track of a card has changed while that card was unseen
        self._arrived: dict[int, int] = {}  # how many of a pile's last tokens came after the latest sealed choice

    def copy(self) -> Memory:
        piles = {pile: tokens[:] for pile, tokens in self.piles.items() if tokens}
        pools = {pool: faces[:] for pool, faces in self.pools.items() if faces}
        return Memory(piles, pools, self.unordered, self.shuffled, self.has_unseen_hosts)

    def read(self, viewer: int, kind: str, data: object) -> None:
        match kind, data:
            case "track", Changed() as change if change.host and change.after != change.track.initial:
                self.has_unseen_hosts |= not change.host.seen & viewer
            case "move", Moved() as moved:
                self.has_unseen_hosts |= any(
                    at.host and not at.host.seen & viewer for at in (moved.origin, moved.target)
                )
                self._moved(moved, [c.face if c.seen & viewer or moved.deducible else None for c in moved.cards])
            case "restricted", Restricted(_, "contents", [box, *others]):
                self._mix(viewer, others if len(box.cards) == len(self.piles.get(box.pile, ())) else [box, *others])
            case "restricted", Restricted(audience, inner, told, True) if audience & viewer:
                self.read(viewer, inner, told)
            case "sealed", _:
                self._arrived = {}
            case "shuffle", (int(pile), _):
                self._arrived.pop(pile, None)
                self._merge(pile)
                self.unordered.discard(pile)
                self.shuffled.add(pile)
            case "reveal", ((int(pile), _), list(cards), _):
                self._arrived.pop(pile, None)
                self.learn(pile, [card.face for card in cards if card.seen & viewer])
            case "flip", Flipped((pile, _), faces, places, _):
                self._arrived.pop(pile, None)
                if places is None:
                    self.learn(pile, faces)
                else:
                    at = dict(zip(places, faces, strict=True))
                    self.look(pile, [at.get(place) for place in range(len(self.piles[pile]))])

    def forget_order(self, pile: int) -> None:
        """Merges the tokens of a pile whose order is unknown, so that each token is true of the card at its index."""
        if pile in self.unordered:
            self._merge(pile)

    def learn(self, pile: int, faces: list[int]) -> None:
        """Notes that the pile holds cards with these faces, at unknown indexes."""
        tokens = self.piles.get(pile, [])
        if any(tokens.count(face) < faces.count(face) for face in faces):
            for face in faces:
                self._extract(pile, face)
            self.piles[pile] += faces
            self.unordered.add(pile)

    def look(self, pile: int, visible: list[int | None]) -> None:
        """Puts the faces that can be seen now in their places."""
        tokens = self.piles.get(pile, [])
        if all(face is None or face == token for face, token in zip(visible, tokens, strict=True)):
            return
        if pile not in self.unordered:
            self.piles[pile] = [self._resolve(token, face) for token, face in zip(tokens, visible, strict=True)]
            return
        for face in visible:
            if face is not None:
                self._extract(pile, face)
        rest = iter(self.piles[pile])
        self.piles[pile] = [next(rest) if face is None else face for face in visible]

    def _mix(self, viewer: int, piles: list[PileContents]) -> None:
        """Any card of these piles may have gone to any of them, so the viewer knows only what they now see."""
        tokens = [token for one in piles for token in self.piles.get(one.pile, ())]
        pool = self._join({token for token in tokens if token < 0}, [token for token in tokens if token >= 0])
        self.has_unseen_hosts = True
        for pile, cards, _ in piles:
            self.piles[pile] = [pool] * len(cards)
            self.unordered.discard(pile)
            self.shuffled.add(pile)
            self._arrived.pop(pile, None)
        for pile, cards, is_shown_sorted in piles:
            faces = [card.face if card.seen & viewer else None for card in cards]
            if is_shown_sorted:
                self.learn(pile, sorted(face for face in faces if face is not None))
            else:
                self.look(pile, faces)

    def _moved(self, moved: Moved, faces: list[int | None]) -> None:
        origin, target = moved.origin.pile, moved.target.pile
        in_order = moved.places is not None and origin not in self.unordered
        newer = self._arrived.pop(origin, 0)
        if moved.sealed and newer:
            taken = self._take_from_under(origin, faces, newer)
        elif in_order and moved.places:
            tokens, places = self.piles[origin], set(moved.places)
            taken = [self._resolve(tokens[place], face) for place, face in zip(moved.places, faces, strict=True)]
            self.piles[origin] = [token for place, token in enumerate(tokens) if place not in places]
        else:
            taken = self._take_from_anywhere(origin, faces)
        held = self.piles.get(target, [])
        self.piles[target] = taken + held if moved.to_bottom else held + taken
        if not moved.to_bottom:
            self._arrived[target] = self._arrived.get(target, 0) + len(taken)
        if not held:
            self.unordered.discard(target)
            self.shuffled.discard(target)
        if moved.mingled or (not in_order and None in faces and len(set(taken)) > 1):
            self.unordered.add(target)

    def _take_from_under(self, pile: int, faces: list[int | None], newer: int) -> list[Token]:
        """Takes out cards that were chosen `at once`, which cannot be among the `newer` ones that arrived since."""
        was_blurred = pile in self.unordered
        self.piles[pile], self.piles[_ASIDE] = self.piles[pile][:-newer], self.piles[pile][-newer:]
        taken = self._take_from_anywhere(pile, faces)
        self.piles[pile] += self.piles.pop(_ASIDE)
        self._arrived[pile] = newer
        if was_blurred:
            self.unordered.add(pile)
        return taken

    def _take_from_anywhere(self, pile: int, faces: list[int | None]) -> list[Token]:
        taken = [face for face in faces if face is not None]
        for face in taken:
            self._extract(pile, face)
        if unseen := len(faces) - len(taken):
            if unseen < len(self.piles[pile]):
                self._merge(pile)
            taken += sorted(self.piles[pile][-unseen:])
            del self.piles[pile][-unseen:]
        if len(set(self.piles[pile])) > 1:
            self.unordered.add(pile)
        else:
            self.unordered.discard(pile)
        return taken

    def _resolve(self, token: Token, face: int | None) -> Token:
        if face is None or token >= 0:
            return token
        self.pools[token].remove(face)
        return face

    def _extract(self, pile: int, face: int) -> None:
        """Takes out a token for a card that turned out to have this face."""
        token = face
        if face not in self.piles[pile]:
            token = self._join({other for other in self.piles[pile] if other < 0 and face in self.pools[other]}, [])
            self.pools[token].remove(face)
        self.piles[pile].remove(token)

    def _merge(self, pile: int) -> None:
        """Puts a pile's cards into one pool, since the viewer can no longer tell them apart."""
        tokens = self.piles.get(pile, [])
        if len(set(tokens)) > 1:
            pool = self._join({token for token in tokens if token < 0}, [token for token in tokens if token >= 0])
            self.piles[pile] = [pool] * len(tokens)

    def _join(self, pools: set[Token], faces: list[int]) -> Token:
        joined = max(pools) if pools else min(self.pools, default=0) - 1
        self.pools[joined] = [*faces, *(face for pool in sorted(pools) for face in self.pools.pop(pool))]
        if len(pools) > 1:
            for tokens in self.piles.values():
                tokens[:] = [joined if token in pools else token for token in tokens]
        return joined
