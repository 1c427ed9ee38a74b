"""What GMs jot down about a character, for each other."""

from rules.character import Character
from rules.corrections import AskText, Form, Made, Remark, Station, typed
from rules.engine.gm_facts import NOTES, NoteWritten
from rules.frozen import frozen
from rules.scene import Refused


@frozen
class WriteNote(Remark):
    """Notes are only added and struck out, so two GMs never write over each other."""

    tag = "WriteNote"

    who: str
    text: str = ""

    def plan(self, station: Station) -> Made:
        name, text = station.world.character(self.who).name, typed(self.text, "note")
        note = NoteWritten(NOTES, station.world.key, self.who, text, station.author)
        return Made(f"Note on {name}: {text}", (note,))


@frozen
class StrikeNote(Remark):
    tag = "StrikeNote"

    note: str

    def plan(self, station: Station) -> Made:
        if not (note := next((each for each in station.notes() if each.id == self.note), None)):
            raise Refused("That note is struck out already.")
        what = f"Note on {station.world.character(note.about).name} struck out: {note.text}"
        return Made(what, (NoteWritten(NOTES, note.id, note.about),))


def note_form(character: Character) -> Form:
    title, asks = f"A note on {character.name}", (AskText("text", "Note"),)
    note = "Every GM can read it, and no player."
    return Form("Add a note", title, WriteNote(character.id), asks, verb="Save", note=note)
