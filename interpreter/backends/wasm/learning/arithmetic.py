"""Functions that WebAssembly lacks. They use only exact operations, and so give the same on every machine."""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.subset.language import bits_of, float_from_bits, inline

_LN_2 = 0.6931471805599453


@inline
def exp(power: float) -> float:
    """It is right to about four digits."""
    twos = max(-200.0, min(power / _LN_2, 200.0))
    whole = round(twos)
    rest = (twos - whole) * _LN_2
    return float_from_bits(whole + 1023 << 52) * (1 + rest * (1 + rest * (0.5 + rest * (1 / 6 + rest * (1 / 24)))))


@inline
def log(number: float) -> float:
    """The number must be above 0."""
    twos = (bits_of(number) >> 52) - 1023
    rest = float_from_bits(bits_of(number) - (twos << 52))
    ratio = (rest - 1) / (rest + 1)
    return twos * _LN_2 + 2 * ratio * (1 + ratio * ratio * (1 / 3 + ratio * ratio * 0.2))


@inline
def logistic(number: float) -> float:
    return 1 / (1 + exp(-number))
