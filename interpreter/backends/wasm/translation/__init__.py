"""Translates the lowered core of one game to WebAssembly text, and its tables to words."""
