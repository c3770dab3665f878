"""Gives each option of a prompt the key that picks it."""

from __future__ import annotations

import string
from collections.abc import Iterable

from cardlang.interpreter.views.schema import Options, Outline
from cardlang.presenter import targets
from cardlang.presenter.scene import Option, Prompt
from cardlang.presenter.targets import Target

DIGITS = "1234567890"
_RESERVED = "qiumk"
_TRADE = {targets.OFFER: "o", targets.ACCEPT: "a", targets.COUNTER: "c", targets.DECLINE: "d", targets.WITHDRAW: "w"}
_TRADE |= {targets.STAY_OUT: "s", targets.PASS: "p"}
_COMMANDS = _TRADE | {targets.YES: "y", targets.BACK: "Esc", targets.RESULT: "r", targets.FAULT: "f"}
_COMMANDS |= {
    targets.SEND: "⏎",
    targets.NEXT_PARTNER: "t",
    targets.ERASE: "⌫",
    targets.CANCEL: "Esc",
}
_COMMANDS |= {targets.SHOW_HAND: "⏎", targets.HIDE_HAND: "⏎", targets.CHANGE_PLAYER: "k", targets.CONFIRM: "⏎"}


def keys_for(prompt: Prompt, game: Outline) -> dict[Target, str]:
    fixed, options = _COMMANDS | _action_keys(game), prompt.options
    keys = {option.target: fixed[option.target] for option in options if option.target in fixed}
    if prompt.number:
        return keys
    if prompt.choice:
        taken = "".join(key for target, key in keys.items() if target.kind == "action")
        done = _initials(["done"], taken)[0] if prompt.choice["several"] else ""
        items = [option for option in options if option.label and option.target.kind not in ("action", "command")]
        return keys | {targets.DONE: done} | _item_keys(prompt.choice, items, taken + done)
    numbered = [option.target for option in options if option.target.kind in ("offer", "card")]
    # In any language, a face has the key that its name in the game file gives it.
    faces = {option.target: " ".join(map(str, option.face["values"].values())) for option in options if option.face}
    keys |= zip(faces, _initials(faces.values(), _COMMANDS[targets.NEXT_PARTNER]), strict=True)
    return keys | dict(zip(numbered, DIGITS, strict=False))


def _initials(names: Iterable[str], taken: str) -> list[str]:
    """A key for each name: the first of its letters that is still free, or else any that is."""
    keys: list[str] = []
    for name in names:
        free = (c for c in name.lower() + string.ascii_lowercase if c in string.ascii_lowercase)
        keys.append(next((c for c in free if c not in keys and c not in taken + _RESERVED), ""))
    return keys


def _action_keys(game: Outline) -> dict[Target, str]:
    """An action has the same key all game long, and never the l, which looks like a 1."""
    anytime = [action["name"] for action in game["actions"] if action["anytime"]]
    # An effect seldom has a button, so it gets only a letter that is left over.
    others = [one["name"] for one in sorted(game["actions"], key=lambda one: "faces" in one) if not one["anytime"]]
    keys = _initials(anytime, "l" + "".join(_TRADE.values()))
    keys += _initials(others, "pl" + "".join(keys))
    return {Target("action", name): key for name, key in zip([*anytime, *others, "pass"], [*keys, "p"], strict=True)}


def _item_keys(choice: Options, items: list[Option], taken: str) -> dict[Target, str]:
    labels = [item.label for item in items]
    # Among numbers, a digit picks that very number.
    is_numbered = choice["type"] not in ("card", "pile") and any(label.isdecimal() for label in labels)
    free = (key for key in DIGITS * (not is_numbered) + string.ascii_lowercase if key not in taken + _RESERVED + "l")
    keys = {}
    for item in items:
        # Piles, and the items of a choice of several, keep their keys while others are ruled in and out.
        if not item.reason or choice["several"] or choice["type"] == "pile":
            is_its_own_key = is_numbered and item.label in list(DIGITS) and labels.count(item.label) == 1
            keys[item.target] = item.label if is_its_own_key else next(free, "")
    return keys
