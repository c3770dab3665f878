"""The types of a scene, which is all that a screen needs to draw the table. Its texts are in the viewer's language."""

from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple

from cardlang.interpreter.views.schema import Clue, Face, Figure, Options, Part, Tally
from cardlang.presenter.faces import Looks
from cardlang.presenter.targets import Target

# A cascade is a row of piles that are spread downwards. A queue is a hand that must be kept in order.
Layout = Literal["cascade", "queue", "spread"]


class Card(NamedTuple):
    target: Target
    face: Face | None  # None if the viewer sees its back
    clue: Clue | None
    is_new: bool  # It has just arrived.
    played_by: Part | None  # who laid it in a shared pile, such as a trick
    attached: "Area | None"  # the zones and tracks that belong to this card


class Group(NamedTuple):
    """Some cards of a pile that are shown together."""

    label: str  # It may be empty.
    cards: list[Card]


class Pile(NamedTuple):
    target: Target
    number: int | None  # in a row of piles
    amount: int | None  # None if the rules hide it
    cards: list[Card]
    figures: list[Figure]
    is_new: bool  # A card has just arrived in it.
    is_stack: bool  # Its top card says enough, unless a card under it can be picked or has something attached.
    groups: list[Group]  # If there are any, each card is in one of them, and they give the order to draw in.


class Zone(NamedTuple):
    """One holder's share of a zone: a single pile, or a row of them."""

    key: Hashable  # It is the same in every scene.
    label: str
    sight: str
    holds: str | None  # the type of its cards
    is_row: bool
    is_shared: bool
    is_hand: bool  # Its owner holds it, with the faces towards them or away.
    layout: Layout
    piles: list[Pile]
    width: int | None = None  # for a grid: how many of its piles lie side by side

    @property
    def rows(self) -> list[list[Pile]]:
        """The piles of a grid, row by row."""
        across = self.width or len(self.piles) or 1
        return [self.piles[start : start + across] for start in range(0, len(self.piles), across)]


class Track(NamedTuple):
    label: str
    text: str
    flag: bool | None  # the value of a track that is only true or false
    is_blank: bool  # It is false, empty or none, so a screen may leave it out.
    is_new: bool
    is_hidden: bool = False  # The viewer does not see its value, so the text has at most the one last shown.


class Area(NamedTuple):
    zones: list[Zone]
    tracks: list[Track]
    figures: list[Figure]  # of a seat or of the whole table; the table's figures with a limit are gauges instead


class Gauge(NamedTuple):
    """How near an ending is, or a figure of the table to its limit. It reads as its label and then its text."""

    label: str  # what is counted, or the name of the highest tally
    text: str  # such as "6 of 7" or "84 left"
    value: int
    limit: int | None  # the value of a full bar, or None if it counts down from an unknown start
    is_loss: bool = False  # At the limit, everyone loses.
    is_critical: bool = False  # One more step, and everyone loses.
    description: str = ""  # of the ending
    ink: str | None = None  # of the highest tally
    tallies: tuple[Tally, ...] = ()
    counts_down: bool = False  # The ending comes when the bar is empty.


class Seat(NamedTuple):
    number: int
    target: Target
    name: str
    team: str
    is_to_move: bool
    area: Area  # with its team's zones and tracks
    is_out: bool = False


class Board(NamedTuple):
    """The part of a scene that changes only when the game does."""

    title: str
    turn: list[Part]  # whose turn it is
    shared: Area
    seats: list[Seat]
    own: Seat | None  # None for a spectator
    others: list[Seat]  # in the order of play, from the viewer's left
    hand_label: str  # for the viewer's first hand
    curtain: str  # what is written where the hand would be, between two people at one keyboard
    has_open_cards: bool  # In this game, players have cards face up before them.
    looks: Looks
    gauges: list[Gauge]
    is_alarmed: bool  # The game goes on, one step from a loss for everyone.


class Option(NamedTuple):
    """Something to pick. One that the board does not show is a button. With a `reason`, it cannot be picked now."""

    target: Target
    label: str
    reason: str | None = None
    explanation: str = ""
    is_picked: bool = False
    face: Face | None = None  # for a button that asks for a face


class Side(NamedTuple):
    """The cards on one side of an offer, where they stand in its sentence."""

    name: Literal["give", "want"]
    faces: list[Face]


class Offer(NamedTuple):
    target: Target
    terms: list[Part | Side]
    is_own: bool
    awaits_answer: bool  # from the viewer
    reason: str | None  # why the viewer cannot accept it
    note: list[Part]  # who has declined it, or where its cards come from
    remark: list[Part]  # what its maker said with it


class Message(NamedTuple):
    """A refusal of a pick, a preview of a move, a remark such as a hint, or the reason against the selected offer."""

    kind: Literal["refusal", "preview", "remark", "reason"]
    parts: list[Part]


class NumberField(NamedTuple):
    """A number that is being typed or stepped. The options step it, and confirm it."""

    text: str
    lowest: int
    highest: int
    long_step: int


class Prompt(NamedTuple):
    """The part of a scene that changes with each pick."""

    heading: str
    instruction: str
    waiting: list[Part]  # for whom, when the viewer has nothing to do
    description: str  # of the action that is being built
    message: Message | None
    options: list[Option]
    choice: Options | None  # the choice of a move that the options are for
    chosen: list[Target]  # for the move's earlier choices
    offers: list[Offer]
    selected: Target | None  # the offer that Accept, Counter and Decline answer
    draft: list[Part | Side]  # the offer that is being built
    suggested: Target | None  # the option that the player most likely wants
    question: int  # When this number changes, a screen moves its cursor to `suggested`.
    number: NumberField | None = None
    tip: str = ""  # what is at stake in a kind of decision that the player meets for the first time
    card: str = ""  # the name of the card whose effect is asked about, and whose text is the heading
    free_actions: Sequence[Target] = ()  # These options do not use up the decision.
    is_secret: bool = False  # Nobody else will learn whether the viewer has been asked, or what they choose.
    told: Sequence[Part] = ()  # What the viewer has just been told in private stays here, as a short log would lose it.


class Scene(NamedTuple):
    board: Board
    prompt: Prompt
