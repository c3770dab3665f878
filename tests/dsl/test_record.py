from dataclasses import KW_ONLY
from typing import ClassVar

import pytest

from cardlang.dsl.record import Record, replace


class Base(Record):
    KIND: ClassVar[str] = "base"
    _: KW_ONLY
    place: int
    note: str = ""


class Pair(Base):
    left: int
    right: int = 2


def test_fields_are_inherited_and_keep_their_order_and_defaults():
    assert vars(Base(place=0)) == {"place": 0, "note": ""}
    assert list(vars(Pair(1, place=0)).items()) == [("place", 0), ("note", ""), ("left", 1), ("right", 2)]
    assert Pair.__match_args__ == ("left", "right")


def test_a_keyword_only_field_is_not_filled_by_position():
    with pytest.raises(TypeError):
        Pair(1, 2, 3)


def test_replace_makes_a_changed_copy():
    pair = Pair(1, place=0)
    assert vars(replace(pair, right=5)) == vars(pair) | {"right": 5}
    assert pair.right == 2
    assert replace(pair) != pair
    with pytest.raises(TypeError):
        replace(pair, middle=1)
