"""What is waiting for a GM."""

from collections.abc import Sequence
from dataclasses import replace

from firmware_host.game.disputes import DEBT, Dispute, debts, disputes_over
from firmware_host.journal.cast import Cast
from firmware_host.journal.history import History
from firmware_host.journal.records import Record, SceneMark, Status
from firmware_host.journal.splits import CONFLICT, split_behind
from rules.character import Role
from rules.corrections import Made
from rules.engine.gm_facts import CallPlaced, NeedTaken, caller_subject
from rules.engine.rule import State
from rules.engine.thing_facts import STATS
from rules.facts import NOBODY, Fact, GmNeeded, Need

_WHILE = {Need.DOWN: State.DOWN, Need.DEAD: State.DEAD}
_MOST_ASKED = 20


def open_needs(history: History, cast: Cast) -> list[tuple[str, GmNeeded]]:
    """Oldest first. Being down or dead needs a GM only while it lasts."""

    def stands(need: GmNeeded) -> bool:
        if need.need not in _WHILE:
            return True
        victim = cast.get(need.who)
        return victim is not None and victim.state is _WHILE[need.need]

    owing = {
        need_id: GmNeeded(who, Need.CONFLICT, debt.text)
        for need_id, (who, debt) in debts(history, cast).items()
    }

    def in_full(need_id: str, need: GmNeeded) -> GmNeeded:
        if not need_id.startswith(CONFLICT):
            return need
        if details := " ".join(each.text for each in _disputes(need_id, history, cast)):
            return replace(need, text=f"{need.text} {details}")
        # A debt says all that there is to say of its purse.
        is_of_stats = need_id.startswith(f"{CONFLICT}{STATS.name} ")
        return next((debt for debt in owing.values() if is_of_stats and debt.who == need.who), need)

    listed = [(each, in_full(each, need)) for each, need in history.needs() if stands(need)]
    return [*listed, *owing.items()]


def ways_to_settle(need_ids: Sequence[str], history: History, cast: Cast) -> list[Made]:
    """A debt is not dismissed: it leaves the queue once all of it is paid."""
    conflicts = (each for each in need_ids if each.startswith(CONFLICT))
    disputes = [each for conflict in conflicts for each in _disputes(conflict, history, cast)]
    if any(each.startswith(DEBT) for each in need_ids):
        disputes += [debt for each, (_, debt) in debts(history, cast).items() if each in need_ids]
    ways = list({way.what: way for dispute in disputes for way in dispute.ways}.values())
    dismisses = tuple(each for each in need_ids if not each.startswith(DEBT))
    # Where one entry holds several disputes, it stays until the last is settled.
    is_last = len(disputes) == 1
    return [way._replace(dismisses=dismisses) if is_last else way for way in ways]


def _disputes(conflict: str, history: History, cast: Cast) -> list[Dispute]:
    """The queue is made at every change, and reading each side of a split is slow."""

    def work_out(need_id: str) -> list[Dispute]:
        split = split_behind(history, need_id)
        return disputes_over(history, split, cast) if split else []

    return history.kept(conflict, work_out, "disputes")


def casualties(facts: Sequence[Fact], cast: Cast) -> list[GmNeeded]:
    """Those whom these facts, not yet stored, put down or kill. An extra needs no GM."""
    fallen = []
    for who in dict.fromkeys(fact.who for fact in facts):
        if (before := cast.get(who)) is None or before.role is Role.EXTRA:
            continue
        after = before
        for fact in (each for each in facts if each.who == who):
            after = fact.apply(after)
        if not after.is_up and after.state is not before.state:
            need = Need.DEAD if after.dead else Need.DOWN
            fallen.append(GmNeeded(who, need, f"{after.name} is {after.state}"))
    return fallen


def superseded(fallen: Sequence[GmNeeded], history: History) -> tuple[str, ...]:
    """The entries left from the last time that these characters fell in the same way."""
    again = {(need.who, need.need) for need in fallen}
    earlier = history.needs() if again else []
    return tuple(need_id for need_id, need in earlier if (need.who, need.need) in again)


def undefined(name: str, history: History) -> list[GmNeeded]:
    """Nothing if a GM has been told of it before."""
    text = (
        f'What was played with "{name}" no longer counts, since the event has nothing of that name.'
        f' If it was renamed, write was = "{name}" under its new name, and load the event again.'
    )
    need = GmNeeded(NOBODY, Need.FAULT, text)
    return [] if history.ever_needed(need) else [need]


def alike(history: History, cast: Cast) -> dict[GmNeeded, tuple[str, ...]]:
    """Oldest first. What is asked twice is listed once, with the ids that dismiss all of it."""
    found: dict[GmNeeded, tuple[str, ...]] = {}
    for need_id, need in open_needs(history, cast):
        found[need] = (*found.get(need, ()), need_id)
    return found


def raised_by(need_id: str, history: History) -> Record | None:
    """None for a conflict, which no one record raises."""
    found = history.record(need_id.rpartition(".")[0])
    return found[0] if found else None


def taken_by(need_ids: Sequence[str], history: History) -> str:
    """The GM who is on it, if any. Of two who were out of touch, all stations name the same."""
    takings = [
        each for each in history.facts(*need_ids[:_MOST_ASKED]) if isinstance(each, NeedTaken)
    ]
    return takings[-1].by if takings else ""


def place_of_call(who: str, history: History) -> str:
    latest = history.latest_facts(caller_subject(who), CallPlaced, 1)
    return latest[0].place if latest else ""


def rulings(mark: SceneMark, history: History) -> tuple[str, ...]:
    """Those that were asked for in this scene. It goes on or ends only once they are given."""
    members = {member.id for member in mark.members}
    asked = [
        (need_id, record)
        for need_id, need in history.needs()
        if need.need is Need.RULING
        and need.who in members
        and (record := raised_by(need_id, history))
    ]
    steps = history.scene_records(mark.id) if asked else []
    # A ruling is stored right after the step that pauses for it.
    pauses = {
        (step.origin, step.sequence + 1)
        for step in steps
        if step.entry.scene and step.entry.scene.status is Status.PAUSED
    }
    return tuple(need_id for need_id, each in asked if (each.origin, each.sequence) in pauses)


def holds_up(need_ids: Sequence[str], mark: SceneMark, history: History) -> bool:
    """Whether the scene is paused for this."""
    return mark.status is Status.PAUSED and not set(need_ids).isdisjoint(rulings(mark, history))
