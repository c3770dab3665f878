"""Spreadsheets and a game around them, for the tests of `cards … from`."""

import io
import zipfile
from pathlib import Path

import openpyxl

UNITS = """\
Name,Faction,Cost,Victory Points,Flying,Qty,Text
Throne Room,Red,4,2,no,2,"Play a card, twice."
King's Court,Deep Blue,7,,yes,,
Goblin,Red,1,-1,,3,Sneaky
"""
ROWS = [
    ["Name", "Faction", "Cost", "Victory Points", "Flying", "Qty", "Text"],
    ["Throne Room", "Red", 4, 2, False, 2, "Play a card, twice."],
    ["King's Court", "Deep Blue", 7, None, True, None, None],
    ["Goblin", "Red", 1, -1, None, 3, "Sneaky"],
]
GAME = """\
game "Units"
players 2
kind Faction: red, deep_blue
cards Unit from "units.csv"
zone deck: public
phase main:
  move Unit to deck
  take turns until deck is empty:
    active must take
action take:
  choose card from deck
  move card to my.hand
zone hand per player: public
goal highest count(my.hand)
"""


def written(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def workbook(merged=(), **sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(data)
    return data.getvalue()


def with_xml(data, old, new):
    """The workbook with a change in its first sheet's XML, for what openpyxl does not write."""
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as before, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as after:
        for name in before.namelist():
            part = before.read(name)
            if name.endswith("sheet1.xml"):
                part = part.replace(b" />", b"/>").replace(b"<v></v>", b"<v/>")
                assert old.encode() in part
                part = part.replace(old.encode(), new.encode())
            after.writestr(name, part)
    return changed.getvalue()
