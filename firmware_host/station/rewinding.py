"""How far back an undo or an overrule goes. Both count a scene's standing steps."""

from collections.abc import Sequence

from firmware_host.journal.records import Record, Step
from firmware_host.station.session import replay, standing_steps
from rules.questions import Option
from rules.scene import Amend, Move, Opening, Refused, TakeBack


def before_last_step(steps: Sequence[Step]) -> int:
    """How many steps to keep.

    A sealed exchange is undone whole: otherwise the last to lock would choose again, knowing what
    the others had sealed. An Amend is no step, since its cause lies elsewhere, and nor is a
    TakeBack, which an earlier undo may have played.
    """
    standing = standing_steps(steps)
    scenes = [results[-1].scene for results in replay(standing)]
    keep = len(standing) - 1
    while keep > 0 and all(isinstance(move, Amend | TakeBack) for move in standing[keep].played):
        keep -= 1
    if keep == 0:
        raise Refused("There is no step to undo.")
    while keep > 1 and scenes[keep - 1].locked() and not standing[keep - 1].record.entry.story:
        keep -= 1
    return keep


def last_result(steps: Sequence[Step]) -> tuple[int, tuple[Option[Move], ...]]:
    """The last step with a result that can be overruled, and the other verdicts on it."""
    found: tuple[int, tuple[Option[Move], ...]] = 0, ()
    for place, results in enumerate(replay(standing_steps(steps))):
        happenings = [happening for played in results for happening in played.happenings]
        if verdicts := tuple(each for happening in happenings for each in happening.overrules()):
            found = place, verdicts
    return found


def under_verdict(step: Step, verdict: Move) -> list[Opening | Move]:
    """The moves that set a step going again: its earlier verdicts, the new one, and its cause."""
    earlier = [move for move in step.played if type(move) is type(verdict)]
    cause = next(move for move in step.played if move not in earlier)
    return [cause, *earlier, verdict] if isinstance(cause, Opening) else [*earlier, verdict, cause]


def check_uncorrected(step: Step, corrections: Sequence[tuple[Record, bool]]) -> None:
    """A step played again comes after any correction made since, and could cancel it."""
    touched = {fact.who for fact in step.record.entry.facts}
    for record, undone in corrections:
        later = record.counter > step.record.counter and not undone
        if later and any(fact.who in touched for fact in record.entry.facts):
            raise Refused(f"Undo this later change first: {record.entry.correction}.")
