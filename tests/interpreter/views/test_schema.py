"""The plain data of whole games has exactly the fields and the types that the schema declares."""

import functools
import types
import typing

import pytest

import cardlang
from cardlang.interpreter.views import schema

fields_of = functools.cache(typing.get_type_hints)


def fits(value, kind):
    origin, args = typing.get_origin(kind), typing.get_args(kind)
    if typing.is_typeddict(kind):
        fields = fields_of(kind)
        has_its_keys = type(value) is dict and kind.__required_keys__ <= value.keys() <= fields.keys()
        return has_its_keys and all(fits(item, fields[key]) for key, item in value.items())
    if origin in (typing.Union, types.UnionType):
        return any(fits(value, one) for one in args)
    if origin in (list, dict):
        return type(value) is origin and all(fits(x, args[-1]) for x in (value if origin is list else value.values()))
    return value in args if origin is typing.Literal else kind is typing.Any or type(value) is kind


@pytest.mark.parametrize("game", ["terra", "bohnanza", "fog-harbour", "goofspiel", "crazy-eights"])
def test_views_events_options_and_moves_fit_their_types(game):
    state, bot = cardlang.load(game).start(1), cardlang.bot("random", 1)
    for number in range(5000):
        if state.is_over:
            break
        move = bot.choose(state, state.to_move[0])
        if number % 25 == 0:
            assert fits(state.view(move.seat).to_dict(), schema.View)
            assert fits(state.options(move.seat, move.action), schema.Options)
            assert fits(move.to_dict(), schema.Move)
        state.apply(move)
    assert fits(state.view(0).to_dict()["result"], schema.Outcome)
    assert [event for event in state.events(0) if not fits(event, schema.Event)] == []
