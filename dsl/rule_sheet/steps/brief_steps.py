"""Words routines for the short sheet, with the author's descriptions in place of steps and without bookkeeping."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.i18n.phrasebook import key_of
from cardlang.dsl.ir import builtins
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.components import Track, Zone
from cardlang.dsl.ir.expressions import Define, Expr, Var, Wording
from cardlang.dsl.ir.presentation import GuidePage, Text, spelt_out
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.secrecy import parts_of
from cardlang.dsl.ir.statements import Routine, Stmt
from cardlang.dsl.rule_sheet.blocks import Item, bold, entry
from cardlang.dsl.rule_sheet.language.english import phrase_of
from cardlang.dsl.rule_sheet.language.text import clipped, sentence
from cardlang.dsl.rule_sheet.language.vocabulary import titled
from cardlang.dsl.rule_sheet.phrases import groups
from cardlang.dsl.rule_sheet.phrases.names import card_group
from cardlang.dsl.rule_sheet.steps.repeats import without_repeats
from cardlang.dsl.rule_sheet.steps.simple_statements import move_from_the_top
from cardlang.dsl.rule_sheet.steps.statements import Steps
from cardlang.dsl.values import words


class BriefSteps(Steps):
    """A description stands for its steps only in a game with a guide, whose author has set out to teach it."""

    def __init__(self, rules: Rules, needed: set[Track | Var | Zone] | None) -> None:
        """`needed` has the tracks and `let`s that the sheet reads, and so has to explain. None stands for all."""
        super().__init__(rules)
        self.is_guided = bool(rules.presentation.guide)
        self.read: set[Track | Var | Zone] = set()
        self.shown: list[Expr] = []  # the constants that are shown, which may be settings
        self.trades = False
        self.names_parts = False  # whether a phase inside a described one has its title, for a house rule to refer to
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
        self._callers: dict[Routine, list[Routine]] = {}
        for routine, body in self.bodies.items():
            for call in (step for step in st.walk(body) if isinstance(step, st.Do)):
                self._callers.setdefault(call.routine, []).append(routine)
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

    def hidden_in(self, name: str) -> list[str]:
        """The names of the described routines that run a phase, if the sheet does not name the phase itself."""
        phase = self.rules.phases.get(name)
        if not phase or any(self.is_summed_up(one) for one in self.bodies if one.name == name):
            return []
        wholes, seen, pending = dict[str, None](), {phase}, [phase]
        while pending:
            inner = pending.pop()
            for routine in (one for one in self._callers.get(inner, []) if one not in seen):
                seen.add(routine)
                if self.is_summed_up(routine):
                    wholes[routine.name] = None
                else:
                    pending.append(routine)
        return list(wholes)

    def description(self, wording: Wording | None) -> str:
        values = map(self.value, wording.values if wording else [])
        self.shown += [value for value in values if isinstance(value, ex.Const)]
        return super().description(wording)

    def is_bookkeeping(self, track: Track) -> bool:
        """Whether players can do without the track, unless a step reads it."""
        return self.is_guided and not (track.description and track in self._more_than_counters)

    def note(self, values: Iterable[Expr]) -> None:
        """Records what these values read, since the sheet shows them."""
        for part in (part for value in values for part in value.walk()):
            match part:
                case ex.TrackOf() if part.span in self.words.tallies:
                    pass
                case ex.TrackOf(name) | ex.Read(name) | ex.PileOf(name) | ex.RowOf(name):
                    self.read.add(name)
                case ex.Const():
                    self.shown.append(part)
                case ex.Call(define) if define not in self._noted and not (self.is_guided and phrase_of(define)):
                    self._noted.add(define)
                    self.note([self.words.folder.body(define)])

    def describe(self, routine: Routine) -> list[Item]:
        return self._parts(routine) if self.is_summed_up(routine) else self.spell_out(routine)

    def _do(self, routine: Routine, args: tuple[Expr, ...]) -> list[Item]:
        if not self.is_summed_up(routine):
            return super()._do(routine, args)
        numbers = {one: arg for one, arg in zip(routine.params, args, strict=True) if isinstance(arg, ex.Const)}
        self.note(numbers.values())
        given = self._given(list(numbers), list(numbers.values()))
        if routine in self._told:
            return [Item(_("Carry out {phase}{given}.", phase=bold(self.title(routine)), given=given))]
        return [self._summary(routine, given)]

    def _summary(self, routine: Routine, given: str = "", *, is_part: bool = False) -> Item:
        self._told.add(routine)
        if self._page_about(routine):
            text = _("{phase}, as described above.", phase=bold(self.title(routine)) + given)
        elif is_part and routine.waits and not self.names_parts and self._uses[routine] <= 1:
            # The description of a phase that asks for a move is a prompt, which reads well without a title.
            text = self.description(routine.description)
        else:
            text = entry(self.title(routine) + given, self.description(routine.description))
        return Item(text, self._parts(routine))

    def _parts(self, routine: Routine) -> list[Item]:
        """The described phases inside a routine that have not come up yet."""
        inside = self._reached(routine, {routine})
        return [
            self._summary(call.routine, is_part=routine.name != "main")
            for call in inside
            if call.routine not in self._told
        ]

    def _reached(self, routine: Routine, seen: set[Routine]) -> Iterator[st.Do]:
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

    def _step(self, step: Stmt) -> str | list[Item]:
        if self._is_left_out(step):
            return []
        worded = self._in_common_words(step) or super()._step(step)
        if worded and not (isinstance(step, st.Do) and self.is_summed_up(step.routine)):
            self.note([] if step is self.last_loop and self.is_guided else step.operands)
            self.trades |= isinstance(step, st.Trade)
        return worded

    def _in_common_words(self, step: Stmt) -> str | list[Item]:
        """The wording of a step for which card players have a phrase of their own."""
        words = self.words
        match step:
            case st.MoveTop(target=ex.PileOf(holder=player)) if player and _is_draw(step):
                return self._draw(step, words.of(player))
            case st.MoveTop(at_most=True):
                return move_from_the_top(words, step)
            case st.For(item, players, body=[st.SetActive(player), *turn]) if ex.is_read_of(player, item):
                lead = _("{each} takes a turn as the active player:", each=words.group(players).one(groups.EACH))
                return [Item(sentence(lead), self._block(turn), True)]
            case st.If([st.Branch(condition, [only]), *_others]) if self._is_first_time(condition):
                if isinstance(self._only_step(only), st.EndGame):
                    return self._block([only])
            case st.For(body=[only]):
                match self._only_step(only):
                    case st.MoveTop(target=ex.PileOf(holder=player)) as move if _is_draw(move):
                        if ex.is_read_of(player, step.item):
                            self.note(move.operands)
                            return self._draw(move, words.group(step.items, step.item).one(groups.EACH))
            case st.Repeat(ex.Const(times), body=[st.Decision(who, "may", None, offers, [st.EndTurn()])]):
                self.note([who])
                text = sentence(_("{who} may {moves}", who=words.of(who), moves=self._moves(offers)))
                return f"{text} {_('They may do so up to {number} times, and a pass ends the turn.', number=times)}"
            case st.SetActive(ex.Apply(builtins.RANDOM, [among])) if self._within[-1:] == [titled("setup")]:
                if words.of(among) == _("everyone"):
                    return _("Pick a player at random to start")
        return ""

    def _is_first_time(self, condition: Expr) -> bool:
        """Whether a trigger's condition holds the first time that it runs."""
        match condition:
            case ex.Logic("or", left, right):
                return self._is_first_time(left) or self._is_first_time(right)
            case ex.Apply(args=[ex.TrackOf() as counter, ex.Const(1)]):
                return counter.span in self.words.tallies
        return False

    def _only_step(self, step: Stmt) -> Stmt:
        """The line that a phase consists of, if the step runs such a phase and it has no description."""
        if isinstance(step, st.Do) and not step.routine.description and len(body := self.body(step.routine)) == 1:
            known = dict(zip(step.routine.params, step.args, strict=True))
            return next(iter(self.words.folder.block(body, known)), step)
        return step

    def _draw(self, move: st.MoveTop, who: str) -> str:
        cards, origin = card_group(None).counted(self.words.of(move.count)), self.words.of(move.origin)
        if who == _("you"):
            return _("Draw {cards} from {origin}", cards=cards, origin=origin)
        return _("{who} draws {cards} from {origin}", who=who, cards=cards, origin=origin)

    def _is_endless(self, loop: st.TakeTurns | st.RepeatUntil) -> bool:
        """The end of the game has a section of its own."""
        return loop is self.last_loop or super()._is_endless(loop)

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
        body = without_repeats(body, self.words.folder)
        body = [step for before, step in zip([None, *body], body, strict=False) if not _only_repeats(before, step)]
        items, start = [], 0
        for place, pair in enumerate(pairwise(body)):
            match pair:
                case st.Move(cards, ex.PileOf() as pile), st.Shuffle(same) if pile.span.text == same.span.text:
                    items += super()._block(body[start:place])
                    self.note([cards, pile])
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


def _only_repeats(before: Stmt | None, step: Stmt) -> bool:
    """Whether it announces what has just been shown to everyone."""
    is_shown = isinstance(before, st.Reveal | st.RevealTrack) and not before.audience
    return is_shown and isinstance(step, st.Say) and not step.audience


def _is_draw(move: st.MoveTop) -> bool:
    return isinstance(move.target, ex.PileOf) and move.target.zone.name == "hand" and not move.to_bottom
