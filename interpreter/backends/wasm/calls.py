"""Calls functions in WebAssembly.

A call of a `wasmtime.Func` takes about 20 µs, nearly all of it for checking types. The C function behind it takes one.
"""

from __future__ import annotations

import ctypes
from collections.abc import Callable

import wasmtime
from wasmtime import _ffi

_MOST_ARGUMENTS = 12
_call = ctypes.CFUNCTYPE(*[ctypes.c_void_p] * 4, ctypes.c_size_t, ctypes.c_void_p)(
    ("wasmtime_func_call_unchecked", _ffi.dll)
)


class Trap(Exception):
    """The game met a fault or a limit. Only the Python back end can say which, and it may find none."""


def caller(store: wasmtime.Store, function: wasmtime.Func, on_trap: Callable[[], object]) -> Callable[..., int]:
    """The function must take and give only words. Other threads can run while it does."""
    # Each value takes the room of two words, and the result takes the place of the first argument.
    values, trap = (ctypes.c_int64 * (2 * _MOST_ARGUMENTS))(), ctypes.POINTER(_ffi.wasm_trap_t)()
    context, end = ctypes.cast(store._context(), ctypes.c_void_p), 2 * len(function.type(store).params)
    fixed = context, ctypes.byref(function._func), values, ctypes.c_size_t(_MOST_ARGUMENTS), ctypes.byref(trap)

    def call(*arguments: int) -> int:
        values[0:end:2] = [*arguments]
        error = _call(*fixed)
        if error or trap:
            cause = wasmtime.Trap._from_ptr(ctypes.cast(trap, type(trap))) if trap else _error_at(error)
            ctypes.memset(ctypes.byref(trap), 0, ctypes.sizeof(trap))
            on_trap()
            raise Trap from cause
        return values[0]

    return call


def _error_at(address: int) -> Exception:
    return wasmtime.WasmtimeError._from_ptr(ctypes.cast(address, ctypes.POINTER(_ffi.wasmtime_error_t)))
