"""Compiles inline text in the subset, and calls its functions."""

import importlib.util
import sys
from itertools import count
from textwrap import dedent

import wasmtime

from cardlang.interpreter.backends.wasm import wat
from cardlang.interpreter.backends.wasm.runtime_module import engine
from cardlang.interpreter.backends.wasm.state.tables import MEMORY
from cardlang.interpreter.backends.wasm.subset.compiler import compile_modules

HEAD = """from __future__ import annotations
from typing import Any, cast
from cardlang.interpreter.backends.wasm.subset.language import *
MEMORY = Memory()
"""
_HEAP_PAGES = 16
_numbers = count()


def imported(source, folder):
    name = f"subset_{next(_numbers)}"
    path = folder / f"{name}.py"
    path.write_text(HEAD + dedent(source).lstrip("\n"), encoding="utf-8")
    spec = importlib.util.spec_from_file_location(name, path)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def compiled(source, folder, *, with_the_runtime=False):
    """Returns a function that takes the name of an exported function and its arguments. Its `module` is Python's."""
    module = imported(source, folder)
    text = compile_modules([module], module.MEMORY)
    size = (MEMORY if with_the_runtime else module.MEMORY).size
    store = wasmtime.Store(engine())
    pages = size // 2**16 + _HEAP_PAGES
    memory = wasmtime.Memory(store, wasmtime.MemoryType(wasmtime.Limits(pages, pages)))
    blocks = wasmtime.TableType(wasmtime.ValType.funcref(), wasmtime.Limits(len(module.MEMORY.blocks), None))
    imports = [memory, wasmtime.Table(store, blocks, None)]
    exports = wasmtime.Instance(store, wasmtime.Module(engine(), text), imports).exports(store)

    def call(name, *arguments):
        exports["heap_top"].set_value(store, wat.LIST_TAG + size)
        return exports[f"{module.__name__}.{name}"](store, *arguments)

    call.module = module
    return call
