"""Chooses the tip to show: each action's, once, the first time that the action is on offer."""

from __future__ import annotations

from cardlang.interpreter.views.schema import View
from cardlang.table import preferences
from cardlang.table.interface import Update

_READ = "tips_read"


class Tips:
    def __init__(self, *, is_remembered: bool = True) -> None:
        """A guest in a browser must not read or change the host's preferences, so theirs are not remembered."""
        self._is_remembered = is_remembered
        self._read = set(preferences.read_list(_READ) if is_remembered else ())
        self._on_offer: dict[str, str] = {}  # the unread tips of the present decision, by action
        self._shown: set[str] = set()

    def refresh(self, update: Update) -> None:
        """A tip counts as read only when its decision is over, so that it is not lost by leaving the table."""
        view = update.view
        has_moved = any(event["kind"] == "action" and event["seat"] == view["seat"] for event in update.events)
        if has_moved or not update.yours:
            for key in self._shown if self._is_remembered else ():
                preferences.add_to_list(_READ, key)
            self._read, self._shown = self._read | self._shown, set()
        allowed = {action["name"] for action in view["actions"] if action["allowed"] and update.yours}
        self._on_offer = {
            action["name"]: tip
            for action in sorted(view["game"]["actions"], key=lambda action: action["anytime"])
            if (tip := action.get("tip")) and action["name"] in allowed and _key(view, action["name"]) not in self._read
        }

    def tip(self, view: View, begun: str | None) -> str:
        """One at a time: that of the action which is `begun`, or else of the first that has one."""
        name = begun or next(iter(self._on_offer), "")
        if name not in self._on_offer:
            return ""
        self._shown.add(_key(view, name))
        return self._on_offer[name]


def is_first_reading(view: View, action: str) -> bool:
    """For a screen that keeps what it has printed, so that a tip counts as read at once."""
    is_unread = _key(view, action) not in preferences.read_list(_READ)
    preferences.add_to_list(_READ, _key(view, action))
    return is_unread


def _key(view: View, action: str) -> str:
    """Each person reads a secret move's tip for themselves, or its absence would show that another has had the move."""
    reader = f" ({view['names'][view['seat']]})" if view.get("secret") and view["seat"] is not None else ""
    return f"{view['game']['title']}: {action}{reader}"
