"""Reads a roster's rows as characters."""

import re
import zlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from firmware_host.event import cells
from firmware_host.event.badge_codes import id_of
from firmware_host.event.catalogue import Catalogue, guess
from firmware_host.event.cells import Senseless
from firmware_host.event.columns import POOLS, Column, Meaning, Rank, Table, read_table
from firmware_host.event.files import SETTINGS
from firmware_host.event.findings import Findings, quoted
from firmware_host.event.settings import LARGEST_POOL, Settings
from firmware_host.event.spreadsheet import Row
from rules.cards import Card, Envelope, Item, Trigger
from rules.character import MOST_CHIPS, Character, Role
from rules.duel_sheet import GRAND_MASTER, DuelSheet, Key, Pools, Secret
from rules.rulebook import Named, Play, plain

USUAL_CHIPS = 3
USUAL_POOL = 3
LONGEST_NAME = 200

_NAMES = (Column.NAME, Column.FIRST_NAME, Column.LAST_NAME)
# Not "#7", which may be a name, nor a formula's error such as "#REF!".
_NOTE = re.compile(r"#(?![0-9]|\S*[!?]$|N/A$)")
_RANKED = re.compile(r"(.*?\D)[ :=(]*((?:(?<= )-)?[0-9][0-9.]*)\)?")

Value = TypeVar("Value")


class Listed(NamedTuple):
    """A character whose badge may be yet to deal. `traits` are digests of the row's other cells."""

    character: Character
    row: int
    place: str
    traits: tuple[int, ...]


def read_roster(path: Path, settings: Settings, findings: Findings) -> list[Listed]:
    table = findings.attempt(lambda: read_table(path, settings.layout, settings.rulebook, findings))
    return _Reader(table, settings, findings).read() if table else []


def usual_character(settings: Settings) -> Character:
    """A row of empty cells, with each kind of sheet that the event plays."""
    no_columns = Table("", Row(0, []), {}, [])
    both = {Column.VIGOR: str(USUAL_POOL), Column.CHIPS: str(USUAL_CHIPS)}
    settings = replace(settings, defaults={**both, **settings.defaults})
    return _Reader(no_columns, settings, Findings()).character("", "")


class _Reader:
    def __init__(self, table: Table, settings: Settings, findings: Findings) -> None:
        self.table, self.findings, self.defaults = table, findings, settings.defaults
        book = settings.rulebook
        self.play = book.play
        self.cards = Catalogue(Column.CARDS, book.cards)
        self.items = Catalogue(Column.ITEMS, book.items)
        self.envelopes = Catalogue(Column.ENVELOPES, book.envelopes)
        self.abilities = Catalogue(Column.ABILITIES, book.abilities)
        self.secrets = Catalogue(Column.SECRETS, book.secrets)
        self.keys = Catalogue(Column.KEYS, book.keys)
        self.row = table.header
        self.faulty_defaults: set[Meaning] = set()

    def read(self) -> list[Listed]:
        problems = len(self.findings.problems)
        cast = [listed for row in self.table.rows if (listed := self._read_row(row))]
        if not cast and len(self.findings.problems) == problems:
            self.findings.problems.append(f"{self.table.file}: no characters below the header.")
        self._refuse_duplicates(cast)
        self._warn_of_notes(cast)
        for catalogue in (self.cards, self.items, self.envelopes, self.secrets, self.keys):
            self.findings.warnings += catalogue.warnings(self.table)
        self._warn_of_sealed_envelopes(cast)
        return cast

    def _read_row(self, row: Row) -> Listed | None:
        self.row = row
        if _is_a_note(row):
            return None
        if "".join(row.cells[len(self.table.header.cells) :]).strip():
            self.findings.problems.append(
                f"{self.table.place(row.number)}: more cells than the header has."
                ' Put "quotation marks" around a cell that holds the separator.'
            )
            return None
        problems = len(self.findings.problems)
        name = self._name()
        if self._is_a_flourish(name):
            self.findings.warnings.append(
                f"{self.table.place(row.number)}: ignoring {quoted(name)}, which is not a name."
            )
            return None
        if not name and len(self.findings.problems) == problems:
            if not any(self._written(each).strip() for each in self.table.positions):
                return None
            column = next(each for each in _NAMES if each in self.table.positions)
            self._refuse(column, "no name. Write one, or empty the row.")
        badge = self._cell(Column.BADGE, cells.badge_number) or ""
        place = self.table.place(row.number, Column.BADGE)
        return Listed(self.character(name, badge), row.number, place, self._traits())

    def _is_a_flourish(self, name: str) -> bool:
        """A row of totals at the foot, or a line ruled with punctuation."""
        if self.row is self.table.rows[-1] and plain(name) in ("total", "totals", "sum"):
            return True
        return len(name) > 2 and not name.strip("-_=*~`# ")

    def _name(self) -> str:
        whole, first, last = (self._cell(column, _name_part) or "" for column in _NAMES)
        # A surname may be there only to sort by, beside the full name.
        return whole or (first if first.endswith(f" {last}") else f"{first} {last}".strip())

    def character(self, name: str, badge: str) -> Character:
        ranks, unranked = self._cell(Column.ABILITIES, self._abilities) or ({}, [])
        named_cards = (*self._names(self.cards), *unranked)
        cards = (self.cards.get(card, self.row.number, Card) for card in named_cards)
        chips = self._number(Column.CHIPS, MOST_CHIPS)
        duel = self._duel_sheet(ranks) if self.play is not Play.CHIPS else None
        if chips is None and (named_cards or not duel):
            chips = USUAL_CHIPS
        roles = self._written(Column.ROLE).lower().split()
        is_npc = self._cell(Column.NPC, cells.yes_or_no) or "npc" in roles
        carried = self._cell(Column.ITEMS, lambda text: cells.items(text, self.items.defined)) or ()
        envelopes = self._look_up(self.envelopes, lambda name: Envelope(name, ""))
        return Character(
            id=id_of(badge) if badge else "",
            name=name,
            badge=badge,
            keywords=tuple(dict.fromkeys(self._cell(Column.KEYWORDS, cells.listed) or ())),
            age=self._cell(Column.AGE, _age) or "",
            role=Role.NPC if is_npc else Role.PLAYER,
            chips=None if self.play is Play.DUELS else chips,
            cards=_distinct(cards),
            items=tuple(self.items.get(name, self.row.number, Item) for name in carried),
            envelopes=_distinct(envelopes),
            duel=duel,
        )

    def _duel_sheet(self, ranks: dict[str, int]) -> DuelSheet | None:
        for meaning in self.table.positions:
            if isinstance(meaning, Rank):
                rank = self._number(meaning, GRAND_MASTER)
                if rank is not None:
                    ranks[meaning.ability] = rank
        amounts = [self._number(pool, LARGEST_POOL) for pool in POOLS]
        secrets = _distinct(self._look_up(self.secrets, Secret))
        keys = _distinct(self._look_up(self.keys, Key))
        # "Secrets" may be a column of plot, which should not make anyone a duelist.
        if not (
            self.play is Play.DUELS
            or ranks
            or any(amount is not None for amount in amounts)
            or any(plain(secret.name) in self.secrets.defined for secret in secrets)
            or any(plain(key.name) in self.keys.defined for key in keys)
        ):
            return None
        if any(key.name == "Star" for key in keys) and all(s.name != "Authority" for s in secrets):
            self.findings.warnings.append(
                f"{self.table.place(self.row.number, Column.KEYS)}: the Key Star goes with"
                " the Secret Authority, which this sheet lacks."
            )
        pools = Pools(*(USUAL_POOL if amount is None else amount for amount in amounts))
        held = tuple(sorted((ability, rank) for ability, rank in ranks.items() if rank))
        return DuelSheet(pools, pools, held, secrets, keys)

    def _abilities(self, text: str) -> tuple[dict[str, int], list[str]]:
        """Ranks, or else cards: chip games call those abilities too."""
        entries = cells.listed(text, self.cards.defined)
        found = [_RANKED.fullmatch(entry) for entry in entries]
        duelling = self.abilities.defined.keys() - self.cards.defined.keys()
        if self.play is Play.CHIPS or not (any(found) or duelling & set(map(plain, entries))):
            return {}, [
                entry
                for entry, ranked in zip(entries, found, strict=True)
                if not (ranked and plain(ranked[1]) in self.abilities.defined)
            ]
        ranks: dict[str, int] = {}
        for entry, ranked in zip(entries, found, strict=True):
            if not ranked:
                raise Senseless(f'{quoted(entry)} has no rank. Write it like "React 2".')
            name = ranked[1].strip(" :=(")
            ability = self.abilities.defined.get(plain(name))
            if not ability:
                raise Senseless(f"{quoted(name)} is not an ability. {self.abilities.cure(name)}")
            if ability.name in ranks:
                raise Senseless(f"{ability.name} is listed twice. Keep one.")
            ranks[ability.name] = cells.whole_number(ranked[2], GRAND_MASTER)
        return ranks, []

    def _number(self, meaning: Meaning, most: int) -> int | None:
        return self._cell(meaning, lambda text: cells.whole_number(text, most))

    def _names(self, catalogue: Catalogue[Named]) -> list[str]:
        return (
            self._cell(catalogue.column, lambda text: cells.listed(text, catalogue.defined)) or []
        )

    def _look_up(
        self, catalogue: Catalogue[Named], as_text: Callable[[str], Named]
    ) -> tuple[Named, ...]:
        names = self._names(catalogue)
        return tuple(catalogue.get(name, self.row.number, as_text) for name in names)

    def _written(self, meaning: Meaning) -> str:
        row = self.row.cells
        positions = self.table.positions.get(meaning)
        return "\n".join([row[at] for at in positions if at < len(row)]) if positions else ""

    def _cell(self, meaning: Meaning, read: Callable[[str], Value]) -> Value | None:
        """None if the cell is empty and has no default, or makes no sense."""
        try:
            if (written := self._written(meaning)) and (text := cells.cleaned(written)):
                return read(text)
        except Senseless as cause:
            self._refuse(meaning, str(cause))
            return None
        if isinstance(meaning, Column) and (default := self.defaults.get(meaning)):
            try:
                return read(cells.cleaned(default))
            except Senseless as cause:
                if meaning not in self.faulty_defaults:
                    self.findings.problems.append(f"{SETTINGS}: defaults, {meaning}: {cause}")
                self.faulty_defaults.add(meaning)
        return None

    def _refuse(self, meaning: Meaning, cause: str) -> None:
        if isinstance(meaning, Rank) or meaning in POOLS:
            cause += f" If the column is not for duels, ignore it under [roster] in {SETTINGS}."
        self.findings.problems.append(f"{self.table.place(self.row.number, meaning)}: {cause}")

    def _traits(self) -> tuple[int, ...]:
        """Ignored columns count too: the player's name tells two Bandits apart."""
        own = {at for each in (*_NAMES, Column.BADGE) for at in self.table.positions.get(each, ())}
        pairs = enumerate(zip(self.table.header.cells, self.row.cells, strict=False))
        return tuple(
            sorted(
                zlib.crc32(plain(heading[:50] + cell[:200].removesuffix(".0")).encode())
                for at, (heading, cell) in pairs
                if at not in own and cell.strip()
            )
        )

    def _refuse_duplicates(self, cast: list[Listed]) -> None:
        first: dict[str, Listed] = {}
        for listed in cast:
            character = listed.character
            if character.id and (other := first.setdefault(character.id, listed)) is not listed:
                self.findings.problems.append(
                    f"{listed.place}: duplicate badge {character.badge}: row {other.row},"
                    f" {quoted(other.character.name)}, has it too. Give one another number."
                )

    def _warn_of_notes(self, cast: list[Listed]) -> None:
        """A footnote or a group's title looks just like a character who has only a name."""
        bare = [each for each in cast if not each.traits and not each.character.badge]
        filled = {self.table.header.number, *(row.number for row in self.table.rows)}
        rare, few = 10 * len(bare) <= len(cast), 2 * len(bare) < len(cast)
        self.findings.warnings += [
            f"{self.table.place(each.row)}: {quoted(each.character.name)} is read as a character."
            " If it is a note or a title, start it with #. If not, fill in another cell."
            for each in bare
            if rare or (few and each.row - 1 not in filled)
        ]

    def _warn_of_sealed_envelopes(self, cast: list[Listed]) -> None:
        """A misspelt name or keyword would keep an envelope shut for the whole game."""
        for envelope in self.envelopes.defined.values():
            if envelope.opens is Trigger.MEET:
                known = {each.character.name for each in cast}
            elif envelope.opens is Trigger.KEYWORD:
                known = {keyword for each in cast for keyword in each.character.keywords}
            else:
                continue
            if envelope.about not in known and plain(envelope.about) not in map(plain, known):
                self.findings.warnings.append(
                    f"{SETTINGS}: envelopes, {envelope.name}: no badge shows"
                    f" {quoted(envelope.about)}. {guess(envelope.about, known)}".rstrip()
                )


def _is_a_note(row: Row) -> bool:
    first, *others = filter(None, map(str.strip, row.cells))
    return not others and bool(_NOTE.match(first))


def _distinct(named: Iterable[Named]) -> tuple[Named, ...]:
    return tuple({each.name: each for each in named}.values())


def _name_part(text: str) -> str:
    if len(text) > LONGEST_NAME:
        raise Senseless(f"a name has a limit of {LONGEST_NAME} letters. Shorten it.")
    return cells.one_line(text)


def _age(text: str) -> str:
    """Any text will do, such as "about 40"."""
    return re.sub(r"^([0-9]+)[.,]00?$", r"\1", cells.one_line(text))
