"""All that changes during a game. Values inside are immutable, so a copy is a few short lists."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

from cardlang.dsl import limits
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.ir.rules import Trigger
from cardlang.interpreter.state import game_rng
from cardlang.interpreter.state.faults import exhausted
from cardlang.interpreter.state.layout import BOX, Place
from cardlang.interpreter.state.memory import Memory
from cardlang.interpreter.state.pending import Group, Offer, Pending
from cardlang.interpreter.state.program import Block, Cards, Program
from cardlang.interpreter.views.schema import Outcome

T = TypeVar("T")
# What runs next, its values, and the frames under it.
Frame: TypeAlias = "tuple[Block, tuple[Any, ...], Frame] | None"
# The entry before, the number of entries with this one, the revision, the kind and its data.
Entry: TypeAlias = "tuple[Entry | None, int, int, str, Any]"

SETUP, MAIN, FINISH = range(3)
NOBODY = object()


class Result(NamedTuple):
    """`winners` is empty if everyone loses; `ending` names the trigger that ended the game, if one did."""

    scores: list[int]
    winners: list[int]
    ending: str | None


class Clue(NamedTuple):
    """A question that was answered of a card. The answer is not kept, so it follows the card's face in a sample."""

    audience: int
    answers: tuple[Any, ...]  # for each face

    def alike(self, face: int) -> set[int]:
        return {other for other, answer in enumerate(self.answers) if answer == self.answers[face]}


class Past(NamedTuple):
    """What a position remembers, apart from its log."""

    memories: dict[int, tuple[int, Memory]]  # by viewer: how many entries it has read, and what they came to
    veils: tuple[tuple[int, int], ...]  # in a sample: so many entries hold only what this viewer saw
    origin: Position | None  # in a sample: where the other viewers' memories start
    outcome: Outcome | None = None  # in a sample of a finished game: what the real cards scored


class Position:
    __slots__ = (
        "active",
        "asked_at",
        "chooser",
        "clues",
        "counter",
        "depth",
        "direction",
        "ending",
        "face_up",
        "followed",
        "followed_at",
        "follows_every_card",
        "has_asides",
        "horizon",
        "last_asked",
        "listed",
        "listed_for",
        "log",
        "loops_begun",
        "lucky",
        "made",
        "most_subsets",
        "names",
        "next_turn",
        "offers_made",
        "owner",
        "past",
        "pending",
        "piles",
        "places",
        "program",
        "result",
        "revision",
        "rng",
        "rows",
        "seed",
        "settled",
        "shown",
        "stack",
        "stage",
        "steps",
        "tracks",
        "trigger",
        "true_triggers",
        "untouched",
        "where",
        "why",
    )

    # Only in a playout: each seat's luck, how often each verb has been chosen, and who answered last.
    rng: list[Callable[[], float]]
    made: list[int]
    last_asked: int
    has_asides: bool  # its players make `anytime` moves
    lucky: int | None  # the seat for whose chance of one quick code has stopped

    def __init__(self, program: Program, seed: int, *, logged: bool = True) -> None:
        layout, rules = program.layout, program.rules
        self.program = program
        self.names = tuple(_("Player {n}", n=seat + 1) for seat in range(rules.players)) if logged else ()
        self.places: tuple[Place, ...] = tuple(layout.places)
        self.piles: list[Cards] = [tuple(range(len(rules.cards)))] + [()] * (len(self.places) - 1)
        self.rows: tuple[tuple[int, ...], ...] = tuple(layout.rows)
        self.where = [BOX] * len(rules.cards)
        self.owner: list[int | None] = [None] * len(rules.cards)
        self.shown: dict[int, int] = {}  # who has been shown each revealed card; replaced, never changed
        self.face_up: frozenset[int] = frozenset()
        self.clues: dict[int, tuple[Clue, ...]] = {}  # by card; replaced, never changed
        # hand_knowledge.py explains these four.
        self.followed: dict[int, int] = {}  # who can tell which card of a hand this is; replaced, never changed
        self.followed_at = 0  # the revision at which they began to
        self.chooser = 0  # the viewer who last chose cards
        self.follows_every_card = False  # for the workshop, and to read the moves of a save of format 1
        self.untouched: Cards = ()  # while choices made at once are applied: the cards chosen that have yet to move
        self.tracks: list[Any] = [track.initial for track, _ in layout.tracks]
        self.active = 0
        self.direction = 1
        self.next_turn: int | None = None
        self.seed = seed
        self.counter = 0
        self.stack: Frame = None
        self.stage = SETUP
        self.pending: Pending | None = None
        self.trigger: Trigger | None = None
        self.true_triggers = 0
        self.settled = False  # nothing has changed since the triggers were looked at
        self.ending: str | None = None
        self.why: str | None = None  # the reason for the ending, in words, where no trigger gives one
        self.result: Result | None = None
        self.revision = 0
        self.asked_at = 0  # the revision at which the pending decision came up
        self.horizon = 0  # up to this revision, quick code answers its own decisions at random
        # Quick code that waits for one seat leaves all of that seat's moves here.
        self.listed_for = NOBODY
        self.listed: Sequence[Group] = ()
        self.offers_made = 0
        self.steps = limits.STEPS
        self.most_subsets = 0  # in one list, since the steps were last renewed
        self.depth = 0
        self.loops_begun = 0  # a bit for each loop that can wait: one that is not begun again has never ended
        self.log: Entry | None = (None, 0, 0, "start", None) if logged else None
        self.past = Past({}, (), None)

    def copy(self) -> Position:
        """With a full step budget."""
        twin = Position.__new__(Position)
        twin.piles = self.piles[:]
        twin.where = self.where[:]
        twin.owner = self.owner[:]
        twin.tracks = self.tracks[:]
        twin.program = self.program
        twin.names = self.names
        twin.places = self.places
        twin.rows = self.rows
        twin.shown = self.shown
        twin.face_up = self.face_up
        twin.clues = self.clues
        twin.followed = self.followed
        twin.followed_at = self.followed_at
        twin.chooser = self.chooser
        twin.follows_every_card = self.follows_every_card
        twin.untouched = ()
        twin.active = self.active
        twin.direction = self.direction
        twin.next_turn = self.next_turn
        twin.seed = self.seed
        twin.counter = self.counter
        twin.stack = self.stack
        twin.stage = self.stage
        twin.pending = self.pending
        twin.trigger = self.trigger
        twin.true_triggers = self.true_triggers
        twin.settled = self.settled
        twin.ending = self.ending
        twin.why = self.why
        twin.result = self.result
        twin.revision = self.revision
        twin.asked_at = self.asked_at
        twin.horizon = 0
        twin.listed_for = self.listed_for
        twin.listed = self.listed
        twin.offers_made = self.offers_made
        twin.steps = limits.STEPS
        twin.most_subsets = 0
        twin.depth = 0
        twin.loops_begun = self.loops_begun
        twin.log = self.log
        twin.past = self.past
        return twin

    @property
    def players(self) -> int:
        return self.program.rules.players

    @property
    def open_offers(self) -> tuple[Offer, ...]:
        return self.pending.market.offers if self.pending and self.pending.market else ()

    def draw(self, items: Sequence[T]) -> T:
        """Picks one by the game's own luck."""
        self.counter += 1
        return game_rng.pick(items, self.seed, self.counter)

    def spend(self, steps: int, *, subsets: int = 0) -> None:
        """Takes steps from the budget. `subsets` is how many are being listed, for the advice if the steps run out."""
        self.steps -= steps
        self.most_subsets = max(self.most_subsets, subsets)
        if self.steps < 0:
            exhausted()

    def record(self, kind: str, data: Any) -> None:
        if self.log is not None:
            self.log = (self.log, self.log[1] + 1, self.revision, kind, data)

    def entries(self, since: int = 0) -> list[Entry]:
        """Oldest first, leaving out the first `since`."""
        found = []
        entry = self.log
        while entry is not None and entry[1] > since:
            found.append(entry)
            entry = entry[0]
        return found[::-1]
