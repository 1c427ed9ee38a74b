"""Words a problem for someone who has forms before them, and no TOML."""

from collections.abc import Container, Iterable, Mapping
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.app.studio.labels import KEYS
from firmware_host.errors import UserError
from firmware_host.event.identities.ledger import WAS
from firmware_host.event.roster.doubtful_rows import SKIP_IT
from firmware_host.problems import EVENT_RULES, Code, Edit, Place, Problem, any_of, capital
from rules.declaration import declarations, heading
from rules.engine.moments import MOMENTS
from rules.engine.rule import Moment

_CURES = {
    Code.NO_ROSTER: "Drop a spreadsheet on this page.",
    Code.NO_HEADER: "Choose the column of names below.",
    Code.NO_SUCH_COLUMN: 'If it is gone for good, press "Forget my matches" below.',
    Code.EMPTY_TEST: "Choose one, or remove this test.",
}
# In place of cures that show how to write it in the file. By table and key.
_MISSING = {
    ("contests", "stake"): "A total counts the stake, so choose the stat that is staked.",
    ("decks", "cards"): "Write the number of each card.",
    ("throws", ""): "It needs two throws at least.",
}
_EDITS = {
    # The page has a button for these, or no use for them.
    **dict.fromkeys(("cards", "items", "envelopes", "documents", "conditions", "command"), ""),
    **dict.fromkeys(("meant", SKIP_IT), ""),
    "add": "fill this in",
    "ignore": 'set the column to "Leave out"',
    "ignore_it": 'set it to "Leave out"',
    "sheet": "choose the sheet below",
    "across": "choose the layout below",
    "play": 'change "Kinds of fight" in Settings',
    "given_to": 'give it to someone, or keep it for the "GMs"',
    "spare": "make a spare copy",
    "at_least": 'fill in "At least" or "At most"',
    "minute": '"At a minute of the game" with 0 minutes',
    "known": 'change "Who knows of it"',
    "helpers": 'choose "the attack"',
    "who": 'choose "each"',
    "to": 'choose "the other person"',
}


class Note(Struct, frozen=True):
    """A problem or a warning as a page shows it.

    It is at a `spot` of the grid, or about a `thing` whose form has that `key`, `rule` and `test`.
    `undefined` is a name in the roster that is still to be written, or else `likely` is meant.
    The page offers a way to `mend` its `subject`: skip, column, match, stat or settings.
    """

    text: str
    place: str = ""
    spot: Place | None = None
    thing: tuple[str, str] | None = None
    key: str = ""
    rule: int = 0
    test: int = 0
    undefined: str = ""
    likely: str = ""
    names: tuple[str, ...] = ()
    subject: str = ""
    mend: str = ""
    is_pressing: bool = False


def worded(problem: Problem) -> str:
    """Without its place."""
    place = problem.place
    if problem.code is Code.MISSING and (said := _MISSING.get((place.table, place.key))):
        return said
    # An empty field says for itself what is wrong.
    is_plain = problem.code is Code.EMPTY_TEST or (problem.code is Code.MISSING and place.key)
    cure = _CURES.get(problem.code) or problem.cure_in_words(_in_a_form)
    return capital(cure if is_plain else f"{problem.cause} {cure}".rstrip())


def _in_a_form(edit: Edit) -> str:
    if edit.key == "when":
        return f"choose {any_of(*(MOMENTS[Moment(each)].alone for each in edit.values))}"
    if edit.key == WAS:
        name, heirs = edit.values
        return f'open the form of {heirs or "the new one"}, and write {name} under "Earlier name"'
    if edit.key in (each.table for system in declarations() for each in system.definitions):
        return "check its spelling. To add one of your own, see the manual's event reference."
    return _EDITS.get(edit.key, edit.words)


def where(place: Place) -> str:
    """By the labels of its form, if it is in event.toml."""
    if place.is_in_cells or not (place.path or place.key):
        return str(replace(place, file="") if place.is_in_cells else place)
    thing = "Event rules" if place.table == EVENT_RULES else place.name or "Settings"
    key = place.own_key
    label = (KEYS.get(f"{place.table}.{key}") or KEYS.get(key) or [heading(key)])[0]
    return ", ".join(filter(None, (thing, f"rule {place.rule}" * bool(place.rule), key and label)))


def in_its_form(problem: Problem) -> Note:
    place = problem.place
    return Note(worded(problem), key=place.own_key, rule=place.rule, test=place.test)


def refusal(error: UserError, labels: Mapping[str, str]) -> UserError:
    """With the label of each key's field, if it has one, for its place."""
    said = ((labels.get(each.place.key), worded(each)) for each in error.problems)
    return UserError(*(": ".join(filter(None, each)) for each in said))


def notes(
    problems: Iterable[Problem], folder: Path, things: Container[tuple[str, str]], sheet: str
) -> list[Note]:
    """Unknown headings are left out, since the page asks about each. `things` have forms.

    The cast's own `sheet` goes without saying.
    """
    shown = (each for each in problems if each.code is not Code.UNMATCHED_COLUMNS)
    return [_note(each.moved(folder), things, sheet) for each in shown]


def _note(problem: Problem, things: Container[tuple[str, str]], sheet: str) -> Note:
    place = problem.place
    note = Note(worded(problem), str(place), names=problem.names, is_pressing=problem.is_pressing)
    if problem.names:
        return replace(note, place="", subject=problem.subject)
    if place.is_in_cells:
        is_undefined = problem.code is Code.UNDEFINED
        return replace(
            note,
            place=capital(str(replace(place, file="", sheet=place.sheet * (place.sheet != sheet)))),
            spot=place,
            undefined=problem.subject if is_undefined else "",
            likely=problem.likely,
            subject=problem.subject,
            mend=_mend(problem),
        )
    if (thing := (place.table, place.name)) in things:
        return replace(note, place=where(place), thing=thing)
    is_a_notice = problem.code in (Code.CAST_CHANGED, Code.THINGS_CHANGED)
    return replace(note, place="" if is_a_notice else where(place))


def _mend(problem: Problem) -> str:
    edits = {each.key for each in problem.cure if isinstance(each, Edit)}
    return SKIP_IT if SKIP_IT in edits else "column" if "ignore" in edits else ""
