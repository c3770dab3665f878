"""The WebAssembly back end, which plays games quickly and keeps no log. docs/speed.md describes it."""
