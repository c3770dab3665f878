"""Translates the commands of the core, which change the position."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from cardlang.dsl.ir import operators
from cardlang.dsl.ir.components import Track
from cardlang.dsl.types import Type
from cardlang.interpreter.backends.wasm import wat
from cardlang.interpreter.backends.wasm.runtime import (
    card_movement,
    control_flow,
    hand_knowledge,
    seats,
    showing,
    tracks,
    trading,
)
from cardlang.interpreter.backends.wasm.state.position import TRACKS
from cardlang.interpreter.backends.wasm.translation import code
from cardlang.interpreter.backends.wasm.translation.builtins import is_plain
from cardlang.interpreter.backends.wasm.translation.expressions import Expressions
from cardlang.interpreter.backends.wasm.translation.module import Module
from cardlang.interpreter.lowering import core
from cardlang.interpreter.lowering.core import Command

# Each of these functions takes the same arguments as its command.
_CALLED: dict[Command, Callable[..., Any]] = {
    Command.SHUFFLE: card_movement.shuffle,
    Command.TURN: showing.turn,
    Command.ELIMINATE: seats.eliminate,
    Command.REVERSE_TURNS: control_flow.reverse_turns,
    Command.TAKE_TURN: control_flow.take_turn,
    Command.DROP_TURN: control_flow.drop_turn,
    Command.NEST: control_flow.nest,
}
# These can set off a `runs out` trigger, which may end the turn or the game.
_MOVING: dict[Command, Callable[..., Any]] = {
    Command.MOVE_CARDS: card_movement.move_cards,
    Command.MOVE_PILE: card_movement.move_pile,
    Command.MOVE_TOP: card_movement.move_top,
    Command.DEAL: card_movement.deal,
    Command.SWAP: card_movement.swap,
    Command.CLOSE_DEAL: trading.close_deal,
}
_ENDING: dict[Command, Callable[..., Any]] = {
    Command.END_TURN: control_flow.end_turn,
    Command.END_GAME: control_flow.end_game,
    Command.DECLARE_WINNERS: control_flow.declare_winners,
}


def item_width(module: Module, of: Type) -> int:
    """The most characters that one plain item of such a value takes to show."""
    return 1 if of.innermost.sort == "text" else module.layout.widths.get(of.innermost.sort, 8)


class Commands:
    def __init__(self, values: Expressions, leave_if: Callable[[str | None], str]) -> None:
        """`leave_if` gives the code that leaves the function on a condition, or else if the blocks are unwinding."""
        self._values, self._function, self._module, self._leave_if = values, values.function, values.module, leave_if

    def translated(self, statement: core.Perform) -> str:
        command, args, value, call = statement.command, statement.args, self._values.value, self._module.call
        if command in _CALLED:
            return call(_CALLED[command], *map(value, args))
        if command in _ENDING:
            return call(_ENDING[command], *map(value, args)) + self._leave_if("(i32.const 1)")
        if command in _MOVING:
            mover = _MOVING[command]
            if command is Command.MOVE_CARDS and isinstance(args[0], core.Primitive) and args[0].op is operators.ONE:
                mover, args = card_movement.move_card, (*args[0].args, *args[1:])
            elif command is Command.MOVE_CARDS and isinstance(args[0], core.Const):
                mover = card_movement.move_distinct_cards if len({*args[0].value}) == len(args[0].value) else mover
            return call(mover, *map(value, args)) + (self._leave_if(None) if self._module.program.when_empty else "")
        match command:
            case Command.SET_ACTIVE:
                return code.write("active", value(args[0])) + code.write("is_settled", wat.ZERO)
            case Command.GIVE_TURN:
                return code.write("next_turn", value(args[0]))
            case Command.SET_TRACK | Command.ADD_TO_TRACK:
                return self._change_track(args[0], args[1], is_added=command is Command.ADD_TO_TRACK)
            case Command.RESET_TRACK:
                assert isinstance(args[0], core.Const)
                return self._reset(args[0].value)
            case Command.NOTE_CHOICE:
                lots = self._function.new_list([*map(value, args[1:])])
                return wat.when(wat.is_true(code.read("marks")), call(hand_knowledge.note_choice, value(args[0]), lots))
            case Command.REVEAL:
                return call(showing.reveal, *map(value, args[:2]))  # The last argument serves only the log.
            case Command.REVEAL_TRACK:
                return "".join(f"(drop {value(given)})" for given in args)  # Working them out may fault.
            case Command.GIVE_CLUE:
                return self._give_clue(*args[:3])
            case Command.NOTE_REASON if self._values.draws_at_random(*args):
                return f"(drop {value(args[0])})"  # Python works the condition out again, and so draws again.
        # The rest serve only the log and the reports of faults.
        assert command in (*core.TELLING, Command.NOTE_REASON, Command.NOTE_LOOP)
        return ""

    def _change_track(self, slot: core.Expr, given: core.Expr, *, is_added: bool) -> str:
        if not (track := self._track_at(slot)):
            return wat.TRAP
        function, of = self._function, track.type
        (first, at), (second, new) = function.held(self._values.value(slot)), function.held(self._values.value(given))
        if not is_plain(of):
            change = tracks.add_to_list_track if is_added and of.inner else tracks.set_list_track
            return first + second + self._module.call(change, at, new, wat.Constant(item_width(self._module, of)))
        old = wat.load(wat.Constant(TRACKS), at)
        new = wat.add(old, new) if is_added else new
        third, new = function.held(code.bounded(function, new) if of.sort == "number" else new)
        if self._module.program.when_true:
            third += code.write(
                "is_settled", f"(i64.and {code.read('is_settled')} {wat.as_word(code.equal(old, new))})"
            )
        return first + second + third + wat.store(wat.Constant(TRACKS), at, new)

    def _track_at(self, slot: core.Expr) -> Track | None:
        """A slot is a constant, or is worked out from a constant: the first seat's slot, or a table of slots.

        The result is None for a track of a card type that has no cards.
        """
        known = slot.args[0] if isinstance(slot, core.Primitive) else slot
        assert isinstance(known, core.Const)
        first = next(iter(known.value.values()), None) if isinstance(known.value, dict) else known.value
        return None if first is None else self._module.layout.tracks[first][0]

    def _reset(self, track: Track) -> str:
        slots = self._module.layout.slots[track].values()
        each, is_per_card = item_width(self._module, track.type), bool(track.host_type)
        arguments = min(slots, default=0), len(slots), track.initial, each, is_per_card
        return self._module.call(tracks.reset_track, *map(self._module.constant, arguments))

    def _give_clue(self, cards: core.Expr, audience: core.Expr, question: core.Expr) -> str:
        assert isinstance(question, core.Lambda)
        held, value, call = self._function.held, self._values.value, self._module.call
        (first, about), (second, told) = held(value(cards)), held(value(audience))
        third, asked = held(call(showing.stand_ins_to_ask, about))
        may_be_none = wat.Constant(question.body.type.may_be_none)
        answers = self._values.mapped(asked, question)
        return first + second + third + call(showing.give_clue, about, told, asked, answers, may_be_none)
