"""What each panel should be asking its holder just now."""

from collections.abc import Callable, Hashable
from functools import partial

from msgspec import Struct

from firmware_host.station.desk import Desk
from firmware_host.station.menus.home import home_menu
from firmware_host.station.nodes import Node, answered_by
from firmware_host.station.session import Duty
from rules.questions import Option, Pick, Question, option
from rules.scene import Die, Move, Prompt, Roll, Rolled

_FACES = {"+ Plus": 1, "0 Blank": 0, "- Minus": -1}


def question_for(desk: Desk, duty: Duty | None) -> tuple[Hashable, Callable[[], Node] | None]:
    """A topic, and its first question; no question for someone who waits for the others."""
    stage, visitor = desk.services.stage, desk.visitor
    if duty:
        session, prompt = duty.session, duty.prompt
        ask = prompt.question if isinstance(prompt, Prompt) else partial(_keyed_in, prompt)

        def play(move: Move) -> None:
            stage.play(session.id, move)
            desk.panel.can_take_back = True

        return duty.topic, lambda: answered_by(ask(), play)
    if visitor.inbox:
        note = visitor.inbox[0]
        return Note(id(note)), lambda: note
    if stage.sessions_played_by(visitor.id):
        return None, None
    return "home", partial(home_menu, desk)


class Note(Struct, frozen=True):
    """The topic of a note from a visitor's inbox."""

    identity: int


def _keyed_in(roll: Roll, faces: tuple[int, ...] = ()) -> Question[Move]:
    """Real dice, face by face, with a look at the lot before it counts."""
    so_far = "".join(str(Die(face)) for face in faces)
    if len(faces) == roll.dice:
        return Pick(roll.title, (option("That is my roll", Rolled(roll.who, faces)),), (so_far,))
    options: tuple[Option[Move], ...] = tuple(
        Option(label, partial(_keyed_in, roll, (*faces, face))) for label, face in _FACES.items()
    )
    ask = f"Roll {roll.dice}. Die {len(faces) + 1} shows:"
    return Pick(roll.title, options, (ask, so_far) if faces else (ask,))
