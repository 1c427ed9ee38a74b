"""Takes up the scenes that were open when the station stopped, or hands them to a GM."""

from collections.abc import Collection, Container

from msgspec.structs import replace

from firmware_host.game.disputes import repeats
from firmware_host.game.game import Game
from firmware_host.game.hindsight import look_back
from firmware_host.game.session import Session, Telling, restore, standing_steps
from firmware_host.journal import splits
from firmware_host.journal.records import Entry, SceneMark, Status, StorageError
from rules.facts import NOBODY, GmNeeded, Need
from rules.scene import Beat, Opening, Refused, Remove
from rules.text import say

_STOPPED = Beat(
    say("Stopped: see a GM"),
    (say("This fight cannot go on. Its wounds are kept."),),
    gist=say("Stopped"),
    verdict=True,
)
_WENT_FURTHER = Beat(
    say("Already played"),
    (say("This fight went on before a restore, or at another station. Check your sheet."),),
    gist=say("Already played"),
    verdict=True,
)
_UPDATED = Beat(say("Sheets updated"), (say("A GM changed the cast. Check your sheet."),))


def follow_the_records(game: Game, changed: Collection[str]) -> None:
    """After other stations' records have come in, with these characters changed."""
    still_here = {mark.id for mark in game.journal.open_scenes()}
    for scene_id in game.sessions.keys() - still_here:
        game.drop(scene_id, _WENT_FURTHER)
    if still_here - game.sessions.keys():
        resume_open_scenes(game)
    count_repeats_once(game, changed)
    look_back(game)
    game.take_in(changed)


def count_repeats_once(game: Game, among: Container[str] | None = None) -> None:
    """A station that went back showed a GM's change as never made, so they made it again."""
    journal = game.journal
    spared = {
        again.id
        for split in splits.open_splits(journal, among)
        for first, again in repeats(journal, split)
        if first.station == again.station and not splits.was_ever_undone(journal, again)
    }
    for record_id in sorted(spared):
        game.commit(Entry(undoes=(record_id,)))


def resume_open_scenes(game: Game) -> None:
    for mark in game.journal.open_scenes():
        if mark.id in game.sessions:
            continue
        try:
            steps = game.journal.steps(mark.id)
            standing = standing_steps(steps)
            session = restore(steps, standing)
        except (Refused, StorageError):
            hand_to_a_gm(game, mark, "its moves no longer give the results that were stored")
            continue
        if any(map(game.session_of, session.characters)):
            hand_to_a_gm(game, mark, "someone in it is in another fight")
            continue
        game.sessions[mark.id] = session
        # The power may have gone between storing the last result and showing it.
        _tell(game, mark, steps[-1].record.entry.story, is_repeat=True)
        _follow_the_cast(game, session)
        opening = standing[0].played[0]
        if isinstance(opening, Opening) and not opening.follows(game.journal.event.rulebook):
            _warn(game, f"{mark.title} goes on by the settings that it began with.")


def hand_to_a_gm(game: Game, mark: SceneMark, cause: str) -> None:
    text = f"{mark.title} was stopped, as {cause}. Its wounds are kept. Start it again if need be."
    over = replace(mark, status=Status.OVER, outcome=_STOPPED.gist)
    game.commit(Entry((GmNeeded(NOBODY, Need.FAULT, text),), (_STOPPED,), over))
    game.sessions.pop(mark.id, None)
    _tell(game, mark, (_STOPPED,))


def _follow_the_cast(game: Game, session: Session) -> None:
    """The roster may have been loaded again, or another station's records merged in."""
    changed = [who for who, was in session.characters.items() if game.cast.get(who) != was]
    if changed:
        game.interject(session.id, _UPDATED, (), pause=False)
    game.take_in(changed)
    for who in changed:
        if game.cast.get(who) is None and game.session_of(who):
            game.play(session.id, Remove(who))


def _warn(game: Game, text: str) -> None:
    if all(need.text != text for _, need in game.journal.needs()):
        game.commit(Entry((GmNeeded(NOBODY, Need.FAULT, text),)))


def _tell(game: Game, mark: SceneMark, story: tuple[Beat, ...], is_repeat: bool = False) -> None:
    players = frozenset(member.player for member in mark.members)
    game.tellings.append(Telling(mark, story, players, is_repeat))
