"""Works out `show` figures. One that cannot be worked out, for want of sight or of cards, is left out."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.ir import presentation
from cardlang.dsl.types import Type
from cardlang.interpreter.state.errors import CAUGHT
from cardlang.interpreter.state.faults import Overrun
from cardlang.interpreter.state.program import Function
from cardlang.interpreter.state.step_budget import spend_on_text, width
from cardlang.interpreter.views.schema import Figure, TableFigure
from cardlang.interpreter.visibility.sight import capture
from cardlang.interpreter.visibility.veil import Unseen, Veil


class Figures:
    """The figures of one view."""

    def __init__(self, veil: Veil) -> None:
        self._veil, self._viewpoint, self._s = veil, veil.viewpoint, veil.viewpoint.s
        self._recalling = Veil(veil.viewpoint, recalls=True)
        self.veiled: set[int | None] = set()  # the piles with a figure that another viewer might see more of

    def of(self, pile: int) -> list[Figure]:
        place = self._s.places[pile]
        declared = self._s.program.figures.get(place.zone, [])
        return [found for one in declared if (found := self._figure(*one, pile, (pile, place.host)))]

    def of_the_table(self) -> Iterator[TableFigure]:
        for figure, function in self._s.program.figures.get(None, []):
            seats: list[int | None] = [*range(self._s.players)] if figure.params else [None]
            for seat in seats:
                if found := self._figure(figure, function, None, (seat,)):
                    yield {**found, "owner": seat}

    def _figure(
        self, figure: presentation.Figure, function: Function, pile: int | None, args: tuple[int | None, ...]
    ) -> Figure | None:
        viewpoint, of = self._viewpoint, figure.value.type
        veil = self._veil if figure.zone else self._recalling
        try:
            value, limit = veil.run(function, *args)
            spend_on_text(veil.position, width(self._s, value, of))
        except Overrun as error:
            if figure.is_optional:
                return None
            error.span = figure.value.span
            raise
        except CAUGHT as error:
            if isinstance(error, Unseen):
                self.veiled.add(pile)
            return None
        if of.innermost.sort == "card":
            self.veiled.add(pile)
            return self._cards(figure.label, value, of)
        if value is None and (figure.limit or not figure.zone):
            return None
        plain = viewpoint.value(capture(self._s, value, of), of)
        found: Figure = {"label": figure.label, "value": plain, "text": viewpoint.words(value, of)}
        return found if limit is None else found | {"limit": limit}

    def _cards(self, label: str, value: Any, of: Type) -> Figure | None:
        """Lists of cards are sorted and rid of repeats, by their faces, so that no order of real cards shows."""
        viewpoint, layout = self._viewpoint, self._s.program.layout
        if value is None or value == ():
            return None

        def faces(cards: tuple[int, ...]) -> list[int]:
            return [layout.face_of[card] for card in cards]

        text = None
        if of.depth == 2:
            lots = [tuple(sorted(filter(_is_card, lot), key=layout.face_of.__getitem__)) for lot in value]
            value = sorted({tuple(faces(lot)): lot for lot in lots}.values(), key=faces)
            text = _("; ").join(viewpoint.words(lot, of.item) for lot in value)
        plain = viewpoint.value(capture(self._s, value, of), of)
        return {"label": label, "value": plain, "text": text or viewpoint.words(value, of)}


def _is_card(value: int | None) -> bool:
    return value is not None
