"""The position: all that changes during a game. The values in it are immutable, so a copy is a few short lists."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias, TypeVar

from cardlang.dsl import limits
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.ir.rules import Trigger
from cardlang.interpreter.state import game_rng
from cardlang.interpreter.state.faults import raise_out_of_steps
from cardlang.interpreter.state.layout import BOX, PileInfo
from cardlang.interpreter.state.log_entries import Restricted, SeenCard
from cardlang.interpreter.state.memory import Memory
from cardlang.interpreter.state.observation import Observation
from cardlang.interpreter.state.pending import Offer, Pending
from cardlang.interpreter.state.program import Block, Cards, Program
from cardlang.interpreter.views.schema import Outcome

T = TypeVar("T")
_TELL_STEPS = limits.STEPS // 10
# A frame holds the block that runs next, its arguments, and the frame under it.
Frame: TypeAlias = "tuple[Block, tuple[Any, ...], Frame] | None"
# A log entry holds the previous entry, the length of the log so far, the revision, its kind and its data.
Entry: TypeAlias = "tuple[Entry | None, int, int, str, Any]"

SETUP, MAIN, FINISH = range(3)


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


class TrackKnowledge(NamedTuple):
    """What viewers know of one value of a secret track, apart from those who always see it."""

    deduced: int  # These viewers can work it out.
    shown: int = 0  # These have been shown it, and it cannot have changed since.
    reveals: tuple[tuple[int, Any], ...] = ()  # Each is some viewers, and the value that they were last shown.


class Recollection(NamedTuple):
    """What a position remembers, apart from its log."""

    memories: dict[int, tuple[int, Memory]]  # for each viewer: the number of entries read, and the result
    sight_limits: tuple[tuple[int, int], ...]  # in a sample: a length of the log, and the viewer whose sight limits it
    origin: Position | None  # in a sample: where the other viewers' memories start
    outcome: Outcome | None = None  # in a sample of a finished game: what the real cards scored


@dataclass(slots=True, init=False, repr=False, eq=False, match_args=False)
class Position:
    """The state of one game. A set of viewers is a bit mask, as `Layout` describes.

    Copies share the dictionaries, so a change must replace a dictionary rather than alter it.
    """

    program: Program
    names: tuple[str, ...]  # These are the players' names.

    places: tuple[PileInfo, ...]  # This has the fixed facts about each pile.
    piles: list[Cards]  # Each pile lists its cards from the bottom up.
    rows: tuple[tuple[int, ...], ...]  # Each row lists its piles.
    where: list[int]  # This gives the pile of each card.
    owner: list[int | None]  # This gives the seat that last held each card, until a shuffle.
    face_up: frozenset[int]
    tracks: list[Any]  # This gives the value in each track slot.

    # `visibility/hand_knowledge.py` explains what viewers know of a hand, and what it is to follow a card.
    shown: dict[int, int]  # This gives the viewers who have been shown each revealed card.
    clues: dict[int, tuple[Clue, ...]]  # This gives the clues about each card.
    followed: dict[int, int]  # This gives the viewers who follow each card.
    followed_at: int  # They began to follow the cards at this revision.
    chooser: int  # This is the viewer who last chose cards.
    track_knowledge: dict[int, TrackKnowledge]  # This is by slot. It is kept up only if a log is.
    follows_every_card: bool  # This is set in the workshop, and to read the moves of a save of format 1.
    unmoved_choices: Cards  # While choices made `at once` are applied, these chosen cards have yet to move.

    active: int
    direction: int  # Turns go to the left if this is 1, and to the right if it is -1.
    next_turn: int | None  # The rules have given the next turn to this seat.
    out: int  # This has a bit for each seat that has been eliminated.
    seed: int
    counter: int  # This counts the shuffles and random picks so far. With the seed, it fixes the next one.
    shuffles: int  # This counts the shuffles that everyone saw. Unlike `counter`, it is the same in a sample.
    stack: Frame
    stage: int  # This is SETUP, MAIN or FINISH.
    pending: Pending | None  # The game is waiting for this decision or trade.
    revision: int  # This counts the moves made.
    asked_at: int  # The pending decision came up at this revision.
    offers_made: int

    trigger: Trigger | None  # This trigger is running.
    true_triggers: int  # This has a bit for each trigger that has fired, and has not been found false since.
    settled: bool  # Nothing has changed since the triggers were last checked.
    ending: str | None  # This names the trigger that ended the game.
    why: str | None  # This is the reason for the ending, in words, if no trigger gives one.
    result: Result | None

    steps: int  # This many steps are left in the budget.
    most_subsets: int  # This is the length of the longest list of subsets since the budget was renewed.
    depth: int  # This many recursive calls are under way.
    loops_begun: int  # A loop that can wait sets its bit here when it begins. This helps to find an endless one.

    log: Entry | None  # This is the latest entry, or None if no log is kept.
    past: Recollection
    observed: Observation | None  # This is the latest observation of a move. None is made if no log is kept.
    told_cards: dict[int, SeenCard] | None  # While a `tell` speaks for the cards that move, this collects them.
    tell_steps: int  # This many steps are left for `tell` lines, which do not draw on the budget of play.

    def __init__(self, program: Program, seed: int, *, logged: bool = True) -> None:
        layout, rules = program.layout, program.rules
        self.program = program
        self.names = tuple(_("Player {n}", n=seat + 1) for seat in range(rules.players)) if logged else ()
        self.places = tuple(layout.places)
        self.piles = [tuple(range(len(rules.cards)))] + [()] * (len(self.places) - 1)
        self.rows = tuple(layout.rows)
        self.where = [BOX] * len(rules.cards)
        self.owner = [None] * len(rules.cards)
        self.shown = {}
        self.face_up = frozenset()
        self.clues = {}
        self.followed = {}
        self.followed_at = 0
        self.chooser = 0
        self.track_knowledge = {}
        self.follows_every_card = False
        self.unmoved_choices = ()
        self.tracks = [track.initial for track, _ in layout.tracks]
        self.active = 0
        self.direction = 1
        self.next_turn = None
        self.out = 0
        self.seed = seed
        self.counter = 0
        self.shuffles = 0
        self.stack = None
        self.stage = SETUP
        self.pending = None
        self.trigger = None
        self.true_triggers = 0
        self.settled = False
        self.ending = None
        self.why = None
        self.result = None
        self.revision = 0
        self.asked_at = 0
        self.offers_made = 0
        self.steps = limits.STEPS
        self.most_subsets = 0
        self.depth = 0
        self.loops_begun = 0
        self.log = (None, 0, 0, "start", None) if logged else None
        self.past = Recollection({}, (), None)
        self.observed = None
        self.told_cards = None
        self.tell_steps = _TELL_STEPS

    def copy(self) -> Position:
        """Returns an independent copy, which has a full step budget."""
        copy = Position.__new__(Position)
        copy.piles = self.piles[:]
        copy.where = self.where[:]
        copy.owner = self.owner[:]
        copy.tracks = self.tracks[:]
        copy.program = self.program
        copy.names = self.names
        copy.places = self.places
        copy.rows = self.rows
        copy.shown = self.shown
        copy.face_up = self.face_up
        copy.clues = self.clues
        copy.followed = self.followed
        copy.followed_at = self.followed_at
        copy.chooser = self.chooser
        copy.track_knowledge = self.track_knowledge
        copy.follows_every_card = self.follows_every_card
        copy.unmoved_choices = ()
        copy.active = self.active
        copy.direction = self.direction
        copy.next_turn = self.next_turn
        copy.out = self.out
        copy.seed = self.seed
        copy.counter = self.counter
        copy.shuffles = self.shuffles
        copy.stack = self.stack
        copy.stage = self.stage
        copy.pending = self.pending
        copy.trigger = self.trigger
        copy.true_triggers = self.true_triggers
        copy.settled = self.settled
        copy.ending = self.ending
        copy.why = self.why
        copy.result = self.result
        copy.revision = self.revision
        copy.asked_at = self.asked_at
        copy.offers_made = self.offers_made
        copy.steps = limits.STEPS
        copy.most_subsets = 0
        copy.depth = 0
        copy.loops_begun = self.loops_begun
        copy.log = self.log
        copy.past = self.past
        copy.observed = self.observed
        copy.told_cards = None
        copy.tell_steps = _TELL_STEPS
        return copy

    @property
    def players(self) -> int:
        return self.program.rules.players

    @property
    def open_offers(self) -> tuple[Offer, ...]:
        return self.pending.market.offers if self.pending and self.pending.market else ()

    def draw(self, items: Sequence[T]) -> T:
        """Picks an item with the game's random number generator."""
        self.counter += 1
        return game_rng.pick(items, self.seed, self.counter)

    def spend(self, steps: int, *, subsets: int = 0) -> None:
        """Takes steps from the budget. `subsets` is how many are being listed, for the advice if the steps run out."""
        self.steps -= steps
        self.most_subsets = max(self.most_subsets, subsets)
        if self.steps < 0:
            raise_out_of_steps()

    def record(self, kind: str, data: Any) -> None:
        if self.log is not None:
            self.log = (self.log, self.log[1] + 1, self.revision, kind, data)

    def record_for(self, audience: int, kind: str, data: Any) -> None:
        if audience == self.program.layout.everyone:
            self.record(kind, data)
        else:
            self.record("restricted", Restricted(audience, kind, data))

    def entries(self, since: int = 0) -> list[Entry]:
        """Returns the log's entries, oldest first, without the first `since` of them."""
        found = []
        entry = self.log
        while entry is not None and entry[1] > since:
            found.append(entry)
            entry = entry[0]
        return found[::-1]
