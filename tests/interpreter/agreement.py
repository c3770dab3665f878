"""Plays a game on both back ends in step, and compares their positions and legal moves after every move."""

from itertools import count, islice
from typing import NamedTuple

import pytest

import cardlang
from cardlang.analysis.play_game import bots_moves
from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.calls import Trap
from cardlang.interpreter.backends.wasm.machine import machine_for
from cardlang.interpreter.backends.wasm.playouts import moves
from cardlang.interpreter.backends.wasm.runtime import control_flow, decisions, trading
from cardlang.interpreter.backends.wasm.search import whole_games
from cardlang.interpreter.backends.wasm.state import heap, position
from cardlang.interpreter.backends.wasm.state.steps import STEPS, WORK
from cardlang.interpreter.backends.wasm.state.tables import COUNTS
from cardlang.interpreter.backends.wasm.translation.positions import PositionEncoder
from cardlang.interpreter.backends.wasm.wat import LIST_TAG, NONE
from cardlang.interpreter.moves import make_move

# Python has no `opener`, and the other two only save work.
_NOT_COMPARED = {"opener", "is_settled", "is_following"}
_STEPS_OF_SLACK = 50


def decoded(word, read):
    """A word as nested lists."""
    return [decoded(item, read) for item in read(word)] if word >> 59 == LIST_TAG >> 59 else word


class _Reader:
    """Gives a position as plain data. It leaves out caches, and the values in a scope that a block does not take."""

    def __init__(self, machine, read):
        self._read, self._program = read, machine.tables.module.program
        self._arities = {number: function.arity for function, number in machine.tables.module.numbers.items()}
        self._scopes = {machine.tables.source(source): source.again.arity for source in self._program.decisions}

    def facts(self, snapshot):
        record, *lists = (self._read(part) for part in self._read(snapshot))
        facts = dict(zip(position.Position.fields(), record, strict=True))
        parts = [name for part in position.PARTS[1:] for name, value in vars(position).items() if value is part]
        facts |= {name: [*items] for name, items in zip(parts, lists, strict=True)}
        for name in ("PILES", "ROWS", "TRACKS", "CLUES"):
            facts[name] = [decoded(item, self._read) for item in facts[name]]
        facts["scores"] = decoded(facts["scores"], self._read)
        facts["stack"] = [*self._frames(facts["stack"])]
        facts["pending"], facts["market"] = self._decision(facts["pending"]), self._market(facts["market"])
        return {name: value for name, value in facts.items() if name not in _NOT_COMPARED}

    def _fields(self, of, address):
        return dict(zip(of.fields(), self._read(address), strict=True))

    def _scope(self, values, count):
        return [decoded(word, self._read) for word in self._read(values)[:count]]

    def _frames(self, address):
        while address != NONE:
            frame = self._fields(position.Frame, address)
            block, address = frame["block"], frame["below"]
            if block in (decisions.ask_again, trading.resume_market):
                waiting, seats = self._read(frame["values"])
                yield block, (self._decision if block == decisions.ask_again else self._market)(waiting), seats
            # Python looks at the triggers even in a game that has none.
            elif block != control_flow.check_triggers or self._program.when_true:
                yield block, self._scope(frame["values"], self._arities.get(block, 0))

    def _decision(self, address):
        if address == NONE:
            return None
        pending = self._fields(position.Pending, address)
        parameters = [some for some in decoded(pending["parameters"], self._read) if some]
        sealed = [_move(move, self._read) for move in self._read(pending["sealed"])]
        return (
            pending["decision"],
            self._scope(pending["values"], self._scopes[pending["decision"]]),
            parameters,
            sealed,
            pending["idle"],
        )

    def _market(self, address):
        if address == NONE:
            return None
        market = self._fields(position.Market, address)
        trade, _ = market.pop("trade"), market.pop("stock")
        return trade, {name: decoded(word, self._read) for name, word in market.items()}


def _encoded(machine, encode):
    """Encodes something of Python's far from the machine's heap. It gives the address and a way to read lists."""
    encoder = PositionEncoder(LIST_TAG + (1 << 40), machine.tables)
    address = encode(encoder)

    def read(word):
        at = (word - encoder.start) // 8
        return encoder.words[at + 1 : at + 1 + encoder.words[at]] if at >= 0 else machine.read(word)

    return address, read


def facts_in(machine):
    return _Reader(machine, machine.read).facts(machine.function(heap.snapshot)())


def facts_of(machine, s):
    snapshot, read = _encoded(machine, lambda encoder: encoder.snapshot(s))
    return _Reader(machine, read).facts(snapshot)


def assert_same_position(machine, s):
    ours, theirs = facts_in(machine), facts_of(machine, s)
    assert ours == theirs, {name: (ours.get(name), value) for name, value in theirs.items() if ours.get(name) != value}


def _move(address, read):
    action, values, is_anytime = read(address)
    return action, decoded(values, read), is_anytime


def assert_same_moves(machine, s, seat):
    try:
        theirs = make_move.legal(s, seat)
    except cardlang.RuleError:
        theirs = None
    try:
        ours = [_move(move, machine.read) for move in machine.read(machine.function(moves.legal_moves)(seat))]
    except Trap:
        assert theirs is None, "Only WebAssembly fails to list the moves."
        return False
    assert theirs is not None, "Only Python fails to list the moves."
    address, read = _encoded(machine, lambda encoder: encoder.list([*map(encoder.move, theirs)]))
    assert ours == [_move(move, read) for move in read(address)]
    return True


def positions(game, seed, length):
    """Those of the random bots' game. None stands for a fault."""
    try:
        state = game.start(seed)
        yield state._position
        for move in islice(bots_moves(state, ["random"] * game.players, seed), length):
            state.apply(move)
            yield state._position
    except cardlang.RuleError:
        yield None


class Outcome(NamedTuple):
    moves: int
    has_faulted: bool


def machine_positions(game, seed):
    """Yields the machine at each position of the random players' game, for as long as it is asked to."""
    machine = machine_for(game._program)
    machine.set(whole_games.SERIES, is_watched=False, quick_seats=0)
    machine.set(WORK, spent=0)
    machine.function(whole_games.start_game)(seed)
    for made in count(1):
        yield machine
        if not machine.get(position.POSITION, "to_move"):
            return
        machine.set(WORK, spent=0)
        machine.function(whole_games.play_on)(made)


def assert_agree(game, seed, length, reload_every=17):
    """Now and then the machine goes on from Python's position, which tests loading."""
    machine_for(game._program)  # A game that cannot be compiled must not pass for one that faults.
    ours = machine_positions(game, seed)
    for made, s in enumerate(positions(game, seed, length)):
        try:
            machine = next(ours)
        except Trap:
            assert s is None, f"Only WebAssembly fails, at move {made}."
            with pytest.raises(Trap):
                _played_straight_through(game, seed, made)
            return Outcome(made, True)
        assert s is not None, f"Only Python fails, at move {made}."
        assert_same_position(machine, s)
        paid, owed = machine.get(WORK, "spent"), (limits.STEPS - s.steps) * STEPS // limits.STEPS
        assert paid + _STEPS_OF_SLACK >= owed, f"Python would run out of steps first, at move {made}."
        if made % reload_every == reload_every - 1:
            machine.load(s)
        seats = {*(s.pending.seats if s.pending else ()), made % game.players}
        if not all(assert_same_moves(machine, s, seat) for seat in seats):
            return Outcome(made, True)
    counts = machine.read(machine.get(COUNTS, "moves")).tolist()
    assert_same_position(_played_straight_through(game, seed, made), s)
    assert machine.read(machine.get(COUNTS, "moves")).tolist() == counts
    return Outcome(made, False)


def _played_straight_through(game, seed, moves):
    """Unless it is stopped after every move, the game's own code answers most decisions."""
    machine = next(machine_positions(game, seed))
    while not machine.function(whole_games.play_on)(moves):
        pass
    return machine


def assert_no_card_is_lost(game, seed, most_moves):
    """Checks every position of a whole game in WebAssembly. Returns the machine at the end."""
    cards = len(game._program.rules.cards)
    for made, machine in enumerate(machine_positions(game, seed)):
        piles = machine.read(position.PILES)
        lying = sorted((card, pile) for pile, address in enumerate(piles) for card in machine.read(address))
        assert len(lying) == cards and lying == [*enumerate(machine.read(position.WHERE))]
        assert made < most_moves
    return machine
