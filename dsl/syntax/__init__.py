"""From the text of one file to its syntax tree, and the tools that need no more: the formatter and highlighting."""
