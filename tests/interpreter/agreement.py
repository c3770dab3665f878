"""Plays a game on both back ends in step, and compares their positions and legal moves after every move."""

from itertools import islice

import cardlang
from cardlang.analysis.play_game import bots_moves
from cardlang.interpreter.backends.wasm.calls import Trap
from cardlang.interpreter.backends.wasm.machine import machine_for
from cardlang.interpreter.backends.wasm.playouts import moves, random_games
from cardlang.interpreter.backends.wasm.state import heap, position
from cardlang.interpreter.backends.wasm.translation.positions import PositionEncoder
from cardlang.interpreter.backends.wasm.wat import LIST_TAG
from cardlang.interpreter.moves import make_move

_DERIVED = {"opener", "is_settled", "is_following", "stack", "pending", "market"}


def decoded(word, read):
    """A word as nested lists, down to the game's own constants, which stay as their addresses."""
    items = read(word) if word >> 59 == LIST_TAG >> 59 else None
    return word if items is None else [decoded(item, read) for item in items]


def _facts(snapshot, read):
    record, *lists = (read(part) for part in read(snapshot))
    facts = dict(zip(position.Position.fields(), record, strict=True))
    parts = [name for part in position.PARTS[1:] for name, value in vars(position).items() if value is part]
    facts |= {name: [*items] for name, items in zip(parts, lists, strict=True)}
    for name in ("PILES", "ROWS", "TRACKS", "CLUES"):
        facts[name] = [decoded(item, read) for item in facts[name]]
    if (pending := facts["pending"]) != -1:
        decision, _, parameters, _, sealed = read(pending)
        sealed = [(read(move)[0], decoded(read(move)[1], read)) for move in read(sealed)]
        facts["decision"] = decision, [some for some in decoded(parameters, read) if some], sealed
    if (market := facts["market"]) != -1:
        trade, *rest, _ = read(market)
        facts["trade"] = trade, [decoded(word, read) for word in rest]
    facts["scores"] = decoded(facts["scores"], read)
    return {name: value for name, value in facts.items() if name not in _DERIVED}


def _encoded(machine, encode):
    """Encodes something of Python's far from the machine's heap. It gives the address and a way to read lists."""
    encoder = PositionEncoder(LIST_TAG + (1 << 40), machine.tables)
    address = encode(encoder)

    def read(word):
        at = (word - encoder.start) // 8
        return encoder.words[at + 1 : at + 1 + encoder.words[at]] if at >= 0 else machine.read(word)

    return address, read


def assert_same_position(machine, s):
    ours = _facts(machine.function(heap.snapshot)(), machine.read)
    theirs = _facts(*_encoded(machine, lambda encoder: encoder.snapshot(s)))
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
    address, read = _encoded(machine, lambda encoder: encoder.list([*map(encoder.move, theirs)]))
    assert ours == [_move(move, read) for move in read(address)]
    return True


def _positions(game, seed, length):
    """Those of the random bots' game. None stands for a fault."""
    try:
        state = game.start(seed)
        yield state._position
        for move in islice(bots_moves(state, ["random"] * game.players, seed), length):
            state.apply(move)
            yield state._position
    except cardlang.RuleError:
        yield None


def assert_agree(game, seed, length, reload_every=17):
    """Returns the number of moves. Now and then the machine goes on from Python's position, which tests loading."""
    machine, made = machine_for(game._program), 0
    machine.set(random_games.SERIES, is_watched=False)
    for made, s in enumerate(_positions(game, seed, length)):
        try:
            if made:
                while not machine.function(random_games.play_on)(made):
                    pass
            else:
                machine.function(random_games.start_random_game)(seed)
        except Trap:
            assert s is None, f"Only WebAssembly fails, at move {made}."
            break
        assert s is not None, f"Only Python fails, at move {made}."
        assert_same_position(machine, s)
        if made % reload_every == reload_every - 1:
            machine.load(s)
        if not all(
            assert_same_moves(machine, s, seat)
            for seat in {*(s.pending.seats if s.pending else ()), made % game.players}
        ):
            break
    return made
