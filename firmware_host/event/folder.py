"""Loads an event folder."""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from functools import cached_property, partial
from pathlib import Path

from msgspec import Struct, json, structs

from firmware_host.errors import UserError
from firmware_host.event.artwork import Artwork
from firmware_host.event.checking.findings import Findings
from firmware_host.event.definitions.gifts import GIVEN_TO, kept_by_gms
from firmware_host.event.definitions.thing_sheets import Written, placed
from firmware_host.event.documents.checking import flaws
from firmware_host.event.entries import suggestion
from firmware_host.event.identities.badge_codes import BadgeCodes, id_of
from firmware_host.event.identities.badge_numbers import identify_cast
from firmware_host.event.identities.differences import notices, place_of
from firmware_host.event.identities.ledger import (
    CAST,
    COPIES,
    THINGS,
    Identity,
    Ledger,
    Outline,
    read_ledger,
    write_ledger,
)
from firmware_host.event.identities.outline import parts_of
from firmware_host.event.identities.renaming import Renaming, from_old_names, to_ids, to_names
from firmware_host.event.identities.things import identify_copies, identify_things, spare_copies
from firmware_host.event.languages import Languages, read_languages
from firmware_host.event.roster.characters import read_roster, usual_character
from firmware_host.event.roster.listed import Listed, PrivateTexts
from firmware_host.event.settings import Settings, read_settings
from firmware_host.event.sounds.reading import Sounds
from firmware_host.event.spreadsheets.grid import LARGEST_FILE
from firmware_host.event.storage import files
from firmware_host.event.storage.replacing import finish_interrupted
from firmware_host.problems import Code, Place, Problem, quoted
from rules.cards import Item, Sign
from rules.character import Character
from rules.facts import place_id
from rules.rulebook import Rulebook
from rules.text import Catalogue, Text
from rules.words.spelling import plain


class Event(Struct, frozen=True, dict=True):
    """`editions` holds the oldest valid edition of each badge that was revoked.

    A walk-in starts as `usual`. `notices` are the warnings that no later reading will repeat.
    `private` holds what the roster has for each one's private sheet alone.
    `spares` start with nobody. `starts_in` has the GROUND or a place for each, by its id.
    `written` has the things that come from the roster's workbook, with their cells.
    `stamp` is a digest of the roster's and the settings' bytes.
    """

    folder: Path
    name: str
    run: int
    rulebook: Rulebook
    cast: Mapping[str, Character]
    usual: Character
    warnings: tuple[Problem, ...]
    notices: tuple[Problem, ...]
    timeout_seconds: int
    trust_players: bool
    table_dice: bool
    passphrase: str
    editions: Mapping[str, int]
    badges: BadgeCodes
    private: Mapping[str, PrivateTexts] = {}
    address: str = ""
    honour_cards: bool = False
    aim_by_name: bool = True
    unlisted: frozenset[str] = frozenset()
    kept_by_gms: frozenset[str] = frozenset()
    artwork: Artwork = Artwork()
    sounds: Sounds = Sounds()
    written: tuple[Written, ...] = ()
    languages: Languages = Languages()
    spares: tuple[Item, ...] = ()
    starts_in: Mapping[str, str] = {}
    ledger: Ledger = Ledger()
    stamp: str = ""

    def __repr__(self) -> str:
        """Keeps secrets out of logs and tracebacks."""
        return f"<Event {self.name!r}, run {self.run}>"

    @cached_property
    def id(self) -> str:
        return self.badges.event_id

    @property
    def catalogue(self) -> Catalogue | None:
        """Of the event's own language."""
        return self.languages.catalogue(self.languages.usual)

    @cached_property
    def items(self) -> Mapping[str, Item]:
        """The roster's items and the spare ones, by id."""
        held = (item for each in self.cast.values() for item in each.items)
        return {item.id: item for item in (*held, *self.spares)}

    def item_code(self, item: Item) -> str:
        return self.badges.thing_code("item", item.id)

    def sign_code(self, sign: Sign) -> str:
        return self.badges.thing_code("sign", plain(self.to_ids.name(sign.name, ("signs",))))

    def place_of(self, sign: Sign) -> str:
        return place_id(self.to_ids.name(sign.name, ("signs",)))

    @cached_property
    def places(self) -> Mapping[str, Sign]:
        return {self.place_of(each): each for each in self.rulebook.signs}

    def place_name(self, place: str) -> str:
        """Even of one that an edit has taken out."""
        signs = (each.name for each in self.ledger.of("signs") if place_id(each.id) == place)
        return next(signs, place)

    @cached_property
    def to_ids(self) -> Renaming:
        """For all that goes into the journal."""
        return to_ids(self.ledger)

    @cached_property
    def to_names(self) -> Renaming:
        """For all that comes out of it."""
        return to_names(self.ledger)

    @cached_property
    def numbers(self) -> Mapping[str, list[str]]:
        """The ids of all who have had each badge number, with whoever has it now first."""
        found = {id_of(each.badge): [each.id] for each in self.cast.values()}
        for each in self.ledger.of(CAST):
            for number in each.places:
                if each.id not in found.setdefault(number, []):
                    found[number].append(each.id)
        return found

    def outline(self) -> Outline:
        identities = {
            kind: tuple(structs.replace(each, traits=(), wordings=()) for each in known)
            for kind, known in self.ledger.identities.items()
        }
        parts = tuple(parts_of(self.rulebook, self.cast, self.ledger, self.to_ids))
        return Outline(self.run, self.fingerprint, identities, parts)

    @cached_property
    def fingerprint(self) -> str:
        """The same wherever the rules and cast are, however they were sorted or saved."""
        parts = [
            _as_data((field.name, part))
            for field in fields(self.rulebook)
            for held in [getattr(self.rulebook, field.name)]
            # The order of the event's own rules is the order in which they fire.
            for part in (held if type(held) is tuple and field.name != "event_rules" else (held,))
        ]
        digest = hashlib.sha256(b"".join(sorted(parts)))
        for badge_id in sorted(self.cast):
            digest.update(_as_data(self.cast[badge_id]))
        renamed = (e for kind in THINGS for e in self.ledger.present(kind) if e.id != e.name)
        digest.update(_as_data(sorted((each.name, each.id) for each in renamed)))
        return digest.hexdigest()[:16]


def _without_wording(value: object) -> object:
    """A release may reword a built-in card, and the event is still the same."""
    return dict(value.arguments) if isinstance(value, Text) else str(value)


_as_data = json.Encoder(enc_hook=_without_wording, order="sorted").encode


def load_event(folder: Path) -> Event:
    """Makes the key and deals badge numbers if need be. One UserError lists every problem."""
    findings = Findings()
    event = examine_event(folder, findings, in_haste=True)
    if event is None:
        raise findings.refusal()
    return event


def load_despite_slips(folder: Path) -> Event:
    """To look back on play with, and never to play: a wrong cell or key counts as empty."""
    findings = Findings()
    if not (event := examine_event(folder, findings, despite_slips=True, in_haste=True)):
        raise findings.refusal()
    return event


def examine_event(
    folder: Path, findings: Findings, despite_slips: bool = False, in_haste: bool = False
) -> Event | None:
    """The event, or None if `findings` has problems.

    `in_haste` it opens no document, and one that is missing only warns: a station must start.
    """
    if not folder.is_dir():
        raise UserError.at(
            folder, "not a folder.", "Make an event folder with `standoff init`.", Code.UNREADABLE
        )
    finish_interrupted(folder)
    findings.is_in_play = (folder / files.JOURNAL).exists()
    stamp = _stamp(folder)
    settings = read_settings(folder, findings)
    flawed = placed(flaws(folder, settings.rulebook.documents, in_haste), settings.written)
    for each in flawed:
        is_grave = not in_haste and each.code is not Code.IGNORED
        (findings.problems if is_grave else findings.warnings).append(each)
    roster = findings.attempt(lambda: files.find_roster(folder))
    earlier_warnings = len(findings.warnings)
    rows = read_roster(roster, settings, findings) if roster else []
    warnings_of_rows = slice(earlier_warnings, len(findings.warnings))
    names = (each.character.name for each in rows)
    languages = read_languages(folder, settings.language, names, findings)
    run = findings.attempt(lambda: files.read_run(folder))
    editions = findings.attempt(lambda: files.read_editions(folder))
    if not (roster and rows) or not (key := findings.attempt(lambda: files.ensure_key(folder))):
        return None
    codes = BadgeCodes(key, settings.plain_badges)
    before = findings.attempt(lambda: read_ledger(folder)) or Ledger()
    people = tuple(identify_cast(rows, before, codes, findings))
    place = partial(_place_of, roster, {p.id: row for p, row in zip(people, rows, strict=False)})
    findings.notices += notices(before.identities, {CAST: people}, place)
    if findings.problems and not (despite_slips and run):
        return None
    things = identify_things(settings.rulebook, settings.claims, before, _badged(rows, people))
    if (followed := _following(settings, Ledger({CAST: people, **things}))) is not settings:
        again = Findings(is_in_play=findings.is_in_play)
        settings, rows = followed, read_roster(roster, followed, again)
        findings.problems += again.problems
        findings.warnings[warnings_of_rows] = again.warnings
        if findings.problems and not despite_slips:
            return None
    cast = _badged(rows, people)
    spare = spare_copies(settings.rulebook, things)
    copies = tuple(identify_copies(cast, spare, things, before))
    in_order = iter(copies)

    def with_ids(items: Sequence[Item]) -> tuple[Item, ...]:
        return tuple(replace(item, id=next(in_order).id) for item in items)

    cast = [replace(each, items=with_ids(each.items)) for each in cast]
    spares = with_ids([item for item, _ in spare])
    ledger = Ledger({CAST: people, **things, COPIES: copies}, before.at_upgrade)

    findings.notices += notices(before.identities, {**things, COPIES: copies}, place)
    unlisted = _unlisted(settings.unlisted, people, Place(str(folder / files.SETTINGS)), findings)
    event = Event(
        folder=folder,
        name=settings.name,
        run=run or 1,
        rulebook=settings.rulebook.naming(cast),
        cast={character.id: character for character in cast},
        usual=usual_character(settings),
        warnings=(*findings.warnings, *findings.notices),
        notices=tuple(findings.notices),
        timeout_seconds=settings.timeout_seconds,
        trust_players=settings.trust_players,
        table_dice=settings.table_dice,
        passphrase=settings.passphrase,
        editions=editions or {},
        badges=codes,
        artwork=settings.artwork,
        sounds=settings.sounds,
        written=settings.written,
        address=settings.address,
        languages=languages,
        spares=spares,
        starts_in={item.id: place for item, (_, place) in zip(spares, spare, strict=True)},
        honour_cards=settings.honour_cards,
        aim_by_name=settings.aim_by_name,
        unlisted=unlisted,
        kept_by_gms=kept_by_gms(settings.gifts),
        private={each.id: r.private for each, r in zip(cast, rows, strict=True) if r.private},
        ledger=ledger,
        stamp=stamp,
    )
    if findings.is_in_play and before.is_of_an_older_version:
        event = structs.replace(event, ledger=structs.replace(ledger, at_upgrade=event.outline()))
    return event if findings.problems else findings.attempt(lambda: _kept(event, before))


def _stamp(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in (*files.rosters_in(folder), folder / files.SETTINGS):
        with suppress(OSError), path.open("rb") as file:  # Reading it says what is wrong.
            digest.update(hashlib.sha256(file.read(LARGEST_FILE)).digest())
    return digest.hexdigest()


def _unlisted(
    names: Sequence[str], people: Sequence[Identity], file: Place, findings: Findings
) -> frozenset[str]:
    """A character stays off the list of targets under a new name too."""
    found: set[str] = set()
    for name in names:
        bearers = [each for each in people if plain(name) == plain(each.name) and not each.gone]
        bearers = bearers or [each for each in people if plain(name) in each.names]
        found.update(each.id for each in bearers)
        if not bearers:
            cause, cure = (
                f"{quoted(name)} is nobody's name.",
                suggestion(name, (p.name for p in people)),
            )
            warning = Problem(file.at("unlisted"), cause, cure, Code.UNKNOWN_NAME, is_pressing=True)
            findings.warnings.append(warning)
    return frozenset(found)


def _place_of(roster: Path, rows: Mapping[str, Listed], kind: str, each: Identity) -> Place:
    if kind == CAST and each.id in rows:
        return rows[each.id].place
    file = roster.with_name(files.SETTINGS) if kind in THINGS else roster
    return structs.replace(place_of(kind, each), file=str(file))


def _badged(rows: Sequence[Listed], people: Sequence[Identity]) -> list[Character]:
    pairs = zip(rows, people, strict=False)
    return [replace(row.character, id=each.id, badge=each.place) for row, each in pairs]


def _following(settings: Settings, ledger: Ledger) -> Settings:
    """With today's name wherever a rule or `given_to` has an old one. The same if none has."""
    renaming = from_old_names(ledger)
    if not renaming.changes_names:
        return settings
    gifts = tuple(
        structs.replace(each, to=renaming.person(each.to)) if each.key == GIVEN_TO else each
        for each in settings.gifts
    )
    book = renaming(settings.rulebook)
    if (gifts, book) == (settings.gifts, settings.rulebook):
        return settings
    return structs.replace(settings, gifts=gifts, rulebook=book)


def _kept(event: Event, before: Ledger) -> Event:
    try:
        if event.ledger != before:
            write_ledger(event.folder, event.ledger)
    except UserError:
        # A full disk must not stop a station whose numbers are all on record.
        dealt = {each.place for each in event.ledger.of(CAST) if each.dealt}
        if not dealt <= {each.place for each in before.of(CAST)}:
            raise
    return event


def preview_roster(path: Path, findings: Findings) -> tuple[Rulebook, list[Character]]:
    """Reads a roster by the settings beside it. It writes nothing, so a badge may be empty."""
    path = files.find_roster(path) if path.is_dir() else path
    settings = read_settings(path.parent, findings, path)
    rows = read_roster(path, settings, findings)
    is_events_own = path.name.lower() in files.ROSTERS
    ledger = read_ledger(path.parent) if is_events_own else Ledger()
    people = identify_cast(rows, ledger, None, findings)
    findings.notices += notices(
        {CAST: ledger.of(CAST)}, {CAST: tuple(people)}, lambda *_: Place(str(path))
    )
    return settings.rulebook, [
        replace(row.character, badge=each.place) for row, each in zip(rows, people, strict=False)
    ]
