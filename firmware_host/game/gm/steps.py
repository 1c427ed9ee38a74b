"""What a GM can take back of a scene at this station: its last step, or a result."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from firmware_host.game import rewinding
from firmware_host.game.game import RULING, Game
from firmware_host.game.gm.finding import shared_start
from firmware_host.game.gm.undoing import check_nothing_rests_on
from firmware_host.game.rewinding import Verdict
from firmware_host.game.session import restore, standing_steps
from firmware_host.game.telling import author, step_told, told
from firmware_host.journal import gm_history
from firmware_host.journal.records import Kind, Record, Status
from rules.corrections import Made
from rules.scene import Beat, Refused, TakeBack
from rules.text import say

_UNDONE = say("A GM undid the last step.")


class Result(Struct, frozen=True):
    """One that can be overruled: each verdict's id and label, and all else that would change."""

    title: str
    was: str
    verdicts: tuple[tuple[str, str], ...]
    warnings: tuple[str, ...]


class LastStep(Struct, frozen=True):
    told: str
    warnings: tuple[str, ...]


def undoing_a_step(game: Game, scene_id: str) -> Made:
    dropped = _last_records(game, scene_id)
    check_nothing_rests_on(game.journal, dropped, besides={scene_id})
    undoes = tuple(each.id for each in _actions_among(game, dropped))
    undo = partial(undo_step, game, scene_id)
    return Made(f"Step undone: {step_told(dropped)}", undoes=undoes, then=undo)


def overruling(game: Game, scene_id: str, verdict_id: str) -> Made:
    """`verdict_id` is one of those in `results`."""
    verdict = next((each for each in verdicts(game, scene_id) if each.id == verdict_id), None)
    if not verdict:
        raise Refused("That result can no longer be overruled.")
    dropped = _from_step(_steps(game, scene_id), verdict.step)
    check_nothing_rests_on(game.journal, dropped, besides={scene_id})
    undoes = tuple(each.id for each in _actions_among(game, dropped[1:]))
    again = partial(overrule, game, scene_id, verdict)
    return Made(f"Overruled: {verdict.label}", undoes=undoes, then=again)


def last_step(game: Game, scene_id: str) -> LastStep:
    """What UndoStep would take back. Raises Refused where UndoStep would."""
    dropped = _last_records(game, scene_id)
    check_nothing_rests_on(game.journal, dropped, besides={scene_id})
    head = gm_history.head_of(game.journal, dropped[0])
    is_ruling = head and head.entry.kind is Kind.MOVE
    what = told(game.journal, dropped[0]) if is_ruling else step_told(dropped)
    is_whole = dropped[0].id == _steps(game, scene_id)[0].id
    status = Status.OPEN if is_whole else game.mark(scene_id).status
    return LastStep(what, _warnings(game, status, dropped[1:]))


def results(game: Game, scene_id: str) -> list[Result]:
    """The last one first."""
    grouped: dict[tuple[str, str, str], list[tuple[str, str]]] = {}
    for each in verdicts(game, scene_id):
        grouped.setdefault((each.step, each.result, each.was), []).append((each.id, each.label))
    steps, status = _steps(game, scene_id), game.mark(scene_id).status
    found = []
    for (step, _, was), others in grouped.items():
        later = _from_step(steps, step)[1:]
        seen = sum(bool(each.entry.story) for each in later)
        lost = (f"{seen} later {'step is' if seen == 1 else 'steps are'} undone.",) if seen else ()
        title = shared_start(*(label for _, label in others)).strip() or others[0][1]
        found.append(Result(title, was, tuple(others), (*_warnings(game, status, later), *lost)))
    return found


def undo_step(game: Game, scene_id: str) -> None:
    steps = game.steps(scene_id)
    if keep := rewinding.before_last_step(steps):
        # What stays sealed may have been revealed since.
        locked = restore(steps, standing_steps(steps)[:keep]).scene.locked()
        game.rewind(steps, keep, [TakeBack(who) for who in locked], _UNDONE)
    else:
        session = game.session(scene_id)
        game.go_back(scene_id, steps[0].record.id)
        game.tell(session, (Beat(RULING, (_UNDONE,), verdict=True),), session.players.values())


def verdicts(game: Game, scene_id: str) -> list[Verdict]:
    return rewinding.verdicts(game.steps(scene_id))


def overrule(game: Game, scene_id: str, verdict: Verdict) -> None:
    """Plays a result again under the verdict; whatever came after it is undone."""
    standing = standing_steps(steps := game.steps(scene_id))
    place = [step.record.id for step in standing].index(verdict.step)
    moves = rewinding.under_verdict(standing[place], verdict.move)
    again = rewinding.answers_since(standing[place:], verdict, moves)
    game.rewind(steps, place, moves, say("A GM overrules a result."), again)


def _last_records(game: Game, scene_id: str) -> list[Record]:
    return _steps(game, scene_id)[rewinding.before_last_step(game.steps(scene_id)) :]


def _steps(game: Game, scene_id: str) -> list[Record]:
    return [each.record for each in standing_steps(game.steps(scene_id))]


def _from_step(steps: list[Record], record_id: str) -> list[Record]:
    return steps[[each.id for each in steps].index(record_id) :]


def _actions_among(game: Game, steps: Sequence[Record]) -> list[Record]:
    """GMs' actions that are nothing but these steps, and so go with them."""
    taken = [each for each in steps if each.entry.kind in (Kind.MOVE, Kind.OVERRULE)]
    heads = (gm_history.head_of(game.journal, each) for each in taken)
    return list({head.id: head for head in heads if head}.values())


def _warnings(game: Game, status: Status, steps: Sequence[Record]) -> tuple[str, ...]:
    again = (
        ["The fight opens again, if anything is left to play."]
        if status in (Status.OVER, Status.PUT_AWAY)
        else []
    )
    lost = [
        f"This is undone too: {head.entry.correction}, by {author(head)}."
        for head in _actions_among(game, steps)
    ]
    return (*again, *lost)
