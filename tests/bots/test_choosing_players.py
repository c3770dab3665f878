"""In choosing a player, a bot goes by what it knows of them."""

import pytest

import cardlang

pytestmark = pytest.mark.usefixtures("some_practice")

# The luck in the reward keeps a bot from working out the outcome of a move in advance.
GUESSING = """
    cards Token:
      | name  | worth | copies |
      | stone | 0     | 3      |
      | gem   | 1     | 1      |
    zone bag: hidden
    zone purse per player: {sight}
    track gold per player = 0
    define worth_of(player: Player) = sum(player.purse.worth)
    phase main:
      move Token to bag
      shuffle bag
      deal 1 from bag to purse
      {showing}
      active must rob
    action rob:
      choose victim from everyone
      set my.gold = worth_of(victim) * random(9 to 11)
    goal highest my.gold
    """


@pytest.mark.parametrize(
    ("sight", "showing"), [("public", ""), ("private", "reveal together(everyone.purse) to active")]
)
def test_a_bot_picks_a_player_by_the_cards_that_it_has_seen(write_game, sight, showing):
    game = cardlang.load(write_game(GUESSING.format(sight=sight, showing=showing)), 4)
    for seed in range(8):
        state = game.start(seed=seed)
        state.apply(cardlang.bot("quick", seed=1).choose(state, 0))
        assert state.result.winners == [0]
