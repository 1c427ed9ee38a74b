"""An evening's worth of players at a wire-level table: some careful, some pressing anything."""

from contextlib import suppress
from functools import partial
from itertools import count
from random import Random

from firmware_host.app.bots.bot import Bot
from firmware_host.game.gm.actions import Request, look, perform
from firmware_host.game.gm.steps import overrule, undo_step, verdicts
from firmware_host.inputs import LEGENDS
from firmware_host.table.views import GiveNumber, Mode, PickOne
from rules.gm.catalogue import healing
from rules.scene import Refused
from tests.support import hands

INTENTS = ("join", "fight", "call", "duel", "check", "cards", "items")
_RESTS = count()


def take_turn(table, seat, choose):
    """Answers a panel by its keys. `choose` is given the question's form, if it asks anything."""

    def look():
        return table.daemon.showing.screens[seat]

    def press(key):
        table.press(seat, key)

    holder, form = table.station.holder(seat), table.station.view(seat).question.form
    reading = not hands.field(look()) and hands.key_for(look(), "next", "done")
    if key := hands.to_take(look()) or reading:
        press(key)
    elif hands.wants_a_scan(look()):
        table.scan_text(table.event.badges.text(holder, table.station.cast.edition(holder)))
    elif not isinstance(form, PickOne | GiveNumber) or (answer := choose(form)) is None:
        press(hands.back_key(table.layout.seats[seat - 1].kind))
    elif isinstance(answer, int):
        hands.give_number(min(answer, form.highest), look, press)
    else:
        label = next(each.label for each in form.choices if each.id == answer)
        if not hands.choose(label, look, press):
            press(hands.back_key(table.layout.seats[seat - 1].kind))


class Crowd:
    """`chaos` is the share of steps that are a random key, scan, pause or undo."""

    def __init__(self, table, seed, chaos=0.0, names=None, whim=0.15):
        self.table = table
        self.chance = Random(seed)
        self.chaos = chaos
        cast = table.station.cast.everyone()
        self.badges = [each.id for each in cast if names is None or each.name in names]
        self._bot = Bot(self.chance, whim)

    def step(self):
        if self.chance.random() < self.chaos:
            self.chance.choices(
                [self._any_key, self._scan_anyone, self._pause, self._undo, self._garble],
                [30, 5, 2, 2, 1],
            )[0]()
        elif not self.play_on() and not self._mingle():
            self._scan_anyone()

    def play_on(self):
        """Gives one sensible answer towards finishing the open scenes, if there is one to give."""
        table, game = self.table, self.table.station.game
        for seat in self.chance.sample(table.seats, len(table.seats)):
            holder, mode = table.station.holder(seat), table.station.view(seat).mode
            if not holder or not game.sessions_played_by(holder):
                continue
            duty = game.duties().get(holder)
            if mode is Mode.WAITING and not table.is_reading(seat):
                continue
            if mode is not Mode.ASKED:
                take_turn(table, seat, lambda form: None)
            elif len(duty.session.characters) == 1 and not duty.session.scene.has_begun:
                if not (self._mingle() or self._scan_for_free_seat()):
                    take_turn(table, seat, lambda form: form.choices[0].id)
            else:
                me = duty.session.characters[duty.prompt.who]
                take_turn(table, seat, partial(self._bot.answer, me=me, had_enough=False))
            return True
        return False

    def mend_everyone(self):
        """A GM's round of the wounded, so that there is always someone to fight."""
        self.mend(self.badges)

    def mend(self, patients):
        def mend(station):
            for who in patients:
                for _ in range(5):
                    if ways := healing(station.cast.get(who)):
                        change, seen = ways[0].then(), look(station.journal)
                        request = Request(f"rest {next(_RESTS)}", "GM1", seen, change, "rest")
                        with suppress(Refused):
                            perform(station.game, request)

        self.table.ask(mend)

    def _mingle(self):
        """Someone between scenes looks for something to do."""
        table, station = self.table, self.table.station
        idle = [
            seat
            for seat in table.seats
            if station.holder(seat) and not station.game.sessions_played_by(station.holder(seat))
        ]
        if not idle or self.chance.random() < 0.15:
            return False
        take_turn(table, self.chance.choice(idle), self._something_to_do)
        return True

    def _something_to_do(self, form):
        if isinstance(form, GiveNumber) or self.chance.random() < 0.15:
            return None
        ids = [each.id for each in form.choices if each.id != "shut down"]
        wanted = [each for each in ids if each != "call gm"]
        intents = [each for want in INTENTS for each in wanted if each.split()[0] == want]
        return self.chance.choice(intents[:3] * 3 + intents or ids)

    def _scan_for_free_seat(self):
        return self.chance.random() < 0.9 and not self._scan_anyone()

    def _scan_anyone(self):
        cast = self.table.station.cast
        who = self.chance.choice([*self.badges, *(["GM1"] if self.chaos else [])])
        if (character := cast.get(who)) and not character.is_up and self.chance.random() < 0.3:
            self.mend_everyone()
        self.table.scan_text(self.table.event.badges.text(who, cast.edition(who)))

    def _any_key(self):
        seat = self.chance.choice(self.table.seats)
        legend = LEGENDS[self.table.layout.seats[seat - 1].kind]
        keys = [key for row in legend for key in row]
        self.table.press(seat, self.chance.choice([*keys, *keys[:3]]))

    def _pause(self):
        self.table.wait(self.chance.choice([1, 5, 50, 100]), step=10)

    def _garble(self):
        self.table.wires.scan(self.chance.randbytes(self.chance.randint(1, 40)))
        self.table.settle()

    def _undo(self):
        def undo(station):
            for mark in station.journal.recent_scenes(1, here=True):
                try:
                    others = verdicts(station.game, mark.id)
                    if others and self.chance.random() < 0.3:
                        overrule(station.game, mark.id, self.chance.choice(others))
                    else:
                        undo_step(station.game, mark.id)
                except Refused:
                    continue

        self.table.ask(undo)
