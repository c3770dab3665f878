"""Fast states without a log, which bots sample, play on and score."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import NewType, cast

from cardlang.dsl import limits
from cardlang.dsl.ir.components import Zone
from cardlang.dsl.ir.rules import Rules
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.interpreter.engine.state import Move, State
from cardlang.interpreter.moves import legal_moves, make_move
from cardlang.interpreter.playouts import random_play, standings
from cardlang.interpreter.playouts.bot_rng import BotRng
from cardlang.interpreter.playouts.playout import play_on, unlogged
from cardlang.interpreter.runtime import card_movement, control_flow, decisions, trading
from cardlang.interpreter.sampling.sampler import Sampler
from cardlang.interpreter.state.errors import CAUGHT, RuleError
from cardlang.interpreter.state.layout import BOX, Layout
from cardlang.interpreter.state.pending import Group
from cardlang.interpreter.state.position import Position, Result
from cardlang.interpreter.state.program import CompiledTrade

# A sample that the real game could not have reached may break the rules, and then one of these is raised.
FAULTS = (RuleError, *CAUGHT)
# A move of a `PlayoutState`. Callers only hand it back.
PlayoutMove = NewType("PlayoutMove", tuple[object, ...])


class PlayoutState:
    """A game in progress on quick code. Any method may raise one of `FAULTS`, after which the state is of no use."""

    __slots__ = ("_s",)

    def __init__(self, s: Position) -> None:
        self._s = s

    @classmethod
    def start(cls, game: GameInfo, seed: int) -> PlayoutState:
        return cls(unlogged(control_flow.start(game._program, seed)))

    def copy(self) -> PlayoutState:
        return PlayoutState(unlogged(self._s))

    @property
    def rules(self) -> Rules:
        return self._s.program.rules

    @property
    def result(self) -> Result | None:
        return self._s.result

    @property
    def revision(self) -> int:
        return self._s.revision

    @property
    def active(self) -> int:
        return self._s.active

    @property
    def to_move(self) -> tuple[int, ...]:
        pending = self._s.pending
        return pending.seats if pending else ()

    @property
    def is_trading(self) -> bool:
        pending = self._s.pending
        return pending is not None and pending.market is not None

    @property
    def is_simultaneous(self) -> bool:
        """Whether the pending choice is made `at once`."""
        pending = self._s.pending
        return pending is not None and decisions.is_sealed(pending)

    @property
    def chance_events(self) -> int:
        """The number of shuffles and other random draws that the game has made."""
        return self._s.counter

    def has_same_tracks(self, other: PlayoutState) -> bool:
        return self._s.tracks == other._s.tracks

    def has_drawn_since(self, earlier: PlayoutState) -> bool:
        """Whether a shared face-down pile has become smaller."""
        piles, before = self._s.piles, earlier._s.piles
        return any(len(piles[pile]) < len(before[pile]) for pile in _draw_piles(self._s.program.layout))

    def standings(self) -> list[float]:
        """How well each seat is doing: by the game's hint, or else by its goal if it ended now. More is better."""
        return standings.of_all(self._s)

    def standing(self, seat: int) -> float:
        return standings.of_seat(self._s, seat)

    def goal_standings(self) -> list[float]:
        """How well each seat is doing by the goal alone, with no final scoring played first."""
        return standings.by_the_goal(self._s)

    def first_moves(self, most: int) -> list[PlayoutMove]:
        """Up to so many legal moves of the first seat to move. Here and below, `anytime` moves are left out."""
        seat, groups = self._groups()
        moves = (make_move.LegalMove(seat, group[0], group[1], pick) for group in groups for pick in group[2])
        return [*map(PlayoutMove, islice(moves, most))]

    def random_move(self, rng: BotRng) -> PlayoutMove:
        if move := random_play.one_of(*self._groups(), rng):
            return PlayoutMove(move)
        raise LookupError

    def weighted_move(self, weights: Mapping[str, float], rng: BotRng) -> tuple[str, PlayoutMove]:
        """A random move and its action's name. `weights` multiplies the chances of the actions that it names."""
        seat, groups = self._groups()
        shares = [len(picks) * (weights.get(action.name, 1) if action else 1) for action, _, picks, _ in groups]
        left = rng.fraction() * sum(shares)
        for group, share in zip(groups, shares, strict=True):
            left -= share
            if left < 0 and (move := random_play.one_of(seat, [group], rng)):
                return move[1].name if move[1] else "pass", PlayoutMove(move)
        raise LookupError

    def random_anytime_move(self, seat: int, actions: Container[str], rng: BotRng) -> PlayoutMove | None:
        groups = [group for group in legal_moves.anytime_groups(self._s, seat) if group[0] and group[0].name in actions]
        move = random_play.one_of(seat, groups, rng)
        return move and PlayoutMove(move)

    def random_move_of_each_anytime_action(self, seat: int, rng: BotRng) -> Iterator[tuple[str, PlayoutMove]]:
        for group in legal_moves.anytime_groups(self._s, seat):
            if (move := random_play.one_of(seat, [group], rng)) and move[1]:
                yield move[1].name, PlayoutMove(move)

    def apply(self, move: PlayoutMove) -> None:
        s = self._s
        seat, action, params, choices, anytime = cast("make_move.LegalMove", move)
        s.steps = limits.STEPS
        # A move from a sampler holds the ordinary program's action, so the action is looked up by its name.
        make_move.submit(s, seat, action and s.program.actions[action.name], params, choices, anytime)
        control_flow.proceed(s)

    def playout(self, rng: BotRng) -> Callable[[int], PlayoutState]:
        """A function that makes up to so many more random moves in one copy of this state, and returns the copy."""
        s = self._s.copy()
        return lambda moves: PlayoutState(play_on(s, rng, moves))

    def close_trading(self, *, counts_as_a_move: bool) -> None:
        """Drops the open offers and plays on, as if every trader had passed."""
        s = self._s
        pending, s.pending = s.pending, None
        assert pending and pending.market
        trading.resume_market(s, pending._replace(seats=(), market=pending.market._replace(offers=())))
        control_flow.proceed(s)
        s.revision += counts_as_a_move

    def try_trade(self, trader: int, gives: tuple[int, ...], gets: Sequence[int]) -> None:
        """Makes one side of a deal: the trader loses the cards `gives`, and gets a card of each face in `gets`."""
        s, pending = self._s, self._s.pending
        assert pending and isinstance(pending.source, CompiledTrade)
        destination = pending.source.destination.run(s, *pending.values, trader)
        own = {*trading.goods(s, pending, trader)}
        for face in gets:
            spare = [
                card
                for card in s.program.layout.cards_with_face[face]
                if card not in own and s.places[s.where[card]].owner != trader
            ]
            # Another player's card is preferred, so that the deck stays as it is. With no spare card, this faults.
            card = min(spare, key=lambda card: (s.places[s.where[card]].owner is None, s.where[card]))
            card_movement.transfer(s, (card,), destination, False, card_movement.BY_CHOICE)
            own.add(card)
        if gives:
            card_movement.transfer(s, gives, BOX, False, card_movement.BY_CHOICE)

    def _groups(self) -> tuple[int, Sequence[Group]]:
        s = self._s
        assert s.pending
        seat, s.steps = s.pending.seats[0], limits.STEPS
        return seat, legal_moves.groups(s, seat, False)


@lru_cache(maxsize=8)
def _draw_piles(layout: Layout) -> list[int]:
    return [
        slots[None]
        for zone, slots in layout.slots.items()
        if isinstance(zone, Zone) and zone.sight == "hidden" and not zone.per and zone.piles is None
    ]


class PlayoutSampler:
    """Deals states that one seat cannot tell from the given state, as that stood when the sampler was made."""

    def __init__(self, state: State, seat: int) -> None:
        self._s = state._position
        self._seat = seat

    @cached_property
    def _sampler(self) -> Sampler:
        return Sampler(self._s, 1 << self._seat)

    def draw(self, seed: int, moves: Sequence[Move] = ()) -> tuple[PlayoutState, list[PlayoutMove]]:
        """A sample, and what each of the seat's `moves` is in it."""
        s, same = self._sampler.draw(seed, logged=False, chosen_moves=[move._legal_move for move in moves])
        return PlayoutState(unlogged(s)), cast("list[PlayoutMove]", same)
