"""Making moves in a browser: by touch, by dragging and by keyboard."""

import random
import time

import pytest
from browsing import LAPTOP
from fingers import DOUBLE_TAP, Fingers, control
from hosts import Party


def allowed(prompt, *kinds):
    found = [option["target"] for option in prompt["options"] if not option["reason"] and not option["is_picked"]]
    return [target for target in found if target.startswith(kinds)]


def next_pick(prompt, rng):
    """Finishes a choice as soon as it can be finished, and never goes back."""
    if finish := allowed(prompt, "command:done", "command:yes"):
        return finish[0]
    return rng.choice(allowed(prompt, "card", "pile", "value") or [prompt["suggested"]])


def asked(tab):
    """Yields the prompt whenever the player has something to do, until the game is over."""
    for _pick in range(1000):
        tab.until("state.result || state.yours")
        if tab.page.evaluate("state.result"):
            return
        yield tab.prompt
    pytest.fail("The game does not end.")


def test_a_whole_game_of_terra_is_played_by_touch(browser):
    with Party("terra", "Ann=human,random,random") as party:
        tab, rng = Fingers(browser, party), random.Random(1)
        for prompt in asked(tab):
            tab.pick(next_pick(prompt, rng))
        tab.page.locator("#result-sheet").wait_for()
        assert {"relieve", "contribute"} <= {move["action"] for move in tab.moves}
        assert not tab.errors


def send_an_offer(tab):
    """It asks for two faces and takes the first back. Returns the label of the second."""
    tab.pick("command:offer")
    first, second = [option for option in tab.prompt["options"] if option["face"] is not None][:2]
    for target in allowed(tab.prompt, "card")[0], first["target"], second["target"], f"want:{first['face']}":
        tab.pick(target)
    tab.pick("command:send")
    return second["label"]


def test_a_whole_game_of_bohnanza_is_played_by_touch_with_trades_and_a_sale_out_of_turn(browser):
    with Party("bohnanza", "Ann=human,random,random,random", deck_passes=1) as party:
        tab, rng, done = Fingers(browser, party), random.Random(1), set()
        for prompt in asked(tab):
            offers = [offer for offer in prompt["offers"] if offer["awaits_answer"]]
            possible = [offer["target"] for offer in offers if not offer["reason"]]
            can_offer, before = allowed(prompt, "command:offer"), len(tab.moves)
            if not allowed(prompt, "command:pass"):
                tab.pick(next_pick(prompt, rng))
            elif "sale" not in done and allowed(prompt, "action:harvest") and is_out_of_turn(tab):
                tab.pick("action:harvest")
                while tab.page.evaluate("state.canGoBack"):
                    tab.pick(next_pick(tab.prompt, rng))
                assert tab.moves[before]["action"] == "harvest"
                done.add("sale")
            elif "offer" not in done and can_offer:
                wanted, args = send_an_offer(tab), tab.moves[before]["args"]
                assert (len(args["give"]), [face["label"] for face in args["want"]]) == (1, [wanted])
                done.add("offer")
            elif "counter" not in done and can_offer and offers:
                answer(tab, "command:counter", offers[-1]["target"])
                tab.pick(allowed(tab.prompt, "face")[0])
                tab.pick("command:send")
                declined, sent = tab.moves[before:][:2]
                assert (f"offer:{declined['args']['offer']}", sent["action"]) == (offers[-1]["target"], "offer")
                done.add("counter")
            elif "deal" not in done and possible:
                answer(tab, "command:accept", possible[0])
                done |= {"deal" for move in tab.moves if move["action"] == "accept"}
            else:
                tab.pick("command:pass")
        tab.page.locator("#result-sheet").wait_for()
        assert done == {"sale", "offer", "counter", "deal"}
        assert not tab.errors


def is_out_of_turn(tab):
    return tab.page.evaluate("state.board.turn.some((part) => part.seat > 0)")


def answer(tab, command, offer):
    time.sleep(DOUBLE_TAP)  # An offer that has only just come cannot be answered.
    tab.pick(command, offer)


@pytest.fixture
def planting(browser):
    """A tab whose player must plant the first bean of their hand."""
    with Party("bohnanza", "Ann=human,random,random,random") as party:
        tab = Fingers(browser, party)
        for prompt in asked(tab):
            if allowed(prompt, "pile") and prompt["chosen"]:
                break
            tab.pick("command:stay out" if not prompt["offers"] and not tab.moves else "command:pass")
        yield tab
        assert not tab.errors


def test_a_card_is_dragged_to_a_pile_and_stays_if_it_is_let_go_on_the_prompt(planting):
    tab, before = planting, len(planting.moves)
    card, field = control(tab.prompt["chosen"][0]), control(allowed(tab.prompt, "pile")[1])
    tab.swipe(tab.point_on(card), (tab.point_on(card)[0], tab.page.locator("#question").bounding_box()["y"] + 9))
    tab.answered()
    assert len(tab.moves) == before
    tab.swipe(tab.point_on(card), tab.point_on(field))
    tab.until(f"state.log.length && state.moves > {before}")
    assert [(move["action"], move["args"]["field"]["pile"]) for move in tab.moves[before:]] == [("plant", 1)]


@pytest.fixture
def patience(browser):
    """A tab in which each tap on the same button would make a move."""
    with Party("klondike", "Ann=human") as party:
        tab = Fingers(browser, party)
        tab.until("state.yours")
        yield tab
        assert not tab.errors


def test_a_held_card_shows_its_details_and_is_not_picked(patience):
    tab, card = patience, allowed(patience.prompt, "card")[0]
    before, label = tab.prompt, tab.page.evaluate(f"state.game.faces[{card.split(':')[3]}].label")
    tab.touch("Start", tab.point_on(control(card)))
    tab.page.locator("#details-sheet").wait_for()
    tab.touch("End")
    tab.answered()
    assert label in tab.page.inner_text("#details-sheet")
    assert tab.page.is_visible("#details-sheet")
    assert (tab.prompt, tab.moves) == (before, [])


def test_a_double_tap_on_a_fast_line_makes_one_move(patience):
    tab, point, moment = patience, patience.point_on(control("action:draw")), time.time()
    tab.tap_at(point, moment)
    tab.until("state.moves === 1 && !state.awaited")
    tab.tap_at(point, moment + 0.35)
    tab.answered()
    assert len(tab.moves) == 1
    time.sleep(DOUBLE_TAP * 2)
    tab.tap_at(point, time.time())
    tab.until("state.moves === 2")


def test_a_tap_on_a_slow_line_shows_at_once_and_a_second_makes_no_move(patience):
    tab, button = patience, control("action:draw")
    tab.hold_the_line()
    tab.tap("action:draw")
    tab.page.locator(f"{button}[data-pending]").wait_for()
    tab.tap("action:draw")
    tab.free_the_line()
    assert [move["action"] for move in tab.moves] == ["draw"]
    assert not tab.page.locator("[data-pending]").count()


def test_picks_made_on_a_slow_line_are_all_kept(browser):
    with Party("hearts", "Ann=human,random,random,random") as party:
        tab = Fingers(browser, party)
        cards = allowed(next(asked(tab)), "card")[:3]
        tab.hold_the_line()
        for target in *cards, "command:done":
            tab.tap(target)
        assert tab.page.locator("[data-pending]").count() == 4
        tab.free_the_line()
        tab.until("state.moves === 1")
        assert [len(*move["args"].values()) for move in tab.moves] == [3]


def test_a_turn_is_played_by_keyboard_alone(browser):
    with Party("texas-holdem", "Ann=human,random") as party:
        tab = Fingers(browser, party, LAPTOP)
        press = tab.page.keyboard.press
        raising = allowed(next(asked(tab)), "action:raise", "action:bet")[0]

        def begin_raising():
            for _press in range(9):
                if tab.page.evaluate("document.activeElement.dataset.target") == raising:
                    break
                press("ArrowRight")
            press("Enter")
            tab.until("state.prompt.number && document.activeElement.matches('input')")

        begin_raising()
        press("Escape")
        tab.until("!state.prompt.number && document.activeElement.matches('#prompt button')")
        begin_raising()
        amount = tab.prompt["number"]["lowest"] + 10
        tab.page.keyboard.type(str(amount))
        press("Enter")
        tab.until("state.moves === 1")
        assert [(f"action:{move['action']}", *move["args"].values()) for move in tab.moves[:1]] == [(raising, amount)]
        assert not tab.errors
