"""`cardlang run`: play a game."""

from __future__ import annotations

from argparse import Namespace

from cardlang.api import Game, fresh_seed, game_of
from cardlang.bots.roster import KINDS
from cardlang.cli import sitting
from cardlang.cli.seating import player_count, read_seats
from cardlang.dsl.diagnostics import refusal
from cardlang.dsl.files import Shelf
from cardlang.dsl.load import Stack
from cardlang.saves.keeper import refuse_path
from cardlang.table.hot_seat import table_for
from cardlang.table.lobby import setup_of
from cardlang.table.plans import Place, Plan
from cardlang.table.protocol import HUMAN
from cardlang.table.session import Session


def main(options: Namespace) -> int:
    with sitting.starting_up():
        plan, stack, game = asked_for(options, others="normal")
        session = Session.of(setup_of(plan, stack, seed_of(options)), sitting.pace_for(options), options.save, game)
    return sitting.sit(options, table_for(session))


def asked_for(options: Namespace, others: str) -> tuple[Plan, Stack, Game]:
    """`others` sit beside a lone person."""
    if options.save and (reason := refuse_path(options.save)):
        raise refusal(reason)
    seats = read_seats(options.seats, [HUMAN, *KINDS]) or [Place(HUMAN)]
    settings, stack = dict(options.settings), Stack(options.game, options.variants, Shelf(scenarios=False))
    game = game_of(stack, player_count(options, seats), settings)
    seats += [Place(others if seats[0].kind == HUMAN else seats[0].kind)] * (game.players - len(seats))
    return Plan(options.game, tuple(options.variants), settings, tuple(seats)), stack, game


def seed_of(options: Namespace) -> int:
    return fresh_seed() if options.seed is None else int(options.seed)
