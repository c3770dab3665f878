"""The effects that cards carry, as players know them: by the cards' names and their printed texts."""

from __future__ import annotations

from collections.abc import Iterable

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import ActionOutline, Outline, View

_MOST_NAMED = 4


def effects_of(game: Outline) -> list[ActionOutline]:
    return [action for action in game["actions"] if "faces" in action]


def is_an_effect(game: Outline, action: str) -> bool:
    return any(effect["name"] == action for effect in effects_of(game))


def card_of(game: Outline, effect: str) -> str:
    """The name of the card that has this effect. It is empty if cards of several names have it."""
    faces = [face for one in effects_of(game) if one["name"] == effect for face in one["faces"]]
    labels = {game["faces"][face]["label"] for face in faces}
    return labels.pop() if len(labels) == 1 else ""


def cards_by_text(game: Outline) -> dict[str, str]:
    """Each text that an effect prints, with the names of the cards that have it."""
    faces: dict[str, list[int]] = {}
    for effect in effects_of(game):
        for face, text in zip(effect["faces"], effect.get("texts", ()), strict=False):
            faces.setdefault(text, []).append(face)
    return {text: _named(game, numbers) for text, numbers in faces.items() if text}


def card_in_effect(view: View) -> str:
    """The name of the card whose effect waits for a choice. It is empty unless the text fits only one card."""
    asked = {action["name"] for action in view["actions"]}
    labels = {
        view["game"]["faces"][face]["label"]
        for effect in effects_of(view["game"])
        for face, text in zip(effect["faces"], effect.get("texts", ()), strict=False)
        if (text and text in view["prompt"].split(" / ")) or (effect["name"] in asked and len(effect["faces"]) == 1)
    }
    return labels.pop() if len(labels) == 1 else ""


def _named(game: Outline, numbers: Iterable[int]) -> str:
    """Many cards go by a value that they alone have, such as their rank."""
    faces = [game["faces"][number] for number in dict.fromkeys(numbers)]
    if len(faces) > 1:
        for column, value in faces[0]["values"].items():
            if [face for face in game["faces"] if face["values"].get(column) == value] == faces:
                return str(faces[0]["columns"].get(column, value))
    labels = list(dict.fromkeys(face["label"] for face in faces))
    rest = [_("{n} more", n=len(labels) - _MOST_NAMED)] * (len(labels) > _MOST_NAMED)
    return _(", ").join(labels[:_MOST_NAMED] + rest)
