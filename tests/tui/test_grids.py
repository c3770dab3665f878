"""A zone that is declared as `3 by 2` keeps its shape in any window, and the cursor moves about it."""

import pytest
from sitting import at_table, cursor_of, picker_of, screen_text, started

GRIDS = """
    game "Plots"
    players 2 to 7
    use french_deck
    zone deck: hidden
    zone plot per player: public, 3 by 2
    zone market: public, 2 by 2
    phase main:
      move Card to deck
      for spot in market:
        move 1 from deck to spot
      for player in everyone:
        for spot in player.plot:
          move 1 from deck to spot
      seat(1) must dig
    action dig:
      choose spot from my.plot
      move spot to deck
    """


def places(pilot, zone, owner):
    found = pilot.app.table_screen.places
    return [found[target] for target in sorted(t for t in found if t.kind == "pile" and t.key[:2] == (zone, owner))]


@pytest.mark.parametrize(("players", "size"), [(2, (80, 24)), (4, (80, 24)), (7, (80, 24)), (4, (120, 40))])
def test_every_grid_is_drawn_row_by_row(write_game, players, size):
    async def script(pilot):
        for zone, owner, across in [("market", None, 2), *(("plot", seat, 3) for seat in range(players))]:
            rows, columns = zip(*places(pilot, zone, owner), strict=True)
            assert rows == (rows[0],) * across + (rows[-1],) * across and rows[0] < rows[-1]
            assert columns == tuple(sorted(set(columns))) * 2
        assert "▼" not in screen_text(pilot), "Nothing should have to scroll."

    at_table(started(write_game(GRIDS), players), script, size)


def test_the_arrows_move_across_and_down(write_game):
    async def script(pilot):
        visited = []
        for key in ("right", "down", "right", "up", "left"):
            await pilot.press(key)
            visited.append(cursor_of(pilot).target.key[-1])
        assert visited == [1, 4, 5, 2, 1]

    at_table(started(write_game(GRIDS), 3), script)


def test_a_card_in_a_grid_shows_its_corner_and_the_cursor_reads_its_text(write_game):
    text = """
        game "Towns"
        players 4
        cards Building:
          | name    | points | copies |
          | cottage | 2      | 2      |
        zone town per player: public, 2 by 2
        phase main:
          move Building to item(seat(1).town, 1)
          move 1 from item(seat(1).town, 1) to item(seat(2).town, 1)
          seat(1) must wait
        action wait
        look of Building: text "Worth more beside a park, and less beside a mill or a railway."
        """

    async def script(pilot):
        assert "cottage 2" in screen_text(pilot)
        await pilot.press("up")
        assert "cottage: Worth more beside a park" in screen_text(pilot)

    at_table(started(write_game(text), 4), script)


def test_giving_up_the_card_of_a_place_needs_no_confirmation(write_game):
    async def script(pilot):
        await pilot.press("1")
        await pilot.pause()
        assert picker_of(pilot).builder is None and picker_of(pilot).view["result"]

    at_table(started(write_game(GRIDS), 2), script)
