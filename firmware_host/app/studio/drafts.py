"""A thing as it stands in its form: judged by the event's own readers before it is saved."""

import re
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, get_args

from msgspec import Struct, field
from msgspec.structs import replace

from firmware_host.app.studio.advice import Note, in_its_form, where, worded
from firmware_host.app.studio.history import Edit
from firmware_host.errors import UserError
from firmware_host.event.checking.card_warnings import card_warnings, table_of
from firmware_host.event.checking.findings import Findings
from firmware_host.event.definitions.card_rules import RuleReader
from firmware_host.event.definitions.cell_mentions import roster_following
from firmware_host.event.definitions.contests import CONTESTS, THROWS
from firmware_host.event.definitions.editing import (
    Change,
    Values,
    changed,
    read_values,
    value_at,
    version,
)
from firmware_host.event.definitions.explaining import explanations
from firmware_host.event.definitions.mentions import following
from firmware_host.event.entries import Entries
from firmware_host.event.folder import Event
from firmware_host.event.settings import Settings, read_settings
from firmware_host.event.storage.files import SETTINGS, rosters_in
from firmware_host.problems import EVENT_RULES, Code, Problem, quoted
from firmware_host.ui.web.exchange import Body
from rules.cards import Envelope, Stat, Thing
from rules.engine.sentences import sentence
from rules.rulebook import find
from rules.words.spelling import plain

_LONGEST_NAME = 100
Table = Literal[
    "contests",
    "cards",
    "items",
    "conditions",
    "envelopes",
    "documents",
    "signs",
    "stats",
    "event_rules",
    "throws",
    "decks",
]


class Draft(Body):
    """It `was` saved under that name, at the version `seen`. With no `values` it is removed.

    `helpers` are the other things of its recipe, by table and name.
    They know it by its `recipe_name`.
    """

    table: Table
    name: str = ""
    values: dict[str, Any] | None = None
    was: str = ""
    seen: str = ""
    helpers: dict[Table, Any] = field(default_factory=dict)
    recipe_name: str = ""


class Judged(Struct, frozen=True):
    """With any `problems` it cannot be saved. Its `thing` may be there even so, in part."""

    draft: Draft
    name: str
    changes: list[Change]
    settings: Settings
    thing: Thing | Stat | None
    problems: list[Note]


def tried(
    folder: Path, changes: list[Change], roster: Path | None = None
) -> tuple[Settings, list[Problem], list[Problem]]:
    """The settings as they would be, their problems, and those of them that are new."""
    values, before, after = read_values(folder), Findings(), Findings()
    file = str(folder / SETTINGS)
    settings = read_settings(folder, after, roster, Entries(changed(values, changes), file))
    if after.problems:
        read_settings(folder, before)
    problems = [each.moved(folder).moved((roster or folder).parent) for each in after.problems]
    old = {each.moved(folder) for each in before.problems}
    return settings, problems, [each for each in problems if each not in old]


def _rosters_following(folder: Path, draft: Draft, name: str) -> dict[str, bytes]:
    settings = read_settings(folder, Findings())
    return {
        each.name: roster_following(each, settings, draft.table, draft.was, name)
        for each in rosters_in(folder)[:1]
    }


def judge(folder: Path, draft: Draft) -> Judged:
    values = read_values(folder)
    name, notes = _name(draft, values)
    draft = _under_its_name(draft, name)
    changes = [_change(draft, name, values), *_helpers(draft, values)]
    if changes[0].new_name:
        changes += mentions_of(draft, name, values)
    settings, problems, new = tried(folder, changes)
    if changes[0].new_name and any(each.place.is_in_cells for each in new):
        with TemporaryDirectory() as scratch:
            for file, data in _rosters_following(folder, draft, name).items():
                (roster := Path(scratch, file)).write_bytes(data)
                settings, problems, new = tried(folder, changes, roster)
    for problem in problems:
        place = problem.place
        if (place.table, place.name) == (draft.table, name) and not place.is_in_cells:
            notes.append(in_its_form(problem))
        elif problem in new:
            notes.append(Note(_in_the_way(problem, draft)))
    book = settings.rulebook
    defined: list[Thing | Stat] = [each for each in book.things if table_of(each) == draft.table]
    thing = find(name, book.stats if draft.table == "stats" else defined)
    return Judged(draft, name, changes, settings, thing, notes)


def _in_the_way(problem: Problem, draft: Draft) -> str:
    if draft.values is None:
        return f"It is still needed by {where(problem.place)}. Change or delete that first."
    return f"That would leave a problem in {where(problem.place)}: {worded(problem)}"


def in_words(judged: Judged) -> str:
    draft = judged.draft
    if draft.table == EVENT_RULES:
        return "Change the event rules"
    noun = "throw table" if draft.table == THROWS else draft.table.removesuffix("s")
    if judged.changes[0].new_name:
        return f"Rename the {noun} {quoted(draft.was)} to {quoted(judged.name)}"
    verb = "Delete" if draft.values is None else "Change" if draft.was else "Add"
    return f"{verb} the {noun} {quoted(judged.name)}"


def save(edit: Edit, judged: Judged) -> None:
    draft = judged.draft
    edit.set(judged.changes)
    if new_name := judged.changes[0].new_name:
        edit.renames.append((draft.table, draft.was, new_name))
        for file, data in _rosters_following(edit.folder, draft, new_name).items():
            edit.write(file, data)
    elif draft.values is None:
        edit.cautions.append("Undo brings it back.")


def lines(judged: Judged) -> tuple[str, ...]:
    """The whole in plain words. A contest is read whole or not at all, apart from its rules."""
    table = judged.draft.table
    if table == CONTESTS and any(not each.rule and each.key != "name" for each in judged.problems):
        return ()
    said = explanations(judged.settings.rulebook)
    return next(
        (e.lines for e in said if (e.table, plain(e.name)) == (table, plain(judged.name))), ()
    )


def sentences(judged: Judged) -> list[str]:
    """One for each rule, and empty for a rule that cannot be read yet."""
    draft = judged.draft
    reader, rules = RuleReader(judged.settings.rulebook), (draft.values or {}).get("rules")
    read = (
        Findings().attempt(
            partial(reader.rule, Entries(each if isinstance(each, dict) else {}, ""))
        )
        for each in (rules if isinstance(rules, list) else ())
    )
    bare = Envelope("") if draft.table == "envelopes" else Thing("")
    thing = judged.thing if isinstance(judged.thing, Thing) else bare
    return [sentence(rule, thing) if rule else "" for rule in read]


def warnings(judged: Judged, draft: Draft, event: Event | None) -> list[Note]:
    """What is allowed, but is likely not what its writer meant."""
    if not (event and judged.thing) or judged.problems:
        return []
    cast = [*event.cast.values(), event.usual]
    found = [
        in_its_form(each)
        for each in card_warnings(judged.settings.rulebook, cast, SETTINGS, event.kept_by_gms)
        if (each.place.table, each.place.name) == (draft.table, judged.thing.name)
        and each.code is not Code.NEVER_IN_PLAY
    ]
    if draft.was and plain(draft.was) != plain(draft.name):
        found += _prose_with(draft.was, judged)
    return found


def _prose_with(old: str, judged: Judged) -> list[Note]:
    """A sentence may need more than its name changed, so that is left to its writer."""
    word = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)", re.IGNORECASE)
    things = (each for each in judged.settings.rulebook.things if isinstance(each.text, str))
    names = [quoted(e.name) for e in things if word.search(str(e.text).replace(judged.name, ""))]
    said = f"Rules and cells follow the new name. The words on {', '.join(names)} keep the old one."
    return [Note(said, key="name")] if names else []


def _name(draft: Draft, values: Values) -> tuple[str, list[Note]]:
    """With a name that will not do, the rest is judged under another."""
    if draft.table == EVENT_RULES:
        return "", []
    name, things = " ".join(draft.name.split()), value_at(values, [draft.table])
    others = (
        {plain(each) for each in things if each != draft.was} if isinstance(things, dict) else ()
    )
    if not name:
        cause = "Give it a name."
    elif len(name) > _LONGEST_NAME or not name.isprintable():
        cause = f"Keep the name to {_LONGEST_NAME} ordinary letters."
    elif plain(name) in others:
        cause = f"You have one called {quoted(name)} already. Choose another name."
    else:
        return name, []
    return draft.was or "…", [Note(cause, key="name")]


def _under_its_name(draft: Draft, name: str) -> Draft:
    if not (old := draft.was or draft.recipe_name):
        return draft
    follow = partial(following, table=draft.table, old=old, new=name)
    values = draft.values if draft.table == THROWS else follow(draft.values)
    return replace(draft, values=values, helpers=follow(draft.helpers))


def mentions_of(draft: Draft, name: str, values: Values) -> list[Change]:
    """Whatever names it goes along with its new name."""
    paths: list[tuple[str, ...]] = [(EVENT_RULES,), ("defaults",)]
    for table in set(get_args(Table)) - {EVENT_RULES, THROWS}:
        things = value_at(values, [table])
        paths += [(table, each) for each in things] if isinstance(things, dict) else ()
    return [
        Change(path, new, version(old))
        for path in sorted(set(paths) - {(draft.table, draft.was)})
        for old in [value_at(values, path)]
        if (new := following(old, draft.table, draft.was, name)) != old
    ]


def _change(draft: Draft, name: str, values: Values) -> Change:
    if _has_a_null(draft.values) or _has_a_null(draft.helpers):
        raise UserError("The form holds an empty value. Load the page again.")
    if draft.table == EVENT_RULES:
        return Change((EVENT_RULES,), (draft.values or {}).get("rules") or None, draft.seen)
    is_renamed = draft.was and draft.was != name and draft.values is not None
    return Change(
        (draft.table, draft.was or name), draft.values, draft.seen, name if is_renamed else ""
    )


def _has_a_null(value: object) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(each is None or _has_a_null(each) for each in inner)


def _helpers(draft: Draft, values: Values) -> list[Change]:
    """One that the event has already is left as it is."""
    changes = []
    for table, things in draft.helpers.items():
        own = value_at(values, [table])
        if table == EVENT_RULES and isinstance(things, list):
            rules = own if isinstance(own, list) else [own] if own else []
            changes.append(Change((table,), rules + [each for each in things if each not in rules]))
        elif isinstance(things, dict):
            known = set(map(plain, own)) if isinstance(own, dict) else set()
            new = (name for name in things if plain(name) not in known)
            changes += (Change((table, name), things[name], "") for name in new)
    return changes
