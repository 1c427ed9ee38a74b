"""A fight that a restore, a recovery or a cloned card lets people play on twice counts once."""

import shutil
from collections import Counter
from contextlib import ExitStack, closing, suppress
from random import Random

import pytest

from firmware_host.event.storage.files import JOURNAL
from firmware_host.game.gm.actions import Stale
from firmware_host.game.resuming import follow_the_records
from firmware_host.game.session import replay
from firmware_host.journal import gm_history
from firmware_host.journal.files import automatic_backups
from firmware_host.journal.format import decode_played
from firmware_host.journal.history import History
from firmware_host.journal.records import Status, Step
from rules.gm.calls import Done
from rules.gm.health import Wounds
from rules.gm.scenes import End, UndoStep
from rules.scene import Refused
from tests.support.gm_event import ANNIE, JEB, SHERRY, gm_event
from tests.support.gm_game import BareStation
from tests.support.journals import bodies_of, deliver, standoff
from tests.support.questions import any_answer

FIGHT = "fight"
EVENINGS = 4


@pytest.fixture
def start(tmp_path):
    with ExitStack() as opened:
        yield lambda name: opened.enter_context(closing(BareStation(tmp_path / name, name)))


@pytest.fixture
def saloon(tmp_path, start):
    """Annie's bid is locked, and Sherry is asked for her Dodge."""
    gm_event(tmp_path / "Saloon")
    station = start("Saloon")
    station.fight(ANNIE, SHERRY, scene_id=FIGHT)
    annie_bids(station)
    return station


@pytest.fixture
def jail(tmp_path, start):
    gm_event(tmp_path / "Jail")
    return start("Jail")


@pytest.fixture
def clone(saloon, tmp_path, start):
    copy_card(saloon, tmp_path / "Clone")
    return start("Clone")


def copy_card(station, folder):
    station.close()
    shutil.copytree(station.folder, folder)
    station.start()


def annie_bids(station):
    while (prompt := station.game.sessions[FIGHT].prompts[0]).topic.startswith("declare"):
        station.plays(
            prompt.who, *(("Strike", "Sherry") if prompt.who == ANNIE else ("Do nothing",))
        )
    station.plays(ANNIE, 1)


def by_a_restore(station, meanwhile):
    backup = station.folder.with_suffix(".zip")
    assert standoff("backup", station.folder, "-o", backup) == 0
    meanwhile()
    station.close()
    assert standoff("restore", backup, station.folder) == 0
    station.start()


def by_a_recovery(station, meanwhile):
    station.restart()  # which makes an automatic backup
    earlier = automatic_backups(station.folder)
    meanwhile()
    station.close()
    for path in set(automatic_backups(station.folder)) - set(earlier):
        path.unlink()
    (station.folder / JOURNAL).write_bytes(b"scrambled" * 1000)
    station.start()
    station.do(Done(tuple(need_id for need_id, _ in station.journal.needs())))


@pytest.fixture(params=[by_a_restore, by_a_recovery])
def gone_back(request, saloon, jail):
    """The Saloon asks again for a Dodge that was given. Only the Jail knows of the wound."""

    def finish_the_blow():
        saloon.plays(SHERRY, 0)
        jail.hears(saloon)

    request.param(saloon, finish_the_blow)
    assert (saloon[SHERRY].wounds, jail[SHERRY].wounds) == (0, 1)
    assert saloon.game.sessions[FIGHT].scene.locked() == (ANNIE,)
    return saloon


def test_a_station_that_hears_the_rest_of_a_fight_asks_nobody_again(gone_back, jail):
    gone_back.hears(jail)
    assert gone_back[SHERRY].wounds == 1 and not gone_back.game.duties()
    assert gone_back.game.tellings[-1].audience == {ANNIE, SHERRY}
    gone_back.restart()
    assert not gone_back.game.sessions
    (notice,) = gone_back.waiting()
    assert "cannot go on here" in notice and jail.waiting() == []

    end = gone_back.do(End(FIGHT))
    jail.hears(gone_back)
    assert jail.game.mark(FIGHT).status is Status.OVER
    assert (gone_back[SHERRY].wounds, gone_back.waiting()) == (1, [])
    with pytest.raises(Refused, match="moves are not here"):
        gone_back.undo(end)
    gone_back.fight(ANNIE, SHERRY)


def test_a_blow_that_is_finished_again_first_wounds_once(gone_back, jail):
    gone_back.plays(SHERRY, 0)
    gone_back.hears(jail)
    jail.hears(gone_back)
    assert gone_back[SHERRY].wounds == jail[SHERRY].wounds == 1
    (notice,) = jail.waiting()
    assert "played on twice" in notice and notice.endswith("Check Sherry.")
    jail.do(Done((jail.journal.needs()[0][0],)))
    gone_back.hears(jail)
    assert notice not in gone_back.waiting()


def test_a_merge_hands_a_fight_that_went_further_to_a_gm(gone_back, jail, capsys):
    gone_back.close()
    assert standoff("merge", gone_back.folder, jail.folder) == 0
    assert "end it under Fights" in capsys.readouterr().out
    gone_back.start()
    gone_back.do(Done((gone_back.journal.needs()[0][0],)))
    assert (gone_back[SHERRY].wounds, gone_back.waiting()) == (1, [])


def test_a_fight_that_began_after_the_backup_is_handed_to_a_gm_too(saloon, jail):
    saloon.do(End(FIGHT))
    by_a_restore(saloon, lambda: (saloon.fight(ANNIE, JEB), jail.hears(saloon)))
    saloon.hears(jail)
    (notice,) = saloon.waiting()
    assert "cannot go on here" in notice


def test_the_card_that_plays_further_keeps_the_fight_and_a_correction_stays(saloon, clone):
    clone.plays(SHERRY, 1)
    clone.do(Wounds(ANNIE, 1))
    end = clone.do(End(FIGHT))
    saloon.plays(SHERRY, 0)
    saloon.hears(clone)
    clone.hears(saloon)
    for station in (saloon, clone):
        assert (station[SHERRY].wounds, station[ANNIE].wounds) == (1, 1) and station.is_undone(end)
    assert saloon.game.sessions[FIGHT].characters[ANNIE].wounds == 1
    with pytest.raises(Refused, match="went further without it"):
        clone.undo(end)


def test_a_form_is_stale_once_the_wound_that_it_heals_no_longer_counts(saloon, clone):
    clone.do(Wounds(SHERRY, 2))
    clone.plays(SHERRY, 0)
    saloon.plays(SHERRY, 1)
    form = clone.form(Wounds(SHERRY, 1, less=True))
    for _ in range(2):
        saloon.do(End(FIGHT))
        saloon.do(UndoStep(FIGHT))
    clone.hears(saloon)
    assert clone[SHERRY].wounds == 2
    with pytest.raises(Stale):
        clone.send(form)


def test_a_copy_that_stood_idle_brings_no_undone_wound_back(saloon, tmp_path, start):
    saloon.plays(SHERRY, 0)
    copy_card(saloon, tmp_path / "Clone")
    clone = start("Clone")
    saloon.do(UndoStep(FIGHT))
    for _ in range(3):
        clone.game.put_away(FIGHT)
        clone.game.resume(FIGHT)
    clone.hears(saloon)
    saloon.hears(clone)
    assert clone[SHERRY].wounds == saloon[SHERRY].wounds == 0
    assert FIGHT in saloon.game.sessions and saloon.waiting() == []


def test_a_fight_is_ended_from_another_station_only_when_its_own_is_not_heard(saloon, jail):
    jail.hears(saloon)
    jail.game.claims = {ANNIE: "Saloon"}
    with pytest.raises(Refused, match="End it there"):
        jail.do(End(FIGHT))
    jail.game.claims = {}
    jail.do(End(FIGHT))
    saloon.hears(jail)
    assert not saloon.game.sessions and saloon.waiting() == []


class Evening:
    """Three cards play one fight on, with a GM at each, and hear parts of each other's records."""

    def __init__(self, folder, seed, opened):
        self.chance, self.played, self.backups = Random(seed), {}, {}
        first = opened.enter_context(closing(BareStation(gm_event(folder / "A").folder, "A")))
        first.fight(JEB, SHERRY, ANNIE, scene_id=FIGHT)
        self.stations = [first]
        for name in "BC":
            copy_card(first, folder / name)
            self.stations.append(opened.enter_context(closing(BareStation(folder / name, name))))

    def happen(self):
        odds = {self.play: 40, self.rule: 6, self.hear: 1, self.back_up: 2, self.restore: 2}
        (deed,) = self.chance.choices(list(odds), list(odds.values()))
        station = self.chance.choice(self.stations)
        with suppress(Refused):
            deed(station)
        query = "SELECT origin || '.' || sequence, played FROM records JOIN moves USING (position)"
        self.played |= dict(station.journal.database.rows(query))

    def play(self, station):
        if session := station.game.sessions.get(FIGHT):
            station.game.play(FIGHT, any_answer(session.prompts[0].question(), self.chance))

    def rule(self, station):
        if (rows := gm_history.changes(station.journal, 1).rows) and self.chance.random() < 0.4:
            station.undo(rows[0].record)
        elif FIGHT in station.game.sessions:
            station.do(self.chance.choice([UndoStep, UndoStep, UndoStep, End])(FIGHT))

    def hear(self, station):
        bodies = bodies_of(self.chance.choice(self.stations).journal)
        some = [each for each in bodies if self.chance.random() < 0.9]
        follow_the_records(station.game, deliver(station.journal, some).characters)

    def back_up(self, station):
        self.backups[station] = path = station.folder.with_suffix(".zip")
        assert standoff("backup", station.folder, "-o", path) == 0

    def restore(self, station):
        if station in self.backups:
            station.close()
            assert standoff("restore", self.backups[station], station.folder) == 0
            station.start()

    def meet(self):
        """Each also merges what its restores set aside."""
        for station in self.stations:
            if replaced := sorted(station.folder.glob("set-aside/before-restore*")):
                station.close()
                assert standoff("merge", station.folder, *replaced) == 0
                station.start()
        everything = {body for each in self.stations for body in bodies_of(each.journal)}
        for station in self.stations:
            bodies = self.chance.sample(sorted(everything), len(everything))
            for place in range(0, len(bodies), 10):
                deliver(station.journal, bodies[place : place + 10])
            follow_the_records(station.game, [JEB, SHERRY, ANNIE])


def believed(station):
    journal = station.journal
    changes = [(row.record.id, row.undone) for row in gm_history.changes(journal, 99).rows]
    return station.cast.everyone(), journal.scene_records(FIGHT), History.needs(journal), changes


def check_evening(folder, seed, tally):
    with ExitStack() as opened:
        evening = Evening(folder, seed, opened)
        for _ in range(120):
            evening.happen()
        evening.meet()
        first, *others = evening.stations
        assert all(believed(each) == believed(first) for each in others), seed

        # What counts is one fight that could have been played, and the cast is as it left them.
        counted = first.journal.scene_records(FIGHT)
        steps = [Step(each, decode_played(evening.played[each.id]), False) for each in counted]
        scene = [*replay([step for step in steps if step.played])][-1][-1].scene
        assert all(first[each.id].wounds == each.wounds for each in scene.characters), seed

        tables = [each for each in evening.stations if FIGHT in each.game.sessions]
        assert all(each.game.sessions[FIGHT].scene == scene for each in tables), seed
        if first.game.mark(FIGHT).status is Status.OPEN:
            for each in evening.stations:
                assert (each in tables) != any("cannot go on" in text for text in each.waiting())
            tally["at a table" if tables else "at none"] += 1
        tally["told"] += any("played on twice" in text for text in first.waiting())
        assert not any("All of it counts" in text for text in first.waiting()), seed


def test_whatever_is_restored_heard_or_merged_one_telling_of_a_fight_counts(tmp_path):
    tally = Counter()
    for seed in range(5 * EVENINGS):
        if seed < EVENINGS or not (tally["at a table"] and tally["told"]):
            check_evening(tmp_path / str(seed), seed, tally)
    assert tally["at a table"] and tally["told"], tally
