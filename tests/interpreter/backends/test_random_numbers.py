"""The random numbers in WebAssembly, against hashlib and the published outputs of SplitMix64."""

import hashlib
import struct

import pytest
from agreement import assert_agree
from subset_modules import compiled

import cardlang
from cardlang.interpreter.backends.wasm.wat import signed
from cardlang.interpreter.playouts.bot_rng import BotRng

# These are the first outputs of the reference SplitMix64 from the seed 1234567.
SPLIT_MIX = [6457827717110365317, 3203168211198807973, 9817491932198370423, 4593380528125082431, 16408922859458223821]
SEEDS = [0, 1, 15, 16, 0xABCDEF, 2**32 - 1, 2**32, 2**60 + 64, 2**63, 2**64 - 1]


@pytest.fixture(scope="module")
def call(tmp_path_factory):
    source = """
        from cardlang.interpreter.backends.wasm.playouts import bot_rng
        from cardlang.interpreter.backends.wasm.state import game_rng

        @export
        def shake(seed: int, counter: int, count: int, index: int) -> int:
            return game_rng.numbers(seed, counter, count)[index]

        @export
        def set_stream(stream: int, seed: int) -> None:
            bot_rng.STREAMS[stream] = seed

        @export
        def next_word(stream: int) -> int:
            return bot_rng.next_word(stream)

        @export
        def below(stream: int, limit: int) -> int:
            return bot_rng.below(stream, limit)
        """
    return compiled(source, tmp_path_factory.mktemp("subset"), with_the_runtime=True)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_games_numbers_are_shake128(call, seed):
    for counter, count in [(0, 1), (1, 20), (9, 21), (10, 22), (255, 42), (256, 43), (2**64 - 1, 100)]:
        expected = struct.unpack(f"<{count}q", hashlib.shake_128(b"%x/%x" % (seed, counter)).digest(8 * count))
        assert tuple(call("shake", signed(seed), signed(counter), count, index) for index in range(count)) == expected


def test_a_bots_numbers_are_splitmix64(call):
    rng = BotRng(1234567)
    call("set_stream", 19, 1234567)
    assert [call("next_word", 19) % 2**64 for _ in SPLIT_MIX] == SPLIT_MIX
    assert [rng.seed() for _ in SPLIT_MIX] == [word >> 11 for word in SPLIT_MIX]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_bot_picks_alike(call, seed):
    rng, limits = BotRng(seed), [1, 2, 3, 20, 200_000, 2**30] * 10
    call("set_stream", 0, signed(seed))
    assert [call("below", 0, limit) for limit in limits] == [*map(rng.below, limits)]


def test_a_seed_that_looks_like_an_address_survives_collections():
    assert assert_agree(cardlang.load("hearts"), 2**60 + 40_000_000, 300).moves > 100
