"""The steps of the random games from which a bot learns what kind of game it is playing.

They start from fixed seeds, and have nothing to do with the game at the table. `wasm/trial_games.py` drives them.
"""

from __future__ import annotations

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.playouts.bot_rng import below, fraction
from cardlang.interpreter.backends.wasm.playouts.moves import answers, anytime_groups, can_pass, make_move, nth_move
from cardlang.interpreter.backends.wasm.playouts.usage import clear_counts
from cardlang.interpreter.backends.wasm.runtime.control_flow import start
from cardlang.interpreter.backends.wasm.search.checkpoints import at, drop, go_back, new_checkpoint
from cardlang.interpreter.backends.wasm.search.random_moves import make_nth_answer, next_mover, play_randomly
from cardlang.interpreter.backends.wasm.search.random_playouts import URGENT, play_out_the_deal
from cardlang.interpreter.backends.wasm.search.standings import by_the_goal, lead, lead_in, standing
from cardlang.interpreter.backends.wasm.search.streams import PLAYING
from cardlang.interpreter.backends.wasm.search.trades import close_trading
from cardlang.interpreter.backends.wasm.search.trials import VALUES
from cardlang.interpreter.backends.wasm.search.work_limits import begin_call, goes_on, has_steps_left, is_call_over
from cardlang.interpreter.backends.wasm.state.heap import clear_heap
from cardlang.interpreter.backends.wasm.state.position import POSITION
from cardlang.interpreter.backends.wasm.state.steps import WORK, renew_steps
from cardlang.interpreter.backends.wasm.state.tables import COUNTS, GAME, MEMORY
from cardlang.interpreter.backends.wasm.subset.language import NONE, count_bits, export, list_of, set_length

_GUESSES = 4  # The rivals answer one choice in this many ways.
# These have an item for each action, and lastly one for a pass.
WEIGHTS = MEMORY.list(float, limits.WORDS)
IS_TRIED = MEMORY.list(bool, limits.WORDS)
HAS_PAID = MEMORY.list(bool, limits.WORDS)


@export
def start_trial_game(seed: int) -> int:
    """It gives the steps that the setup took."""
    clear_heap()
    clear_counts()
    begin_call()
    start(seed)
    renew_steps()
    return WORK.spent


@export
def make_trial_move() -> int:
    """Makes a random move, or closes a trade, and gives the steps that it took."""
    begin_call()
    _make_weighted_move()
    return WORK.spent


@export
def play_trial_game(last_revision: int) -> bool:
    """It returns False if it must be called again."""
    begin_call()
    while goes_on(last_revision):
        if is_call_over():
            return False
        _make_weighted_move()
    return True


@export
def measure_final_lead() -> None:
    """Leaves the first seat's lead by the goal in `VALUES`."""
    set_length(VALUES, 1)
    VALUES[0] = lead_in(by_the_goal(), 0)


def _make_weighted_move() -> None:
    """`WEIGHTS` multiplies the chances of each action's moves."""
    passes = len(WEIGHTS) - 1
    if POSITION.market is not None:
        COUNTS.moves[passes] += 1
        close_trading()
        return
    seat = next_mover()
    groups, total = answers(seat), WEIGHTS[passes] * can_pass(seat)
    for group in groups:
        total += WEIGHTS[group.action.number] * group.count
    left, skipped = fraction(PLAYING) * total, 0
    for group in groups:
        left -= WEIGHTS[group.action.number] * group.count
        if left < 0:
            COUNTS.moves[group.action.number] += 1
            make_nth_answer(skipped + below(PLAYING, group.count))
            return
        skipped += group.count
    assert can_pass(seat)
    COUNTS.moves[passes] += 1
    make_nth_answer(skipped)


@export
def rest_of_deal(horizon: int) -> int:
    """The number of decisions in a random playout from here."""
    begin_call()
    set_length(URGENT, 0)
    before, first = new_checkpoint(), POSITION.revision
    play_out_the_deal(before, horizon, PLAYING)
    length = POSITION.revision - first
    go_back(before)
    drop(before)
    return length


@export
def hangs_on_rivals() -> int:
    """Has all seats make a choice `at once`, and says whether the first seat's standing depends on what the rest chose.

    It gives NONE if the pending choice is not made `at once`.
    """
    begin_call()
    if POSITION.pending is None or not POSITION.pending.decision.is_sealed:
        return NONE
    seat, rivals = next_mover(), count_bits(POSITION.to_move) - 1
    _make_weighted_move()
    chosen, first, varies = new_checkpoint(), 0.0, False
    for guess in range(_GUESSES):
        go_back(chosen)
        play_randomly(rivals, PLAYING)
        value = standing(seat)
        first = first if guess else value
        varies |= value != first
    drop(chosen)
    return varies


@export
def try_anytime_actions() -> None:
    """Tries a move of each `anytime` action that a random seat has, and notes which gain something at once."""
    begin_call()
    seat, before = below(PLAYING, GAME.players), new_checkpoint()
    for index in range(len(anytime_groups(seat))):
        group = anytime_groups(seat)[index]
        if group.count and has_steps_left():
            number = group.action.number
            IS_TRIED[number] = True
            make_move(nth_move(list_of(group), seat, below(PLAYING, group.count), True))
            has_paid = _has_paid_since(before, seat)
            HAS_PAID[number] |= has_paid
            go_back(before)
    drop(before)


def _has_paid_since(before: int, seat: int) -> bool:
    """It may leave the position at the checkpoint."""
    if POSITION.scores is not None:
        return POSITION.winners >> seat & 1 == 1
    if POSITION.active == seat and at(before).active != seat:
        return True
    lead_after = lead(seat)
    go_back(before)
    return lead_after > lead(seat)
