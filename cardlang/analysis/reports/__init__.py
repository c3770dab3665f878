"""Figures in words and pictures: a page of blocks, shown in a terminal or as HTML; and rows for a spreadsheet."""
