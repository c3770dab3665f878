"""Parses one file into a syntax tree. Also holds the formatter and the highlighter, which need nothing more."""
