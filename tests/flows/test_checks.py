"""Ordinary checks, played on the keypads by the demo's cast."""

from rules.facts import Need


def test_a_check_with_support_and_a_bought_die(table):
    wyatt = table.scan("Wyatt")
    table.load_dice("000 ++0-- +")
    wyatt.choose("Roll a check", "Firearms", "React", "That is all")
    wyatt.choose("Roll", "Keep", "Roll", "Buy die")
    assert table.shows("+2 dice: React")
    assert table.shows("Wyatt succeeds Level 6: Ultimate")
    assert table.character("Wyatt").duel.pools.instinct == 3


def test_an_opposed_check_can_tie(table):
    wyatt, belle = table.scan("Wyatt"), table.scan("Belle").skip_notes()
    table.load_dice("+00 000")
    wyatt.choose("Roll a check", "Intimidate", "Belle")
    belle.choose("Oppose it", "Resist")
    for label in ("No support", "Roll", "Keep"):
        wyatt.choose(label)
        belle.choose(label)
    assert table.shows("A tie Both are at level 3.")


def test_a_transcendence_is_announced_and_reaches_the_gm(table):
    doc = table.scan("Doc").skip_notes()
    table.load_dice("+++")
    doc.choose("Roll a check", "Resist", "No support", "Roll")
    assert table.shows("A perfect roll")
    assert [each.need for _, each in table.station.journal.needs()] == [Need.TRANSCENDED]
