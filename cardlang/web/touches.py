"""Turns taps and drags into picks. A player touches a card first, and need not say which action it is for."""

from __future__ import annotations

from contextlib import suppress

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Action
from cardlang.presenter import targets
from cardlang.presenter.move_builder import MoveBuilder
from cardlang.presenter.presenter import Presenter
from cardlang.presenter.scene import Option, Prompt
from cardlang.presenter.targets import ON_THE_BOARD, Target, item_target, pile_target
from cardlang.table.interface import Refused


class Touches:
    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self.lifted: Target | None = None  # It could begin several actions, and waits for the player to say which.

    def shown(self, prompt: Prompt) -> Prompt:
        """Whatever could begin a move becomes an option, so that the page lights it and the keyboard reaches it."""
        openings, listed = self._openings(), {option.target for option in prompt.options}
        options = [*prompt.options, *(Option(target, "") for target in openings if target not in listed)]
        if self.lifted not in openings:
            self.lifted = None
            return prompt._replace(options=options)
        actions = [Target("action", action["name"]) for action in openings[self.lifted]]
        options = [
            option._replace(is_picked=option.target == self.lifted)
            for option in options
            if option.target in actions or option.target in openings
        ]
        return prompt._replace(
            instruction=_("Pick what to do with it"),
            options=[*options, Option(targets.BACK, _("Back"))],
            suggested=actions[0],
            question=-prompt.question,
        )

    def tap(self, target: Target) -> bool:
        """Returns False if `target` has nothing to do with any move."""
        lifted, self.lifted = self.lifted, None
        if lifted and target in (lifted, targets.BACK):
            return True
        if lifted and target.kind == "action":
            self._pick_in_turn([target, lifted])
        elif lifted and (picks := self._picks_for_a_drop(lifted, [target, Target("pile", target.key)])):
            self._pick_in_turn(picks)
        elif len(self._openings().get(target, [])) > 1:
            self.lifted, self._presenter.picker.notice = target, ""
        elif target.kind in ON_THE_BOARD and not self._presenter.picker.is_part_of_a_move(target):
            return False
        else:
            self._presenter.pick(target)
        return True

    def answer(self, offer: Target, command: str) -> None:
        self._presenter.pick(offer)
        if not self._presenter.picker.notice:
            self._presenter.pick(targets.command(command))

    def drop(self, card: Target, places: list[Target]) -> None:
        """`places` are all that lies where the card fell, such as another card, its pile and their seat."""
        picker, self.lifted = self._presenter.picker, None
        if picks := self._picks_for_a_drop(card, places):
            self._pick_in_turn(picks)
        elif not self.tap(card):
            if not self._presenter.pick(card):
                picker.notice = _("That card cannot be played now.")
        elif not picker.notice:
            for place in places:
                if (option := picker.option_at(place)) and option.label and not option.is_picked:
                    self._presenter.pick(place)
                    break

    def _pick_in_turn(self, picks: list[Target]) -> None:
        picker = self._presenter.picker
        for target in picks:
            self._presenter.pick(target)
            if picker.notice or not picker.builder:
                break

    def _openings(self) -> dict[Target, list[Action]]:
        picker, found = self._presenter.picker, dict[Target, list[Action]]()
        for action, choice in [] if picker.builder or picker.trade.draft else picker.first_choices():
            for item in choice["items"]:
                if item["allowed"] and (target := item_target(choice, item)).kind in ON_THE_BOARD:
                    found.setdefault(target, []).append(action)
        return found

    def _picks_for_a_drop(self, card: Target, places: list[Target]) -> list[Target]:
        """Finds the one action that brings the card to one of the places, whichever of the two it asks for first."""
        picker, found = self._presenter.picker, []
        builder = picker.builder
        if picker.trade.draft or (builder and (builder.picked or any(step.by_hand for step in builder.steps))):
            return []
        for action in [builder.action] if builder else [action for action, _choice in picker.first_choices()]:
            orders = [order for place in places for order in ([card, place], [place, card])]
            picks = next((order for order in orders if self._tried(action, order)), None)
            if not picks and (tried := self._tried(action, [card])):
                filled = [pile_target(event["to"]) for event in tried.preview if event["kind"] == "move"]
                picks = [card] if any(pile in places for pile in filled[:1]) else None
            if picks:
                found.append(picks if builder else [Target("action", action["name"]), *picks])
        return found[0] if len(found) == 1 else []

    def _tried(self, action: Action, picks: list[Target]) -> MoveBuilder | None:
        """The move after these picks, if each is allowed and is for a choice of its own. It is not made."""
        with suppress(Refused):
            builder = MoveBuilder(self._presenter.table, self._presenter.view, action)
            for target in picks:
                choice = builder.choice
                items = [one for one in choice["items"] if item_target(choice, one) == target] if choice else []
                if choice and not choice["several"] and items and items[0]["allowed"]:
                    builder.pick(items[0])
                elif not any(item_target(s.choice, one) == target for s in builder.steps for one in s.items):
                    return None
            return builder
        return None
