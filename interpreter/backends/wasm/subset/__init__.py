"""A small typed subset of Python, and its compiler to WebAssembly. docs/contributors/subset.md describes it."""
