"""A save as text. It is written without the YAML library, which is slow to import and slower to write."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from cardlang.api import State
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.saves import checksums
from cardlang.saves.setup import Setup, Step

FORMAT = 2
MOST_BYTES = 8_000_000
SUMMARY_END = b"\nseed: "  # All that a list of saves shows stands before this.
SEAL_BYTES = 24

_MOVES_START = b"\nmoves:\n"
_PROGRESS_WIDTH = 72
_CHOICE_KEYS = ("face", "type", "values", "zone", "owner", "team", "card", "at", "pile", "position")
_WORD = re.compile(r"(?!(?i:y|n|yes|no|on|off|true|false|null)$)[^\W\d]\w*")
# These are the characters that YAML refuses or takes for a line break, and those that a terminal would obey.
_UNSAFE = "\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff"


class Line(NamedTuple):
    """One move, ready to be written."""

    step: Step
    text: bytes
    meaning: str


def line(step: Step, check: str | None = None, in_format_1: Mapping[str, Any] | None = None) -> Line:
    """A move that was read in format 1 is written as it was, since today's views may order its cards differently."""
    move = in_format_1 or step.move
    record = {"seat": move["seat"], "action": move["action"]}
    if args := move.get("args"):
        record["args"] = {name: _trimmed(choice) for name, choice in args.items()}
    if in_format_1:
        record["format"] = 1
    if step.automatic:
        record["automatic"] = True
    record["check"] = check or checksums.of_position(step.state)
    return Line(step, f"  - {_flow(record)}\n".encode(), checksums.canonical(record))


class Moves:
    """The moves of a save. Their text and their checksum grow with them, so a new move costs the same however late."""

    def __init__(self, lines: Iterable[Line] = ()) -> None:
        self.lines: list[Line] = []
        self.text = bytearray()
        self._hash = sha256()
        self._text_hash = sha256()
        for one in lines:
            self.add(one)

    def add(self, new: Line) -> None:
        self._hash.update((f"\n{new.meaning}" if self.lines else new.meaning).encode())
        self._text_hash.update(new.text)
        self.text += new.text
        self.lines.append(new)

    @property
    def digest(self) -> str:
        """The same checksum as `checksums.of_moves` gives."""
        return self._hash.hexdigest()[:12]

    def seal(self, head: bytes) -> bytes:
        """The moves are hashed before what stands above them, so that a new `progress` does not hash them again."""
        whole = self._text_hash.copy()
        whole.update(head)
        return _seal(whole.hexdigest())


class Head:
    """All of a save that stays the same from move to move."""

    def __init__(self, setup: Setup, first: State) -> None:
        rules, bundle = GameInfo(first).rules, setup.bundle
        self._is_over_at_once = first.is_over
        rest = [
            f"title: {_flow(' + '.join(dict.fromkeys([rules.title, *rules.variants]))[:200])}\n",
            "seats:\n",
            *(f"  - {_flow(seat._asdict())}\n" for seat in setup.seats),
            f"seed: {setup.seed}\n",
            f"undo: {_flow(setup.undo)}\n",
            f"settings: {_flow(setup.settings)}\n",
            f"digest: {_flow(checksums.of_head(setup))}\n",
            f"start: {_flow(checksums.of_position(first))}\n",
            f"sources:\n  game: {bundle.game}\n  variants: {_flow(bundle.variants)}\n  files:\n",
        ]
        for file in bundle.files:
            rest.append(f"    - name: {_flow(file.name)}\n      builds_on: {_flow(file.builds_on)}\n")
            rest.append(f"      neighbours: {_flow(file.neighbours)}\n      text: {_block(file.text, 8)}")
            rest.append("      translations:\n" if file.translations else "      translations: {}\n")
            rest += [f"        {_flow(language)}: {_block(text, 10)}" for language, text in file.translations]
            if file.spreadsheets:
                rest += ["      spreadsheets:\n", *(f"        - {_block(text, 10)}" for text in file.spreadsheets)]
        self._rest = "".join(rest).encode()

    def top(self, moves: Moves, saving: bool = False) -> bytes:
        """The lines down to `progress`. They have a fixed length, and lie in one sector, which a disk writes whole."""
        lines = moves.lines
        progress = {
            "moves": len(lines),
            "finished": lines[-1].step.state.is_over if lines else self._is_over_at_once,
            "digest": moves.digest,
        }
        if saving:
            progress["saving"] = True
        return (
            "# A saved game. To go on with it: cardlang resume FILE\n"
            f"format: {FORMAT}\n"
            f"progress: {_flow(progress)[:-1]:{_PROGRESS_WIDTH}}}}\n"
        ).encode()

    def above(self, moves: Moves) -> bytes:
        """All that stands above the first move."""
        return self.top(moves) + self._rest + (b"moves:\n" if moves.lines else b"moves: []\n")


def is_as_written(data: bytes) -> bool:
    """Whether not a byte has changed, which is far quicker to tell than whether the meaning has."""
    text, seal = data[:-SEAL_BYTES], data[-SEAL_BYTES:]
    head, start, moves = text.partition(_MOVES_START)
    # Format 1 hashed the text from top to bottom.
    return any(seal == _seal(sha256(hashed).hexdigest()) for hashed in (moves + head + start, text))


def _seal(digest: str) -> bytes:
    return f"# seal {digest[:16]}\n".encode()


def _trimmed(choice: Any) -> Any:
    if isinstance(choice, list | tuple):
        return [_trimmed(item) for item in choice]
    if not isinstance(choice, Mapping):
        return choice
    # No zone means the box, and no face a card that the mover cannot see.
    telling = ("zone",) if "position" in choice else ("zone", "face")
    kept = {
        key: choice[key] if key == "values" else _trimmed(choice[key])
        for key in _CHOICE_KEYS
        if key in choice and (choice[key] not in (None, {}) or key in telling)
    }
    return kept or {key: choice[key] for key in _CHOICE_KEYS if key in choice}


def _flow(value: Any) -> str:
    if isinstance(value, str):
        return value if _WORD.fullmatch(value) else _quoted(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_flow, value)) + "]"
    return checksums.canonical(value)


def _quoted(text: str) -> str:
    text = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return '"' + re.sub(f"[\t{_UNSAFE}]", lambda found: f"\\u{ord(found[0]):04x}", text) + '"'


def _block(text: str, indent: int) -> str:
    if not text.strip() or re.search(f"[{_UNSAFE}]", text):
        return _quoted(text) + "\n"
    ending = "+" if text.endswith("\n\n") else "" if text.endswith("\n") else "-"
    lines = text.removesuffix("\n").split("\n")
    return f"|2{ending}\n" + "".join(f"{' ' * indent}{line}\n" if line else "\n" for line in lines)
