"""The whole station at the wire, on a fake clock.

Badges go in as bytes on the serial port and keys as bouncing contacts. What a screen says is read
only where the pixels decoded from the bus match the frame that was drawn.
"""

import itertools
import shutil
from collections import defaultdict
from functools import partial
from pathlib import Path
from random import Random

from msgspec import structs

from firmware_host.app.daemon.daemon import Daemon
from firmware_host.app.demo import GAMES
from firmware_host.app.demo.virtual_table import VirtualTable
from firmware_host.devices.virtual.clock import FakeClock
from firmware_host.devices.virtual.hardware import VirtualHardware
from firmware_host.event.folder import load_event
from firmware_host.game.gm.clock_changes import moving
from firmware_host.game.needs import open_needs
from firmware_host.inputs import TABLE, PanelKind
from firmware_host.journal.records import Entry
from firmware_host.table.upkeep.sensors import Sensors
from firmware_host.table.upkeep.upkeep import Upkeep
from firmware_host.table.views import Mode, PickOne
from firmware_host.ui.panel.layout import FLIP_SECONDS
from tests.support import hands
from tests.support.builds import TWO_SEATS, expander_seats, layout_of
from tests.support.gm_game import entry_of
from tests.support.rig import LONGEST_REST

NO_PANELS = f"{TWO_SEATS}# and then none"
DRY_GULCH = Path(__file__).with_name("dry_gulch")


def demo_event(folder, settings="", roster=None, things=""):
    """The demo's town with no ruled cards, and a fixed key. `settings` goes at the top of its
    event.toml, and `things` at the end.
    """
    shutil.copytree(DRY_GULCH, folder)
    (folder / "secret.key").write_text("5a" * 32)
    path = folder / "event.toml"
    name, rest = path.read_text("utf-8").split("\n", 1)
    path.write_text(f"{name}\n{settings}\n{rest}\n{things}", "utf-8")
    if roster:
        (folder / "roster.csv").write_text(roster, "utf-8")
    return folder


def flat(text):
    return " ".join(text.split())


class LoadedDice(Random):
    """Gives the Fudge faces in `next_faces` first, or the `next_numbers` of any other die."""

    next_faces = ""
    next_numbers = ()

    def choice(self, options):
        if self.next_numbers:
            assert self.next_numbers[0] in options
            return self.next_numbers.pop(0)
        if not self.next_faces:
            return super().choice(options)
        face, self.next_faces = self.next_faces[0], self.next_faces[1:]
        return "-0+".index(face) - 1


class Table:
    """`history` holds every text that each screen has shown, and `presses` counts the keys.

    `prepare` is given the wires before the station starts.
    """

    def __init__(self, folder, station_file=None, seed=0, phones=False, prepare=None):
        self.folder = folder
        self.phones = phones
        self.layout = layout_of(station_file or expander_seats(4))
        if station_file == NO_PANELS:
            self.layout = structs.replace(self.layout, seats=())
        self.clock = FakeClock()
        self.wires = VirtualHardware(self.layout, self.clock, seed)
        if prepare:
            prepare(self.wires)
        self.history = {place: [] for place in self.layout.screens}
        self._runs = {place: [] for place in self.layout.screens}
        self._last_read = {}
        self.seats = range(1, len(self.layout.seats) + 1)
        self.presses = 0
        self.aiming = defaultdict(hands.Aiming)
        self._seeds = itertools.count(1000 * seed)
        self._last_scan = None, 0
        self.sticks = folder.with_name(f"{folder.name}-sticks")
        self.system = folder.with_name(f"{folder.name}-system")  # stands for /
        self.upkeep = self._new_upkeep()
        self._start()

    def _new_upkeep(self):
        return Upkeep(self.folder, self.layout.name, self.clock, self.sticks, Sensors(self.system))

    def _start(self):
        self.event = load_event(self.folder)
        self.dice = LoadedDice(next(self._seeds))
        chances = itertools.chain([self.dice], map(Random, self._seeds))
        self.daemon = Daemon(
            self.event,
            self.layout,
            self.wires.wiring,
            self.clock,
            lambda: next(chances),
            self.upkeep,
            self.phones,
        )
        self.station = self.daemon.table
        self.virtual = VirtualTable(self.daemon, self.layout, self.wires, Random(0))
        self.settle()

    def close(self):
        self.daemon.close()

    def restart(self):
        self.close()
        self.upkeep = self._new_upkeep()
        self._start()

    def load_dice(self, faces):
        self.dice.next_faces = faces.replace(" ", "")

    def settle(self):
        self.daemon.step()
        deadline = self.clock() + 60
        while True:
            self.clock.advance(min(self.daemon.hardware.service(), LONGEST_REST))
            while self.daemon.has_work:
                self.daemon.step()
            self.daemon.outputs.service()
            if self.virtual.settled:
                break
            assert self.clock() < deadline, "the table never settled"
        for place, texts in self.history.items():
            if self._may_have_changed(place) and (text := self.text(place)) not in texts[-1:]:
                texts.append(text)
                self._note_page(place, text)

    def _may_have_changed(self, place):
        """To read the glass is slow, and most keys leave most screens alone."""
        oled, frame = self.wires.oleds[place], self.daemon.showing.frames.get(place)
        before = self._last_read.get(place)
        self._last_read[place] = frame and frame.text, oled.plugged, oled.bytes_moved
        return before != self._last_read[place]

    def _note_page(self, place, text):
        """Joins the pages under one heading, as their reader does."""
        screen, runs = self.daemon.showing.screens[place], self._runs[place]
        lines = text.splitlines()[: -1 if screen.owner or screen.hints else None]
        if screen.scroll[0] and runs and runs[-1][0] == screen.heading:
            runs[-1][1] += " " + " ".join(lines[len(screen.heading) :])
        else:
            runs.append([screen.heading, " ".join(lines)])

    def wait(self, seconds, step=1.0):
        end = self.clock() + seconds
        while self.clock() < end:
            self.clock.advance(min(step, end - self.clock()) + 1e-6)
            self.settle()

    def ask(self, question):
        """As the console does."""
        answer = self.daemon.ask(question)
        self.settle()
        return answer.result()

    def press(self, seat, *keys, unread=False):
        """An `unread` key was on its way before the screen last changed."""
        for key in keys:
            if not unread:
                self.clock.advance(max(0, self.daemon.panels.steady_at(seat, key) - self.clock()))
            self.presses += 1
            self.wires.press(seat, key)
            self.settle()

    def scan_text(self, text):
        if text == self._last_scan[0] and self.clock() < self._last_scan[1] + 2:
            self.wait(2)  # Any sooner, and it is a badge still held in view.
        self.wires.scan(text.encode() + b"\r")
        self.settle()
        self._last_scan = text, self.clock()

    def scan(self, name):
        return self.player(name).scan()

    def player(self, name):
        return Player(self, "GM1" if name == "GM" else self.character(name).id)

    def character(self, name):
        return next(each for each in self.station.cast.everyone() if each.name == name)

    def set_clock(self, minutes=0, running=True):
        game = self.station.game

        def move(_):
            made = moving(game, "", int(60 * minutes), running)
            game.commit(Entry(made.facts, undoes=made.undoes))

        self.ask(move)

    def correct(self, correction):
        """As a GM at the console does."""
        self.ask(lambda station: station.game.commit(entry_of(correction, station.game, "test")))

    def for_the_gm(self):
        return [need.text for _, need in open_needs(self.station.journal, self.station.cast)]

    def start_fight(self, *names):
        """The players, in that order, once the first is asked to declare."""
        starter = self.scan(names[0]).skip_notes().choose("Start a fight")
        others = [self.scan(name).skip_notes().choose("Join") for name in names[1:]]
        starter.choose("Ready")
        return [starter, *others]

    def text(self, place):
        return self.virtual.text(place)

    def screen(self, seat):
        assert self.text(seat) == self.daemon.showing.frames[seat].text, (
            "the glass is not up to date"
        )
        return self.daemon.showing.screens[seat]

    def shows(self, words):
        """Whether any screen says this now, or does while the results play out."""
        for _ in range(200):
            if self.showed(words):
                return True
            is_telling = TABLE in self.history and self.station.public_view().news
            if not (is_telling or any(self.is_reading(seat) for seat in self.seats)):
                break
            self.wait(2.5, step=2.5)
        return False

    def showed(self, words, place=None):
        places = self.history if place is None else [place]
        seen = ([*self.history[each], *(run for _, run in self._runs[each])] for each in places)
        return any(words in flat(text) for texts in seen for text in texts)

    def is_reading(self, seat):
        """Whether results are playing out there."""
        screen = self.daemon.showing.screens[seat]
        return bool(self.station.view(seat).news and hands.key_for(screen, "next"))

    def read_results(self):
        """Waits, without a key, until every panel has shown its results."""
        while any(self.is_reading(seat) for seat in self.seats):
            self.wait(2.5, step=2.5)

    def forget(self):
        for place, texts in self.history.items():
            texts[:], self._runs[place] = [self.text(place)], []


class Player:
    """Waits for results to pass and takes a passed panel, as a person would, before each answer."""

    def __init__(self, table, badge_id):
        self.table = table
        self.id = badge_id

    @property
    def seat(self):
        station = self.table.station
        return next((s for s in self.table.seats if station.holder(s) == self.id), None)

    @property
    def text(self):
        return flat(self.table.text(self.seat))

    @property
    def screen(self):
        return self.table.screen(self.seat)

    @property
    def mode(self):
        return self.table.station.view(self.seat).mode

    @property
    def options(self):
        """Those on all the pages of the menu that is up."""
        return [
            each.label for each in self.ready().table.station.view(self.seat).question.form.choices
        ]

    def press(self, *keys):
        """ "#" and "*" stand for OK and back on any panel."""
        for key in keys:
            if self.table.layout.seats[self.seat - 1].kind is PanelKind.BUTTONS:
                key = {"#": "ok", "*": "back"}.get(key, key)
            self.table.press(self.seat, key)
        return self

    def ready(self):
        for _ in range(20):
            if self.seat is None:
                self.table.wait(2.5, step=2.5)
        assert self.seat, f"{self.id} has no panel"
        if self.table.is_reading(self.seat):
            self.table.read_results()
        if take := hands.to_take(self.screen):
            self.press(take)
        elif hands.wants_a_scan(self.screen):
            self.scan()
        return self

    def scan(self):
        table = self.table
        table.scan_text(table.event.badges.text(self.id, table.station.cast.edition(self.id)))
        return self

    def sees(self, words):
        """Waits while a screen turns its own pages."""
        for _ in range(self.ready().screen.scroll[1] - 1):
            if words in self.text or hands.key_for(self.screen, "next", "more"):
                break
            self.table.wait(FLIP_SECONDS, step=FLIP_SECONDS)
        return words in self.text

    def skip_notes(self):
        while self.ready().mode in (Mode.OFFER, Mode.VERDICT):
            self.press("*")
        return self

    def choose(self, *labels):
        """Each label may be just the start of one."""
        aiming = self.table.aiming[self.id]
        for label in labels:
            if aiming.is_done(label, self.table.station):
                continue
            while self.ready().mode is Mode.VERDICT:
                self.press("*")
            if isinstance(form := self.table.station.view(self.seat).question.form, PickOne):
                picked = next((c.id for c in form.choices if c.label.startswith(label)), "")
                aiming.note(form.kind, [each.id for each in form.choices], picked)
            is_found = hands.choose(label, *self._eyes_and_thumb())
            assert is_found, f"{label!r} is not on offer: {self.text}"
        return self

    def _eyes_and_thumb(self):
        """At the panel that they hold now, which an answer may pass on."""
        return partial(self.table.screen, self.seat), partial(self.table.press, self.seat)

    def menu(self, *labels):
        """From the menu behind the back key."""
        return self.ready().press("*").choose(*labels)

    def bid(self, chips):
        assert hands.field(self.ready().screen), f"no number is asked for: {self.text}"
        hands.give_number(chips, *self._eyes_and_thumb())
        return self

    def read(self):
        """Pages through a reading, and gives all its words."""
        pages, screen = [], self.ready().screen
        while key := hands.key_for(screen, "next", "done"):
            lines = self.table.text(self.seat).splitlines()[:-1]
            is_continued = pages and screen.heading == pages[-1][0]
            pages.append((screen.heading, lines[len(screen.heading) :] if is_continued else lines))
            self.press(key)
            if hands.key_for(screen, "done"):
                break
            screen = self.screen
        assert pages, f"nothing to read: {self.text}"
        return flat(" ".join(line for _, lines in pages for line in lines))


def annie_strikes(table):
    """Both players, at their bids."""
    annie, priscilla = table.start_fight("Annie", "Priscilla")
    priscilla.choose("Do nothing")
    annie.choose("Strike", "Priscilla")
    return annie.ready(), priscilla.ready()


def play_worked_example(table):
    sherry, annie, priscilla, jebediah = table.start_fight(
        "Sherry", "Annie", "Priscilla", "Jebediah"
    )

    def exchange(*bids):
        """In whichever order the panels come to them."""
        waiting = dict(bids)
        while waiting:
            table.read_results()
            player = next(each for each in waiting if each.seat)
            for chips in waiting.pop(player):
                player.bid(chips)

    jebediah.choose("Grab", "Priscilla")
    priscilla.choose("Strike", "Jebediah")
    annie.choose("Strike", "Priscilla")
    sherry.choose("Strike", "Annie")
    exchange((sherry, [4]), (annie, [3]))
    exchange((annie, [2]), (priscilla, [2]))
    exchange((priscilla, [1]), (jebediah, [0]))

    jebediah.choose("Shoot", "Priscilla")
    priscilla.choose("Run")
    annie.choose("Shoot", "Sherry")
    sherry.choose("Strike", "Several", "Annie", "Jebediah", "That is all")
    exchange((sherry, [4, 1]), (annie, [3]), (jebediah, [0]))
    priscilla.choose("Stay")

    priscilla.choose("Do nothing")
    sherry.choose("End the fight")
    table.read_results()


def airship_event(folder, settings="", things=""):
    """The demo's game of contests, with a fixed key."""
    shutil.copytree(GAMES["airship"], folder)
    (folder / "secret.key").write_text("5a" * 32)
    path = folder / "event.toml"
    path.write_text(f"{settings}\n{path.read_text('utf-8')}\n{things}", "utf-8")
    return folder
