"""`cardlang rules`: a rule sheet, or just what the house rules change."""

from __future__ import annotations

import sys
from argparse import Namespace

from cardlang.cli import editions
from cardlang.cli.error_output import print_styled, supports_styles
from cardlang.cli.main import EXIT_OK
from cardlang.cli.streams import output_width
from cardlang.dsl.rule_sheet.printing import NARROWEST, as_markdown, for_terminal


def main(options: Namespace) -> int:
    stack, edition = editions.requested(options)
    if options.diff or options.since:
        base = editions.earlier(stack, edition, options)
        blocks = editions.changes_of(base[1] if base else None, edition, in_full=options.full)
    else:
        blocks = editions.full_sheet_of(edition) if options.full else editions.short_sheet_of(stack, edition)
    width = output_width(at_least=NARROWEST)
    if options.markdown:
        print(as_markdown(blocks))
    elif supports_styles(sys.stdout):
        print_styled(for_terminal(blocks, width, styled=True), sys.stdout)
    else:
        print(for_terminal(blocks, width, styled=False))
    return EXIT_OK
