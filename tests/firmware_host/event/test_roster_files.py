"""A roster reads the same however it was saved, or is refused with its cause."""

import csv
import io
import json
import random
import zipfile

import pytest

from tests.support.preparing import CAST, save_ods, save_xlsx, standoff

HEADER, *ROWS = CAST
EXPECTED = [
    ("Sherry", "4196", 5, ["Martial Arts", "Dodge"], [], ["Stranger"], "25"),
    (
        *("Annie Muñoz", "3522", 5, ["Brawling", "Dodge", "Firearms"]),
        *(["Six-gun"], ["Rancher", "Tall"], "30"),
    ),
    ("Присцилла", "2601", 3, ["Don't Mess With the School-Marm"], ["Ruler"], ["Teacher"], "45"),
    ("Jebediah", "0299", 6, ["Firearms"], ["Six-gun"], ["Preacher"], "60"),
]


def as_csv(rows=CAST, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def with_cells(change):
    return [HEADER, *([change(at, cell) for at, cell in enumerate(row)] for row in ROWS)]


def read(path):
    ran = standoff("roster", path, "--json")
    assert ran.status == 0, ran.err
    keys = ("name", "badge", "chips", "cards", "items", "keywords", "age")
    return [tuple(each[key] for key in keys) for each in json.loads(ran.out)]


def refusal(path):
    ran = standoff("roster", path)
    assert (ran.status, ran.out) == (2, "")
    return ran.err


def saved(tmp_path, data):
    path = tmp_path / "cast.csv"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return path


def edit(workbook, old, new):
    with zipfile.ZipFile(workbook) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in xml for xml in parts.values())
    with zipfile.ZipFile(workbook, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml.replace(old, new))


TITLED = [["Dry Gulch: characters, final; v2"], [], HEADER, ROWS[0], [""] * 7, *ROWS[1:], []]
SAVED_AS = {
    "commas": as_csv(),
    "semicolons": as_csv(delimiter=";"),
    "tabs": as_csv(delimiter="\t"),
    "all quoted": as_csv(delimiter=";", quoting=csv.QUOTE_ALL),
    "byte order mark": "\ufeff" + as_csv(),
    "old Mac line ends": as_csv(lineterminator="\r"),
    "separator hint": "sep=;\n" + as_csv(delimiter=";"),
    "title and empty rows": as_csv(TITLED),
    "title that is a heading": as_csv([["Characters"], *CAST]),
    "empty first column": as_csv([["", *row] for row in CAST]),
    "columns reversed": as_csv([row[::-1] for row in CAST]),
    "header repeated": as_csv([*CAST[:3], HEADER, *CAST[3:]]),
    "totals": as_csv([*CAST, ["-----"], ["Total", "10618", "19"]]),
    "other headings": as_csv(
        [["CHARACTER", "Badge #", "chips (0-99)", "Skills", "Item 1", "keywords", "Age"], *ROWS]
    ),
    "player's name too": as_csv([["Name", "Character", *HEADER[1:]], *(["Kim", *r] for r in ROWS)]),
    "padding": as_csv(with_cells(lambda at, cell: f" {cell}\xa0")),
    "floats": as_csv(with_cells(lambda at, cell: f"{int(cell)}.0" if cell.isdigit() else cell)),
    "lists by lines": as_csv(with_cells(lambda at, cell: cell.replace(", ", "\r\n"))),
    "lists by semicolons": as_csv(with_cells(lambda at, cell: cell.replace(",", ";"))),
    "cards in capitals": as_csv(with_cells(lambda at, c: c.upper() if at in (3, 4) else c)),
    "curly apostrophe": as_csv().replace("'", "’"),
    "decomposed accents": as_csv().replace("ñ", "n\u0303"),
    "name on two lines": as_csv(with_cells(lambda at, c: c.replace(" ", "\n") if at == 0 else c)),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_text_saved_any_ordinary_way_reads_the_same(tmp_path, way):
    assert read(saved(tmp_path, SAVED_AS[way])) == EXPECTED


@pytest.mark.parametrize("rows", [CAST, TITLED, with_cells(lambda _, c: c.replace(", ", "\n"))])
def test_workbooks_read_the_same(tmp_path, rows):
    assert read(save_xlsx(tmp_path / "cast.xlsx", Cast=rows)) == EXPECTED
    assert read(save_ods(tmp_path / "cast.ods", rows)) == EXPECTED


def test_the_sheet_most_like_a_cast_is_read_unless_the_event_names_one(tmp_path):
    path = save_xlsx(tmp_path / "c.xlsx", Notes=[["Hi"]], Extras=[["Name"], ["Doc"]], Cast=CAST)
    assert read(path) == EXPECTED
    assert 'read sheet "Cast", not "Extras"' in standoff("roster", path).err
    (tmp_path / "event.toml").write_text('[roster]\nsheet = "extras"')
    assert [row[0] for row in read(path)] == ["Doc"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("First name,Last name\nAnnie,Oakley", "Annie Oakley"),
        ("Surname,Name\nOakley,Annie", "Annie Oakley"),
        ("Name,First name\nOakley,Annie", "Annie Oakley"),
        ("Name,Surname\nAnnie Oakley,Oakley", "Annie Oakley"),
        ("Character,First name,Last name\nDoc,Kim,Lee", "Doc"),
        ("Name\nOakley, Annie", "Oakley, Annie"),
        ('Name,Chips\n"""Doc"" Holliday",3', '"Doc" Holliday'),
        ("Name\n\x1b[31mDoc\x07\u202e", "Doc"),
        ("Name\n=1+1 <b>", "=1+1 <b>"),
    ],
)
def test_names(tmp_path, text, name):
    assert read(saved(tmp_path, text)) == [(name, None, 3, [], [], [], "")]


def test_a_column_that_means_nothing_is_named_once(tmp_path):
    ran = standoff("roster", saved(tmp_path, "Name,Diet\nAnnie,vegan\nDoc,whisky"))
    assert ran.err.count("Diet") == 1
    assert 'ignoring column B "Diet"' in ran.err


def test_a_footnote_is_pointed_out(tmp_path):
    path = saved(tmp_path, as_csv([*CAST, [], ["Ask Kim about Doc"]]))
    assert 'row 7: "Ask Kim about Doc" is read as a character' in standoff("roster", path).err


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Name\nAnnie\nMuñoz".encode("cp1252"), "line 3 is not UTF-8 text. In your spreadsheet"),
        ("Name\nAnnie".encode("utf-16"), '"CSV UTF-8"'),
        ("Name\nAnnie".encode("utf-16-le"), '"CSV UTF-8"'),
        ("Name\nMu\ufffdoz", 'row 2, column A "Name": a letter was lost'),
        (b"\xd0\xcf\x11\xe0 and so on", "an old xls file"),
        (b"PK\x03\x04 cut short", "damaged, or not a spreadsheet"),
        ("", "not a roster"),
        ("Date,Amount\nMonday,5", "not a roster"),
        ("Name,Chips", "no characters"),
        ('Name,Chips\n"Annie,5\nDoc,2', "row 2: a quotation mark is unclosed"),
        ("Name,Cards\nAnnie,Brawling,Dodge", "row 2: more cells than the header"),
        ("Name,Chips,CHIPS\nAnnie,1,2", 'column B "Chips" or C "CHIPS": these mean the same'),
        ("Name,Chips\n,5", 'row 2, column A "Name": no name'),
        ("Name,Badge\nA,0299\nB,299.0", 'row 3, column B "Badge": duplicate badge 0299: row 2'),
        ("Name,Badge\nA,1.234", "not a badge number"),
        ("Name,Badge\nA,123456789", "not a badge number"),
        ("Name,NPC\nA,perhaps", "Write yes or no"),
        ("Name\n" + "A" * 201, "limit of 200 letters"),
        *((f"Name;Chips\nA;{n}", "from 0 to 99") for n in ("100", "-1", "2,5", "1.000", "lots")),
    ],
)
def test_bad_input_is_refused_with_its_place_and_cause(tmp_path, data, cause):
    assert cause in refusal(saved(tmp_path, data))


@pytest.mark.parametrize("cell", ["#DIV/0!", "=1+1"])
def test_a_formula_without_a_value_is_not_taken_for_an_empty_cell(tmp_path, cell):
    path = save_xlsx(tmp_path / "cast.xlsx", Cast=[["Name", "Chips"], ["Annie", cell]])
    assert 'row 2, column B "Chips": "#' in refusal(path)


def test_a_failed_formula_in_an_ods_file_is_refused_too(tmp_path):
    path = save_ods(tmp_path / "cast.ods", [["Name", "Chips"], ["Annie", "#REF!"]])
    cell = b"><text:p>#REF!"
    edit(path, cell, b' office:string-value="" calcext:value-type="error"' + cell)
    assert "a formula's error" in refusal(path)


def test_more_than_twenty_thousand_characters_are_refused(tmp_path):
    assert "limit of 20,000" in refusal(saved(tmp_path, "Name\n" + "Doc\n" * 20_001))


def test_more_than_twenty_megabytes_are_refused_packed_or_not(tmp_path):
    filler = b" " * (20 * 2**20 + 1)
    assert "limit of 20 MB" in refusal(saved(tmp_path, filler))
    path = save_xlsx(tmp_path / "cast.xlsx", Cast=CAST)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", filler)
    assert "unpacks to more than the limit of 20 MB" in refusal(path)


def test_a_small_workbook_that_would_fill_the_memory_is_refused(tmp_path):
    import openpyxl

    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "Name", "stray"
    book.save(tmp_path / "cast.xlsx")
    assert "limit of 4 million" in refusal(tmp_path / "cast.xlsx")
    assert "limit of 4 million" in refusal(save_ods(tmp_path / "cast.ods", CAST, 1_000_000))


def test_text_that_a_workbook_repeats_counts_towards_its_size(tmp_path):
    rows = [["Name", "Notes"], ["Doc", "x" * 30_000]]
    assert "limit of 20 MB" in refusal(save_ods(tmp_path / "cast.ods", rows, 1000))
    path = save_ods(tmp_path / "cast.ods", CAST)
    edit(path, b"Sherry", b'<text:s text:c="30000000"/>')
    assert "limit of 20 MB" in refusal(path)
    path = save_xlsx(tmp_path / "cast.xlsx", Cast=[["Name", "Notes"], *[["Doc", 0]] * 1000])
    edit(path, b't="n"><v>0<', b't="s"><v>0<')
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("xl/sharedstrings.xml", f"<sst><si><t>{rows[1][1]}</t></si></sst>")
    assert "limit of 20 MB" in refusal(path)


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_a_workbook_with_garbled_insides_is_read_or_refused(tmp_path, kind):
    path = tmp_path / f"cast.{kind}"
    whole = save_ods(path, CAST) if kind == "ods" else save_xlsx(path, Cast=CAST)
    with zipfile.ZipFile(whole) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    cells = "content.xml" if kind == "ods" else "xl/worksheets/sheet1.xml"
    chance, statuses = random.Random(1), set()
    for _ in range(100):
        xml = bytearray(parts[cells])
        xml[chance.randrange(len(xml))] = chance.choice(b'09AZ<>" ')
        with zipfile.ZipFile(path, "w") as archive:
            for name, data in (parts | {cells: bytes(xml)}).items():
                archive.writestr(name, data)
        statuses.add(standoff("roster", path).status)
    assert statuses == {0, 2}
