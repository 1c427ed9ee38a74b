import weakref
from dataclasses import replace

from msgspec import structs

from firmware_host.journal.cast import Cast, read_cast
from firmware_host.journal.records import Entry
from rules.cards import Card, Item
from rules.character import Character, Role
from rules.facts import NOBODY, Arrived, BadgeReissued, CardGiven, ItemMoved
from tests.support.journals import ANNIE, BART, CORA, wound


def carriers(cast, item):
    return [each.id for each in cast.everyone() if item.id in [i.id for i in each.items]]


def test_facts_are_clamped_at_each_step(journal):
    cast = Cast(journal.event, journal)
    for amount in (-3, 9, -1):
        journal.append(wound(ANNIE, amount))
    assert (cast.get(ANNIE).wounds, cast.get(ANNIE).is_up) == (3, True)
    assert cast.get("404") is None


def test_an_item_is_where_its_last_move_put_it(journal):
    cast = Cast(journal.event, journal)
    (gun,) = cast.get(ANNIE).items
    journal.append(Entry(facts=(ItemMoved(BART, gun, ANNIE),)))
    assert carriers(cast, gun) == [BART]
    stolen = journal.append(Entry(facts=(ItemMoved(CORA, gun),)))
    assert carriers(cast, gun) == [CORA]
    journal.append(Entry(undoes=(stolen.id,)))
    assert carriers(cast, gun) == [BART]
    journal.append(Entry(facts=(ItemMoved(NOBODY, gun, BART),)))
    assert carriers(cast, gun) == []


def test_cards_and_items_follow_the_present_definition(journal):
    old_gun, relic = Item("Six-gun", wounds=1, id="a", hidden=True), Item("Relic", "Old", id="b")
    facts = (CardGiven(BART, Card("Extra Tough")), ItemMoved(BART, old_gun), ItemMoved(BART, relic))
    journal.append(Entry(facts=facts))
    bart = Cast(journal.event, journal).get(BART)
    assert bart.wound_limit == 5
    assert (bart.items[0].wounds, bart.items[0].id, bart.items[0].hidden) == (4, "a", True)
    assert bart.items[1] == relic


def test_walk_ins_join_the_cast_and_extras_do_not(journal):
    cast = Cast(journal.event, journal)
    assert cast.get("900") is None
    drifter, bandit = Character("900", "Drifter"), Character("x1", "Bandit 1", role=Role.EXTRA)
    arrival = journal.append(Entry(facts=(Arrived("900", drifter), Arrived("x1", bandit))))
    journal.append(wound("900", 1))
    assert cast.get("x1") == bandit
    assert cast.everyone()[3:] == [replace(drifter, wounds=1)]
    journal.append(Entry(undoes=(arrival.id,)))
    assert cast.everyone()[3:] == []


def test_a_walk_in_put_on_the_roster_keeps_their_wounds(journal):
    journal.append(Entry(facts=(Arrived("900", Character("900", "Drifter")),)))
    journal.append(wound("900", 1))
    event = structs.replace(journal.event, cast={"900": Character("900", "Shane")})
    assert Cast(event, journal).everyone() == [Character("900", "Shane", wounds=1)]


def test_the_higher_edition_counts(journal):
    cast = Cast(structs.replace(journal.event, editions={ANNIE: 3, BART: 1}), journal)
    journal.append(Entry(facts=(BadgeReissued(ANNIE, 2), BadgeReissued(BART, 2))))
    assert (cast.edition(ANNIE), cast.edition(BART)) == (3, 2)


def test_the_cast_can_be_read_beside_a_running_station(journal):
    journal.append(wound(ANNIE, 1))
    with journal.transaction():
        journal.append(wound(ANNIE, 1))
        with read_cast(journal.event) as cast:
            assert cast.get(ANNIE).wounds == 1


def test_reading_the_cast_makes_no_journal(event):
    with read_cast(event) as cast:
        assert cast.everyone() == list(event.cast.values())
    assert not list(event.folder.glob("journal*"))


def test_extras_of_long_ago_are_let_go_and_can_still_be_read(journal):
    cast = Cast(journal.event, journal)
    gang = [Character(f"x{n}", f"Bandit {n}", role=Role.EXTRA) for n in range(60)]
    journal.append(Entry(facts=tuple(Arrived(each.id, each) for each in gang)))
    first = weakref.ref(cast.get("x0"))
    assert [cast.get(each.id).name for each in gang] == [each.name for each in gang]
    assert first() is None and cast.get("x0").name == "Bandit 0"
