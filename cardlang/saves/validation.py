"""What a save says, and all that can be found wrong with it without playing it."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from cardlang.dsl import limits
from cardlang.dsl.bundle import Bundle, BundledFile
from cardlang.dsl.diagnostics import Diagnostic, GameError
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.source import printable
from cardlang.saves import checksums, disk
from cardlang.saves.setup import SEAT_KINDS, Seat, Setup, seat_name_fault
from cardlang.saves.writing import FORMAT, MOST_BYTES
from cardlang.saves.yaml_document import Document, parse

T = TypeVar("T")

_REREADS = 20
_SAVING = re.compile(rb"\nprogress: \{moves: (\d{1,9}), .{1,60}, saving: true")
_MOVE_LINE = re.compile(rb"\n  - \{seat: .*")


class SaveError(GameError):
    """A save cannot be opened at all."""

    def __init__(self, path: Path, cause: str, *faults: Diagnostic) -> None:
        message = _("{path} cannot be opened. {cause}", path=disk.shown(path), cause=cause)
        super().__init__(Diagnostic(None, message), *faults)
        self.cause = cause


class Contents(NamedTuple):
    setup: Setup
    document: Document
    moves: list[Any]
    head_fault: str | None
    moves_fault: str | None


class _Malformed(Exception):
    pass


def read_bytes(path: Path) -> bytes:
    try:
        data = disk.read(path, MOST_BYTES + 1)
        # A table may be adding a move, so that the top and the end of one reading disagree.
        for _attempt in range(_REREADS):
            earlier, data = data, disk.read(path, MOST_BYTES + 1)
            if data == earlier:
                break
        return data
    except OSError as error:
        raise SaveError(path, _("It cannot be read: {cause}.", cause=disk.cause(error))) from None


def contents_of(path: Path, data: bytes) -> Contents:
    document = parse(_without_interrupted_move(data))
    keys, version = document.keys, document.keys.get("format")
    if "format" not in keys:
        cause = _("It is not a saved game.") if data.strip() else _("The file is empty.")
        raise SaveError(path, f"{cause} {document.fault or ''}".strip())
    newer = None
    # What can be read of a newer format is offered, since the checksums show whether it was understood.
    if type(version) is int and version > FORMAT:
        newer = _("It is in format {format}, from a newer cardlang: update to play it.", format=str(version)[:9])
    try:
        _field(keys, "format", int, lambda number: number > 0)
        setup = _setup(keys)
    except _Malformed as error:
        raise SaveError(path, newer or document.fault or str(error)) from None
    moves = keys["moves"] if isinstance(keys.get("moves"), list) else []
    head_fault = newer or _edits(setup, keys, cut_short="moves" not in keys)
    return Contents(setup, document, moves, head_fault, document.fault or _moves_fault(keys, moves))


def _without_interrupted_move(data: bytes) -> bytes:
    """If the writing stopped while a move was being added, what follows the counted moves is no damage."""
    if marked := _SAVING.search(data):
        for number, line in enumerate(_MOVE_LINE.finditer(data), 1):
            if number == int(marked[1]):
                return data[: line.end()]
    return data


def _edits(setup: Setup, keys: dict[str, Any], cut_short: bool) -> str | None:
    written = keys["digest"] if isinstance(keys.get("digest"), dict) else {}
    edited = [f"`{name}`" for name, digest in checksums.of_head(setup).items() if written.get(name) != digest]
    if not edited:
        return None
    if cut_short:
        return _("The file is cut short.")
    if not written:
        return _wrong("digest")
    return _("Since it was saved, there has been an edit or damage in {parts}.", parts=", ".join(edited))


def _moves_fault(keys: dict[str, Any], moves: list[Any]) -> str | None:
    try:
        progress = _field(keys, "progress", dict)
        count = _field(progress, "moves", int, lambda count: 0 <= count < MOST_BYTES)
    except _Malformed:
        return _wrong("progress")
    if len(moves) < count:
        return _("It is cut short, or moves were taken out: it has {found} of {count}.", found=len(moves), count=count)
    if not isinstance(keys.get("moves"), list):
        return _wrong("moves")
    if len(moves) > count or progress.get("digest") != checksums.of_moves(map(checksums.canonical, moves)):
        return _("Since it was saved, there has been an edit or damage in {parts}.", parts="`moves`")
    return None


def _setup(keys: dict[str, Any]) -> Setup:
    seats, seed, undo = _seats(keys), _field(keys, "seed", int), _field(keys, "undo", bool)
    settings = _field(keys, "settings", dict)
    # A number typed without its quotes means the same.
    settings = {name: str(value) if type(value) is int else value for name, value in settings.items()}
    if not _all_text(settings.values()):
        raise _Malformed(_wrong("settings"))
    return Setup(_bundle(_field(keys, "sources", dict)), settings, seats, seed, undo)


def _seats(keys: dict[str, Any]) -> tuple[Seat, ...]:
    seats = []
    for seat in _field(keys, "seats", list, lambda seats: 0 < len(seats) <= limits.PLAYERS):
        name = _field(seat, "name", str)
        if fault := seat_name_fault(name):
            raise _Malformed(f"{_wrong('seats')} {fault}")
        seats.append(Seat(name, _field(seat, "kind", str, SEAT_KINDS.__contains__)))
    return tuple(seats)


def _bundle(sources: dict[str, Any]) -> Bundle:
    files = _field(sources, "files", list, lambda files: len(files) <= limits.FILES)
    copies = tuple(_copy(file, place) for place, file in enumerate(files))
    game = _field(sources, "game", int, lambda place: 0 <= place < len(files))
    return Bundle(copies, game, _places(sources, "variants", len(files)))


def _copy(file: object, place: int) -> BundledFile:
    translations = _field(file, "translations", dict, lambda texts: _all_text(texts.values()))
    has_spreadsheets = isinstance(file, dict) and "spreadsheets" in file
    return BundledFile(
        _field(file, "name", str, lambda name: len(name) < 256 and printable(name) == name),
        _field(file, "text", str, lambda text: len(text) <= limits.FILE_BYTES + 1),
        _places(file, "builds_on", place),
        tuple(_field(file, "neighbours", list, _all_text)),
        tuple(sorted(translations.items())),
        tuple(_field(file, "spreadsheets", list, _all_text)) if has_spreadsheets else (),
    )


def _places(holder: object, key: str, below: int) -> tuple[int, ...]:
    places = _field(holder, key, list, lambda places: len(places) <= limits.WORDS)
    if not all(type(place) is int and 0 <= place < below for place in places):
        raise _Malformed(_wrong(key))
    return tuple(places)


def _all_text(values: Any) -> bool:
    return all(isinstance(value, str) for value in values)


def _field(holder: object, key: str, kind: type[T], is_sound: Callable[[T], bool] | None = None) -> T:
    value = holder.get(key) if isinstance(holder, dict) else None
    if type(value) is not kind or (is_sound and not is_sound(value)):
        raise _Malformed(_wrong(key))
    return value


def _wrong(key: str) -> str:
    return _("`{key}` is missing or wrong: the file is cut short, or was edited.", key=key)
