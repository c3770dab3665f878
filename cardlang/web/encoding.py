"""Turns what the presenter gives into JSON for the page. `page/common/types.js` describes the result."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from cardlang.interpreter.views.schema import Face, View
from cardlang.presenter import reference
from cardlang.presenter.faces import face_key, looks_of
from cardlang.presenter.scene import Board, Prompt, Zone
from cardlang.presenter.targets import Target, pile_target, place_of

_NAMED_BY_THEIR_KEY = ("seat", "action", "command", "offer")


class Encoder:
    """A face becomes its index in the game's list of faces, and a target a short text that the page sends back."""

    def __init__(self, view: View) -> None:
        self._faces = {face_key(face): index for index, face in enumerate(view["game"]["faces"])}
        self._numbers: dict[Hashable, int] = {}
        self.look_at(view)

    def look_at(self, view: View) -> None:
        """Targets that were encoded for an earlier view are forgotten, so a late pick cannot hit another card."""
        self._view, self._targets = view, dict[str, Target]()
        self._cards = {pile_target(place_of(pile)).key: pile["cards"] for pile in view["zones"]}

    def target(self, text: object) -> Target | None:
        return self._targets.get(text) if isinstance(text, str) else None

    def wanted_face(self, text: str) -> Face | None:
        """The page itself makes the target that takes a face out of an offer."""
        return next((face for n, face in enumerate(self._view["game"]["faces"]) if text == f"want:{n}"), None)

    def faces(self) -> list[dict[str, Any]]:
        looks, found = looks_of(self._view["game"]), []
        first_with: dict[str, int] = {}  # Faces that share a picture share its address, so that it is loaded once.
        for number, face in enumerate(self._view["game"]["faces"]):
            details = reference.details(self._view, face)
            facts = {"ink": face["ink"], "type": face["type"], "amount": details.copies, "columns": details.columns}
            if name := face.get("look", {}).get("picture"):
                facts["picture"] = picture_address(first_with.setdefault(name, number))
            found.append(looks.of(face)._asdict() | facts)
        return found

    def board(self, board: Board) -> dict[str, Any]:
        seats = {"own": board.own and board.own.number, "others": [seat.number for seat in board.others]}
        encoded: dict[str, Any] = self.plain(board._replace(looks=None, own=None, others=[]))  # type: ignore[arg-type]
        return encoded | seats

    def prompt(self, prompt: Prompt) -> dict[str, Any]:
        choice = prompt.choice and {key: value for key, value in prompt.choice.items() if key != "items"}
        encoded: dict[str, Any] = self.plain(prompt._replace(choice=None))
        return encoded | {"choice": choice}

    def plain(self, value: Any) -> Any:
        if isinstance(value, Target):
            return self._text_of(value)
        if isinstance(value, Zone):
            value = value._replace(key=self._number(value.key))
        if isinstance(value, dict):
            is_a_face = "values" in value and "label" in value
            return self._faces.get(face_key(value)) if is_a_face else {k: self.plain(v) for k, v in value.items()}  # type: ignore[arg-type]
        if hasattr(value, "_asdict"):
            return {name: self.plain(field) for name, field in value._asdict().items()}
        return [*map(self.plain, value)] if isinstance(value, list | tuple) else value

    def _number(self, key: Hashable) -> int:
        return self._numbers.setdefault(key, len(self._numbers))

    def _text_of(self, target: Target) -> str:
        if target.kind in _NAMED_BY_THEIR_KEY:
            text = f"{target.kind}:{target.key}"
        elif target.kind == "card":
            face = next(iter(self._cards.get(target.key, [])[target.position :]), None)
            text = f"card:{self._number(target.key)}:{target.position}:{self._faces[face_key(face)] if face else ''}"
        else:
            text = f"{target.kind}:{self._number(target.key)}"
        self._targets[text] = target
        return text


def picture_address(face: int) -> str:
    return f"pictures/{face}"
