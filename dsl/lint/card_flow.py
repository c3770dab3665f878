"""A data-flow analysis, in the order of play, of where cards may lie and who may have seen them.

The body of a loop is visited once. After a branch, whatever happened in any of its arms may have happened.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, assert_never

from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import operators
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.components import Track, Zone
from cardlang.dsl.ir.effects import Effect, can_wait, changed_track, effect_of
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.lint.card_values import AbstractEvaluator, Bindings, ColumnRead, Group, Secret, Value
from cardlang.dsl.lint.shared import is_the_whole_table, operands_of, operation_of, unwrapped

MovingStmt = st.Move | st.MoveTop | st.Deal


class Step(NamedTuple):
    """What is about to run. An action stands for its description and reasons.

    "wait" is a pause in play, "again" the end of a round of a loop that has one, and "end" the end of the game.
    """

    part: st.Stmt | st.Routine | st.Action | Literal["wait", "again", "end"]
    names: Bindings


class Shown(NamedTuple):
    cards: Group | Zone  # a zone means that some of its cards are shown
    column: str | None = None  # the one column that a clue reveals
    to_all: bool = True
    face_up: bool = False

    def covers(self, group: Group, column: str | None) -> bool:
        return self.cards in (group, group.zone) and self.column in (None, column)


class PileChange(NamedTuple):
    pile: Group
    statement: MovingStmt | st.Swap
    time: int


class Publication(NamedTuple):
    """A line has shown a secret track; or, without a track, it has made a player known."""

    track: Track | None
    whose: int | None  # the `Value.identity` of the track's holder, or of that player
    to_all: bool
    time: int


class _Facts(NamedTuple):
    places: frozenset[tuple[Group, Zone | None]] = frozenset()  # where tracked cards may lie; None is unknown
    shown: frozenset[Shown] = frozenset()
    changes: frozenset[PileChange] = frozenset()
    leaks: frozenset[tuple[ex.Expr, ColumnRead]] = frozenset()  # text that gave away cards not yet shown
    publications: frozenset[Publication] = frozenset()
    track_changes: frozenset[tuple[Track, int]] = frozenset()  # each secret track that has changed, and when
    exposures: frozenset[tuple[ex.Expr, Secret, str]] = frozenset()  # secrets that are in danger, where and how


class CardFlow:
    def __init__(self, rules: Rules, *, follows_secrets: bool = False) -> None:
        self.rules = rules
        has_face_up = any(isinstance(line, st.Turn) and line.face_up for line in rules.statements())
        self.values = AbstractEvaluator(has_face_up, follows_secrets=follows_secrets)
        self.facts = _Facts()
        self.secret_mover: Value | None = None  # This is set while a move made `secretly` is carried out.
        self.ever_shown: set[Shown] = set()
        self._covered: set[Zone] = set()  # `top visible` zones with cards that landed unseen
        self._call_stack: list[st.Routine] = []

    def steps(self) -> Iterator[Step]:
        """Yields each step before applying it to `facts`. Raises `OutOfSteps` if the game is too large."""
        rules = self.rules
        yield from self._routine(rules.phases["setup"], [])
        yield from self._routine(rules.phases["main"], [])
        yield Step("end", {})
        # `anytime` actions, triggers and `finish` can run at any moment, so any reveal may have come before them.
        for part in [*(action for action in rules.actions.values() if action.anytime), *rules.triggers, None]:
            yield Step("wait", {})
            self._show(self.ever_shown)
            if isinstance(part, st.Action):
                yield from self._action(part, self.values.unknown(), [])
            else:
                yield from self._routine(part.routine if part else rules.phases["finish"], [])
        yield Step("end", {})
        yield Step("wait", {})

    def zones_of(self, group: Group) -> set[Zone | None]:
        self.values.spend(len(self.facts.places) // 16)
        return {zone for held, zone in self.facts.places if held is group} or {group.zone}

    def is_hidden(self, group: Group, reader: Value | None = None, column: str | None = None) -> bool:
        """Whether the reader cannot see these cards; without a reader, whether some player cannot."""
        self.values.spend(len(self.facts.shown) // 16)
        for shown in self.facts.shown:
            if shown.covers(group, column) and (shown.to_all or reader):
                return False
        if group.zone.sight == "top visible":
            return group.zone in self._covered and not group.is_top
        if group.zone.sight == "private" and reader:
            return group.zone.per == "player" and group.holder in self.values.others - {reader.identity}
        if group.zone.sight == "private":
            return self.rules.players > 1
        if group.zone.sight == "hidden from owner" and reader:
            return group.holder == reader.identity
        return group.zone.sight != "public"

    def track_cards(self, value: Value) -> Value:
        """Starts to follow the value's cards as they move, and returns the value."""
        new = {group for group in value.groups if group.parent} - self._tracked()
        self.facts = self.facts._replace(places=self.facts.places | {(group, group.zone) for group in new})
        return value

    def affected(self, cards: Value) -> set[Group]:
        """The groups in `cards`, and the tracked groups that may lie in a zone from which `cards` are taken."""
        zones = {group.zone for group in set(cards.groups) - self._tracked()}
        return {*cards.groups, *(group for group, zone in self.facts.places if zone in zones)}

    def moved(self, statement: MovingStmt, names: Bindings) -> tuple[Value, Value]:
        """The cards and the target of a `move` or a `deal`."""
        cards = self.values.cards(statement.cards if isinstance(statement, st.Move) else statement.origin, names)
        if isinstance(statement, st.Deal):
            return cards, Value(0, (Group(statement.zone, None, None, statement.span),))
        return cards, self.values.of(statement.target, names)

    def _tracked(self) -> set[Group]:
        return {group for group, _ in self.facts.places}

    def _routine(self, routine: st.Routine, given: list[Value]) -> Iterator[Step]:
        if routine not in self._call_stack:
            given = [*given, *(self.values.unknown() for _ in routine.params[len(given) :])]
            names = dict(zip(routine.params, map(self.track_cards, given), strict=False))
            self._call_stack.append(routine)
            yield Step(routine, names)
            yield from self._block(routine.body, names)
            self._call_stack.pop()

    def _action(self, action: st.Action, mover: Value, given: list[Value]) -> Iterator[Step]:
        given = given or [self.values.unknown() for _ in action.params]
        names = dict(zip([action.me, *action.params], [mover, *given], strict=True))
        for choice in action.choices:
            names[choice.item] = names[choice.var] = item = self.values.item(
                self.values.of(choice.source, names)._replace(secrets=())
            )
            if self.secret_mover:
                # To tell what was chosen, and not by whom, is the point of many a secret move.
                self._show(map(Shown, item.groups))
            if choice.where and self.values.has_face_up:
                self.values.of(choice.where, names)
        yield Step(action, names)
        yield from self._routine(action.effect, [names[param] for param in action.effect.params])

    def _block(self, body: list[st.Stmt], names: Bindings) -> Iterator[Step]:
        names, changes = dict(names), self.facts.changes
        for statement in body:
            self.values.spend(1 + (len(names) + sum(map(len, self.facts))) // 16)
            self.values.time += 1
            yield Step(statement, names)
            yield from self._statement(statement, names)
        if body and Effect.LEAVES in effect_of(body[-1]):
            self.facts = self.facts._replace(changes=changes)

    def _branches(self, arms: Iterable[Iterator[Step]]) -> Iterator[Step]:
        start, ends = self.facts, []
        for arm in arms:
            self.facts = start
            yield from arm
            ends.append(self.facts)
        self.facts = _Facts(*(frozenset().union(*sets) for sets in zip(*ends, strict=True)))

    def _statement(self, statement: st.Stmt, names: Bindings) -> Iterator[Step]:
        values = self.values
        is_test = isinstance(statement, st.If | st.RepeatUntil | st.TakeTurns)
        has_no_cards = bool((track := changed_track(statement)) and track.type.innermost.sort != "card")
        is_skipped = (is_test or has_no_cards) and not values.has_face_up
        given = {} if is_skipped else {value: values.of(value, names) for value in operands_of(statement)}
        # If the rules ask which cards of a zone are face up, assume that some are.
        self._show(Shown(zone) for zone in values.tested_face_up)
        values.tested_face_up.clear()
        match statement:
            case st.Let(var, value):
                names[var] = self.track_cards(given[value])
            case st.SetTrack() | st.AddToTrack() if not has_no_cards:
                values.tracks[statement.track] = self.track_cards(given[statement.value]).groups
            case st.SetActive(player):
                values.active = given[player]
            case st.Move() | st.MoveTop() | st.Deal():
                self._move(statement, names, statement)
            case st.Shuffle(pile):
                zones = {group.zone for group in given[pile].groups if not group.zone.per and group.zone.piles is None}
                kept = frozenset(shown for shown in self.facts.shown if shown.cards not in zones)
                self.facts = self.facts._replace(shown=kept)
            case st.Reveal(cards, audience):
                self._reveal(given[cards], None, is_for_all(audience))
            case st.Clue(_, question, cards, audience):
                for part in question.walk():
                    if isinstance(part, ex.Column | ex.Call | ex.Matches):
                        column = part.name if isinstance(part, ex.Column) else None
                        self._reveal(given[cards], column, is_for_all(audience))
            case st.Turn(cards, face_up=True):
                self._reveal(given[cards], None, True, face_up=True)
            case st.Do(routine, args):
                yield from self._routine(routine, [given[value] for value in args])
            case st.If():
                yield from self._branches(self._block(block, names) for block in statement.blocks)
            case st.For(item, items):
                yield from self._block(statement.body, names | {item: self.track_cards(values.item(given[items]))})
            case st.Swap():
                for move in moves_of(statement):
                    self._move(move, names, statement)
            case st.Repeat() | st.RepeatUntil() | st.DoEffect():
                yield from self._block(statement.body, names)
            case st.TakeTurns():
                values.active = values.unknown()
                for hook in self.rules.before_turn:
                    yield from self._routine(hook, [])
                yield from self._block(statement.body, names)
                for hook in self.rules.after_turn:
                    yield from self._routine(hook, [])
                values.active = values.unknown()
            case st.Decision():
                yield Step("wait", names)
                yield from self._decision(statement, names)
            case st.Trade():
                yield Step("wait", names)
                for name in st.TRADE_ACTIONS:
                    yield from self._action(self.rules.actions[name], values.unknown(), [])
            case st.Stop() | st.EndTurn() | st.EndGame() | st.Wins() | st.GiveTurn() | st.ReverseTurns() | st.Say():
                pass
            case st.Eliminate() | st.RevealTrack():
                pass
            case st.AddPile() | st.CloseDeal() | st.Reset() | st.Turn() | st.SetTrack() | st.AddToTrack():
                pass
            case st.Arrange() | st.Put() | st.Start() | st.StartGame() | st.TryMove() | st.Expect():
                pass
            case _:
                assert_never(statement)
        if values.follows_secrets and isinstance(statement, st.Loop) and can_wait(statement):
            yield Step("again", names)

    def _decision(self, decision: st.Decision, names: Bindings) -> Iterator[Step]:
        who = unwrapped(decision.who)
        mover = self.values.of(who, names)._replace(secrets=())
        mover = self.values.item(mover) if who.type.inner else mover
        if decision.is_secret:
            secret = Secret(None, None, mover.identity, decision.who.span, self.values.time)
            self.secret_mover = mover = mover._replace(secrets=(secret,))
        arms = [self._action(o.action, mover, [self.values.of(v, names) for v in o.args]) for o in decision.offers]
        yield from self._branches([*arms, *(self._block(block, names) for block in decision.blocks)])
        self.secret_mover = None

    def _show(self, shown: Iterable[Shown]) -> None:
        if new := set(shown):
            self.values.spend(len(new) * len(self.facts.leaks))
            leaks = frozenset(
                (part, read)
                for part, read in self.facts.leaks
                if not any(one.to_all and one.covers(read.cards, read.column) for one in new)
            )
            self.facts = self.facts._replace(shown=self.facts.shown | new, leaks=leaks)
            self.ever_shown |= new

    def _reveal(self, cards: Value, column: str | None, to_all: bool, face_up: bool = False) -> None:
        # Other lines may reach the same cards by way of their zone. Cards from no known zone could be in any.
        zones = [zone for group in cards.groups for zone in self.zones_of(group) if zone] or self.rules.zones
        parts: list[Group | Zone] = [*zones, *self.affected(cards)]
        self._show(Shown(part, column, to_all, face_up) for part in parts)

    def _move(self, statement: MovingStmt, names: Bindings, line: MovingStmt | st.Swap) -> None:
        cards, target = self.moved(statement, names)
        zones = [group.zone for group in target.groups]
        groups, held = self.affected(cards), self._tracked()
        amount = statement.cards if isinstance(statement, st.Move) else statement.count
        if isinstance(amount, ex.Apply) and amount.builtin is operators.FROM_THE_END:
            amount = amount.args[1]
        is_one = operation_of(amount) in ((ex.Apply, operators.ONE), (ex.Const, 1))
        if not is_one and any(map(self.is_hidden, cards.groups)):
            self._covered.update(zone for zone in zones if zone.sight == "top visible")
        if not zones or any(zone.sight in ("public", "top visible") for zone in zones):
            self._show(map(Shown, groups))
        origins = {*cards.groups, *(group.zone for group in cards.groups)}
        if any(shown.face_up and shown.cards in origins for shown in self.facts.shown):
            self._show(Shown(zone, face_up=True) for zone in zones)
        places = {(group, zone) for group, zone in self.facts.places if group not in cards.groups}
        targets: list[Zone | None] = [*zones] or [None]
        places |= {(group, zone) for group in groups & held for zone in targets}
        piles = [*target.groups, *(group.parent for group in cards.groups if group.parent)]
        changes = self.facts.changes | {PileChange(pile, line, self.values.time) for pile in piles}
        self.facts = self.facts._replace(places=frozenset(places), changes=changes)


def moves_of(part: object) -> list[MovingStmt]:
    """The moves of cards that a step makes. A `swap` makes two."""
    if isinstance(part, st.Swap):
        pairs = (part.first, part.second), (part.second, part.first)
        return [st.Move(cards, target, False, span=part.span) for cards, target in pairs]
    return [part] if isinstance(part, MovingStmt) else []


def is_for_all(audience: ex.Expr | None) -> bool:
    # Whoever is left out of `everyone - me` is most likely the one who holds the cards.
    return not audience or any(map(is_the_whole_table, audience.walk()))
