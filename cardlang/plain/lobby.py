"""Picks a saved game, or plans a new one."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from cardlang.dsl.i18n.messages import _, _n
from cardlang.plain.console import Asker, Entry, Word, attempt, go_back, labelled, read, say
from cardlang.plain.move_prompts import not_now
from cardlang.presenter import previews
from cardlang.table.interface import HUMAN, Table
from cardlang.table.lobby_interface import (
    FRIEND,
    Listing,
    Lobby,
    Plan,
    PlanDetails,
    PlannedSeat,
    SavedGame,
    fitted,
    names_of,
)

SAVES_OFFERED = 5


class LobbyPrompts:
    def __init__(self, lobby: Lobby) -> None:
        self.lobby = lobby
        self.listings = lobby.listings()
        self.plan = Plan("")
        self.table: Table | None = None
        self.asker = Asker({"back": Word(_("go back a step"), go_back)})

    def run(self) -> Table:
        say(_("Type the number of a choice, or help."))
        saves = [kept for kept in self.lobby.kept() if not kept.finished and not kept.fault][:SAVES_OFFERED]
        games = [game for game in self.listings if not _is_variant(game) and not game.fault]
        say(*(not_now(game.title, game.fault.splitlines()[0]) for game in self.listings if game.fault))
        entries = [Entry(_save_label(kept), partial(self._resume, kept)) for kept in saves]
        entries += [Entry(labelled(game.title, game.about), partial(self._plan, game)) for game in games]
        while self.table is None:
            with attempt():
                self.asker.do(_("What will you play?"), entries)
        return self.table

    def _resume(self, kept: SavedGame) -> None:
        opened = self.lobby.open(kept.path)
        if opened.damage:
            say(opened.damage)
            if not self.asker.agrees(_n(opened.moves, "Go on from the one good move", "Go on from the {n} good moves")):
                return
        self.table = opened.resume()

    def _plan(self, game: Listing) -> None:
        variants = [other for other in self.listings if _is_variant(other) and _same(other.root, game.path)]
        self.plan = Plan(game.path, seats=(PlannedSeat(HUMAN),))
        self.plan = self.plan.for_players(game.usual_players)
        say(*(labelled(*fact) for fact in previews.facts(self.lobby.preview(game))))
        while self.table is None:
            details = self.lobby.examine(self.plan)
            if details.refusal:
                say(not_now(_("Start"), details.refusal))
            entries = self._entries(details, details.players or game.players, variants)
            entry = entries[self.asker.one(game.title, [entry.label for entry in entries])]
            with attempt():
                entry.act()

    def _entries(self, details: PlanDetails, players: range, variants: list[Listing]) -> list[Entry]:
        plan = self.plan
        added = _(", ").join(variant.title for variant in variants if variant.path in plan.variants)
        entries = [] if details.refusal else [Entry(_("Start"), self._start)]
        entries.append(Entry(labelled(_("Players"), str(len(plan.seats))), partial(self._ask_players, players)))
        entries.append(Entry(labelled(_("Seats"), _(", ").join(self._seat_labels())), self._ask_seat))
        if variants:
            entries.append(Entry(labelled(_("Variants"), added), partial(self._ask_variant, variants)))
        if details.settings:
            entries.append(Entry(_("Settings"), partial(self._ask_setting, details)))
        if plan.is_hosted:
            label = labelled(_("Let other computers in"), _("yes") if plan.listens else _("no"))
            entries.append(Entry(label, self._toggle_listening))
        if plan.has_several_people:
            entries.append(Entry(labelled(_("Allow undo"), _("yes") if plan.undo else _("no")), self._toggle_undo))
        return entries

    def _start(self) -> None:
        self.table = self.lobby.start(self.plan)

    def _toggle_undo(self) -> None:
        self.plan = self.plan._replace(undo=not self.plan.undo)

    def _toggle_listening(self) -> None:
        self.plan = self.plan._replace(listens=not self.plan.listens)

    def _seat_labels(self) -> list[str]:
        seats = zip(names_of(self.plan.seats), self.plan.seats, strict=True)
        return [_("{what} ({which})", what=name, which=_kind(seat.kind)) for name, seat in seats]

    def _ask_players(self, counts: range) -> None:
        labels = [_n(count, "{n} player", "{n} players") for count in counts]
        self.plan = self.plan.for_players(counts[self.asker.one(_("How many play?"), labels)])

    def _ask_seat(self) -> None:
        kinds = self.lobby.kinds
        number = self.asker.one(_("Which seat?"), self._seat_labels())
        kind = kinds[self.asker.one(_("Who sits there?"), [_kind(kind) for kind in kinds])]
        seat = PlannedSeat(kind, read(_("Type a name, or only Enter for the usual one:")) or None)
        self.plan = self.plan.with_seat(number, seat)

    def _ask_variant(self, variants: list[Listing]) -> None:
        added = self.plan.variants
        labels = [
            _("Remove {title}", title=one.title) if one.path in added else labelled(one.title, one.about)
            for one in variants
        ]
        path = variants[self.asker.one(_("Which variant?"), labels)].path
        self.plan = fitted(self.lobby, self.plan.toggling(path))

    def _ask_setting(self, details: PlanDetails) -> None:
        labels = [_("; ").join(filter(None, [labelled(d.label, d.text), d.description])) for d in details.settings]
        setting = details.settings[self.asker.one(_("Which setting?"), labels)]
        if setting.others:
            value = setting.others[self.asker.one(setting.label, setting.others)]
        else:
            value = read(_("Type a new value, or only Enter to keep {value}:", value=setting.value)) or setting.value
        self.plan = self.plan._replace(settings={**self.plan.settings, setting.name: value})


def _kind(kind: str) -> str:
    people = {HUMAN: _("a person"), FRIEND: _("a friend online")}
    bots = {
        "normal": _("a normal bot"),
        "strong": _("a strong bot"),
        "quick": _("a quick bot, which is easier to beat"),
        "random": _("a random bot"),
    }
    return (people | bots)[kind]


def _save_label(kept: SavedGame) -> str:
    when, names = f"{kept.when:%Y-%m-%d %H:%M}", _(", ").join(kept.names)
    return _("Resume {title} of {when}, with {names}", title=kept.title, when=when, names=names)


def _same(path: str, other: str) -> bool:
    return Path(path).resolve() == Path(other).resolve()


def _is_variant(listing: Listing) -> bool:
    return not _same(listing.path, listing.root)
