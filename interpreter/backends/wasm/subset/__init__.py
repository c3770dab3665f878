"""A small typed subset of Python, and its compiler to WebAssembly. docs/subset.md describes it."""
