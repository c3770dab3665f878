"""Encodes the tables of a program as the records of `state/tables.py`."""

from __future__ import annotations

from functools import cache

from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.types import Type
from cardlang.interpreter.backends.wasm.state import tables
from cardlang.interpreter.backends.wasm.translation.module import Module
from cardlang.interpreter.backends.wasm.translation.move_lists import picks_subsets
from cardlang.interpreter.backends.wasm.words import key_of
from cardlang.interpreter.playouts.random_play import number_choices
from cardlang.interpreter.state.layout import PileInfo
from cardlang.interpreter.state.program import (
    CompiledAction,
    CompiledDecision,
    CompiledTrade,
    CompiledTrigger,
)


class Tables:
    """Each method gives the address of a record, and makes it only once."""

    def __init__(self, module: Module) -> None:
        self.module, self._program, self._record = module, module.program, module.constants.record
        self.action, self.source, self.trigger = cache(self._action), cache(self._source), cache(self._trigger)
        self._places: dict[object, int] = {}
        self._trigger_numbers: dict[str, int] = {}
        for number, trigger in enumerate(self._program.rules.triggers):
            self._trigger_numbers.setdefault(trigger.name, number)

    def game(self, unstarted: int) -> tuple[int, ...]:
        program, number, layout, rules = self._program, self.module.number, self.module.layout, self._program.rules
        card_types = {name: place for place, name in enumerate(dict.fromkeys(face.type for face in rules.faces))}
        criteria = [
            self._record(
                tables.Criterion, value=number(value), sign=2 * one.highest - 1, is_the_teams=one.is_the_teams(rules.me)
            )
            for one, value in zip(rules.goal, program.goal, strict=True)
        ]
        return self.module.constants.fields(
            tables.Game,
            players=rules.players,
            teams=rules.teams,
            everyone=layout.everyone,
            referee=layout.referee,
            cards=len(rules.cards),
            face_of=layout.face_of,
            rank_of=layout.rank_of,
            type_of=[card_types[face.type] for face in rules.faces],
            is_host=[card in layout.hosts for card in range(len(rules.cards))],
            has_copies=len({*rules.cards}) < len(rules.cards),
            has_few_plain_faces=len(rules.faces) <= 64 and not (layout.hosts or self.module.marks_cards),
            row_places=[self.place(layout.place(zone, holder, 0)) for zone, holder in layout.row_holders],
            steps_to_see=layout.steps_to_see,
            steps_to_move=layout.steps_to_move,
            steps_to_check_triggers=program.steps_to_check_triggers,
            call_depth=self.module.call_depth,
            unstarted=unstarted,
            **{name: number(phase) for name, phase in program.phases.items()},
            before_turn=[*map(number, program.before_turn)],
            after_turn=[*map(number, program.after_turn)],
            when_true=[*map(self.trigger, program.when_true)],
            has_when_empty=bool(program.when_empty),
            anytime=[*map(self.action, program.anytime)],
            on_pass=[number(rule.is_met) for rule in program.on_pass],
            on_pass_rules=[self.module.rules.index(rule.requirement.rule or "") for rule in program.on_pass],
            **{name: self.action(program.actions[name]) if program.has_trade else None for name in st.TRADE_ACTIONS},
            goal=criteria,
        )

    def counts(self) -> tuple[int, ...]:
        rules = self._program.rules
        return self.module.constants.fields(
            tables.Counts,
            moves=self.module.move_counts,
            triggers=[0] * len(rules.triggers),
            is_refusing=self.module.is_refusing,
            refusals=[0] * len(self.module.rules),
            is_in_play=[False] * len(rules.faces),
            is_chosen=[False] * len(rules.faces),
        )

    def place(self, place: PileInfo) -> int:
        zone, layout = place.zone, self.module.layout
        if (zone, place.holder) not in self._places:
            seats = range(layout.rules.players if place.host is not None else 0)
            self._places[zone, place.holder] = self._record(
                tables.Place,
                zone_key=key_of(zone.name if zone else ""),
                owner=place.owner,
                host=place.host,
                sight=place.sight,
                sight_by_owner=[layout.sight(zone, 1 << seat) for seat in seats if zone],
                is_top_visible=place.top_visible,
                is_shown_sorted=place.is_shown_sorted,
                is_ordered=bool(zone and zone.ordered),
                holds=None if place.holds is None else self.module.card_set(place.holds),
                row=layout.slots[zone][place.holder] if zone and place.number is not None else None,
                when_empty=[*map(self.trigger, self._program.when_empty.get(zone, ()) if zone else ())],
            )
        return self._places[zone, place.holder]

    def _trigger(self, compiled: CompiledTrigger) -> int:
        condition, body = map(self.module.number, (compiled.condition, compiled.body))
        return self._record(
            tables.Trigger, number=self._trigger_numbers[compiled.trigger.name], condition=condition, body=body
        )

    def _action(self, action: CompiledAction) -> int:
        definition, choices = action.definition, action.definition.choices
        shapes = [_shape(of) for of in action.effect.types]
        is_one_card = len(choices) == 1 and shapes[-1] == tables.ONE_CARD
        return self._record(
            tables.Action,
            number=action.number,
            effect=self.module.number(action.effect),
            moves=self.module.number(action.moves),
            width=len(action.slots),
            shapes=shapes,
            chooses_cards=chooses_cards(action),
            number_choices=number_choices(action),
            picks_from_a_pile=is_one_card and isinstance(choices[0].source, ex.CardsIn),
            picks_subsets=picks_subsets(definition),
            has_tests=bool(definition.steps),
            has_effects=bool(definition.effect.body),
            is_free=definition.is_free,
        )

    def _source(self, source: CompiledDecision | CompiledTrade) -> int:
        number = self.module.number
        if isinstance(source, CompiledTrade):
            blocks = {name: number(getattr(source, name)) for name in ("goods", "destination", "after")}
            return self._record(tables.Trade, arity=source.again.arity, faces=source.faces, **blocks)
        decision = source.decision
        return self._record(
            tables.Decision,
            actions=[self.action(action) for action, _ in source.offers],
            parameters=number(self.module.parameters_of(source)),
            is_optional=decision.duty == "may",
            is_sealed=decision.is_sealed,
            is_secret=decision.is_secret,
            who=number(source.who if decision.is_secret else None),
            zones_changed=[key_of(zone.name) for zone in source.zones_changed],
            has_otherwise=source.has_otherwise,
            after_move=number(source.again if decision.manner == "repeatedly" else source.after),
            on_pass=number(source.on_pass),
        )


def chooses_cards(action: CompiledAction) -> bool:
    return any(_shape(slot.type) for slot in action.slots)


def _shape(of: Type) -> int:
    if (of.inner or of).sort != "card":
        return tables.NO_CARD
    return tables.SEVERAL_CARDS if of.inner else tables.ONE_CARD
