"""A GM at the console: the calls that its routes make, through the daemon's queue."""

from firmware_host.gm import badges, belongings, corrections, experience
from firmware_host.journal.records import Entry, Status
from rules.duel_sheet import Pool
from rules.scene import Refused
from tests.soak.marked_event import letter_name
from tests.soak.tally import Topic

REASON = "a soak"
_TRIES = 5


class Console:
    def __init__(self, players, news):
        self._players = players
        self._station = players.table.station
        self._chance = players.chance
        self._news = news

    def correct(self):
        self._attempt(self._correction)

    def rule(self):
        self._attempt(self._ruling)

    def _attempt(self, change):
        for _ in range(_TRIES):
            try:
                what = self._players.table.ask(lambda _: change())
            except Refused:
                continue
            self._news.count(Topic.STRAIN, f"GM's {what} at the console")
            return

    def _correction(self):
        """Half of them fall on someone in a scene here; the rest on anyone, at any table."""
        station, pick = self._station, self._chance.choice
        journal, book = station.journal, station.journal.event.rulebook
        cast = [each for each in station.cast.everyone() if each.role == "player"]
        playing = [c for s in station.stage.sessions.values() for c in s.characters.values()]
        one, other = pick(pick([cast, playing or cast])), pick(cast)
        amount, pool = pick([-2, -1, 1, 2]), pick(list(Pool))
        item = pick(one.items).id if one.items else ""
        card = pick(["Dodge", "Firearms", "Brawling", "Extra Tough", "Quick-draw", "Sawbones"])
        latest = [record.id for record, _ in journal.corrections(8)] or [""]
        waiting = tuple(need_id for need_id, _ in journal.needs())
        changes = [
            lambda: corrections.wounds(one, amount, REASON),
            lambda: corrections.harm(one, amount, pool, REASON),
            lambda: corrections.pool(one, pool, amount, REASON),
            lambda: corrections.kill(one, REASON),
            lambda: corrections.fight_by_hand([(one, 1), (other, 2)], REASON),
            lambda: corrections.undo(journal, pick(latest)),
            lambda: corrections.undo(journal, pick(latest)),
            lambda: belongings.chips(one, 4 - (one.chips or 0) + amount, REASON),
            lambda: belongings.give_card(one, card, "", book, REASON),
            lambda: belongings.take_card(one, card, REASON),
            lambda: belongings.give_item(one, "Six-gun", "", book, REASON),
            lambda: belongings.move_item(one, item, other, REASON),
            lambda: belongings.hide_item(one, item, amount > 0, REASON),
            lambda: belongings.destroy_item(one, item, REASON),
            lambda: belongings.open_envelope(one, letter_name(one.id), REASON),
            lambda: experience.xp(one, amount, REASON),
            lambda: experience.effect(one, "Coward", abs(amount), REASON),
            lambda: badges.reissue(other, station.cast, REASON),
            lambda: Entry(dismisses=waiting[:50]),
        ]
        entry = pick(changes)()
        station.stage.commit(entry)
        return "undos of a correction" if entry.undoes else "corrections"

    def _ruling(self):
        """On a scene that is open, or lately over."""
        stage, pick = self._station.stage, self._chance.choice
        recent = self._station.journal.recent_scenes(3, here=True)
        if not recent:
            raise Refused("Nothing has happened yet.")
        mark = pick([recent[0], *recent])
        what = self._chance.choices(["undo", "overrule", "remove", "end"], [5, 6, 1, 1])[0]
        if mark.status is Status.PUT_AWAY:
            stage.resume(mark.id)
        elif what == "undo":
            stage.undo_step(mark.id)
            return "undos of a step"
        elif what == "overrule":
            if not (verdicts := stage.overrules(mark.id)):
                raise Refused("No result yet.")
            stage.overrule(mark.id, pick(verdicts).then())
            return "overrulings"
        elif what == "remove":
            stage.remove(mark.id, pick(mark.members).id)
        else:
            stage.end(mark.id)
        return "removals, endings and resumptions"
