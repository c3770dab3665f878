"""Plays one deal in cardlang and in OpenSpiel at once, so that each engine's bots see their own kind of state.

The two games of Hearts have the same rules. Those of Gin Rummy differ in three ways:

- After a knock OpenSpiel's players lay out their own melds. Here cardlang does it for both, as well as can be done.
- OpenSpiel lets a player discard the card just taken. If its bot does so, the deal has no result.
- OpenSpiel voids a deal once 50 discards have been taken, and cardlang after 80 turns. Whichever is first applies.
"""

import time

from players.gin_rummy import RANKS as ACE_LOW
from players.hearts import RANKS as ACE_HIGH
from players.player import card_with, values

import cardlang
from games import load

HEARTS_CARDS = [{"rank": rank, "suit": suit} for rank in ACE_HIGH for suit in ("clubs", "diamonds", "hearts", "spades")]
GIN_CARDS = [{"rank": rank, "suit": suit} for suit in ("spades", "clubs", "diamonds", "hearts") for rank in ACE_LOW]
GIN_ACTIONS = {"take": 52, "draw": 53, "pass": 54, "knock": 55}
PASS_LEFT = 1
EXPLORATION = 13  # This is half of the range of a deal's scores.


def hearts(setup, seed, bots, simulations):
    """The scores, and the processor time used by ISMCTS, which takes the seats that `bots` lacks."""
    import pyspiel

    ours, game = load(setup).start(seed), pyspiel.load_game("hearts")
    hands = _piles(ours, "hand", HEARTS_CARDS)
    theirs = _hearts_dealt(game, hands)
    rollouts, best = pyspiel.RandomRolloutEvaluator(1, seed % 2**31), pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    ismcts, seconds = pyspiel.ISMCTSBot(seed % 2**31, rollouts, EXPLORATION, simulations, -1, best), 0.0
    for turn in range(4 + 52):
        seat, is_pass = theirs.current_player(), turn < 4
        if seat in bots:
            move = _as_dict(bots[seat].choose(ours, seat))
            cards = move["args"]["gift"] if is_pass else [move["args"]["card"]]
            _apply(theirs, *(HEARTS_CARDS.index(values(card)) for card in cards))
        else:
            began = time.process_time()
            actions = _ismcts_pass(ismcts, game, hands[seat:] + hands[:seat]) if is_pass else [ismcts.step(theirs)]
            seconds += time.process_time() - began
            _apply(theirs, *actions)
            cards = [card_with(HEARTS_CARDS[action]) for action in actions]
            move = _move(seat, "pass_three", gift=cards) if is_pass else _move(seat, "play", card=cards[0])
        ours.apply(move)
    _agree("the scores", list(ours.result.scores), [26 - spared for spared in theirs.returns()])
    return ours.result.scores, seconds


def _hearts_dealt(game, hands):
    state = game.new_initial_state()
    _apply(state, PASS_LEFT, *(card for cards in zip(*hands, strict=True) for card in cards))
    return state


def _ismcts_pass(ismcts, game, hands):
    """The pass of the first hand.

    ISMCTS can crash if others have passed before it. All pass unseen, so it loses nothing by always choosing first.
    """
    state = _hearts_dealt(game, hands)
    for _ in range(3):
        _apply(state, ismcts.step(state))
    return state.history()[-3:]


def gin_rummy(setup, seed, our_seat, bot):
    """The scores of a deal between `bot` and SimpleGinRummyBot, or None if that made a move which we forbid."""
    import pyspiel

    game = pyspiel.load_game("gin_rummy")
    ours, theirs = load(setup).start(seed), game.new_initial_state()
    simple = pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), 1 - our_seat)
    first, second = _piles(ours, "hand", GIN_CARDS)
    (stock,), (upcard,) = _piles(ours, "deck", GIN_CARDS), _piles(ours, "discards", GIN_CARDS)
    _apply(theirs, *first, *second, *upcard)
    taken = None
    while not ours.is_over:
        seat = ours.to_move[0]
        if theirs.is_terminal():
            return [0, 0]
        _agree("who is to move", seat, theirs.current_player())
        is_last_chance = len(stock) == 2 and GIN_ACTIONS["pass"] in theirs.legal_actions()
        if seat == our_seat:
            move = _as_dict(bot.choose(ours, seat))
            _apply(theirs, *_gin_actions(move, is_last_chance))
        else:
            move = _simple_move(simple, theirs, is_last_chance)
            if move["args"] and values(move["args"]["card"]) == taken:
                return None
        taken = GIN_CARDS[_piles(ours, "discards", GIN_CARDS)[0][-1]] if move["action"] == "take" else None
        ours.apply(move)
        if move["action"] == "knock":
            for each in ours.to_move:
                ours.apply(_move(each, "go_on"))
        elif theirs.is_chance_node():
            _apply(theirs, stock.pop())
    return ours.result.scores


def _gin_actions(move, is_last_chance):
    """OpenSpiel's knock comes before its discard. With two cards left in the deck, it also takes the last discard."""
    if move["action"] == "knock":
        return []  # OpenSpiel has no more to do in this deal.
    if move["action"] == "discard":
        return [GIN_CARDS.index(values(move["args"]["card"]))]
    return [GIN_ACTIONS["knock" if is_last_chance and move["action"] == "take" else move["action"]]]


def _simple_move(simple, theirs, is_last_chance):
    seat, has_knocked = theirs.current_player(), theirs.history()[-1] == GIN_ACTIONS["knock"]
    _apply(theirs, action := simple.step(theirs))
    if action < len(GIN_CARDS):
        return _move(seat, "knock" if has_knocked else "discard", card=card_with(GIN_CARDS[action]))
    if action == GIN_ACTIONS["knock"]:
        return _move(seat, "take") if is_last_chance else _simple_move(simple, theirs, False)
    return _move(seat, next(name for name, number in GIN_ACTIONS.items() if number == action))


def _piles(state, name, cards):
    zones = state.view(cardlang.REFEREE).to_dict()["zones"]
    return [[cards.index(face["values"]) for face in zone["cards"]] for zone in zones if zone["name"] == name]


def _move(seat, action, **args):
    return {"seat": seat, "action": action, "args": args}


def _as_dict(move):
    return move if isinstance(move, dict) else move.to_dict()


def _apply(theirs, *actions):
    for action in actions:
        _agree(f"whether action {action} is legal", True, action in theirs.legal_actions())
        theirs.apply_action(action)


def _agree(what, ours, theirs):
    if ours != theirs:
        raise RuntimeError(f"The engines disagree on {what}: cardlang has {ours}, and OpenSpiel has {theirs}.")
