"""Workbooks, as a spreadsheet saves them."""

import io

from openpyxl import Workbook


def workbook(**sheets):
    """A text that looks like a formula is stored as the text that it is."""
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name.replace("_", " "))
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f"):
            cell.data_type = "s"
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
