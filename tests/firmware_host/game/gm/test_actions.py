import json
from random import Random

import pytest

from firmware_host.game.gm import actions
from firmware_host.game.gm.actions import Stale
from firmware_host.game.gm.steps import last_step, results
from firmware_host.journal import gm_history
from firmware_host.journal.format import encode_record
from firmware_host.journal.records import Entry, Record, Status, StorageError
from rules.chips.corrections import Chips
from rules.duel.sheet_changes import Points, Refresh, Xp
from rules.duel_sheet import Pool
from rules.facts import GmNeeded, Need
from rules.gm.badges import Reissue, WalkIn
from rules.gm.calls import Done
from rules.gm.cards import GiveCard
from rules.gm.health import FightByHand, Hurt, Kill, Wounds
from rules.gm.items import MoveItem
from rules.gm.scenes import End, Overrule, Resume, Start, TakeOut, Undo, UndoStep
from rules.questions import Pick
from rules.scene import Beat, Join, Refused, Roll, Rolled
from tests.support.gm_event import ANNIE, JEB, RINGO, SHERRY, WYATT, gm_event
from tests.support.gm_game import BareStation, entry_of
from tests.support.journals import bodies_of, deliver
from tests.support.questions import any_answer

GUN = "3522/Six-gun/1"


@pytest.fixture
def new_station(tmp_path):
    made = []

    def make(name):
        made.append(BareStation(gm_event(tmp_path / name).folder, name))
        return made[-1]

    yield make
    for each in made:
        each.close()


@pytest.fixture
def station(new_station):
    return new_station("Saloon")


def a_round(station, bid=3, dodge=1):
    """Jeb shoots Sherry, and anyone else looks on."""
    while (prompt := station.game.session_of(JEB).prompts[0]).topic.startswith("declare"):
        station.plays(prompt.who, *(("Shoot", "Sherry") if prompt.who == JEB else ("Do nothing",)))
    station.plays(JEB, bid)
    if dodge is not None:
        station.plays(SHERRY, dodge)


def in_fight(station, scene):
    return set(station.game.sessions[scene].characters)


@pytest.mark.parametrize(
    "change",
    [
        Wounds(SHERRY, 2, less=True),
        Reissue(ANNIE),
        WalkIn("Slim"),
        UndoStep("fight"),
        End("fight"),
        MoveItem(ANNIE, GUN, SHERRY),
    ],
)
def test_of_two_gms_with_one_idea_the_second_is_told_of_the_first(station, change):
    station.fight(JEB, SHERRY, scene_id="fight")
    a_round(station)
    first, second = station.form(change, "Ada"), station.form(change, "Bo")
    what = station.send(first).record.entry.correction
    stored = bodies_of(station.journal)
    with pytest.raises(Stale) as refusal:
        station.send(second)
    assert str(refusal.value) == f"Since you looked: {what} (by Ada)."
    assert station.send(first).repeat and bodies_of(station.journal) == stored


def test_a_change_to_something_else_makes_no_form_stale(station):
    form = station.form(Wounds(ANNIE, 1))
    for other in (Wounds(SHERRY, 1), Chips(ANNIE, 1), Reissue(ANNIE)):
        station.do(other, "Bo")
    assert not station.send(form).repeat and station[ANNIE].wounds == 1


def test_play_makes_a_form_stale_and_so_does_more_than_can_be_read(station, monkeypatch):
    station.fight(JEB, SHERRY)
    wound, xp = station.form(Wounds(SHERRY, 1)), station.form(Xp(WYATT, 1))
    a_round(station)
    with pytest.raises(Stale, match=r"Sherry takes 4 wounds.* \(in Jébediah's fight"):
        station.send(wound)
    monkeypatch.setattr(actions, "MOST_RECORDS_SINCE", 2)
    with pytest.raises(Stale, match="Much has happened"):
        station.send(xp)


def test_after_a_restart_a_retry_is_answered_and_an_unsent_form_is_refused(station):
    sent, unsent = station.form(Chips(ANNIE, 2)), station.form(Chips(JEB, 2))
    station.undo(station.send(sent).record)
    station.restart()
    again = station.send(sent)
    assert (again.repeat, again.undone, station[ANNIE].chips) == (True, True, 5)
    with pytest.raises(Stale, match="restarted"):
        station.send(unsent)


def test_an_action_that_fails_halfway_leaves_nothing_and_can_be_sent_again(station, monkeypatch):
    def full_disk(*_):
        raise StorageError("The disk is full")

    scene = station.fight(JEB, SHERRY)
    stored, form = bodies_of(station.journal), station.form(End(scene))
    with monkeypatch.context() as patch, pytest.raises(StorageError):
        patch.setattr(station.game, "tell", full_disk)
        station.send(form)
    assert bodies_of(station.journal) == stored and scene in station.game.sessions
    assert not station.send(form).repeat and not station.game.sessions


def test_done_is_a_change_like_any_other(station):
    station.do(Wounds(SHERRY, 4))
    assert station.waiting() == ["Sherry is down"]
    done = station.do(Done((station.journal.needs()[0][0],)))
    assert (done.entry.correction, station.waiting()) == ("Dealt with: Sherry is down", [])
    undo = station.undo(done)
    assert station.waiting() == ["Sherry is down"]
    with pytest.raises(Refused, match="undone already, by Ada"):
        station.undo(done)
    assert station.undo(undo).entry.correction == "Made again: Dealt with: Sherry is down"
    assert station.waiting() == []


def test_a_step_is_not_undone_from_under_a_healing(station):
    station.do(Wounds(SHERRY, 1))
    scene = station.fight(JEB, SHERRY)
    a_round(station)
    healing = station.do(Wounds(SHERRY, 4, less=True), "Bo")
    for attempt in (lambda: last_step(station.game, scene), lambda: station.do(UndoStep(scene))):
        with pytest.raises(Refused, match=r"later change first: Sherry heals 4 wounds.*by Bo"):
            attempt()
    station.undo(healing)
    station.do(UndoStep(scene))
    assert station[SHERRY].wounds == 1


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        (Points(WYATT, 1, pool=Pool.VIGOR), Refresh(WYATT)),
        (Chips(ANNIE, 2), Chips(ANNIE, 7, less=True)),
        (GiveCard(SHERRY, "Extra Tough"), Wounds(SHERRY, 5)),
        (MoveItem(ANNIE, GUN, SHERRY), MoveItem(SHERRY, GUN, JEB)),
    ],
)
def test_a_change_that_a_later_one_rests_on_is_undone_after_it(station, earlier, later):
    for pool in Pool:
        station.do(Points(WYATT, 1, less=True, pool=pool))
    before = station.cast.everyone()
    first, second = station.do(earlier), station.do(later)
    with pytest.raises(Refused, match=f"later change first: {second.entry.correction}"):
        station.undo(first)
    station.undo(second)
    station.undo(first)
    assert station.cast.everyone() == before


def test_either_of_two_gifts_can_be_undone(station):
    first, _ = station.do(Xp(WYATT, 1)), station.do(Xp(WYATT, 2))
    station.undo(first)
    assert station[WYATT].duel.xp == 2


def test_a_walk_in_who_has_fought_or_holds_an_item_stays(station):
    fighter, holder = station.do(WalkIn("Slim")), station.do(WalkIn("Dusty"))
    station.fight(JEB, fighter.entry.facts[0].who)
    station.do(MoveItem(ANNIE, GUN, holder.entry.facts[0].who))
    for record, cause in [(fighter, "Play has gone on"), (holder, "Six-gun goes from Annie")]:
        with pytest.raises(Refused, match=cause):
            station.undo(record)


@pytest.mark.parametrize("change", [Kill(SHERRY), TakeOut("fight", SHERRY), End("fight")])
def test_an_undo_puts_someone_back_in_their_fight_unless_it_has_gone_on(station, change):
    scene = station.fight(JEB, SHERRY, ANNIE, scene_id="fight")
    before = station.game.sessions[scene].scene
    undo = station.undo(station.do(change))
    station.restart()
    assert station.game.sessions[scene].scene == before
    station.plays(station.game.sessions[scene].prompts[0].who, "Do nothing")
    with pytest.raises(Refused, match="Play has gone on since"):
        station.undo(undo)


def test_a_kill_from_another_station_is_undone_where_the_fight_is(station, new_station):
    jail, scene = new_station("Jail"), station.fight(JEB, SHERRY, ANNIE)
    deliver(jail.journal, bodies_of(station.journal))
    kill = jail.do(Kill(SHERRY))
    station.game.take_in(deliver(station.journal, bodies_of(jail.journal)).characters)
    deliver(jail.journal, bodies_of(station.journal))
    with pytest.raises(Refused, match=r"a fight at Saloon\. Undo it there"):
        jail.undo(kill)
    station.undo(kill)
    assert in_fight(station, scene) == {JEB, SHERRY, ANNIE}


def test_an_undo_drops_no_choice_that_is_not_sealed(station):
    scene = station.game.start(station.opening(JEB), {})
    for who in (SHERRY, ANNIE):
        station.game.play(scene, Join(who, station[who]))
    out = station.do(TakeOut(scene, ANNIE))
    station.plays(JEB, "Leave")
    with pytest.raises(Refused, match="Play has gone on since"):
        station.undo(out)


def test_undoing_an_end_keeps_a_sealed_bid(station):
    scene = station.fight(JEB, SHERRY)
    a_round(station, dodge=None)
    station.undo(station.do(End(scene)))
    assert station.game.sessions[scene].scene.locked() == (JEB,)


def test_an_overrule_left_open_is_refused_and_one_that_was_made_is_taken_back(station):
    scene = station.fight(JEB, SHERRY)
    a_round(station, bid=1)
    ((verdict, _),) = station.verdicts(scene)
    left_open = station.form(Overrule(scene, verdict))
    a_round(station, bid=1)
    with pytest.raises(Stale):
        station.send(left_open)

    before = station.game.sessions[scene].scene, station.journal.story(scene)
    overrule = station.do(Overrule(scene, verdict))
    assert station[SHERRY].wounds == 4
    station.undo(overrule)
    assert (station.game.sessions[scene].scene, station.journal.story(scene)[:-1]) == before
    assert (station[SHERRY].wounds, station.waiting()) == (0, [])


def test_an_overrule_says_what_else_it_takes_back(station):
    scene = station.fight(JEB, SHERRY, ANNIE)
    a_round(station, bid=1)
    out, end = station.do(TakeOut(scene, ANNIE), "Bo"), station.do(End(scene))
    (result,) = results(station.game, scene)
    assert result.warnings[:3] == (
        "The fight opens again, if anything is left to play.",
        f"This is undone too: {out.entry.correction}, by Bo.",
        f"This is undone too: {end.entry.correction}, by Ada.",
    )
    overrule = station.do(Overrule(scene, result.verdicts[0][0]))
    assert station.is_undone(out) and station.is_undone(end) and ANNIE in in_fight(station, scene)
    station.undo(overrule)
    assert not (station.is_undone(out) or station.is_undone(end) or station.game.sessions)


def test_resuming_gives_the_ruling_that_was_waited_for_and_no_other(station):
    station.game.commit(Entry((GmNeeded(JEB, Need.RULING, "Earlier"),)))
    scene = station.fight(JEB, SHERRY)
    station.game.interject(scene, Beat("A card"), [GmNeeded(JEB, Need.RULING, "Now")], pause=True)
    resume = station.do(Resume(scene))
    assert station.waiting() == ["Earlier"]
    station.undo(resume)
    assert station.waiting() == ["Earlier", "Now"]
    assert station.game.sessions[scene].status is Status.PAUSED


def test_starting_a_fight_can_be_undone_and_that_in_turn(station):
    undo = station.undo(station.do(Start(station.opening(JEB), {JEB: "GM1"})))
    assert not station.game.sessions and not station.journal.recent_scenes(5)
    station.undo(undo)
    assert station.game.session_of(JEB).players == {JEB: "GM1"}


def test_a_change_with_no_action_on_it_is_listed_and_undone(station):
    """As format 1 stored them."""
    entry = entry_of(FightByHand((Hurt(ANNIE, 1),)), station.game, "Old")
    body = encode_record(Record("ab" * 8, 1, 1, "Jail", entry), station.event)
    deliver(station.journal, [json.dumps(json.loads(body) | {"format": 1}).encode()])
    old, _ = station.journal.record(f"{'ab' * 8}.1")
    assert old.entry.by_hand == 1
    assert [row.record for row in gm_history.changes(station.journal, 5).rows] == [old]
    assert [each[:2] for each in gm_history.fights(station.journal)] == [(1, old.id)]
    station.undo(old)
    assert station[ANNIE].wounds == 0


def test_undos_of_undos_come_to_the_same_in_any_order_of_arrival(station, new_station):
    record = station.do(Wounds(ANNIE, 1))
    for _ in range(4):
        record = station.undo(record)
    bodies = bodies_of(station.journal)
    for name, order in enumerate([(4, 3, 2, 1, 0), (1, 0, 3, 4, 2), (2, 4, 0, 1, 3)]):
        other = new_station(f"Other {name}")
        for place in order:
            deliver(other.journal, [bodies[place]])
            assert other[ANNIE]  # so that a stale copy of her would show below
        assert other[ANNIE].wounds == 1
        assert gm_history.changes(other.journal, 9) == gm_history.changes(station.journal, 9)


def test_a_step_of_a_scene_is_no_change_to_undo(station):
    step = station.journal.scene_records(station.fight(JEB, SHERRY))[-1]
    for record_id in (step.id, "nothing.1"):
        with pytest.raises(Refused, match="not a change that can be undone"):
            station.do(Undo(record_id))


def test_a_fight_by_hand_tells_the_wounds_that_count_and_who_is_down(station):
    station.do(Wounds(SHERRY, 3))
    fight = station.do(FightByHand((Hurt(SHERRY, 4),)))
    assert fight.entry.correction == "Fight by hand: Sherry takes 1 wound and is down"
    assert station.waiting() == ["Sherry is down"]


def test_any_roll_of_a_duel_can_be_overruled(station):
    scene = station.game.start(any_answer(station.opening(WYATT, RINGO), Random(0)), {})
    while len(results(station.game, scene)) < 3:
        prompt = station.game.sessions[scene].prompts[0]
        if isinstance(prompt, Roll):
            station.game.play(scene, Rolled(prompt.who, (0,) * prompt.dice))
        else:
            step = prompt.question()
            while isinstance(step, Pick):
                step = step.options[0].then()
            station.game.play(scene, step)
    first = results(station.game, scene)[-1]
    verdict, label = first.verdicts[0]
    assert label in station.do(Overrule(scene, verdict)).entry.correction
    assert results(station.game, scene)[-1].was != first.was
