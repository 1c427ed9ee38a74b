"""Players on phones, over HTTPS. They sleep, reload and tap twice, and their batteries die."""

import json
import re
import ssl
from contextlib import suppress
from http import HTTPStatus

from firmware_host.table.views import TAKE, Choice, GiveNumber, PickOne
from tests.soak.tally import Topic
from tests.support.served import NETWORK
from tests.support.table import Player

_VIEW = re.compile(rb"^data: (.+)\n\n", re.MULTILINE)
_IN_THE_WAY = ("note", "offer", "verdict")
_ERRANDS = ("check", "cards", "items", "envelopes", "sheet")


class Phone:
    """`view` is the last that it was sent. It is None once the station has signed it out."""

    def __init__(self, web, who):
        self.who = who
        self.view = None
        self._web = web
        self._client = web.client()
        self._stream = None
        self._unread = b""

    @property
    def is_awake(self):
        return self._stream is not None

    def wake(self):
        """As its page does when it is loaded. The sheet's code signs it in, if need be."""
        self.sleep()
        if not self._web.served(self._client, "/phone/hello")["in"]:
            table = self._web.table
            code = table.event.badges.typed_code(self.who, table.station.cast.edition(self.who))
            self.send("login", number=self.who, code=code)
        self._stream = self._web.connect()
        # HTTP/1.0 has no chunks.
        head = f"GET /phone/views HTTP/1.0\r\nHost: {NETWORK}\r\nCookie: {self._client.cookie}"
        self._stream.sendall(f"{head}\r\n\r\n".encode())
        self._unread = self._web.served(self._stream.recv, 65536)
        self._stream.setblocking(False)

    def sleep(self):
        if self._stream:
            self._stream.close()
        self._stream = None

    def hear(self):
        """The views that have come since it last looked, as they were sent."""
        has_ended = False
        with suppress(ssl.SSLWantReadError):
            while more := self._stream.recv(65536):
                self._unread += more
            has_ended = True
        views = [each.decode() for each in _VIEW.findall(self._unread)]
        self._unread = self._unread.rpartition(b"\n\n")[2]
        self.view = json.loads(views[-1]) if views else self.view
        if has_ended:
            self.sleep()
            self.view = None
        return views

    def send(self, path, **body):
        answer = self._web.served(self._client.request, f"/phone/{path}", body)
        expected = HTTPStatus.OK, HTTPStatus.CONFLICT, HTTPStatus.UNAUTHORIZED
        assert answer.status in expected, (path, body, answer.status, answer.body)

    @property
    def form(self):
        """None if it asks for neither a choice nor a number."""
        if kind := {"PickOne": PickOne, "GiveNumber": GiveNumber}.get(self.view["type"]):
            form = self.view["form"]
            choices = tuple(Choice(**each) for each in form["choices"])
            return kind(**form | {"choices": choices, "notes": tuple(form["notes"])})
        return None


class Phones:
    """Those of the players who have one out just now."""

    def __init__(self, web, bot, chance, news):
        self._web = web
        self._table, self._station = web.table, web.table.station
        self._chance = chance
        self._news = news
        self._bot = bot
        self._owned = {}
        self._out = {}

    def take_out(self, who):
        phone = self._out[who] = self._owned.setdefault(who, Phone(self._web, who))
        phone.wake()
        self.listen()
        return phone

    def put_away(self):
        """Most sign out, so that the number of seats levels off early in the evening."""
        self.listen()
        while self._out:
            _, phone = self._out.popitem()
            phone.sleep()
            if self._chance.random() < 0.7:
                phone.send("logout")
            phone.view = None  # It would count as the station's memory, being in its process.

    def find_open_scenes(self):
        """After a start. Whoever is at the panels is told so, and stays there."""
        for session in list(self._station.game.sessions.values()):
            for who in set(session.players.values()).intersection(self._signed_in()):
                self.take_out(who)

    def listen(self):
        if awake := [each for each in self._out.values() if each.is_awake]:
            # The web's thread takes things in order, so by this answer every view is on its way.
            self._web.served(self._web.client(), "/phone/hello")
            for phone in awake:
                for view in phone.hear():
                    self._table.witness_phone(phone.who, view)

    def start_fight(self, starter, *others):
        first, *rest = map(self.take_out, (starter, *others))
        if not self._choose(first, "fight") or not (scene := self._scene_of(starter)):
            return False
        joined = [self._meet(each, first) and self._choose(each, f"join {scene}") for each in rest]
        return any(joined)

    def start_against(self, rival, challenger, entry, *then):
        first, second = map(self.take_out, (challenger, rival))
        if not (self._choose(second, "my code") and self._meet(first, second)):
            return False
        self._answer(second, None)
        if not self._choose(first, entry):
            return False
        self._choose(first, rival)  # which is asked only if there are several
        return all(self._choose(first, each) for each in then)

    def run_an_errand(self, who):
        """Goes down a menu by chance, to a deed or a dead end."""
        if (phone := self._out.get(who)) and self._choose(phone, self._chance.choice(_ERRANDS)):
            self._news.count(Topic.PLAY, "errands on a phone")
            for _ in range(8):
                if not (phone.view and phone.view["way_back"]) or self._scene_of(who):
                    break
                self._answer(phone, any_answer(phone.form, self._chance))

    def play_on(self):
        """Gives one sensible answer towards finishing the open scenes, if there is one to give."""
        self.listen()
        playing = [each for each in self._out.values() if self._scene_of(each.who)]
        for phone in self._chance.sample(playing, len(playing)):
            if not phone.is_awake:
                if self._chance.random() < 0.5:
                    self.take_out(phone.who)
                    return True
            elif phone.view and phone.view["mode"] not in ("waiting", "passing"):
                self._take_turn(phone)
                return True
        return False

    def _take_turn(self, phone):
        luck, duty = self._chance.random(), self._station.game.duties().get(phone.who)
        if luck < 0.04:
            phone.sleep()
            self._table.wait(self._chance.choice([2, 20, 20, 100]), step=10)
            self._news.count(Topic.STRAIN, "phones that slept on their turn")
        elif luck < 0.08:
            self._reload(phone)
        elif luck < 0.085:
            self._out.pop(phone.who).sleep()
            Player(self._table, phone.who).scan()
            self._news.count(Topic.STRAIN, "dead phones whose players went on at a panel")
        elif duty and phone.form and phone.view["mode"] == "asked":
            question, me = phone.view["question"], duty.session.characters[duty.prompt.who]
            self._answer(phone, answer := self._bot.answer(phone.form, me, had_enough=False))
            if luck > 0.9 and phone.view and phone.view["question"] != question:
                self._tap_again(phone, question, answer)
        else:
            self._answer(phone, any_answer(phone.form, self._chance))

    def _reload(self, phone):
        before = phone.view
        after = self.take_out(phone.who).view
        self._news.count(Topic.STRAIN, "phones reloaded")
        if before["mode"] == "asked" and not after:
            self._news.fail(Topic.WEDGES, f"a reload lost {before}")

    def _tap_again(self, phone, question, answer):
        game = self._station.game
        before = {id: each.scene.locked() for id, each in game.sessions.items()}
        phone.send("answer", question=question, answer=answer)
        self.listen()
        self._news.count(Topic.STRAIN, "taps sent twice")
        after = {id: each.scene.locked() for id, each in game.sessions.items()}
        if any(phone.who in after[id] and phone.who not in before.get(id, ()) for id in after):
            self._news.fail(Topic.RESULTS, f"a second tap of {answer!r} sealed another choice")

    def _meet(self, phone, other):
        if code := other.view and other.view["code"]:
            phone.send("code", code=code)
            self.listen()
        return bool(code)

    def _choose(self, phone, wanted):
        """By id. Says whether it was on offer. Notes are put aside first."""
        for _ in range(40):
            if not phone.view:
                return False
            ids = [each.id for each in phone.form.choices] if phone.form else []
            if wanted in ids:
                self._answer(phone, wanted)
                return True
            if phone.view["mode"] in _IN_THE_WAY:
                self._answer(phone, None)
            elif phone.view["mode"] == "passing":
                self._answer(phone, TAKE)
            else:
                break
        return False

    def _answer(self, phone, answer):
        """None leaves the page."""
        step = "done" if phone.view["mode"] in _IN_THE_WAY else "back"
        given = {"step": step} if answer is None else {"answer": answer}
        phone.send("answer", question=phone.view["question"], **given)
        self.listen()

    def _scene_of(self, who):
        return next((each.id for each in self._station.game.sessions_played_by(who)), None)

    def _signed_in(self):
        return self._station.phones.logins.players()


def any_answer(form, chance):
    if isinstance(form, PickOne):
        return chance.choice(form.choices).id if form.choices else None
    return form and chance.randint(form.least, min(form.highest, form.least + 2))
