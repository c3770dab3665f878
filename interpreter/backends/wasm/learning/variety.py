"""Keeps a policy in practice from settling too soon, by gradients that are added to those of its results.

They are in units of the usual advantage. `exploring` falls from 1 to 0 in the course of practice.
"""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.learning.policy import CHANCES, LOGITS, MOST_RATED, PRIOR_LOGITS
from cardlang.interpreter.backends.wasm.state.position import Move
from cardlang.interpreter.backends.wasm.state.tables import MEMORY
from cardlang.interpreter.backends.wasm.subset.language import List

# Entropy keeps moves that are about as good mixed, and makes the policy settle on a mixture where it would cycle.
_ENTROPY, _EARLY_ENTROPY = 0.04, 0.08
# These bring back moves, and whole actions, that have died out. One may pay only once the rest is played well.
_FOR_RARE_MOVES, _FOR_RARE_ACTIONS = 0.03, 0.06
_CENTRING = 0.01  # With no pass to hold them in place, all the logits could drift together.
PULLS = MEMORY.list(float, MOST_RATED)


def pull_toward_variety(moves: List[Move], exploring: float) -> None:
    """Fills in `PULLS` for the moves that were last rated."""
    mean, actions, has_a_pass = 0.0, 0, False
    for index, move in enumerate(moves):
        mean += CHANCES[index] * (LOGITS[index] - PRIOR_LOGITS[index])
        actions += index == 0 or move.action != moves[index - 1].action
        has_a_pass |= move.action is None
    entropy = _ENTROPY + _EARLY_ENTROPY * exploring * exploring
    centring = 0.0 if has_a_pass else -_CENTRING * max(-10.0, min(mean, 10.0))
    of_its_action = 0.0
    for index, chance in enumerate(CHANCES):
        if index == 0 or moves[index].action != moves[index - 1].action:
            of_its_action = _chance_of_the_action(moves, index)
        for_the_move = _FOR_RARE_MOVES * (1 / len(moves) - chance)
        for_the_action = _FOR_RARE_ACTIONS * (1 / actions - of_its_action) * chance / of_its_action
        toward_the_prior = entropy * (mean - LOGITS[index] + PRIOR_LOGITS[index])
        PULLS[index] = chance * (toward_the_prior + centring) + exploring * (for_the_move + for_the_action)


def _chance_of_the_action(moves: List[Move], first: int) -> float:
    index, chance = first, 0.0
    while index < len(moves) and moves[index].action == moves[first].action:
        index, chance = index + 1, chance + CHANCES[index]
    return chance
