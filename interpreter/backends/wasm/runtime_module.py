"""Compiles the part that all games share, which is all the code in the subset. It is cached on disk."""

from __future__ import annotations

import importlib
import pkgutil
import threading
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType

import wasmtime

from cardlang.dsl import disk_cache, limits
from cardlang.interpreter.backends.wasm import features, learning, playouts, runtime, search, state
from cardlang.interpreter.backends.wasm.state.tables import MEMORY

# Importing a module gives its lists their addresses, so all must be imported before a game's constants are placed.
MODULES: list[ModuleType] = [
    importlib.import_module(found.name)
    for package in (state, runtime, playouts, features, learning, search)
    for found in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
]
_CACHE_NAME = "runtime.cwasm"


@cache
def engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.parallel_compilation = False  # A pool of threads would not survive the fork of a worker.
    config.memory_may_move = False
    config.memory_guard_size = 1 << 28  # A fixed address below this needs no check of the bounds.
    return wasmtime.Engine(config)


def compile_text(text: str) -> wasmtime.Module:
    """It compiles in another thread, since Ctrl-C must wait for a call into wasmtime that this one makes."""
    compiled: Future[wasmtime.Module] = Future()

    def work(engine: wasmtime.Engine) -> None:
        try:
            compiled.set_result(wasmtime.Module(engine, text))
        except Exception as error:
            compiled.set_exception(error)

    # An executor's thread would keep the process from exiting.
    thread = threading.Thread(target=work, args=[engine()], daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(0.1)  # On Windows, Ctrl-C does not end a wait.
    return compiled.result(0)


@cache
def runtime_version() -> bytes:
    numbers = [
        (name, value)
        for one in (*MODULES, limits)
        for name, value in vars(one).items()
        if isinstance(value, int | tuple)
    ]
    return disk_cache.version_of(Path(__file__).parent.rglob("*.py"), numbers)


@cache
def runtime_module() -> wasmtime.Module:
    version = runtime_version()
    if stored := disk_cache.read(_CACHE_NAME, version):
        # wasmtime refuses what was compiled by another of its versions, or for another processor.
        with suppress(wasmtime.WasmtimeError):
            return wasmtime.Module.deserialize(engine(), stored)
    from cardlang.interpreter.backends.wasm.subset.compiler import compile_modules

    compiled = compile_text(compile_modules(MODULES, MEMORY))
    disk_cache.write(_CACHE_NAME, version, bytes(compiled.serialize()))
    return compiled
