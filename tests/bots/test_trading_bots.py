"""How bots trade, and that trying a trade tells a seat nothing."""

from collections import Counter
from itertools import islice

import pytest
from helpers import ROOT, loaded, move, view

import cardlang
from cardlang.analysis.play_game import bots_moves, play
from cardlang.interpreter.moves import plain_moves
from cardlang.interpreter.sampling.preview import preview

EXAMPLES = ROOT / "examples"


def bean(name):
    return {"type": "Bean", "values": {"name": name}}


@pytest.fixture
def trading(start_game):
    """Seat 0 is active, with these turned up. Seat 1 grows five blue and two red, and all hold these hands."""

    def arrange(market, hands):
        def put(names, zone):
            return [f"  move first(deck where it is Bean({name})) to {zone}" for name in names]

        lines = ['variant "Set piece" of bohnanza', "replace phase setup:", "  move Bean to deck"]
        lines += (
            put(market, "market")
            + put(["blue"] * 5, "first(seat(2).fields)")
            + put(["red"] * 2, "last(seat(2).fields)")
        )
        lines += put(["soy"] * 3, "first(seat(1).fields)") + put(["chili"] * 4, "last(seat(1).fields)")
        for seat, hand in enumerate(hands, 1):
            lines += put(hand, f"seat({seat}).hand")
        lines += ["  shuffle deck", "remove phase planting", "remove phase turn_up"]
        return start_game("\n".join(lines), players=3)

    return arrange


def answer(state, give, want):
    state.apply(move(0, "offer", partner=1, give=[{"face": bean(name)} for name in give], want=[*map(bean, want)]))
    return cardlang.bot("normal", seed=1).choose(state, 1)


def test_a_good_offer_is_taken(trading):
    assert answer(trading(["blue"], [[], ["stink"], []]), ["blue"], ["stink"]).action == "accept"


@pytest.mark.parametrize(
    ("give", "want"),
    [(["stink"], []), ([], ["blue"]), (["stink"], ["blue"]), ([], ["soy"])],
    ids=["a gift that ruins a field", "begging for what it needs", "both", "a coin for a rival, for next to nothing"],
)
def test_a_bad_offer_is_refused(trading, give, want):
    assert answer(trading(["stink"], [[], ["blue", "soy"], []]), give, want).action != "accept"


def test_it_offers_what_you_need_for_what_it_needs(trading):
    state = trading(["blue", "garden"], [[], ["green", "soy"], []])
    args = cardlang.bot("normal", seed=1).choose(state, 1).to_dict()["args"]
    assert ([card["face"]["label"] for card in args["give"]], [face["label"] for face in args["want"]]) == (
        ["soy"],
        ["blue"],
    )


def test_it_neither_repeats_itself_nor_buries_one_who_declines_everything():
    state, bots = loaded("bohnanza", 5).start(seed=2), [cardlang.bot("normal", seed) for seed in range(5)]
    offers, seen = Counter(), 0
    for _ in range(400):
        seat = state.to_move[-1]
        in_trade = view(state, 0)
        state.apply(move(0, "pass") if seat == 0 and in_trade["trade"] else bots[seat].choose(state, seat))
        assert sum(0 in offer["to"] and 0 not in offer["declined"] for offer in in_trade["offers"]) <= 3
        events = state.events(0, seen)
        seen += len(events)
        for event in events:
            if event["kind"] == "trading":
                offers.clear()
            elif event["kind"] == "decline" and event["seat"] == 0:
                offers[repr(event["offer"] | {"id": None})] += 1
        assert max(offers.values(), default=0) <= 1
        if state.is_over:
            break
    assert any(event["kind"] == "decline" and event["seat"] == 0 for event in state.events(0))


def test_normal_bots_make_deals_and_out_earn_random_ones_whoever_is_asked_first():
    game = loaded("bohnanza", 4)
    state, bot, deals = game.start(seed=1), cardlang.bot("normal", seed=1), 0
    while not state.is_over:
        chosen = bot.choose(state, state.to_move[0])
        deals += chosen.action == "accept"
        state.apply(chosen)
    assert deals >= 15
    assert sum(state.result.scores) >= 1.5 * max(
        sum(play(game, ["random"] * 4, seed).result.scores) for seed in range(5)
    )


def test_bots_trade_by_playouts_in_a_game_without_a_hint():
    game = cardlang.load(EXAMPLES / "night-market.game", 4)
    assert game._program.hint is None
    state = game.start(seed=1)
    for chosen in bots_moves(state, ["normal"] * 4, 1):
        state.apply(chosen)
        if chosen.action == "accept":
            return
    pytest.fail("The game ended without a deal.")


def attempts(state, seat):
    """The answer to all that a seat might try in a trade."""
    mine = view(state, seat)
    tries = [
        move(seat, "offer", partner=p, give=[], want=[f] * n)
        for p in (None, 0, 1, 2)
        for f in mine["game"]["faces"]
        for n in (1, 3)
    ]
    tries += [
        move(seat, "offer", give=[{"face": f, "zone": "hand", "owner": o, "position": 0}])
        for f in mine["game"]["faces"]
        for o in range(3)
    ]
    tries += [
        move(seat, "accept", offer=offer["id"], give=[{"face": f} for f in offer["want"]]) for offer in mine["offers"]
    ]
    answers = []
    for attempt in tries:
        clone = state.clone()
        try:
            clone.apply(attempt)
            answers.append((clone.to_move, view(clone, seat)["zones"], clone.legal_moves(seat)))
        except cardlang.IllegalMove as refusal:
            answers.append(str(refusal))
    position = state._position
    return answers, [preview(position, plain_moves.read(position, item.to_dict())) for item in state.legal_moves(seat)]


@pytest.mark.parametrize("seat", [0, 2])
def test_nothing_that_a_seat_tries_tells_what_another_hand_holds(trading, seat):
    states = [trading(["blue", "garden"], [["red"], hand, ["soy"]]) for hand in (["soy", "soy"], ["stink", "green"])]
    for state in states:
        state.apply(move(0, "offer", partner=None, give=[{"face": bean("blue")}], want=[bean("soy")]))
    assert states[0].legal_moves(1) != states[1].legal_moves(1)
    assert attempts(states[0], seat) == attempts(states[1], seat)
    assert len({cardlang.bot("normal", seed=1).choose(state, seat) for state in states}) == 1


def test_it_never_plants_over_a_crop_while_a_field_is_empty():
    state = loaded("bohnanza-duel").start(seed=3)
    for chosen in islice(bots_moves(state, ["normal"] * 2, 3), 60):
        fields = [z for z in view(state)["zones"] if z["name"] == "fields" and z["owner"] == chosen.seat]
        if chosen.action == "plant" and any(field["count"] == 0 for field in fields):
            args = chosen.to_dict()["args"]
            crop = fields[args["field"]["pile"]]["cards"][:1]
            assert crop in ([], [args["bean"]["face"]])
        state.apply(chosen)
