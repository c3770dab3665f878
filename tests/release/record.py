"""Records the installed cardlang as a release, for every later one to be held to: `python record.py COMMIT`."""

import io
import json
import os
import random
import sys
import tarfile
import tempfile
from itertools import islice
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
sys.path += [str(TESTS / "network"), str(TESTS / "saves")]

import corpus  # noqa: E402
from hosts import Party  # noqa: E402
from saving import random_steps, saved_to, setup_of  # noqa: E402

import cardlang  # noqa: E402
from cardlang.dsl.load import FileStack  # noqa: E402

ROOT = Path(cardlang.__file__).parent.parent
MOVES_IN_DETAIL, MOST_MOVES, MOVES_IN_A_SAVE = 30, 400, 60


def built_move(ask, seat, action, rng):
    """The choices of a move, picked at random from its options."""
    chosen = {}
    while (choice := ask(seat, action, chosen)).get("choice"):
        values = [item["value"] for item in choice["items"] if item["allowed"]]
        size = min(max(choice["min"], 1), len(values))
        chosen = chosen | {choice["choice"]: rng.sample(values, size) if choice["several"] else rng.choice(values)}
    return chosen


def api_trace(path):
    state, rng, calls = cardlang.load(path).start(seed=11), random.Random(path.stem), []

    def call(*request):
        calls.append({"call": request, "result": corpus.call(state, *request)})
        return calls[-1]["result"]

    for number in range(MOST_MOVES):
        if state.is_over:
            break
        seat = rng.choice(state.to_move)
        if number < MOVES_IN_DETAIL:
            call("legal_moves", seat)
            actions = state.view(seat).to_dict()["actions"]
            if number % 10 == 0:
                for viewer in (seat, None, "referee"):
                    call("view", viewer)
                call("sample_view", seat, number)
                call("apply", {"seat": seat, "action": "no_such_action", "args": {}})
            for refused in (action for action in actions if not action["allowed"]):
                call("options", seat, refused["name"])
        if number < MOVES_IN_DETAIL and number % 2:
            action = rng.choice([one["name"] for one in actions if one["allowed"] and one["name"] != "resign"])
            args = built_move(lambda *request: call("options", *request), seat, action, rng)
            call("apply", {"seat": seat, "action": action, "args": args})
        else:
            moves = state.legal_moves(seat)
            call(
                "apply_listed", seat, rng.choice([n for n, move in enumerate(moves) if move.action != "resign"] or [0])
            )
        if number == MOVES_IN_DETAIL:
            call("events", seat, 0)
    call("events", None, max(0, len(state.events(None)) - 20))
    call("view", 0)
    call("result")
    return calls


def guest_session(game, seats, most_moves):
    """Every seat is a guest who speaks the protocol by hand."""
    rng, exchanges = random.Random(1), []
    with Party(ROOT / "games" / game, ",".join(["human"] * seats), seed=5, undo=True) as party:
        guests = corpus.seated(party, seats)
        greeting = corpus.without_random_texts(guests[-1].recording)

        def ask(seat, kind, **fields):
            request = {"type": kind, "id": len(exchanges), **fields}
            exchanges.append({"seat": seat, "request": request, "heard": corpus.exchange(guests[seat], request)})
            return exchanges[-1]["heard"][-1].get("value") or {}

        def options(seat, action, chosen):
            return ask(seat, "options", action=action, chosen=chosen, picked=[])

        ask(0, "say", text="Good luck <all>")
        ask(1, "begin")
        ask(1, "replay", moves=0, eyes=1)
        for number in range(most_moves):
            if party.state.is_over:
                ask(0, "replay", moves=2, eyes=0)
                break
            seat = rng.choice(party.state.to_move)
            ask(seat, "hold", on=False)
            view = guests[seat].latest["view"]
            action = rng.choice([one["name"] for one in view["actions"] if one["allowed"] and not one["anytime"]])
            args = built_move(options, seat, action, rng)
            if number == 0:
                ask(seat, "hint")
                ask(seat, "stay_out", on=False)
            if number == 1:
                ask(seat, "move", action=action, args=args, era="", revision=view["revision"] + 1)
            ask(seat, "move", action=action, args=args, era="", revision=view["revision"])
            if number == 2:
                ask(seat, "undo", era="")
    return {"game": game, "seats": seats, "greeting": greeting, "exchanges": exchanges}


def contents(scratch):
    for folder in ("games", "examples"):
        for path in sorted(path for suffix in ("game", "yaml", "csv") for path in (ROOT / folder).glob(f"*.{suffix}")):
            yield f"{folder}/{path.name}", path.read_bytes()
    for path in sorted((ROOT / "games").glob("*.game")):
        stack = FileStack(path)
        deals = {}
        if not stack.is_library:
            setup = setup_of(path.stem, seed=3)
            steps = list(islice(random_steps(setup), MOVES_IN_A_SAVE))
            yield f"saves/{path.stem}.yaml", saved_to(scratch / f"{path.stem}.yaml", setup, steps).read_bytes()
            yield f"api/{path.stem}.json", api_trace(path)
            for players in stack.player_counts:
                try:
                    deals[players] = corpus.first_deal(path.stem, players, seed=players)
                except cardlang.GameError:
                    continue
        yield (
            f"bundled/{path.stem}.json",
            {"names": corpus.public_names(path.read_text(encoding="utf-8")), "deals": deals},
        )
    yield "protocol/trading.json", guest_session("bohnanza.game", 3, 40)
    yield "protocol/whole-game.json", guest_session("leduc-poker.game", 2, 200)


def main(commit):
    corpus.FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(corpus.FOLDER / f"{commit}.tar.xz", "w:xz") as archive:
        os.environ["CARDLANG_HOME"] = scratch
        for name, content in sorted(contents(Path(scratch))):
            data = content if isinstance(content, bytes) else json.dumps(content, separators=(",", ":")).encode()
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))


if __name__ == "__main__":
    main(sys.argv[1])
