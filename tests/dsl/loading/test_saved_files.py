"""Files as people save them give the same game as a clean one, or a message that names the cause."""

import re
import unicodedata

import pytest
from helpers import played, view

import cardlang
from cardlang.dsl.loading.files import BUNDLED

STRING = re.compile(r'("(?:[^"\\\n]|\\.)*"|#.*)')
CLEAN = (BUNDLED / "terra.game").read_text(encoding="utf-8").partition("\nscenario")[0]
CLEAN = CLEAN.replace("hoards", "réserves").replace("Points", "Pünktchen")


def outside_quotes(change):
    return lambda text: "".join(part if n % 2 else change(part) for n, part in enumerate(STRING.split(text)))


def quoted(opening, closing):
    return lambda text: STRING.sub(lambda m: m[0] if m[0][0] == "#" else opening + m[0][1:-1] + closing, text)


def indented(unit):
    return lambda text: re.sub(r"^(  )+", lambda m: unit * (len(m[0]) // 2), text, flags=re.MULTILINE)


def full_width(characters):
    return lambda text: text.translate({ord(c): ord(c) + 0xFEE0 for c in characters})


SAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "tabs": indented("\t"),
    "four spaces": indented("    "),
    "tabs between words": outside_quotes(lambda code: code.replace(" = ", "\t=\t")),
    "trailing spaces": lambda text: text.replace("\n", "  \t\n"),
    "no final newline": str.rstrip,
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "some no-break spaces": lambda text: text.replace("\n  m", "\n\u00a0 m"),
    "full-width spaces": lambda text: indented("\u3000")(text).replace(" ", "\u3000"),
    "zero-width spaces": lambda text: text.replace("deck", "de\u200bck"),
    "curly quotes": quoted("“", "”"),
    "one curly quote": quoted('"', "”"),
    "corner quotes": quoted("「", "」"),
    "full-width signs": outside_quotes(full_width(":,()=|.<>+-[]")),
    "full-width braces and comments": full_width("{}#"),
    "full-width digits": outside_quotes(full_width("0123456789")),
    "typeset signs": outside_quotes(lambda code: code.replace(">=", "≥").replace(" - ", " – ")),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "Markdown rulers": lambda text: re.sub(r"(\| colour .*\n)", r"\1  |---|:---:|---|\n", text),
}


def game_of(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    state, _ = played(cardlang.load(path), seed=1, length=60)
    return view(state), state.events(0)


@pytest.mark.parametrize("how", SAVED)
def test_it_is_the_same_game(how, tmp_path):
    saved = SAVED[how](CLEAN)
    assert saved != CLEAN
    assert game_of(tmp_path / "saved.game", saved) == game_of(tmp_path / "clean.game", CLEAN)


def test_names_in_chinese_and_spaces_in_paths(tmp_path):
    folder = tmp_path / "my games"
    folder.mkdir()
    (folder / "比 大小.game").write_text(
        "game 「比大小」\nplayers ２\nkind 顏色：紅、藍\n"
        "cards 牌 「｛色｝，｛點｝」：\n　｜ 色 ｜ 點 ｜\n　｜ each 顏色 ｜ ３ ｜\n"
        "zone 手牌 per player：private\nsetting 張數 ＝ １\nphase main：\n　move 牌（紅） to active。手牌\n",
        encoding="utf-8",
    )
    (folder / "house rule.game").write_text('variant "多" of "比 大小"\nset 張數 = 2', encoding="utf-8")
    seen = view(cardlang.load(folder / "house rule.game").start())
    assert [face["label"] for face in seen["zones"][0]["cards"]] == ["紅，3"]
    assert seen["game"]["settings"][0] == {"name": "張數", "value": "2", "description": None, "is_changed": True}


@pytest.mark.parametrize(
    ("content", "place", "cause"),
    [
        ('variant "親親地球" of terra'.encode("big5"), "1:10", "is not saved as UTF-8."),
        ('variant "亲亲地球" of terra'.encode("gb2312"), "1:10", "is not saved as UTF-8."),
        ('variant "Café" of terra'.encode("latin-1"), "1:13", "is not saved as UTF-8."),
        (b"{\\rtf1\\ansi variant", "1:1", "rich text"),
        (b'Variant "V" of terra', "1:1", "small letters"),
        (b'variant "V" of Terra2', "1:16", "Did you mean `terra`?"),
        (b'variant "V" of terra\nset Hand_Limit = 6', "2:5", "letter"),
        (b'variant "V" of terra\nafter setup:\n    shuffle deck\n\tshuffle deck', "4:2", "tabs and spaces"),
        (
            'variant "V" of terra\nafter setup:\n  shuffle deck\n\u3000shuffle deck'.encode(),
            "4:2",
            "full-width and plain",
        ),
    ],
)
def test_what_is_ambiguous_names_its_cause(content, place, cause, tmp_path):
    (tmp_path / "rule.game").write_bytes(content)
    with pytest.raises(cardlang.GameError, match=f"rule.game:{place}: error:") as refused:
        cardlang.load(tmp_path / "rule.game")
    assert cause in str(refused.value)


def test_mixed_indents_are_listed_by_line(tmp_path):
    (tmp_path / "rule.game").write_text('variant "V" of terra\nafter setup:\n  stop\n  stop\n\tstop\n  stop')
    with pytest.raises(cardlang.GameError, match="spaces on lines 3 to 4 and 6; tabs on line 5"):
        cardlang.load(tmp_path / "rule.game")


def test_a_hidden_txt_ending_is_pointed_out(tmp_path):
    (tmp_path / "rule.game.txt").write_text('variant "V" of terra')
    with pytest.raises(cardlang.GameError, match=r"Rename it, without the \.txt"):
        cardlang.load(tmp_path / "rule.game")


def test_too_many_words_are_refused(tmp_path):
    (tmp_path / "long.game").write_text('variant "V" of terra\nsetting long = [' + "1," * 400_000 + "1]")
    with pytest.raises(cardlang.GameError, match="at most 60,000 words"):
        cardlang.load(tmp_path / "long.game")


def test_too_many_words_are_refused_inside_a_block(tmp_path):
    triggers = "".join(f"trigger t{k} when n == {k}:\n  add 1 to n\n" for k in range(4000))
    (tmp_path / "long.game").write_text(f'game "G"\nplayers 2\ntrack n = 0\n{triggers}')
    with pytest.raises(cardlang.GameError, match="at most 60,000 words"):
        cardlang.load(tmp_path / "long.game")
