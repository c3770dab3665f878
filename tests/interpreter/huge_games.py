"""Files that keep to the limits, but strain the WebAssembly back end. Each follows `runaway_games.HEAD`."""

from runaway_games import asking, forever, main


def _nested(depth, inner):
    for level in range(depth):
        inner = f"sum({inner} for k{level} in [n])"
    return inner


def _chain(length, last):
    return "".join(f"phase p{k}:\n  do p{k + 1}\n" for k in range(length)) + f"phase p{length}:\n  {last}\n"


def _phases(count, lines):
    return "".join(f"phase p{k}:\n" + "".join(f"  {line}\n" for line in lines) for k in range(count))


def _names(prefix, count, between):
    return between.join(f"{prefix}{k}" for k in range(count))


def _playing(*lines, first=()):
    return "action act:\n" + "".join(f"  {one}\n" for one in lines) + forever("active must act", first=first)


_PARAMETERS, _ARGUMENTS = _names("a", 1200, ": Number, ") + ": Number", ", ".join(["n"] * 1200)
_CALLS = main(*(f"do p{k}" for k in range(4)))
_PADDING = "".join(f"phase pad{k}:\n  do pad{k + 1}\n" for k in range(12))
# Python plays these, but they cannot be compiled, or not in good time.
TOO_LARGE = {
    "many parameters": f"phase p({_PARAMETERS}):\n  add a7 to n\n" + main(f"do p({_ARGUMENTS})"),
    "a long chain of defines": "define d0 = n\n"
    + "".join(f"define d{k + 1} = {_nested(10, f'd{k}')}\n" for k in range(48))
    + main("set n = d48"),
    "a long phase": main(*["add n * n to n"] * 1500),
    "the longest phase": main(*["add n * n to n"] * 8000),
    "a phase of loops": main(*["for k in trail:", "  add k to n"] * 3500),
    "a long list": main(f"set trail = [{', '.join(['n * n'] * 9999)}]"),
    "much inlining": f"define d = {_nested(8, 'n * n / n')}\n"
    + main("if n > 0:", *["  set trail = [d, d, d, d, d, d, d, d, d, d]"] * 2000),
    "many decisions": main(*["active may wait"] * 14000),
    "many actions": _names("action a", 10000, "\n") + "\n" + main(f"active must {_names('a', 10000, ' or ')}"),
    "many requirements": asking("choose a from 1 to 2", *(f"require a > -{k}" for k in range(8000))),
}
# Python runs out of its own stack on these.
TOO_DEEP = {
    "a chain of phases": _chain(1100, "stop") + main("do p0"),
    "a chain of phases that wait": _chain(1100, "active must wait") + main("do p0"),
    "recursion inside lists": f"define f(d: Number) = if d == 0 then 0 else {_nested(14, 'f(d - 1)')}\n"
    + main("set n = f(95)"),
    "a circle of phases that wait": _PADDING
    + "phase pad12:\n  add 1 to n\n  if n < 95:\n    do pad0\n  active must wait\n"
    + main("do pad0"),
    "a circle of running out": _PADDING
    + "phase pad12:\n  add 1 to n\n  if n < 95:\n    move 1 from deck to table\n    move table to deck\n"
    + "trigger again when table runs out:\n  do pad0\n"
    + main("do pad0"),
}
# These compile, and then take long to do so, or do much work in each move for few steps.
SLOW = {
    "many long phases": _phases(4, ["add n * n to n"] * 850) + _CALLS,
    "many phases of loops": _phases(4, ["for k in trail:", "  add k to n"] * 580) + _CALLS,
    "two cards of a huge hand": _playing(
        "choose card from [first(seat(1).hand), last(seat(1).hand)]", first=["move deck to seat(1).hand"]
    ),
    "two cards of a huge deck": _playing("choose card from [first(deck), last(deck)]"),
    "a huge hand with clues": _playing(
        "choose card from [first(seat(1).hand), last(seat(1).hand)]",
        first=["move 500 from deck to seat(1).hand", "reveal value of seat(1).hand"],
    ),
    "many ways to move": _playing("choose some as 2 of table", first=["move 400 from deck to table"]),
    "much to keep": _playing(
        "choose some as 1 to 2 of 1 to 9", first=["let kept = [1 to (n + 600) for k in 1 to 600]"]
    ),
    "many anytime actions": _names("anytime action a", 4000, "\n")
    + "\n"
    + forever(f"active must {_names('a', 4000, ' or ')}"),
    "huge trades": forever(
        "trade among everyone:",
        "  give from my.hand",
        "  receive into my.hand",
        first=["deal 200 from deck to hand"],
    ),
    "an idle move among many cards": forever("active must wait"),
}
