"""Sorts a view into the board of a scene: the shared area, the seats, and their zones, piles, cards and tracks."""

from __future__ import annotations

from collections.abc import Hashable

from cardlang.dsl.i18n.messages import _, is_you
from cardlang.interpreter.views import schema
from cardlang.presenter.changes import Changes, track_key
from cardlang.presenter.faces import looks_of
from cardlang.presenter.gauges import gauges
from cardlang.presenter.naming import Namer, is_shown, team_name
from cardlang.presenter.scene import Area, Board, Card, Group, Layout, Pile, Seat, Track, Zone
from cardlang.presenter.sentences import title_of
from cardlang.presenter.targets import Target, card_at, card_target, pile_target, place_of

MOST_SPREAD = 12  # A shared pile with more cards is a stack.
MOST_NESTED = 4  # levels of cards that are attached to cards


class BoardBuilder:
    def __init__(self, view: schema.View, changes: Changes) -> None:
        self._view, self._game, self._changes = view, view["game"], changes
        self._new = changes.new_in(view)
        self._piles: dict[Hashable, list[schema.Pile]] = {}
        for pile in view["zones"]:
            self._piles.setdefault((pile["name"], _holder(pile)), []).append(pile)
        self._tracks = {(track["name"], _holder(track)): track for track in view["tracks"]}
        self._hosts = {holder for _name, holder in self._tracks} | {_holder(pile) for pile in view["zones"]}

    def build(self, curtain: str = "") -> Board:
        view, game, viewer = self._view, self._game, self._view["seat"]
        seats = [self._seat(number) for number in range(game["players"])]
        movers = self._movers()
        all_gauges = gauges(view, self._changes.most_held)
        return Board(
            title=title_of(game),
            turn=Namer(view).turn_of(movers[0]) if movers else [],
            shared=self._area(None, None),
            seats=seats,
            own=None if viewer is None else seats[viewer],
            others=seats if viewer is None else seats[viewer + 1 :] + seats[:viewer],
            hand_label="" if viewer is None else _hand_label(view["names"][viewer], seats[viewer]),
            curtain=curtain,
            has_open_cards=any(z["per"] in ("player", "team") and z["sight"] == "public" for z in game["zones"]),
            looks=looks_of(game),
            gauges=all_gauges,
            is_alarmed=not view["result"] and any(gauge.is_critical for gauge in all_gauges),
        )

    def _movers(self) -> list[int]:
        """Those whose turn it could be said to be. Of several who choose at once, the viewer comes first."""
        view, changes = self._view, self._changes
        if view["result"] or view.get("secret"):
            return []
        is_at_once = not view["trade"] and (len(view["to_move"]) > 1 or changes.is_sealing)
        if changes.has_turns and not is_at_once:
            return [view["active"]]
        return sorted(view["to_move"], key=lambda seat: seat != view["seat"])

    def _seat(self, number: int) -> Seat:
        view, teams = self._view, self._game["teams"]
        name, area = view["names"][number], self._area("player", number)
        if is_you(name):
            name = _("You")
        elif number == view["seat"] and not any(map(is_you, view["names"])):
            name = _("{name} (you)", name=name)
        if teams:
            of_team = self._area("team", teams[number])
            area = Area(area.zones + of_team.zones, area.tracks + of_team.tracks, area.figures)
        team = team_name(teams[number]) if teams and max(teams) else ""
        # How long each player takes over a secret move would hint at who has a real choice.
        is_to_move = number in view["to_move"] and (number == view["seat"] or not view.get("secret"))
        return Seat(number, Target("seat", number), name, team, is_to_move, area, number in view.get("out", ()))

    def _area(self, per: str | None, holder: Hashable, depth: int = 0) -> Area:
        """A track is shown only if it has a description, which is its label."""
        zones = [self._zone(z, holder, depth) for z in self._game["zones"] if z["per"] == per and is_shown(z["name"])]
        tracks = []
        for declared in self._game["tracks"]:
            if declared["per"] == per and declared["label"] and (track := self._tracks.get((declared["name"], holder))):
                tracks.append(self._track(declared["label"], track))
        figures: list[schema.Figure] = [
            figure
            for figure in self._view.get("figures", [])
            if per in ("player", None) and figure["owner"] == holder and (per or "limit" not in figure)
        ]
        return Area(zones, tracks, figures)

    def _attached(self, card: Target, depth: int) -> Area | None:
        """A count of 0 on a card is like having no counters on it, so it takes no room."""
        area = self._area("card", card, depth)
        tracks = [track for track in area.tracks if track.text != "0"]
        return Area(area.zones, tracks, area.figures) if area.zones or tracks else None

    def _track(self, label: str, track: schema.Track) -> Track:
        if track.get("hidden"):
            last = track.get("last_shown")
            return Track(label, "?" if last is None else _("? (was {value})", value=last), None, False, False, True)
        flag = track["value"] if isinstance(track["value"], bool) else None
        is_blank = flag is False or track["value"] in ([], None)
        return Track(label, track["text"], flag, is_blank, track_key(track) in self._new)

    def _zone(self, zone: schema.ZoneOutline, holder: Hashable, depth: int) -> Zone:
        key, sight, is_row, is_shared = (zone["name"], holder), zone["sight"], zone["row"], not zone["per"]
        is_cascade = zone["ordered"] and is_row and is_shared and sight != "top visible" and not zone.get("width")
        is_queue = zone["ordered"] and not is_row and sight == "private"
        piles = [self._pile(zone, pile, depth) for pile in self._piles.get(key, [])]
        is_hand = sight in ("private", "hidden from owner")
        layout: Layout = "cascade" if is_cascade else "queue" if is_queue else "spread"
        return Zone(
            key, zone["label"], sight, zone["holds"], is_row, is_shared, is_hand, layout, piles, zone.get("width")
        )

    def _pile(self, zone: schema.ZoneOutline, pile: schema.Pile, depth: int) -> Pile:
        target, cards = pile_target(place_of(pile)), []
        clues = {clue["position"]: clue for clue in pile["clues"]}
        players = self._changes.played_by.get(target, [])
        has_players = zone["ordered"] and not zone["per"] and len(players) == len(pile["cards"])
        for position, face in enumerate(pile["cards"]):
            at, seat = card_at(target, position), players[position] if has_players else None
            player: schema.Part | None = None if seat is None else {"text": self._view["names"][seat], "seat": seat}
            is_host = face and at in self._hosts and depth < MOST_NESTED
            attached = self._attached(at, depth + 1) if is_host else None
            cards.append(Card(at, face, clues.get(position), at in self._new, player, attached))
        is_new = target in self._new
        groups = [Group(one["label"], [cards[at] for at in one["positions"]]) for one in pile.get("groups", [])]
        is_stack = not groups and _is_stack(zone, pile)
        return Pile(target, pile["pile"], pile["count"], cards, pile["figures"], is_new, is_stack, groups)


def _holder(owned: schema.Pile | schema.Track) -> Hashable:
    return card_target(owned["at"]) if owned["at"] else owned["team"] if owned["owner"] is None else owned["owner"]


def _is_stack(zone: schema.ZoneOutline, pile: schema.Pile) -> bool:
    faces = pile["cards"]
    if pile["clues"] or (faces and zone["sight"] == "hidden from owner"):
        return False
    if not any(faces) or zone["sight"] == "top visible":
        return True
    return (zone["row"] and all(face == faces[0] for face in faces)) or (not zone["per"] and len(faces) > MOST_SPREAD)


def _hand_label(name: str, seat: Seat) -> str:
    thing = next((zone.label.lower() for zone in seat.area.zones if zone.is_hand and not zone.width), "")
    return thing and (
        _("Your {thing}", thing=thing) if is_you(name) else _("{owner}'s {thing}", owner=name, thing=thing)
    )
