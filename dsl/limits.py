"""The limits on a game's size and work. Each is well above any real game; docs/authors/language.md lists them."""

FILE_BYTES = 1_000_000
UNPACKED_BYTES = 10_000_000  # An .xlsx file is an archive.
FILES = 100
WORDS = 60_000
# Generated Python allows 20 nested loops and 200 nested brackets, so ours are lower.
BLOCK_DEPTH = 15
EXPRESSION_DEPTH = 40
PLAYERS = 20
CARDS = 5_000
PILES = 20_000
NUMBER = 1_000_000_000_000
LIST_LENGTH = 10_000
COMBINATIONS = 200_000
CALL_DEPTH = 100
STEPS = 1_000_000
TEXT = 100_000
TRACK_VALUES = 20_000
MINUTES = 1_440
