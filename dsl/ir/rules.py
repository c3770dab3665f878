"""A game as the checker leaves it: every name resolved, every value typed, every change applied."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.i18n.phrasebook import Phrasebook
from cardlang.dsl.ir import builtins
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.components import Track, Zone
from cardlang.dsl.ir.expressions import Expr, Var, Wording
from cardlang.dsl.ir.own_texts import own_texts
from cardlang.dsl.ir.presentation import Presentation, Text, spelt_out
from cardlang.dsl.ir.statements import Action, Requirement, Routine, Stmt, walk
from cardlang.dsl.record import Record
from cardlang.dsl.source import Source, Span
from cardlang.dsl.values import Face, Symbol, Value


class Trigger(Record):
    name: str
    description: str | None
    condition: Expr | None
    zone: Zone | None  # for `runs out`
    routine: Routine


class Criterion(Record):
    """One part of the goal: the score, or a tie-break."""

    highest: bool
    value: Expr

    @property
    def counted_zone(self) -> Zone | None:
        """The zone whose number of cards this is, if it is no more than that."""
        value = self.value
        while isinstance(value, ex.Call) and value.define.body and not value.define.recursive:
            value = value.define.body
        return counted_zone(value)

    def is_the_teams(self, me: Var) -> bool:
        """Whether it reads only what partners share, so that adding theirs up would count it twice."""
        mentions = shared = 0
        for part in self.value.walk():
            match part:
                case ex.Read(var):
                    mentions += var is me
                case ex.PileOf(Zone(per="team"), whose) | ex.RowOf(Zone(per="team"), whose):
                    shared += ex.is_read_of(whose, me)
                case ex.TrackOf(Track(per="team"), whose):
                    shared += ex.is_read_of(whose, me)
        return 0 < mentions == shared


def counted_zone(value: Expr) -> Zone | None:
    match value:
        case ex.Apply(builtins.COUNT, [ex.CardsIn(ex.PileOf(zone))]):
            return zone
    return None


class Scenario(Record):
    title: str
    span: Span
    body: list[Stmt]


class Setting(Record):
    name: str
    value: Value
    description: str | None
    span: Span | None = None  # the line that gave it this value, if a file did


class Rules(Record):
    title: str
    about: str
    variants: list[str]
    players: int
    teams: list[int] | None  # each seat's team
    settings: list[Setting]
    symbols: list[Symbol]
    faces: list[Face]
    cards: list[int]  # each card's face
    zones: list[Zone]
    tracks: list[Track]
    presentation: Presentation
    phases: dict[str, Routine]
    actions: dict[str, Action]
    reasons: dict[str, Wording]  # the reason that each named rule gives for a refusal
    on_pass: list[Requirement]  # what the rules `on pass` require of `me`
    triggers: list[Trigger]
    before_turn: list[Routine]
    after_turn: list[Routine]
    me: Var  # the player, in the goal, the hint and the rules on `pass`
    goal: list[Criterion]
    hint: Expr | None
    scenarios: list[Scenario]
    warnings: list[Diagnostic]
    routines: list[Routine]  # every routine, including hooks and replaced originals
    sources: list[Source]  # the files, each after those that it builds on
    phrasebook: Phrasebook
    columns_read: frozenset[str] = frozenset()

    @cached_property
    def own_texts(self) -> dict[Face, Text]:
        return own_texts(self.faces, self.presentation.looks)

    def default_description(self, action: Action) -> str:
        """An action's name in words. An effect with no description takes its cards' text, if they all have the same."""
        if action.cards and not action.description:
            faces = [self.faces[number] for number in action.cards.faces.get((), ())]
            texts = {spelt_out(self.own_texts[face], self.phrasebook) for face in faces}
            if len(texts) == 1 and (text := texts.pop()):
                return text
        return self.phrasebook.title(action.name)

    def cards_of(self, card_type: str | None) -> list[int]:
        return [card for card, face in enumerate(self.cards) if self.faces[face].type == card_type]

    def effects_of(self, face: int) -> list[Action]:
        """The effects that cards with this face have, in the order written."""
        return [action for action in self.actions.values() if action.cards and face in action.cards.faces.get((), ())]

    def statements(self, *, with_scenarios: bool = False) -> Iterator[Stmt]:
        """Every statement of every routine."""
        parts: list[Routine | Scenario] = [*self.routines, *(self.scenarios if with_scenarios else ())]
        return walk(statement for part in parts for statement in part.body)
