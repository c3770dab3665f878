"""What a release left behind: its files, its saves, and what it answered. `record.py` writes an archive for each."""

import json
import re
import tarfile
from functools import cache
from pathlib import Path

import cardlang

FOLDER = Path(__file__).with_name("corpora")
RELEASES = sorted(path.name.removesuffix(".tar.xz") for path in FOLDER.glob("*.tar.xz"))
# cardlang's own sentences may be reworded in a later release. Whether there is one may not change.
PROSE = {"reason", "refused", "why"}
# What a release gave wrongly, by its key, and the right value. This label had a value's name in place of the value.
CORRECTED = {("label", "An exact bid scores ‹bonus›, and one more for each trick."): "Scoring"}
DECLARED = re.compile(
    r"^ *(?:anytime )?(setting|kind|cards|zone|track|define|phase|action|rule|trigger) ([^\W_]\w*)(\([^)]*\))?", re.M
)


@cache
def files_of(release):
    with tarfile.open(FOLDER / f"{release}.tar.xz") as archive:
        return {member.name: archive.extractfile(member).read() for member in archive}


def names_in(folder):
    """Pairs of a release and a file's name, to run a test on each."""
    return [(one, Path(name).name) for one in RELEASES for name in files_of(one) if name.startswith(f"{folder}/")]


def recorded(release, name):
    return json.loads(files_of(release)[name])


def unpack(release, folder, target):
    for name, data in files_of(release).items():
        if name.startswith(f"{folder}/"):
            (target / Path(name).name).write_bytes(data)


def differences(then, now, path=""):
    """Where `now` has lost or changed something. A later release may add keys."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            if key not in now:
                yield f"{path}.{key} is gone"
            elif key not in PROSE or type(value) is not type(now[key]):
                right = CORRECTED.get((key, value), value) if isinstance(value, str) else value
                yield from differences(right, now[key], f"{path}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif type(then) is not type(now) or then != now:
        yield f"{path} was {then!r:.200} and is {now!r:.200}"


def viewer(value):
    return cardlang.REFEREE if value == "referee" else value


def call(state, name, *arguments):
    """One call of the public API, with its result as JSON would carry it."""
    try:
        match name, arguments:
            case "legal_moves", [seat]:
                moves = state.legal_moves(seat)
                result = {"count": len(moves), "ends": [move.to_dict() for move in moves[:4] + moves[4:][-2:]]}
            case "apply_listed", [seat, index]:
                state.apply(state.legal_moves(seat)[index])
                result = state.to_move
            case "apply", [move]:
                state.apply(move)
                result = state.to_move
            case "view", [seat]:
                result = state.view(viewer(seat)).to_dict()
            case "sample_view", [seat, seed]:
                result = state.clone().sample(seat, seed).view(seat).to_dict()
            case "events", [seat, since]:
                result = state.events(viewer(seat), since)
            case "options", _:
                result = state.options(*arguments)
            case "result", []:
                result = state.is_over and state.result._asdict()
    except cardlang.IllegalMove as refusal:
        result = {"reason": refusal.reason, "rule": refusal.rule}
    return json.loads(json.dumps(result))


def public_names(text):
    return sorted({"".join([sort, " ", name, parameters]) for sort, name, parameters in DECLARED.findall(text)})


def first_deal(name, players, seed):
    view = cardlang.load(name, players).start(seed).view(cardlang.REFEREE).to_dict()
    return {
        f"{zone['name']} {zone['owner']} {zone['pile']}": [card["label"] for card in zone["cards"]]
        for zone in view["zones"]
        if zone["cards"]
    }


def seated(party, seats):
    """A guest for each seat, once the game has begun."""
    guests = []
    for seat in range(seats):
        guests.append(party.raw(seat, name=f"Guest {seat}"))
        guests[-1].next("room")
    party.begin()
    for guest in guests:
        guest.next("table")
    return guests


def without_random_texts(messages):
    """An era and the id of a line of chat are random."""
    blanks = {"table": {"era": ""}, "chat": {"id": ""}}
    return [message | blanks.get(message["type"], {}) for message in messages]


def exchange(guest, request):
    """Sends a guest's request, and gives all that the guest hears up to the answer."""
    start = len(guest.recording)
    if "era" in request:
        request = request | {"era": guest.latest["era"]}
    guest.send(**request)
    guest.next("answer", id=request["id"])
    heard = without_random_texts(guest.recording[start:])
    if request["type"] == "hint":
        # A hint is a bot's choice, which only one release has to repeat.
        heard[-1] = heard[-1] | {"value": dict.fromkeys(heard[-1]["value"])}
    return heard
