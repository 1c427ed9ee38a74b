"""Finds a roster's header, and what each of its columns means."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from itertools import chain, islice
from pathlib import Path

from msgspec import Struct, field

from firmware_host.errors import UserError
from firmware_host.event.findings import Findings, quoted
from firmware_host.event.grid import Grid, Row
from firmware_host.event.spreadsheet import read_grids
from rules.declaration import Names, Ranks, SheetColumn, declarations, played
from rules.rulebook import Rulebook, plain

MOST_CHARACTERS = 20_000
_ROWS_ABOVE_HEADER = 50


class Column(StrEnum):
    """Those that every game has. The rule systems declare the rest."""

    NAME = "name"
    FIRST_NAME = "first_name"
    LAST_NAME = "last_name"
    BADGE = "badge"
    KEYWORDS = "keywords"
    AGE = "age"
    NPC = "npc"
    ROLE = "role"
    CARDS = "cards"
    ITEMS = "items"
    ENVELOPES = "envelopes"


LISTS = Column.KEYWORDS, Column.CARDS, Column.ITEMS, Column.ENVELOPES

# Surest first: beside "Character", a column "Name" is likely the player's.
_SPELLINGS = {
    Column.NAME: "character name, character, name, full name, characters, names",
    Column.FIRST_NAME: "first name, given name, forename, first",
    Column.LAST_NAME: "last name, surname, family name, last",
    Column.BADGE: "badge number, badge no, badge nr, badge num, badge id, badge, number",
    Column.KEYWORDS: "keywords, keyword",
    Column.AGE: "apparent age, age",
    Column.NPC: "npc, is npc",
    Column.ROLE: "type, role",
    Column.CARDS: "cards, card, skills, skill, special abilities, cards skills, skills cards",
    Column.ITEMS: "items, item, inventory, equipment",
    Column.ENVELOPES: "envelopes, envelope, contingency envelopes, contingencies",
}


class Rank(Struct, frozen=True):
    """A heading that is one of the names which a column of ranks can list."""

    column: str
    name: str


Meaning = str | Rank


def declared_columns() -> list[SheetColumn]:
    return [column for system in declarations() for column in system.columns]


def _is_a_list(meaning: Meaning) -> bool:
    declared = [each.name for each in declared_columns() if isinstance(each, Names | Ranks)]
    return meaning in LISTS or meaning in declared


class Layout(Struct, frozen=True):
    """What event.toml says about the roster's shape."""

    sheet: str = ""
    headings: Mapping[str, str] = field(default_factory=dict)
    ignore: tuple[str, ...] = ()


class Table(Struct, frozen=True):
    file: str
    header: Row
    positions: Mapping[Meaning, list[int]]
    rows: list[Row]

    def place(self, row: int, meaning: Meaning | None = None) -> str:
        if meaning is None or meaning not in self.positions:
            return f"{self.file}: row {row}"
        columns = " or ".join(_column_name(self.header, at) for at in self.positions[meaning])
        return f"{self.file}: row {row}, column {columns}"


def read_table(path: Path, layout: Layout, rulebook: Rulebook, findings: Findings) -> Table:
    meanings = _meanings(layout, rulebook)
    header, grid = _find_header(path, layout, meanings, findings)
    file = f"{path}, sheet {quoted(grid.sheet)}" if grid.sheet else str(path)
    # A long list may repeat its header on each page.
    rows = (row for row in grid.rows if row.cells != header.cells)
    table = Table(
        file, header, _positions(header, meanings), list(islice(rows, MOST_CHARACTERS + 1))
    )
    if len(table.rows) > MOST_CHARACTERS:
        raise UserError(f"{file}: more than the limit of 20,000 characters. Split the event.")
    _review(table, layout, findings)
    return table


def _meanings(layout: Layout, rulebook: Rulebook) -> dict[str, tuple[int, Meaning]]:
    """What each plain heading means, after how far down the list of spellings it is."""
    in_play = [column for system in played(rulebook) for column in system.columns]
    meanings: dict[str, tuple[int, Meaning]] = {
        plain(each.name): (0, Rank(column.name, each.name))
        for column in in_play
        if isinstance(column, Ranks)
        for each in rulebook.defined(column.of.kind)
    }
    spellings: dict[str, Sequence[str]] = {
        column.name: (column.name, *column.also)
        for column in declared_columns()
        # Without its ranks, such a column lists cards.
        if column in in_play or isinstance(column, Ranks)
    }
    spellings |= {column: spelt.split(",") for column, spelt in _SPELLINGS.items()}
    for name, headings in spellings.items():
        meanings |= {plain(heading): (doubt, name) for doubt, heading in enumerate(headings)}
    for heading in layout.ignore:
        meanings.pop(plain(heading), None)
    return meanings | {plain(text): (-1, column) for column, text in layout.headings.items()}


def _positions(
    header: Row, meanings: Mapping[str, tuple[int, Meaning]]
) -> dict[Meaning, list[int]]:
    """A list gathers all its columns; any other value takes the surest."""
    found = []
    for at, heading in enumerate(header.cells):
        # "Chips (0-99)" is Chips, and "Item 2" is one more column of items.
        bare = plain(heading[:200].partition("(")[0])
        meant = meanings.get(plain(heading[:200])) or meanings.get(bare)
        if not meant and (numbered := meanings.get(bare.rstrip("0123456789"))):
            meant = numbered if _is_a_list(numbered[1]) else None
        if meant:
            found.append((at, *meant))
    surest = {meaning: doubt for _, doubt, meaning in sorted(found, key=lambda each: -each[1])}
    positions: dict[Meaning, list[int]] = {}
    for at, doubt, meaning in found:
        if doubt == surest[meaning] or meaning is Column.ROLE or _is_a_list(meaning):
            positions.setdefault(meaning, []).append(at)
    # Beside "Surname" or "First name" alone, "Name" is the other half.
    halves = {Column.FIRST_NAME, Column.LAST_NAME} - positions.keys()
    named = [plain(header.cells[at]) for at in positions.get(Column.NAME, ())]
    if len(halves) == 1 and named == ["name"]:
        positions[halves.pop()] = positions.pop(Column.NAME)
    return positions


def _find_header(
    path: Path, layout: Layout, meanings: Mapping[str, tuple[int, Meaning]], findings: Findings
) -> tuple[Row, Grid]:
    """The row with a name column and the most other known ones, and the rows below it."""
    grids = read_grids(path)
    if layout.sheet and any(grid.sheet for grid in grids):
        names = ", ".join(quoted(grid.sheet) for grid in grids)
        grids = [grid for grid in grids if plain(grid.sheet) == plain(layout.sheet)]
        if not grids:
            raise UserError(f"{path}: no sheet {quoted(layout.sheet)}. Use one of: {names}.")
    candidates: list[tuple[tuple[int, int], Row, Grid, UserError | None]] = []
    breaks = []
    for grid in grids:
        top, broken = _top_rows(grid)
        breaks.append(broken)
        for below, row in enumerate(top, 1):
            positions = _positions(row, meanings)
            if positions.keys() & {Column.NAME, Column.FIRST_NAME, Column.LAST_NAME}:
                score = (len(positions), 0 if grid.sheet else len(row.cells))
                rest = Grid(chain(top[below:], grid.rows), grid.sheet)
                candidates.append((score, row, rest, broken))
    if not candidates:
        if breaks and all(breaks):
            raise UserError(str(breaks[0]))
        raise UserError(
            f'{path}: not a roster: no column is headed "Name" or "Character". Put a header row'
            ' above the cast, or write name = "your heading" under [roster.columns] in event.toml.'
        )
    _, header, chosen, broken = max(candidates, key=lambda candidate: candidate[0])
    if broken:
        raise broken
    if others := sorted({grid.sheet for _, _, grid, _ in candidates} - {chosen.sheet}):
        findings.warnings.append(
            f"{path}: read sheet {quoted(chosen.sheet)}, not {', '.join(map(quoted, others))}."
            ' To choose, write sheet = "its name" under [roster] in event.toml.'
        )
    return header, chosen


def _top_rows(grid: Grid) -> tuple[list[Row], UserError | None]:
    """Splitting at the wrong separator can break, which matters only if it is the right one."""
    top: list[Row] = []
    try:
        for row in islice(grid.rows, _ROWS_ABOVE_HEADER + 1):
            top.append(row)
    except UserError as error:
        return top, error
    return top, None


def _review(table: Table, layout: Layout, findings: Findings) -> None:
    header = table.header
    for meaning, positions in table.positions.items():
        if len(positions) > 1 and meaning is not Column.ROLE and not _is_a_list(meaning):
            place = table.place(header.number, meaning)
            findings.problems.append(f"{place}: these mean the same. Rename or remove one.")
    headings = {plain(cell) for cell in header.cells}
    for column, heading in layout.headings.items():
        if plain(heading) not in headings:
            findings.problems.append(
                f"{table.place(header.number)}: no column is headed {quoted(heading)}."
                f" Correct {column} under [roster.columns] in event.toml."
            )
    used = set(chain.from_iterable(table.positions.values()))
    filled = {at for row in table.rows for at, cell in enumerate(row.cells) if cell}
    silent = {plain(heading) for heading in layout.ignore}
    ignored = [
        _column_name(header, at)
        for at, cell in enumerate(header.cells)
        if at not in used and (cell.strip() or at in filled) and plain(cell) not in silent
    ]
    if ignored:
        noun = "column" if len(ignored) == 1 else "columns"
        findings.warnings.append(f"{table.file}: ignoring {noun} {', '.join(ignored)}.")


def _column_name(header: Row, position: int) -> str:
    """As a spreadsheet shows it: C "Chips"."""
    letters, rest = "", position + 1
    while rest:
        rest, letter = divmod(rest - 1, 26)
        letters = chr(ord("A") + letter) + letters
    heading = " ".join(header.cells[position].split())
    return f"{letters} {quoted(heading)}" if heading else letters
