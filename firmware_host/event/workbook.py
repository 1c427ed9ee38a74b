"""Reads xlsx and ods files, after making sure that they are small enough to open."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from firmware_host.errors import UserError
from firmware_host.event.archives import ZIP_ERRORS, read_part
from firmware_host.event.spreadsheet import HOW_TO_SAVE, LARGEST_FILE, Grid, Row

# Calamine lays out a whole rectangle in memory, so one far-off cell could take gigabytes.
_MOST_CELLS = 4_000_000
_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d{1,12})["'][^<>]*(?<!/)>""")
_ODS_PART = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>]*)?/?>")
_ODS_REPEAT = re.compile(rb"""-repeated=["'](\d{1,12})""")
_XLSX_ERROR = re.compile(rb'(<c [^<>]*\b)t="e"')
_XLSX_UNCALCULATED = re.compile(
    rb'(<c r="\w+"(?: s="\d+")?)><f>[^<]*</f>(?:<v ?/>|<v></v>|(?=</c>))'
)
_ODS_ERROR = re.compile(rb'office:string-value=""(?= calcext:value-type="error")')


def read_sheets(data: bytes, path: Path) -> list[Grid]:
    try:
        book = CalamineWorkbook.from_filelike(_prepared(data, path))
        return [
            Grid(_rows(book.get_sheet_by_name(each.name).to_python(False)), each.name)
            for each in book.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
        ]
    except (CalamineError, *ZIP_ERRORS):
        raise UserError(f"{path}: damaged, or not a spreadsheet. {HOW_TO_SAVE}") from None


def _prepared(data: bytes, path: Path) -> io.BytesIO:
    """A copy of the workbook that is safe to open, and in which errors show."""
    copy, cells = io.BytesIO(), 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as prepared:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_FILE:
            raise UserError(
                f"{path}: unpacks to more than the limit of 20 MB. Save only the cast, as CSV."
            )
        for name in dict.fromkeys(archive.namelist()):
            xml = read_part(archive, name)
            cells += _ods_area(xml) if name == "content.xml" else _xlsx_area(xml)
            prepared.writestr(name, _with_errors_as_text(xml))
    if cells > _MOST_CELLS:
        raise UserError(
            f"{path}: its filled cells span more than the limit of 4 million. Delete what lies"
            " far below or to the right of the cast, or save only the cast, as CSV."
        )
    copy.seek(0)
    return copy


def _with_errors_as_text(xml: bytes) -> bytes:
    """Calamine would give a failed formula as an empty cell, which would get a default."""
    xml = _XLSX_UNCALCULATED.sub(rb'\1 t="str"><v>#N/A</v>', xml)
    return _ODS_ERROR.sub(b"", _XLSX_ERROR.sub(rb'\1t="str"', xml))


def _xlsx_area(xml: bytes) -> int:
    filled = _XLSX_CELL.findall(xml)
    height = max((int(row) for _, row in filled), default=0)
    width = 0
    for letter in max({column.upper() for column, _ in filled}, key=_column_order, default=b"")[:9]:
        width = width * 26 + letter - ord("A") + 1
    return height * width


def _column_order(letters: bytes) -> tuple[int, bytes]:
    return len(letters), letters


def _ods_area(xml: bytes) -> int:
    earlier_sheets = height = width = row = column = 0
    for tag, attributes in _ODS_PART.findall(xml):
        repeat = int(found[1]) if (found := _ODS_REPEAT.search(attributes)) else 1
        if tag == b"table":
            earlier_sheets += height * width
            height = width = row = 0
        elif tag == b"table-row":
            row, column = row + repeat, 0
        else:
            column += repeat
            if b"value" in attributes or b"formula" in attributes:
                height, width = row, max(width, column)
    return earlier_sheets + height * width


def _rows(values: Sequence[Sequence[object]]) -> Iterator[Row]:
    for number, row in enumerate(values, 1):
        cells = [_as_shown(value) for value in row]
        if "".join(cells).strip():
            yield Row(number, cells)


def _as_shown(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
