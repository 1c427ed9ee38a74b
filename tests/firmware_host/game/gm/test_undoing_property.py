"""An evening with undos in it ends just as one in which what was undone was never done."""

import shutil
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from firmware_host.journal.records import Status
from rules.chips.corrections import Chips
from rules.duel.sheet_changes import Effect, Harm, Points, Refresh, Xp
from rules.duel_sheet import Pool
from rules.gm.badges import Reissue
from rules.gm.calls import Done
from rules.gm.cards import GiveCard, TakeCard
from rules.gm.clock import SetClock
from rules.gm.health import FightByHand, Hurt, Kill, KnockDown, Limit, Revive, Wake, Wounds
from rules.gm.items import DestroyItem, DropItem, MoveItem
from rules.gm.scenes import End, Overrule, TakeOut, UndoStep
from rules.gm.things import ChangeStat, EndCondition, GiveCondition, SetUses, Way
from rules.scene import Refused, Roll, Rolled, TakeBack
from tests.support.gm_event import (
    ANNIE,
    JEB,
    RINGO,
    RULED_SETTINGS,
    SETTINGS,
    SHERRY,
    WYATT,
    gm_event,
)
from tests.support.gm_game import BareStation
from tests.support.questions import any_answer

EVENINGS = 20
FIGHTERS, DUELISTS = (SHERRY, ANNIE, JEB), (WYATT, RINGO)


def correction(chance):
    """A function of a station, since ids differ from one playing of an evening to the next."""
    pick = chance.choice
    who, other, duelist = pick(FIGHTERS), pick(FIGHTERS), pick(DUELISTS)
    amount, less = chance.randint(1, 4), pick([False, True])
    card = pick(["Extra Tough", "Dodge", "Firearms"])
    change = pick(
        [
            *[Wounds(who, amount, less)] * 4,
            Kill(pick([who, duelist])),
            Revive(pick([who, duelist])),
            *[Chips(who, amount, less)] * 2,
            GiveCard(who, card),
            TakeCard(who, card),
            MoveItem(who, f"{pick([ANNIE, JEB])}/Six-gun/1", other),
            pick([DestroyItem, DropItem])(who, f"{who}/Six-gun/1"),
            FightByHand((Hurt(who, amount),)),
            Harm(duelist, amount, less),
            Points(duelist, 1, less, pool=Pool.VIGOR),
            Refresh(duelist),
            Xp(duelist, amount, less),
            Effect(duelist, "Coward", amount - 1),
            Reissue(who),
        ]
    )
    return lambda station: station.do(change)


def ruled_correction(chance):
    pick = chance.choice
    who, amount = pick(FIGHTERS[:2]), chance.randint(1, 4)
    change = pick(
        [
            *[Wounds(who, 4), Wounds(who, amount, less=True), Kill(who), Revive(who)],
            *[GiveCard(who, "Second Wind"), TakeCard(who, "Second Wind")],
            *[SetUses(who, "Second Wind", left=amount % 2), KnockDown(who), Wake(who)],
            *[GiveCondition(who, "Poisoned"), EndCondition(who, pick(["Poisoned", "Haunted"]))],
            ChangeStat(who, "Dollars", amount, pick(list(Way))),
            SetClock(False, amount),
            Limit(who, 1, pick([False, True])),
        ]
    )
    return lambda station: station.do(change)


def ruling(chance, scene):
    kind = chance.choice(["undo", "undo", "overrule", "overrule", "out", "end"])
    who, place = chance.choice(FIGHTERS), chance.randrange(100)

    def make(station):
        if kind == "overrule" and (verdicts := station.verdicts(scene)):
            return station.do(Overrule(scene, verdicts[place % len(verdicts)][0]))
        if kind == "out":
            return station.do(TakeOut(scene, who))
        return station.do((End if kind == "end" else UndoStep)(scene))

    return make


def done(text, station):
    """Where the cause was undone there is nothing to deal with, which comes to the same."""
    if ids := tuple(each for each, need in station.journal.needs() if need.text == text):
        return station.do(Done(ids))
    return None


def play_on(seed, scene, station):
    """From no choice sealed to the next thing that is told, so that it can be played again."""
    chance, game = Random(seed), station.game
    if scene not in game.sessions:
        raise Refused("It is over.")
    while locked := game.sessions[scene].scene.locked():
        game.play(scene, TakeBack(locked[0]))
    told = len(station.journal.story(scene))
    while scene in game.sessions and len(station.journal.story(scene)) == told:
        prompt = game.sessions[scene].prompts[0]
        if isinstance(prompt, Roll):
            game.play(scene, Rolled(prompt.who, tuple(chance.choices((-1, 0, 1), k=prompt.dice))))
        else:
            game.play(scene, any_answer(prompt.question(), chance))


def begin(station):
    station.fight(*FIGHTERS, scene_id="fight")
    challenge = any_answer(station.opening(WYATT, RINGO), Random(0))
    station.game.start(challenge, {}, "duel")


def outcome(station):
    def scene(session):
        standing = session.scene
        while locked := standing.locked():
            standing = standing.play(TakeBack(locked[0])).scene
        topics = [getattr(each, "topic", "roll") for each in standing.prompts()]
        return standing.board(), set(map(sheet, standing.characters)), topics

    def sheet(character):
        held = {name: frozenset(getattr(character, name)) for name in ("cards", "items")}
        return replace(character, **held, messages=len(character.messages))

    return {
        "cast": [(sheet(each), station.cast.edition(each.id)) for each in station.cast.everyone()],
        "scenes": {name: scene(session) for name, session in station.game.sessions.items()},
        "statuses": [Status(station.game.mark(name).status) for name in ("fight", "duel")],
        "waiting": sorted(set(station.waiting())),
    }


def evening(station, chance, tally, correction):
    """Plays at random, and gives the deeds that were not undone."""
    deeds, actions, undoes = [], [], {}
    for _ in range(40):
        scene, luck = chance.choice(["fight", "fight", "duel"]), chance.random()
        if luck < 0.3 and actions:
            target = chance.choice(actions[-chance.choice([1, 3, 10]) :])
            try:
                actions.append(station.undo(target))
            except Refused:
                tally["refused"] += not station.is_undone(target)
            else:
                undoes[actions[-1].id] = target.id
                tally[target.entry.kind] += 1
            continue
        if luck < 0.6:
            deed = partial(play_on, chance.random(), scene)
        elif luck < 0.72:
            deed = ruling(chance, scene)
        elif luck < 0.78 and (waiting := station.waiting()):
            deed = partial(done, chance.choice(waiting))
        else:
            deed = correction(chance)
        with suppress(Refused):
            record = deed(station)
            deeds.append((record and record.id, deed))
            actions += [record] if record else []
    gone = set()
    for undo, target in reversed(undoes.items()):
        gone |= set() if undo in gone else {target}
    return [deed for record_id, deed in deeds if record_id not in gone]


def check_evening(folder, seed, tally, ruled):
    gm_event(folder / "with", settings=RULED_SETTINGS if ruled else SETTINGS)
    shutil.copytree(folder / "with", folder / "without")
    with closing(BareStation(folder / "with")) as station:
        begin(station)
        deeds = evening(station, Random(seed), tally, ruled_correction if ruled else correction)
        with_undos = outcome(station)
        station.restart()
        assert outcome(station) == with_undos, f"seed {seed}, after a restart"
    with closing(BareStation(folder / "without")) as station:
        begin(station)
        for deed in deeds:
            try:
                deed(station)
            except Refused as refusal:
                pytest.fail(f"seed {seed}: something rested on what was undone: {refusal}")
        assert outcome(station) == with_undos, f"seed {seed}"


def test_undoing_a_change_equals_never_having_made_it_or_is_refused(tmp_path):
    tally = Counter()
    for seed in range(EVENINGS):
        check_evening(tmp_path / str(seed), seed, tally, ruled=seed % 3 == 2)
    kinds = ("refused", "correction", "done", "undo", "undo_step", "overrule", "move")
    assert all(tally[kind] for kind in kinds), tally
