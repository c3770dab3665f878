"""Rule-of-thumb players. Each knows one game, and reads only its own seat's view, events and legal moves."""

from players.bohnanza import Beggar, BohnanzaPlayer
from players.deck_builder import BuyMoney
from players.gin_rummy import GinRummyPlayer
from players.go_fish import GoFishPlayer
from players.hearts import HeartsPlayer
from players.terra import TerraPlayer

# The classes, by the kind of player and then by game.
PLAYERS = {
    "thumb": {
        "hearts": HeartsPlayer,
        "gin-rummy": GinRummyPlayer,
        "go-fish": GoFishPlayer,
        "bohnanza": BohnanzaPlayer,
        "terra": TerraPlayer,
        "deck-builder": BuyMoney,
    },
    "beggar": {"bohnanza": Beggar},
}
