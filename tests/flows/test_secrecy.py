"""Two evenings that differ only in one player's secrets look the same to everyone else."""

import logging
from random import Random

import pytest

from firmware_host.table.views import Mode
from tests.support.builds import FOUR_BUTTON_SEATS, TWO_SEATS, expander_seats
from tests.support.card_fights import rulebook
from tests.support.random_cards import random_cards
from tests.support.seeds import seeds

UNSHOWN = ["Dodge", "Extra Tough", "X-Ray Vision", "Pickpocket", "Silver Tongue", "Quick-draw"]
BUZZER = "[buzzer]\npin = 10\n"


def evening(new_table, caplog, public_seed, secret_seed):
    """Plays up to the reveal, and gives everything that anyone but Ada could observe."""
    public, secret = Random(public_seed), Random(secret_seed)
    chips = secret.randint(0, 14)
    cards = secret.sample(UNSHOWN, secret.randint(0, 4))
    roster = (
        "Name,Badge,Chips,Cards,Items,Envelopes\n"
        f"Ada,{public.choice([1, 5])},{chips},{';'.join(['Brawling', *cards])},"
        f"{secret.choice(['', 'Six-gun', 'Whiskey'])},{secret.choice(['', 'The Telegram'])}\n"
        "Bart,2,4,Brawling;Dodge,,\nCora,3,4,Dodge,,\n"
    )
    build = public.choice([expander_seats(4), FOUR_BUTTON_SEATS])
    table = new_table(BUZZER + build, roster=roster, seed=public_seed)
    caplog.clear()
    seen = []

    def look():
        """At the same moment in both evenings, however long Ada took."""
        table.wait(30 - table.clock() % 30, step=3)
        others = [place for place in table.history if place != ada.seat]
        seen.append([table.wires.picture(place).tobytes() for place in others])

    ada, bart, cora = table.scan("Ada").skip_notes(), table.scan("Bart"), table.scan("Cora")
    ada.choose("Start a fight")
    bart.choose("Join")
    cora.choose("Join")
    ada.choose("Ready")
    attacking = public.random() < 0.5
    plans = {ada: ("Strike", "Bart") if attacking else ("Do nothing",), cora: ("Do nothing",)}
    plans[bart] = ("Do nothing",) if attacking else ("Strike", "Ada")
    for player in sorted(plans, key=lambda each: int(each.id)):
        player.choose(*plans[player])
    look()
    bart.press("B" if build != FOUR_BUTTON_SEATS else "down")
    table.forget()
    most = chips if attacking or "Dodge" in cards else 0
    if secret.random() < 0.5:
        ada.menu("My sheet").read()
        ada.press("*")
    if most % 10 != 9 and secret.random() < 0.5:
        ada.bid(most + 1)
    ada.bid(secret.randint(0, most))
    look()
    if public.random() < 0.5:
        table.scan("GM").choose("Undo", "Ada", "Undo it").press("*")
        look()
        ada.bid(secret.randint(0, most))
    look()
    texts = {place: texts for place, texts in table.history.items() if place != ada.seat}
    (scene,) = table.station.game.sessions
    shared = [(r.entry.facts, r.entry.story) for r in table.station.journal.scene_records(scene)]
    report = table.station.report()
    observed = (
        texts,
        seen,
        caplog.messages[:],
        shared,
        report.scenes[0].lines,
        len(table.wires.beeps),
    )
    return observed, (roster, table.history[ada.seat])


@pytest.mark.parametrize("seed", range(10))
def test_a_bid_an_unshown_card_or_a_chip_total_reaches_nobody_else(new_table, caplog, seed):
    caplog.set_level(logging.DEBUG, logger="firmware_host")
    one, ones_secrets = evening(new_table, caplog, seed, 100 + seed)
    other, others_secrets = evening(new_table, caplog, seed, 200 + seed)
    assert ones_secrets != others_secrets
    assert one == other
    assert any("Declared" in line for line in one[2])


def test_passed_panels_go_round_the_same_way_whatever_the_secrets(new_table):
    def passes(chips, cards, dodge):
        roster = f"Name,Badge,Chips,Cards\nAda,1,{chips},{cards}\nBart,2,4,Brawling\nCora,3,4,Dodge"
        table = new_table(TWO_SEATS, roster=roster)
        bart, ada, cora = table.start_fight("Bart", "Ada", "Cora")
        ada.choose("Do nothing")
        bart.choose("Strike", "Several", "Ada", "Cora", "That is all")
        cora.choose("Do nothing")
        bart.bid(1).bid(1)
        ada.bid(dodge)
        return [[t for t in texts if "[Ada]" not in t] for texts in table.history.values()]

    assert passes(0, "Grab", 0) == passes(9, "Dodge;Extra Tough", 7)


def evening_with_random_cards(new_table, caplog, seed, with_secrets):
    """Ada looks through her things, and is attacked. Gives what others saw up to the reveal."""
    made, chance = random_cards(seed), Random(seed)
    things = made.toml.split("\n", 1)[1]
    book = rulebook(things)
    # What has already taken effect in public is no secret any more.
    held = [
        [t.name for t in kind if t.rules and all(map(waits_for_the_reveal, t.rules))]
        for kind in (book.cards, book.items, [c for c in book.conditions if not c.obvious])
    ]
    secrets = ",".join(";".join(names) for names in held) + f",{chance.randint(3, 9)},7"
    roster = (
        "Name,Badge,Chips,Cards,Items,Conditions,Mana,Doom\n"
        f"Ada,1,4,{secrets if with_secrets else ''}\nBart,2,4,Brawling\nCora,3,4,Dodge"
    )
    table = new_table(BUZZER + expander_seats(4), roster=roster, seed=seed, things=things)
    table.set_clock()
    caplog.clear()
    ada, bart, cora = table.scan("Ada"), table.scan("Bart"), table.scan("Cora")
    for page in ("Use a card", "Items"):
        ada.choose(page).press("*")
    ada.choose("My sheet").read()
    table.wait(80 - table.clock(), step=80)
    bart.scan().choose("Start a fight")
    if ada.scan().ready().mode is Mode.NOTE:  # A condition of hers has run out.
        ada.read()
    ada.choose("Join")
    cora.scan().choose("Join")
    bart.choose("Ready")
    ada.choose("Do nothing")
    bart.choose("Strike", "Ada")
    cora.choose("Do nothing")
    if ada.ready().mode is Mode.NOTE:
        ada.read()
    ada.bid(0)
    texts = {place: texts for place, texts in table.history.items() if place != ada.seat}
    observed = texts, caplog.messages[:], table.station.report().scenes[0].lines
    return (*observed, len(table.wires.beeps)), table.history[ada.seat]


def waits_for_the_reveal(rule):
    """A standing rule for other people has to work on their menus at once."""
    if rule.when == "always":
        return rule.to in ("self", "other")
    return rule.when not in ("fight_start", "meets", "sees", "minute", "every", "ended")


@pytest.mark.parametrize("seed", seeds(3))
def test_random_cards_that_have_not_fired_reach_nobody_else(new_table, caplog, seed):
    caplog.set_level(logging.DEBUG, logger="firmware_host")
    one, ones_own = evening_with_random_cards(new_table, caplog, seed, True)
    other, others_own = evening_with_random_cards(new_table, caplog, seed, False)
    assert ones_own != others_own
    assert one == other
