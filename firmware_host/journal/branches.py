"""After a restore, a recovery or a cloned card, one scene can be played on twice from one step.

Its records then form a tree. One branch counts, and the others are overtaken: skipped, as if they
were undone. Which one depends only on the records, and a branch can only gain by growing, so two
stations never both give way.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from firmware_host.journal.format import encode_fact
from firmware_host.journal.history import IN_ORDER, LAST_PLAYED_HERE, History
from firmware_host.journal.records import Record
from rules.facts import NOBODY, GmNeeded, Need

_Parents = Mapping[str, str]

STRANDED = "stranded "
"""With a scene's id after it, the id of the need that tells a GM of it."""


class Notice(Struct, frozen=True):
    id: str
    counter: int
    fields: bytes


class Judgement(Struct, frozen=True):
    """`overtaken` has the ids of steps, and of the GM's actions that were nothing but those."""

    overtaken: frozenset[str] = frozenset()
    notice: Notice | None = None


def notice_prefix(scene_id: str) -> str:
    return f"twice {scene_id} "


def judge(history: History, scene_id: str, links: _Parents) -> Judgement:
    """`links` has what each record `continues`, where it says."""
    steps = f"FROM records WHERE scene = ? {IN_ORDER}"
    parents = _parents(history.database.rows(f"SELECT origin, sequence {steps}", scene_id), links)
    if len(set(parents.values())) == len(parents):
        return Judgement()
    records = history.select(steps, scene_id)
    furthest = _furthest(records, parents)
    counted = [each for each in records if each.id in furthest]
    lost = [each for each in records if each.id not in furthest]
    actions = _actions(lost, scene_id) - _actions(counted, scene_id)
    heads = (
        record_id
        for action_id in actions
        for (record_id,) in history.database.rows(
            "SELECT origin || '.' || sequence FROM changes WHERE action = ?", action_id
        )
    )
    mattered = list(filter(_weight, lost))
    return Judgement(
        frozenset((*heads, *(each.id for each in lost))),
        _notice(counted[-1], mattered) if mattered else None,
    )


def stranded_scenes(history: History, station: str) -> Iterator[tuple[str, GmNeeded]]:
    """Those of this station's that are open, but went further than the moves that it has.

    Only a GM can tell whether a copy of the card is playing one on.
    """
    rows = history.database.rows(
        f"SELECT '{STRANDED}' || id, scenes.position, EXISTS"
        " (SELECT 1 FROM records JOIN moves USING (position) WHERE scene = scenes.id)"
        f" FROM scenes WHERE is_open AND NOT {LAST_PLAYED_HERE} AND NOT EXISTS (SELECT 1"
        f" FROM dismissals WHERE need = '{STRANDED}' || id AND record NOT IN undone)"
        " ORDER BY counter"
    )
    for need_id, position, began_here in rows:
        (last,) = history.select("FROM records WHERE position = ?", position)
        if (mark := last.entry.scene) and (began_here or last.station == station):
            text = (
                f"{mark.title} went further than this station's journal, so it cannot go on here."
                " Its wounds are kept. Unless another station is playing it, end it under Fights."
            )
            yield need_id, GmNeeded(NOBODY, Need.CONFLICT, text)


def _parents(steps: Iterable[tuple[str, int]], links: _Parents) -> dict[str, str]:
    """A step follows the one that it names, or else its own origin's last.

    With neither, as in format 1, it follows the last one that comes after no link.
    """
    parents: dict[str, str] = {}
    last_of: dict[str, str] = {}
    trunk = ""
    for origin, sequence in steps:
        step = f"{origin}.{sequence}"
        named = links.get(step, "")
        parents[step] = named if named in parents else last_of.get(origin, trunk)
        if not named and parents[step] == trunk:
            trunk = step
        last_of[origin] = step
    return parents


def _furthest(records: Sequence[Record], parents: _Parents) -> set[str]:
    """The branch with most that lasts; of those the longest; of those the last by its id."""
    reach = {"": (0, 0, "")}
    for record in records:
        weight, length, _ = reach[parents[record.id]]
        reach[record.id] = weight + _weight(record), length + 1, record.id
    branch, step = set(), max(reach.values())[-1]
    while step:
        branch.add(step)
        step = parents[step]
    return branch


def _weight(record: Record) -> int:
    """An undo lasts too: a copy that only stood idle must not bring a wrong wound back."""
    entry = record.entry
    return sum(not isinstance(fact, GmNeeded) for fact in entry.facts) + bool(entry.undoes)


def _actions(records: Iterable[Record], scene_id: str) -> set[str]:
    taken = (each.entry.action for each in records)
    return {action.id for action in taken if action and action.scene == scene_id}


def _notice(last: Record, lost: Sequence[Record]) -> Notice:
    """It is renewed if yet another branch is overtaken."""
    marks = [mark for each in lost if (mark := each.entry.scene)]
    names = {member.id: member.name for mark in marks for member in mark.members}
    changed = {fact.who for each in lost for fact in each.entry.facts}
    check = [name for who, name in names.items() if who in changed] or names.values()
    places = " and ".join(sorted({each.station for each in lost}))
    text = (
        f"{marks[0].title} was played on twice, after a restore or from a copied card. What went"
        f" further, at {last.station}, counts. The other play, at {places}, does not."
        f" Check {', '.join(check)}."
    )
    origins = " ".join(sorted({each.origin for each in lost}))
    _, fields = encode_fact(GmNeeded(NOBODY, Need.CONFLICT, text))
    return Notice(notice_prefix(marks[0].id) + origins, lost[-1].counter, fields)
