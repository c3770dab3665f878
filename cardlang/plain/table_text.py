"""The table, its offers and its result, in words."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from cardlang.dsl.i18n.messages import _, _n
from cardlang.dsl.values import upper_first
from cardlang.interpreter.views.schema import Figure, Item, Options, View
from cardlang.plain.console import labelled
from cardlang.presenter import gauges, story
from cardlang.presenter.board import BoardBuilder
from cardlang.presenter.changes import Changes
from cardlang.presenter.faces import FaceLook
from cardlang.presenter.naming import Namer, team_name
from cardlang.presenter.narration.remarks import quoted
from cardlang.presenter.result import score_rows, verdict, why
from cardlang.presenter.scene import Area, Card, Group, Pile, Zone
from cardlang.presenter.sentences import fill, joined, text_of
from cardlang.presenter.targets import Target, card_target, pile_at, pile_target
from cardlang.table.interface import Remarks


def title(view: View) -> list[str]:
    game, teams = view["game"], view["game"]["teams"]
    names = [_aside(name, team_name(teams[seat]) if teams else "") for seat, name in enumerate(view["names"])]
    return [_(", ").join([game["title"], *game["variants"]]), labelled(_("Players"), _(", ").join(names))]


class TableText:
    """The board of a scene in words."""

    def __init__(self, view: View) -> None:
        self.view, self.namer = view, Namer(view)
        self.board = BoardBuilder(view, Changes()).build()

    def lines(self, *, in_full: bool) -> list[str]:
        """Unless `in_full` is set, the other players' piles are left out."""
        piles = (line for zone in self._zones(in_full) for line in self._zone(zone, in_full))
        return [*self._gauges(in_full), *_readings(self.board.shared), *self._seat_readings(), *_out(self.view), *piles]

    def card_facts(self) -> list[str]:
        """What is printed on the cards that are shared, on offer or the viewer's own, where a name does not say all."""
        faces = [card.face for zone in self._zones(False) for pile in zone.piles for card in pile.cards if card.face]
        faces += [face for offer in self.view["offers"] for face in offer["give"]]
        looks = dict.fromkeys(map(self.board.looks.of, faces))
        return [labelled(look.label, facts) for look in looks if (facts := printed_on(look))]

    def item(self, choice: Options, one: Item, *, in_full: bool = True) -> str:
        """One thing to pick, with enough to tell it from the others and, if `in_full` is set, to decide on it."""
        value, namer = one["value"], self.namer
        if choice["type"] not in ("card", "face", "pile") or value is None:
            return one["label"]
        if choice["type"] == "face":
            return labelled(one["label"], printed_on(self.board.looks.of(value)) * in_full)
        name = text_of(namer.choice(value, choice["type"]))
        if choice["type"] == "pile":
            return labelled(name, self._contents_at(pile_target(value)))
        if not value["face"]:
            return name
        place = text_of(namer.place(value))
        if namer.zones[value["zone"]]["ordered"]:
            name = _aside(name, _("card {number} of {place}", number=value["position"] + 1, place=place))
        elif any(pile_target(other["value"]) != pile_target(value) for other in choice["items"] if other["value"]):
            name = _aside(name, place)
        if not in_full:
            return name
        cards = (card for _zone, pile in self._piles() for card in pile.cards if card.target == card_target(value))
        attached = [line for card in cards for line in self._attached(card)]
        return labelled(name, _("; ").join(filter(None, [printed_on(self.board.looks.of(value["face"])), *attached])))

    def _gauges(self, in_full: bool) -> Iterator[str]:
        for gauge in self.board.gauges:
            reading = labelled(gauge.label, gauge.text)
            if gauge.is_critical and self.board.is_alarmed:
                yield _("Warning, one more and everyone loses! {gauge}", gauge=_aside(reading, gauge.description))
            else:
                loss = _("everyone loses at {n}", n=gauge.limit or 0) * gauge.is_loss
                yield _aside(reading, _("; ").join(filter(None, [gauge.description * in_full, loss])))
            if in_full and gauge.tallies:
                yield _(", ").join(f"{upper_first(tally['label'])} {tally['value']}" for tally in gauge.tallies)

    def _seat_readings(self) -> list[str]:
        by_label: dict[str, list[str]] = {}
        for seat in self.board.seats:
            for label, value in _values(seat.area):
                by_label.setdefault(label, []).append(f"{self.namer.who(seat.number)['text']} {value}")
        return [labelled(label, _(", ").join(values)) for label, values in by_label.items()]

    def _zones(self, in_full: bool) -> list[Zone]:
        """Partners share their team's zones, which are listed once."""
        seats = self.board.seats if in_full else filter(None, [self.board.own])
        areas = [self.board.shared, *(seat.area for seat in seats)]
        return list({zone.key: zone for area in areas for zone in area.zones}.values())

    def _piles(self, zones: list[Zone] | None = None) -> Iterator[tuple[Zone, Pile]]:
        for zone in self._zones(True) if zones is None else zones:
            for pile in zone.piles:
                yield zone, pile
                yield from self._piles([one for card in pile.cards if card.attached for one in card.attached.zones])

    def _zone(self, zone: Zone, in_full: bool) -> Iterator[str]:
        yield from self._grid(zone) if zone.width else ()
        for pile in zone.piles:
            is_listed = not zone.width and (pile.amount or pile.cards or zone.is_row or in_full)
            if is_listed and (named := pile_at(self.view, pile.target)):
                yield labelled(self.namer.pile(named), self._contents(zone, pile))
            for card in pile.cards:
                if card.face and (attached := list(self._attached(card, figures_alone=not pile.is_stack))):
                    yield labelled(upper_first(card.face["label"]), _("; ").join(attached))

    def _grid(self, zone: Zone) -> Iterator[str]:
        """A line for each row. Each pile has its number, by which a choice names it."""
        for number, row in enumerate(zone.rows, 1):
            if first := pile_at(self.view, row[0].target):
                name = _("{grid}, row {number}", grid=self.namer.pile(first | {"pile": None}), number=number)
                cells = (f"#{(pile.number or 0) + 1} {self._contents(zone, pile)}" for pile in row)
                yield labelled(name, _("; ").join(cells))

    def _attached(self, card: Card, *, figures_alone: bool = True) -> Iterator[str]:
        """What belongs to a card. The figures of an empty pile are left out unless `figures_alone` is set."""
        for zone in card.attached.zones if card.attached else ():
            for pile in zone.piles:
                if pile.cards:
                    yield self._contents(zone, pile)
                elif figures_alone:
                    yield from map(_figure, pile.figures)
                for inner in pile.cards:
                    if inner.face and (attached := list(self._attached(inner))):
                        yield _aside(inner.face["label"], _("; ").join(attached))
        yield from _readings(card.attached) if card.attached else ()

    def _contents_at(self, target: Target) -> str:
        return next((self._contents(zone, pile) for zone, pile in self._piles() if pile.target == target), "")

    def _contents(self, zone: Zone, pile: Pile) -> str:
        faces = [card.face for card in pile.cards]
        if not faces:
            held = _("empty") if pile.amount == 0 else _("not counted")
        elif pile.groups:
            held = _("; ").join(self._group(group) for group in pile.groups if group.cards)
        elif zone.sight == "top visible" and faces[-1] and not all(faces):
            amount = _n(len(faces), "a card", "{n} cards")
            held = _("{amount}, with {card} on top", amount=amount, card=faces[-1]["label"])
        else:
            held = self._cards(pile.cards)
        return _aside(held, _("; ").join(map(_figure, pile.figures)))

    def _group(self, group: Group) -> str:
        is_named = all(card.face and group.label in card.face["label"] for card in group.cards)
        return _aside(self._cards(group.cards), "" if is_named else group.label)

    def _cards(self, cards: list[Card]) -> str:
        """Each run of like cards is named in turn, since the order may matter."""
        if any(card.clue for card in cards):
            return _(", ").join(
                _aside(text_of(self.namer.cards([card.face])), card.clue["text"] if card.clue else "") for card in cards
            )
        faces = [card.face for card in cards]
        runs = [list(alike) for _face, alike in groupby(faces)] if any(faces) else [faces]
        return text_of(joined([self.namer.cards(run) for run in runs]))


def printed_on(look: FaceLook) -> str:
    """A card's text and prices. It is empty for a card whose name says all."""
    prices = _(", ").join(_("{result} for {key}", key=needed, result=paid) for needed, paid in look.steps)
    trade = [_("pays {prices}", prices=prices), _("{n} in the game", n=look.copies)] if prices else []
    return _("; ").join(filter(None, [look.text, look.footer, *trade]))


def offers(view: View, remarks: Remarks | None = None) -> list[str]:
    namer, lines = Namer(view), []
    for number, one in enumerate(view["offers"], 1):
        terms = namer.terms(one["from"], one["partner"], namer.side(one["give"]), namer.side(one["want"]))
        if said := quoted(remarks or {}, one["from"], one["id"], namer):
            terms = fill(_("{offer}. {remark}"), offer=terms, remark=said)
        lines.append(labelled(_("Offer {number}", number=number), text_of(terms)))
    return lines


def result(view: View) -> Iterator[str]:
    """It is empty until the game is over."""
    outcome, names = view["result"], view["names"]
    if outcome is None:
        return
    yield from story.in_words(view)
    yield why(outcome)
    yield from _out(view)
    if view["game"]["goal"]:
        parts, score, tie_breaks = score_rows(view, outcome)
        has_a_tie = len(set(outcome["scores"])) < len(set(view["game"]["teams"] or names))
        for _kind, label, amounts in [*parts, score, *tie_breaks * has_a_tie]:
            yield labelled(label, _(", ").join(f"{name} {n}" for name, n in zip(names, amounts, strict=True)))
        if not outcome["winners"]:
            yield _("The scores as they stood do not count.")
    yield verdict(view, outcome["winners"]) + _(".")


def _out(view: View) -> list[str]:
    return [labelled(_("Out"), text_of(Namer(view).whom_all(seats)))] if (seats := view.get("out")) else []


def _values(area: Area) -> list[tuple[str, str]]:
    """The label and the value of each track and figure that has something to say."""
    values = [
        (track.label, track.text.replace("?", _("hidden"), track.is_hidden)) for track in area.tracks if track.text
    ]
    return values + [(figure["label"], _value(figure)) for figure in area.figures]


def _readings(area: Area) -> list[str]:
    return [labelled(label, value) for label, value in _values(area)]


def _figure(figure: Figure) -> str:
    return labelled(figure["label"], _value(figure))


def _value(figure: Figure) -> str:
    if sets := gauges.card_sets(figure):
        return _(" or ").join(" + ".join(face["label"] for face in faces) for faces in sets)
    return _(", ").join(filter(None, [gauges.reading(figure), gauges.lacking(figure)]))


def _aside(what: str, which: str) -> str:
    return _("{what} ({which})", what=what, which=which) if which else what
