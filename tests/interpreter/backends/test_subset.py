"""The compiler of the subset: its results against Python's own, its lists and records, and its errors."""

import math
import re
from itertools import product
from textwrap import dedent, indent

import pytest
import wasmtime
from subset_modules import HEAD, compiled

from cardlang.interpreter.backends.wasm.subset.values import SubsetError
from cardlang.interpreter.backends.wasm.wat import signed

INTS = [0, 1, -1, 2, -2, 3, 7, -7, 8, -8, 63, 10**12, -(10**12), 2**62 + 1, 2**63 - 1, 1 - 2**63]
SMALL = range(-3, 9)
FLOATS = [0.0, -0.0, 0.5, -0.5, 1.5, 2.5, -2.5, 0.1, 3.0, 1e15, -1e-300]
ON_INTS = """
a + b; a - b; a * b; a // b; a % b; a & b; a | b; a ^ b; -a; ~a; a << (b & 63); a >> (b & 63); a << 5; a >> 63
a // 8; a % 8; a // 1; a % 1; a // 7; a % -7; a // -8; 7 // a; -7 // 2 + a; -7 % 2 + a; (1 << 62) * 6 + a; ~5 & a
a < b; a <= b; a == b; a != b; a > b; a >= b; not a; bool(a); (a < b) + (a < 0); (a < b) | (b < 0); -(a < b)
a < b and b < 8; a < 0 or b < 0 or a == b; not (a and b); b != 0 and a // b > 1; b == 0 or a % b == 0
a if a > b else b; 1 if a or b else 2; a // b if b else 0; (a < b) if a else 5; a < b if a else b < 0
min(a, b); max(a, b); max(a < b, b); abs(a); abs(a < b); int(a); int(a < b); round(a); cast(int, a < b)
"""
ON_FLOATS = """
a + b; a - b; a * b; a / b; -a; abs(a); a + 1; 2 * a; 7 / 2 + a; int(a) / 4; float(int(a)); int(a); round(a); 0.1 + a
a < b; a <= b; a == b; a != b; a > 1; 1 >= a; a if a > b else b; 1 if a > b else a; min(a, 1) + 0; max(a, b) + 0
"""
PROGRAMS = {
    "if": """
        if a > b:
            return 1
        elif a == b:
            a += 5
        else:
            pass
        return a * 10 + b
        """,
    "while": """
        total = 0
        while a < 20:
            a += 1
            if a % 3 == 0:
                continue
            if a > b + 10:
                break
            total += a
        return total * 100 + a
        """,
    "ranges": """
        total, last = 0, -9
        for last in range(a):
            total += last
        for k in range(a, b):
            total, a, b = total * 2 + k, a + 1, b + 1
        for k in range(b, a - 9, -2):
            k += 100
            total = total * 3 + k
        return total * 10 + last
        """,
    "nested loops": """
        total = 0
        for i in range(a):
            for j in range(b):
                if j > i:
                    break
                if (i + j) % 2:
                    continue
                total += i * j
            if total > 60:
                return -total
        return total
        """,
    "a constant tuple": """
        total = len(PRIMES)
        for prime in PRIMES:
            if prime == a:
                continue
            if prime == b:
                break
            total *= prime
        for place, prime in enumerate(PRIMES):
            total += place * prime
        return total
        """,
    "swapping": """
        for _ in range(5):
            a, b = b, a + b
        copy = a
        a += 1
        return copy * 1000 + a * 10 + b
        """,
    "a local that hides a global": """
        LIMIT = a
        return LIMIT + limit()
        """,
    "floats in variables": """
        mean: float = a
        mean += b
        mean /= 2
        other = 0.25
        other = b
        return int(mean * 10 + other + half(a))
        """,
    "recursion": "return fibonacci(a + b)",
    "inlining": "return clamp(a, 0, 5) * 100 + clamp(clamp(b, a, 6), -1, clamp(a, 1, 2)) * 10 + a",
    "inlining in a loop's condition": """
        while first_factor(a + 9) < 5:
            a += 1
        return a + triangle(b)
        """,
    "traps": """
        assert a != b
        if a == 2:
            raise ValueError("No")
        return 12 // a
        """,
}
HELPERS = """
LIMIT = 40
PRIMES = (2, 3, 5, 7)
def limit() -> int:
    return LIMIT
def half(number: float) -> float:
    return number / 2
def fibonacci(n: int) -> int:
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)
@inline
def clamp(a: int, low: int, high: int) -> int:
    if a < low:
        return low
    a = min(a, high)
    return a
@inline
def first_factor(n: int) -> int:
    for factor in range(2, n):
        if n % factor == 0:
            return factor
    return n
@inline
def triangle(n: int) -> int:
    return n + triangle(n - 1) if n > 0 else 0
"""
DATA = """
class Node(Record):
    number: int
    weight: float
    below: Node | None

TRACE, WEIGHTS, ROOT = MEMORY.list(int, 1), MEMORY.list(float, 2), MEMORY.record(Node)

def note(digit: int) -> int:
    TRACE[0] = TRACE[0] * 10 + digit
    return digit

@inline
def twice(number: int) -> int:
    return number + number

@MEMORY.block
def note_all(digits: List[Any]) -> None:
    for digit in digits:
        note(digit)
"""
# Python cannot run these, so each has its result.
ON_DATA = {
    "items = list_of(4, 5, 6)\nitems[1] += 10\nreturn items[0] + items[1] * len(items)": 49,
    "items = allocate(3)\nfor k in range(3):\n    items[k] = k\nset_length(items, 2)\nreturn len(items) + items[1]": 3,
    "total = 0\nfor place, item in enumerate(list_of(7, 8, 9)):\n    total += place * item\nreturn total": 26,
    "for item in list_of():\n    return 1\nreturn 0": 0,
    "grid: List[List[int]] = list_of(list_of(1), list_of(2, 3))\nreturn grid[1][1] * 10 + len(grid[0])": 31,
    "items = list_of(1, 2)\nitems[0], items[1] = items[1], items[0]\nreturn items[0] * 10 + items[1]": 21,
    "items = list_of(1)\nreturn (items == items) * 10 + (items == list_of(1))": 10,
    "node = Node(1, 2, Node(3, 0.5, None))\nnode.below.weight *= 3\nreturn int(node.weight * node.below.weight)": 3,
    "node = Node(1, 0, None)\nother = None if node.number else node\nreturn (node.below is None) + (other is None)": 2,
    "ROOT.number += 4\nWEIGHTS[1] = 3\nWEIGHTS[1] /= 2\nreturn ROOT.number + int(WEIGHTS[1] * 10) + len(WEIGHTS)": 19,
    "TRACE[0] = 0\nlist_of(0, 0, 0)[note(2)] = note(1)\nlist_of(0, 0, 0)[note(1)] += note(4)\nreturn TRACE[0]": 1214,
    "TRACE[0] = 0\nmax(note(1), note(2)) // note(3) + abs(note(4)) + twice(note(5))\nreturn TRACE[0]": 12345,
    "TRACE[0] = 0\nif note(1) > 1 and note(2) or note(3) or note(4):\n    note(5)\nreturn TRACE[0]": 135,
    "TRACE[0] = 0\nfor _ in range(note(1), note(3)):\n    run_block(note_all, list_of(8, 9))\nreturn TRACE[0]": 138989,
    "return rotate_left(1 << 63 | 2, 1) + unsigned_shift(-1, 60) * 10 + unsigned_remainder(-1, 10) * 1000": 5155,
    "return lowest_bit(40) + count_bits(-1) * 10 + lowest_bit(0) * 1000 + int(square_root(17)) * 100_000": 464_643,
    "return is_within(0, 1) + is_within(1, 1) * 10 + is_within(-1, 5) * 100": 1,
    "return 0xFFFFFFFFFFFFFFFF + len(allocate(0))": -1,
}
# Each is the body of a function of the int `a` and the float `x`, with the start of its error.
WRONG_BODIES = {
    "return missing": "This name has no value yet: `missing`",
    "LIMIT += 1": "This name has no value yet: `LIMIT`",
    "while a:\n    a = max(a, min)\n    min = 1": "This name has no value yet: `min`",
    "return 1 < a < 3": "The subset has no such expression: `1 < a < 3`",
    "return [a][0]": "The subset has no such expression",
    "return a in PRIMES": "The subset has no such expression",
    "return half(number=a)": "The subset has no such expression",
    "for k, item in enumerate(TRACE, start=1):\n    pass": "The subset has no such expression",
    "for k, item in enumerate(TRACE, 1):\n    pass": "The subset cannot call this",
    "for k in range(1, 2, 3, 4):\n    pass": "The subset cannot call this",
    "return min(a, a, a)": "The subset cannot call this",
    "return len()": "The subset cannot call this",
    "return a or 1": "Outside a condition, `and` and `or` take only bools",
    "return TRACE[-1]": "An index cannot count from the end",
    "return ROOT.size": "This is not known to be an item or a field",
    "return a[0]": "This is not known to be a List",
    "return a**2": "The subset has no operator Pow",
    "return a << 64": "A shift must be by 0 to 63 bits",
    "return 1 >> -1": "A shift must be by 0 to 63 bits",
    "return 0x10000000000000000": "This does not fit in 64 bits",
    "return 'a'": "This is not a number, a List or a Record",
    "return PRIMES[a]": "This is not a number, a List or a Record",
    "return half(1, 2)": "This takes 1 values",
    "return Node(1)": "This takes 3 values",
    "return x": "A float is given where none is wanted",
    "a = a / 2": "A float is given where none is wanted",
    "return int(x // 2)": "A float is given where none is wanted",
    "x = None": "None is given where a float is wanted",
    "return cast(int, x)": "A cast cannot make or unmake a float",
    "a: float = 1": "A variable cannot change its type",
    "return set_length(TRACE, 0)": "This gives no value",
    "if TRACE:\n    pass": "Only an int or a bool is true or false",
    "if ROOT.below:\n    pass": "Only an int or a bool is true or false",
    "best = None\nif best:\n    pass": "Only an int or a bool is true or false",
    "if a if a else None:\n    pass": "Only an int or a bool is true or false",
    "return not x": "Only an int or a bool is true or false",
    "for k in range(0, 9, a):\n    pass": "The step of a range must be a constant, and not 0",
    "for k in range(0, 9, 0):\n    pass": "The step of a range must be a constant, and not 0",
    "while a:\n    pass\nelse:\n    pass": "The subset has no such statement: `while a:`",
    "b = c = a": "The subset has no such statement",
    "global LIMIT": "The subset has no such statement",
    "return": "A `return` must have a value if, and only if, its function has a result",
    "b: int | None = None": "The only unions are a List or a Record with None",
    "b: Node | List[int] = ROOT": "The only unions are a List or a Record with None",
    "b: str = a": "The subset has no type",
}
WRONG_MODULES = {
    "@export\ndef f(a) -> int:\n    return a": "`f` lacks an annotation",
    "@export\ndef f(a: int):\n    pass": "`f` lacks an annotation",
    "@export\ndef f(a: int = 1) -> None:\n    pass": "`f` may have only plain parameters",
    "@export\ndef f(*a: int) -> None:\n    pass": "`f` may have only plain parameters",
    "def f() -> None:\n    def f() -> None:\n        pass\n    return f\ng = export(f())": "not a function at the top",
    "@export\ndef f() -> None:\n    pass\ng = f\n@export\ndef f() -> None:\n    pass": "Two functions would be called",
}


def function(name, body, parameters="", result="int"):
    return f"@export\ndef {name}({parameters}) -> {result}:\n{indent(dedent(body).strip(), '    ')}\n"


def parts(text):
    return re.split("; |\n", text.strip())


@pytest.fixture(scope="module")
def call(tmp_path_factory):
    functions = [
        *(function(f"i{n}", f"return {one}", "a: int, b: int") for n, one in enumerate(parts(ON_INTS))),
        *(function(f"f{n}", f"return {one}", "a: float, b: float", "float") for n, one in enumerate(parts(ON_FLOATS))),
        *(function(f"p{n}", body, "a: int, b: int") for n, body in enumerate(PROGRAMS.values())),
        *(function(f"d{n}", body) for n, body in enumerate(ON_DATA)),
        function("no_return", "if a:\n    return 1", "a: int"),
        function("fill_the_heap", "while True:\n    list_of(1, 2)"),
    ]
    return compiled(HELPERS + DATA + "".join(functions), tmp_path_factory.mktemp("subset"))


def assert_as_in_python(call, name, values):
    for arguments in product(values, repeat=2):
        try:
            expected = signed(getattr(call.module, name)(*arguments))
        except (ZeroDivisionError, AssertionError, ValueError):
            with pytest.raises(wasmtime.Trap):
                call(name, *arguments)
        else:
            assert call(name, *arguments) == expected, arguments


@pytest.mark.parametrize("expression", parts(ON_INTS))
def test_whole_numbers_are_pythons_cut_to_64_bits(call, expression):
    assert_as_in_python(call, f"i{parts(ON_INTS).index(expression)}", INTS)


@pytest.mark.parametrize("expression", parts(ON_FLOATS))
def test_floats_are_pythons(call, expression):
    name = f"f{parts(ON_FLOATS).index(expression)}"
    for a, b in product(FLOATS, repeat=2):
        if b or "/ b" not in expression:
            assert call(name, a, b).hex() == float(getattr(call.module, name)(a, b)).hex(), (a, b)


def test_a_float_divided_by_zero_is_infinite(call):
    assert call(f"f{parts(ON_FLOATS).index('a / b')}", -1.0, 0.0) == -math.inf


@pytest.mark.parametrize("program", PROGRAMS)
def test_control_flow_is_pythons(call, program):
    assert_as_in_python(call, f"p{[*PROGRAMS].index(program)}", SMALL)


@pytest.mark.parametrize("number", range(len(ON_DATA)))
def test_lists_records_and_the_order_of_evaluation(call, number):
    body = [*ON_DATA][number]
    assert call(f"d{number}") == ON_DATA[body], body


def test_it_traps_on_a_missing_return_and_on_a_full_heap(call):
    assert call("no_return", 1) == 1
    with pytest.raises(wasmtime.Trap, match="unreachable"):
        call("no_return", 0)
    with pytest.raises(wasmtime.Trap, match="out of bounds"):
        call("fill_the_heap")


def test_a_function_that_has_been_defined_again_keeps_its_own_body(tmp_path):
    source = f"def g() -> int:\n    return 1\nold = g\ndef g() -> int:\n    return 2\n{function('f', 'return old()')}"
    assert compiled(source, tmp_path)("f") == 1


@pytest.mark.parametrize("body", WRONG_BODIES)
def test_a_wrong_line_is_reported_with_its_place(tmp_path, body):
    with pytest.raises(SubsetError) as caught:
        compiled(function("f", body, "a: int, x: float") + HELPERS + DATA, tmp_path)
    line, message = re.fullmatch(r".*subset_\d+\.py:(\d+): (.*)", str(caught.value)).groups()
    assert message.startswith(WRONG_BODIES[body])
    assert 0 <= int(line) - HEAD.count("\n") - 3 <= body.count("\n")


@pytest.mark.parametrize("source", WRONG_MODULES)
def test_a_wrong_function_is_reported(tmp_path, source):
    with pytest.raises(SubsetError, match=WRONG_MODULES[source]):
        compiled(source, tmp_path)


def test_an_error_in_an_inlined_function_names_that_functions_line(tmp_path):
    with pytest.raises(SubsetError, match=rf"^[^:]*:{HEAD.count(chr(10)) + 3}: The subset has no operator Pow$"):
        compiled(f"@inline\ndef g() -> int:\n    return 2**2\n{function('f', 'return g()')}", tmp_path)
