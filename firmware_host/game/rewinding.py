"""How far back an undo or an overrule goes. Both count a scene's standing steps."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.game.session import replay, standing_steps
from firmware_host.game.telling import beat_told
from firmware_host.journal.records import SceneMark, Status, Step
from rules.engine.refereed import Waiting
from rules.scene import (
    Amend,
    End,
    Happening,
    Move,
    Opening,
    Prompt,
    Refused,
    Rolled,
    Stocked,
    TakeBack,
    Tick,
)

MOST_RESULTS = 30


class Verdict(Struct, frozen=True):
    """Another outcome for one `result`, which came about in the record `step`.

    `was` tells the result as it stands.
    """

    id: str
    label: str
    result: str
    step: str
    was: str
    move: Move


def moves_of(step: Step) -> list[Opening | Move]:
    """Without those that may lead them and are nobody's doing, such as the clock's tick."""
    return [move for move in step.played if not isinstance(move, Tick | Stocked)]


def before_last_step(steps: Sequence[Step]) -> int:
    """How many steps to keep.

    A sealed exchange is undone whole: otherwise the last to lock would choose again, knowing what
    the others had sealed. An Amend is no step, since its cause lies elsewhere, and nor is a
    TakeBack, which an earlier undo may have played. Nor is the opening of a mere gathering.
    """
    standing = standing_steps(steps)
    scenes = [results[-1].scene for results in replay(standing)]
    keep = len(standing) - 1
    while keep > 0 and all(isinstance(move, Amend | TakeBack) for move in moves_of(standing[keep])):
        keep -= 1
    goes_on_alone = all(isinstance(each, Prompt) and each.brief for each in scenes[0].prompts())
    if keep == 0 and not (scenes[0].has_begun or goes_on_alone):
        raise Refused("There is no step to undo.")
    while keep > 1 and scenes[keep - 1].locked() and not standing[keep - 1].record.entry.story:
        keep -= 1
    return keep


def open_choices(steps: Sequence[Step]) -> set[str]:
    """The steps that were a player's choice and no sealed one, told in the story or not."""
    standing = standing_steps(steps)
    return {
        step.record.id
        for step, results in zip(standing, replay(standing), strict=True)
        for move in moves_of(step)[:1]
        if isinstance(move, Move)
        and not isinstance(move, Amend | TakeBack)
        and move.who not in results[-1].scene.locked()
    }


def verdicts(steps: Sequence[Step]) -> list[Verdict]:
    """The other verdicts on each of the latest results, the last result first."""
    standing = standing_steps(steps)
    results, began = [], ""
    for step, played in zip(standing, replay(standing), strict=True):
        began = began or step.record.id  # A move that paused is played again from its start.
        results += [
            (began, f"{step.record.id}/{place}", _told(happening), others)
            for place, happening in enumerate(each for move in played for each in move.happenings)
            if (others := happening.overrules())
        ]
        began = began if isinstance(played[-1].scene, Waiting) else ""
    return [
        Verdict(f"{result}/{place}", other.label, result, step, was, move)
        for step, result, was, others in reversed(results[-MOST_RESULTS:])
        for place, other in enumerate(others)
        if isinstance(move := other.then(), Move)
    ]


def _told(happening: Happening) -> str:
    return ". ".join(beat_told(beat) for beat in happening.story())


def under_verdict(step: Step, verdict: Move) -> list[Opening | Move]:
    """The moves that set a step going again: its earlier verdicts, the new one, and its cause."""
    earlier = [move for move in moves_of(step) if type(move) is type(verdict)]
    cause = next(move for move in moves_of(step) if move not in earlier)
    return [cause, *earlier, verdict] if isinstance(cause, Opening) else [*earlier, verdict, cause]


def answers_since(steps: Sequence[Step], verdict: Verdict, done: Sequence[object]) -> list[Move]:
    """What was answered from the start of a move to its result. Nobody is asked it again."""
    last = [step.record.id for step in steps].index(verdict.result.rpartition("/")[0])
    moves = (move for step in steps[: last + 1] for move in moves_of(step))
    given = [m for m in moves if isinstance(m, Move) and not isinstance(m, Amend | Rolled)]
    for move in done:
        if move in given:
            given.remove(move)
    return given


def mark_before(steps: Sequence[Step], place: int) -> SceneMark:
    """How the scene stood before that step. Whoever has since taken over a character keeps them."""
    then, now = steps[max(0, place - 1)].record.entry.scene, steps[-1].record.entry.scene
    assert then and now
    latest = {member.id: member for member in now.members}
    members = tuple(latest.get(member.id, member) for member in then.members)
    return replace(then, members=members, status=then.status if place else Status.OVER)


def may_have_revealed(dropped: Sequence[Step]) -> bool:
    """Taking someone out, say, can finish an exchange and show what the others had sealed."""
    return not any(step.record.entry.undoes for step in dropped) and any(
        step.record.entry.story and not all(isinstance(move, End) for move in moves_of(step))
        for step in dropped
    )
