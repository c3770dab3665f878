"""Words routines for the short sheet, with the author's descriptions in place of steps and without bookkeeping."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.i18n.phrasebook import key_of
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.components import Track
from cardlang.dsl.ir.expressions import Define, Expr, Var, Wording
from cardlang.dsl.ir.presentation import GuidePage, Text, spelt_out
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.secrecy import parts_of
from cardlang.dsl.ir.statements import Action, Routine, Stmt
from cardlang.dsl.rule_sheet.blocks import Item, bold, entry
from cardlang.dsl.rule_sheet.statements import Steps
from cardlang.dsl.rule_sheet.text import (
    clipped,
    series,
)
from cardlang.dsl.rule_sheet.vocabulary import named
from cardlang.dsl.values import words


class BriefSteps(Steps):
    """A description stands for its steps only in a game with a guide, whose author has set out to teach it."""

    def __init__(self, rules: Rules, needed: set[Track | Var] | None) -> None:
        """`needed` has the tracks and `let`s that the sheet reads, and so has to explain. None stands for all."""
        super().__init__(rules)
        self.is_guided = bool(rules.presentation.guide)
        self.read: set[Track | Var] = set()
        self.shown: list[Expr] = []  # the constants that are shown, which may be settings
        self.trades = False
        self.needed = needed
        self._pages = {_topic(page.title): page for page in rules.presentation.guide}
        self._noted: set[Define] = set()
        self._told: set[Routine] = set()
        lines = [step for body in self.bodies.values() for step in st.walk(body)]
        self._more_than_counters = {
            step.track
            for step in lines
            if isinstance(step, st.SetTrack | st.AddToTrack) and (step.holder or not _adds_one(step))
        }
        waits = [step for step in lines if isinstance(step, st.Decision) and self._only_waits(step)]
        self.pauses = {offer.action for step in waits for offer in step.offers}

    def is_summed_up(self, routine: Routine) -> bool:
        is_described = bool(routine.description and routine.description.parts)
        return self.is_guided and (is_described or bool(self._page_about(routine)))

    def _page_about(self, routine: Routine) -> GuidePage | None:
        """The page of the guide that has the phase's name for its title."""
        return self._pages.get(words(routine.name).lower()) if routine.is_phase else None

    def title(self, routine: Routine) -> str:
        page = self._page_about(routine)
        return clipped(spelt_out(page.title, self.rules.phrasebook)) if page else super().title(routine)

    def description(self, wording: Wording | None) -> str:
        self.shown += [value for value in wording.values if isinstance(value, ex.Const)] if wording else []
        return super().description(wording)

    def is_bookkeeping(self, track: Track) -> bool:
        """Whether players can do without the track, unless a step reads it."""
        return self.is_guided and not (track.description and track in self._more_than_counters)

    def note(self, values: Iterable[Expr]) -> None:
        """Records what these values read, since the sheet shows them."""
        for part in (part for value in values for part in value.walk()):
            match part:
                case ex.TrackOf(name) | ex.Read(name):
                    self.read.add(name)
                case ex.Const():
                    self.shown.append(part)
                case ex.Call(define) if define not in self._noted and not (self.is_guided and define.description):
                    self._noted.add(define)
                    self.note([self.words.folder.body(define)])

    def describe(self, routine: Routine) -> list[Item]:
        return self._parts(routine)[0] if self.is_summed_up(routine) else self.spell_out(routine)

    def _do(self, routine: Routine, args: tuple[Expr, ...]) -> list[Item]:
        if not self.is_summed_up(routine):
            return super()._do(routine, args)
        numbers = {one: arg for one, arg in zip(routine.params, args, strict=True) if isinstance(arg, ex.Const)}
        self.note(numbers.values())
        given = self._given(list(numbers), list(numbers.values()))
        if routine in self._told:
            return [Item(_("Carry out {phase}{given}.", phase=bold(self.title(routine)), given=given))]
        return [self._summary(routine, given)]

    def _summary(self, routine: Routine, given: str = "") -> Item:
        self._told.add(routine)
        parts, moves = self._parts(routine)
        if self._page_about(routine):
            text = _("{phase}, as described above.", phase=bold(self.title(routine)) + given)
        else:
            text = entry(self.title(routine) + given, self.description(routine.description))
        if names := [bold(name) for move in moves if (name := named(move.name)).lower() not in text.lower()]:
            text += " " + _("(See {moves}.)", moves=series(names))
        return Item(text, parts)

    def _parts(self, routine: Routine) -> tuple[list[Item], list[Action]]:
        """The described phases inside a routine that have not come up yet, and the moves that it offers besides."""
        parts, moves = [], dict[Action, None]()
        for step in self._reached(routine, {routine}):
            if isinstance(step, st.Decision):
                moves |= {offer.action: None for offer in step.offers if not self._only_waits(step)}
            elif isinstance(step, st.Do) and step.routine not in self._told:
                parts.append(self._summary(step.routine))
        return parts, list(moves)

    def _reached(self, routine: Routine, seen: set[Routine]) -> Iterator[Stmt]:
        for step in self.statements(routine):
            if isinstance(step, st.TakeTurns):
                hooks = [*self.rules.before_turn, *self.rules.after_turn]
                calls = [st.Do(hook, (), span=step.span) for hook in hooks]
            else:
                calls = [step] if isinstance(step, st.Do) and step.routine not in self._action_of else []
            for call in calls:
                if self.is_summed_up(call.routine) and call.routine.name != routine.name:
                    yield call
                elif call.routine not in seen:
                    seen.add(call.routine)
                    yield from self._reached(call.routine, seen)
            if isinstance(step, st.Decision):
                yield step

    def _step(self, step: Stmt) -> str | list[Item]:
        if self._is_left_out(step):
            return []
        worded = super()._step(step)
        if worded and not (isinstance(step, st.Do) and self.is_summed_up(step.routine)):
            self.note([] if step is self.last_loop and self.is_guided else step.operands)
            self.trades |= isinstance(step, st.Trade)
        return worded

    def _until(self, loop: st.TakeTurns | st.RepeatUntil) -> str:
        return _("the game ends") if loop is self.last_loop else super()._until(loop)

    def _is_left_out(self, step: Stmt) -> bool:
        match step:
            case st.Say():
                return not (step.audience or (not self.is_guided and any(map(_tells_a_secret, step.values))))
            case st.Decision():
                return self._only_waits(step)
            case st.Let(variable):
                return self.needed is not None and variable not in self.needed
            case st.SetTrack(track) | st.AddToTrack(track) | st.Reset(track):
                return self.needed is not None and track not in self.needed and self.is_bookkeeping(track)
        return False

    def _only_waits(self, decision: st.Decision) -> bool:
        """Whether it is only there to let players look at the table."""
        does_nothing = not any(one.action.steps or self.body(one.action.effect) for one in decision.offers)
        return self.is_guided and does_nothing and not decision.otherwise

    def _block(self, body: Sequence[Stmt]) -> list[Item]:
        """Cards that are put into a pile which is then shuffled take one step."""
        items, start = [], 0
        for place, pair in enumerate(pairwise(body)):
            match pair:
                case st.Move(ex.Pattern() as cards, ex.PileOf(zone, None) as pile), st.Shuffle(ex.PileOf(same, None)):
                    if zone is same:
                        items += super()._block(body[start:place])
                        text = _("Shuffle {cards} into {pile}.", cards=self.words.of(cards), pile=self.words.of(pile))
                        items.append(Item(text))
                        start = place + 2
        return items + super()._block(body[start:])


def _topic(title: Text) -> str:
    """A page's title as it is written, so that it matches in every language, and without its article."""
    return re.sub("^(the|an?) ", "", key_of(title).lower())


def _adds_one(step: Stmt) -> bool:
    return isinstance(step, st.AddToTrack) and isinstance(step.value, ex.Const) and step.value.value == 1


def _tells_a_secret(value: Expr) -> bool:
    return any(
        (isinstance(part, ex.PileOf | ex.RowOf) and part.zone.sight != "public")
        or (isinstance(part, ex.TrackOf) and part.track.is_secret)
        for part in parts_of(value, through_names=True)
    )
