"""Plays a hosted game through its guests, and checks what they have been sent."""

import json
import random
from contextlib import contextmanager

from hosts import wait_for

from cardlang.dsl.i18n import messages
from cardlang.network import links_file
from cardlang.network.hosting import HostedGame
from cardlang.saves.reading import open_save
from cardlang.table.session import NO_WAITING, Session


def guest_in(language, party, seat, **options):
    with messages.using(language):
        return party.guest(seat, **options)


def played_in(language, session):
    """The session's game, played by itself in that language."""
    with messages.using(language):
        state = session.setup.start()
        for step in session.steps:
            state.apply(step.move)
        return state


def assert_reads(guest, language, session):
    """The guest has just what its seat would see of the game, had it been opened in that language."""
    seat = guest.table.room.seat
    with session.changed, messages.using(language):
        state = played_in(language, session)
        view, events = json.loads(json.dumps([state.view(seat).to_dict(), state.events(seat)]))
        wait_for(lambda: len(guest.log) == len(events))
        assert [{key: one[key] for key in one if key != "forced"} for one in guest.log] == events
        shown = guest.view | {"revision": view["revision"]}
        if shown["result"]:
            shown["result"] = {key: value for key, value in shown["result"].items() if key != "history"}
        assert shown == view


def settle(party, guests):
    wait_for(lambda: not party.hosted.session.has_work())
    for guest in guests:
        guest.table._connection.ask("hold", on=False)


def play(party, guests, moves, seed=1):
    rng = random.Random(seed)
    for _move in range(moves):
        settle(party, guests)
        if party.state.is_over:
            return
        next(guest for guest in guests if guest.update.yours).move(rng)
    settle(party, guests)


@contextmanager
def resumed(party):
    path = party.hosted.session.autosave.path
    party.hosted.close()
    saved = open_save(path)
    assert not saved.damage
    hosted = HostedGame(Session.resumed(saved, NO_WAITING), links_file.read_beside(path, saved.setup))
    try:
        yield hosted
    finally:
        hosted.close()
