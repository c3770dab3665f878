"""Has the machine play the random games from which a bot learns what kind of game it is playing.

Each function also gives an answer for a game that faults, or that cannot be compiled.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Mapping
from contextlib import suppress

from cardlang.interpreter.backends.wasm.calls import Trap
from cardlang.interpreter.backends.wasm.machine import Machine, machine_for
from cardlang.interpreter.backends.wasm.playouts.bot_rng import STREAMS
from cardlang.interpreter.backends.wasm.search import trial_games
from cardlang.interpreter.backends.wasm.search.streams import PLAYING
from cardlang.interpreter.backends.wasm.search.trials import VALUES
from cardlang.interpreter.backends.wasm.state.position import POSITION
from cardlang.interpreter.backends.wasm.state.tables import COUNTS
from cardlang.interpreter.backends.wasm.wat import NONE
from cardlang.interpreter.playouts.outcomes import TrialGame
from cardlang.interpreter.state.program import Program

_DECISIONS_APART = 10  # The rest of a deal is played out once in so many decisions.


def _names(program: Program) -> list[str]:
    return [*program.actions, "pass"]


def _prepared(program: Program, weights: Mapping[str, float], seed: int = 0) -> Machine:
    """It has no game under way."""
    machine, names = machine_for(program), _names(program)
    machine.write(STREAMS, [seed] * (PLAYING + 1))
    machine.write(trial_games.WEIGHTS, array("q", array("d", [weights.get(name, 1) for name in names]).tobytes()))
    machine.write(trial_games.IS_TRIED, [False] * len(names))
    machine.write(trial_games.HAS_PAID, [False] * len(names))
    machine.set(POSITION, to_move=0)
    return machine


def _is_waiting(machine: Machine, seed: int) -> bool:
    """Starts a game unless one is under way, and says whether there is a move to make."""
    if not machine.get(POSITION, "to_move"):
        machine.function(trial_games.start_trial_game)(seed)
    return bool(machine.get(POSITION, "to_move"))


def _play_past_faults(program: Program, rounds: int, one_round: Callable[[Machine, int], None]) -> None:
    with suppress(Trap):
        machine = _prepared(program, {})
        for seed in range(rounds):
            try:
                one_round(machine, seed)
            except Trap:
                machine.set(POSITION, to_move=0)


def steps_taken(program: Program, decisions: int) -> int:
    """The steps of so many setups and moves. One that faults counts as 0."""
    costs = []

    def measure(machine: Machine, seed: int) -> None:
        if machine.get(POSITION, "to_move"):
            costs.append(machine.function(trial_games.make_trial_move)())
        else:
            costs.append(machine.function(trial_games.start_trial_game)(seed))

    _play_past_faults(program, decisions, measure)
    return sum(costs)


def are_deals_shorter(program: Program, decisions: int, length: int) -> bool:
    """Whether, all through so many decisions, the deal is scored in fewer than `length` more."""
    try:
        machine = _prepared(program, {})
        for number in range(decisions):
            if _is_waiting(machine, number):
                if number % _DECISIONS_APART == 0 and machine.function(trial_games.rest_of_deal)(length) >= length:
                    return False
                machine.function(trial_games.make_trial_move)()
    except Trap:
        return False
    return True


def choices_that_hang_on_rivals(program: Program, choices: int) -> int:
    """How many of so many choices score by what the rivals chose. It is 0 unless all are made `at once`."""
    count = 0
    try:
        machine = _prepared(program, {})
        for number in range(choices):
            hangs = machine.function(trial_games.hangs_on_rivals)() if _is_waiting(machine, number) else NONE
            if hangs == NONE:
                return 0
            count += hangs
    except Trap:
        return 0
    return count


def anytime_gains(program: Program, decisions: int) -> dict[str, bool]:
    """For each `anytime` action that could be tried in so many decisions, whether it ever gained something at once."""
    gains: dict[str, bool] = {}

    def try_actions(machine: Machine, seed: int) -> None:
        if _is_waiting(machine, seed):
            try:
                machine.function(trial_games.try_anytime_actions)()
            finally:
                flags = zip(machine.read(trial_games.IS_TRIED), machine.read(trial_games.HAS_PAID), strict=True)
                gains.update(
                    {name: bool(paid) for name, (tried, paid) in zip(_names(program), flags, strict=True) if tried}
                )
            machine.function(trial_games.make_trial_move)()

    _play_past_faults(program, decisions, try_actions)
    return gains


def weighted_game(
    program: Program, seed: int, weights: Mapping[str, float], luck: int, longest: int
) -> TrialGame | None:
    """`weights` multiplies the chances of the actions that it names, and `luck` seeds the players. None is a fault."""
    try:
        machine = _prepared(program, weights, luck)
        machine.function(trial_games.start_trial_game)(seed)
        while not machine.function(trial_games.play_trial_game)(longest):
            pass
        machine.function(trial_games.measure_final_lead)()
    except Trap:
        return None
    taken = dict(zip(_names(program), machine.read(machine.get(COUNTS, "moves")), strict=True))
    is_lost = machine.get(POSITION, "scores") != NONE and not machine.get(POSITION, "winners")
    return TrialGame(taken, is_lost, machine.read_floats(VALUES)[0])
