"""Plays through the presenter alone, as a screen would: by the scene, and with picks."""

import json
import random
import re

import pytest

import cardlang
from cardlang.presenter import targets
from cardlang.presenter.presenter import Presenter
from cardlang.presenter.scene import Side
from cardlang.presenter.sentences import text_of
from cardlang.table.local_table import LocalTable
from cardlang.table.session import NO_WAITING, Session


class Player:
    def __init__(self, session, seat=0, language="en"):
        self.session, self.updates = session, []
        table = LocalTable(session, [seat])
        self.presenter = Presenter(table, language)
        self.presenter.update(table.sit(self.updates.append, begin=False))

    @property
    def scene(self):
        self.session.play_on()
        while self.updates:
            self.presenter.update(self.updates.pop(0))
            self.session.play_on()
        return self.presenter.scene()

    @property
    def prompt(self):
        return self.scene.prompt

    def lit(self):
        return [option.target for option in self.prompt.options if not option.reason and not option.is_picked]

    def pick(self, target):
        assert target in self.lit()
        assert self.presenter.pick(target)


def session_of(game, kinds):
    state = cardlang.load(game, len(kinds)).start(2, ["Ann", "Bo", "Cy", "Di"][: len(kinds)])
    return Session(state, kinds, 1, NO_WAITING)


def shown_targets(area):
    for pile in (pile for zone in area.zones for pile in zone.piles):
        yield pile.target
        for card in pile.cards:
            yield card.target
            yield from shown_targets(card.attached) if card.attached else ()


@pytest.mark.parametrize("game", ["terra", "bohnanza"])
def test_a_whole_game_is_played_by_the_scene_alone(game):
    player, rng = Player(session_of(game, ["human", "random", "random"])), random.Random(1)
    for _ in range(5000):
        board, prompt = player.scene
        if player.presenter.result():
            break
        shown = {target for area in [board.shared, *(s.area for s in board.seats)] for target in shown_targets(area)}
        assert {option.target for option in prompt.options if option.target.kind in ("card", "pile")} <= shown
        hands = [zone for seat in board.others for zone in seat.area.zones if zone.label == "Hand"]
        assert hands and not any(card.face for zone in hands for pile in zone.piles for card in pile.cards)
        player.pick(
            prompt.suggested if prompt.suggested in player.lit() and rng.random() < 0.5 else rng.choice(player.lit())
        )
    winners = [one.seat for one in player.presenter.result().players if one.has_won]
    assert sorted(winners) == player.session.state.result.winners
    assert player.presenter.narrator.lines[-1].text == "The game is over"
    assert player.lit() == [targets.RESULT]
    assert json.loads(json.dumps(player.scene))[0][0] == board.title


def trading():
    session = session_of("bohnanza", ["human"] * 3)
    ann, bo, _cy = (Player(session, seat) for seat in range(3))
    while targets.OFFER not in ann.lit():
        ann.pick(ann.prompt.suggested)
    ann.pick(targets.OFFER)
    ann.pick(next(target for target in ann.lit() if target.kind == "card"))
    ann.pick(targets.NEXT_PARTNER)
    ann.pick(targets.SEND)
    return ann, bo


def test_a_counter_offer_starts_from_the_same_deal_and_declines_the_first():
    ann, bo = trading()
    (offer,) = bo.prompt.offers
    (gift,) = (part.faces for part in offer.terms if isinstance(part, Side))
    assert offer.awaits_answer and bo.prompt.selected == offer.target
    bo.pick(targets.COUNTER)
    assert [part for part in bo.prompt.draft if isinstance(part, Side)] == [Side("give", []), Side("want", gift)]
    bo.pick(targets.SEND)
    assert not any(offer.awaits_answer for offer in bo.prompt.offers)
    assert [offer.awaits_answer for offer in ann.prompt.offers if not offer.is_own] == [True]
    assert "Bo declines your offer" in [line.text for line in ann.presenter.narrator.lines]


@pytest.mark.parametrize(
    ("pick", "told"),
    [(targets.ACCEPT, "Deal! You give Bo"), (targets.DECLINE, "Bo declines"), (targets.STAY_OUT, "Bo declines")],
)
def test_an_offer_is_answered_by_one_pick(pick, told):
    ann, bo = trading()
    bo.pick(pick)
    assert not any(offer.awaits_answer for offer in bo.prompt.offers)
    assert ann.scene and any(line.text.startswith(told) for line in ann.presenter.narrator.lines)


def test_a_refused_pick_says_why_and_makes_no_move():
    player = Player(session_of("hearts", ["human", "random", "random", "random"]))
    done = next(option for option in player.prompt.options if option.target == targets.DONE)
    player.presenter.pick(done.target)
    assert (player.prompt.message.kind, text_of(player.prompt.message.parts)) == ("refusal", done.reason)
    assert all(step.move["seat"] != 0 for step in player.session.steps)


def test_the_suggestions_after_a_hint_make_its_move():
    player = Player(session_of("hearts", ["human", "random", "random", "random"]))
    assert player.lit()
    move = player.presenter.table.hint()
    player.presenter.advise(move)
    assert text_of(player.prompt.message.parts).startswith("Hint: ")
    for _ in range(4):
        player.pick(player.prompt.suggested)
    assert {key: move[key] for key in ("seat", "action", "args")} in [step.move for step in player.session.steps]


def test_two_presenters_of_one_game_each_keep_their_language():
    session = session_of("terra", ["human", "human", "random", "random"])
    english, chinese = Player(session, 0, "en"), Player(session, 1, "zh-TW")
    for player, is_chinese in [(english, False), (chinese, True)]:
        board = player.scene.board
        texts = [board.own.name, board.hand_label, player.presenter.rules().actions.heading]
        texts += [
            player.presenter.cards()[0].cards[0].copies,
            " ".join(line.text for line in player.presenter.narrator.lines),
        ]
        assert [bool(re.search("[\u4e00-\u9fff]", text)) for text in texts] == [is_chinese] * len(texts)


def test_an_action_may_have_the_name_of_a_button(write_game):
    game = write_game(
        'action done_UNO:\n  say "done"\n\naction back:\n  say "back"\n\nphase main:\n  active must done_UNO or back'
    )
    player = Player(session_of(game, ["human", "random"]))
    assert [option.label for option in player.prompt.options] == ["Done UNO", "Back"]
    assert targets.BACK not in player.lit()


def test_the_rules_of_a_cooperative_game_say_so():
    player = Player(session_of("fog-harbour", ["human", "random"]))
    assert player.presenter.rules().aim[1:] == ["You all win or lose together."]
