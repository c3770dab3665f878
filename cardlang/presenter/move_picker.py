"""Works out the prompt of a scene, with what can be picked and why not, and turns picks into moves."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Action, Event, Face, Item, Move, MoveEvent, Offer, Options, Part, View
from cardlang.presenter import targets
from cardlang.presenter.aids.number_entry import NumberEntry, is_for_a_number
from cardlang.presenter.move_builder import MoveBuilder, actions_to_offer
from cardlang.presenter.naming import is_shown
from cardlang.presenter.narration import Narrator
from cardlang.presenter.scene import Message, Option, Prompt
from cardlang.presenter.sentences import action_name, fill, parts_of
from cardlang.presenter.targets import Target, faces_at, item_target, pile_at, pile_target
from cardlang.presenter.trade_picker import Handled, TradePicker
from cardlang.table.interface import Refused, Table, Update

_REFUSAL_STAYS = 3  # seconds


class MovePicker:
    view: View

    def __init__(self, table: Table) -> None:
        self.table = table
        self.yours = False
        self.trade = TradePicker(table, self._begin_accepting)
        self.builder: MoveBuilder | None = None
        self.number: NumberEntry | None = None  # for the builder's choice, if that is of a number
        self.options: list[Option] = []
        self.drawn_order: dict[Target, int] = {}  # The options of these cards are listed as the cards are drawn.
        self.notice = ""  # why the last pick was refused
        self.remark: list[Part] = []  # Such as a hint. It stays until the table changes.
        self._handlers: dict[Target, Handled] = {}
        self._extras: list[Handled] = []
        self._pile_moves: dict[Target, Action] = {}
        self._advised: Move | None = None
        self._suggested: Target | None = None
        self._question = 0
        self._refused_at = -math.inf
        self._is_own_idea = False  # The player began this move, and was not asked for it.

    @property
    def is_busy(self) -> bool:
        """Whether the player is in the middle of something that they began, so that the bots should wait."""
        return bool(self.trade.draft or (self.builder and self._is_own_idea))

    def refresh(self, update: Update, extras: list[Handled]) -> None:
        """Keeps what is picked so far, if it is still possible. `extras` are the options that make no move."""
        was_yours, was_accepting = self.yours, self.builder and self.builder.name == "accept"
        self.view, self.yours, self._extras = update.view, update.yours, extras
        self.trade.refresh(update)
        # The move that beat the player's own comes at the same moment, and must not wipe out the reason.
        self.notice = self.notice if time.monotonic() < self._refused_at + _REFUSAL_STAYS else ""
        self.remark, self._advised = [], None
        self._pile_moves = self._find_pile_moves()
        try:
            if self.builder and self.builder.name in [a["name"] for a in self.view["actions"] if a["allowed"]]:
                self.builder.refresh()
            else:
                self.builder = None
        except Refused:
            self.builder = None
        if was_accepting and not self.builder:
            self.notice, self._refused_at = _("Too late: that offer is no longer open."), time.monotonic()
        is_going_on = (self.builder or self.trade.draft) and was_yours == self.yours
        self._list_options()
        self._question += not is_going_on

    def prompt(self, narrator: Narrator) -> Prompt:
        view, builder, trade = self.view, self.builder, self.trade
        is_asked = self.yours and not trade.trading.is_open
        return Prompt(
            heading=view["result"]["why"] if view["result"] else view["prompt"],
            instruction=builder.instruction if builder else _("Your move") if is_asked else "",
            waiting=[] if self.yours or trade.draft or not view["to_move"] else self._waiting(narrator),
            description=builder.action["description"] if builder else "",
            message=self._message(narrator),
            options=self.options,
            choice=builder.choice if builder else None,
            chosen=[item_target(s.choice, item) for s in builder.steps for item in s.items] if builder else [],
            offers=trade.offers,
            selected=Target("offer", trade.selected["id"]) if trade.selected else None,
            draft=trade.draft_terms(),
            suggested=self._suggested,
            question=self._question,
            number=self.number.field if self.number else None,
        )

    def _waiting(self, narrator: Narrator) -> list[Part]:
        seats = [seat for seat in self.view["to_move"] if seat != self.view["seat"]]
        if not seats:
            return parts_of(_("Passing for you…"))
        return fill(_("Waiting for {whom}…"), whom=narrator.whom_all(seats) if len(seats) < 3 else _("the others"))

    def _message(self, narrator: Narrator) -> Message | None:
        trade, builder = self.trade, self.builder
        if self.notice:
            return Message("refusal", parts_of(self.notice))
        if builder and builder.preview:
            return Message("preview", narrator.preview(builder.preview))
        if self.remark:
            return Message("remark", self.remark)
        is_asked = trade.selected in trade.trading.unanswered and not (trade.draft or builder)
        reason = trade.trading.why_not(trade.selected) if trade.selected and is_asked else None
        return Message("reason", parts_of(reason)) if reason else None

    def option_at(self, target: Target | None) -> Option | None:
        """A card stands for its pile, where a pile is to be picked."""
        handled = target and (self._handlers.get(target) or self._handlers.get(Target("pile", target.key)))
        return handled[0] if handled else None

    def is_part_of_a_move(self, target: Target) -> bool:
        """Whether this thing on the board is an option, or could begin a move, change one or be asked for."""
        if self.option_at(target):
            return True
        if self.builder:
            return any(item_target(s.choice, item) == target for s in self.builder.steps for item in s.choice["items"])
        return bool(faces_at(self.view, target) if self.trade.draft else self._action_that_takes(target))

    def pick(self, target: Target | None) -> bool:
        """Picks this, or says why it cannot be picked. Returns False if it has nothing to do with any move."""
        option, self.notice = self.option_at(target), ""
        if option and target and option.target in self._pile_moves and self._action_that_takes(target):
            option = None  # A card that can be played stands for itself, and not for its pile.
        if option and option.reason:
            self.notice = option.reason
        elif option:
            self._change(self._handlers[option.target][1])
        elif target == targets.ACCEPT and not self.trade.draft:
            self._change(self.trade.check_in_time)
        elif self.builder or self.trade.draft:
            self._change(partial(self._pick_elsewhere, target))
        elif target and (action := self._action_that_takes(target)):
            self._change(partial(self._begin_with, action, target))
        else:
            return False
        return True

    def type_digit(self, digit: str) -> bool:
        """Returns False if no number is asked for. A digit begins the one action that starts with a number."""
        if not self.builder and not self.trade.trading.is_open:
            found = [action for action, choice in self.first_choices() if is_for_a_number(choice)]
            if len(found) == 1:
                self._change(partial(self._begin, found[0]))
        if self.number:
            self.notice = ""
            self._change(partial(self.number.type, digit))
        return self.number is not None

    def set_number(self, number: int | None) -> None:
        """For a screen with a field of its own. None is a field that holds no number."""
        if self.number:
            self.notice, self.number.text = "", "" if number is None else str(number)
            self._list_options()

    def remove_want(self, face: Face) -> None:
        if draft := self.trade.draft:
            self.notice = ""
            draft.remove_want(face)
            self._change(draft.refresh)

    def step(self, by: int) -> None:
        if self.number:
            self.notice = ""
            self._change(partial(self.number.step, by))

    def reorder(self, drawn_order: dict[Target, int]) -> None:
        self.drawn_order = drawn_order
        self._list_options()

    def back(self, all_the_way: bool = True) -> None:
        """Takes back the last picks of a move. Of an offer, it takes back one pick, or drops it `all_the_way`."""

        def take_back() -> None:
            if self.number and not all_the_way and self.number.erase():
                return
            if not self.builder:
                self.trade.back(all_the_way)
            elif not self.builder.back():
                self.builder = None

        self.notice = ""
        self._change(take_back)
        self._question += not self.trade.draft

    def advise(self, move: Move, words: list[Part]) -> None:
        """Shows a hint. Each part of its move is then suggested in turn, until the table changes."""
        self._advised, self.remark, self.notice = move, words, ""
        self._enter_advised_number()
        self._list_options()
        self._suggest(self._advised_target())

    def _enter_advised_number(self) -> None:
        if self.number and self.builder and self._advised and self._advised["action"] == self.builder.name:
            number = self._advised["args"].get(self.number.choice["choice"] or "")
            if isinstance(number, int):
                self.number.set(number)

    def _advised_target(self) -> Target | None:
        move, builder, selected = self._advised, self.builder, self.trade.selected
        if move is None or self.trade.draft:
            return None
        wanted = [Target("action", move["action"]), targets.command(move["action"])]
        if builder and builder.name == move["action"]:
            wanted = [targets.DONE, targets.YES, targets.CONFIRM]
            if choice := builder.choice:
                value = move["args"].get(choice["choice"] or "")
                values = value if isinstance(value, list) else [value]
                left = [item for item in choice["items"] if item["value"] in values and not builder.is_picked(item)]
                wanted[:0] = [item_target(choice, item) for item in left if not self.number or item["value"] is None]
        elif move["action"] == "accept" and not (selected and selected["id"] == move["args"]["offer"]):
            wanted = [Target("offer", move["args"]["offer"])]
        return next((target for target in wanted if target in self._handlers), None)

    def _suggest(self, target: Target | None) -> None:
        if target:
            self._suggested, self._question = target, self._question + 1

    def _change(self, change: Callable[[], object]) -> None:
        builder, was_drafting = self.builder, self.trade.draft
        steps = builder and builder.steps
        try:
            change()
        except Refused as refusal:
            self.notice, self._refused_at = str(refusal), time.monotonic()
        self._list_options()
        if self.number:
            self._suggest(targets.CONFIRM)
        elif builder and builder is self.builder and builder.steps is steps and builder.choice:
            self._suggest(targets.DONE if builder.has_picked_all else None)
        elif not (was_drafting and self.trade.draft):
            self._question += 1
        self._suggest(self._advised_target())

    def _action_that_takes(self, target: Target) -> Action | None:
        """A card can be picked with no button first, if only one action could begin with it."""
        found: list[Action] = []
        for action in actions_to_offer(self.view, self.yours) if target.kind in targets.ON_THE_BOARD else []:
            with suppress(Refused):
                if not action["anytime"]:
                    choice = self.table.options(action["name"], {}, [])
                    found += [action for i in choice["items"] if i["allowed"] and item_target(choice, i) == target]
        return found[0] if len(found) == 1 else None

    def first_choices(self) -> list[tuple[Action, Options]]:
        """The actions that the player is asked for and may make, each with its first choice."""
        found = []
        for action in actions_to_offer(self.view, self.yours):
            if action["allowed"] and not action["anytime"] and action["name"] != "pass":
                with suppress(Refused):
                    found.append((action, self.table.options(action["name"], {}, [])))
        return found

    def _find_pile_moves(self) -> dict[Target, Action]:
        """A pile stands for the one action with no choices that takes its cards, or that refills it face down."""
        found: dict[Target, list[Action]] = {}
        sights = {zone["name"]: zone["sight"] for zone in self.view["game"]["zones"]}
        for action, choice in self.first_choices():
            with suppress(Refused):
                events = [] if choice["choice"] else self.table.preview(action["name"], {})
                for move in _main_move(events, self.view["seat"]):
                    filled = pile_at(self.view, pile_target(move["to"]))
                    is_refill = filled and filled["count"] == 0 and sights[filled["name"]] == "hidden"
                    place = move["to"] if is_refill else move["from"]
                    if place["zone"] and is_shown(place["zone"]) and sights[place["zone"]] != "private":
                        found.setdefault(pile_target(place), []).append(action)
        return {pile: actions[0] for pile, actions in found.items() if len(actions) == 1}

    def _begin(self, action: Action) -> None:
        self.builder, self._is_own_idea = MoveBuilder(self.table, self.view, action), True
        self._send_if_ready()

    def _begin_with(self, action: Action, target: Target) -> None:
        self._begin(action)
        if (builder := self.builder) and (choice := builder.choice):
            for item in [item for item in choice["items"] if item_target(choice, item) == target][:1]:
                self._pick_item(builder, item)

    def _begin_accepting(self, offer: Offer) -> None:
        self.trade.check_in_time()
        self.builder, self._is_own_idea = self.trade.trading.accept(offer), True
        self._send_if_ready()

    def _begin_if_obvious(self) -> None:
        """Where only one of the actions asked for has anything to pick, it begins at once."""
        first_choices = self.first_choices()
        asked = [(action, choice) for action, choice in first_choices if choice["choice"]]
        # Among other actions, one that begins with a number or a player would look like the only thing to do.
        if len(asked) == 1 and (len(first_choices) == 1 or asked[0][1]["type"] not in ("number", "player")):
            with suppress(Refused):
                self.builder, self._is_own_idea = MoveBuilder(self.table, self.view, asked[0][0]), False

    def _pick_item(self, builder: MoveBuilder, item: Item) -> None:
        builder.pick(item)
        self._send_if_ready()

    def _finish_choice(self, builder: MoveBuilder) -> None:
        builder.finish_choice(builder.picked)
        self._send_if_ready()

    def _pick_elsewhere(self, target: Target | None) -> None:
        """Something that is no option changes an earlier choice of a move, or is asked for in an offer."""
        if builder := self.builder:
            if not builder.repick(target):
                raise Refused(_("That is not something to pick now. {instruction}.", instruction=builder.instruction))
            self._send_if_ready()
        elif self.trade.draft and (faces := faces_at(self.view, target)):
            self.trade.draft.add_want(faces[-1])

    def _send_if_ready(self) -> None:
        if self.builder and not self.builder.choice and not self.builder.needs_confirmation:
            self._send(self.builder)

    def _send(self, builder: MoveBuilder) -> None:
        self.builder = None
        self.table.submit(builder.name, builder.chosen(), self.view["revision"])
        self.view, self.yours, self._pile_moves = self.view | {"actions": []}, False, {}

    def _list_options(self) -> None:
        if not self.builder:
            self._begin_if_obvious()
        self._follow_number()
        if self.builder:
            found = self._builder_options(self.builder)
        else:
            found = self.trade.options() if self.trade.trading.is_open else []
            found += [] if self.trade.draft else self._action_options() + self._extras
        found += self._pile_options({option.target for option, _handler in found})
        order = self.drawn_order
        in_order = iter(sorted((one for one in found if one[0].target in order), key=lambda one: order[one[0].target]))
        found = [next(in_order) if one[0].target in order else one for one in found]
        self.options = [option for option, _handler in found]
        self._handlers = {handled[0].target: handled for handled in found}
        self._suggested = self._likeliest()

    def _follow_number(self) -> None:
        """What is typed stays for as long as the same numbers are asked for."""
        choice = self.builder.choice if self.builder else None
        if not choice or not is_for_a_number(choice):
            self.number = None
        elif not self.number or self.number.choice != choice:
            self.number = NumberEntry(choice)
            self._enter_advised_number()

    def _pile_options(self, listed: set[Target]) -> list[Handled]:
        """These have no label, since each of their actions has a button too."""
        builder = self.builder
        if not self.yours or (builder and (self._is_own_idea or any(step.by_hand for step in builder.steps))):
            return []
        return [
            (Option(pile, "", None, action["description"]), partial(self._begin, action))
            for pile, action in self._pile_moves.items()
            if all(target.key != pile.key for target in listed)
        ]

    def _number_options(self, builder: MoveBuilder, number: NumberEntry) -> list[Handled]:
        def confirm() -> None:
            if number.item:
                self.number = None
                self._pick_item(builder, number.item)

        def step(by: int) -> Handled:
            label = ("+" if by > 0 else "−") + (str(abs(by)) if abs(by) > 1 else "")
            return Option(Target("step", by), label), partial(number.step, by)

        def end(value: int) -> Handled:
            return Option(Target("step", ("to", value)), str(value)), partial(number.set, value)

        steps = [step(by) for by in sorted({-number.long_step, -1, 1, number.long_step})]
        if number.long_step > 1:
            steps = [end(number.lowest), *steps, end(number.highest)]
        return [*steps, (Option(targets.CONFIRM, _("Confirm"), number.reason), confirm)]

    def _likeliest(self) -> Target | None:
        builder = self.builder
        if self.trade.trading.is_open and not builder:
            # It is never Accept, or an offer that has only just come could be accepted by mistake.
            return targets.SEND if self.trade.draft else targets.OFFER if self.yours else None
        if self.number:
            return targets.CONFIRM
        wanted = [option.target for option in self.options if not option.reason]
        if builder and builder.choice and builder.choice["type"] == "pile":
            # A card most likely goes on one with the same face, or else in an empty place.
            held = [item["value"]["face"] for s in builder.steps if s.choice["type"] == "card" for item in s.items]
            tops = {target: faces_at(self.view, target)[-1:] for target in wanted if target.kind == "pile"}
            wanted = [t for t in tops if held and tops[t] == held[:1]] + [t for t in tops if not tops[t]] + wanted
        return next(iter(wanted if self.yours or builder else [option.target for option, _do in self._extras]), None)

    def _builder_options(self, builder: MoveBuilder) -> list[Handled]:
        choice, found = builder.choice, list[Handled]()
        if choice is None:
            found.append((Option(targets.YES, _("Yes")), partial(self._send, builder)))
        else:
            found += self._number_options(builder, self.number) if self.number else []
            for item in [item for item in choice["items"] if not self.number or item["value"] is None]:
                reason = None if builder.is_picked(item) else item["reason"]
                if reason and len(builder.picked) == choice["max"]:
                    reason = _("You have picked {n} already. Pick one again to put it back.", n=len(builder.picked))
                option = Option(item_target(choice, item), item["label"], reason, is_picked=builder.is_picked(item))
                found.append((option, partial(self._pick_item, builder, item)))
            if choice["several"]:
                reason = None if choice["complete"] else _("Not yet. {instruction}.", instruction=builder.instruction)
                found.append((Option(targets.DONE, _("Done"), reason), partial(self._finish_choice, builder)))
            found += [] if self._is_own_idea else self._action_options()
        if self._is_own_idea or any(step.by_hand for step in builder.steps):
            found.append((Option(targets.BACK, _("Back")), self.back))
        return found

    def _action_options(self) -> list[Handled]:
        found: list[Handled] = []
        for action in actions_to_offer(self.view, self.yours):
            name, explanation = action["name"], "" if action["name"] == "pass" else action["description"]
            option = Option(Target("action", name), action_name(self.view, name), action["reason"], explanation)
            if not self.builder or name != self.builder.name:
                found.append((option, partial(self._begin, action)))
        return found


def _main_move(events: list[Event], seat: int | None) -> list[MoveEvent]:
    """An action's first move of cards, if it gives them to the mover or is all that the action is for."""
    moves = [event for event in events if event["kind"] == "move"]
    is_for_points = any(event["kind"] == "track" and event["owner"] is not None for event in events)
    is_all = not is_for_points and all(move["from"] == moves[0]["from"] for move in moves)
    return [move for move in moves[:1] if is_all or move["to"]["owner"] == seat]
