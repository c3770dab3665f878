"""What reaches one guest, and what does not."""

import json
import random
import re

import pytest
import quiet_nights
from helpers import so_many
from hosts import Party, make_a_move, wait_for
from sitting import started

import cardlang
from cardlang.interpreter.engine.score_history import score_history
from cardlang.saves.reading import open_save
from cardlang.table.interface import Refused
from cardlang.table.local_table import LocalTable
from cardlang.table.session import Session

SEED = 987_654_321


class ByHand:
    """A stand-in for a table, with only what making a move needs."""

    def __init__(self, raw):
        self.raw = raw

    def _ask(self, kind, **details):
        answer = self.raw.ask(kind, **details)
        if "refused" in answer:
            raise Refused(answer["refused"])
        return answer["value"]

    def options(self, action, chosen, picked):
        return self._ask("options", action=action, chosen=chosen, picked=picked)

    def preview(self, action, args):
        return self._ask("preview", action=action, args=args)

    def submit(self, action, args, revision):
        self._ask("move", action=action, args=args, revision=revision, era=self.raw.latest["era"])


def recorded(game, seats, monkeypatch, **settings):
    """All that the first seat and a spectator receive in a whole game, and the states that it went through."""
    monkeypatch.setattr("cardlang.network.protocol.MESSAGE_RATE", (10**6, 10**6))
    with Party(game, seats, seed=SEED, **settings) as party:
        player, watcher, rng = party.raw(0), party.raw(None), random.Random(1)
        player.next("room"), watcher.next("room")
        party.host.begin()
        outline = player.next("table")["view"]["game"]
        while not (latest := player.latest)["view"]["result"]:
            try:
                if not latest["yours"]:
                    player.next("table")
                    continue
                if latest["view"]["revision"] % 25 == 0:
                    player.ask("hint")
                    assert "not over" in player.ask("replay", moves=0, eyes="all")["refused"]
                make_a_move(ByHand(player), latest["view"] | {"game": outline}, rng)
            except Refused:
                pass  # a bot was quicker
        while not watcher.next("table")["view"]["result"]:
            pass
        path = party.hosted.session.autosave.path
    saved = open_save(path)
    return player.recording, watcher.recording, [saved.first, *(step.state for step in saved.steps)]


def faces_by_revision(recording):
    """Any card's name, wherever it stands in a message, apart from the list of all the cards that there are."""
    revision = 0
    for message in recording:
        if message["type"] == "table":
            revision = message["view"]["revision"]
            message = message | {"view": message["view"] | {"game": None}}
        yield revision, set(re.findall(r"(?:10|[2-9JQKA])[♣♦♥♠]", json.dumps(message, ensure_ascii=False)))


def test_no_face_reaches_a_seat_before_it_is_in_its_hand_or_on_the_table(monkeypatch):
    own, watched, states = recorded("hearts", "human,random,random,random", monkeypatch, max_deals="1")

    def strays(recording, seat):
        allowed, seen = [], set()
        for state in states:
            for pile in state.view(cardlang.REFEREE).to_dict()["zones"]:
                if pile["name"] in ("trick", "won") or (pile["name"] == "hand" and pile["owner"] == seat):
                    seen = seen | {face["label"] for face in pile["cards"]}
            allowed.append(seen)
        return {face for revision, faces in faces_by_revision(recording) for face in faces - allowed[revision]}

    assert strays(own, 0) == strays(watched, None) == set()
    assert len(strays(own, 1)) >= 10, "The check must notice a hand that is not the seat's own."


@pytest.mark.parametrize(
    ("game", "seats", "settings"),
    [("terra", "human,random,random", {}), ("bohnanza", "human,random,random", {"deck_passes": "1"})],
)
def test_a_guest_gets_its_seats_views_and_events_and_no_more(game, seats, settings, monkeypatch):
    *recordings, states = recorded(game, seats, monkeypatch, **settings)
    for seat, recording in zip((0, None), recordings, strict=True):
        assert {message["type"] for message in recording} <= {"room", "table", "answer"}
        assert str(SEED) not in json.dumps(recording) and "http" not in json.dumps(recording)
        tables = [message for message in recording if message["type"] == "table"]
        for table in tables:
            assert set(table) == {"type", "era", "anew", "view", "events", "yours", "staying_out", "fault", "stopped"}
            view = json.loads(json.dumps(states[table["view"]["revision"]].view(seat).to_dict()))
            if view["result"]:
                view["result"]["history"] = score_history(states)
            assert {"game": view["game"]} | table["view"] == view
        events = [{k: v for k, v in event.items() if k != "forced"} for table in tables for event in table["events"]]
        assert events == json.loads(json.dumps(states[-1].events(seat)))


def test_nobody_is_passed_for_because_of_the_cards_that_they_hold(write_game):
    game = write_game("""
        phase main:
          move Card(red, 1) to seat(1).hand
          seat(2) may play
          seat(1) may play
        rule only_blue on play "Only blue":
          require card.colour == blue
        """)
    with Party(game, "human,human") as party:
        first, _second = party.begin(party.guest(0), party.guest(1))
        wait_for(lambda: first.view["to_move"] == [0])  # an empty hand is there for all to see
        assert first.update.yours
        assert [action["name"] for action in first.view["actions"] if action["allowed"]] == ["pass"]


def test_only_the_host_may_look_at_other_hands_in_a_replay():
    with Party("kuhn-poker", "human,random", deals="1") as party:
        (guest,) = party.begin(party.guest(0))
        while not wait_for(lambda: (guest.update.yours or guest.view["result"]) and guest.view)["result"]:
            guest.move(random.Random(1))
        assert guest.table.replay().at(0, 0).view["seat"] == 0
        for eyes in (1, "all"):
            with pytest.raises(Refused, match="Only the host"):
                guest.table.replay().at(0, eyes)
        wait_for(lambda: party.host.is_ready)
        assert party.host.replay().at(0, 1).view["seat"] == 1


@pytest.mark.parametrize("game", ["bohnanza-high-bohn", "terra", "gin-rummy", "fog-harbour", "cheat"])
def test_views_that_share_their_work_are_each_seats_own(game):
    state, bot = started(game), cardlang.bot("random", 1)
    seats = range(len(state.view(0).to_dict()["names"]))
    session, heard = Session(state, ["human"] * len(seats), 1), {}
    for seat in [None, *seats]:
        table = LocalTable(session, [] if seat is None else [seat])
        table.sit(lambda update, seat=seat: heard.update({seat: update.view}), begin=False)
    while len(session.steps) < 80 and not state.is_over:
        session.apply(bot.choose(state, state.to_move[-1]))
        views = {seat: state.view(seat).to_dict() for seat in [None, *seats]}
        for view in views.values() if state.is_over else []:
            view["result"]["history"] = session.history()
        assert heard == views


def sent_in_quiet_nights(game, seed, monkeypatch):
    """The very texts that the first seat and an onlooker receive. The others answer in any order."""
    monkeypatch.setattr("cardlang.network.seat_feed._new_era", lambda: "era")
    rng = random.Random(seed)
    with Party(game, "human,human,human,human", seed=seed) as party:
        guests = [party.raw(seat) for seat in (0, 1, 2, 3, None)]
        for guest in guests:
            guest.next("room", watchers=1)
        party.host.begin()
        for guest in guests:
            guest.next("table")
            guest.recording.clear()
        while not (state := party.state.clone()).is_over:
            others = [seat for seat in state.to_move if seat]
            for seat in [0] * (0 in state.to_move) + rng.sample(others, len(others)):
                action, args = quiet_nights.next_move(state, seat, rng)
                guests[seat].ask("hold", on=action != "pass" and len(state.to_move) > 1)
                assert not any(listener.is_holding for listener in party.hosted.session.listeners)
                revision = state.view(None).to_dict()["revision"]
                assert "refused" not in guests[seat].ask("move", action=action, args=args, era="era", revision=revision)
        for seat, guest in (0, guests[0]), (None, guests[4]):
            for moves in range(0, len(party.hosted.session.steps) + 1, 2):
                assert guest.ask("replay", moves=moves, eyes=seat)["value"]["anew"]
        return [json.dumps(guest.recording) for guest in guests], quiet_nights.secrets_of(party.state)


def test_the_wire_is_the_same_whatever_the_secrets_are_and_whoever_is_quickest(write_game, monkeypatch):
    game = write_game(quiet_nights.GAME)
    games = [sent_in_quiet_nights(game, seed, monkeypatch) for seed in range(so_many(3, 30))]
    (first, *others), secrets = zip(*games, strict=True)
    assert len(set(secrets)) == len(secrets)
    for sent in others:
        assert (sent[0], sent[4]) == (first[0], first[4]) and sent[1:4] != first[1:4]


def test_a_secret_move_waits_unseen_for_the_others_and_can_be_taken_back(write_game):
    with Party(write_game(quiet_nights.GAME), "human,human,random,random", undo=True) as party:
        first, second = party.begin(party.guest(0), party.guest(1))
        wait_for(lambda: len(party.hosted.session.collected) == 2)
        first.move(random.Random(1))
        assert (first.update.yours, first.view["actions"], second.view["to_move"]) == (False, [], [0, 1, 2, 3])
        with pytest.raises(Refused, match="not your move"):
            first.table.submit("pass", {}, 0)
        assert first.table.undo_warning() is None
        first.table.undo()
        assert first.update.yours and not second.log[-1]["revision"]
        first.move(random.Random(1))
        party.host.hand_to_a_bot(1, True)
        wait_for(lambda: first.update.yours and first.view["revision"] == 4)
        assert [event["seat"] for event in first.log if event["kind"] == "sealed"] == [0, 1, 2, 3]
