"""Files that would play for ever or fill the memory, with words of each refusal. benchmarks/runaway.py times them."""

import cardlang
from cardlang.dsl.load import FileStack
from cardlang.interpreter.scenarios.runner import run_scenario

STEPS = "1,000,000 steps"
TEXT = "at most 100,000 characters"
HEAD = """game "Runaway"
players 2
cards Card "{value}":
  | value        | copies |
  | each 1 to 50 | 100    |
zone deck: hidden
zone table: public
zone row: public, 0 piles
zone hand per player: private
track n = 0
track trail: list of Number = []
action wait
phase setup:
  move Card to deck
"""
LONG = "x" * 300_000
BIG = "let big = 1 to 10000"


def main(*lines):
    return "phase main:\n" + "".join(f"  {line}\n" for line in (*lines, "active must wait"))


def forever(*lines, first=()):
    return main(*first, "repeat until no:", *(f"  {line}" for line in lines))


def asking(*lines):
    return "action act:\n" + "".join(f"  {line}\n" for line in lines) + main("active must act")


NESTED = ["let a0 = [n, n]", *(f"let a{n + 1} = [a{n}, a{n}]" for n in range(38))]
SLOW = "define slow(k: Number) = if k == 0 then 1 else slow(k - 1) + slow(k - 1)\n"
RUNAWAYS = {
    "empty loop": (forever("let a = 1"), STEPS),
    "long loop body": (forever(*[f"let b{k} = n * 2" for k in range(2000)]), STEPS),
    "long sum in a list": (forever(f"let a = sum({' + '.join(['(k * k + k)'] * 30)} for k in 1 to 999)"), STEPS),
    "nested for": (main(BIG, "for a in big:", "  for b in big:", "    let c = a"), STEPS),
    "empty turns": (main("take turns:", "  let a = 1"), STEPS),
    "skipped decisions": (
        "action act:\n  require no\n" + forever("active must act", "otherwise:", "  let a = 1"),
        STEPS,
    ),
    "many triggers": (
        "".join(f"trigger t{k} when n == -{k + 1}:\n  end game\n" for k in range(1500))
        + main("take turns:", "  add 1 to n"),
        "steps",
    ),
    "triggers in a circle": (
        "trigger a when n == 0:\n  set n = 1\ntrigger b when n == 1:\n  set n = 0\n" + main(),
        "setting each other off|steps",
    ),
    "branching defines": (SLOW + main("set n = slow(60)"), STEPS),
    "deep defines": ("define deep(k: Number) = 1 + deep(k)\n" + main("set n = deep(0)"), "100 deep"),
    "loop at depth": (
        "phase dive(k: Number):\n  if k < 98:\n    do dive(k + 1)\n  else if k == 98:\n    repeat until no:\n"
        "      do dive(99)\n  if no:\n    active must wait\n" + main("do dive(0)"),
        STEPS,
    ),
    "doubling numbers": (main("let a0 = n + 1", *(f"let a{k + 1} = a{k} + a{k}" for k in range(999))), "Numbers go up"),
    "growing list": (forever("add n to trail"), STEPS),
    "doubling list": (forever("add trail to trail", first=["add 1 to trail"]), "at most 10,000 items"),
    "nested lists compared": (main(*NESTED, "if a38 == a38:", "  stop"), STEPS),
    "nested lists said": (main(*NESTED[:15], 'say "{a14}"'), TEXT),
    "comparing lists": (forever("let a = big == other", first=[BIG, "let other = 1 to 10000"]), STEPS),
    "comparing texts": (forever(f'let a = "{LONG}a" == "{LONG}b"'), STEPS),
    "sorting": (forever("let a = sorted(big by it * 7919 mod 10007)", first=[BIG]), STEPS),
    "sorting by lists": (forever("let a = sorted(big by big)", first=[BIG]), STEPS),
    "hashing": (forever("let a = different(big)", first=[BIG]), STEPS),
    "hashing nested lists": (forever("let a = most(big for k in big)", first=[BIG]), STEPS),
    "long scale": (forever(f"let a = {{{', '.join(f'{k}: 1' for k in range(3000))}}} at 9999"), STEPS),
    "luck": (forever("let a = random([1, 2])"), STEPS),
    "subsets": (forever("let a = subsets(1 to 30, 5)"), STEPS),
    "wide subsets": (main("let a = subsets(1 to 10000, 9999)"), STEPS),
    "combinations": (asking("choose some as 20 of deck"), "200,000 ways"),
    "choices multiplied": (asking("choose a from 1 to 500", "choose b from 1 to 500"), "200,000 ways"),
    "many choices": (asking(*(f"choose a{k} from [1, 2]" for k in range(100))), STEPS),
    "piles": (forever("add new pile to row"), STEPS),
    "moving one card": (forever("move 1 from table to table", first=["move 1 from deck to table"]), STEPS),
    "moving one of many": (forever("move first(deck) to deck"), STEPS),
    "moving piles": (forever("move deck to table", "move table to deck"), STEPS),
    "dealing": (forever("deal 2500 from deck to hand", "move Card to deck"), STEPS),
    "shuffling": (forever("shuffle deck"), STEPS),
    "shuffling nothing": (forever("shuffle table"), STEPS),
    "revealing": (forever("reveal deck", "move deck to deck"), STEPS),
    "cards under cards": (
        "zone under per Card: public\n"
        + forever(
            "move item(chain, 60).under to item(chain, 60).under",
            first=[
                "let chain = deck where yes",
                "for k in 1 to 59:",
                "  move item(chain, k + 1) to item(chain, k).under",
                "move 500 from deck to item(chain, 60).under",
            ],
        ),
        STEPS,
    ),
    "log of tracks": (forever("add 1 to n"), STEPS),
    "log of lines": (forever('say "Again"'), STEPS),
    "log of phases": ('phase step "Step {n}":\n  stop\n' + forever("do step"), STEPS),
    "log of lists": (forever('say "{big}"', first=[BIG]), STEPS),
    "huge say": (main(f'say "{LONG}"'), TEXT),
    "huge label": (f'kind Word:\n  | name | label |\n  | a | "{LONG}" |\n' + main(BIG, 'say "{Word}"'), TEXT),
    "slow figure": (SLOW + 'show slow(60) on table "Slow"\n' + main(), STEPS),
    "figures on many piles": (
        'zone heaps: public, 9000 piles\nshow sum(table.value) on heaps "Sum"\n' + main("move deck to table"),
        STEPS,
    ),
    "figures of unseen cards": (
        'zone heaps: public, 9000 piles\nshow sum(count(deck) for k in 1 to 9999) on heaps "Sum"\n' + main(),
        STEPS,
    ),
    "slow prompt": (SLOW + 'action act "{slow(60)}"\n' + main("active must act"), STEPS),
    "slow reasons": (SLOW + asking("choose a from 1 to 9999", 'require a == 1 "{slow(14)}"'), STEPS),
    "long tracks in a view": ("track marks per Card = 1 to 10000\n" + main("move deck to table"), "too much to show"),
    "many tracks": ("".join(f"track t{k} per Card = 0\n" for k in range(9)) + main(), "at most 20,000 values"),
    "many names and decisions": (
        main(*(line for k in range(2000) for line in (f"let a{k} = n", "active may wait"))),
        "Too many names",
    ),
    "endless scenario": (
        forever("active must wait")
        + 'scenario "On and on" for 2 players:\n  start main\n  repeat until no:\n    active chooses wait\n',
        STEPS,
    ),
}


def refusal_of(name, folder):
    """The message that stops a first look at the game: its start, a view, the moves and their options."""
    path = folder / "runaway.game"
    path.write_text(HEAD + RUNAWAYS[name][0], encoding="utf-8")
    try:
        if "scenario" in name:
            stack = FileStack(path)
            return run_scenario(stack.scenario_rules(stack.scenarios[0])).message
        state = cardlang.load(path).start(seed=1)
        state.events(0)
        state.view(0).to_dict()
        state.options(0, state.legal_moves(0)[0].action)
    except cardlang.RuleError as error:
        assert error.line and error.diagnostic.hint
        return error.diagnostic.message
    except cardlang.GameError as error:
        return error.diagnostics[0].message
    return "It was not refused."
