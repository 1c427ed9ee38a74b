"""A roll of real dice, asked for face by face."""

from functools import partial

from rules.questions import Option, Pick, Question, option
from rules.scene import Die, Move, Roll, Rolled
from rules.text import say

_FACES = {"plus": (1, say("Plus")), "blank": (0, say("Blank")), "minus": (-1, say("Minus"))}


def keyed_in(roll: Roll, faces: tuple[int, ...] = ()) -> Question[Move]:
    """There is a look at the lot before it counts."""
    if len(faces) == roll.dice:
        note = say("Your dice: {faces}", faces=" ".join(Die(face).sign for face in faces))
        done = option(say("That is my roll"), Rolled(roll.who, faces), "done", final=True)
        return Pick(roll.title, (done,), (note,), "roll")
    options: tuple[Option[Move], ...] = tuple(
        Option(label, partial(keyed_in, roll, (*faces, face)), id)
        for id, (face, label) in _FACES.items()
    )
    if faces:
        ask = say("Die {number} of {dice} shows:", number=len(faces) + 1, dice=roll.dice)
    else:
        ask = say("Roll {dice}. Die 1 shows:", dice=roll.dice)
    return Pick(roll.title, options, (ask,), "die")
