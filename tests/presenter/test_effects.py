"""How effects, free actions, swaps and seats that are out read at the table."""

import pytest
from sitting import log_of, presenter_of, started

from cardlang.dsl.i18n import messages
from cardlang.plain import table_text
from cardlang.presenter import reference
from cardlang.presenter.targets import Target

EFFECTS = """
    setting prize = 3
    phase main:
      move Card(green, 2) + Card(red, 1) to seat(1).hand
      move Card(blue, 3) to seat(2).hand
      take turns:
        active may play
    after play:
      do effect of card
    effect bounty of Card(green) "Give {this.value} point(s) to a {this.colour} friend.":
      choose friend from everyone where it != me
      add this.value to friend.score
    effect tally of Card(value = 1) "Score {prize}.":
      add prize to my.score
    """


def texts(view):
    return {face["label"]: face["look"].get("text") for face in view["game"]["faces"]}


def play(state, label, seat=0, action="play"):
    moves = (move for move in state.legal_moves(seat) if move.action == action)
    state.apply(next(move for move in moves if label in str(move.to_dict()["args"])))


def test_an_effects_text_is_printed_on_its_cards_with_its_values(write_game):
    printed = texts(started(write_game(EFFECTS), 3, settings={"prize": 5}).view(0).to_dict())
    assert printed["green 2"] == "Give 2 points to a green friend."
    assert printed["green 1"] == "Give 1 point to a green friend. Score 5."
    assert printed["blue 3"] is None


@pytest.mark.parametrize(
    ("look", "printed"), [("A lucky find.", "Score 3. A lucky find."), ("At once: Score 3.", "At once: Score 3.")]
)
def test_a_look_adds_to_an_effects_text(write_game, look, printed):
    state = started(write_game(f'{EFFECTS}\n    look of Card(red, 1): text "{look}"'), 3)
    assert texts(state.view(0).to_dict())["red 1"] == printed


@pytest.mark.parametrize(
    ("description", "text", "printed"),
    [
        ("", "Gain 3.", "Gain 5."),
        (' "Gain 3."', "Gain 3.", "Gain 5."),
        (' "Gain 3."', "It goes bang.", "Gain 5. It goes bang."),
    ],
)
def test_a_replaced_effect_drops_the_text_that_told_the_old_rule(write_game, description, text, printed):
    write_game(f'effect bang of Card(red, 1){description}:\n  add 3 to my.score\nlook of Card: text "{text}"', "base")
    rule = write_game('variant "More" of base\nreplace effect bang of Card(red, 1) "Gain 5.":\n  add 5 to my.score')
    found = texts(started(rule, 3).view(0).to_dict())
    assert (found["red 1"], found["red 2"]) == (printed, text)


def test_an_effects_text_is_in_the_tables_language(write_game):
    path = write_game(EFFECTS)
    path.with_suffix(".zh-TW.yaml").write_text('texts:\n  "Score {prize}.": "得 {prize} 分。"\n', encoding="utf-8")
    with messages.using("zh-TW"):
        assert "得 3 分。" in texts(started(path, 3).view(0).to_dict()).values()


def test_help_lists_an_effect_by_its_cards_and_not_as_a_move(write_game):
    rules = reference.rules(started(write_game(EFFECTS), 3).view(0).to_dict())
    assert "bounty" not in [entry.name for entry in rules.actions.entries]
    listed = {entry.description: entry.term for entry in rules.effects.entries}
    assert listed["Score 3."] == "1" and listed["Give 2 points to a green friend."] == "Green 2"


def test_the_prompt_and_the_log_name_an_effect_by_its_card(write_game):
    state = started(write_game(EFFECTS), 3)
    play(state, "green 2")
    prompt = presenter_of(state, 0).scene().prompt
    assert (prompt.card, prompt.heading) == ("green 2", "Give 2 points to a green friend.")
    assert presenter_of(state, 1).scene().prompt.card == "", "The card might have been a hidden one."
    play(state, "2", action="bounty")
    assert log_of(state, 0)[-4:-1] == ["You play green 2", "You choose Birch", "Birch: +2 points"]


def test_a_free_action_is_marked_and_a_forbidden_pass_has_its_reason(write_game):
    state = started(
        write_game("""
        phase main:
          move Card(red) to seat(1).hand
          seat(1) may play
        free action fidget alongside play
        rule keen on pass "You have too many cards to pass":
          require count(my.hand) < 2
        """),
        2,
    )
    presenter = presenter_of(state, 0)
    assert presenter.scene().prompt.free_actions == [Target("action", "fidget")]
    presenter.pick(Target("action", "pass"))
    assert presenter.scene().prompt.message.parts == [{"text": "You have too many cards to pass"}]


@pytest.mark.parametrize(
    "decision", ["seat(1) must wait", "trade among everyone:\n        give from my.hand\n        receive into my.hand"]
)
def test_a_decision_inside_an_anytime_action_has_its_own_heading(write_game, decision):
    text = f"""
    phase main "The long wait":
      {decision}
    anytime action dare:
      seat(1) must answer
    action answer "Answer the dare"
    """
    state = started(write_game(text), 2)
    state.apply({"seat": 1, "action": "dare"})
    presenter = presenter_of(state, 0)
    assert presenter.scene().prompt.heading == "Answer the dare"
    presenter.pick(Target("action", "answer"))
    assert presenter.scene().prompt.heading == "The long wait"
    assert presenter.picker.trade.trading.is_open == decision.startswith("trade")


@pytest.mark.parametrize(
    ("other", "seat", "line"),
    [
        ("seat(2).hand", 0, "You choose Mix, and swap red 1 for blue 2 from Ash"),
        ("seat(2).hand", 2, "You choose Mix, and swap cards with Ash"),
        ("table", 0, "You choose Mix, and swap red 1 for green 3 from table"),
    ],
)
def test_a_swap_is_one_line(write_game, other, seat, line):
    text = f"""
    phase main:
      move Card(red, 1) to seat(1).hand
      move Card(blue, 2) to seat(2).hand
      move Card(green, 3) to table
      seat(1) must mix
      seat(1) must wait
    action mix:
      swap my.hand with {other}
    """
    state = started(write_game(text), 3)
    state.apply({"seat": 0, "action": "mix"})
    assert log_of(state, seat)[-1] == line
    told = started(write_game(text + 'tell mix "{me} mixes things up"'), 3)
    told.apply({"seat": 0, "action": "mix"})
    assert log_of(told, seat)[-1] == "You mix things up"


def test_those_who_go_out_or_come_back_together_share_a_line(write_game):
    text = """
    phase main:
      eliminate [seat(1), seat(3)]
      seat(2) must wait
      bring back seat(3)
      seat(2) must wait
    """
    state = started(write_game(text), 3)
    state.apply({"seat": 1, "action": "wait"})
    assert log_of(state, 0) == ["You and Birch are out", "Ash waits", "Birch is back in"]
    scene = presenter_of(state, 0).scene()
    assert [seat.is_out for seat in scene.board.seats] == [True, False, False]
    assert "".join(part["text"] for part in scene.prompt.waiting) == "You are out. Waiting for Ash…"


def test_a_chosen_card_that_stays_where_it_is_is_named(write_game):
    text = """
    phase main:
      move Card(red, 1) to table
      seat(1) must guard
      seat(1) must wait
    action guard:
      choose card from table
    """
    state = started(write_game(text), 2)
    state.apply(state.legal_moves(0)[0])
    assert log_of(state, 1)[-1] == "You guard red 1"


def test_the_result_says_who_is_out(write_game):
    state = started(write_game("phase main:\n  eliminate seat(2)\ngoal highest my.score"), 3)
    assert [player.name for player in presenter_of(state, 0).result().players if player.is_out] == ["Ash"]
    assert "Out: Ash" in table_text.result(state.view(0).to_dict())


def test_it_is_the_viewers_turn_while_they_choose_at_once_with_others(write_game):
    state = started(write_game("phase main:\n  take turns:\n    everyone must wait at once"), 3)
    for seat in (0, 1, 2):
        assert presenter_of(state, 2).board.turn == [{"text": "Birch's turn", "seat": 2}]
        state.apply({"seat": seat, "action": "wait"})


def test_a_line_words_the_viewers_own_pile_and_a_single_vote(write_game):
    text = """
    track votes per player = 0 "Votes"
    phase main:
      do count_up(seat(1).hand)
      seat(1) must wait
    phase count_up(cards: Pile):
      add 1 to seat(2).votes
    tell count_up "Counted: {cards}"
    """
    assert log_of(started(write_game(text), 2)) == ["Counted: your hand (Ash: +1 vote)"]


def test_many_players_with_the_same_change_are_named_together(write_game):
    text = """
    phase main:
      for player in everyone:
        add (if player == seat(4) then 1 else 2) to player.score
      active must wait
    """
    assert log_of(started(write_game(text), 4)) == ["You, Ash and Birch: +2 points; Cedar: +1 point"]


def test_a_new_round_is_not_told_as_the_result_of_a_move(write_game):
    text = """
    track round = 0 "Round"
    phase main:
      repeat 2 times:
        add 1 to round
        seat(2) must wait
    """
    state = started(write_game(text), 2)
    state.apply({"seat": 1, "action": "wait"})
    assert log_of(state) == ["Round: 1", "Ash waits", "Round: 2"]
