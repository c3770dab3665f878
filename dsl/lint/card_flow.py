"""Goes through a game's lines in the order of play, and works out where cards may lie and who may have seen them.

A loop is gone through once. After a branch, whatever happened in any of its arms may have happened.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from cardlang.dsl.ir.rules import Action, Expr, Routine, Rules, Stmt, Zone
from cardlang.dsl.lint.card_values import Group, Names, Read, Value, Values

_LEAVES = ("stop", "end turn", "end game", "wins")
_TESTS = ("if", "until", "take_turns")


class Step(NamedTuple):
    """What is about to run. An action stands for its description and reasons, and "wait" for a pause in play."""

    part: Stmt | Routine | Action | Literal["wait"]
    names: Names


class Shown(NamedTuple):
    cards: Group | Zone  # a zone, if some of its cards are shown
    column: str | None = None  # for a clue
    to_all: bool = True
    face_up: bool = False

    def covers(self, group: Group, column: str | None) -> bool:
        return self.cards in (group, group.zone) and self.column in (None, column)


class PileChange(NamedTuple):
    pile: Group
    statement: Stmt
    time: int


class _Facts(NamedTuple):
    places: frozenset[tuple[Group, Zone | None]] = frozenset()  # of the cards that a name holds; None is unknown
    shown: frozenset[Shown] = frozenset()
    changes: frozenset[PileChange] = frozenset()
    told: frozenset[tuple[Expr, Read]] = frozenset()  # what a text has told of cards that are yet to be shown


class CardFlow:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        lines = (line for routine in rules.routines for outer in routine.body for line in outer.walk())
        self.values = Values(has_face_up=any(line.op == "turn" and line.data for line in lines))
        self.facts = _Facts()
        self.time = 0
        self.ever_shown: set[Shown] = set()
        self._covered: set[Zone] = set()  # `top visible` zones with cards that landed unseen
        self._under_way: list[Routine] = []

    def steps(self) -> Iterator[Step]:
        """Raises `TooLongError` in a game that is too long to go through."""
        rules = self.rules
        yield from self._routine(rules.phases["setup"], [])
        yield from self._routine(rules.phases["main"], [])
        # These can come at any moment, so whatever is ever shown may be shown by then.
        for part in [*(action for action in rules.actions.values() if action.anytime), *rules.triggers, None]:
            yield Step("wait", {})
            self._show(self.ever_shown)
            if isinstance(part, Action):
                yield from self._action(part, self.values.unknown(), [])
            else:
                yield from self._routine(part.routine if part else rules.phases["finish"], [])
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

    def hold(self, value: Value) -> Value:
        """From now on, its cards are followed as they move."""
        new = {group for group in value.groups if group.parent} - {group for group, _ in self.facts.places}
        self.facts = self.facts._replace(places=self.facts.places | {(group, group.zone) for group in new})
        return value

    def affected(self, cards: Value) -> set[Group]:
        """Its own cards, and those that a name holds and that it may take from their zone."""
        zones = self._taken_from(cards)
        return {*cards.groups, *(group for group, zone in self.facts.places if zone in zones)}

    def moved(self, statement: Stmt, names: Names) -> tuple[Value, Value]:
        """The cards and the target of a `move` or a `deal`."""
        cards = self.values.cards(statement.args[statement.op != "move"], names)
        if statement.op == "deal":
            return cards, Value(0, (Group(statement.data, None, None, statement.span),))
        return cards, self.values.of(statement.args[-1], names)

    def _taken_from(self, cards: Value) -> set[Zone]:
        held = {group for group, _ in self.facts.places}
        return {group.zone for group in cards.groups if group not in held}

    def _routine(self, routine: Routine, given: list[Value]) -> Iterator[Step]:
        if routine not in self._under_way:
            given = [*given, *(self.values.unknown() for _ in routine.params[len(given) :])]
            names = dict(zip(routine.params, map(self.hold, given), strict=False))
            self._under_way.append(routine)
            yield Step(routine, names)
            yield from self._block(routine.body, names)
            self._under_way.pop()

    def _action(self, action: Action, mover: Value, given: list[Value]) -> Iterator[Step]:
        given = given or [self.values.unknown() for _ in action.params]
        names = dict(zip([action.me, *action.params], [mover, *given], strict=True))
        for choice in action.choices:
            names[choice.item] = names[choice.var] = self.values.item(self.values.of(choice.source, names))
            if choice.where and self.values.has_face_up:
                self.values.of(choice.where, names)
        yield Step(action, names)
        yield from self._routine(action.effect, [names[param] for param in action.effect.params])

    def _block(self, body: list[Stmt], names: Names) -> Iterator[Step]:
        names, changes = dict(names), self.facts.changes
        for statement in body:
            self.values.spend(1 + (len(names) + sum(map(len, self.facts))) // 16)
            self.time += 1
            yield Step(statement, names)
            yield from self._statement(statement, names)
        if body and body[-1].op in _LEAVES:
            self.facts = self.facts._replace(changes=changes)

    def _either(self, arms: Iterable[Iterator[Step]]) -> Iterator[Step]:
        start, ends = self.facts, []
        for arm in arms:
            self.facts = start
            yield from arm
            ends.append(self.facts)
        self.facts = _Facts(*(frozenset().union(*sets) for sets in zip(*ends, strict=True)))

    def _statement(self, statement: Stmt, names: Names) -> Iterator[Step]:
        values, args, data = self.values, statement.args, statement.data
        has_no_cards = statement.op in ("set", "add") and data.type.innermost.sort != "card"
        is_skipped = (statement.op in _TESTS or has_no_cards) and not values.has_face_up
        given = [] if is_skipped else [values.of(value, names) for value in args]
        # Where the rules ask which cards are face up, some are.
        self._show(Shown(zone) for zone in values.tested_face_up)
        values.tested_face_up.clear()
        match statement.op:
            case "let":
                names[data] = self.hold(given[0])
            case "set" | "add" if not has_no_cards:
                values.tracks[data] = self.hold(given[0]).groups
            case "set_active":
                values.active = given[0]
            case "move" | "move_top" | "deal":
                self._move(statement, names)
            case "shuffle":
                zones = {group.zone for group in given[0].groups if not group.zone.per and group.zone.piles is None}
                kept = frozenset(shown for shown in self.facts.shown if shown.cards not in zones)
                self.facts = self.facts._replace(shown=kept)
            case "reveal":
                self._reveal(given[0], None, self._is_everyone(args[1:]))
            case "clue":
                for part in args[0].walk():
                    if part.op in ("column", "call", "matches"):
                        self._reveal(given[1], part.data if part.op == "column" else None, self._is_everyone(args[2:]))
            case "turn" if data:
                self._reveal(given[0], None, True, face_up=True)
            case "do":
                yield from self._routine(data, given)
            case "if":
                yield from self._either(self._block(block, names) for block in statement.blocks)
            case "for":
                yield from self._block(statement.blocks[0], names | {data: self.hold(values.item(given[0]))})
            case "repeat" | "until":
                yield from self._block(statement.blocks[0], names)
            case "take_turns":
                values.active = values.unknown()
                for hook in self.rules.before_turn:
                    yield from self._routine(hook, [])
                yield from self._block(statement.blocks[0], names)
                for hook in self.rules.after_turn:
                    yield from self._routine(hook, [])
                values.active = values.unknown()
            case "decision":
                yield Step("wait", names)
                arms = [self._action(a, given[0], [values.of(v, names) for v in passed]) for a, passed in data.offers]
                yield from self._either([*arms, *(self._block(block, names) for block in statement.blocks)])
            case "trade":
                yield Step("wait", names)
                for name in ("offer", "accept", "withdraw"):
                    yield from self._action(self.rules.actions[name], values.unknown(), [])

    def _is_everyone(self, audience: tuple[Expr, ...]) -> bool:
        if not audience or audience[0].op == "around":
            return True
        # Whoever is left out of `everyone - me` is most likely the one who holds the cards.
        return any(part.op == "const" and part.span.text == "everyone" for part in audience[0].walk())

    def _show(self, shown: Iterable[Shown]) -> None:
        if new := set(shown):
            self.values.spend(len(new) * len(self.facts.told))
            told = frozenset(
                (part, read)
                for part, read in self.facts.told
                if not any(one.to_all and one.covers(read.cards, read.column) for one in new)
            )
            self.facts = self.facts._replace(shown=self.facts.shown | new, told=told)
            self.ever_shown |= new

    def _reveal(self, cards: Value, column: str | None, to_all: bool, face_up: bool = False) -> None:
        # Other lines may reach the same cards by way of their zone. Cards from no known zone could be in any.
        zones = [zone for group in cards.groups for zone in self.zones_of(group) if zone] or self.rules.zones
        parts: list[Group | Zone] = [*zones, *self.affected(cards)]
        self._show(Shown(part, column, to_all, face_up) for part in parts)

    def _move(self, statement: Stmt, names: Names) -> None:
        cards, target = self.moved(statement, names)
        zones = [group.zone for group in target.groups]
        groups, held = self.affected(cards), {group for group, _ in self.facts.places}
        source = statement.args[0]
        is_one = source.op == "one" or (source.op == "const" and source.data == 1)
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
        changes = self.facts.changes | {PileChange(pile, statement, self.time) for pile in piles}
        self.facts = self.facts._replace(places=frozenset(places), changes=changes)
