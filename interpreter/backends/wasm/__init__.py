"""The WebAssembly back end, which plays games quickly and keeps no log. docs/contributors/speed.md describes it."""

import importlib

# The order of imports decides every address. If it varied, each command would find the others' caches stale.
importlib.import_module(f"{__name__}.runtime_module")
