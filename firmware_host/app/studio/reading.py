"""All that the pages show of an event's files, from the same reading as `standoff check`."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from firmware_host.app.balance.ways import name_of, ways
from firmware_host.app.studio import advice, forms, readiness
from firmware_host.app.studio.advice import Note
from firmware_host.app.studio.history import steps
from firmware_host.app.studio.stat_columns import hit_points_in
from firmware_host.errors import UserError
from firmware_host.event.checking.card_warnings import (
    card_warnings,
    table_of,
    with_the_unused_together,
)
from firmware_host.event.checking.findings import Findings
from firmware_host.event.definitions.editing import Values, read_values, value_at, version
from firmware_host.event.definitions.explaining import explanations
from firmware_host.event.definitions.gifts import GMS
from firmware_host.event.definitions.thing_sheets import placed
from firmware_host.event.folder import Event, examine_event
from firmware_host.event.identities.differences import how_to_part, state_of
from firmware_host.event.identities.ledger import CAST
from firmware_host.event.roster.cells import is_skipped
from firmware_host.event.roster.report import Report, report_on
from firmware_host.event.settings import Settings, read_settings
from firmware_host.event.storage import files
from firmware_host.game.forecast import Forecast, forecast
from firmware_host.problems import EVENT_RULES, Code, Problem
from rules.words.spelling import plain

_MOST_ROWS = 600
_STILL_AT_WORK = Code.IDLE_LIMIT, Code.COUNTS_TWICE, Code.MISSING
_MOST_NOTES = 200


class Reading(Struct, frozen=True):
    """`notices` come from one reading only, so they are kept for as long as they are true."""

    event: Event | None
    notices: tuple[Problem, ...]
    view: dict[str, Any]
    met_a_lock: bool
    documents: tuple[Path, ...]


class Entry(Struct, frozen=True):
    """A thing that the event defines: in event.toml, with its `values`, or at a `place`."""

    table: str
    name: str
    lines: tuple[str, ...]
    holders: list[str]
    values: Any = None
    version: str = ""
    place: str = ""


def read(folder: Path, notices: tuple[Problem, ...]) -> Reading:
    findings = Findings()
    event = findings.attempt(lambda: examine_event(folder, findings))
    settings = read_settings(folder, Findings())
    values: Values = {}
    with suppress(UserError):  # It is among the problems.
        values = read_values(folder)
    roster = next(iter(files.rosters_in(folder)), None)
    report = report_on(roster, folder) if roster and settings.is_readable else None
    entries = _entries(settings, values, event)
    # While the event has problems nothing is recorded, so each reading gives the same ones again.
    notices = _still_true((*notices, *findings.notices), event, report)
    foreseen = forecast_of(event) if event else Forecast()
    findings.problems += foreseen.questions
    cast = [*event.cast.values(), event.usual] if event else []
    found = card_warnings(event.rulebook, cast, files.SETTINGS, event.kept_by_gms) if event else []
    together = with_the_unused_together(placed(found, settings.written))
    of_cards = sorted(together, key=lambda each: not each.is_pressing)
    own = {(each.table, each.name) for each in entries if not each.place}

    def notes(problems: Iterable[Problem]) -> list[Note]:
        return advice.notes([*problems][:_MOST_NOTES], folder, own, report.sheet if report else "")

    of_roster = foreseen.beside((*findings.warnings, *notices))
    warnings = [
        *(readiness.dull_fights(event, report, settings.layout) if event and report else ()),
        *notes(sorted(of_roster, key=lambda each: not each.is_pressing)),
    ]
    sounds = forms.sound_fields(settings.sounds, values)
    view = {
        "name": settings.name,
        "folder": folder,
        "roster": roster,
        "play": settings.rulebook.play,
        "run": event and event.run,
        "is_readable": settings.is_readable,
        "languages": event.languages.codes if event else (),
        "is_ready": event is not None and not foreseen.questions,
        "characters": len(report.names) if report else 0,
        "problem_count": len(findings.problems),
        "problems": notes(findings.problems),
        "warnings": warnings,
        "card_warnings": notes(of_cards),
        "pressing": [
            *readiness.unmatched(report),
            *(each for each in warnings if each.is_pressing),
            *notes(each for each in of_cards if each.is_pressing),
        ],
        "idle": notes(each for each in of_cards if each.code not in _STILL_AT_WORK),
        "ways": [*map(name_of, ways(event.rulebook, [*event.cast.values()]))] if event else [],
        "grid": report and _shortened(report),
        "rows": len(report.rows) if report else 0,
        "things": entries,
        "hit_points": hit_points_in(values),
        "badges": [(each.badge, each.name) for each in event.cast.values()] if event else [],
        "dealt": [each.place for each in event.ledger.present(CAST) if each.dealt] if event else [],
        "names": forms.names_in(settings.rulebook, event, report.names.values() if report else ()),
        "sounds": sounds,
        "settings": {
            ".".join(field.path): {"value": value, "version": version(value)}
            for field in (*forms.setting_fields(), *sounds)
            for value in [value_at(values, field.path)]
        },
    }
    met_a_lock = any(each.code is Code.LOCKED for each in findings.problems)
    documents = tuple(folder / each.file for each in settings.rulebook.documents)
    return Reading(event, notices, view, met_a_lock, documents)


def forecast_of(event: Event) -> Forecast:
    """It casts no doubt on a rename that was made in the studio."""
    renamed = {(table, new) for step in steps(event.folder) for table, _, new in step.renames}
    doubts = [
        (state_of(kind, each), how_to_part(kind, [each]))
        for kind, identities in event.ledger.identities.items()
        for each in identities
        if (kind, each.name) in renamed
    ]
    foreseen = forecast(event)
    effects = (each for each in foreseen.effects if (each.subject, each.cure) not in doubts)
    return structs.replace(foreseen, effects=tuple(effects))


def _still_true(
    notices: tuple[Problem, ...], event: Event | None, report: Report | None
) -> tuple[Problem, ...]:
    """A row that is still there, and skipped, has not been renamed."""
    if event and notices:
        cells = (cell for row in report.rows for cell in row.cells) if report else ()
        skipped = {plain(cell) for cell in cells if is_skipped(cell)}
        states = {
            state_of(kind, each)
            for kind, identities in event.ledger.identities.items()
            for each in identities
            if not (kind == CAST and each.gone and plain(each.name) in skipped)
        }
        notices = tuple(each for each in notices if each.subject in states)
    return tuple(dict.fromkeys(notices))


def _shortened(report: Report) -> Report:
    """A page cannot lay out thousands of rows in time, so later ones show only if marked."""
    spots = [
        each.place for each in (*report.problems[:_MOST_NOTES], *report.warnings[:_MOST_NOTES])
    ]
    marked = {number for spot in spots for number in (spot.columns if report.across else spot.rows)}
    rows = [row for at, row in enumerate(report.rows) if at < _MOST_ROWS or row.number in marked]
    return structs.replace(report, rows=rows, problems=[], warnings=[])


def _entries(settings: Settings, values: Values, event: Event | None) -> list[Entry]:
    lines = {(each.table, each.name): each.lines for each in explanations(settings.rulebook)}
    holders: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for who in event.cast.values() if event else ():
        for key in {(table_of(thing), thing.name) for thing in who.held}:
            holders[key].append(who.name)
    for thing in settings.rulebook.things:
        if event and plain(thing.name) in event.kept_by_gms:
            holders[table_of(thing), thing.name].append(GMS)
    written: list[tuple[str, str, Any]] = [
        (table, name, keys)
        for table in forms.TABLES
        if isinstance(things := value_at(values, [table]), dict) and table != EVENT_RULES
        for name, keys in things.items()
    ]
    if rules := value_at(values, [EVENT_RULES]):
        written.append((EVENT_RULES, "", rules))
    return [
        *(
            Entry(
                table, name, lines.get((table, name), ()), holders[table, name], keys, version(keys)
            )
            for table, name, keys in written
        ),
        *(
            Entry(*key, lines.get(key, ()), holders[key], place=place)
            for each in settings.written
            for key, place in [((each.table, each.name), f"{each.sheet.sheet}, row {each.row}")]
        ),
    ]
