"""Each kind of contest through power cuts, undoing and overruling, and then in the records."""

import json
from contextlib import suppress
from random import Random

import pytest

from firmware_host.game.gm.steps import verdicts
from firmware_host.table.views import GiveNumber
from rules.facts import Need
from rules.gm.scenes import End, Overrule, Undo, UndoStep
from rules.scene import Refused
from tests.flows.test_debrief import debrief, words
from tests.support.builds import TWO_SEATS
from tests.support.contest_game import (
    BUTTONS,
    KEYPADS,
    PARTS,
    answer,
    as_the_gm,
    holding,
    manor,
    state_of,
)
from tests.support.crowd import Crowd, take_turn
from tests.support.preparing import standoff
from tests.support.seeds import seeds
from tests.support.served import Served

CARDS = holding(Ada="Ritual;Hex;Cosh", Bo="Knack;Duck;Ward", Cy="Shield")
LAPSE = "lapse"
# The parts of the game, and each step: who makes it, and their answers. Ada wins each.
EVENINGS = {
    "ratings": (["Knock Out"], ["Ada, Knock Out, Bo"]),
    "throws": (["Hands"], ["Ada, Hands, Bo", "Ada, Rock", "Bo, Rock", "Bo, Rock", "Ada, Paper"]),
    "helpers": (
        ["Feint"],
        [
            "Ada, Feint, With help, Bo",
            "Cy, Help",
            "Ada, Go on",
            "Ada, 2",
            "Cy, 0",
            "Bo, 0",
        ],
    ),
    "stakes": (["Bribe"], ["Ada, Bribe, Bo", "Bo, 2", "Ada, 3"]),
    "retests": (
        ["Traits"],
        [
            *("Ada, Traits, Bo", "Ada, Paper", "Bo, Rock", "Bo, Use, Knack"),
            *("Ada, Rock", "Bo, Scissors", LAPSE, "Ada, Hurt"),
        ],
    ),
    "reaction": (["Knock Out", "Dodge"], ["Ada, Knock Out, Bo", LAPSE]),
    "effort": (["Throttle"], ["Ada, Throttle, Bo", LAPSE, "Ada, Finish"]),
    "rounds": (
        ["Rounds"],
        ["Ada, Start", "Bo, Join", "Ada, Ready", "Ada, Jab", "Bo, Smash", "Ada, Do n", "Bo, Do n"],
    ),
}
EACH = pytest.mark.parametrize("name", EVENINGS)


def played(new_manor, name, after_each=lambda table: None):
    parts, steps = EVENINGS[name]
    cards = "Knack" if "Traits" in parts else "Duck" if "Dodge" in parts else ""
    table = new_manor(*parts, **holding(Bo=cards))
    table.scan("Bo")
    for step in steps:
        revision = table.station.journal.revision
        while step == LAPSE and table.station.journal.revision == revision:
            table.wait(3, step=3)
        if step != LAPSE:
            who, *answers = step.split(", ")
            player = table.player(who) if table.player(who).seat else table.scan(who)
            answer(player, answers)
        after_each(table)
    assert not table.station.game.sessions
    (mark,) = table.station.journal.recent_scenes(None)
    return table, mark.id


@EACH
def test_a_power_cut_after_every_step_changes_nothing(new_manor, name):
    (cut, one), (whole, other) = (
        played(new_manor, name, after_each) for after_each in (lambda t: t.restart(), lambda t: 0)
    )
    assert state_of(cut) == state_of(whole) and state_of(cut)["Bo"] != (0, [], 5)
    assert cut.station.journal.story(one) == whole.station.journal.story(other)


@EACH
def test_it_is_overruled_with_no_question_asked_again_and_undone_step_by_step(new_manor, name):
    table, scene = played(new_manor, name)
    game, unhurt = table.station.game, (0, [], 5)
    (verdict,) = verdicts(game, scene)
    assert verdict.label == "Bo wins"
    as_the_gm(table, Overrule(scene, verdict.id))
    assert state_of(table)["Bo"] == ((0, [], 3) if name == "stakes" else unhurt)
    # A new winner has to pick, and a fight goes on from the round that was overruled.
    assert bool(game.sessions) == (name in ("retests", "rounds"))
    if name != "retests":
        assert any("By a GM's ruling." in e.lines for e in table.station.journal.story(scene))
    with suppress(Refused):
        for _ in range(12):
            as_the_gm(table, UndoStep(scene))
    if game.sessions:
        as_the_gm(table, End(scene))
    table.restart()
    assert [*state_of(table).values()] == [unhurt] * 4 and not table.character("Bo").spent


@EACH
def test_a_last_step_can_be_made_again_once_the_clock_has_moved(new_manor, name):
    table, scene = played(new_manor, name)
    table.set_clock()
    ended = state_of(table), table.station.game.mark(scene)
    undoing = as_the_gm(table, UndoStep(scene)).record
    table.wait(2)
    as_the_gm(table, Undo(undoing.id))
    assert (state_of(table), table.station.game.mark(scene)) == ended
    assert not table.station.game.sessions


def test_the_debriefs_and_the_export_tell_it(new_manor):
    table, _ = played(new_manor, "stakes")
    public, for_gms = words(debrief(table.folder)), words(debrief(table.folder, "--gm"))
    assert "Ada tries Bribe on Bo. Ada wins" in public and "stakes 3" not in public
    assert "Ada stakes 3." in for_gms and "3 against 2" in for_gms
    export = json.loads(standoff("export", table.folder, "--json").out)
    assert "Ada tries Bribe on Bo. Ada wins" in [each["text"] for each in export["events"]]


def test_the_console_tells_overrules_and_undoes_it(tmp_path):
    with Served(manor(tmp_path / "event", "Knock Out")) as served:
        with served.turn:
            served.scan("Bo"), served.scan("Ada").choose("Knock Out", "Bo")
        gm = served.gm()
        (listed,) = gm("/gm/api/scenes")["scenes"]
        scene, page = listed["id"], f"/gm/api/scenes/{listed['id']}"
        assert "Ada tries Knock Out on Bo" in str(listed) and "3 against 2" in str(gm(page))
        ((verdict, label),) = gm(f"{page}/results")["results"][0]["verdicts"]
        gm.do("Overrule", scene=scene, verdict=verdict)
        assert label == "Bo wins" and served.character("Bo").is_up
        assert gm(f"{page}/last-step")["step"]["told"]
        gm.do("UndoStep", scene=scene)
        assert "against" not in str(gm(page)) and gm(page)["status"] == "over"


@pytest.mark.parametrize("seed", seeds(3))
def test_a_crowd_that_presses_anything_and_then_leaves_hangs_nothing(new_manor, seed):
    table = new_manor(*PARTS, build=[KEYPADS, BUTTONS, TWO_SEATS][seed % 3], **CARDS)
    chance, game = Random(seed), table.station.game
    mishaps = Crowd(table, seed, chaos=1)

    def anything(form):
        if isinstance(form, GiveNumber):
            return chance.randint(0, 3)
        ids = [each.id for each in form.choices]
        starts = [e for e in ids if e.split()[0] in ("contest", "melee", "join", "cards")]
        return chance.choice(starts or ids)

    for turn in range(150):
        held = [seat for seat in table.seats if table.station.holder(seat)]
        asked = [seat for seat in held if table.station.holder(seat) in game.duties()]
        if turn % 50 == 0:
            mishaps.mend_everyone()
        if len(held) < 2 or chance.random() < 0.1:
            table.scan(chance.choice(["Ada", "Bo", "Cy", "Di"]))
        elif chance.random() < 0.15:
            mishaps.step()
        else:
            take_turn(table, chance.choice(asked * 3 + held), anything)
    assert table.station.journal.recent_scenes(None)
    table.restart()
    table.wait(1500, step=30)
    assert not table.station.game.sessions
    assert Need.FAULT not in [need.need for _, need in table.station.journal.needs()]
