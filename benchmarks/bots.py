"""How well the bots play, with 95% intervals and seats rotated. Run: python benchmarks/bots.py --help"""

import argparse
import multiprocessing
import statistics
import tempfile
import time
from functools import cache, partial
from pathlib import Path

import cardlang
from cardlang.analysis.play_game import play
from cardlang.analysis.quantiles import t_critical
from cardlang.interpreter.engine.queries import GameInfo, is_trading
from cardlang.interpreter.engine.simulation import next_after

GAMES = Path(__file__).parent.parent / "games"
MOVES_TIMED = 12
# Matches of many deals are cut short, which gives more games for the same time.
SHORT = {
    "hearts": {"max_deals": 1},
    "oh-hell": {"most_cards": 5, "fewest_cards": 5},
    "spades": {"max_deals": 1},
    "crazy-eights": {"max_deals": 1},
    "president": {"deals": 1},
    "gin-rummy": {"max_deals": 1, "max_turns": 20},
    "cheat": {"rounds": 4},
    "kuhn-poker": {"deals": 4},
    "leduc-poker": {"deals": 4},
}


@cache
def loaded(name, *, with_hint=True):
    game = cardlang.load(name, settings=SHORT.get(name))
    if with_hint or not GameInfo(game).has_hint:
        return game
    settings = {"deck_passes": 1} if name.startswith("bohnanza") else SHORT.get(name)
    with tempfile.TemporaryDirectory() as folder:
        variant = Path(folder) / "no-hint.game"
        variant.write_text(f'variant "No hint" of {name}\nremove hint\n')
        return cardlang.load(name, variants=[variant], settings=settings)


def sides(game):
    return GameInfo(game).rules.teams or list(range(game.players))


def one_game(name, with_hint, kind, others, seed, shift=0):
    """`kind` takes one side, which moves round with the seed, and `shift` seats further."""
    game = loaded(name, with_hint=with_hint)
    seat, teams = (seed + shift) % game.players, sides(game)
    began = time.process_time()
    played = play(game, [kind if team == teams[seat] else others for team in teams], seed)
    if played.result is None:
        raise RuntimeError(f"{name}, seed {seed}: {played.fault}")
    scores, winners, _ = played.result
    rivals = [score for score, team in zip(scores, teams, strict=True) if team != teams[seat]] or [0]
    return {
        "score": scores[seat],
        "mean score": statistics.fmean(scores),
        "lead": (scores[seat] - statistics.fmean(rivals)) * (1 if GameInfo(game).rules.goal[0].highest else -1),
        "win": (seat in winners) / max(len({teams[winner] for winner in winners}), 1),
        "survived": bool(winners),
        "actions": played.actions,
        "seconds": time.process_time() - began,
    }


def thinking_times(name, kind, seed):
    """The times of a bot's first moves among `random` seats, each using its whole budget as at the table."""
    game = cardlang.load(name)
    state, bot, others = game.start(seed=seed), cardlang.bot(kind, seed), cardlang.bot("random", seed)
    seat, times = -1, []
    while not state.is_over and len(times) <= MOVES_TIMED:
        seat = next_after(seat, state.to_move)
        began = time.process_time()
        move = (others if seat else bot).choose(state, seat)
        if not seat:
            if not is_trading(state):
                bot.spend_remaining_budget(state, seat, move)
            times.append(time.process_time() - began)
        state.apply(move)
    return times[1:]  # The first move includes profiling the game.


def mean(values):
    """The mean as text, with Student's interval."""
    centre = statistics.fmean(values)
    if len(values) < 2:
        return f"{centre:.2f}"
    margin = t_critical(0.05, len(values) - 1) * statistics.stdev(values) / len(values) ** 0.5
    return f"{centre:.2f} ({centre - margin:.2f} to {centre + margin:.2f})"


def share(values):
    """The share as text, with Wilson's interval. Shared wins are split, and the total is rounded down."""
    wins, games, z = int(sum(values) + 1e-9), len(values), statistics.NormalDist().inv_cdf(0.975)
    centre = (wins + z**2 / 2) / (games + z**2)
    margin = z * (wins * (games - wins) / games + z**2 / 4) ** 0.5 / (games + z**2)
    return f"{wins / games:.0%} ({centre - margin:z.0%} to {centre + margin:.0%})"


class Bench:
    def __init__(self, options, pool):
        self.options = options
        self.pool = pool

    def games(self, usual, name, kind, others, *, with_hint=True, shift=0):
        seeds = range(self.options.seed, self.options.seed + (self.options.games or usual))
        return self.pool.map(partial(one_game, name, with_hint, kind, others, shift=shift), seeds, chunksize=1)

    def report(self, title, games, figures):
        seconds = statistics.fmean(column(games, "seconds"))
        print(f"{title}: {figures}; {len(games)} games, {seconds:.2f} s each", flush=True)

    def hearts(self, kind, usual):
        games = self.games(usual, "hearts", kind, "random")
        self.report(f"Hearts, {kind} against random", games, f"{mean(column(games, 'score'))} points")

    def bohnanza(self, kind, others, usual):
        games = self.games(usual, "bohnanza", kind, others)
        figures = f"wins {share(column(games, 'win'))}, leads by {mean(column(games, 'lead'))} coins"
        self.report(f"Bohnanza, {kind} against {others}", games, figures)

    def haggling(self):
        for kind in ("normal", "random"):
            games = self.games(40, "bohnanza", kind, kind)
            figures = f"{mean(column(games, 'mean score'))} coins a player, {mean(taken(games, 'accept'))} deals"
            self.report(f"Bohnanza, four {kind}", games, figures)

    def terra(self):
        for kind, usual in (("normal", 100), ("random", 2000)):
            games = self.games(usual, "terra", kind, kind)
            figures = f"survives {share(column(games, 'survived'))}, {mean(taken(games, 'hoard'))} hoards"
            self.report(f"Terra, four {kind}", games, figures)

    def thinking(self):
        for name in self.options.only or bundled():
            kinds = [(name, kind, self.options.seed) for kind in ("normal", "strong")]
            normal, strong = self.pool.starmap(thinking_times, kinds)
            figures = [
                f"{statistics.median(times) * 1e3:.1f} ms (at most {max(times) * 1e3:.1f})"
                for times in (normal, strong)
            ]
            ratio = statistics.fmean(strong) / statistics.fmean(normal)
            print(f"{name}, a move: normal {figures[0]}, strong {figures[1]}; {ratio:.0f} times as long", flush=True)

    def library(self, kind, others, usual):
        """The figure is a lead in score over the rivals; without rivals, over `others` on the same deals."""
        for name in self.options.only or bundled():
            side_count = len(set(sides(loaded(name))))
            # Between thinking bots the luck of the cards dwarfs the skill, so each deal is played from every side.
            shifts = range(1 if others == "random" else side_count)
            rounds = [self.games(usual, name, kind, others, with_hint=False, shift=shift) for shift in shifts]
            games = [game for played in rounds for game in played]
            leads = [statistics.fmean(column(deal, "lead")) for deal in zip(*rounds, strict=True)]
            if side_count == 1:
                theirs = column(self.games(usual, name, others, others, with_hint=False), "lead")
                leads = [ours - other for ours, other in zip(leads, theirs, strict=True)]
            self.report(f"{name} with no hint, {kind} against {others}", games, f"leads by {mean(leads)}")


def column(games, key):
    return [game[key] for game in games]


def taken(games, action):
    return [game["actions"][action] for game in games]


def bundled():
    return sorted(path.stem for path in GAMES.glob("*.game") if not is_library(path))


def is_library(path):
    return any(line.startswith("library ") for line in path.read_text().splitlines())


ROWS = {
    "hearts-normal": lambda bench: bench.hearts("normal", 400),
    "hearts-strong": lambda bench: bench.hearts("strong", 200),
    "bohnanza-normal": lambda bench: bench.bohnanza("normal", "random", 100),
    "bohnanza-strong": lambda bench: bench.bohnanza("strong", "normal", 100),
    "haggling": Bench.haggling,
    "terra": Bench.terra,
    "thinking": Bench.thinking,
    "library-normal": lambda bench: bench.library("normal", "random", 40),
    "library-strong": lambda bench: bench.library("strong", "normal", 10),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"all, unless you name some: {', '.join(ROWS)}")
    parser.add_argument("--games", type=int, help="in each row; library-strong plays each of them from every side")
    parser.add_argument("--only", nargs="+", metavar="GAME", help="the games of the library and thinking rows")
    parser.add_argument("--seed", type=int, default=100_000, help="the first; the bots were tuned on those below 1,000")
    parser.add_argument("--jobs", type=int, help="all cores, unless you say")
    options = parser.parse_args()
    if unknown := [row for row in options.rows if row not in ROWS]:
        parser.error(f"there is no row called {unknown[0]}")
    with multiprocessing.Pool(options.jobs) as pool:
        for row in options.rows or ROWS:
            ROWS[row](Bench(options, pool))


if __name__ == "__main__":
    main()
