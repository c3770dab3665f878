"""Play by numbered prompts, through the command line."""

import io
import json
import random
import re
import subprocess
import sys

import pytest
from helpers import TESTS, some_of

from cardlang.cli.main import main
from cardlang.network.lobby import NetworkLobby
from cardlang.plain import console
from cardlang.table.hot_seat import HotSeat
from cardlang.table.lobby_interface import Plan, PlannedSeat

GAMES = [listing.path for listing in NetworkLobby().listings() if listing.is_bundled]
HEARTS = "run hearts --seats human,random,random,random --seed 1"
TRADERS = "run bohnanza --seats Ann=human,Bo=human,Cy=human --seed 1"
SHORTER = {"deck_passes": 1, "target": 20}
CLEARED = "<cleared>"


class Terminal(io.StringIO):
    """Standard input and output in one. `answer` is given what was printed since it last answered."""

    def __init__(self, answer):
        super().__init__()
        self.answer, self.seen, self.answers = answer, 0, 0

    def readline(self):
        self.seek(self.seen)
        printed, self.seen = self.read(), self.tell()
        self.answers += 1
        assert self.answers < 20_000, printed
        line = self.answer(printed)
        return "" if line is None else f"{line}\n"


def choices(printed):
    last = printed[printed.rfind("\n1. ") :]
    return re.findall(r"^\d+\. (.*)", last, re.MULTILINE)


def typing(*lines):
    """A line that starts with = stands for the number of the choice that starts so."""
    left = iter(lines)

    def answer(printed):
        line = next(left, None)
        if line and line.startswith("="):
            found = [number for number, label in enumerate(choices(printed), 1) if label.startswith(line[1:])]
            assert found, f"{line} in {printed}"
            return found[0]
        return line

    return answer


def ones(printed):
    return 1


def at_random(seed):
    rng = random.Random(seed)
    return lambda printed: rng.randint(1, len(choices(printed)))


@pytest.fixture
def play(monkeypatch):
    def run(words, answer=lambda printed: None):
        terminal, errors = Terminal(answer), io.StringIO()
        with monkeypatch.context() as patch:
            for name, stream in (("stdin", terminal), ("stdout", terminal), ("stderr", errors)):
                patch.setattr(sys, name, stream)
            status = main(words.split() if isinstance(words, str) else words)
        return status, terminal.getvalue(), errors.getvalue()

    return run


@pytest.mark.parametrize("game", some_of(GAMES, 3), ids=lambda path: path.rpartition("/")[2])
def test_ones_carry_every_game_to_its_result(play, game):
    lobby = NetworkLobby()
    prospect = lobby.examine(Plan(game))
    fewest = next(
        n for n in prospect.players if not lobby.examine(Plan(game, seats=(PlannedSeat("random"),) * n)).refusal
    )
    seats = ",".join(["human"] + ["random"] * (fewest - 1))
    shorter = [f"--set={dial.name}={SHORTER[dial.name]}" for dial in prospect.settings if dial.name in SHORTER]
    status, out, err = play(["run", game, "--seats", seats, "--seed", "1", *shorter], ones)
    assert (status, err) == (0, "")
    assert "The game is over" in out
    assert not re.search("[\x1b←-⇿─-╿]", out)


@pytest.mark.parametrize(
    ("game", "seats"), [("terra", "human,random,random"), ("bohnanza --set deck_passes=1", "human,human,random")]
)
def test_random_numbers_reach_a_result(play, game, seats):
    status, out, err = play(f"run {game} --seats {seats} --seed 2", at_random(2))
    assert (status, err) == (0, "")
    assert "The game is over" in out


@pytest.mark.parametrize(
    ("game", "said"),
    [
        ("masquerade", ["For your eyes only: ", "Cash: Ann hidden", "Nobody else will learn", "Bid revealed: "]),
        ("skirmish", ["Burn (free)", "Strike: Put a player out.", "\nOut: ", "dig: Take back up to two duds."]),
    ],
)
def test_secrets_and_effects_are_played_at_one_keyboard_and_replayed(play, game, said, tmp_path):
    path, save = TESTS / "interpreter" / "games" / f"{game}.game", tmp_path / "save.yaml"
    words = f"run {path} --seats Ann=human,Bo=human,Cy=human,random --seed 3 --save {save}"
    status, out, err = play(words, at_random(1))
    assert (status, err) == (0, "")
    assert [words for words in [*said, "The game is over"] if words not in out] == []
    status, out, err = play(f"replay {save}")
    assert "The game is over" in out and "For your eyes only" not in out


def test_each_person_is_told_the_text_of_their_card_though_another_has_read_it(play, write_game):
    game = write_game("""
        phase main:
          move Card(red, 9) to deck
          deal 1 from deck to hand
          for player in everyone:
            player must wait
        effect nine of Card(red, 9) "Worth nine.":
          add 9 to my.score
        """)
    _status, out, _err = play(f"run {game} --seats Ann=human,Bo=human", ones)
    assert out.count("red 9: Worth nine.") == 2


def test_a_grid_is_described_row_by_row(play, write_game):
    game = write_game("""
        zone plot per player: public, 2 by 2
        phase main:
          move Card(red, 1) to item(seat(1).plot, 3)
          seat(1) must wait
        """)
    _status, out, _err = play(f"run {game} --seats human,random")
    assert "Your plot, row 1: #1 empty; #2 empty\nYour plot, row 2: #3 red 1; #4 empty\n" in out


def test_the_seed_and_the_input_fix_the_output(play):
    words = "run bohnanza --seats human,random,random --seed 3 --set deck_passes=1"
    assert play(words, at_random(1)) == play(words, at_random(1))


def test_nonsense_is_asked_again_and_the_words_answer(play):
    lines = ["x", "0", "99", "-1", "1 2 3 4", "help", "table", "cards", "rules", "undo", "1 2 3", "1 2", "undo", "1"]
    status, out, err = play(HEARTS, typing(*lines, "hint", "quit"))
    assert (status, out.count("That is not one of the choices")) == (0, 4)
    for text in ("too many", "quit: leave", "Ash's hand: 13 cards", "1 in the game", "The lowest score wins"):
        assert text in out
    for text in ("no move to take back", "You pass 9♣, K♣, 5♦", "One number", "still know", "Hint: Pass three"):
        assert text in out
    assert "No points on the first trick" in out
    assert "cardlang resume" in err


def test_with_no_person_the_game_is_told_to_its_end(play):
    status, out, _ = play("run terra --seats random --seed 1")
    assert status == 0
    assert "Score: " in out
    assert "Choose" not in out


def trading(*lines):
    """Plays up to the first trade, and there addresses every offer to the first player listed."""
    scripted, has_begun = typing(*lines), False

    def answer(printed):
        nonlocal has_begun
        has_begun |= "Make an offer" in printed
        return 2 if "To whom?" in printed else scripted(printed) if has_begun else 1

    return answer


def test_every_way_to_answer_an_offer(play):
    asking = ["=Make an offer", "=Nothing", "2", "2", "=Done", "=Yes", "1"]
    giving = ["2 1", "=Nothing", "=Yes", "1"]
    lines = [*asking, "=Counter offer 1", *giving, "=Accept offer 1", "=Make an offer", *giving, "=Decline offer 1"]
    status, out, _ = play(TRADERS, trading(*lines, "=Stay out"))
    assert status == 0
    for text in ("for blue ×2", "as a gift", "Deal!", "declines your offer", "You decline"):
        assert text in out
    assert choices(out)[0].endswith("has the keyboard")


def test_the_keyboard_can_be_had_back_to_withdraw_an_offer(play):
    lines = ["=Make an offer", "=Nothing", "2 1", "=Yes", "2", "=Withdraw offer 1", "keyboard"]
    _, out, _ = play(TRADERS, trading(*lines))
    assert "You withdraw an offer" in out
    assert choices(out)[0].endswith("has the keyboard")


def test_an_anytime_action_is_among_the_choices(play):
    assert "You dig up" in play(TRADERS, trading("=Harvest", "1", "1"))[1]


def test_a_hand_is_shown_only_to_its_owner_between_two_clearings(play, monkeypatch):
    tables, holder, shown = [], [None], set()
    sit = HotSeat.sit
    monkeypatch.setattr(HotSeat, "sit", lambda self, *args, **kw: tables.append(self) or sit(self, *args, **kw))
    monkeypatch.setattr(console, "clear", lambda: print(CLEARED))
    asked = iter(range(40))

    def answer(printed):
        if "Hand the keyboard" in printed:
            assert holder[0] is None or CLEARED in printed
            holder[0] = None
        else:
            holder[0] = tables[0]._seat
        state = tables[0].session.state
        hands = [pile for seat in range(4) for pile in state.view(seat).to_dict()["zones"] if pile["name"] == "hand"]
        on_screen = set(re.findall(r"\w+[♣♦♥♠]", printed.rpartition(CLEARED)[2]))
        known = set(re.findall(r"\w+[♣♦♥♠]", json.dumps(state.events(holder[0]), ensure_ascii=False)))
        held = {face["label"] for pile in hands for face in pile["cards"] if face}
        assert on_screen & held <= known | {"2♣"}
        shown.update(on_screen & held)
        return 1 if next(asked, None) is not None else None

    status, out, _ = play("run hearts --seats Ann=human,Bo=human,random,random --seed 1", answer)
    assert status == 0
    assert len(shown) >= 26
    assert "Your hand" not in out.rpartition(CLEARED)[2]
    assert out.count("Deal 1: 13 cards each") == 2


def test_a_game_is_saved_resumed_and_replayed(play, tmp_path):
    save = tmp_path / "game.yaml"
    status, _, err = play(f"run terra --seats human,random,random --seed 1 --save {save}", typing(*"111"))
    assert (status, err) == (0, f"The game is saved. To go on: cardlang resume {save}\n")
    assert json.loads(play(f"replay {save} --json")[1])["result"] is None
    assert "The game is over" in play(f"resume {save}", ones)[1]
    report = json.loads(play(f"replay {save} --json")[1])
    assert len(report["result"]["scores"]) == 3
    assert "The game is over" in play(f"replay {save}")[1]
    assert "The game is over" in play(f"replay {save}", ones)[1]
    _, out, _ = play(f"replay {save}", typing("=Go to", "3", "=Back", "=Change", "2", "=Show all", "=Go to", "x"))
    assert f"Move 2 of {report['moves']}" in out
    assert "There is no such move." in out
    assert "The game is over" not in out


def test_a_damaged_save_goes_on_only_if_wanted(play, tmp_path):
    save = tmp_path / "game.yaml"
    play(f"{HEARTS} --save {save}", typing(*"1" * 12))
    save.write_bytes(save.read_bytes()[:-30])
    status, out, err = play(f"resume {save}", typing("n"))
    assert (status, out) == (1, "")
    assert "good moves" in err
    status, out, _ = play(f"resume {save}", typing("y"))
    assert status == 0
    assert "Your hand" in out
    status, out, _ = play(f"replay {save} --json")
    assert status == 1
    assert json.loads(out)["damage"]


def test_a_failed_save_is_told_on_stderr(play, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CARDLANG_HOME", str(tmp_path / "file"))
    _, out, err = play(HEARTS, typing("1"))
    assert "not saved" in err
    assert "not saved" not in out


def test_ctrl_c_saves(play):
    def interrupt(printed):
        raise KeyboardInterrupt

    assert "The game is saved" in play(HEARTS, interrupt)[2]


def test_a_pipe_is_not_left_to_repeat_a_faulty_move(play, write_game):
    path = write_game("phase main:\n  active must wait\n  move 999 from deck to table")
    status, _, err = play(["run", str(path), "--seats", "human,human"], ones)
    assert status == 1
    assert "seed was" in err


def test_a_closed_pipe_leaves_a_save_and_no_traceback(tmp_path):
    words = [sys.executable, "-m", "cardlang", *HEARTS.split(), "--save", tmp_path / "game.yaml"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert (tmp_path / "game.yaml").exists()


def test_the_lobby_plans_a_game_and_offers_it_again(play, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    seats = [line for seat in "23" for line in ("=Seats", seat, "=a random", "")]
    plan = ["=Terra", "=Players", "=3", "=Variants", "1", "=Seats", "1", "=a person", "Ann", *seats]
    status, out, _ = play("", typing(*plan, "=Settings", "1", "lots", "=Settings", "1", "5", "=Start", "1", "1"))
    assert status == 0
    assert "Not now: Start." in out
    assert re.search(r"Length: 20 to 30 minutes\nYour record: No finished game yet", out)
    assert "Players: Ann, Ash, Birch\n" in out
    assert "Players: Ann, Ash, Birch\n" in play("", typing("=Resume Terra"))[1]


def test_it_speaks_chinese(play):
    assert "請選 1 到 13：" in play(f"{HEARTS} --lang zh-TW")[1]


BRINK = """game "Brink"
players 1
cards Tool:
  | name | copies | use             |
  | rope | 1      | "Pulls you up"  |
  | pole | 1      | "Keeps you dry" |
zone kit: public
zone used: public
track slips = 0 "Slips"
phase setup:
  move Tool to kit
phase main:
  take turns:
    active must slip
action slip:
  choose tool from kit
  add 1 to slips
trigger fall when slips >= 3 "Three slips":
  everyone loses
goal highest 0
show count(it) of 5 on kit "Packed"
show slips * 10 per player "Bruises"
show [tool for tool in kit] "To hand"
arrange kit by it.name
guide "Footing" "Tread with care."
tip slip "It hurts."
"""


@pytest.fixture
def brink(tmp_path):
    (tmp_path / "brink.game").write_text(BRINK)
    return ["run", str(tmp_path / "brink.game"), "--seed", "1"]


def test_the_table_is_told_with_its_gauges_figures_and_looks(play, brink):
    printed = []
    play(brink, lambda text: printed.append(text) or 1)
    first, second, third = printed
    for text in ("0 of 3 (everyone loses at 3)", "Kit: rope; pole (Packed: 2 of 5, needs 3)", "To hand: rope + pole"):
        assert text in first
    assert "rope: Pulls you up" in choices(second)
    assert "Bruises: You 10" in second
    assert "Warning" not in first + second
    assert re.search(r"Warning, one more and everyone loses! .*2 of 3 \(Three slips\)", third)


def test_the_guide_and_a_tip_come_once_and_help_has_the_words_last(play, brink):
    out = play(brink, typing("1", "1", "help"))[1]
    before, _, under_help = out.rpartition("Choose 1 to 2:\nThe aim")
    assert (before.count("Tread with care."), before.count("Tip for Slip: It hurts.")) == (1, 1)
    assert under_help.index("Tread with care.") < under_help.index("quit: leave")


def test_at_a_terminal_only_the_first_game_has_the_guide_and_the_tips(play, brink, monkeypatch):
    monkeypatch.setattr(console, "is_typed", lambda: True)
    first, second = (play(brink, ones)[1] for _ in range(2))
    for text in ("Tread with care.", "It hurts."):
        assert text in first
        assert text not in second


def test_a_beans_prices_are_told_when_it_first_appears(play):
    out = play("run bohnanza --seats human,random,random --seed 1", typing(*"111"))[1]
    assert out.count("\nblue: pays 1 for 4, 2 for 6, 3 for 8, 4 for 10; 20 in the game\n") == 1


@pytest.mark.parametrize("is_typed", [True, False])
def test_a_person_who_waits_for_practice_is_told_of_it_twice_and_a_pipe_never(play, monkeypatch, is_typed):
    def practise(game, report):
        for percent in range(100):
            report(percent / 100)

    monkeypatch.setattr("cardlang.table.practice.has_practised", lambda game: False)
    monkeypatch.setattr("cardlang.table.practice.policy_of", practise)
    monkeypatch.setattr("cardlang.plain.console.is_typed", lambda: is_typed)
    status, out, _ = play(HEARTS, typing("hint", "quit"))
    assert (status, out.count("The bots are"), out.count("Hint: ")) == (0, 2 * is_typed, 1)
