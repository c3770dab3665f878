"""A view in words: the table, its offers and its result."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from cardlang.dsl.i18n.messages import _, _n
from cardlang.interpreter.views.schema import Item, Options, Pile, Track, View
from cardlang.plain.console import labelled
from cardlang.presenter.naming import Namer, is_shown, team_name
from cardlang.presenter.result import score_rows, verdict, why
from cardlang.presenter.sentences import joined, text_of
from cardlang.presenter.targets import pile_at, pile_target


def title(view: View) -> list[str]:
    game, teams = view["game"], view["game"]["teams"]
    names = [_aside(name, team_name(teams[seat]) if teams else "") for seat, name in enumerate(view["names"])]
    return [_(", ").join([game["title"], *game["variants"]]), labelled(_("Players"), _(", ").join(names))]


def table(view: View, *, in_full: bool) -> list[str]:
    """Unless `in_full` is set, it describes only what is shared and what is the viewer's own."""
    namer, teams, seat = Namer(view), view["game"]["teams"], view["seat"]
    own_team = teams[seat] if teams and seat is not None else None

    def is_told(thing: Pile | Track) -> bool:
        is_near = thing["owner"] in (None, seat) and thing["team"] in (None, own_team)
        return is_shown(thing["name"]) and (in_full or is_near)

    piles = [
        labelled(namer.pile(pile), contents(namer, pile))
        for pile in sorted(filter(is_told, view["zones"]), key=lambda p: (p["owner"] is not None, p["owner"] or 0))
        if pile["count"] or pile["cards"] or pile["pile"] is not None or (in_full and not pile["card"])
    ]
    return [*_tracks(namer, list(filter(is_told, view["tracks"]))), *piles]


def contents(namer: Namer, pile: Pile) -> str:
    zone, cards = namer.zones[pile["name"]], pile["cards"]
    if not cards:
        held = _("empty") if pile["count"] == 0 else _("not counted")
    elif zone["sight"] == "top visible" and cards[-1] and not all(cards):
        amount = _n(len(cards), "a card", "{n} cards")
        held = _("{amount}, with {card} on top", amount=amount, card=cards[-1]["label"])
    elif not any(cards):
        held = text_of(namer.cards(cards))
    else:
        # Each run of like cards is named in turn, since the order may matter.
        held = text_of(joined([namer.cards(list(alike)) for _face, alike in groupby(cards)]))
    return _aside(held, _(", ").join(labelled(figure["label"], figure["text"]) for figure in pile["figures"]))


def item(namer: Namer, choice: Options, one: Item) -> str:
    """One thing to pick, with enough to tell it from the others."""
    value = one["value"]
    if choice["type"] not in ("card", "pile") or value is None:
        return one["label"]
    name = text_of(namer.choice(value, choice["type"]))
    if choice["type"] == "pile":
        pile = pile_at(namer.view, pile_target(value))
        return labelled(name, contents(namer, pile) if pile else "")
    if not value["face"]:
        return name
    place = text_of(namer.place(value))
    if namer.zones[value["zone"]]["ordered"]:
        return _aside(name, _("card {number} of {place}", number=value["position"] + 1, place=place))
    is_mixed = any(pile_target(other["value"]) != pile_target(value) for other in choice["items"] if other["value"])
    return _aside(name, place if is_mixed else "")


def offers(view: View) -> list[str]:
    namer = Namer(view)
    return [
        labelled(
            _("Offer {number}", number=number),
            text_of(namer.terms(one["from"], one["partner"], namer.side(one["give"]), namer.side(one["want"]))),
        )
        for number, one in enumerate(view["offers"], 1)
    ]


def result(view: View) -> Iterator[str]:
    """It is empty until the game is over."""
    outcome, names = view["result"], view["names"]
    if outcome is None:
        return
    yield why(outcome)
    if view["game"]["goal"]:
        parts, score, tie_breaks = score_rows(view, outcome)
        has_a_tie = len(set(outcome["scores"])) < len(set(view["game"]["teams"] or names))
        for _kind, label, amounts in [*parts, score, *tie_breaks * has_a_tie]:
            yield labelled(label, _(", ").join(f"{name} {n}" for name, n in zip(names, amounts, strict=True)))
        if not outcome["winners"]:
            yield _("The scores as they stood do not count.")
    yield verdict(view, outcome["winners"]) + _(".")


def _tracks(namer: Namer, tracks: list[Track]) -> Iterator[str]:
    def holder(track: Track) -> str:
        if track["owner"] is not None:
            return namer.who(track["owner"])["text"]
        if track["team"] is not None:
            return team_name(track["team"])
        return track["card"]["label"] if track["card"] else ""

    for kind in namer.view["game"]["tracks"]:
        values = [f"{holder(t)} {t['text']}".strip() for t in tracks if t["name"] == kind["name"] and t["text"]]
        if kind["label"] and values:
            yield labelled(kind["label"], _(", ").join(values))


def _aside(what: str, which: str) -> str:
    return _("{what} ({which})", what=what, which=which) if which else what
