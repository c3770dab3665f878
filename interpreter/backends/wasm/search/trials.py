"""What a bot does in samples: it rates its moves, bargains, and runs batches of trials.

A trial makes one move in one sample, and plays on from there by the policy. All the trials of a sample meet the same
luck. `wasm/trials.py` sets a batch up, and reads the outcomes.
"""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.features.evidence import (
    ANYTIME_MOVES,
    EVIDENCE,
    catch_up,
    current_scene,
    fact,
)
from cardlang.interpreter.backends.wasm.learning.bargaining import bargain, proposals
from cardlang.interpreter.backends.wasm.learning.beliefs import WEIGHTS_AT, weigh_faces
from cardlang.interpreter.backends.wasm.learning.critic import SCALES, prospects
from cardlang.interpreter.backends.wasm.learning.deal_practice import outlook_after_a_deal
from cardlang.interpreter.backends.wasm.learning.deal_values import deal_value, trader_layer
from cardlang.interpreter.backends.wasm.learning.network import forget_since
from cardlang.interpreter.backends.wasm.learning.offers import Proposal
from cardlang.interpreter.backends.wasm.learning.playouts import (
    drop,
    go_back,
    make_forced_moves,
    make_observed_move,
    make_policy_move,
    new_checkpoint,
)
from cardlang.interpreter.backends.wasm.learning.policy import CHANCES, MOST_RATED, preferred, rate
from cardlang.interpreter.backends.wasm.learning.quick_trades import settle_trade
from cardlang.interpreter.backends.wasm.playouts.bot_rng import STREAMS
from cardlang.interpreter.backends.wasm.search.sample_plan import Plan
from cardlang.interpreter.backends.wasm.search.samples import DRAW, can_draw, draw_sample, filled_in
from cardlang.interpreter.backends.wasm.search.streams import PLAYING
from cardlang.interpreter.backends.wasm.search.work_limits import begin_call, begin_playout, goes_on, is_call_over
from cardlang.interpreter.backends.wasm.state.heap import clear_heap
from cardlang.interpreter.backends.wasm.state.position import POSITION, Move, Offer
from cardlang.interpreter.backends.wasm.state.tables import EMPTY, GAME, MEMORY
from cardlang.interpreter.backends.wasm.subset.language import (
    List,
    Record,
    allocate,
    copy_words,
    export,
    set_length,
)

MOST_TRIALS = 1 << 12
MOVES = MEMORY.list(int, MOST_RATED)  # Each is the template of a move.
KNOWN_EVIDENCE = MEMORY.list(int, EVIDENCE.capacity)  # This is the evidence in the plan's position.
RATED_CHANCES = MEMORY.list(float, MOST_RATED)
# These have an item for each move in each sample. A trial that traps stays undone.
VALUES = MEMORY.list(float, MOST_TRIALS)
IS_DONE = MEMORY.list(bool, MOST_TRIALS)


class Batch(Record):
    plan: Plan
    plan_number: int  # By this, Python knows which plan is in the machine.
    horizon: int  # A playout lasts for this many real choices for each player.
    row: int  # The outcomes of the current sample start at this index.
    tried: int  # This many moves have been tried in it.


BATCH = MEMORY.record(Batch)


@export
def show_a_sample(plan: Plan, deals: int) -> bool:
    """Makes the position any sample, for what depends only on what the seat knows. It says whether that has worked."""
    clear_heap()
    begin_call()
    forget_since(0)
    set_length(WEIGHTS_AT, 0)
    BATCH.plan, DRAW.seed, DRAW.deals = plan, 0, deals
    if not draw_sample(plan):
        return False
    _recall()
    weigh_faces()
    return True


def _recall() -> None:
    copy_words(EVIDENCE, KNOWN_EVIDENCE, len(KNOWN_EVIDENCE) + 1)
    catch_up(current_scene())


@export
def anytime_moves_made(seat: int) -> int:
    return fact(seat, ANYTIME_MOVES)


@export
def rate_moves(seat: int) -> int:
    """Gives the index of the move that the policy prefers. `show_a_sample` must come first."""
    moves: List[Move] = allocate(len(MOVES))
    for index, template in enumerate(MOVES):
        moves[index] = filled_in(template)
    rate(seat, moves)
    copy_words(RATED_CHANCES, CHANCES, len(CHANCES) + 1)
    return preferred(seat, moves, PLAYING)


@export
def bargain_in_a_sample(seat: int) -> Move:
    """`show_a_sample` must come first, here and below."""
    return bargain(seat)


@export
def proposals_in_a_sample(seat: int) -> List[Proposal]:
    return proposals(seat)


@export
def seems_to_gain(seat: int, index: int) -> bool:
    """Whether, by what everyone knows, the seat could use the cards in an open offer."""
    assert POSITION.market is not None
    return (
        deal_value(trader_layer(seat, False), seat, False, EMPTY, POSITION.market.offers[index].give) > SCALES.deal / 2
    )


@export
def begin_batch(first_seed: int, samples: int, horizon: int) -> None:
    BATCH.horizon = horizon
    BATCH.row, BATCH.tried, DRAW.seed, DRAW.deals = 0, 0, first_seed, 0
    count = samples * len(MOVES)
    for trial in range(count):
        VALUES[trial], IS_DONE[trial] = 0.0, False
    set_length(VALUES, count)
    set_length(IS_DONE, count)


@export
def run_trials() -> bool:
    """Goes on with the batch, also after a trap, and says whether it is done."""
    clear_heap()
    begin_call()
    forget_since(0)
    while BATCH.row < len(IS_DONE):
        if can_draw() and not _try_moves_in_a_sample():
            return False
        BATCH.row, BATCH.tried, DRAW.seed, DRAW.deals = BATCH.row + len(MOVES), 0, DRAW.seed + 1, 0
        if is_call_over():
            break
    return BATCH.row == len(IS_DONE)


def _try_moves_in_a_sample() -> bool:
    if BATCH.tried == len(MOVES):
        return True
    if not draw_sample(BATCH.plan):
        return False
    _recall()
    sample = new_checkpoint()
    while True:
        BATCH.tried += 1
        move, trial = filled_in(MOVES[BATCH.tried - 1]), BATCH.row + BATCH.tried - 1
        VALUES[trial], IS_DONE[trial] = _try_a_move(move) if POSITION.market is None else _try_a_deal(move), True
        if BATCH.tried == len(MOVES) or is_call_over():
            drop(sample)
            return BATCH.tried == len(MOVES)
        go_back(sample)


def _try_a_deal(move: Move) -> float:
    """An offer is taken to be accepted, and a pass to end the trade. The value is the seat's own outlook."""
    gives, gets = EMPTY, EMPTY
    if move.action is not None and move.action == GAME.accept:
        offer: Offer = move.values[1]
        gives, gets = move.values[2], offer.give
    elif move.action is not None:
        gives, gets = move.values[2], move.values[3]
    return outlook_after_a_deal(BATCH.plan.seat, gives, gets, DRAW.seed)


def _try_a_move(move: Move) -> float:
    """A playout ends at a shuffle, since the critic knows as much of what follows as a longer one would show."""
    seat, left, shuffles = BATCH.plan.seat, BATCH.horizon * GAME.players, POSITION.shuffles
    STREAMS[PLAYING], last = DRAW.seed, POSITION.revision + 8 * left + 8
    begin_playout()
    if move.action is not None or POSITION.to_move >> seat & 1:
        make_observed_move(move)
    while left > 0 and goes_on(last) and POSITION.shuffles == shuffles:
        if POSITION.market is not None:
            settle_trade()
            left -= 1
        else:
            left -= make_policy_move(PLAYING)
    make_forced_moves(last)
    return prospects(seat)
