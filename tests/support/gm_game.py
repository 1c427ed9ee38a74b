"""A station without its panels, for a GM's actions and the moves of scenes."""

import os
from random import Random

from firmware_host.event.folder import load_event
from firmware_host.game.game import Game
from firmware_host.game.gm.actions import Request, look, perform
from firmware_host.game.gm.station import ThisStation
from firmware_host.game.gm.steps import results
from firmware_host.game.needs import open_needs
from firmware_host.game.resuming import follow_the_records, resume_open_scenes
from firmware_host.journal.cast import Cast
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import Entry
from rules.chips.moves import Declare
from rules.gm.scenes import Undo
from rules.systems import offers
from tests.support.journals import bodies_of, deliver


def entry_of(change, game, reason="A test", chance=None):
    """The change alone, as format 1 stored one: no author, and nothing that follows from it."""
    made = change.plan(ThisStation(game, chance or Random(0)))
    return Entry(made.facts, correction=made.what, reason=reason)


def answer(step, *answers):
    """Follows labels, which may be just their starts, and numbers."""
    for each in answers:
        if isinstance(each, int):
            step = step.then(each)
        elif isinstance(step, Declare):  # There was only one to aim at.
            break
        else:
            step = next(option for option in step.options if option.label.startswith(each)).then()
    return step


class BareStation:
    """Its dice are keyed in, so a roll is a move like any other."""

    def __init__(self, folder, name="Saloon"):
        self.folder, self.name = folder, name
        self.start()

    def start(self):
        self.event = load_event(self.folder)
        self.journal = Journal(self.event, self.name)
        self.journal.database.run("PRAGMA synchronous = OFF")
        self.cast = Cast(self.event, self.journal)
        self.game = Game(self.journal, self.cast, Random(0), table_dice=True, monotonic=lambda: 0.0)
        resume_open_scenes(self.game)

    def close(self):
        self.journal.close()

    def restart(self):
        self.close()
        self.start()

    def hears(self, other):
        """All of the other's records, as the network would bring them."""
        follow_the_records(self.game, deliver(self.journal, bodies_of(other.journal)).characters)

    def __getitem__(self, who):
        return self.cast.get(who)

    def form(self, change, author="Ada"):
        return Request(os.urandom(8).hex(), author, look(self.journal), change, "A test")

    def send(self, request):
        return perform(self.game, request)

    def do(self, change, author="Ada"):
        return self.send(self.form(change, author)).record

    def undo(self, record):
        return self.do(Undo(record.id))

    def is_undone(self, record):
        return self.journal.record(record.id)[1]

    def waiting(self):
        return [need.text for _, need in open_needs(self.journal, self.cast)]

    def verdicts(self, scene_id):
        """The id and label of each, the last result's first."""
        return [each for result in results(self.game, scene_id) for each in result.verdicts]

    def opening(self, who, *others):
        """Of a fight, or with one other of a duel."""
        offered = offers(self[who], tuple(self[each] for each in others), self.event.rulebook)
        return offered[0].then()

    def fight(self, first, *others, scene_id=""):
        """Once the first is asked to declare."""
        scene_id = self.game.start(self.opening(first), {}, scene_id)
        for who in others:
            invitation = self.game.sessions[scene_id].scene.invitation(self[who])
            self.game.play(scene_id, invitation.option.then())
        self.plays(first, "Ready")
        return scene_id

    def plays(self, who, *answers):
        session = self.game.session_of(who)
        prompt = next(each for each in session.prompts if each.who == who)
        self.game.play(session.id, answer(prompt.question(), *answers))
