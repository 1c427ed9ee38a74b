"""Reads event.toml."""

import re
from collections.abc import Mapping
from enum import StrEnum
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.errors import UserError
from firmware_host.event.artwork import FONT, PICTURE, SOUNDS, Artwork, checked_file
from firmware_host.event.checking.findings import Findings
from firmware_host.event.definitions.claims import take_claims
from firmware_host.event.definitions.gifts import Gift, take_gifts
from firmware_host.event.definitions.rulebook import read_rulebook_leniently, setting_keys
from firmware_host.event.definitions.thing_sheets import Written, add_sheets, placed
from firmware_host.event.entries import Entries, read_entries
from firmware_host.event.identities.ledger import Ledger, read_ledger
from firmware_host.event.identities.things import Claims, identify_things, old_names
from firmware_host.event.languages import ENGLISH, usual_language
from firmware_host.event.roster.cells import BadCell, cleaned, one_line
from firmware_host.event.roster.columns import LISTS, Layout, column_names, declared_columns
from firmware_host.event.sounds.reading import Sounds, read_sounds
from firmware_host.event.storage.files import SETTINGS, rosters_in
from firmware_host.problems import EVENT_RULES, Code, Problem
from rules.declaration import Choice, Number
from rules.rulebook import Rulebook

USUAL_PORT = 8080
TIMEOUT_SECONDS = 90
TIMEOUT_BOUNDS = 5, 3600
_STATION_SETTINGS = (
    "name",
    "badges",
    "dice",
    "timeout_seconds",
    "trust_players",
    "passphrase",
    "address",
    "honour_cards",
    "aim_by_name",
    "unlisted",
    "language",
)
_RULED = "cards", "items", "conditions", "envelopes", "signs"
_ADDRESS = r"(https?://)?([a-z0-9][a-z0-9.-]{0,99})(?::([0-9]{1,5}))?(?:/phone)?/?"
_SLIPS = (
    (r"^\s*\[[^\"'“”„‘’]*\w[ ']\w", 'Put the name in quotation marks: [cards."Iron Jaw"].'),
    (r"^[^}]*\{\s*(?:when\b[^}{]*+)?$", "Write each { rule } on one line."),
    (r"\bdo\s*=[^{}]{0,200},\s*do\s*=", "A rule has one do. Write a rule for each."),
)


class Badges(StrEnum):
    SIGNED = "signed"
    PLAIN = "plain"


class Dice(StrEnum):
    STATION = "station"
    TABLE = "table"


class Settings(Struct, frozen=True):
    """`defaults` holds the text that stands in for an empty cell.

    `written` has the things that come from the roster's workbook. Unless event.toml `is_readable`,
    all that leans on it would seem wrong too, so the roster is left unread.
    """

    name: str
    plain_badges: bool
    table_dice: bool
    timeout_seconds: int
    trust_players: bool
    passphrase: str
    rulebook: Rulebook
    layout: Layout
    defaults: Mapping[str, str]
    artwork: Artwork
    sounds: Sounds
    address: str
    honour_cards: bool
    aim_by_name: bool
    unlisted: tuple[str, ...]
    language: str
    gifts: tuple[Gift, ...]
    claims: Claims
    written: tuple[Written, ...]
    is_readable: bool

    def __repr__(self) -> str:
        """Keeps secrets out of logs and tracebacks."""
        return f"<Settings of {self.name!r}>"


def read_settings(
    folder: Path, findings: Findings, roster: Path | None = None, draft: Entries | None = None
) -> Settings:
    """A setting with a mistake is noted in `findings`, and keeps its default.

    A `roster` stands in for the folder's own, and a `draft` for its event.toml.
    """
    path, attempt, earlier = folder / SETTINGS, findings.attempt, len(findings.problems)
    top = draft or (attempt(lambda: read_entries(path, _SLIPS)) if path.exists() else None)
    is_readable = len(findings.problems) == earlier
    values = _without_misplaced(top or Entries({}, str(path)), findings)
    roster = roster or next(iter(rosters_in(folder)), None)
    written = add_sheets(values, roster, findings) if roster and is_readable else ()
    gifts = take_gifts(values, str(path), findings)
    claims = take_claims(values, str(path), findings)
    top = Entries(values, str(path))
    settings = Settings(
        name=attempt(lambda: _name(top)) or folder.resolve().name,
        plain_badges=attempt(lambda: top.choice("badges", Badges, Badges.SIGNED)) is Badges.PLAIN,
        table_dice=attempt(lambda: top.choice("dice", Dice, Dice.STATION)) is Dice.TABLE,
        timeout_seconds=attempt(lambda: _timeout(top)) or TIMEOUT_SECONDS,
        trust_players=attempt(lambda: top.flag("trust_players", False)) or False,
        passphrase=attempt(lambda: _passphrase(top)) or "",
        address=attempt(lambda: _address(top)) or "",
        honour_cards=attempt(lambda: top.flag("honour_cards", False)) or False,
        aim_by_name=attempt(lambda: top.flag("aim_by_name", True)) is not False,
        unlisted=attempt(lambda: _headings(top, "unlisted")) or (),
        language=attempt(lambda: usual_language(top, folder)) or ENGLISH,
        rulebook=(book := read_rulebook_leniently(top, findings.problems)),
        sounds=read_sounds(top, book, folder, findings),
        layout=attempt(lambda: _layout(top.table("roster"))) or Layout(),
        defaults=attempt(lambda: _defaults(top.table("defaults"), findings)) or {},
        artwork=Artwork(
            *(attempt(partial(checked_file, top, key, folder)) for key in (PICTURE, FONT))
        ),
        gifts=gifts,
        claims=claims,
        written=written,
        is_readable=is_readable,
    )
    attempt(top.finish)
    findings.problems[earlier:] = placed(findings.problems[earlier:], written)
    # Whoever needs the ledger says what is wrong with it.
    ledger = Findings().attempt(partial(read_ledger, folder)) or Ledger()
    things = identify_things(settings.rulebook, claims, ledger)
    renamed = {kind: old_names(each) for kind, each in things.items()}
    return replace(settings, layout=replace(settings.layout, old_names=renamed))


def _without_misplaced(top: Entries, findings: Findings) -> dict[str, object]:
    """In TOML a key belongs to the [heading] above it, which catches many people out."""
    values = {key: top.raw(key) for key in top}

    def sweep(table: dict[str, object], place: tuple[str, ...]) -> None:
        for key, value in list(table.items()):
            if isinstance(value, dict):
                if len(place) < 2 and (place or key.casefold() != SOUNDS):
                    sweep(value, (*place, key))
            elif slip := _misplaced(key.casefold(), tuple(map(str.casefold, place))):
                del table[key]
                findings.problems.append(
                    Problem(top.place.inside(*place).at(key), *slip, Code.MISPLACED)
                )

    sweep(values, ())
    return values


def _misplaced(key: str, place: tuple[str, ...]) -> tuple[str, str] | None:
    """The cause and the cure."""
    if key in setting_keys() and place != ("settings",):
        return "is a rule setting.", "Move it under a [settings] heading."
    if key == EVENT_RULES and place:
        return "belongs above the first [heading].", "Move it."
    if key in ("when", "do") and len(place) == 2 and place[0] in _RULED:
        return "belongs inside a rule.", 'Write rules = [{ when = "used", do = "heal" }].'
    # Deeper down, a name is a roster's column or a slip within a card.
    if key in (*_STATION_SETTINGS, PICTURE, FONT) and place and (key != "name" or len(place) == 1):
        return "belongs above the first [heading].", "Move it."
    return None


def _name(top: Entries) -> str:
    try:
        return one_line(cleaned(top.text("name", "")))
    except BadCell as bad:
        raise UserError(bad.at(top.place.at("name"))) from None


def _timeout(top: Entries) -> int:
    return top.number("timeout_seconds", *TIMEOUT_BOUNDS, TIMEOUT_SECONDS)


def _passphrase(top: Entries) -> str:
    # The usual message would repeat the value.
    if not isinstance(top.raw("passphrase"), str | None):
        raise top.error("passphrase", "is not text.", "Put it in quotes.")
    return top.text("passphrase", "")


def _address(top: Entries) -> str:
    """Where phones find the station, with its scheme and port, and no slash at the end."""
    if not (written := top.text("address", "").strip().lower()):
        return ""
    parts = re.fullmatch(_ADDRESS, written)
    if not (parts and 0 < (port := int(parts[3] or USUAL_PORT)) < 2**16):
        raise top.error(
            "address", "is not a station's address.", 'Write "http://192.168.1.20:8080".'
        )
    return f"{parts[1] or 'http://'}{parts[2]}:{port}"


def port_in(address: str) -> int:
    """Where a station has to listen, for what is printed to reach it."""
    return int(address.rpartition(":")[2]) if address else USUAL_PORT


def _layout(roster: Entries) -> Layout:
    columns = roster.table("columns")
    layout = Layout(
        roster.text("sheet", ""),
        {name: _headings(columns, name) for name in column_names() if name in columns},
        _headings(roster, "ignore"),
        _headings(roster, "private"),
        roster.flag("across") if "across" in roster else None,
        _headings(roster, "meant"),
    )
    columns.finish()
    roster.finish()
    return layout


def _headings(table: Entries, key: str) -> tuple[str, ...]:
    return (table.text(key),) if isinstance(table.raw(key), str) else table.texts(key)


def _defaults(table: Entries, findings: Findings) -> dict[str, str]:
    declared = {column.name: column for column in declared_columns()}

    def as_cell(name: str) -> str:
        match declared.get(name):
            case Number(most=most):
                return str(table.number(name, 0, most))
            case Choice(among=among):
                return table.choice(name, among)
        return "\n".join(table.texts(name))

    given = (name for name in (*declared, *LISTS) if name in table)
    defaults = {name: findings.attempt(partial(as_cell, name)) or "" for name in given}
    findings.attempt(table.finish)
    return defaults
