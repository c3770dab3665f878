"""What the author is told of a fault in play: by the API, by trial games, and by a scenario."""

import pytest

import cardlang
from cardlang.analysis.play_game import play
from cardlang.analysis.trial_games import trial_games
from cardlang.dsl.load import FileStack
from cardlang.interpreter.scenarios.runner import run_scenario

DEALT = """
phase setup:
  move Card to deck
  shuffle deck
  deal 2 from deck to hand
"""
STUCK = f"""{DEALT}
phase main:
  do round
phase round:
  take turns:
    do turn
phase turn:
  active must play
"""


@pytest.fixture
def tried(write_game):
    return lambda text: trial_games([FileStack(write_game(text)).rules(players) for players in (2, 3)])


@pytest.fixture
def failure(write_game):
    def run(*lines, game="phase main:\n  take turns:\n    active may play\n"):
        stack = FileStack(write_game(f'{game}scenario "S" for 2 players:\n' + "".join(f"  {line}\n" for line in lines)))
        found = run_scenario(stack.scenario_rules(stack.scenarios[0]))
        return found and found.render()

    return run


def error_in(state):
    with pytest.raises(cardlang.RuleError) as caught:
        while True:
            state.apply(state.legal_moves(state.to_move[0])[0])
    return str(caught.value)


def test_the_phases_are_told_across_waits_and_last_lines(start_game):
    assert "The game was in: phase main → phase round → phase turn." in error_in(start_game(STUCK))


def test_actions_hooks_and_defines_are_among_the_phases(start_game):
    text = f"{STUCK}after play:\n  add share(count(table) - 2) to trail\ndefine share(n: Number) = 6 / n"
    assert "phase turn → action play → after play → define share." in error_in(start_game(text))


def test_the_table_is_told_only_what_a_spectator_saw(start_game):
    text = f"{DEALT}action bury:\n  choose card from my.hand\n  move card to deck\nphase main:\n  take turns:\n"
    told = error_in(start_game(f"{text}    active must bury", seed=987654)).partition("error: ")[2]
    assert "4. Player 2: bury (a card)" in told
    assert not any(secret in told for secret in ("red", "green", "blue", "987654", "seed"))


def test_choices_made_at_once_stay_secret_if_the_last_fails(start_game):
    text = "action bid:\n  choose n from [77]\n  add n / count(deck) to trail\nphase main:\n  everyone must bid at once"
    assert "77" not in error_in(start_game(text)).partition("error: ")[2]


def test_a_trial_game_names_the_cards_the_seed_and_each_fault_once(tried):
    (fault,) = tried(STUCK)
    assert "Player 1 cannot `play`: There is no card to choose." in fault.notes
    assert "4. Player 2: play (" in fault.render()
    assert "a card)" not in fault.render()
    assert fault.notes[-1] == "Found in a trial game with 2 players and seed 1."


def test_a_game_without_a_log_tells_the_same_last_moves(write_game):
    game = cardlang.load(write_game(STUCK), 4)
    assert play(game, ["random"] * 4, 1).fault == play(game, ["random"] * 4, 1, watch=lambda state, move: None).fault


@pytest.mark.parametrize(
    ("lines", "is_told"), [("", True), ("  move Coin to table\n", True), ("  move Card(red, 1) to deck\n", False)]
)
def test_cards_left_in_the_box_are_pointed_out(tried, lines, is_told):
    (fault,) = tried(f"cards Coin:\n  | cost |\n  | 1 |\nphase setup:\n{lines}  deal 2 from deck to hand")
    assert ("still in the box" in fault.hint and "`move Card to deck`" in fault.hint) == is_told


def test_a_variants_setting_is_shown_beside_the_line_that_it_breaks(write_game):
    with pytest.raises(cardlang.RuleError) as caught:
        cardlang.load(write_game('variant "Greedy" of terra\nset opening_hand = 40')).start(seed=1)
    ((span, words),) = caught.value.diagnostic.related
    assert (span.line_text, words) == ("set opening_hand = 40", "`opening_hand` is set to 40 here.")
    with pytest.raises(cardlang.RuleError, match="`opening_hand` is 40 in this game"):
        cardlang.load("terra", settings={"opening_hand": 40}).start(seed=1)


@pytest.mark.parametrize(
    ("loops", "severity"),
    [
        (["take turns:"], "error"),
        (["take turns until active.score > 5:"], "error"),
        (["repeat until count(trail) > 0:", "  repeat 2 times:"], "error"),
        (["repeat until deck is empty:", "  repeat 2 times:"], "warning"),
    ],
)
def test_a_game_that_does_not_end_is_traced_to_its_loop(tried, loops, severity):
    lines = [*loops, f"{'  ' * len(loops)}active may play"]
    (fault,) = tried(f"{DEALT}phase main:\n" + "".join(f"  {line}\n" for line in lines))
    assert (fault.span.text, fault.severity) == (loops[0], severity)


def test_a_long_game_with_a_way_out_is_not_called_endless(tried):
    assert not tried("phase main:\n  take turns:\n    active must wait\n    add 1 to active.score\n"
                     "trigger done when active.score > 300:\n  end game")  # fmt: skip


def test_a_game_without_a_decision_earns_a_warning(tried):
    (fault,) = tried("phase main:\n  take turns until deck is empty:\n    active must wait")
    assert (fault.severity, fault.message) == ("warning", "The game ended before anyone had made a decision.")


@pytest.mark.parametrize(
    ("lines", "culprit"),
    [
        ("choose card from my.hand\n  require card.value > top(deck).value", "card.value > top(deck).value"),
        ("choose card from left(me).hand where it is Card(red)", "it is Card(red)"),
        ("choose card from left(me).hand\n  require count(deck) > 1", None),
        ("choose cards as 2 of my.hand\n  require same(cards.colour)", None),
    ],
)
def test_moves_that_give_hidden_cards_away_earn_a_warning(tried, lines, culprit):
    found = tried(f"{DEALT}action act:\n  {lines}\nphase main:\n  repeat 4 times:\n    active may act")
    assert [(fault.severity, fault.span.text) for fault in found] == ([("warning", culprit)] if culprit else [])


def test_a_failed_expectation_shows_what_was_found_and_the_table(failure):
    told = failure("put Card(red, 1) in active.hand", "start main", "expect Card(red, 2) in active.hand or no")
    assert "Here `active.hand` is [red 1]." in told
    assert "seat(1).hand: red 1\n    everyone.score: [0, 0]" in told
    assert "Asked now: seat(1) may play" in told
    assert "deck" not in told


def test_a_card_that_cannot_be_chosen_is_looked_for(failure):
    told = failure("put Card(red, 2) in deck", "start main", "active chooses play(Card(red, 2))")
    assert "red 2 is not in `my.hand`, which `play` chooses from. It is in Deck." in told


@pytest.mark.parametrize("line", ["active chooses play(Card(red, 2))", "active cannot play", "expect game_over"])
def test_a_scenario_without_a_start_is_told_so(failure, line):
    assert "`start" in failure(line)


def test_offers_in_a_scenario(failure):
    game = "phase main:\n  trade among everyone:\n    give from my.hand\n    receive into my.hand\n"
    begun = ["put Card(red, 1) in active.hand", "start main"]
    assert failure(*begun, "seat(2) cannot accept(seat(1))", game=game) is None
    assert "`seat(1)` has no open offer" in failure(*begun, "seat(2) chooses accept(seat(1))", game=game)
    told = failure(*begun, "active chooses offer(none, [Card(red, 1)], [])", "expect open_offers is empty", game=game)
    assert "seat(1) offers anyone [red 1] for nothing." in told


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("add item([1], top(deck).value + 70) to trail", "item 7"),
        ("add item(70 to (80 + top(deck).value), 0) to trail", "list of 20"),
        ("give turn to seat(top(deck).value + 70)", "seat 7"),
        ("let n = -70 - top(deck).value\n  move n from deck to table", "move -7"),
        ("deal -70 - top(deck).value from deck to hand", "deal -7"),
        ("move 80 + top(deck).value from deck to table", "with 81"),
        ("add count(subsets(1 to (70 + top(deck).value), 9)) to trail", "from 7"),
        ("move 1 from deck to heap\n  move 80 from heap to table", "with 79"),
    ],
)
def test_only_the_author_is_told_a_number_that_may_be_secret(write_game, line, secret):
    game = cardlang.load(write_game(f"zone heap: hidden, uncounted{DEALT}phase main:\n  {line}"), 2)
    with pytest.raises(cardlang.RuleError) as caught:
        game.start(1)
    assert secret not in caught.value.diagnostic.message + repr(caught.value.args[0].notes)
    assert secret in play(game, ["random"] * 2, 1).fault.message


@pytest.mark.parametrize(
    ("change", "line"),
    [
        ("replace define worth = best + 1", "replace define worth = best + 1"),
        ("define idle = 1\nafter setup:\n  move deck to table", "after setup:"),
    ],
)
def test_a_fault_that_a_variant_causes_names_its_line(write_game, change, line):
    base = "define best = top(table).value\ndefine worth = top(deck).value\n"
    write_game(f"{base}{DEALT}phase main:\n  active must wait\n  add worth to trail", "base")
    stack = FileStack(write_game(f'variant "V" of base\n{change}'))
    (fault,) = trial_games([stack.rules(2)], stack)
    assert fault.span.source.name.endswith("base.game")
    assert [span.line_text for span, _ in fault.related] == [line]


@pytest.mark.parametrize(
    "text",
    [
        "action act:\n  choose a from 1 to 900\n  choose b from 1 to 900\n  choose c from 1 to 900\n",
        "action act:\n  choose some as 5 of 1 to 28\n  require sum(n * n for n in some) mod 55 == 0\n",
        "action act:\n  for some in subsets(1 to 28, 5):\n    set my.score = sum(some)\n",
    ],
)
def test_too_many_combinations_are_not_taken_for_an_endless_loop(tried, text):
    (fault,) = tried(f"{text}phase main:\n  active must act")
    assert "too many combinations" in fault.message
    assert "loop" not in fault.hint
