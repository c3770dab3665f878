"""The types of values, and how they fit together."""

from __future__ import annotations

from typing import NamedTuple


class Type(NamedTuple):
    """A value's type. `name` is its kind or card type, or None for any card. `inner` is the type of a list's items."""

    sort: str
    name: str | None = None
    inner: Type | None = None

    @property
    def item(self) -> Type:
        assert self.inner
        return self.inner

    @property
    def may_be_none(self) -> bool:
        return self.sort in ("player", "card", "kind", "name", "none")

    @property
    def is_symbol(self) -> bool:
        return self.sort in ("kind", "name")

    @property
    def innermost(self) -> Type:
        return self.inner.innermost if self.inner else self

    @property
    def depth(self) -> int:
        return 1 + self.inner.depth if self.inner else 0

    def written(self) -> str:
        """Returns the type as a game file writes it for a parameter."""
        match self.sort:
            case "card" | "kind":
                return self.name or "AnyCard"
            case "name":
                return f"name of {self.name or 'AnyCard'}"
            case "pile":
                return f"Pile of {self.name}" if self.name else "Pile"
            case "list":
                return f"list of {self.item.written()}"
        return self.sort.capitalize()

    def spoken(self) -> str:
        """Returns the type in words for a message, such as "a list of cards"."""
        if self.sort == "list":
            if self.item == UNKNOWN:
                return "a list"
            return "a list of " + ("lists" if self.item.inner else self.item.spoken().split(" ", 1)[-1] + "s")
        noun = {
            "card": f"{self.name} card" if self.name else "card",
            "kind": f"{self.name} value",
            "name": f"{self.name or 'card'} name",
            "flag": "yes-or-no value",
        }.get(self.sort, self.sort)
        return "none" if self == NONE else f"{'an' if noun[0] in 'aeiouAEIOU' else 'a'} {noun}"


NUMBER = Type("number")
FLAG = Type("flag")
TEXT = Type("text")
PLAYER = Type("player")
OFFER = Type("offer")
SCALE = Type("scale")
CARD = Type("card")
PILE = Type("pile")
NONE = Type("none")
# This is the type of the items of `[]`, and of a define whose own type is still being worked out.
UNKNOWN = Type("value")

BUILT_IN = {
    "Number": NUMBER,
    "Flag": FLAG,
    "Text": TEXT,
    "Player": PLAYER,
    "Offer": OFFER,
    "Scale": SCALE,
    "AnyCard": CARD,
    "Pile": PILE,
}


def list_of(item: Type) -> Type:
    return Type("list", None, item)


CARDS = list_of(CARD)
PLAYERS = list_of(PLAYER)


def join(first: Type, second: Type) -> Type | None:
    """The narrowest type that holds both, if there is one."""
    if first == second or second == UNKNOWN or (second == NONE and first.may_be_none):
        return first
    if first == UNKNOWN or (first == NONE and second.may_be_none):
        return second
    if first.sort != second.sort:
        return None
    if first.sort == "list":
        item = join(first.item, second.item)
        return item and list_of(item)
    return Type(first.sort) if first.sort in ("card", "pile", "name") else None


def overlap(first: Type, second: Type) -> bool:
    """Whether one value could be of both types."""
    if first.sort == second.sort == "list":
        return overlap(first.item, second.item)
    return join(first, second) in (first, second)
