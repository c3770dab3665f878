"""The look of each face: what its game's file declares, over what is derived from the columns of its card table."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.ir.own_texts import is_flavour, is_sentence
from cardlang.dsl.values import words
from cardlang.interpreter.views.schema import Clue, Face, FaceOutline, Outline

LONGEST_RANK = 2  # characters
_LONGEST_SORT = 14
_SHORT_NAME = 4
_MOST_FACTS = 4  # in the footer of a small card that also has a text


class FaceLook(NamedTuple):
    label: str
    title: str
    corner: str = ""
    icon: str = ""
    text: str = ""
    footer: str = ""
    steps: tuple[tuple[int, int], ...] = ()  # of its price strip: so many cards pay so much
    copies: int = 0
    shape: int = 0  # The types of card are numbered, so that each can have a frame of its own.
    flavour: str = ""  # It only sets the mood, so only a large card shows it.
    short_footer: str = ""  # for a small card, if the footer can be shortened


class Looks(NamedTuple):
    """How the cards of one game look."""

    faces: dict[str, FaceLook]
    types: dict[str, tuple[FaceLook, ...]]  # all the faces of each type of card, so that they can be drawn alike
    ink: str | None = None  # of the backs
    icon: str = ""

    def of(self, face: Face) -> FaceLook:
        """A face of another game has only its label."""
        return self.faces.get(face_key(face)) or FaceLook(face["label"], face["label"])


class _Layout(NamedTuple):
    """Which columns go where on one type of card."""

    corner: str
    icon: str
    texts: list[str]
    flavours: list[str]
    flags: list[str]
    unused: set[tuple[str, str, str]]  # a column of sorts, one sort, and a number that is 0 on all of that sort
    shape: int


_latest: tuple[Outline, Looks] | None = None


def face_key(face: Face) -> str:
    return " ".join(map(str, [face["type"], face["label"], *face["values"].values()]))


def looks_of(game: Outline) -> Looks:
    """Every view of a game has the same outline, so the looks of the latest one are kept."""
    global _latest
    if _latest is None or _latest[0] != game:
        _latest = game, _work_out(game)
    return _latest[1]


def _work_out(game: Outline) -> Looks:
    by_type: dict[str, list[FaceOutline]] = {}
    for face in game["faces"]:
        by_type.setdefault(face["type"], []).append(face)
    table = game.get("look", {})
    looks = Looks({}, {}, table.get("ink"), table.get("icon", ""))
    for shape, (name, faces) in enumerate(by_type.items()):
        layout = _layout(faces, shape)
        looks.types[name] = tuple(_look(face, layout, game.get("labels", {})) for face in faces)
        looks.faces.update(zip(map(face_key, faces), looks.types[name], strict=True))
    return looks


def _corner_and_icon(faces: Sequence[FaceOutline]) -> tuple[str, str]:
    """The names of the columns that give these faces their corner and their icon. Either may be empty."""
    # A joker has no rank or suit, which must not cost the other cards theirs.
    most = max(len(face["values"]) for face in faces)
    faces = [face for face in faces if len(face["values"]) == most]
    columns = {name: [str(face["columns"].get(name, "")) for face in faces] for name in faces[0]["values"]}
    icons = [name for name, texts in columns.items() if all(len(text) == 1 and not text.isalnum() for text in texts)]
    numbers = [name for name in columns if all(type(face["values"].get(name)) is int for face in faces)]
    # A rank is short and goes with a suit. Without one, a short text is more likely a name in Chinese.
    ranks = [name for name, texts in columns.items() if icons and all(0 < len(text) <= LONGEST_RANK for text in texts)]
    in_label = [
        name
        for name in numbers + ranks
        if name not in icons and all(text in face["label"] for text, face in zip(columns[name], faces, strict=True))
    ]
    # One of several numbers would mean nothing without its name, so it goes in the footer instead.
    corners = in_label or numbers * (len(numbers) == 1)
    return next(iter(corners), ""), next(iter(icons), "")


def _layout(faces: Sequence[FaceOutline], shape: int) -> _Layout:
    valued = {name for face in faces for name in face["values"]}
    columns = {name: {str(face["columns"].get(name, "")) for face in faces} for name in faces[0]["columns"]}
    flags = [name for name, texts in columns.items() if name not in valued and texts <= {_("yes"), _("no")}]
    texts = [name for name in columns if name not in (*valued, *flags)]
    # Beside the card's rules, a column of a word or two is its sort, such as "Spell".
    long = [name for name in texts if any(len(text) > _LONGEST_SORT or is_sentence(text) for text in columns[name])]
    flavours = list(filter(is_flavour, long))
    texts = [name for name in long or texts if name not in flavours]
    sorts = [name for name in columns if name not in (*texts, *flavours, *flags)]
    return _Layout(*_corner_and_icon(faces), texts, flavours, flags, _unused_numbers(faces, sorts), shape)


def _unused_numbers(faces: Sequence[FaceOutline], columns: list[str]) -> set[tuple[str, str, str]]:
    """A spreadsheet's blank reads as 0, so a number that is 0 on all the spells is taken not to apply to spells."""
    zeros: dict[tuple[str, str], list[set[str]]] = {}
    for face in faces:
        own = {name for name, value in face["values"].items() if type(value) is int and not value}
        for column in (column for column in columns if type(face["values"].get(column)) is not int):
            zeros.setdefault((column, str(face["columns"].get(column))), []).append(own)
    return {(*sort, name) for sort, found in zeros.items() if len(found) > 1 for name in set.intersection(*found)}


def _look(face: FaceOutline, layout: _Layout, labels: dict[str, str]) -> FaceLook:
    declared, columns = face.get("look", {}), face["columns"]
    derived = [str(columns.get(name, "")) * (name in face["values"]) for name in (layout.corner, layout.icon)]
    corner, icon = declared.get("corner", derived[0]), declared.get("icon", derived[1])
    shown = "\n".join(map(str, [face["label"], *declared.values()]))
    numbers, texts, flavours, sorts = list[tuple[str, str]](), list[str](), list[str](), list[str]()
    for name, text in columns.items():
        if not isinstance(text, str) or not text or name in (layout.corner, layout.icon, *face.get("in_look", ())):
            continue
        if type(face["values"].get(name)) is int:
            if not any((sort, str(one), name) in layout.unused for sort, one in columns.items()):
                numbers.append((labels.get(name) or words(name), text))
        elif name in layout.flags:
            sorts += [labels.get(name) or words(name)] * (text == _("yes"))
        elif not _says(shown, text):
            (texts if name in layout.texts else flavours if name in layout.flavours else sorts).append(text)
    # A printed card cannot be asked for its details, so it shows every column, unless it has a rank and a suit.
    if layout.corner and layout.icon:
        numbers, texts, sorts = [], texts[:1], []
    scales = [scale for scale in columns.values() if isinstance(scale, list)]
    full_footer, text = _footer(numbers, sorts), declared.get("text", " ".join(texts))
    footer = declared.get("footer", scales[0] if scales else full_footer)
    short_footer = _footer(_shortened(numbers), sorts[: max(0, _MOST_FACTS - len(numbers))] if text else sorts)
    return FaceLook(
        label=face["label"],
        title=declared.get("title", _title(face, corner, icon, derived[1])),
        corner=corner,
        icon=icon,
        text=text,
        footer=footer if isinstance(footer, str) else "",
        steps=() if isinstance(footer, str) else tuple((needed, paid) for needed, paid in footer),
        copies=face["copies"],
        shape=layout.shape,
        flavour=" ".join(flavours),
        short_footer=short_footer if footer == full_footer != short_footer else "",
    )


def _footer(numbers: list[tuple[str, str]], sorts: list[str]) -> str:
    return " · ".join([*map(" ".join, numbers), *sorts])


def _shortened(numbers: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """`victory points` becomes `VP`. Among many numbers, so does `attack` become `A`, and a 0 goes without saying."""
    are_many = len(numbers) > 2
    short = {
        _initials(name) if " " in name or (are_many and len(name) > _SHORT_NAME) else name: number
        for name, number in numbers
    }
    distinct = list(short.items()) if len(short) == len(numbers) else numbers
    return [(name, number) for name, number in distinct if number != "0" or not are_many]


def _initials(name: str) -> str:
    return "".join(word[0] for word in name.split()).upper()


def _says(whole: str, part: str) -> bool:
    """Whether a text holds another, and not just inside a longer word, as "Sacred" holds "red"."""
    return part in whole and bool(re.search(rf"(?<![A-Za-z]){re.escape(part)}(?![A-Za-z])", whole))


def _title(face: FaceOutline, corner: str, *icons: str) -> str:
    """The label, without what the corner and the icon say already."""
    label = face["label"]
    for icon in icons:
        label = label.replace(icon, "").strip()
    if not corner:
        return label
    at_an_end = re.escape(corner)
    title, found = re.subn(rf"^{at_an_end}( |$)| {at_an_end}$", "", label, count=1)
    if found or corner not in label.split():
        return title
    names = [str(face["columns"].get(name)) for name, value in face["values"].items() if isinstance(value, str)]
    return " ".join(name for name in names if name in label) or label


def known_of(clue: Clue) -> str:
    """What is certain of a card, as one would say it: "a 5", "red" or "red 5". It is empty if nothing is."""
    known = " ".join(clue["known"])
    if not known.isdecimal():
        return known
    return _("an {number}", number=known) if known[0] == "8" or known in ("11", "18") else _("a {number}", number=known)


def clue_text(clue: Clue) -> str:
    """What is certain of a card, and then what it may still be."""
    return _(", ").join(filter(None, [known_of(clue), *clue["doubts"]])) or "?"
