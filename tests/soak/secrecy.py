"""Looks for secrets on screens, in logs and reports, and in what goes to the server.

Private texts bear marks, so they are searched for. A bid is only a digit, so it is tested another
way: as it is sealed, the station is given a twin of the scene with another choice, other chips and
other cards, and all that anyone else can see has to stay the same.
"""

import logging
import re
import threading
from contextlib import contextmanager
from dataclasses import fields, replace

from msgspec import structs

from firmware_host.event.identities.badge_codes import is_gm
from firmware_host.game.session import Duty, standing_steps
from firmware_host.inputs import TABLE
from firmware_host.table.views import Mode
from rules.cards import BUILT_IN_CARDS
from rules.character import Character
from rules.scene import Opening, Tick
from rules.systems import stored_kinds
from tests.soak.marked_event import ENVELOPE, MARK, MESSAGE, PENSION, letter_name
from tests.soak.tally import Topic

_TOTAL = re.compile(r"Chips: \d|Left this round|has \d+ chips?\b")
_MOVE = rf'\["({"|".join(stored_kinds())})",\{{'
# A GM's message has to travel, since it waits for its reader at every station.
_OWN_TEXT = rf"(?!zq{MESSAGE}){MARK.pattern}"
_NEVER_SENT = [re.compile(each.encode()) for each in (_OWN_TEXT, _MOVE, r"Chips: \d")]
_IN_THE_CLEAR = re.compile(rb'"(origin|pass)":')
_ROUTINE_ALERT = re.compile(
    r"Skipped in|Closes in|Your move|.* (not working|check plug)|No pad|Free the stuck"
    r"|.*: (take panel|please wait)|Scan for a new panel|To play, do this"
)
_COUNTDOWN = "Goes on in"
_ROUTINE_CUES = ("scan", "refused", "turn")
_PRIVATE = (Mode.ASKED, Mode.MENU, Mode.PAGE, Mode.NOTE, Mode.OFFER)
_DODGE = next(card for card in BUILT_IN_CARDS if card.name == "Dodge")


def check_trace(log, tally):
    """Reads on in the server's log, for the records and heartbeats that it was sent."""
    for line in log:
        if sent := line.partition(b"<<- MSG_PAYLOAD: ")[2].replace(b'\\"', b'"'):
            tally.count(Topic.SECRETS, "bytes to the server searched, once decrypted", len(sent))
            for found in filter(None, (secret.search(sent) for secret in _NEVER_SENT)):
                around = sent[max(0, found.start() - 60) : found.end() + 60]
                tally.fail(Topic.SECRETS, f"the server was sent {around!r}")


def check_cable(station, proxy, tally):
    """Uses up what the cable has carried either way, of which nothing may be readable."""
    for carried in (proxy.carried, proxy.answered):
        passed = bytes(carried)
        del carried[: len(passed)]
        tally.count(Topic.SECRETS, "bytes on the cables, none in the clear", len(passed))
        if found := _IN_THE_CLEAR.search(passed):
            tally.fail(Topic.SECRETS, f"{station}'s cable carried {found[0]!r} in the clear")


class SecretWitness(logging.Handler):
    """`look` follows each step of the daemon, so it sees every frame, however brief."""

    def __init__(self, table, news):
        super().__init__()
        self._table = table
        self._station = table.station
        self._news = news
        self._screens = {}
        self._alerts = {}
        self._holders = set()
        self._proven = set()
        self._scanning = None
        self._locked = self._locks()
        self._rewinds = {}
        self._logged = []
        self._cued = []
        self._station.cues.listeners.append(self._note_cues)
        logging.getLogger().addHandler(self)

    def emit(self, record):
        line = record.getMessage()
        if MARK.search(line) or _TOTAL.search(line):
            self._fail(f"the log has {line!r}")
        if record.thread == threading.main_thread().ident:
            self._logged.append(line)

    def _note_cues(self, told):
        self._cued += (name for _, names in told for name in names if name not in _ROUTINE_CUES)

    @contextmanager
    def scanning(self, badge_id):
        self._scanning = badge_id
        yield
        self._scanning = None

    def look(self):
        holders = set(map(self._station.holder, self._table.seats))
        self._proven = (self._proven - (self._holders - holders)) | {self._scanning}
        self._holders = holders
        shown, self._screens = self._screens, dict(self._table.daemon.showing.screens)
        for place, screen in self._screens.items():
            if screen is not shown.get(place):
                self._read_screen(place, screen)
        before = self._alerts
        self._alerts = {place: " ".join(screen.alert) for place, screen in self._screens.items()}
        locked, self._locked = self._locked, self._locks()
        sessions = self._station.game.sessions
        rewinds, self._rewinds = self._rewinds, {key: s.rewinds for key, s in sessions.items()}
        for scene_id, who in self._locked - locked:
            # After a restore, a scene that went further stays up until the catch-up ends.
            if not self._station.journal.steps(scene_id):
                self._news.count(Topic.STRAIN, "choices sealed in a scene that had gone further")
                continue
            self._test_seal(sessions[scene_id], who)
            # A scene that a GM takes up again may come with old seals.
            if rewinds.get(scene_id) == sessions[scene_id].rewinds:
                self._check_silence(sessions[scene_id], who, before)
        self._logged.clear()
        self._cued.clear()

    def _locks(self):
        sessions = self._station.game.sessions.values()
        return {(each.id, who) for each in sessions for who in each.scene.locked()}

    def _read_screen(self, place, screen):
        text = self._table.daemon.showing.frames[place].text
        self._news.count(Topic.SECRETS, "frames searched")
        marks = MARK.findall(text)
        if not (marks or _TOTAL.search(text)):
            return
        self._news.count(Topic.SECRETS, "frames with a secret, each on its owner's panel")
        holder = None if place == TABLE else self._station.holder(place)
        if holder is None or holder not in self._proven:
            self._fail(f"screen {place}, whose holder has not scanned, shows {text!r}")
        elif is_gm(holder):
            return
        elif any(owner != holder for _, owner in marks) or self._is_anothers_sheet(screen, holder):
            self._fail(f"screen {place}, held by {holder}, shows {text!r}")
        elif (ENVELOPE, holder) in marks and self._is_sealed(holder):
            self._fail(f"screen {place} shows a sealed envelope: {text!r}")

    def read_phone(self, who, sent, view):
        self._news.count(Topic.SECRETS, "views to phones searched")
        marks, has_total = MARK.findall(sent), _TOTAL.search(sent)
        self._news.count(
            Topic.SECRETS, "views with a secret, each to its owner", bool(marks or has_total)
        )
        if any(owner != who for _, owner in marks):
            self._fail(f"the phone of {who} was sent {sent}")
        elif has_total and self._names_another(view["form"].get("title"), who):
            self._fail(f"the phone of {who} was sent another's sheet: {sent}")

    def _is_sealed(self, owner):
        return letter_name(owner) not in self._station.cast.get(owner).opened

    def _is_anothers_sheet(self, screen, holder):
        return self._names_another(" ".join(screen.heading), holder)

    def _names_another(self, title, holder):
        cast = self._table.event.cast.values()
        return any(each.name == title and each.id != holder for each in cast)

    def _test_seal(self, session, who):
        steps = standing_steps(self._station.journal.steps(session.id))
        moves = [move for step in steps for move in step.played]
        # A rule may tell everyone of a sheet, as by doing as many wounds as it has chips.
        sheet = (lambda each: each) if _has_random_rules(moves) else _other_sheet
        twin, differs = _twin(moves, who, sheet)
        self._news.count(Topic.SECRETS, "sealed choices tested against a twin")
        self._news.count(Topic.SECRETS, "of those twins chose otherwise", differs)
        name = f"{session.names[who]}'s sealed choice in {session.scene.title}"
        real = self._public(session, who, lambda each: each)
        other = self._public(structs.replace(session, scene=twin), who, sheet)
        # Once more, as a second refresh may finish what the first began.
        if other not in (real, self._public(session, who, lambda each: each)):
            shown = [(a, b) for a, b in zip(real, other, strict=True) if a != b]
            self._fail(f"{name}, or their sheet, changes what others see: {shown[0]}")

    def _check_silence(self, session, who, alerts_before):
        """A seal alone stores no fact or story, logs and cues nothing, and alerts nobody."""
        step = self._station.journal.steps(session.id)[-1]
        someone_timed_out = any("No answer" in line for line in self._logged) or any(
            beat.title == "No answer" for beat in step.record.entry.story
        )
        if [move.who for move in step.played if not isinstance(move, Tick)] != [
            who
        ] or someone_timed_out:
            return
        is_timed = any(Duty(session, each).brief for each in session.prompts)

        def is_the_clocks_doing(alert, before):
            """A countdown that was running already, or that belongs to another scene."""
            return alert.startswith(_COUNTDOWN) and (before.startswith(_COUNTDOWN) or not is_timed)

        alerts = [
            alert
            for place, alert in self._alerts.items()
            if alert not in ("", alerts_before[place]) and not _ROUTINE_ALERT.match(alert)
            if alert not in self._station.status.faults()
            if "…" not in alerts_before[place]  # A long one comes in parts.
            if not is_the_clocks_doing(alert, alerts_before[place])
        ]
        entry = step.record.entry
        if told := (*entry.facts, *entry.story, *self._logged, *self._cued, *alerts):
            self._fail(f"{session.names[who]}'s sealed choice is told at once: {told}")

    def _public(self, session, who, sheet):
        """The report, the views and the screens, but for a private one of the chooser's own."""
        station, panels = self._station, self._table.daemon.panels
        sessions, get = station.game.sessions, station.cast.get
        real, sessions[session.id] = sessions[session.id], session
        station.cast.get = lambda each: sheet(get(each)) if each == who else get(each)
        try:
            screens = panels.refresh()
            seen = [station.report(), station.public_view(), screens[TABLE], station.cues.lit()]
            for seat in self._table.seats:
                view = station.view(seat)
                is_own = station.holder(seat) == session.players[who] and view.mode in _PRIVATE
                seen.append(None if is_own else (view, screens[seat]))
            for player in session.players.values():
                if player != session.players[who] and (phone := station.phones._seats.get(player)):
                    seen.append(station.view_of(phone))
        finally:
            sessions[session.id] = real
            del station.cast.get
        return seen

    def _fail(self, why):
        self._news.fail(Topic.SECRETS, why)


def _has_random_rules(moves):
    sheets = (sheet for move in moves for sheet in _sheets(move).values())
    return any(thing.rules and thing.name != PENSION for each in sheets for thing in each.things)


def _twin(moves, who, sheet):
    """The scene had `who` held another sheet and sealed the default, and whether they did not."""
    scene, scenes = None, []
    for move in moves:
        move = replace(move, **{key: sheet(c) for key, c in _sheets(move).items() if c.id == who})
        scene = (move.begin() if isinstance(move, Opening) else scene.play(move)).scene
        scenes.append((move, scene))
    sealed_at = max(n for n, (_, each) in enumerate(scenes) if who not in each.locked()) + 1
    before = scenes[sealed_at - 1][1]
    default = next(prompt.default for prompt in before.prompts() if prompt.who == who)
    differs = default != scenes[sealed_at][0]
    scene = before.play(default).scene
    for move, _ in scenes[sealed_at + 1 :]:
        scene = scene.play(move).scene
    return scene, differs


def _sheets(move):
    values = {field.name: getattr(move, field.name) for field in fields(move)}
    return {name: value for name, value in values.items() if isinstance(value, Character)}


def _other_sheet(character):
    """One on which all the same moves are legal."""
    if character.chips is None:
        return character
    cards = [card for card in character.cards if not MARK.match(card.name) and card != _DODGE]
    return replace(character, chips=character.chips + 7, cards=(*cards, _DODGE))
