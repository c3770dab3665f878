"""Encodes what a bot's features are drawn from, as the records of `features/schema.py`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from cardlang.dsl import types
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.builtin_record import Reads
from cardlang.dsl.ir.components import Track, Zone
from cardlang.dsl.ir.knowledge import Knowledge, Known
from cardlang.dsl.ir.secrecy import parts_of, reads_of
from cardlang.dsl.values import Symbol
from cardlang.interpreter.backends.wasm.features import schema
from cardlang.interpreter.backends.wasm.features.card_sets import FIRST_SHARED, HAND, MOST_VIEWS, TABLE
from cardlang.interpreter.backends.wasm.translation.card_columns import CardColumns, name_of_face
from cardlang.interpreter.backends.wasm.translation.module import Module
from cardlang.interpreter.backends.wasm.words import key_of
from cardlang.interpreter.moves.observations import watched_in
from cardlang.interpreter.state.program import CompiledAction, Function

# A game may have more of these, but describing them all would make each move slow.
_MOST_ZONES, _MOST_TRACKS, _MOST_SEAT_MEASURES, _MOST_OTHER_MEASURES = 16, 16, 16, 4
_SIGHTS = {"public": schema.EVERYONE, "private": schema.OWNER_ONLY, "top visible": schema.TOP_ONLY}
_SORTS = {
    "number": schema.NUMBER,
    "flag": schema.FLAG,
    "player": schema.PLAYER,
    "kind": schema.SYMBOL,
    "name": schema.SYMBOL,
    "card": schema.CARD,
    "pile": schema.PILE,
}


class SchemaEncoder:
    """`measures` names each measure by its number. `known_to_a_seat` has a bit for those that are no secret."""

    def __init__(self, module: Module) -> None:
        self._module, self._program, self._record = module, module.program, module.constants.record
        self._rules = rules = module.program.rules
        self._knowledge, self._columns = Knowledge(rules), CardColumns(rules)
        self._views = FIRST_SHARED
        self._zones = {
            zone: self._zone(zone) for zone in [one for one in rules.zones if one.per != "card"][:_MOST_ZONES]
        }
        self.measures = ["the outcome"]
        self.known_to_a_seat = 0
        self.foreseeable = {name for name, one in rules.actions.items() if self._knowledge.is_foreseeable(one)}
        self.fields = self._fields()

    def _fields(self) -> tuple[int, ...]:
        program, rules, columns, watched = self._program, self._rules, self._columns, watched_in(self._program)
        layout, lines = program.layout, [*rules.statements()]
        score = self._of_me("the score", program.goal[0], rules.goal[0].value) if rules.goal else None
        hint = self._of_me("the hint", program.hint, rules.hint) if program.hint and rules.hint else None
        seat_measures = [one for one in (score, hint) if one]
        for measure in self._seat_measures():
            seat_measures.append(measure)
            if len(seat_measures) == _MOST_SEAT_MEASURES:
                break
        winners = [line.players for line in lines if isinstance(line, st.Wins)]
        is_nobody = [isinstance(players, ex.Const) and not players.value for players in winners]
        scores_at_the_end = rules.goal and rules.phases["finish"].body and not rules.phases["finish"].waits
        shuffled = [line.pile for line in lines if isinstance(line, st.Shuffle)]
        return self._module.constants.fields(
            schema.Schema,
            subjects=[*map(self._face, range(len(rules.faces))), *map(self._symbol, rules.symbols)],
            attribute_keys=[key_of(*attribute) for attribute in columns.attributes],
            coarse_columns=columns.coarse,
            ordered_keys=[key_of(column.name) for column in columns.ordered],
            words=columns.words,
            views=self._views,
            zones=[*self._zones.values()],
            hosted_zones=[self._hosted(zone) for zone in rules.zones if zone.per == "card" and zone.piles is None][:2],
            tracks=[
                *map(
                    self._track,
                    [track for track in rules.tracks if track.per != "card" and track.sight != "hidden"][:_MOST_TRACKS],
                )
            ],
            actions=[*map(self._action, program.actions.values())],
            seat_measures=seat_measures,
            card_measures=self._measures_of("card"),
            pile_measures=self._measures_of("pile"),
            score=score,
            hint=hint,
            finish=self._measure("the finish", program.phases["finish"], schema.NOBODY, None, None)
            if scores_at_the_end
            else None,
            hands=watched.hands,
            watched_piles=watched.piles,
            watched_tracks=watched.tracks,
            watched_keys=[
                *(key_of(zone.name) for pile in watched.piles if (zone := layout.places[pile].zone)),
                *(key_of(layout.tracks[slot][0].name) for slot in watched.tracks),
            ],
            has_table=any(zone.per and zone.sight == "public" for zone in self._zones),
            has_own_decks=any(isinstance(pile, ex.PileOf) and pile.zone.per for pile in shuffled),
            can_all_lose=any(is_nobody),
            names_winners=not rules.goal or not all(is_nobody),
        )

    def _face(self, face: int) -> int:
        columns, attributes = self._columns, self._columns.of_faces[face]
        word, first_bit, bits = columns.runs_of_bits[face] if columns.words else (0, 0, 0)
        return self._record(
            schema.Subject,
            key=key_of(name_of_face(self._rules.faces[face])),
            attributes=attributes,
            numbers=[places[face] for places in columns.places],
            word=word,
            first_bit=first_bit,
            bits=bits,
            related=columns.related(attributes, face),
            copies=len(self._module.layout.cards_with_face[face]),
            size=columns.sizes[face],
        )

    def _symbol(self, symbol: Symbol) -> int:
        columns = self._columns
        attributes = [columns.attribute(column, symbol) for column in columns.compared]
        is_of_cards = any(attribute is not None for attribute in attributes)
        return self._record(
            schema.Subject,
            key=key_of(symbol.name),
            attributes=attributes,
            numbers=(),
            related=columns.related(attributes, None) if is_of_cards else (),
            **dict.fromkeys(("word", "first_bit", "bits", "copies", "size"), 0),
        )

    def _slots(self, part: Zone | Track) -> list[int]:
        slots, teams = self._module.layout.slots[part], self._rules.teams or []
        seats = range(self._rules.players)
        return [slots[seat if part.per == "player" else teams[seat] if part.per else None] for seat in seats]

    def _zone(self, zone: Zone) -> int:
        sight, view = _SIGHTS.get(zone.sight, schema.NOBODY), None
        if not zone.per and sight == schema.OWNER_ONLY:
            sight = schema.NOBODY
        if zone.per and (sight != schema.NOBODY or self._module.marks_cards):
            view = HAND if sight == schema.OWNER_ONLY else TABLE
        elif self._views < MOST_VIEWS and (sight != schema.NOBODY or (self._module.marks_cards and zone.ordered)):
            view, self._views = self._views, self._views + 1
        return self._zone_record(zone, self._slots(zone), sight, view)

    def _hosted(self, zone: Zone) -> int:
        slots = [*map(self._module.layout.slots[zone].get, range(len(self._rules.cards)))]
        return self._zone_record(zone, slots, _SIGHTS.get(zone.sight, schema.NOBODY), None)

    def _zone_record(self, zone: Zone, slots: Any, sight: int, view: int | None) -> int:
        return self._record(
            schema.Zone,
            key=key_of(zone.name),
            slots=slots,
            is_row=zone.piles is not None,
            is_shared=not zone.per,
            sight=sight,
            shows_order=zone.shows_order,
            view=view,
        )

    def _track(self, track: Track) -> int:
        sort = schema.LIST if track.type.inner else _SORTS.get(track.type.sort, schema.OTHER)
        return self._record(
            schema.Track,
            key=key_of("track", track.name),
            slots=self._slots(track),
            sort=sort,
            is_shared=not track.per,
            is_private=track.is_secret,
        )

    def _action(self, action: CompiledAction) -> int:
        sorts = [_SORTS.get(of.sort, schema.OTHER) for of in action.effect.types]
        for slot in range(len(sorts) - len(action.slots), len(sorts)):
            if (of := action.effect.types[slot]).inner and of.item.sort == "card":
                sorts[slot] = schema.CARDS
        shown = watched_in(self._program).shown[action.name]
        return self._record(schema.ActionSchema, key=key_of("action", action.name), sorts=sorts, is_shown=shown)

    def _measure(self, name: str, function: Function, known_to: int, argument: int | None, zone: int | None) -> int:
        number = len(self.measures)
        self.measures.append(name)
        return self._record(
            schema.Measure,
            key=key_of("measure", name),
            number=number,
            block=self._module.number(function),
            known_to=known_to,
            argument=argument,
            zone=zone,
        )

    def _of_a_seat(
        self, name: str, function: Function, known: list[Known], argument: int, zone: int | None = None
    ) -> int:
        """`known` says what the seat itself knows of the value, and then what the others do."""
        known_to = (
            schema.NOBODY if known[0] is Known.NOT else schema.OWNER_ONLY if known[1] is Known.NOT else schema.EVERYONE
        )
        self.known_to_a_seat |= (known_to != schema.NOBODY) << len(self.measures)
        return self._measure(name, function, known_to, argument, zone)

    def _of_me(self, name: str, function: Function, value: ex.Expr) -> int:
        known = [self._knowledge.of(value, {self._rules.me: who}) for who in (Known.AS_ONESELF, Known.FULLY)]
        return self._of_a_seat(name, function, known, schema.THE_SEAT)

    def _defines(self) -> Iterator[tuple[ex.Define, Function]]:
        for define, function in self._program.defines.items():
            if define.type in (types.NUMBER, types.FLAG) and not _draws_at_random(define.body):
                yield define, function

    def _seat_measures(self) -> Iterator[int]:
        knowledge = self._knowledge
        for gauge, function in self._program.gauges:
            # The name must stay the same when a house rule adds a gauge, and in every language.
            name = f"gauge {gauge.outcome} {gauge.approach.value.span.text}"
            while name in self.measures:
                name += " again"
            known = min(knowledge.of(gauge.approach.value, {}), knowledge.of(gauge.approach.limit, {}))
            yield self._of_a_seat(name, function, [known] * 2, schema.A_GAUGE)
        for define, function in self._defines():
            of = [param.type for param in define.params]
            if not of:
                yield self._of_a_seat(define.name, function, [knowledge.of_call(define, [])] * 2, schema.NOTHING)
            elif of == [types.PLAYER]:
                both = [knowledge.of_call(define, [who]) for who in (Known.AS_ONESELF, Known.FULLY)]
                yield self._of_a_seat(define.name, function, both, schema.THE_SEAT)
            elif len(of) == 1 and define.type == types.NUMBER:
                yield from self._of_zones(define, function, of[0])

    def _of_zones(self, define: ex.Define, function: Function, of: types.Type) -> Iterator[int]:
        """A define of a list of cards is applied to a seat's hand, and a define of a pile to each pile of its rows."""
        for zone, record in self._zones.items():
            takes_cards = of.inner is not None and of.item.sort == "card" and zone.sight == "private"
            if zone.per and (takes_cards or (of.sort == "pile" and zone.piles is not None)):
                piles = [self._knowledge.of_zone(zone, who) for who in (Known.AS_ONESELF, Known.FULLY)]
                given = [Known.NOT if takes_cards and pile < Known.FULLY else pile for pile in piles]
                known = [Known.NOT if one is Known.NOT else self._knowledge.of_call(define, [one]) for one in given]
                argument = schema.CARDS_OF_ZONE if takes_cards else schema.EACH_PILE
                yield self._of_a_seat(f"{define.name} {zone.name}", function, known, argument, record)

    def _measures_of(self, sort: str) -> list[int]:
        card_types, found = [*dict.fromkeys(face.type for face in self._rules.faces)], list[int]()
        for define, function in self._defines():
            is_of_sort = [param.type.sort for param in define.params] == [sort]
            if (
                is_of_sort
                and len(found) < _MOST_OTHER_MEASURES
                and self._knowledge.of_call(define, [Known.FULLY]) > Known.NOT
            ):
                name = define.params[0].type.name
                of = card_types.index(name) if name in card_types else None
                found.append(self._measure(define.name, function, schema.EVERYONE, of, None))
        return found


def _draws_at_random(value: ex.Expr | None) -> bool:
    return value is None or any(Reads.LUCK in reads_of(part) for part in parts_of(value))
