"""Plays a game between bots and prints what a spectator is told: python examples/play_one_game.py GAME"""

import sys

import cardlang

if len(sys.argv) != 2:
    sys.exit(__doc__)

game = cardlang.load(sys.argv[1])
state = game.start(seed=1)
bots = [cardlang.bot("random", seed=seat) for seat in range(game.players)]

while not state.is_over:
    seat = state.to_move[0]
    state.apply(bots[seat].choose(state, seat))

for event in state.events(None):
    if event["kind"] == "say":
        print(event["text"])

result = state.view(None).to_dict()["result"]
print(result["why"])
print("Scores:", result["scores"], "Winning seats:", result["winners"])
