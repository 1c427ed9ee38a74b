"""Event folders and spreadsheets to test with, and the command line to run on them."""

import io
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass

from firmware_host.cli import main

CAST = [
    ["Name", "Badge", "Chips", "Cards", "Items", "Keywords", "Age"],
    ["Sherry", "4196", "5", "Martial Arts, Dodge", "", "Stranger", "25"],
    ["Annie Muñoz", "3522", "5", "Brawling, Dodge, Firearms", "Six-gun", "Rancher, Tall", "30"],
    ["Присцилла", "2601", "3", "Don't Mess With the School-Marm", "Ruler", "Teacher", "45"],
    ["Jebediah", "0299", "6", "Firearms", "Six-gun", "Preacher", "60"],
]


@dataclass(frozen=True)
class Ran:
    status: int
    out: str
    err: str


def standoff(*words):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = main([str(word) for word in words])
    return Ran(status, out.getvalue(), err.getvalue())


def write_event(folder, roster, settings=None):
    """With a fixed key, so that the numbers dealt are the same in each run."""
    folder.mkdir(exist_ok=True)
    (folder / "roster.csv").write_text(roster, "utf-8")
    if not (folder / "secret.key").exists():
        (folder / "secret.key").write_text("5a" * 32)
    if settings is not None:
        (folder / "event.toml").write_text(settings, "utf-8")
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def all_contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def _typed(cell):
    """A spreadsheet stores digits as a number, and so loses leading zeros."""
    return int(cell) if isinstance(cell, str) and cell.isdigit() else cell


def save_xlsx(path, **sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([_typed(cell) for cell in row])
    book.save(path)
    return path


def save_ods(path, rows, repeat_last=1):
    from odf.opendocument import OpenDocumentSpreadsheet
    from odf.table import Table, TableCell, TableRow
    from odf.text import P

    table = Table(name="Cast")
    for row in rows:
        line = TableRow(numberrowsrepeated=repeat_last if row is rows[-1] else 1)
        for value in map(_typed, row):
            number = isinstance(value, int)
            cell = TableCell(**{"valuetype": "float", "value": value} if number else {})
            if value and not number:
                cell.setAttribute("valuetype", "string")
                for text in value.splitlines():
                    cell.addElement(P(text=text))
            line.addElement(cell)
        # As LibreOffice does, to fill the sheet's width and height.
        line.addElement(TableCell(numbercolumnsrepeated=16000))
        table.addElement(line)
    rest = TableRow(numberrowsrepeated=1_000_000)
    rest.addElement(TableCell(numbercolumnsrepeated=16384))
    table.addElement(rest)
    book = OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(table)
    book.save(str(path))
    return path
