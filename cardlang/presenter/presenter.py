"""The presenter of one viewer: it takes updates and picks, and gives a scene, a log and pages, in one language."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial, wraps
from typing import Concatenate, ParamSpec, TypeVar

from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Event, Part, View
from cardlang.presenter import effects, motion, reference, result, targets
from cardlang.presenter.aids import guide, hints, practice
from cardlang.presenter.aids.hand_order import HandOrder, drawn_order
from cardlang.presenter.aids.tips import Tips
from cardlang.presenter.board import BoardBuilder
from cardlang.presenter.changes import Changes
from cardlang.presenter.move_picker import MovePicker
from cardlang.presenter.narration import Narrator
from cardlang.presenter.narration.authored import with_grammar_settled
from cardlang.presenter.narration.commentary import marked_private
from cardlang.presenter.scene import Board, Message, Option, Prompt, Scene
from cardlang.presenter.sentences import advice_on_a_secret_move, fill, joined, parts_of, text_of
from cardlang.presenter.targets import Target
from cardlang.presenter.trade_picker import Handled
from cardlang.table.interface import Curtain, Hint, Table, Update

_CHANGES = ("move", "track", "flip", "clue", "reveal_track", "eliminate", "bring_back")
_SECRETS_SHOWN = 2
P = ParamSpec("P")
T = TypeVar("T")
Self = TypeVar("Self", bound="BoardPresenter")


def _in_own_language(method: Callable[Concatenate[Self, P], T]) -> Callable[Concatenate[Self, P], T]:
    @wraps(method)
    def translated(self: Self, /, *args: P.args, **kwargs: P.kwargs) -> T:
        with messages.using(self.language):
            return method(self, *args, **kwargs)

    return translated


class BoardPresenter:
    """For a viewer who makes no moves, as in a replay. The first update that it is shown must start the log anew."""

    view: View
    narrator: Narrator  # Its `lines` are the log.
    board: Board

    def __init__(self, language: str) -> None:
        self.language = language
        self.old_lines = 0  # how many lines of the log are older than the latest change
        self._curtain = ""

    @_in_own_language
    def show(self, update: Update, news: int = 0) -> None:
        """If the log starts anew, only the last `news` events are marked as having just happened."""
        self.view = with_grammar_settled(update.view)
        if update.anew:
            self.narrator, self._changes = Narrator(update.view), Changes()
        self.narrator.remarks |= update.remarks
        cut = len(update.events) - news if update.anew else 0
        self.narrator.tell(update.events[:cut])
        lines = self.narrator.settled
        self.narrator.tell(update.events[cut:])
        # A pass changes nothing, so what came before it stays marked.
        if update.anew or any(event["kind"] in _CHANGES for event in update.events):
            self._changes.latest, self.old_lines = update.events[cut:], lines
        self._changes.note(update.events)
        self.board = BoardBuilder(self.view, self._changes).build(self._curtain)

    @_in_own_language
    def guide(self) -> list[guide.Page]:
        return guide.pages(self.view)

    @_in_own_language
    def motions(self, before: View, after: View, events: list[Event]) -> motion.Motions:
        """What to animate for the events that led from one view to the next."""
        return motion.motions(before, after, events)

    @_in_own_language
    def rules(self) -> reference.Rules:
        return reference.rules(self.view)

    @_in_own_language
    def cards(self, target: Target | None = None) -> list[reference.CardList]:
        """The cards at `target`, and then all of the game's."""
        return reference.card_lists(self.view, targets.faces_at(self.view, target))

    @_in_own_language
    def details(self, target: Target | None) -> reference.CardDetails | None:
        """Of the card at `target`, or the top card of that pile, if the viewer sees it."""
        faces = targets.faces_at(self.view, target)
        return reference.details(self.view, faces[-1]) if faces else None

    @_in_own_language
    def piles(self, target: Target | None = None) -> list[reference.PileDetails]:
        """The pile at `target`, or else all those of which the viewer knows something."""
        return reference.piles(self.view, target)

    @_in_own_language
    def result(self) -> result.Result | None:
        return result.result(self.view, self.view["result"]) if self.view["result"] else None


class Presenter(BoardPresenter):
    """For a viewer at a table. The options `RESULT`, `FAULT` and `CHANGE_PLAYER` ask the screen to open a page."""

    def __init__(self, table: Table, language: str, curtain_delay: float = 0, tips: Tips | None = None) -> None:
        """For `curtain_delay` seconds a new curtain stays down, so that one pick too many cannot show a hand."""
        super().__init__(language)
        self.table = table
        self.picker = MovePicker(table)
        self._curtain_delay = curtain_delay
        self._tips = tips
        self._hand_order = HandOrder()
        self._thinking: list[Part] | None = None  # This is the picker's remark while a hint is awaited.
        self._called: int | None = None  # the person whom the curtain names
        self._called_at = 0.0

    @_in_own_language
    def update(self, update: Update, *, keep_picks: bool = False) -> None:
        """When the log starts anew, the move that was being built is dropped, unless `keep_picks` is set."""
        if update.is_stopped:
            update = update._replace(view=update.view | {"actions": [], "to_move": [], "trade": None})
        if update.anew and not keep_picks:
            self.picker = MovePicker(self.table)
        extras = self._extras(update)
        self.show(update)
        self._unsorted = self.board
        self.board = self._hand_order.applied(self.board, self.view)
        self.picker.drawn_order = drawn_order(self.board)
        self.picker.refresh(update._replace(view=self.view), extras)
        if self._tips:
            self._tips.refresh(update)

    @_in_own_language
    def scene(self) -> Scene:
        prompt, builder = self.picker.prompt(self.narrator), self.picker.builder
        if self._tips and not prompt.draft:
            prompt = prompt._replace(tip=self._tips.tip(self.view, builder.name if builder else None))
        actions = self.view["game"]["actions"]
        free = [Target("action", action["name"]) for action in actions if action.get("free")]
        prompt = prompt._replace(card=effects.card_in_effect(self.view), free_actions=free, told=self._told())
        return Scene(self.board, self._with_practice(self._with_waiting(prompt)))

    @_in_own_language
    def sort_hand(self) -> None:
        """Goes on to the next way of sorting the viewer's hand."""
        self.picker.remark, self.picker.notice = parts_of(self._hand_order.cycle(self.view)), ""
        self.board = self._hand_order.applied(self._unsorted, self.view)
        self.picker.reorder(drawn_order(self.board))

    @_in_own_language
    def type_digit(self, digit: str) -> bool:
        """Returns False if no number is asked for."""
        return self.picker.type_digit(digit)

    @_in_own_language
    def step(self, by: int) -> None:
        """Changes the number that is asked for."""
        self.picker.step(by)

    @_in_own_language
    def pick(self, target: Target | None) -> bool:
        """Returns False if `target` has nothing to do with any move, so that the screen may show its details."""
        return self.picker.pick(target)

    @_in_own_language
    def back(self, all_the_way: bool = True) -> None:
        self.picker.back(all_the_way)

    @property
    def is_awaiting_a_hint(self) -> bool:
        return self.picker.remark is self._thinking

    @_in_own_language
    def await_hint(self) -> None:
        self._thinking = self.picker.remark = parts_of(_("Thinking…"))
        self.picker.notice = ""

    @_in_own_language
    def advise(self, hint: Hint) -> None:
        """Shows a move from the table's `hint`, and suggests its picks one by one. Raises `Refused`."""
        self.picker.advise(hint, hints.worded(hint, self.table, self.view, self.narrator))

    def _with_waiting(self, prompt: Prompt) -> Prompt:
        """Nobody is named in a secret decision, since the last to move is likely to have had a real choice."""
        view, waiting = self.view, prompt.waiting
        if view.get("secret") and self.picker.yours:
            return prompt._replace(is_secret=True, description=prompt.description or advice_on_a_secret_move(view))
        if view.get("secret") and waiting:
            waiting = parts_of(_("Everyone is choosing in secret…"))
        if view["seat"] in view.get("out", ()) and waiting:
            waiting = fill(_("You are out. {waiting}"), waiting=waiting)
        return prompt._replace(waiting=waiting)

    def _told(self) -> list[Part]:
        lines = [] if self.view["result"] else self.narrator.secrets[-_SECRETS_SHOWN:]
        return marked_private([part for line in lines for part in parts_of(" · ", line.parts)][1:]) if lines else []

    def _with_practice(self, prompt: Prompt) -> Prompt:
        """Says how far the bots' practice is, if a hint or another seat is waited for. It hides no other message."""
        if (percent := self.table.practice_percent) is None:
            return prompt
        words, message = parts_of(practice.worded(percent)), prompt.message
        awaits_others = any(not self.picker.yours or seat != self.view["seat"] for seat in self.view["to_move"])
        if message.parts is self._thinking if message else awaits_others:
            return prompt._replace(message=Message("remark", words))
        return prompt._replace(waiting=words) if prompt.waiting else prompt

    def _extras(self, update: Update) -> list[Handled]:
        if update.curtain:
            return self._curtain_options(update.view, update.curtain)
        self._called, self._curtain = None, ""
        if update.is_stopped or update.view["result"]:
            option = Option(targets.FAULT, _("Fault")) if update.is_stopped else Option(targets.RESULT, _("Result"))
            return [(option, lambda: None)]
        if len(self.table.people) > 1 and not update.yours:
            return [(Option(targets.HIDE_HAND, _("Hide my cards")), partial(self.table.hand_to, None))]
        return []

    def _curtain_options(self, view: View, curtain: Curtain) -> list[Handled]:
        # The name stays for as long as it can, so that it does not change just as somebody picks it.
        if self._called not in curtain.waiting:
            self._called, self._called_at = next(iter(curtain.waiting), None), time.monotonic()
        if self._called is None:
            self._curtain = _("Everyone may look")
            return [(Option(targets.CHANGE_PLAYER, _("Take the keyboard")), lambda: None)]
        name = view["names"][self._called]
        self._curtain = _("Pass the keyboard to {name}", name=name)
        option = Option(targets.SHOW_HAND, _("I am {name}", name=name), None, _("The others should look away"))
        found: list[Handled] = [(option, partial(self._after_delay, self.table.hand_to, self._called))]
        if curtain.may_pass:
            whom = joined([view["names"][seat] for seat in curtain.waiting], with_and=True)
            label = text_of(fill(_("Pass for {whom}"), whom=whom))
            option = Option(targets.PASS, label, None, _("Without a look at the cards"))
            found.append((option, partial(self._after_delay, self.table.pass_unseen, view["revision"])))
        return [*found, (Option(targets.CHANGE_PLAYER, _("Someone else")), lambda: None)]

    def _after_delay(self, act: Callable[[int], None], argument: int) -> None:
        if time.monotonic() - self._called_at >= self._curtain_delay:
            act(argument)
