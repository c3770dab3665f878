"""Bare `cardlang`: the lobby."""

from __future__ import annotations

from argparse import Namespace

from cardlang.cli import sitting


def main(options: Namespace) -> int:
    return sitting.sit(options)
