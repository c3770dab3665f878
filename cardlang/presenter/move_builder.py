"""Builds one move, a choice at a time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Action, Event, Item, Options, Value, View
from cardlang.presenter.naming import Namer, is_shown
from cardlang.presenter.sentences import action_name, fill, label_of, text_of
from cardlang.presenter.targets import Target, item_target
from cardlang.table.interface import Refused, Table


class Step(NamedTuple):
    """A choice that has been made."""

    choice: Options
    items: list[Item]  # what was picked
    by_hand: bool  # The player picked it, so it can be taken back.


def actions_to_offer(view: View, yours: bool) -> list[Action]:
    """The actions that a player is shown, allowed or not, with those for any time last. A trade's are in `Trading`."""
    is_asked = yours and not view["trade"]
    return sorted((a for a in view["actions"] if is_asked or a["anytime"]), key=lambda action: action["anytime"])


class MoveBuilder:
    """When no `choice` is left, the move is complete, and `preview` holds the events that it would cause."""

    def __init__(self, table: Table, view: View, action: Action, given: Sequence[Step] = ()) -> None:
        self.table = table
        self.action = action
        self.name = action["name"]
        self.view = view
        self.steps = list(given)
        self.choice: Options | None = None
        self.picked: list[Item] = []  # so far, in a choice of several
        self.preview: list[Event] = []
        self._given = len(given)
        self._advance()

    def chosen(self, *more: Step) -> dict[str, Value]:
        return {
            choice["choice"] or "": [item["value"] for item in items] if choice["several"] else items[0]["value"]
            for choice, items, _by_hand in (*self.steps, *more)
        }

    @property
    def instruction(self) -> str:
        choice, name = self.choice, action_name(self.view, self.name)
        if choice is None:
            return _("{action}?", action=name)
        if not choice["several"]:
            return _("{what}: {which}", what=name, which=self._what_to_pick(choice))
        amount = choice["min"] if choice["min"] == choice["max"] else f"{choice['min']}–{choice['max']}"
        return _("{action}: pick {amount} ({n} so far)", action=name, amount=amount, n=len(self.picked))

    def _what_to_pick(self, choice: Options) -> str:
        """A choice's name is the author's own, so it is described by what it offers and where that lies."""
        sort = choice["type"]
        if sort not in ("card", "pile"):
            return _("pick a player") if sort == "player" else _("pick a number") if sort == "number" else _("pick one")
        places = [item["value"] for item in choice["items"] if item["value"]]
        zones = {(place["zone"], place["owner"], place.get("team"), str(place.get("at"))) for place in places}
        if len(zones) != 1 or not is_shown(places[0]["zone"]):
            return _("pick a card") if sort == "card" else _("pick a pile")
        where = Namer(self.view).place(places[0] | {"pile": None})
        is_shared = all(places[0].get(holder) is None for holder in ("owner", "team", "card"))
        types = {place["face"]["type"] for place in places if place.get("face")}
        # Where a game has several types of card, "a card" sounds like one from the hand.
        if is_shared and len(types) == 1 and len({face["type"] for face in self.view["game"]["faces"]}) > 1:
            thing = label_of(self.view, types.pop()).lower()
            if thing != "card":
                is_vowel = thing.startswith(tuple("aeiou"))
                template = _("pick an {thing} on the table") if is_vowel else _("pick a {thing} on the table")
                return text_of(fill(template, thing=thing))
        if is_shared and not text_of(where).startswith("the "):
            where = fill(_("the {zone}"), zone=where)
        return text_of(fill(_("pick a card from {place}") if sort == "card" else _("pick from {place}"), place=where))

    @property
    def needs_confirmation(self) -> bool:
        """Whether the move costs more cards than were picked, or is out of turn with no choice or visible effect."""
        if self.action["anytime"] and not self.steps and all(event["kind"] == "say" for event in self.preview):
            return True
        moves = (e for e in self.preview if e["kind"] == "move" and e["from"]["owner"] == self.view["seat"])
        picked = sum(len(step.items) for step in self.steps if step.choice["type"] == "card")
        # A place in a grid is drawn as one card, so to pick it is to pick that card.
        grids = {zone["name"] for zone in self.view["game"]["zones"] if zone.get("width")}
        piles = [item["value"] for step in self.steps if step.choice["type"] == "pile" for item in step.items]
        picked += sum(bool(pile) and pile["zone"] in grids for pile in piles)
        return sum(len(event["cards"]) for event in moves) > picked

    @property
    def has_picked_all(self) -> bool:
        """Whether a choice of several is begun, and no more can be added to it."""
        items = self.choice["items"] if self.choice and self.picked else []
        return bool(items) and all(self.is_picked(item) for item in items if item["allowed"])

    def is_picked(self, item: Item) -> bool:
        return any(other["value"] == item["value"] for other in self.picked)

    def pick(self, item: Item) -> None:
        """In a choice of several, picking an item again puts it back."""
        assert self.choice
        if not self.choice["several"]:
            self.finish_choice([item])
            return
        kept = [other for other in self.picked if other["value"] != item["value"]]
        self.picked = kept if self.is_picked(item) else [*kept, item]
        self.refresh()
        if self.choice["complete"] and self.picked and (self.name == "accept" or self.choice["max"] == 1):
            self.finish_choice(self.picked)

    def pick_all(self, items: list[Item]) -> Item | None:
        """Adds them all to a choice of several. If they rule one another out, it adds none, and returns the refused."""
        before = self.picked
        for item in items:
            assert self.choice
            now = next(other for other in self.choice["items"] if other["value"] == item["value"])
            self.picked = [*self.picked, item] if now["allowed"] else before
            self.refresh()
            if not now["allowed"]:
                return now
        return None

    def repick(self, target: Target | None) -> bool:
        """Makes an earlier choice again, if `target` is one of its items."""
        for index, step in enumerate(self.steps):
            for item in [] if step.choice["several"] or index < self._given else step.choice["items"]:
                if item_target(step.choice, item) == target:
                    if not item["allowed"]:
                        raise Refused(item["reason"])
                    self.steps, self.choice = self.steps[:index], step.choice
                    self.finish_choice([item])
                    return True
        return False

    def finish_choice(self, items: list[Item]) -> None:
        assert self.choice
        self.steps = [*self.steps, Step(self.choice, items, by_hand=True)]
        self._advance()

    def back(self) -> bool:
        """Takes back the last picks. Returns False if there are none."""
        if self.picked:
            self.picked = []
        elif any(step.by_hand for step in self.steps):
            self.steps = self.steps[: max(n for n, step in enumerate(self.steps) if step.by_hand)]
        else:
            return False
        self.refresh()
        return True

    def refresh(self) -> None:
        """Asks the table what may come next. Raises `Refused` if what is picked is no longer possible."""
        choice = self.table.options(self.name, self.chosen(), [item["value"] for item in self.picked])
        values = [item["value"] for item in choice["items"]]
        if any(item["value"] not in values for item in self.picked):
            raise Refused(_("The table has changed."))
        self.choice = choice if choice["choice"] else None
        self.preview = [] if self.choice or self.name == "pass" else self.table.preview(self.name, self.chosen())

    def _advance(self) -> None:
        """Skips the choices that leave nothing to decide, but never so as to make the move by itself."""
        self.picked = []
        self.refresh()
        while choice := self.choice:
            allowed = [item for item in choice["items"] if item["allowed"]]
            step = Step(choice, allowed, by_hand=False)
            if len(allowed) != choice["max"] or choice["min"] != choice["max"]:
                return
            if not self._given and not self.table.options(self.name, self.chosen(step), [])["choice"]:
                return
            self.steps = [*self.steps, step]
            self.refresh()
