"""One game, from sitting down to its result."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from contextlib import nullcontext
from functools import partial

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.source import printable
from cardlang.dsl.values import upper_first
from cardlang.interpreter.views.schema import Action, View
from cardlang.plain import console, reference, table_text
from cardlang.plain.console import Asker, Entry, TableChanged, Word, attempt, go_back, labelled, say
from cardlang.plain.log import Log
from cardlang.plain.move_prompts import MovePrompts, not_now
from cardlang.plain.practice_progress import PracticeProgress
from cardlang.plain.trade_prompts import TradePrompts
from cardlang.presenter import effects
from cardlang.presenter.aids import guide, hints, tips
from cardlang.presenter.move_builder import actions_to_offer
from cardlang.presenter.narration import Narrator
from cardlang.presenter.narration.authored import with_grammar_settled
from cardlang.presenter.sentences import action_name, advice_on_a_secret_move, text_of
from cardlang.presenter.trading import Trading
from cardlang.table.interface import Curtain, Refused, Table, Update
from cardlang.table.local_table import LocalTable

# A pipe may make the same faulty move for ever.
TRIES_AT_A_FAULTY_MOVE = 3


class Play(ABC):
    """Plays one game by prompts, at a table of any kind. Each subclass knows how to let the other seats move."""

    def __init__(self, table: Table, first: Update) -> None:
        self.table = table
        self.fault: str | None = None  # the fault that has ended play
        self.update = first
        self.log = Log(self.update, table.people)
        self._practice = PracticeProgress(table)
        self._is_shared = len(table.people) > 1
        self._on_screen: int | None = None  # the seat whose secrets have been printed
        self._described: list[str] = []
        # These are the tips and facts of cards that each seat has read. One that was left out would betray a hand.
        self._explained: defaultdict[int | None, set[str]] = defaultdict(set)
        self._faults: Counter[int] = Counter()
        words = reference.words(lambda: self.view) | {
            "back": Word(_("take back a pick, or drop an offer that you are making"), go_back),
            "undo": Word(_("take back your last move"), self._undo),
            "hint": Word(_("hear what a bot would do"), self._hint),
        }
        if self._is_shared:
            words["keyboard"] = Word(_("hide your cards, so that anyone can take the keyboard"), self._let_go)
        self.asker = Asker(words, lambda: reference.how_to_play(self.view))

    @property
    def view(self) -> View:
        return with_grammar_settled(self.update.view)

    def run(self) -> None:
        say(*table_text.title(self.view))
        if self.table.people:
            self._introduce()
            say(_("Type the number of a choice, or help."))
        self.table.start_practice(self._practice.tell)
        is_bots_go = True
        while not self.view["result"] and not self.fault:
            if is_bots_go or not self._waits_for_a_person():
                self._let_others_move()
                is_bots_go = False
                continue
            revision, staying_out = self.view["revision"], self.update.staying_out
            with attempt():
                if self.update.curtain:
                    self._hand_over(self.update.curtain)
                else:
                    self._ask()
            is_bots_go = self.view["revision"] > revision or self.update.staying_out > staying_out
        self.hide()
        if not self._is_shared or self.view["seat"] is None:
            say(*self.log.unread())
        say(*table_text.result(self.view))

    @abstractmethod
    def _let_others_move(self) -> None: ...

    def _introduce(self) -> None:
        """A pipe gets the guide with every new game, so that its output does not depend on earlier runs."""
        if guide.is_unread(self.view) if console.is_typed() else not self.view["revision"]:
            say("", *reference.how_to_play(self.view))
            if console.is_typed():
                guide.mark_read(self.view)

    def _say_once(self, lines: list[str]) -> None:
        explained = self._explained[self.view["seat"]]
        say(*(line for line in lines if line not in explained))
        explained.update(lines)

    def hide(self) -> None:
        if self._is_shared and self._on_screen is not None:
            console.clear()
            self._on_screen, self._described = None, []

    def _hear(self, update: Update) -> None:
        self.update = update
        self.log.hear(update)
        if update.notice:
            print(printable(update.notice), file=sys.stderr)
        if update.fault:
            self._faults[update.view["revision"]] += 1
            is_stuck = self._faults[update.view["revision"]] >= TRIES_AT_A_FAULTY_MOVE and not console.is_typed()
            if update.is_stopped or is_stuck:
                self.fault = update.fault
            else:
                say(update.fault, _("That move was not made. Try another."))
        # Told as it happens, since bots take time.
        if not self._is_shared and any(event["kind"] in ("action", "turn") for event in update.events):
            say(*self.log.unread())

    def _waits_for_a_person(self) -> bool:
        if self.update.curtain:
            return bool(self.update.curtain.waiting)
        return self.update.yours or (self._is_shared and not set(self.table.people).isdisjoint(self.view["to_move"]))

    def _hand_over(self, curtain: Curtain) -> None:
        self.hide()
        names, hand_to = self.view["names"], self.table.hand_to
        entries = [Entry(_("{name} has the keyboard", name=names[s]), partial(hand_to, s)) for s in curtain.waiting]
        say("")
        if curtain.may_pass:
            # Nobody can pass unseen without knowing what is going on.
            offers = table_text.offers(self.view, self.update.remarks)
            say(*self.log.unread(), *offers, *filter(None, [self.view["prompt"]]))
            waiting = _(", ").join(names[seat] for seat in curtain.waiting)
            pass_unseen = partial(self.table.pass_unseen, self.view["revision"])
            entries.append(Entry(_("Pass without looking: {names}", names=waiting), pass_unseen))
        entries += [
            Entry(_("{name} asks for the keyboard", name=names[seat]), partial(hand_to, seat))
            for seat in self.table.people
            if seat not in curtain.waiting
        ]
        self.asker.do(_("Hand the keyboard to {name}. Others, look away.", name=names[curtain.waiting[0]]), entries)

    def _ask(self) -> None:
        view = self.view
        self._on_screen = view["seat"]
        say(*self.log.unread(), "")
        move_prompts = MovePrompts(self.table, view, self.asker)
        described = move_prompts.table_text.lines(in_full=False)
        if described != self._described:
            say(*described)
            self._described = described
        self._say_once(move_prompts.table_text.card_facts())
        say(*table_text.offers(view, self.update.remarks))
        entries = (
            []
            if self.update.yours
            else [Entry(_("Give the keyboard back") if self._is_shared else _("Wait"), self._let_go)]
        )
        if (trading := Trading(self.table, self.update)).is_open:
            entries += TradePrompts(move_prompts, trading).entries()
        actions = actions_to_offer(view, self.update.yours)
        allowed = sorted((a for a in actions if a["allowed"]), key=lambda a: (a["anytime"], a["name"] == "pass"))
        say(
            *(
                not_now(action_name(view, a["name"]), a["reason"])
                for a in actions
                if not a["allowed"] and not a["anytime"]
            )
        )
        self._say_once(self._tips(allowed))
        heading = view["prompt"] if self.update.yours else _("It is not your move.")
        if self.update.yours and (card := effects.card_in_effect(view)):
            heading = labelled(upper_first(card), heading)
        if self.update.yours and view.get("secret"):
            say(advice_on_a_secret_move(view))
        if self._is_shared and view["seat"] is not None:
            heading = labelled(view["names"][view["seat"]], heading)
        if not entries and len(allowed) == 1 and self.table.options(allowed[0]["name"], {}, [])["choice"]:
            say(heading)
            move_prompts.make(allowed[0])
        else:
            entries += [Entry(self._label(action), partial(move_prompts.make, action)) for action in allowed]
            self.asker.do(heading, entries)

    def _tips(self, allowed: list[Action]) -> list[str]:
        """As with the guide, only a person at a terminal is spared the tips that they read in an earlier game."""
        texts = {action["name"]: action.get("tip") for action in self.view["game"]["actions"]}
        return [
            _("Tip for {action}: {tip}", action=action_name(self.view, action["name"]), tip=tip)
            for action in allowed
            if (tip := texts.get(action["name"]))
            and (not console.is_typed() or tips.is_first_reading(self.view, action["name"]))
        ]

    def _label(self, action: Action) -> str:
        name, description = action_name(self.view, action["name"]), action["description"]
        label = description if description.lower().startswith(name.lower()) else labelled(name, description)
        is_free = any(one["name"] == action["name"] and one.get("free") for one in self.view["game"]["actions"])
        return _("{action} (free)", action=label) if is_free else label

    def _let_go(self) -> None:
        self.table.hand_to(None)
        raise TableChanged

    def _undo(self) -> None:
        warning = self.table.undo_warning()
        if warning:
            say(warning)
        if not warning or Asker().agrees(_("Undo all the same?")):
            self.table.undo()
            say(_("The move is taken back."))
        self._described = []
        raise TableChanged

    def _hint(self) -> None:
        if self.update.curtain:
            raise Refused(_("Take the keyboard first."))
        with self._practice.waiting():
            hint = self.table.hint()
        say(text_of(hints.worded(hint, self.table, self.view, Narrator(self.view))))


class LocalPlay(Play):
    def __init__(self, table: LocalTable) -> None:
        super().__init__(table, table.sit(self._hear, begin=False))
        self._session = table.session

    def _let_others_move(self) -> None:
        with self._practice.waiting() if self._session.has_work() else nullcontext():
            self._session.play_on()
