"""Words the statements that take one sentence, wherever they stand."""

from __future__ import annotations

from typing import assert_never

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.components import Track
from cardlang.dsl.ir.expressions import Expr, Wording
from cardlang.dsl.ir.statements import Stmt
from cardlang.dsl.rule_sheet.language.text import capital
from cardlang.dsl.rule_sheet.language.vocabulary import named, possessive, says
from cardlang.dsl.rule_sheet.phrases import groups
from cardlang.dsl.rule_sheet.phrases.conditions import marked
from cardlang.dsl.rule_sheet.phrases.expressions import Phrases
from cardlang.dsl.rule_sheet.phrases.folding import builtin_of, is_always
from cardlang.dsl.rule_sheet.phrases.names import (
    card_group,
    constant,
    holders,
    track_name,
    zone_name,
)
from cardlang.dsl.types import FLAG, NUMBER


def sentence_for(words: Phrases, step: Stmt) -> str:
    match step:
        case st.CloseDeal():
            return _("The cards change hands.")
        case st.Move(ex.Pattern() as pattern, target, to_bottom) if pattern.type.inner:
            template = _("Put {cards} under {pile}") if to_bottom else _("Put {cards} into {pile}")
            return template.format(cards=words.of(pattern), pile=words.of(target))
        case st.Move(ex.Apply(operators.FROM_THE_END, [source, count, at_most, _order])):
            text = _move_from_a_list(words, step, source, words.of(count))
            return _("{step} (or as many as there are)", step=text) if is_always(at_most, True) else text
        case st.Move():
            return _("Move {cards} to {pile}", cards=words.cards(step.cards), pile=_destination(words, step))
        case st.MoveTop():
            text = move_from_the_top(words, step)
            return _("{step} (or as many as there are)", step=text) if step.at_most else text
        case st.Deal(count, origin, zone):
            return _(
                "Deal {cards} from {origin} to each player's {zone}",
                cards=card_group(None).counted(words.of(count)),
                origin=words.of(origin),
                zone=zone_name(zone),
            )
        case st.Swap(first, second):
            return _("Swap the cards in {first} with those in {second}", first=words.of(first), second=words.of(second))
        case st.DoEffect(card, player):
            if (whom := words.of(player)) == _("you"):
                return _("Carry out the effect of {card}", card=words.of(card))
            return _("Have {player} carry out the effect of {card}", card=words.of(card), player=whom)
        case st.Eliminate(players, is_out):
            if (whom := words.of(players)) == _("you"):
                return _("You drop out of the game") if is_out else _("You come back into the game")
            template = _("Put {players} out of the game") if is_out else _("Bring {players} back into the game")
            return template.format(players=whom)
        case st.RevealTrack(track, holder, audience):
            return _(
                "Show {cards} to {players}",
                cards=words.held(track_name(track), holder),
                players=_audience(words, audience),
            )
        case st.Shuffle(pile):
            return _("Shuffle {pile}", pile=words.of(pile))
        case st.Reveal(cards, audience):
            return _("Show {cards} to {players}", cards=words.cards(cards), players=_audience(words, audience))
        case st.Clue():
            return _clue(words, step)
        case st.Turn(cards, face_up):
            text = words.cards(cards)
            return _("Turn {cards} face up", cards=text) if face_up else _("Turn {cards} face down", cards=text)
        case st.AddPile(pile):
            return _("Start {pile}", pile=words.of(pile))
        case st.Say(wording, values):
            folded: dict[str | Expr, Expr] = dict(zip(wording.values, values, strict=True))
            text = words.wording(Wording([folded.get(part, part) for part in wording.shown]))
            if step.audience and (whom := words.of(step.audience)) != _("everyone"):
                return _("In private, to {players}: “{text}”", players=whom, text=capital(text))
            return _("Announce: “{text}”", text=capital(text))
        case st.Let(variable, value):
            name = words.variable(variable)
            name = name if "“" in name else f"“{name}”"
            return _("Note {value}, and call this {name}", value=words.of(value), name=name)
        case st.SetTrack(track, holder, value):
            return _set(words, track, holder, value)
        case st.AddToTrack(track, holder, value):
            return _add(words, words.held(track_name(track), holder), value)
        case st.Reset(track):
            return _reset(words, step)
        case st.SetActive(ex.Apply(builtins.FOLLOWING, [ex.Apply(operators.ACTIVE)])):
            return _("The turn passes to the next player")
        case st.SetActive(player):
            if isinstance(player, ex.Conditional | ex.Ranked):
                return _("The active player is now {player}", player=words.of(player))
            return says(_("{a} becomes the active player"), words.of(player))
        case st.GiveTurn(player):
            return _("The next turn goes to {player}", player=words.of(player))
        case st.ReverseTurns():
            return _("The direction of play is reversed.")
        case st.Wins(players):
            winners = words.of(players)
            if winners == _("everyone"):
                return _("The game ends at once, and everyone wins")
            if winners == _("nothing"):
                return _("The game ends at once, and everyone loses")
            return _("The game ends at once, won by {players}", players=winners)
        case st.EndTurn():
            return _("The turn ends at once.")
        case st.EndGame():
            return _("The game ends at once.")
        case st.Arrange() | st.Put() | st.Start() | st.StartGame() | st.TryMove() | st.Expect():
            raise AssertionError("A sheet does not describe scenarios.")
        case st.Do() | st.If() | st.For() | st.Repeat() | st.RepeatUntil() | st.TakeTurns() | st.Stop():
            raise AssertionError("`Steps` words what decides the order of steps.")
        case st.Decision() | st.Trade():
            raise AssertionError("`Steps` words what players are asked.")
    assert_never(step)


def move_from_the_top(words: Phrases, move: st.MoveTop) -> str:
    return _(
        "Move {cards} from the top of {origin} to {pile}",
        cards=card_group(None).counted(words.of(move.count)),
        origin=words.of(move.origin),
        pile=_destination(words, move),
    )


def _move_from_a_list(words: Phrases, move: st.Move, source: Expr, number: str) -> str:
    pile = _destination(words, move)
    if not number.isdecimal():
        template = _("Move {cards} from the end of {origin} to {pile}")
        return template.format(cards=card_group(None).counted(number), origin=words.operand(source), pile=pile)
    cards = words.group(source).one(groups.LAST) if number == "1" else words.of(move.cards)
    if isinstance(source, ex.Pattern):
        cards = words.group(source).counted(number)
    return _("Move {cards} to {pile}", cards=cards, pile=pile)


def _destination(words: Phrases, move: st.Move | st.MoveTop) -> str:
    pile = words.of(move.target)
    return _("the bottom of {pile}", pile=pile) if move.to_bottom else pile


def _audience(words: Phrases, audience: Expr | None) -> str:
    return words.of(audience) if audience else _("everyone")


def _clue(words: Phrases, clue: st.Clue) -> str:
    question, whom = clue.question, _audience(words, clue.audience)
    cards, group = words.cards(clue.cards), words.group(clue.cards)
    if isinstance(question, ex.Column) and ex.is_read_of(question.subject, clue.card):
        return _("Tell {players} the {column} of {cards}", players=whom, column=named(question.name), cards=cards)
    with words.item(clue.card, group):
        each, fact = group.one(groups.EACH), words.clause(question)
    return _("For {each}, tell {players} whether {fact}", each=each, players=whom, fact=fact)


def _reset(words: Phrases, step: st.Reset) -> str:
    track = step.track
    if not track.per:
        return _set(words, track, None, ex.Const(track.initial, type=track.type, span=step.span))
    whose = possessive(holders(track).one(groups.EVERY), track_name(track))
    if track.initial is False:
        return _("Clear {marks}", marks=whose)
    return _("Set {track} back to {value}", track=whose, value=constant(track.initial, track.type, words.rules))


def _set(words: Phrases, track: Track, holder: Expr | None, value: Expr) -> str:
    if isinstance(value, ex.Const) and value.value is None:
        return _("Clear {marks}", marks=words.held(track_name(track), holder))
    if track.type != FLAG or not isinstance(value, ex.Const):
        return _("Set {track} to {value}", track=words.held(track_name(track), holder), value=words.compared(value))
    return _("From now on, {fact}", fact=marked(words, track, holder, not value.value))


def _add(words: Phrases, target: str, value: Expr) -> str:
    text = words.of(value)
    is_below_zero = isinstance(value, ex.Const) and value.type == NUMBER and value.value < 0
    if is_below_zero or builtin_of(value) is operators.NEGATIVE:
        minus = _("minus {0}").format("")
        return _("Take {value} from {track}", value=text.removeprefix("-").removeprefix(minus), track=target)
    if len(text) < 30:
        return _("Add {value} to {track}", value=text, track=target)
    return _("Add to {track}: {value}", track=target, value=text)
