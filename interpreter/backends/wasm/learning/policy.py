"""The policy: how likely a seat is to make each of its moves. It reads only what that seat knows."""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.features.evidence import ANYTIME_MOVES, Scene, catch_up, current_scene, fact
from cardlang.interpreter.backends.wasm.features.inputs import FEATURES, add, add_number, bucket, squeezed
from cardlang.interpreter.backends.wasm.features.measures import CHANGED, MEASURING, OUTCOME, foreseen, measured_for
from cardlang.interpreter.backends.wasm.features.moves import describe_move, measure_choices
from cardlang.interpreter.backends.wasm.features.positions import READINGS, describe_position
from cardlang.interpreter.backends.wasm.features.schema import SCHEMA
from cardlang.interpreter.backends.wasm.learning.arithmetic import exp, log
from cardlang.interpreter.backends.wasm.learning.network import (
    bookmark,
    forget_since,
    layer_since,
    new_layer,
    output,
)
from cardlang.interpreter.backends.wasm.playouts.bot_rng import below, fraction
from cardlang.interpreter.backends.wasm.playouts.moves import answers, anytime_groups, can_pass, nth_move
from cardlang.interpreter.backends.wasm.state.heap import restore, snapshot
from cardlang.interpreter.backends.wasm.state.lists import append, empty_list
from cardlang.interpreter.backends.wasm.state.position import POSITION, Group, Move
from cardlang.interpreter.backends.wasm.state.steps import WORK, renew_steps
from cardlang.interpreter.backends.wasm.state.tables import EMPTY, GAME, MEMORY, Action
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, inline, list_of, run_block, set_length

MOST_RATED = 1 << 12
MOST_OF_AN_ACTION = 300  # Of an action with more moves than this, a random few are rated.
# An `anytime` move leaves the same decision pending, so a bot that overrated one could make it for ever.
MOST_ANYTIME_MOVES = 3
LONGEST_GAME = 4000  # After this many decisions, a game may be going round in circles.
_ANYTIME_LOGIT = -3.0  # There are many chances to make an `anytime` move, so each starts out unlikely.
_HINT_LOGIT = 3.0  # A move that the hint likes starts out likelier.
_RARE = 0.1  # An action is rare if it has less than this share of the chance of the likeliest.
# These describe the moves that were last rated.
LOGITS = MEMORY.list(float, MOST_RATED)
PRIOR_LOGITS = MEMORY.list(float, MOST_RATED)  # This is the part of each logit that is not learned.
CHANCES = MEMORY.list(float, MOST_RATED)
LAYERS = MEMORY.list(int, MOST_RATED)
BASES = MEMORY.list(int, MOST_RATED)


def candidates(seat: int, most: int, stream: int) -> List[Move]:
    """The seat's moves in their usual order, with at most `most` of each action. Out of turn, a pass is to wait."""
    asked = answers(seat) if POSITION.market is None else EMPTY
    may_act = len(GAME.anytime) != 0 and POSITION.market is None and fact(seat, ANYTIME_MOVES) < MOST_ANYTIME_MOVES
    anytime = anytime_groups(seat) if may_act else EMPTY
    moves = empty_list(min((len(asked) + len(anytime)) * most, MOST_RATED) + 1)
    _add_moves(moves, asked, seat, most, stream, False)
    if can_pass(seat) or not POSITION.to_move >> seat & 1:
        append(moves, Move(None, list_of(seat), False))
    _add_moves(moves, anytime, seat, most, stream, True)
    renew_steps()
    return moves


def _add_moves(moves: List[Move], groups: List[Group], seat: int, most: int, stream: int, is_anytime: bool) -> None:
    skipped = 0
    for group in groups:
        for number in range(min(min(group.count, most), MOST_RATED - 1 - len(moves))):
            picked = number if group.count <= most else below(stream, group.count)
            append(moves, nth_move(groups, seat, skipped + picked, is_anytime))
        skipped += group.count


def rate(seat: int, moves: List[Move]) -> None:
    """Fills in the lists above. The moves of an action must be next to each other."""
    scene, start = current_scene(), len(FEATURES)
    catch_up(scene)
    describe_position(seat, True)
    stop, first, before = len(FEATURES), 0, EMPTY
    while first < len(moves):
        action, last = moves[first].action, first + 1
        while last < len(moves) and moves[last].action == action:
            last += 1
        if action is None:
            LOGITS[first], PRIOR_LOGITS[first], LAYERS[first], BASES[first] = 0.0, 0.0, NONE, NONE
        else:
            if before == EMPTY and foreseen(action.number):
                before = snapshot()
            base = new_layer(SCHEMA.actions[action.number].key, start, stop, NONE)
            # Each action starts out as likely as a pass, however many moves it has.
            prior = _ANYTIME_LOGIT * moves[first].is_anytime - log(float(last - first))
            liking = 0.0
            for index in range(first, last):
                PRIOR_LOGITS[index], BASES[index] = prior, base
                liking += _rate_move(index, moves[index], action, scene, before)
            # The hint ranks the moves of an action. It cannot compare actions, since some of them take a risk.
            for index in range(first, last):
                LOGITS[index] -= _HINT_LOGIT * liking / (last - first)
        first = last
    highest, total = LOGITS[0], 0.0
    for index in range(len(moves)):
        highest = max(highest, LOGITS[index])
    for index in range(len(moves)):
        CHANCES[index] = exp(LOGITS[index] - highest)
        total += CHANCES[index]
    for index in range(len(moves)):
        CHANCES[index] /= total
    set_length(CHANCES, len(moves))


def _rate_move(index: int, move: Move, action: Action, scene: Scene, before: List[List[int]]) -> float:
    schema, start, liking = SCHEMA.actions[action.number], len(FEATURES), 0.0
    add(3, move.is_anytime)
    is_foreseen = describe_move(move, schema.sorts, scene) and foreseen(action.number) != 0
    if is_foreseen:
        liking = _describe_outcome(move, action)
    measure_choices(move, schema.sorts)
    if is_foreseen:
        restore(before)
    LAYERS[index] = layer_since(schema.key, start, BASES[index])
    LOGITS[index] = PRIOR_LOGITS[index] + _HINT_LOGIT * liking + output(LAYERS[index])
    return liking


def _describe_outcome(move: Move, action: Action) -> float:
    """Carries out the move's own effects, and gives how much they have raised the hint."""
    MEASURING.current = OUTCOME
    run_block(action.effect, move.values)
    MEASURING.current, WORK.is_unwinding, liking = NONE, False, 0.0
    WORK.spent += 40
    for measure in SCHEMA.seat_measures:
        if foreseen(action.number) >> measure.number & 1:
            change = measured_for(measure, move.values[0]) - READINGS[measure.number]
            if change:
                CHANGED[action.number] |= 1 << measure.number
                add_number(measure.key + 5000, change)
                add(measure.key + 6000, bucket(READINGS[measure.number] + change))
                liking = squeezed(change) if measure == SCHEMA.hint else liking
    return liking


@inline
def drawn(stream: int) -> int:
    """The index of one of the rated moves, drawn by their chances."""
    left, index = fraction(stream), 0
    while index < len(CHANCES) - 1 and left >= CHANCES[index]:
        left -= CHANCES[index]
        index += 1
    return index


def preferred(seat: int, moves: List[Move], stream: int) -> int:
    """The index of the rated move to make in earnest.

    The action is drawn by its chance, since that is what the others see and could exploit. Its best move is then taken,
    unless it is chosen `at once` and then shown, since the others are guessing that too. Rare actions served only to
    explore, and are left out. Out of turn, the chance comes so often that only the likeliest action will do.
    """
    if POSITION.revision > LONGEST_GAME and POSITION.to_move >> seat & 1 and below(stream, 4) == 0:
        return below(stream, len(moves))
    best = 0
    for index in range(1, len(moves)):
        if moves[index].action != moves[index - 1].action or _is_guessed(moves[index].action):
            best = index
        elif LOGITS[index] > LOGITS[best]:
            CHANCES[index], CHANCES[best], best = CHANCES[index] + CHANCES[best], 0.0, index
        else:
            CHANCES[best], CHANCES[index] = CHANCES[index] + CHANCES[best], 0.0
    highest, total = 0.0, 0.0
    for chance in CHANCES:
        highest = max(highest, chance)
    least = highest * (_RARE if POSITION.to_move >> seat & 1 else 1.0)
    for index, chance in enumerate(CHANCES):
        CHANCES[index] = chance if chance >= least else 0.0
        total += CHANCES[index]
    for index in range(len(moves)):
        CHANCES[index] /= total
    return drawn(stream)


@inline
def _is_guessed(action: Action | None) -> bool:
    is_guessed = POSITION.pending is not None and POSITION.pending.decision.is_sealed
    for is_shown in EMPTY if action is None else SCHEMA.actions[action.number].is_shown:
        is_guessed &= is_shown
    return is_guessed


def policy_move(seat: int, most: int, stream: int) -> Move:
    """Out of turn, a pass is to wait."""
    return picked_by_policy(seat, candidates(seat, most, stream), stream)


def picked_by_policy(seat: int, moves: List[Move], stream: int) -> Move:
    if len(moves) < 2:
        assert len(moves)
        return moves[0]
    mark = bookmark()
    rate(seat, moves)
    forget_since(mark)
    return moves[preferred(seat, moves, stream)]
