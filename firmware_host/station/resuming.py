"""Takes up the scenes that were open when the station stopped, or hands them to a GM."""

from dataclasses import replace

from firmware_host.journal.cast import Cast
from firmware_host.journal.history import History
from firmware_host.journal.records import Entry, SceneMark, Status, StorageError
from firmware_host.station.session import Session, restore, standing_steps
from firmware_host.station.stage import Stage, Telling
from rules.facts import NOBODY, GmNeeded, Need
from rules.scene import Beat, Opening, Refused, Remove

_STOPPED = Beat("Stopped: see a GM", ("This fight cannot go on. Its wounds are kept.",))
_UPDATED = Beat("Sheets updated", ("A GM changed the cast. Check your sheet.",))


def resume_open_scenes(stage: Stage, history: History, cast: Cast) -> None:
    for mark in history.open_scenes():
        try:
            steps = history.steps(mark.id)
            standing = standing_steps(steps)
            session = restore(steps, standing)
        except (Refused, StorageError):
            hand_to_a_gm(stage, mark, "its moves no longer give the results that were stored")
            continue
        stage.sessions[mark.id] = session
        # The power may have gone between storing the last result and showing it.
        _tell(stage, mark, steps[-1].record.entry.story)
        _follow_the_cast(stage, session, cast)
        opening = standing[0].played[0]
        if isinstance(opening, Opening) and not opening.follows(history.event.rulebook):
            _warn(stage, history, f"{mark.title} goes on by the settings that it began with.")


def hand_to_a_gm(stage: Stage, mark: SceneMark, cause: str) -> None:
    text = f"{mark.title} was stopped, as {cause}. Its wounds are kept. Start it again if need be."
    over = replace(mark, status=Status.OVER)
    stage.commit(Entry((GmNeeded(NOBODY, Need.FAULT, text),), (_STOPPED,), over))
    stage.sessions.pop(mark.id, None)
    _tell(stage, mark, (_STOPPED,))


def _follow_the_cast(stage: Stage, session: Session, cast: Cast) -> None:
    """The roster may have been loaded again, or another station's records merged in."""
    changed = [who for who, was in session.characters.items() if cast.get(who) != was]
    if changed:
        stage.interject(session.id, _UPDATED, (), pause=False)
    stage.take_in(changed)
    for who in changed:
        if cast.get(who) is None and stage.session_of(who):
            stage.play(session.id, Remove(who))


def _warn(stage: Stage, history: History, text: str) -> None:
    if all(need.text != text for _, need in history.needs()):
        stage.commit(Entry((GmNeeded(NOBODY, Need.FAULT, text),)))


def _tell(stage: Stage, mark: SceneMark, story: tuple[Beat, ...]) -> None:
    players = {member.id: member.player for member in mark.members}
    stage.tellings.append(Telling(mark.id, story, frozenset(players.values()), players))
