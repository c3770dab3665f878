"""The types of the plain data that a viewer gets: views, events, options and moves (see docs/authors/api.md).

At run time they are ordinary dicts, which go into JSON unchanged. This module imports nothing of the engine, so it is
the one part of the interpreter that a screen may import.
"""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

# A value of the game's own: a number, a name, a `Face`, a `Card`, a `Place` or a list of them. The game file decides
# which, and a choice says so in its `type`.
Value: TypeAlias = Any


class Face(TypedDict):
    """What is printed on a card."""

    type: str
    values: dict[str, int | str]
    label: str
    ink: str | None
    original: NotRequired[str]  # the label before it was translated


class Holder(TypedDict):
    """The seat, team or card that a pile or a track belongs to. All three are None for a shared one."""

    owner: int | None
    team: int | None
    card: Face | None


class Place(TypedDict):
    """Names a pile. An event's always has `team` and `card`; a move's has them, and `at`, only where they apply."""

    zone: str | None  # None for the box
    owner: int | None
    team: NotRequired[int | None]
    card: NotRequired[Face | None]
    pile: int | None  # its number in a row of piles
    at: NotRequired["Card | None"]  # where the card lies that it belongs to


class Card(Place):
    face: Face | None
    position: int


class Part(TypedDict):
    """A piece of a sentence. It has a `seat` or a `face` if it stands for one, so that a screen can colour it."""

    text: str
    seat: NotRequired[int]
    face: NotRequired[Face]


class Clue(TypedDict):
    """What a viewer has been told about a card."""

    text: str
    known: list[str]
    doubts: list[str]
    ink: str | None
    faces: list[int]  # those that it may have, by their index in the outline
    position: int | None


class Figure(TypedDict):
    label: str
    value: Value
    text: str
    limit: NotRequired[int]  # With this, the value is a number, and is drawn as a bar.


class TableFigure(Figure):
    owner: int | None  # None for a figure of the whole table


class Group(TypedDict):
    """Some cards of a pile that are shown together. Each card of the pile is in exactly one group."""

    label: str  # It may be empty.
    positions: list[int]


class Tally(TypedDict):
    label: str
    value: int
    ink: str | None


class Gauge(TypedDict):
    """How near one ending of the game is. It comes when `value` reaches `limit`."""

    label: str  # what is counted
    description: str | None  # of the trigger
    value: int
    limit: int
    counts_down: bool
    outcome: Literal["loss", "win", "end"]  # "loss" is a loss for everyone.
    tallies: list[Tally]  # If there are any, `value` is the highest of them.


class Pile(Holder):
    name: str  # of its zone
    pile: int | None
    at: Card | None
    count: int | None
    cards: list[Face | None]
    figures: list[Figure]
    face_up: list[int]
    clues: list[Clue]
    groups: NotRequired[list[Group]]  # empty unless the zone is arranged


class Track(Holder):
    name: str
    at: Card | None
    value: Value
    text: str
    hidden: NotRequired[bool]  # The viewer does not see it, so `value` is None.
    last_shown: NotRequired[str]  # For a hidden one, this is the text of the value last revealed to the viewer.


class Action(TypedDict):
    name: str
    description: str
    anytime: bool
    allowed: bool
    reason: str | None


OfferTerms = TypedDict(
    "OfferTerms", {"id": int, "from": int, "partner": int | None, "give": list[Face], "want": list[Face]}
)


class Offer(OfferTerms):
    lying: list[Card | None]  # where each card of `give` lies, if the viewer sees it
    to: list[int]
    declined: list[int]


class Trade(TypedDict):
    traders: list[int]
    offers_left: list[int]


class ScoreLine(TypedDict):
    label: str
    amounts: list[int]


class ScoresAt(TypedDict):
    time: int  # how many turns or moves were over
    scores: list[int]


class Highlight(TypedDict):
    time: int  # the number of its turn or move
    event: "Event"


class ScoreHistory(TypedDict):
    """How a game went, as a spectator saw it. The last of the moments has the final scores."""

    unit: Literal["turn", "move"]
    moments: list[ScoresAt]
    highlights: list[Highlight]  # the last announcements


class Outcome(TypedDict):
    scores: list[int]
    winners: list[int]
    ending: str | None
    why: str
    tie_breaks: list[list[int]]
    breakdown: list[ScoreLine]
    history: NotRequired[ScoreHistory]  # Only a table adds it, since a state does not keep its past.


class Look(TypedDict, total=False):
    """What a game's file says of a face's appearance."""

    corner: str
    title: str
    icon: str
    text: str
    footer: str | list[list[int]]  # a text, or the steps of a scale
    picture: str  # a path from the folder of the file that names it


class TableLook(TypedDict, total=False):
    ink: str
    icon: str


class GuidePage(TypedDict):
    title: str  # It may be empty.
    text: str


class HouseRule(TypedDict):
    """A variant in play that the guide does not cover."""

    title: str
    about: str


class FaceOutline(Face):
    look: NotRequired[Look]
    in_look: NotRequired[list[str]]  # the columns that its `look` lines show
    copies: int
    columns: dict[str, str | list[list[int]]]  # each one as text, or as the steps of a scale


class ZoneOutline(TypedDict):
    name: str
    label: str
    per: str | None
    sight: str
    ordered: bool
    row: bool
    width: NotRequired[int | None]  # for a grid: how many of its piles lie side by side
    holds: str | None


class TrackOutline(TypedDict):
    name: str
    label: str | None
    per: str | None
    sight: NotRequired[str]  # "public", "private" or "hidden"


class Described(TypedDict):
    name: str
    description: str | None


class SettingOutline(Described):
    value: str
    is_changed: NotRequired[bool]  # The players, or a variant that the guide does not cover, have set it.


class ActionOutline(Described):
    anytime: bool
    tip: NotRequired[str]
    free: NotRequired[bool]  # It does not use up the decision.
    faces: NotRequired[list[int]]  # An effect belongs to these faces, by their index in the outline.
    texts: NotRequired[list[str]]  # This is the effect's description as it is printed on each of its `faces`.


class TriggerOutline(Described):
    effect: str | None


class Outline(TypedDict):
    """The part of a view that never changes during a game."""

    title: str
    about: str | None
    variants: list[str]
    players: int
    labels: dict[str, str]
    teams: list[int] | None
    settings: list[SettingOutline]
    faces: list[FaceOutline]
    zones: list[ZoneOutline]
    tracks: list[TrackOutline]
    phases: list[Described]
    actions: list[ActionOutline]
    rules: list[Described]
    triggers: list[TriggerOutline]
    goal: list[Literal["highest", "lowest"]]
    counted: str | None
    trading: bool
    look: NotRequired[TableLook]
    guide: NotRequired[list[GuidePage]]
    aim: NotRequired[str]  # what `about` would be without `house_rules`
    house_rules: NotRequired[list[HouseRule]]
    minutes: NotRequired[list[int] | None]  # the shortest and the longest, by the `length` line


class Situation(TypedDict):
    """The part of a view that changes from move to move."""

    seat: int | None
    revision: int
    active: int
    to_move: list[int]
    out: NotRequired[list[int]]  # the seats that have been eliminated
    secret: NotRequired[bool]  # The decision is made `secretly`, so `to_move` does not say who has been asked.
    prompt: str
    actions: list[Action]
    zones: list[Pile]
    tracks: list[Track]
    offers: list[Offer]
    trade: Trade | None
    result: Outcome | None
    names: list[str]
    figures: NotRequired[list[TableFigure]]
    gauges: NotRequired[list[Gauge]]


class View(Situation):
    game: Outline


class Item(TypedDict):
    """One thing that a choice offers. If it is not allowed, `reason` says why."""

    value: Value
    label: str
    allowed: bool
    reason: str | None


class Options(TypedDict):
    """The next choice of a move. `choice` is None when the move is complete."""

    choice: str | None
    type: str | None
    several: bool
    min: int
    max: int
    complete: bool
    items: list[Item]


class Move(TypedDict):
    seat: int
    action: str
    args: dict[str, Value]


class Stamp(TypedDict):
    """The fields that every event has, besides its `kind`."""

    index: int
    revision: int
    private: NotRequired[bool]  # Some viewers do not get this event at all.


_Route = TypedDict("_Route", {"from": Place, "to": Place})
_InPile = TypedDict("_InPile", {"in": Place})


class MoveEvent(Stamp, _Route):
    kind: Literal["move"]
    cards: list[Face | None]
    told: NotRequired[bool]  # A `tell` speaks for this move, so a log leaves it out.


class PileEvent(Stamp, _InPile):
    kind: Literal["shuffle", "new_pile"]


class RevealEvent(Stamp, _InPile):
    kind: Literal["reveal"]
    cards: list[Face | None]
    to: list[int] | None  # None for everyone


class FlipEvent(Stamp, _InPile):
    kind: Literal["flip"]
    cards: list[Face]
    up: bool


class ClueEvent(Stamp, _InPile):
    kind: Literal["clue"]
    cards: list[Clue | None]
    to: list[int] | None  # None for everyone


class SeatEvent(Stamp):
    kind: Literal["turn", "pass", "sealed", "eliminate", "bring_back"]
    seat: int
    forced: NotRequired[bool]  # A table sets it when it has passed for a person who had no move.


class ActionEvent(Stamp):
    kind: Literal["action"]
    seat: int
    action: str
    args: dict[str, Value]
    types: dict[str, str]


class TrackEvent(Stamp, Holder):
    kind: Literal["track"]
    name: str
    before: Value
    value: Value
    text: str | None
    cause: str | None


class TrackRevealEvent(Stamp, Holder):
    kind: Literal["reveal_track"]
    name: str
    value: Value
    text: str | None  # None for a viewer who was not shown it
    to: list[int] | None  # None for everyone


class SayEvent(Stamp):
    kind: Literal["say"]
    text: str
    parts: list[Part]
    banner: NotRequired[bool]  # It comes from `announce`.
    tells: NotRequired[str | None]  # It comes from the `tell` of this action or phase. Its text may then be empty.


class PhaseEvent(Stamp):
    kind: Literal["phase"]
    name: str
    asks: bool
    text: str
    parts: list[Part]


class TriggerEvent(Stamp):
    kind: Literal["trigger"]
    name: str
    text: str | None


class TradingEvent(Stamp):
    kind: Literal["trading"]
    open: bool


class OfferEvent(Stamp):
    kind: Literal["offer", "withdraw", "lapse", "deal", "decline"]
    seat: int
    offer: OfferTerms


class ReverseEvent(Stamp):
    kind: Literal["reverse"]


class EndEvent(Stamp):
    kind: Literal["end"]
    scores: list[int]
    winners: list[int]
    ending: str | None


Event: TypeAlias = (
    MoveEvent
    | PileEvent
    | RevealEvent
    | FlipEvent
    | ClueEvent
    | SeatEvent
    | ActionEvent
    | TrackEvent
    | TrackRevealEvent
    | SayEvent
    | PhaseEvent
    | TriggerEvent
    | TradingEvent
    | OfferEvent
    | ReverseEvent
    | EndEvent
)
