"""An evening's worth of players at a wire-level table: some careful, some pressing anything."""

from random import Random

from firmware_host.app.bots import hands
from firmware_host.app.bots.bot import Bot
from firmware_host.game.gm import corrections
from firmware_host.inputs import LEGENDS, PanelKind
from rules.duel_sheet import Pool
from rules.scene import Refused

INTENTS = (
    "Join",
    "Start a fight",
    "Call them out",
    "Challenge",
    "Roll a check",
    "Use card",
    "Items",
)


class Crowd:
    """`chaos` is the share of steps that are a random key, scan, pause or undo."""

    def __init__(self, table, seed, chaos=0.0, names=None, whim=0.15):
        self.table = table
        self.chance = Random(seed)
        self.chaos = chaos
        cast = table.station.cast.everyone()
        self.badges = [each.id for each in cast if names is None or each.name in names]
        self._bots = {
            place: Bot(seat.kind is not PanelKind.BUTTONS, self.chance, whim)
            for place, seat in enumerate(table.layout.seats, 1)
        }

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
            holder, view, bot = (
                table.station.holder(seat),
                table.daemon.views[seat],
                self._bots[seat],
            )
            if not holder or not game.sessions_played_by(holder):
                continue
            duty = game.duties().get(holder)
            if table.is_reading(seat) or hands.to_take(view) or holder in game.absent:
                table.press(seat, hands.to_take(view) or bot.ok)
            elif not duty:
                continue
            elif view.title == "Who else is in?":
                if self._mingle() or self._scan_for_free_seat():
                    return True
                table.press(seat, hands.toward_option(view, "Leave")[0])
            elif table.station._room.panels[seat - 1].menu:
                table.press(seat, bot.back)
            else:
                me = duty.session.characters[duty.prompt.who]
                table.press(seat, *bot.answer(view, me, blood_drawn=False))
            return True
        return False

    def mend_everyone(self):
        """A GM's round of the wounded, so that there is always someone to fight."""
        self.mend(self.badges)

    def mend(self, patients):
        def mend(station):
            for who in patients:
                for change in (
                    lambda each: corrections.revive(each, "rest"),
                    lambda each: corrections.wounds(each, -each.wounds, "rest"),
                    lambda each: corrections.harm(
                        each, -len(corrections.duel_sheet(each).harm), Pool.VIGOR, "rest"
                    ),
                    lambda each: corrections.refresh_pools(each, station.cast, False, "rest"),
                ):
                    try:
                        station.game.commit(change(station.cast.get(who)))
                    except Refused:
                        continue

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
        seat = self.chance.choice(idle)
        view, bot = table.daemon.views[seat], self._bots[seat]
        labels = [choice.label for choice in hands.choices(view)]
        intents = [each for each in INTENTS if any(label.startswith(each) for label in labels)]
        if not labels:
            table.press(seat, hands.to_take(view) or (bot.back if hands.field(view) else bot.ok))
        elif self.chance.random() < 0.15 or view.title == "Shut down?":
            table.press(seat, bot.back)
        else:
            aim = self.chance.choice(intents[:3] * 3 + intents or labels)
            for _ in labels:
                if not hands.choices(table.daemon.views[seat]):
                    break
                key, picks = hands.toward_option(table.daemon.views[seat], aim)
                table.press(seat, key)
                if picks:
                    break
        return True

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
                    verdicts = station.game.overrules(mark.id)
                    if verdicts and self.chance.random() < 0.3:
                        station.game.overrule(mark.id, self.chance.choice(verdicts).then())
                    else:
                        station.game.undo_step(mark.id)
                except Refused:
                    continue

        self.table.ask(undo)
