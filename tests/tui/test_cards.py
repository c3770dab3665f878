"""How one card is drawn, and that no text can shift a row."""

import unicodedata

import pytest
from rich.cells import cell_len
from rich.color import ColorSystem
from sitting import board_of, started

import cardlang
from cardlang.presenter import reference
from cardlang.presenter.faces import clue_text, looks_of
from cardlang.tui.cursor import Mark
from cardlang.tui.drawing import card_faces, cards, palette
from cardlang.tui.drawing.picture import Run, framed, text, wrapped
from cardlang.tui.drawing.sheets import pages

AWKWARD = {
    "☀\ufe0f": "☀",
    "⌚\ufe0e": "⌚",
    "👍🏽": "👍",
    "👨\u200d👩\u200d👧": "👨",
    "🏳\ufe0f\u200d🌈": "🏳",
    "🧑🏿\u200d⚕\ufe0f": "🧑",
    "🇹🇼": "TW",
    "🏴\U000e0067\U000e0062\U000e007f": "🏴",
    "1\ufe0f\u20e3": "1",
    "e\u0301": "é",
    "a\u200db\xad": "ab",
    "北美洲\U000e0100": "北美洲",
}


@pytest.fixture(autouse=True)
def plain_table():
    yield
    palette.limit_colours(False)
    palette.use(palette.DARK)
    cards.use(cards.Looks({}, {}))


def faces_of(name):
    game = cardlang.load(name).start().view(0).to_dict()["game"]
    cards.use(looks_of(game))
    return {face["label"]: face for face in game["faces"]}


def rows_of(picture):
    return ["".join(run.text for run in row) for row in picture.rows]


def drawn(face, size, **more):
    return rows_of(cards.card(face, size, cards.width_for((face["label"],), size), **more))


def made_up(label, values, columns, **look):
    columns = {name: str(value) for name, value in values.items()} | columns
    face = {"type": "T", "label": label, "ink": None, "values": values, "columns": columns, "copies": 2, "look": look}
    cards.use(looks_of({"faces": [face]}))
    return face


def terminal_width(row):
    """As a terminal that knows nothing of sequences counts it."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in row)


@pytest.mark.parametrize(
    ("label", "values", "columns", "expected"),
    [
        ("10♥", {"rank": "ten", "suit": "hearts"}, {"rank": "10", "suit": "♥"}, ("10", "♥", "", "")),
        ("barge 12", {"limit": 12}, {}, ("12", "", "barge", "")),
        ("red 13 in Asia", {"colour": "red", "value": 13, "region": "Asia"}, {}, ("13", "", "red Asia", "")),
        ("smithy", {"name": "smithy", "cost": 4}, {"power": "Draw three"}, ("4", "", "smithy", "Draw three")),
        ("gold", {"name": "gold", "cost": 6, "coins": 3}, {}, ("", "", "gold", "")),
        ("茶 5", {"ware": "tea", "tons": 5}, {"ware": "茶"}, ("5", "", "茶", "")),
    ],
)
def test_a_look_is_derived_from_the_columns(label, values, columns, expected):
    look = cards.look_of(made_up(label, values, columns))
    assert (look.corner, look.icon, look.title, look.text) == expected


def test_several_numbers_are_named_in_the_footer():
    assert cards.look_of(made_up("gold", {"name": "gold", "cost": 6, "coins": 3}, {})).footer == "cost 6 · coins 3"


def test_a_long_footer_leaves_out_zeros_and_takes_the_free_rows():
    face = made_up("imp", {"name": "imp", "cost": 1, "armour": 0, "attack": 2, "health": 3, "points": 4}, {})
    words = " ".join(row[1:-1].strip() for row in drawn(face, 3)[1:-1])
    assert words == "imp cost 1 · attack 2 · health 3 · points 4"


def test_a_text_that_is_too_long_leaves_room_for_the_footer():
    face = made_up("imp", {"name": "imp", "cost": 1, "victory_points": 4}, {}, text="It does a great deal. " * 9)
    *_title, text, footer = (row[1:-1].strip() for row in rows_of(cards.card(face, 3, 18, None, None, ""))[1:-1])
    assert text.endswith("…")
    assert footer == "cost 1 · VP 4"


def test_a_face_without_a_design_shows_every_column():
    values = {"name": "sacred_cow", "cost": 6, "colour": "red"}
    columns = {"name": "sacred cow", "sort": "Beast", "flying": "yes", "slow": "no", "rule": "Draw three cards now."}
    look = cards.look_of(made_up("sacred cow", values, columns | {"motto": "It chews, and it waits."}))
    assert (look.corner, look.footer) == ("6", "red · Beast · flying")
    assert look.text == "Draw three cards now. It chews, and it waits."


def test_what_is_declared_overrides_what_is_derived():
    look = cards.look_of(made_up("soy 2", {"value": 2}, {"pays": [[2, 1]]}, title="Soya", footer="rare"))
    assert (look.corner, look.title, look.footer, look.steps) == ("2", "Soya", "rare", ())


@pytest.mark.parametrize("size", [2, 3, 5])
def test_a_bean_shows_its_name_its_prices_and_its_copies(size):
    card = "\n".join(drawn(faces_of("bohnanza")["blue"], size, mark=Mark("lit", "7"), foot="front"))
    assert all(part in card for part in ("blue", "▮ 4 6 8 10", "$ 1 2 3  4", "20", "7", "front"))


def test_a_large_playing_card_has_as_many_pips_as_its_rank():
    faces = faces_of("hearts")
    assert ["".join(drawn(faces[f"{rank}♥"], 5)[2:5]).count("♥") for rank in range(2, 11)] == list(range(2, 11))


def test_a_large_card_shows_the_whole_of_its_text():
    face = made_up("mine 4", {"price": 4}, {"power": "An extra field, which does not count as your third"})
    assert " ".join(row[1:-1].strip() for row in drawn(face, 5)[1:-1]).endswith(face["columns"]["power"])
    assert "4 mine" in drawn(face, 5)[0]


@pytest.mark.parametrize("size", [0, 1, 2, 3, 5])
def test_types_of_card_differ_in_shape(size):
    faces = faces_of("terra")
    assert drawn(faces["red 6"], size)[0][0] != drawn(faces["red 13 in Asia"], size)[0][0]


def test_the_pages_of_cards_and_piles_show_prices_and_figures():
    faces_of("bohnanza")
    view = cardlang.load("bohnanza").start(seed=1).view(0).to_dict()
    sheet = "\n".join(rows_of(pages.card_sheet(reference.card_lists(view, []), 76)))
    assert all(part in sheet for part in ("▮ 4 6 8 10", "$ what that pays", "pays 1 for 4, 2 for 6"))
    hand = reference.piles(view, None)[0]
    hand.pile["figures"] = [{"label": "Worth", "value": 3, "text": "3"}]
    assert "Worth 3" in "".join(rows_of(pages.pile_sheet([hand], 76)))


def test_cards_under_another_keep_their_indices():
    faces = faces_of("hearts")
    fan = cards.fanned(cards.card(faces["A♠"], 2, 3), [faces["10♥"], faces["K♣"]])
    assert rows_of(fan)[1:3] == ["│10│K │A♠ │", "│♥ │♣ │  ♠│"]


@pytest.mark.parametrize(
    ("known", "doubts", "expected"),
    [(["5"], [], "a 5"), (["8"], ["not oil"], "an 8, not oil"), (["red"], [], "red"), (["tea", "5"], [], "tea 5")],
)
def test_a_clue_reads_as_what_is_known(known, doubts, expected):
    assert clue_text({"known": known, "doubts": doubts}) == expected


@pytest.mark.parametrize(("words", "safe"), AWKWARD.items(), ids=range(len(AWKWARD)))
def test_no_text_shifts_a_row(words, safe):
    assert Run(words).text == safe
    pictures = [framed(wrapped([Run(words * 9)], 11), [Run(words)], [Run(words)], 15, palette.TEXT)]
    looks = [
        {"icon": words},
        {"corner": words, "icon": words, "title": ""},
        {"corner": words, "title": words * 3, "icon": words, "text": f"{words} " * 30, "footer": words},
        {"title": words * 9, "icon": words, "text": words * 40, "footer": [[2, 1], [10, 12]]},
        {"title": words * 20, "footer": [[step, step] for step in range(20)]},
    ]
    for look in looks:
        face = made_up(words, {}, {}, **look)
        for size in range(1, 7):
            for inner in (3, 8, cards.width_for((words,), size), card_faces.WIDEST):
                for mark in None, Mark("lit", "1", True):
                    picture = cards.card(face, size, inner, None, mark, words)
                    assert (picture.width, picture.height) == (inner + 2, size + 2)
                    pictures += [picture, cards.marked_new(picture), cards.fanned(picture, [face, None])]
    for picture in [*pictures, text(words)]:
        assert {measure(row) for row in rows_of(picture) for measure in (cell_len, terminal_width)} == {picture.width}


@pytest.mark.parametrize("look", [palette.DARK, palette.LIGHT])
@pytest.mark.parametrize("ink", ["yellow", "white", "black", "teal", "goldenrod", "brown", None])
def test_in_16_colours_letters_differ_from_their_ground(look, ink):
    palette.limit_colours(True)
    palette.use(look)
    palette.tint(ink)
    felt = palette.style(palette.CHALK, palette.FELT).bgcolor
    on_cards = [*palette.card_styles(ink, ""), *palette.card_styles(ink, "dim"), palette.BACK, palette.COINS]
    on_felt = [
        palette.FAINT,
        palette.QUIET,
        palette.BACK_ON_FELT,
        palette.ink_on_felt(ink),
        palette.BUTTON,
        palette.KEY,
    ]
    for style in on_cards + on_felt:
        letters, ground = (one.downgrade(ColorSystem.STANDARD).number for one in (style.color, style.bgcolor or felt))
        assert letters != ground


def test_jokers_leave_the_other_cards_as_they_are(write_game):
    def looks(jokers):
        text = f"""
            game "Jokers"
            players 2
            use french_deck
            cards Card:
              | rank | suit | label   | copies |
              | none | none | "Joker" | 2      |
            {jokers}
            zone hand per player: private
            phase main:
              active must wait
            action wait
            """
        return board_of(started(write_game(text)).view(0).to_dict()).looks.types["Card"]

    *_others, ace, joker = looks("")
    assert (ace.corner, ace.icon, ace.title) == ("A", "♠", "")
    assert (joker.corner, joker.icon, joker.title, joker.text) == ("", "", "Joker", "")
    assert (
        card_faces.width_for(looks('look of Card(rank = none):\n              corner "★"\n              icon "🃏"'), 2)
        == 3
    )
