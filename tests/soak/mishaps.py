"""What goes wrong at a table, each at a seeded moment between two moves."""

from functools import partial

from firmware_host.inputs import TABLE, Part
from firmware_host.journal.snapshots import write_backup
from tests.soak.going_back import backup_of
from tests.soak.lost_time import LostTime
from tests.soak.pads import LoosePads
from tests.soak.plan import Mishap
from tests.soak.tally import Topic

GM = "GM1"
_WITHIN_MOVES = 100  # about one visit, so that any moment of a scene is as likely as another
_PADS_WITHIN_MOVES = 25  # so that few are still to come when their station is killed
_UNPLUGGED_MOVES = 30
_JOSTLING_STEPS = 40
_GM_MENU = ("heal", "wound", "undo", "undo", "overrule", "overrule", "fights", "fights", "calls")


class Mishaps:
    def __init__(self, players, news):
        self._players = players
        self._table = players.table
        self._chance = players.chance
        self._news = news
        self._moves = 0
        self._coming = []
        self._unplugged = []
        self._doom = None
        self._pads = LoosePads(self._table, self._chance, news)
        lost_time = LostTime(players, news)
        self._doings = {
            Mishap.CONSOLE: players.console.correct,
            Mishap.RULING: players.console.rule,
            Mishap.CLOCK: players.console.change_the_clock,
            Mishap.SLIP: lost_time.slip,
            Mishap.FREEZE: lost_time.freeze,
            Mishap.GM_AT_PANEL: self._gm_at_a_panel,
            Mishap.UNPLUG: self._unplug,
            Mishap.PADS: self._pull_pads,
            Mishap.JOSTLE: self._jostle,
            Mishap.WALK_OFF: self._walk_off,
            Mishap.KILL: partial(self._light_a_fuse, Mishap.KILL),
            Mishap.LOST_LOG: partial(self._light_a_fuse, Mishap.LOST_LOG),
            Mishap.RESTORE: self._back_up,
        }

    def plan(self, mishaps):
        for each in mishaps:
            moves = _PADS_WITHIN_MOVES if each is Mishap.PADS else _WITHIN_MOVES
            self._coming.append((self._within(moves), self._doings[each]))

    def between_moves(self):
        self._moves += 1
        for each in [each for each in self._coming if each[0] <= self._moves]:
            self._coming.remove(each)
            each[1]()

    def plug_all(self):
        while self._unplugged:
            self._plug(self._unplugged[0])

    def finish(self):
        """Brings on what is still to come. A fuse that has not burnt down ends now."""
        while self._coming:
            self.between_moves()
        if self._doom:
            self._die("at a quiet table")

    def _within(self, moves):
        return self._moves + self._chance.randint(1, moves)

    def _gm_at_a_panel(self):
        players, before = self._players, self._players.stored
        if players.scan(GM) and players.choose(GM, self._chance.choice(_GM_MENU)):
            players.wander(GM)
            self._news.count(Topic.STRAIN, "GM's changes at a panel", players.stored > before)
            if self._table.wires.pads:  # They may have chosen to pair them afresh.
                self._pads.answer_the_screens()
        players.leave(GM)

    def _unplug(self):
        wires, seat = self._table.wires, self._chance.choice(self._table.seats)
        parts = [(Part.SCANNER, TABLE), (Part.SCREEN, seat), (Part.KEYS, seat)] * 2
        if wires.bus.multiplexer:
            parts += [(Part.SCREEN, TABLE), (Part.MULTIPLEXER, TABLE)]
        self._pull(self._chance.choice(parts))

    def _pull_pads(self):
        for seat in self._pads.victims():
            self._pull((Part.KEYS, seat))

    def _pull(self, part):
        if part in self._unplugged:
            return
        self._table.wires.unplug(*part)
        self._unplugged.append(part)
        self._coming.append((self._within(_UNPLUGGED_MOVES), partial(self._plug, part)))
        self._news.count(Topic.STRAIN, "devices unplugged and replugged")

    def _plug(self, part):
        if part not in self._unplugged:
            return
        self._unplugged.remove(part)
        wires, (kind, place) = self._table.wires, part
        if kind is Part.KEYS and place in wires.pads:
            self._pads.put_back(place)
        else:
            wires.plug(*part)
        if wires.pads:
            self._pads.answer_the_screens()
        if not self._unplugged:
            self._check_recovery()

    def _check_recovery(self):
        table = self._table
        table.wait(4, step=2)
        frames = table.daemon.showing.frames
        stale = [p for p in table.virtual.places if table.text(p) != frames[p].text]
        if faults := [*table.station.report().faults, *(f"screen {p} is stale" for p in stale)]:
            self._news.fail(Topic.WEDGES, f"4 s after all was plugged in again: {faults}")
        self._news.count(Topic.WEDGES, "recoveries of every device after replugging")

    def _jostle(self):
        players = self._players
        passers_by = self._chance.sample(list(self._table.event.cast), 3)
        group, players.badges = players.badges, [*players.badges, *passers_by]
        players.chaos = 0.6
        for _ in range(_JOSTLING_STEPS):
            players.step()
        players.chaos, players.badges = 0, group
        self._news.count(Topic.STRAIN, "bursts of random keys, scans and pauses")

    def _walk_off(self):
        self.plug_all()
        self._news.count(Topic.STRAIN, "scenes abandoned")
        self._players.walk_off()

    def _back_up(self):
        """Play goes on for a little, and then a GM goes back to this."""
        write_backup(self._table.folder, backup_of(self._table.folder))
        self._coming.append((self._within(10), partial(self._light_a_fuse, Mishap.RESTORE)))

    def _light_a_fuse(self, doom):
        """SIGKILL, partway through a commit or through what goes over the bus."""
        self._doom = doom
        is_commit = self._chance.random() < 0.6
        left = self._chance.randint(1, 60 if is_commit else 300)

        def burn(statement):
            nonlocal left
            left -= not (is_commit and statement.startswith("SELECT"))
            if left == 0:
                self._die("while it wrote to its journal" if is_commit else "while it used the bus")

        if is_commit:
            self._table.station.journal.database.connection.set_trace_callback(burn)
        else:
            self._table.wires.bus.spend = burn

    def _die(self, when):
        self._news.count(Topic.STRAIN, f"SIGKILLs of a station {when}")
        self._news.die(self._doom)
