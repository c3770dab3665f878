"""Sorts the viewer's hand as they like it. Only the scene changes, so each card keeps the position that moves name."""

from __future__ import annotations

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Face, View
from cardlang.presenter.scene import Board, Card, Group, Pile, Zone
from cardlang.presenter.sentences import label_of
from cardlang.presenter.targets import Target
from cardlang.table import preferences

_ORDERS = "hand_orders"


class HandOrder:
    def __init__(self) -> None:
        found = preferences.read().get(_ORDERS)
        self._columns = found if isinstance(found, dict) else {}  # the column to sort by, for each game's title

    def cycle(self, view: View) -> str:
        """Goes on to the next order, and says which it is."""
        choices, title = [None, *columns(view)], view["game"]["title"]
        if len(choices) == 1:
            return _("You have no hand that can be sorted.")
        now = self._columns.get(title)
        column = self._columns[title] = choices[(choices.index(now) + 1) % len(choices) if now in choices else 1]
        preferences.remember(_ORDERS, self._columns)
        if column is None:
            return _("Your hand is in the game's own order.")
        return _("Your hand is sorted by {column}.", column=label_of(view, column))

    def applied(self, board: Board, view: View) -> Board:
        column = self._columns.get(view["game"]["title"])
        if not board.own or not column or column not in columns(view):
            return board
        faces = view["game"]["faces"]
        # Names have no order of their own, so they go as the game's cards first have them.
        ranks = {value: rank for rank, value in enumerate(dict.fromkeys(f["values"].get(column) for f in faces))}

        def rank(face: Face | None) -> tuple[bool, int]:
            value = face["values"].get(column) if face else None
            return value is None, value if isinstance(value, int) else ranks.get(value, 0)

        def sorted_pile(pile: Pile) -> Pile:
            cards = sorted(pile.cards, key=lambda card: rank(card.face))
            return pile._replace(groups=[Group("", cards)] if cards else [])

        hands = [(name, view["seat"]) for name in _sortable(view)]
        zones: list[Zone] = [
            zone._replace(piles=list(map(sorted_pile, zone.piles))) if zone.key in hands else zone
            for zone in board.own.area.zones
        ]
        own = board.own._replace(area=board.own.area._replace(zones=zones))
        return board._replace(own=own, seats=[own if seat is board.own else seat for seat in board.seats])


def can_sort(view: View) -> bool:
    return bool(_sortable(view))


def columns(view: View) -> list[str]:
    """Those by which the viewer's hand can be sorted."""
    types = set(_sortable(view).values())
    faces = [face for face in view["game"]["faces"] if face["type"] in types or None in types]
    return list(dict.fromkeys(column for face in faces for column in face["values"]))


def drawn_order(board: Board) -> dict[Target, int]:
    """The place in which each of the viewer's cards is drawn, if it is in a group."""
    piles = [pile for zone in board.own.area.zones for pile in zone.piles] if board.own else []
    cards: list[Card] = [card for pile in piles for group in pile.groups for card in group.cards]
    return {card.target: place for place, card in enumerate(cards)}


def _sortable(view: View) -> dict[str, str | None]:
    """The zones that the viewer holds in no fixed order, with the type of their cards."""
    return {
        zone["name"]: zone["holds"]
        for zone in view["game"]["zones"]
        if view["seat"] is not None and zone["per"] == "player" and zone["sight"] == "private"
        if not (zone["ordered"] or zone["row"])
    }
