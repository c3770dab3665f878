"""Practice: the policy plays itself, and learns by policy gradient with the critic as its baseline.

Play is recorded as a run of choices. Now and then all of them are learned from, last first, by their λ-returns.
"""

from __future__ import annotations

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.features.evidence import catch_up, clear_evidence, current_scene
from cardlang.interpreter.backends.wasm.features.inputs import FEATURES
from cardlang.interpreter.backends.wasm.features.schema import SCHEMA
from cardlang.interpreter.backends.wasm.learning.beliefs import practise_beliefs
from cardlang.interpreter.backends.wasm.learning.critic import (
    OUTLOOK,
    OUTLOOK_LAYERS,
    SCALES,
    SCORES,
    has_rivals,
    judge,
    lead_in,
    worth_of,
)
from cardlang.interpreter.backends.wasm.learning.deal_practice import practise_deals
from cardlang.interpreter.backends.wasm.learning.network import PACE, forget_since, train, train_base
from cardlang.interpreter.backends.wasm.learning.playouts import FEW_OF_AN_ACTION, make_observed_move, some_bystander
from cardlang.interpreter.backends.wasm.learning.policy import (
    BASES,
    CHANCES,
    LAYERS,
    LONGEST_GAME,
    MOST_RATED,
    candidates,
    drawn,
    rate,
)
from cardlang.interpreter.backends.wasm.learning.quick_trades import settle_trade
from cardlang.interpreter.backends.wasm.learning.variety import PULLS, pull_toward_variety
from cardlang.interpreter.backends.wasm.playouts.bot_rng import fraction, next_word
from cardlang.interpreter.backends.wasm.runtime.control_flow import start
from cardlang.interpreter.backends.wasm.state.heap import clear_heap
from cardlang.interpreter.backends.wasm.state.lists import append
from cardlang.interpreter.backends.wasm.state.position import POSITION, Move
from cardlang.interpreter.backends.wasm.state.steps import WORK, renew_steps
from cardlang.interpreter.backends.wasm.state.tables import GAME, MEMORY
from cardlang.interpreter.backends.wasm.subset.language import (
    NONE,
    List,
    Record,
    export,
    inline,
    lowest_bit,
    set_length,
    square_root,
    unsigned_shift,
)

_STREAM = 0
_MOST_CHOICES, _MOST_FEATURES, _MOST_OPTIONS = 256, 1 << 16, 1 << 12
_POLICY_RATE, _CRITIC_RATE, _COMMON_LOSS_RATE = 0.022, 0.006, 0.005
# In each round of the table, the critic's outlook replaces this share of what really followed. At first it knows less.
_TRUST, _EARLY_TRUST = 0.6, 0.24
_DISCOUNT = 0.001  # A common loss counts for less the later it comes, or beginners who always lose would learn nothing.
_SMALL = 0.02  # A gradient below this is seldom worth an update.
_LAST_SHARE = 0.2  # No exploring is done in this last share of practice.
_WORK_OF_A_START = 3000  # This is more than it takes, so that a tiny game is soon done.
_WIDTH = limits.PLAYERS + 2
# For each choice, these have the mover or NONE, where its options start, and the critic's outlook and layers.
_MOVERS = MEMORY.list(int, _MOST_CHOICES + 1)
_FIRST_OPTIONS = MEMORY.list(int, _MOST_CHOICES + 2)
_OUTLOOKS = MEMORY.list(float, (_MOST_CHOICES + 1) * _WIDTH)
_OUTLOOK_LAYERS = MEMORY.list(int, (_MOST_CHOICES + 1) * _WIDTH)
# For each move that was rated, these have its layers, and two gradients for its logit.
_OPTION_LAYERS = MEMORY.list(int, _MOST_OPTIONS + 2 * MOST_RATED)
_OPTION_BASES = MEMORY.list(int, _MOST_OPTIONS + 2 * MOST_RATED)
_TOWARD_THE_CHOICE = MEMORY.list(float, _MOST_OPTIONS + 2 * MOST_RATED)
_TOWARD_VARIETY = MEMORY.list(float, _MOST_OPTIONS + 2 * MOST_RATED)
_RETURNS = MEMORY.list(float, _WIDTH)
_ERRORS = MEMORY.list(float, _WIDTH)


class Practice(Record):
    is_under_way: bool  # Unless this is set, the next call starts a game.
    exploring: float  # This falls from 1 to 0 in the course of practice.


PRACTICE = MEMORY.record(Practice)


@export
def practise(work: int, thousandths_left: int) -> None:
    """Plays on until so much work is done. Whatever the machine holds after a trap, the next call starts afresh."""
    is_under_way, PRACTICE.is_under_way = PRACTICE.is_under_way, False
    left, WORK.spent = thousandths_left / 1000, 0
    PACE[0] = left * square_root(square_root(left))
    PRACTICE.exploring = max(left - _LAST_SHARE, 0.0) / (1 - _LAST_SHARE)
    _forget_choices()
    while WORK.spent < work or len(_MOVERS):
        if not is_under_way:
            clear_heap()
            clear_evidence()
            start(unsigned_shift(next_word(_STREAM), 16))
            renew_steps()
            WORK.spent += _WORK_OF_A_START
        is_under_way = POSITION.to_move != 0 and POSITION.revision < LONGEST_GAME
        is_full = len(_MOVERS) >= _MOST_CHOICES or len(FEATURES) > _MOST_FEATURES or len(_OPTION_LAYERS) > _MOST_OPTIONS
        if is_full or not is_under_way or WORK.spent > 2 * work:
            _learn()
        else:
            _play_a_move()
    PRACTICE.is_under_way = is_under_way


def _forget_choices() -> None:
    forget_since(0)
    set_length(_MOVERS, 0)
    set_length(_OPTION_LAYERS, 0)


def _play_a_move() -> None:
    if POSITION.market is not None:
        _record(NONE)
        practise_deals(_STREAM)
        settle_trade()
        return
    bystander = some_bystander(_STREAM)
    if bystander != NONE and _ask(bystander):
        return
    _ask(lowest_bit(POSITION.to_move))
    catch_up(current_scene())
    practise_beliefs(_STREAM)


def _ask(seat: int) -> bool:
    """Says whether the seat has made a move."""
    moves, chosen = candidates(seat, FEW_OF_AN_ACTION, _STREAM), 0
    assert len(moves)
    if len(moves) > 1:
        _record(seat)
        rate(seat, moves)
        chosen = drawn(_STREAM)
        _record_options(moves, chosen)
    has_moved = moves[chosen].action is not None or POSITION.to_move >> seat & 1 == 1
    if has_moved:
        make_observed_move(moves[chosen])
    return has_moved


def _record(mover: int) -> None:
    choice = len(_MOVERS)
    append(_MOVERS, mover)
    _FIRST_OPTIONS[choice] = len(_OPTION_LAYERS)
    judge()
    for index in range(GAME.players + 2):
        _OUTLOOKS[choice * _WIDTH + index] = OUTLOOK[index]
        _OUTLOOK_LAYERS[choice * _WIDTH + index] = OUTLOOK_LAYERS[index]


def _record_options(moves: List[Move], chosen: int) -> None:
    pull_toward_variety(moves, PRACTICE.exploring)
    for index, chance in enumerate(CHANCES):
        option = len(_OPTION_LAYERS)
        append(_OPTION_LAYERS, LAYERS[index])
        _OPTION_BASES[option], _TOWARD_THE_CHOICE[option] = BASES[index], (index == chosen) - chance
        _TOWARD_VARIETY[option] = PULLS[index]


def _learn() -> None:
    players = GAME.players
    trusted = (_TRUST + (_EARLY_TRUST - _TRUST) * PRACTICE.exploring) / players  # This is 1 - λ.
    judge()
    if POSITION.scores is not None:
        SCALES.games += 1
        lead = lead_in(SCORES, SCALES.games % players)
        SCALES.lead = max(_running(SCALES.lead, lead, min(SCALES.games + 1, 200)), 0.5)
    for index in range(players + 1):
        _RETURNS[index] = OUTLOOK[index]
    _FIRST_OPTIONS[len(_MOVERS)] = len(_OPTION_LAYERS)
    for choice in range(len(_MOVERS) - 1, -1, -1):
        _RETURNS[players] *= 1 - _DISCOUNT
        for index in range(players + 1):
            _ERRORS[index] = _RETURNS[index] - _OUTLOOKS[choice * _WIDTH + index]
            _RETURNS[index] -= trusted * _ERRORS[index]
        SCALES.errors += 1
        if _MOVERS[choice] != NONE:
            _train_policy(choice, worth_of(_ERRORS, _MOVERS[choice]))
        _train_critic(choice)
    _forget_choices()


@inline
def _running(root_mean_square: float, value: float, span: int) -> float:
    mean = root_mean_square * root_mean_square
    return square_root(mean + (value * value + 1e-6 - mean) / span)


def _train_policy(choice: int, advantage: float) -> None:
    SCALES.advantage = _running(SCALES.advantage, advantage, min(SCALES.errors + 1, 5000))
    advantage, base = max(-5.0, min(advantage / SCALES.advantage, 5.0)), NONE
    for option in range(_FIRST_OPTIONS[choice], _FIRST_OPTIONS[choice + 1]):
        if _OPTION_BASES[option] != base:
            train_base(base, _POLICY_RATE)
            base = _OPTION_BASES[option]
        gradient = advantage * _TOWARD_THE_CHOICE[option] + _TOWARD_VARIETY[option]
        # To leave out every small gradient would bias the rest, so some are made larger in place of the others.
        if abs(gradient) < _SMALL:
            gradient = 0.0 if fraction(_STREAM) * _SMALL > abs(gradient) else _SMALL if gradient > 0 else -_SMALL
        if base != NONE and gradient != 0:
            train(_OPTION_LAYERS[option], gradient, _POLICY_RATE)
    train_base(base, _POLICY_RATE)


def _train_critic(choice: int) -> None:
    """Only the differences between rivals matter, so what all seats get alike is not learned."""
    players, at, mean = GAME.players, choice * _WIDTH, 0.0
    for seat in range(players if has_rivals() else 0):
        mean += _ERRORS[seat] / players
    SCALES.surprise = _running(SCALES.surprise, _ERRORS[choice % players] - mean, min(SCALES.errors + 1, 5000))
    for seat in range(players):
        error = max(-5.0, min((_ERRORS[seat] - mean) / SCALES.surprise, 5.0))
        train(_OUTLOOK_LAYERS[at + seat], error, _CRITIC_RATE * SCALES.surprise)
    train_base(_OUTLOOK_LAYERS[at + players + 1], _CRITIC_RATE * SCALES.surprise)
    if SCHEMA.can_all_lose:
        # The error in a chance is about a tenth, and the networks expect gradients of about 1.
        train(_OUTLOOK_LAYERS[at + players], 10 * _ERRORS[players], _COMMON_LOSS_RATE)
        train_base(NONE, 0.0)
