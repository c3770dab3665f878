"""How bots trade, and that trying a trade tells a seat nothing."""

from collections import Counter
from itertools import islice

import pytest
from helpers import ROOT, events_of, move, view

import cardlang
from cardlang.analysis.play_game import bots_moves, play
from cardlang.interpreter.engine.practice import adopt, practise_together
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.interpreter.moves import plain_moves
from cardlang.interpreter.sampling.preview import preview
from cardlang.table.session import NO_WAITING, Session

EXAMPLES = ROOT / "examples"


def bean(name):
    return {"type": "Bean", "values": {"name": name}}


@pytest.fixture(scope="module")
def learned():
    """What bots learn of the whole game serves for a set piece too, since a policy goes by names."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("CARDLANG_PRACTICE")
        return practise_together([GameInfo(cardlang.load("bohnanza", 4))], lambda share: None)


@pytest.fixture
def bohnanza(learned):
    game = cardlang.load("bohnanza", 4)
    adopt(GameInfo(game), learned)
    return game


@pytest.fixture
def trading(start_game, learned):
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
        state = start_game("\n".join(lines), players=4)
        adopt(GameInfo(state), learned)
        return state

    return arrange


def answer(state, give, want):
    state.apply(move(0, "offer", partner=1, give=[{"face": bean(name)} for name in give], want=[*map(bean, want)]))
    return cardlang.bot("normal", seed=1).choose(state, 1)


def test_a_good_offer_is_taken(trading):
    assert answer(trading(["blue"], [[], ["stink"], []]), ["blue"], ["stink"]).action == "accept"


@pytest.mark.parametrize(
    ("give", "want"),
    [(["stink"], []), ([], ["blue"]), (["stink"], ["blue"])],
    ids=["a gift that ruins a field", "begging for what it needs", "both"],
)
def test_a_bad_offer_is_refused(trading, give, want):
    assert answer(trading(["stink"], [[], ["blue", "soy"], []]), give, want).action != "accept"


def terms(chosen):
    args = chosen.to_dict()["args"]
    return [card["face"]["label"] for card in args["give"]], [face["label"] for face in args["want"]]


def test_it_offers_what_you_need_for_what_it_needs(trading):
    state = trading(["blue", "garden"], [[], ["green", "soy"], []])
    bot, offered = cardlang.bot("normal", seed=1), []
    while (chosen := bot.choose(state, 1)).action == "offer":
        offered.append(terms(chosen))
        state.apply(chosen)
        state.apply(move(0, "pass"))
    assert any("soy" in give and "blue" in want for give, want in offered)


def test_it_counters_a_bad_offer(trading):
    state = trading(["blue", "stink"], [[], ["soy", "green"], []])
    chosen = answer(state, ["stink"], ["soy"])
    assert chosen.action == "offer"
    assert terms(chosen)[1] == ["blue"]


def test_begging_again_and_again_gets_nothing(trading):
    state, bot = trading(["stink"], [[], ["blue", "red"], []]), cardlang.bot("normal", seed=1)
    for name in ["blue", "red"] * 3:
        state.apply(move(0, "offer", partner=1, give=[], want=[bean(name)]))
        while 1 in state.to_move:
            chosen = bot.choose(state, 1)
            assert chosen.action != "accept"
            state.apply(chosen)


def test_it_does_not_ask_again_for_what_a_player_has_shown_that_they_lack(trading):
    state, bot, asked = trading([], [["green"] * 5, ["soy", "chili", "soy"], []]), cardlang.bot("normal", seed=1), []
    while (chosen := bot.choose(state, 1)).action == "offer":
        asked += [want for want in [terms(chosen)[1]] if want]
        state.apply(chosen)
        state.apply(move(0, "pass"))
    assert asked
    for place, want in enumerate(asked):
        assert not any(len(earlier) == 1 and earlier[0] in want for earlier in asked[:place])


def test_it_takes_back_a_request_for_a_card_that_has_gone(trading):
    state = trading(["blue"], [[], [], []])
    state.apply(move(1, "offer", partner=0, give=[], want=[bean("blue")]))
    assert cardlang.bot("normal", seed=1).choose(state, 1).action == "pass"
    state.apply(move(0, "offer", partner=2, give=[{"face": bean("blue")}], want=[]))
    state.apply(next(one for one in state.legal_moves(2) if one.action == "accept"))
    assert cardlang.bot("normal", seed=1).choose(state, 1).action == "withdraw"


def test_at_the_table_it_turns_a_person_down_before_it_counters(trading):
    session = Session(
        trading(["blue", "stink"], [[], ["soy", "green"], []]), ["human", "normal", "random", "random"], 1, NO_WAITING
    )
    session.apply(move(0, "offer", partner=1, give=[{"face": bean("stink")}], want=[bean("soy")]))
    for _ in range(2):
        session.apply(session._think(session.bots[1], session.state, 1))
    assert [step.move["action"] for step in session.steps] == ["offer", "pass", "offer"]


def test_it_neither_repeats_itself_nor_buries_one_who_declines_everything(bohnanza):
    state, bots = bohnanza.start(seed=2), [cardlang.bot("quick", seed) for seed in range(5)]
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


def test_bots_make_deals_of_several_cards_and_earn_well_whoever_is_asked_first(bohnanza):
    state, bot = bohnanza.start(seed=1), cardlang.bot("quick", seed=1)
    while not state.is_over:
        state.apply(bot.choose(state, state.to_move[0]))
    sizes = [max(len(deal["offer"]["give"]), len(deal["offer"]["want"])) for deal in events_of(state, "deal")]
    assert len(sizes) >= 25
    assert sum(size > 1 for size in sizes) >= len(sizes) / 10
    assert sum(state.result.scores) >= 4 * 12


def test_bots_buy_a_third_field_when_it_is_cheap_and_not_when_it_is_dear(monkeypatch):
    monkeypatch.setenv("CARDLANG_PRACTICE", "30")
    games = [cardlang.load("bohnanza", 4, settings={"field_price": price}) for price in (0, 7)]
    cheap, dear = (play(game, ["quick"] * 4, 1).actions["buy_field"] for game in games)
    assert cheap >= 3
    assert dear == 0


def test_bots_trade_in_a_game_without_a_hint(some_practice):
    game = cardlang.load(EXAMPLES / "night-market.game", 4)
    assert game._program.hint is None
    assert play(game, ["normal"] * 4, 1).actions["accept"]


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


def test_it_seldom_plants_over_a_crop_while_a_field_is_empty(bohnanza):
    def share_planted_over(kind):
        planted_over = []
        for seed in range(8):
            state = bohnanza.start(seed=seed)
            for chosen in islice(bots_moves(state, [kind] * 4, seed), 80):
                if chosen.action == "plant":
                    args, zones = chosen.to_dict()["args"], view(state)["zones"]
                    crops = [z["cards"][:1] for z in zones if z["name"] == "fields" and z["owner"] == chosen.seat]
                    spoilt = [crop not in ([], [args["bean"]["face"]]) for crop in crops]
                    if [] in crops and any(spoilt):
                        planted_over.append(spoilt[args["field"]["pile"]])
                state.apply(chosen)
        return sum(planted_over) / len(planted_over)

    assert share_planted_over("normal") < 0.15 < share_planted_over("random")
