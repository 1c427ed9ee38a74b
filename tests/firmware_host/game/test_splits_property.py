"""On random casts and cards: a merge makes and loses nothing, and undos commute."""

import shutil
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from random import Random
from unittest.mock import patch

from firmware_host.game import needs
from rules.chips.corrections import Chips
from rules.engine import handling, outside
from rules.engine.thing_facts import Paid, UsesSpent
from rules.facts import NOBODY, ItemMoved
from rules.gm.calls import Settle
from rules.gm.cards import GiveCard, OpenEnvelope, TakeCard
from rules.gm.health import Kill, Wounds
from rules.gm.items import DestroyItem, GiveItem
from rules.gm.things import ChangeStat, GiveCondition, Way
from rules.scene import Refused
from tests.support.gm_game import BareStation
from tests.support.journals import small_event
from tests.support.random_cards import STATS, random_cards

SEEDS = 5
NAMES = {"1": "Ada", "2": "Bo", "3": "Cy"}
# No random rule names these, so all that happens to them can be accounted for.
MONEY = """
[stats.Coins]
default = 10
transferable = true
[cards.Pickpocket]
rules = [{ when = "used", do = "take", what = "Coins", amount = 7 }]
[items.Wand]
uses = 3
rules = [{ when = "used", do = "tell", text = "Sparks." }]
"""


def random_event(folder, seed):
    chance, cards = Random(seed), random_cards(seed, names=NAMES.values())
    rows = ["Name,Badge,Chips,Cards,Items,Conditions,Envelopes"]
    for badge, name in NAMES.items():
        held = cards.holdings(chance)
        held["cards"].append("Pickpocket")
        held["items"].append("Wand")
        rows.append(",".join((name, badge, "5", *("; ".join(each) for each in held.values()))))
    small_event(folder, "\n".join(rows), settings=cards.toml + MONEY)
    return cards


def deed(chance, station):
    """Something that a player could try now, as a function of a station."""
    who, other = chance.sample(sorted(NAMES), 2)
    things, items = outside.usable(station[who]), station[who].items
    ways = [(handling.pay, "Coins", chance.randint(1, 10), who, other)] * 2
    ways += [(outside.use, who, chance.choice(things), other)] * 4 if things else []
    ways += [(handling.give, who, chance.choice(items), other)] * 2 if items else []
    return partial(play, *chance.choice(ways))


def play(*action_and_station):
    action, *arguments, station = action_and_station
    result = action(station.game.rules.setting(NAMES), *arguments)
    station.game.store(result.facts)


def change(chance, station, cards):
    pick, who = chance.choice, chance.choice("11112")
    return pick(
        [
            *(Wounds(who, chance.randint(1, 3), pick([False, False, True])), Chips(who), Kill(who)),
            *[ChangeStat(who, pick([*STATS, "Coins"]), chance.randint(1, 3), pick(list(Way)))] * 3,
            *(GiveCard(who, pick(cards.cards)), TakeCard(who, pick(cards.cards))),
            *(GiveItem(who, pick(cards.items)), GiveCondition(who, pick(cards.conditions))),
            OpenEnvelope(who, pick(cards.envelopes)),
            *(DestroyItem(who, item.id) for item in station[who].items[:1]),
        ]
    )


def check_it_adds_up(station, tally):
    cast = station.cast.everyone()
    facts = [f for each in station.journal.select("FROM records") for f in each.entry.facts]
    assert sum(each.number("Coins") for each in cast) == 30
    told = " ".join(station.waiting())
    for debtor in (each for each in cast if each.number("Coins") < 0):
        assert f"{debtor.name} owes {-debtor.number('Coins')} Coins" in told
        tally["debts"] += 1

    found = [item for each in cast for item in each.items]
    found += [left.item for left in station.cast.left_behind()]
    moves = [each for each in facts if isinstance(each, ItemMoved)]
    ever = {*station.event.items, *(move.item.id for move in moves)}
    destroyed = {move.item.id for move in moves if move.who == NOBODY}
    assert len({item.id for item in found}) == len(found)
    assert ever - destroyed <= {item.id for item in found} <= ever
    for wand in (item for item in found if item.name == "Wand"):
        uses = [f for f in facts if isinstance(f, UsesSpent) and f.item == wand.id]
        assert wand.spent == sum(each.uses for each in uses)
        tally["wands used by two"] += len({each.who for each in uses}) > 1
    tally["payments"] += sum(isinstance(each, Paid) for each in facts)


def check_the_kept_queue(station, tally):
    """It is what would be worked out afresh, and reads no record while nothing changes."""
    journal, cast = station.journal, station.cast
    kept = needs.alike(journal, cast)
    journal.forget_what_is_kept()
    assert kept == needs.alike(journal, cast)
    with patch.object(journal, "record", side_effect=AssertionError):
        for ids in needs.alike(journal, cast).values():
            needs.ways_to_settle(ids, journal, cast)
            tally["conflicts kept"] += ids[0].startswith("conflict")


def test_after_any_split_money_items_and_uses_add_up(tmp_path):
    tally = Counter()
    for seed in range(SEEDS):
        chance, here, there = Random(seed), tmp_path / f"{seed}a", tmp_path / f"{seed}b"
        random_event(here, seed)
        shutil.copytree(here, there)
        with closing(BareStation(here)) as saloon, closing(BareStation(there, "Jail")) as jail:
            saloon.journal.origin, jail.journal.origin = "0" * 16, "f" * 16
            for _ in range(3):
                for station in chance.choices((saloon, jail), k=14):
                    with suppress(Refused):
                        deed(chance, station)(station)
                    check_the_kept_queue(station, tally)
                saloon.hears(jail)
                jail.hears(saloon)
                check_the_kept_queue(jail, tally)
                assert saloon.cast.everyone() == jail.cast.everyone(), seed
                check_it_adds_up(jail, tally)
                for ids in needs.alike(jail.journal, jail.cast).values():
                    ways = needs.ways_to_settle(ids, jail.journal, jail.cast)
                    if fair := [way for way in ways if not way.what.startswith("Let")]:
                        jail.do(Settle(ids, chance.choice(fair).what))
                        tally["settled"] += 1
                check_it_adds_up(jail, tally)
    assert all(
        tally[each] for each in ("debts", "wands used by two", "settled", "conflicts kept")
    ), tally


def sheets(station):
    """Without the ids that each playing draws afresh, or what only counts rolls and news."""

    def sheet(each):
        items = sorted((item.name, item.spent, item.hidden) for item in each.items)
        held = {key: set(getattr(each, key)) for key in ("cards", "conditions", "envelopes")}
        loans = len(each.chips_in_use)
        return replace(each, **held, items=items, chips_in_use=loans, messages=(), noted=())

    return [sheet(each) for each in station.cast.everyone()]


def test_changes_that_can_both_be_undone_are_undone_in_either_order(tmp_path):
    """The first goes from under the second, and leaves what the second alone would have."""
    tally = Counter()
    for seed in range(2 * SEEDS):
        chance, cards = Random(seed), random_event(tmp_path / str(seed), seed)
        with closing(BareStation(tmp_path / str(seed))) as station:
            for _ in range(16):
                before, made = sheets(station), []
                changes = [change(chance, station, cards) for _ in range(2)]
                with suppress(Refused):
                    made += map(station.do, changes)
                if len(made) == 2:
                    try:
                        station.undo(made[0])
                    except Refused:
                        tally["refused"] += 1
                    else:
                        left = sheets(station)
                        station.undo(made[1])
                        assert sheets(station) == before, (seed, changes)
                        made = [station.do(changes[1])]
                        assert sheets(station) == left, (seed, changes)
                        tally["undone"] += 1
                for record in reversed(made):
                    station.undo(record)
                assert sheets(station) == before, (seed, changes)
    assert tally["undone"] > 5 * tally["refused"] > 0, tally


def test_a_change_that_is_undone_from_under_play_leaves_that_play_alone(tmp_path):
    tally = Counter()
    for seed in range(3 * SEEDS):
        chance, here, there = Random(seed), tmp_path / f"{seed}a", tmp_path / f"{seed}b"
        cards = random_event(here, seed)
        shutil.copytree(here, there)
        with closing(BareStation(here)) as station, closing(BareStation(there)) as never:
            for _ in range(8):
                with suppress(Refused):
                    made, action = station.do(change(chance, station, cards)), None
                    with suppress(Refused):
                        (tried := deed(chance, never))(station)
                        action = tried
                    try:
                        station.undo(made)
                    except Refused:
                        tally["refused"] += 1
                        break
                    if action:
                        with suppress(Refused):
                            action(never)
                        assert sheets(station) == sheets(never), (seed, made.entry, action)
                        tally["undone"] += 1
                        if any(
                            i.id not in never.event.items for w in NAMES for i in never[w].items
                        ):
                            break  # A new item has another id at each.
    assert tally["undone"] > 3 * tally["refused"] > 0, tally
