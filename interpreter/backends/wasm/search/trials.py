"""Runs a batch of trials. A trial makes one move, or half a deal, in one sample, and plays on from there.

All the trials of a sample meet the same luck. `wasm/trials.py` sets the batch up, and reads the outcomes.
"""

from __future__ import annotations

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.playouts.bot_rng import STREAMS
from cardlang.interpreter.backends.wasm.playouts.moves import make_move
from cardlang.interpreter.backends.wasm.search.checkpoints import drop, go_back, new_checkpoint
from cardlang.interpreter.backends.wasm.search.guided_playouts import play_next_turns, play_out_the_turn
from cardlang.interpreter.backends.wasm.search.lookahead_playouts import play_with_lookahead
from cardlang.interpreter.backends.wasm.search.random_moves import play_randomly
from cardlang.interpreter.backends.wasm.search.random_playouts import play_out_the_deal
from cardlang.interpreter.backends.wasm.search.sample_plan import Plan
from cardlang.interpreter.backends.wasm.search.samples import DRAW, can_draw, draw_sample, filled_in
from cardlang.interpreter.backends.wasm.search.standings import lead, standing
from cardlang.interpreter.backends.wasm.search.streams import PLAYING
from cardlang.interpreter.backends.wasm.search.trades import close_trading, make_half_a_deal
from cardlang.interpreter.backends.wasm.search.work_limits import begin_call, begin_playout, is_call_over
from cardlang.interpreter.backends.wasm.state.heap import clear_heap
from cardlang.interpreter.backends.wasm.state.position import POSITION
from cardlang.interpreter.backends.wasm.state.tables import MEMORY
from cardlang.interpreter.backends.wasm.subset.language import NONE, Record, export, set_length
from cardlang.interpreter.playouts.outcomes import ALL_LOST, LEFT_OUT, LOST, UNFINISHED, WON, Playout

_SHALLOW, _GUIDED, _RANDOM = int(Playout.SHALLOW), int(Playout.GUIDED), int(Playout.RANDOM)
_LOOKAHEAD, _TO_THE_END = int(Playout.LOOKAHEAD), int(Playout.TO_THE_END)
_IMMEDIATE_WEIGHT = 0.25  # In a shallow playout, the standings straight after the move have this weight.
MOST_TRIALS = 1 << 12

MOVES = MEMORY.list(int, MOST_TRIALS)  # Each is the template of a move, or NONE for waiting.
GIVES = MEMORY.list(int, limits.CARDS)
GETS = MEMORY.list(int, limits.CARDS)  # No offer gives or wants more cards than the game has.
# These have an item for each move in each sample. A trial that traps stays left out.
VALUES = MEMORY.list(float, MOST_TRIALS)
ENDINGS = MEMORY.list(int, MOST_TRIALS)
LENGTHS = MEMORY.list(int, MOST_TRIALS)


class Batch(Record):
    plan: Plan
    plan_number: int  # By this, Python knows which plan is in the machine.
    playout: int
    horizon: int
    trader: int  # Unless this is NONE, the trader makes the half of a deal that is in `GIVES` and `GETS`.
    row: int  # The outcomes of the current sample start at this index.
    tried: int  # This many moves have been tried in it.


BATCH = MEMORY.record(Batch)


@export
def begin_batch(plan: Plan, playout: int, horizon: int, trader: int, first_seed: int, samples: int) -> None:
    BATCH.plan, BATCH.playout, BATCH.horizon, BATCH.trader = plan, playout, horizon, trader
    BATCH.row, BATCH.tried, DRAW.seed, DRAW.deals = 0, 0, first_seed, 0
    count = samples * len(MOVES)
    for trial in range(count):
        VALUES[trial], ENDINGS[trial], LENGTHS[trial] = 0.0, LEFT_OUT, 0
    set_length(VALUES, count)
    set_length(ENDINGS, count)
    set_length(LENGTHS, count)


@export
def run_trials() -> bool:
    """Goes on with the batch, also after a trap, and says whether it is done."""
    clear_heap()
    begin_call()
    while BATCH.row < len(ENDINGS):
        if can_draw() and not _try_moves_in_a_sample():
            return False
        BATCH.row, BATCH.tried, DRAW.seed, DRAW.deals = BATCH.row + len(MOVES), 0, DRAW.seed + 1, 0
        if is_call_over():
            break
    return BATCH.row == len(ENDINGS)


def _try_moves_in_a_sample() -> bool:
    if BATCH.tried == len(MOVES):
        return True
    if not draw_sample(BATCH.plan):
        return False
    sample = new_checkpoint()
    while True:
        BATCH.tried += 1
        _run_trial(sample, MOVES[BATCH.tried - 1], BATCH.row + BATCH.tried - 1)
        if BATCH.tried == len(MOVES) or is_call_over():
            drop(sample)
            return BATCH.tried == len(MOVES)
        go_back(sample)


def _run_trial(sample: int, move: int, trial: int) -> None:
    seat, playout = BATCH.plan.seat if BATCH.trader == NONE else BATCH.trader, BATCH.playout
    STREAMS[PLAYING] = DRAW.seed
    begin_playout()
    if BATCH.trader != NONE:
        make_half_a_deal(seat, GIVES, GETS)
        if playout == _SHALLOW:
            sample = new_checkpoint()  # Otherwise a card that had to come from the deck would look like a draw.
        close_trading()
    elif move != NONE:
        make_move(filled_in(move))
    start, ending = POSITION.revision, _ending(seat)
    if playout == _SHALLOW:
        value = _shallow_value(sample, seat)
    else:
        _play_on(sample, seat)
        value, ending = 0.0 if playout == _TO_THE_END else _value(seat), _ending(seat)
    VALUES[trial], ENDINGS[trial], LENGTHS[trial] = value, ending, POSITION.revision - start


def _play_on(sample: int, seat: int) -> None:
    if BATCH.playout == _GUIDED:
        play_next_turns(seat, PLAYING)
    elif BATCH.playout == _RANDOM:
        play_out_the_deal(sample, BATCH.horizon, PLAYING)
    elif BATCH.playout == _LOOKAHEAD:
        play_with_lookahead(sample, BATCH.horizon, PLAYING)
    elif BATCH.playout == _TO_THE_END:
        play_randomly(BATCH.horizon, PLAYING)


def _shallow_value(sample: int, seat: int) -> float:
    """How things stand at once counts a little too, or a bot would put off a good move for as long as it could."""
    early, start = _value(seat), POSITION.revision
    play_out_the_turn(sample, seat, PLAYING)
    late = _value(seat) if POSITION.revision > start else early
    return _IMMEDIATE_WEIGHT * early + (1 - _IMMEDIATE_WEIGHT) * late


def _value(seat: int) -> float:
    return lead(seat) if BATCH.trader == NONE else standing(seat)


def _ending(seat: int) -> int:
    if POSITION.scores is None:
        return UNFINISHED
    return WON if POSITION.winners >> seat & 1 else LOST if POSITION.winners else ALL_LOST
