"""Undoing a change equals never having made it. If it cannot, it is refused."""

from collections.abc import Sequence

from firmware_host.game.game import Game
from firmware_host.game.gm import clock_changes
from firmware_host.game.gm.resting import is_play, latest_resting_on, only_undoes_what_followed
from firmware_host.game.rewinding import moves_of, open_choices
from firmware_host.game.telling import author, told
from firmware_host.journal import gm_history
from firmware_host.journal.history import History
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import Kind, Record
from rules.corrections import Made
from rules.facts import Died, GmNeeded
from rules.scene import Amend, Refused


def undoing(game: Game, record_id: str) -> Made:
    history = game.journal
    head, undone = history.record(record_id) or (None, False)
    if not head or not head.entry.correction or head.entry.scene:
        raise Refused("That is not a change that can be undone.")
    if undone:
        by = " and ".join(author(each) for each in gm_history.undoers(history, head.id))
        cause = f"by {by}" if by else "since its fight went further without it"
        raise Refused(f"That is undone already, {cause}.")
    if clock_changes.moved_the_clock(history, head):
        if later := clock_changes.resting_on(history, head):
            raise _in_the_way(history, later)
        return clock_changes.undoing(game, Made(_undone(history, head), undoes=(head.id,)))
    own = gm_history.records_of(history, head)
    going_back = _scenes_to_put_back(history, own)
    for scene_id, first in going_back.items():
        _check_scene_has_not_moved(game, scene_id, own, first)
    check_nothing_rests_on(history, own, besides=set(going_back))

    def put_back() -> None:
        for scene_id, first in going_back.items():
            game.go_back(scene_id, first.id)

    scene = head.entry.action.scene if head.entry.action else ""
    return Made(_undone(history, head), undoes=(head.id,), scene=scene, then=put_back)


def check_nothing_rests_on(history: History, dropped: Sequence[Record], besides: set[str]) -> None:
    """Refuses if anything outside the scenes `besides` would have gone otherwise without these."""
    ids = {record.id for record in dropped}

    def counts(later: Record) -> bool:
        return later.id not in ids and not (later.entry.scene and later.entry.scene.id in besides)

    if obstacle := latest_resting_on(history, dropped, counts):
        raise _in_the_way(history, obstacle)


def _scenes_to_put_back(history: Journal, own: Sequence[Record]) -> dict[str, Record]:
    """Each with the first record to go. Any other scene only has to take in the old sheet again."""
    head = own[0]
    fallen = {fact.who for fact in head.entry.facts if isinstance(fact, Died | GmNeeded)}
    found: dict[str, Record] = {}
    for record in own:
        if (mark := record.entry.scene) and mark.id not in found:
            steps = [each for each in own if each.entry.scene and each.entry.scene.id == mark.id]
            aimed_at = head.entry.action and head.entry.action.scene == mark.id
            if aimed_at or any(each.entry.story or each.entry.undoes for each in steps):
                found[mark.id] = record
    for who in {fact.who for fact in head.entry.facts}:
        for scene_id in set(gm_history.later_scenes(history, who, head)) - found.keys():
            steps_here = history.steps(scene_id)
            if fall := next(
                (
                    step.record
                    for step in steps_here
                    if step.record.order > head.order and not step.undone
                    for move in moves_of(step)[:1]
                    if isinstance(move, Amend) and move.who == who and not move.character.is_up
                ),
                None,
            ):
                found[scene_id] = fall
            elif who in fallen and not steps_here:
                raise _elsewhere(history, scene_id)
    for scene_id, first in found.items():
        if all(step.record.id != first.id for step in history.steps(scene_id)):
            raise _elsewhere(history, scene_id)
    return found


def _check_scene_has_not_moved(
    game: Game, scene_id: str, own: Sequence[Record], first: Record
) -> None:
    """Refuses if putting the scene back would lose a later action that stands, or any play."""
    history, chosen = game.journal, open_choices(game.journal.steps(scene_id))
    head, ids = own[0], {first.id, *(record.id for record in own)}
    for later in reversed(history.scene_records(scene_id)):
        if later.order < head.order or later.id in ids:
            continue
        if other := gm_history.head_of(history, later):
            cancelled = other.entry.kind is Kind.UNDO and all(
                only_undoes_what_followed(history, each, first)
                for each in gm_history.records_of(history, other)
                if each.entry.scene
            )
            if not cancelled and not gm_history.undoers(history, other.id):
                raise _in_the_way(history, later)
        elif is_play(later) or later.id in chosen:
            raise _in_the_way(history, later)


def _in_the_way(history: History, later: Record) -> Refused:
    if gm_history.head_of(history, later):
        return Refused(f"Undo this later change first: {told(history, later)}.")
    return Refused(f"Play has gone on since: {told(history, later)}. Make a new change instead.")


def _elsewhere(history: Journal, scene_id: str) -> Refused:
    station = history.scene_records(scene_id)[-1].station
    if station == history.station_name:
        return Refused("That changed a fight whose moves are not here. Make a new change instead.")
    return Refused(f"That changed a fight at {station}. Undo it there.")


def _undone(history: History, head: Record) -> str:
    """However often it has gone back and forth, it names the change that began it."""
    stands = False
    while head.entry.kind is Kind.UNDO and (found := history.record(head.entry.undoes[0])):
        if found[0].counter >= head.counter:
            break
        head, stands = found[0], not stands
    return f"{'Made again' if stands else 'Undone'}: {head.entry.correction}"
