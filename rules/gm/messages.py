"""A GM's word to a player."""

from rules.character import Character
from rules.corrections import AskText, Form, Made, Remark, Station, typed
from rules.engine.thing_facts import MessageSent
from rules.facts import EVERYONE
from rules.frozen import frozen
from rules.text import say
from rules.words.message import Message

MESSAGE = (AskText("text", "Message"),)


@frozen
class Tell(Remark):
    """A message that waits at every station for one player or, with nobody named, for all."""

    tag = "Tell"

    text: str
    who: str = ""

    def plan(self, station: Station) -> Made:
        text = typed(self.text, "message")
        whom = station.world.character(self.who).name if self.who else "everyone"
        message = Message(f"gm/{station.world.key}", say("From a GM"), (text,))
        return Made(f"Message to {whom}: {text}", (MessageSent(self.who or EVERYONE, message),))


def message_form(to: Character | None = None) -> Form:
    return Form(
        "Send a message" if to else "Message everyone",
        f"A message to {to.name if to else 'everyone'}",
        Tell("", to.id if to else ""),
        MESSAGE,
        verb="Send",
        note="It waits for them at every station.",
    )
