"""Stations play apart and swap records at random. Any order of arrival gives one game."""

from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware_host.journal.cast import Cast
from firmware_host.journal.format import encode_record
from firmware_host.journal.history import History
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import Entry, Record, Status
from rules import facts
from rules.cards import Card, Item
from rules.character import Character
from rules.duel_sheet import DuelSheet, Effect, Pool, Pools
from rules.facts import NOBODY, GmNeeded, ItemMoved, Need
from rules.scene import Beat
from tests.support.journals import (
    ANNIE,
    BART,
    CORA,
    bodies_of,
    corrections,
    deliver,
    mark,
    small_event,
    wound,
)

GUN = Item("Six-gun", id=f"{ANNIE}/Six-gun/1")
IN_MEMORY = "/dev/shm" if Path("/dev/shm").is_dir() else None
SHEET = DuelSheet(Pools(3, 3, 3), Pools(3, 3, 3))

who = st.sampled_from([ANNIE, BART, "900"])
amount = st.integers(-5, 5)
pool = st.sampled_from(Pool)
walk_in = st.builds(Character, st.just("900"), st.sampled_from("XY"), duel=st.just(SHEET))
fact = st.one_of(
    st.builds(facts.WoundsChanged, who, amount, st.just(4)),
    st.builds(facts.Died, who) | st.builds(facts.Revived, who),
    st.builds(facts.ChipsChanged, who, amount),
    st.builds(facts.CardGiven, who, st.just(Card("Dodge"))),
    st.builds(facts.CardTaken, who, st.just("Dodge")),
    st.builds(ItemMoved, who | st.just(NOBODY), st.just(GUN)),
    st.builds(facts.Harmed, who, pool, st.integers(1, 4)),
    st.builds(facts.HarmHealed, who, st.integers(1, 4)),
    st.builds(facts.PoolChanged, who, pool, amount),
    st.builds(facts.EffectSet, who, st.builds(Effect, st.just("Shaken"), st.integers(0, 2))),
    st.builds(facts.XpChanged, who, amount),
    st.builds(facts.EnvelopeOpened, who, st.sampled_from("AB")),
    st.builds(facts.BadgeReissued, who, st.integers(1, 3)),
    st.builds(facts.Arrived, st.just("900"), walk_in),
    st.builds(GmNeeded, who, st.just(Need.CALL), st.just("Help")),
)
entry = st.builds(
    Entry,
    st.lists(fact, min_size=1, max_size=3).map(tuple),
    st.tuples(st.builds(Beat, st.sampled_from("abc"))),
    st.none() | st.builds(mark, st.sampled_from("st"), st.sampled_from(Status)),
    st.sampled_from(["", "By a GM"]),
)
deed = st.tuples(st.integers(0, 2), entry | st.sampled_from(["hear", "undo", "dismiss"]))


def game(journal, cast):
    return (
        cast.everyone(),
        [cast.edition(each) for each in (ANNIE, BART, "900")],
        History.needs(journal),  # without those that are one station's own
        corrections(journal),
        [(scene, journal.story(scene.id)) for scene in journal.recent_scenes(9)],
    )


def journals(stack, folder, *names):
    return [stack.enter_context(closing(Journal(small_event(folder / n), n))) for n in names]


@settings(max_examples=60)
@given(st.lists(deed, min_size=10, max_size=30), st.randoms(use_true_random=True))
def test_merge_order_does_not_matter(deeds, chance):
    with TemporaryDirectory(dir=IN_MEMORY) as folder, ExitStack() as stack:
        *stations, newcomer = journals(stack, Path(folder), "A", "B", "C", "New")
        casts = [Cast(each.event, each) for each in stations]
        undoable = []
        for number, what in deeds:
            journal = stations[number]
            if isinstance(what, Entry):
                undoable.append(journal.append(what).id)
            elif what == "hear":
                bodies = bodies_of(chance.choice(stations))
                deliver(journal, [body for body in bodies if chance.random() < 0.7])
            elif what == "undo" and undoable:
                journal.append(Entry(undoes=(chance.choice(undoable),)))
            elif what == "dismiss" and journal.needs():
                dismissal = Entry(dismisses=(chance.choice(journal.needs())[0],))
                undoable.append(journal.append(dismissal).id)
            casts[number].everyone()  # fills the cache, which must not go stale
        everything = [body for each in stations for body in bodies_of(each)]
        for journal in (*stations, newcomer):
            deliver(journal, chance.sample(everything * 2, 2 * len(everything)))
        expected = game(newcomer, Cast(newcomer.event, newcomer))
        for journal, cast in zip(stations, casts, strict=True):
            assert game(journal, cast) == expected
            assert sorted(bodies_of(journal)) == sorted(set(everything))
        assert sum(item.id == GUN.id for each in expected[0] for item in each.items) <= 1


@pytest.fixture
def three(tmp_path):
    with ExitStack() as stack:
        yield journals(stack, tmp_path, "Saloon", "Jail", "Mine")


def meet(*stations):
    everything = [body for each in stations for body in bodies_of(each)]
    for journal in stations:
        deliver(journal, everything)


def notices(journal):
    return [need.text for _, need in journal.needs() if need.need is Need.CONFLICT]


@pytest.mark.parametrize(("before", "each_side", "after"), [(0, (1, 1), 4), (3, (-2,), 0)])
def test_both_sides_of_a_split_count_and_are_flagged_once(three, before, each_side, after):
    saloon, jail, _ = three
    saloon.append(wound(ANNIE, before))
    meet(saloon, jail)
    for amount in each_side:
        saloon.append(wound(ANNIE, amount))
        jail.append(wound(ANNIE, amount))
    meet(saloon, jail)
    for journal in (saloon, jail):
        assert Cast(journal.event, journal).get(ANNIE).wounds == after
        assert notices(journal) == [
            "Annie was hurt or healed at Jail and at Saloon while they were out of touch."
            " All of it counts."
        ]


def test_an_item_given_twice_has_one_holder(three):
    saloon, jail, _ = three
    saloon.append(Entry(facts=(ItemMoved(BART, GUN, ANNIE),)))
    jail.append(Entry())
    jail.append(Entry(facts=(ItemMoved(CORA, GUN, ANNIE),)))
    assert deliver(saloon, bodies_of(jail)).characters == {ANNIE, BART, CORA}
    assert [each.id for each in Cast(saloon.event, saloon).everyone() if each.items] == [CORA]
    ((_, need),) = saloon.needs()
    assert need.who == CORA and need.text.startswith("One Six-gun was moved at Jail and at Saloon")


def test_taking_turns_or_changing_different_things_is_no_conflict(three):
    saloon, jail, _ = three
    for journal in (saloon, jail, saloon):
        journal.append(wound(ANNIE, 1))
        meet(saloon, jail)
    saloon.append(wound(ANNIE, -1))
    jail.append(Entry(facts=(facts.ChipsChanged(ANNIE, 1),)))
    meet(saloon, jail)
    assert notices(saloon) == notices(jail) == []


def test_a_dismissed_conflict_is_gone_everywhere_until_a_third_side_turns_up(three):
    saloon, jail, mine = three
    for journal in three:
        journal.append(wound(ANNIE, 1))
    meet(saloon, jail)
    saloon.append(Entry(dismisses=(saloon.needs()[0][0],)))
    jail.append(wound(ANNIE, -1))
    meet(saloon, jail)
    assert notices(saloon) == notices(jail) == []
    meet(*three)
    (notice,) = notices(mine)
    assert "at Jail and at Mine and at Saloon" in notice


def test_format_1_names_no_step_and_its_restarts_are_one_branch(three):
    """It played on through a restart, while a later version went on from a backup of step 1."""
    saloon, jail, _ = three

    def step(origin, sequence, counter, amount, continues=""):
        entry = Entry(wound(ANNIE, amount).facts, scene=mark("s"))
        record = Record(origin * 16, sequence, counter, "Old", entry, continues=continues)
        return encode_record(record, saloon.event)

    old = [step("a", 1, 1, 0), step("a", 2, 2, 1), step("c", 1, 3, 1), step("c", 2, 4, 1)]
    restored = [step("b", 1, 2, -1, f"{'a' * 16}.1"), step("b", 2, 3, 4)]
    for journal, bodies in ((saloon, old + restored), (jail, (old + restored)[::-1])):
        for body in bodies:
            deliver(journal, [body])
        assert Cast(journal.event, journal).get(ANNIE).wounds == 3
