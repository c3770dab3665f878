"""Follows secrets that are not cards through the rules: which values hold one, and what onlookers can work out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Enum, auto

from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.builtin_record import Reads
from cardlang.dsl.ir.components import Track, Zone
from cardlang.dsl.ir.effects import Effect, called_routines, changed_track, effect_of
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.secrecy import parts_of, reads_of


class Disclosure(Enum):
    """How much everyone can work out of a change to a secret track."""

    ALL = auto()
    WHOSE = auto()  # They know whose value has changed, but not to what.
    NOTHING = auto()


def has_secrets(rules: Rules) -> bool:
    """Whether the game has a secret track or a decision made `secretly`."""
    return any(track.is_secret for track in rules.tracks) or bool(secret_decisions(rules))


def secret_decisions(rules: Rules) -> list[st.Decision]:
    return [line for line in rules.statements() if isinstance(line, st.Decision) and line.is_secret]


class SecretFlow:
    """A *secret* is a secret track, or the mover or a choice of a secret move.

    A value is *unknown* if it comes from a secret, from luck or from cards that may be hidden. A line is *unseen* if
    onlookers may be unable to tell whether it has run.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._sources: dict[ex.Var, list[ex.Expr]] = {}  # These are all the values that each name can be given.
        self._choices = {choice.var: choice for action in rules.actions.values() for choice in action.choices}
        decisions = secret_decisions(rules)
        actions = [offer.action for decision in decisions for offer in decision.offers]
        for line in rules.statements():
            for name, value in _bindings(line):
                self._sources.setdefault(name, []).append(value)
        self._secret_names = {name for action in actions for name in (action.me, *(one.var for one in action.choices))}
        self._unseen_lines: set[st.Stmt] = set()
        self._doubts: dict[st.Stmt, tuple[Track, ...]] = {}
        self._unseen_routines = {action.effect for action in actions}
        known = -1
        while known < len(self._unseen_routines):
            known = len(self._unseen_routines)
            self._doubts.clear()
            for routine in rules.routines:
                self._visit(routine.body, routine, is_unseen=routine in self._unseen_routines)
        asked = (value for decision in decisions for value in decision.operands)
        self._deciding = {part.var for value in asked for part in self._traced(value) if isinstance(part, ex.Read)}

    def secret_in(self, value: ex.Expr) -> ex.Expr | None:
        """A secret that the value is worked out from, if there is one."""
        return next(filter(self._is_secret, self._traced(value)), None)

    def is_unknown(self, value: ex.Expr) -> bool:
        return any(self._is_secret(part) or self._may_be_hidden(part) for part in self._traced(value))

    def must_stay_secret(self, name: ex.Var) -> bool:
        """Whether a name holds a secret, or tells who is asked `secretly`."""
        values = self._sources.get(name, [])
        return any(map(self.is_unknown if name in self._deciding else self.secret_in, values))

    def disclosure(self, line: st.SetTrack | st.AddToTrack | st.Reset) -> Disclosure:
        if isinstance(line, st.Reset):
            return Disclosure.NOTHING if line in self._unseen_lines else Disclosure.ALL
        if line in self._unseen_lines or (line.holder and self.is_unknown(line.holder)):
            return Disclosure.NOTHING
        return Disclosure.WHOSE if self.is_unknown(line.value) else Disclosure.ALL

    def is_discreet(self, line: st.Reveal | st.Clue | st.RevealTrack) -> bool:
        """Whether others must not even learn that something was shown, as when the wolves are shown to each other."""
        return line.audience is not None and (line in self._unseen_lines or self.is_unknown(line.audience))

    def doubts(self, line: st.Stmt) -> tuple[Track, ...]:
        """The secret tracks that may change unseen from this line on, whichever way its condition goes."""
        return self._doubts.get(line, ())

    def tracks_changed_by(self, lines: Iterable[st.Stmt]) -> tuple[Track, ...]:
        changed = {changed_track(line) for line in _reached(lines)}
        return tuple(track for track in self._rules.tracks if track.is_secret and track in changed)

    def zones_changed_by(self, lines: Iterable[st.Stmt]) -> list[Zone]:
        """The zones whose cards these lines may move, shuffle or turn."""
        moves = [line for line in _reached(lines) if Effect.CHANGES_CARDS in effect_of(line)]
        refills = [line for trigger in self._rules.triggers if trigger.zone for line in trigger.routine.body]
        moves += [line for line in _reached(refills if moves else ()) if Effect.CHANGES_CARDS in effect_of(line)]
        parts = [part for line in moves for value in line.operands for part in self._traced(value, into_choices=True)]
        tests = {part.pattern for part in parts if isinstance(part, ex.Matches | ex.AnyIn)}
        for part in parts:
            names_cards = isinstance(part, ex.Pattern | ex.TrackOf) and part.type.innermost.sort == "card"
            if names_cards and part not in tests:
                return self._rules.zones  # Such cards could lie anywhere.
        named = {part.zone for part in parts if isinstance(part, ex.PileOf | ex.RowOf | ex.NewPile)}
        named |= {line.zone for line in moves if isinstance(line, st.Deal)}
        return [zone for zone in self._rules.zones if zone in named]

    def _traced(self, value: ex.Expr, *, into_choices: bool = False) -> Iterator[ex.Expr]:
        """Every node that the value is worked out from, through defines, `let`s, loops and parameters."""
        pending, seen = [value], set[ex.Var]()
        while pending:
            for part in parts_of(pending.pop()):
                yield part
                if isinstance(part, ex.Read) and part.var not in seen:
                    seen.add(part.var)
                    pending += self._sources.get(part.var, ())
                    if into_choices and part.var in self._choices:
                        pending.append(self._choices[part.var].source)

    def _is_secret(self, part: ex.Expr) -> bool:
        if isinstance(part, ex.TrackOf):
            return part.track.is_secret
        return isinstance(part, ex.Read) and part.var in self._secret_names

    def _may_be_hidden(self, part: ex.Expr) -> bool:
        match part:
            case ex.CardsIn(ex.PileOf(Zone(sight="public", host_type=None))):
                return False
            case ex.TrackOf(track):
                return track.type.innermost.sort == "card" or track.per == "card"
            case ex.Read(var):
                return var in self._choices and var.type.innermost.sort == "card"
        return bool(reads_of(part) & (Reads.CARDS | Reads.LUCK))

    def _visit(self, body: list[st.Stmt], routine: st.Routine, *, is_unseen: bool) -> bool:
        """Returns whether the lines after these are unseen too, because these may have left the routine unseen."""
        has_left = False
        for line in body:
            if is_unseen or has_left:
                self._unseen_lines.add(line)
                self._unseen_routines.update([line.routine] if isinstance(line, st.Do) else ())
            branches_unseen = isinstance(line, st.If | st.Loop) and any(map(self.is_unknown, line.operands))
            leaves = branches_unseen and any(Effect.LEAVES in effect_of(inner) for inner in st.walk([line]))
            if branches_unseen and not (is_unseen or has_left):
                self._doubts[line] = self.tracks_changed_by(routine.body if leaves else [line])
            inside = is_unseen or has_left or branches_unseen
            has_left |= leaves | any([self._visit(block, routine, is_unseen=inside) for block in line.blocks])  # noqa: C419
        return has_left


def _bindings(line: st.Stmt) -> Iterator[tuple[ex.Var, ex.Expr]]:
    match line:
        case st.Let(name, value) | st.For(name, value):
            yield name, value
        case st.Do(routine, args):
            yield from zip(routine.params, args, strict=False)
        case st.Decision(offers=offers):
            for offer in offers:
                yield from zip(offer.action.params, offer.args, strict=False)


def _reached(lines: Iterable[st.Stmt]) -> Iterator[st.Stmt]:
    """These lines, and all that can run unseen because of them. A move that everyone sees is left out."""
    pending, seen = [lines], set[st.Routine]()
    while pending:
        for line in st.walk(pending.pop()):
            yield line
            if not isinstance(line, st.Decision) or line.is_secret:
                fresh = [routine for routine in called_routines(line) if routine not in seen]
                seen.update(fresh)
                pending += [routine.body for routine in fresh]
