"""Has bots practise a game, once. What they learn is kept with the game, and in the user's cache."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from cardlang.dsl import disk_cache
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.interpreter.state.program import Program

if TYPE_CHECKING:
    from cardlang.interpreter.backends.wasm.policies import Policy

# It is told the share of the work that is done, often. It may raise an exception, which gives the practice up.
Report = Callable[[float], None]

_WORK = 2_000_000_000  # This many steps take a few seconds.
_MOST_CACHED = 200
_locks: WeakKeyDictionary[Program, threading.Lock] = WeakKeyDictionary()


def has_practised(game: GameInfo) -> bool:
    return game._program.policy is not None or game._program.is_left_to_python


def policy_of(game: GameInfo, report: Report = lambda share: None) -> Policy | None:
    """It waits if another thread is practising this game. It gives None for a game that WebAssembly cannot run."""
    program = game._program
    with _locks.setdefault(program, threading.Lock()):
        if not has_practised(game):
            program.policy = _policy_for([program], report)
    policy: Policy | None = program.policy
    return policy


def practise_together(games: Sequence[GameInfo], report: Report) -> bytes | None:
    """Learns one policy for several sets of rules, so that the same players can try each. See `adopt`."""
    policy = _policy_for([game._program for game in games], report)
    return policy and policy.to_bytes()


def adopt(game: GameInfo, learned: bytes) -> None:
    from cardlang.interpreter.backends.wasm.policies import Policy

    game._program.policy = Policy.from_bytes(learned)


def _work() -> int:
    """`CARDLANG_PRACTICE` is a percentage of the usual work."""
    with suppress(KeyError, ValueError, OverflowError):
        return max(int(_WORK * float(os.environ["CARDLANG_PRACTICE"]) / 100), 1)
    return _WORK


def _policy_for(programs: list[Program], report: Report) -> Policy | None:
    from cardlang.interpreter.backends.wasm import practice  # It is slow to import, and a table starts without it.
    from cardlang.interpreter.backends.wasm.calls import Trap
    from cardlang.interpreter.backends.wasm.policies import Policy

    work = _work() * len(programs)
    with suppress(Trap):
        version = practice.fingerprint(programs, work)
        name = f"policy-{version.hex()[:32]}"
        if stored := disk_cache.read(name, version):
            return Policy.from_bytes(stored)
        policy = practice.practised(programs, work, report)
        disk_cache.write(name, version, policy.to_bytes())
        disk_cache.prune("policy-*", _MOST_CACHED)
        return policy
    return None
