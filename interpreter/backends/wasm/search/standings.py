"""Says how well each seat is doing. More is better. A function here leaves the position as it was, but may collect."""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.playouts.bot_rng import STREAMS
from cardlang.interpreter.backends.wasm.runtime import scoring
from cardlang.interpreter.backends.wasm.runtime.control_flow import finish, proceed
from cardlang.interpreter.backends.wasm.runtime.scoring import with_partners
from cardlang.interpreter.backends.wasm.search.checkpoints import at, drop, go_back, new_checkpoint
from cardlang.interpreter.backends.wasm.search.random_moves import play_randomly
from cardlang.interpreter.backends.wasm.search.streams import FINISHING
from cardlang.interpreter.backends.wasm.state.heap import restore
from cardlang.interpreter.backends.wasm.state.position import POSITION, TRACKS
from cardlang.interpreter.backends.wasm.state.steps import renew_steps
from cardlang.interpreter.backends.wasm.state.tables import GAME
from cardlang.interpreter.backends.wasm.state.values import compare
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, allocate, count_bits, list_of, run_block
from cardlang.interpreter.state.position import FINISH

_TIE_BREAK = 0.01  # Each tie-break has this weight against the measure before it.
_LONGEST_FINISH = 50  # Final scoring may take this many decisions.


def all_standings() -> List[float]:
    """Goes by the hint, or else by the goal if the game were to end now."""
    if GAME.hint == NONE:
        return _if_cut_short() if POSITION.scores is None else by_the_goal()
    values: List[float] = allocate(GAME.players)
    for seat in range(GAME.players):
        values[seat] = run_block(GAME.hint, list_of(seat))
    renew_steps()
    return values


def standing(seat: int) -> float:
    if GAME.hint == NONE:
        return all_standings()[seat]
    value: int = run_block(GAME.hint, list_of(seat))
    renew_steps()
    return value


def by_the_goal() -> List[float]:
    """Goes by the goal alone, with no final scoring played first."""
    values: List[float] = allocate(GAME.players)
    if POSITION.scores is not None and len(GAME.goal) == 1:
        for seat, score in enumerate(POSITION.scores):
            values[seat] = score * GAME.goal[0].sign
        return values
    for seat, row in enumerate(scoring.standings()):
        values[seat], weight = 0.0, 1.0
        for rank, criterion in enumerate(GAME.goal):
            values[seat] += weight * criterion.sign * row[rank]
            weight *= _TIE_BREAK
    renew_steps()
    return values


def _if_cut_short() -> List[float]:
    before = new_checkpoint()
    if POSITION.stage != FINISH:
        finish(None)
        proceed()
        renew_steps()
    STREAMS[FINISHING] = 0
    play_randomly(_LONGEST_FINISH, FINISHING)
    values = by_the_goal()
    restore(at(before).position)  # Unlike `go_back`, this does not collect, and so leaves the values where they are.
    drop(before)
    return values


def lead_in(values: List[float], seat: int) -> float:
    """How far a seat, with its partners, stands above its rivals."""
    side, ours, theirs = with_partners(1 << seat), 0.0, 0.0
    for other, value in enumerate(values):
        if side >> other & 1:
            ours += value
        else:
            theirs += value
    return ours / count_bits(side) - theirs / max(GAME.players - count_bits(side), 1)


def lead(seat: int) -> float:
    return lead_in(all_standings(), seat)


def is_scored_since(checkpoint: int) -> bool:
    """Whether the deal that was under way then is over, to judge by a shuffle and a change in the scores."""
    if POSITION.counter == at(checkpoint).counter or compare(TRACKS, at(checkpoint).tracks) == 0:
        return False
    if at(checkpoint).scores is None:
        now = new_checkpoint()
        go_back(checkpoint)
        at(checkpoint).scores = _scores()
        go_back(now)
        drop(now)
    scores = _scores()
    return compare(scores, at(checkpoint).scores) != 0


def _scores() -> List[int]:
    values, scores = all_standings(), allocate(GAME.players)
    for seat, value in enumerate(values):
        scores[seat] = round(value)
    return scores
