"""The content of the pages that a player can look things up in: the rules, the cards and the piles."""

from __future__ import annotations

from typing import NamedTuple

from cardlang.dsl.i18n.messages import N_, _, _n, translated
from cardlang.dsl.values import upper_first
from cardlang.interpreter.views.schema import ActionOutline, Described, Face, Pile, View
from cardlang.presenter import effects
from cardlang.presenter.naming import Namer, is_shown
from cardlang.presenter.sentences import label_of, title_of, who_wins, without_formulas
from cardlang.presenter.targets import Target, pile_at

_SIGHTS = {
    "public": N_("face up"),
    "private": N_("seen only by its owner"),
    "hidden": N_("face down"),
    "top visible": N_("only the top card shows"),
    "hidden from owner": N_("seen by all but its owner"),
}
_HOLDERS = {"player": N_("one for each player"), "team": N_("one for each team"), "card": N_("one for each card")}


class Entry(NamedTuple):
    name: str  # as the game file has it
    term: str
    description: str
    note: str  # how a trigger ends the game, that an action is free or for any time, or a setting's value


class Section(NamedTuple):
    heading: str
    entries: list[Entry]


class Rules(NamedTuple):
    title: str
    aim: list[str]
    triggers: Section
    phases: Section
    actions: Section
    effects: Section
    rules: Section
    settings: Section
    zones: Section


class CardDetails(NamedTuple):
    face: Face
    copies: str
    columns: list[tuple[str, str | list[list[int]]]]  # those that its label does not show, as text or as a scale


class CardList(NamedTuple):
    heading: str
    cards: list[CardDetails]


class PileDetails(NamedTuple):
    name: str
    amount: str
    pile: Pile


def rules(view: View) -> Rules:
    game, teams = view["game"], view["game"]["teams"]

    def entry(named: Described, note: str | None = None) -> Entry:
        term, description = upper_first(label_of(view, named["name"])), without_formulas(named["description"] or "")
        # With its amount left out, "Call 20" says no more than its name.
        is_empty = description.endswith("…") and description[:-1].strip() == term
        return Entry(named["name"], term, "" if is_empty else description, note or "")

    aim = [who_wins(game)] if game["goal"] else []
    if teams:
        aim = [_("You all win or lose together.")] if len(set(teams)) == 1 else [*aim, _("Partners add their scores.")]
    printed = [Entry("", upper_first(cards), text, "") for text, cards in effects.cards_by_text(game).items()]
    zones = []
    for zone in game["zones"]:
        facts = filter(None, [_HOLDERS.get(zone["per"] or ""), _SIGHTS[zone["sight"]]])
        zones.append(Entry(zone["name"], zone["label"], _(", ").join(map(translated, facts)), ""))
    return Rules(
        title_of(game),
        list(filter(None, dict.fromkeys([game.get("aim"), game["about"], *aim]))),
        Section(_("Watch out for"), [entry(trigger, trigger["effect"]) for trigger in game["triggers"]]),
        Section(_("The course of play"), list(map(entry, game["phases"]))),
        Section(_("Moves"), [entry(action, _when(action)) for action in game["actions"] if "faces" not in action]),
        Section(_("What the cards do"), printed),
        Section(_("Rules"), list(map(entry, game["rules"]))),
        Section(_("Settings"), [entry(setting, setting["value"]) for setting in game["settings"]]),
        Section(_("The table"), zones),
    )


def _when(action: ActionOutline) -> str:
    return _("at any time") if action["anytime"] else _("does not use up your move") if action.get("free") else ""


def details(view: View, face: Face) -> CardDetails:
    full = next(entry for entry in view["game"]["faces"] if face.items() <= entry.items())
    columns = [
        (label_of(view, name), value)
        for name, value in full["columns"].items()
        if value and (isinstance(value, list) or (value not in face["label"] and value != _("none")))
    ]
    return CardDetails(full, _("{n} in the game", n=full["copies"]), columns)


def card_lists(view: View, first: list[Face]) -> list[CardList]:
    """The `first` faces under no heading, and then those of each type of card."""
    faces = view["game"]["faces"]
    lists = [CardList("", [details(view, face) for face in faces if any(f.items() <= face.items() for f in first)])]
    for card_type in dict.fromkeys(face["type"] for face in faces):
        own = [face for face in faces if face["type"] == card_type]
        amount = _n(sum(face["copies"] for face in own), "a card", "{n} cards")
        heading = _("{what}: {which}", what=label_of(view, card_type), which=amount)
        lists.append(CardList(heading, [details(view, face) for face in own]))
    return [one for one in lists if one.cards]


def piles(view: View, target: Target | None) -> list[PileDetails]:
    namer, only = Namer(view), pile_at(view, target)
    return [
        PileDetails(namer.pile(pile), "" if pile["count"] is None else _n(pile["count"], "a card", "{n} cards"), pile)
        for pile in view["zones"]
        if is_shown(pile["name"]) and (pile is only if target else any(pile["cards"]) or pile["clues"])
    ]
