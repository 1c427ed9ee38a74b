"""Two things at once: somebody else's act lands while a player is in the middle of their own."""

from firmware_host.game.needs import open_needs
from rules.gm.health import Wounds
from rules.scene import Remove
from tests.support.builds import TWO_SEATS


def at_the_bid(table, attacker="Annie", target="Priscilla"):
    players = table.start_fight(attacker, target)
    for player in sorted(players, key=lambda each: int(each.id)):
        player.choose(*(("Shoot", target) if player is players[0] else ("Do nothing",)))
    return [player.ready() for player in players]


def test_a_key_does_not_pick_an_option_that_has_just_slid_under_it(table):
    wyatt, _, _ = table.scan("Wyatt"), table.scan("Sherry"), table.scan("Jebediah")
    assert wyatt.choose("Items", "Six-gun", "Give").options == ["Sherry", "Jebediah"]
    table.player("Sherry").press("*")
    table.press(wyatt.seat, "1", unread=True)
    assert "screen changed" in wyatt.text and len(table.character("Wyatt").items) == 2
    wyatt.choose("Jebediah")
    assert len(table.character("Jebediah").items) == 2


def test_a_late_yes_does_not_go_to_whoever_is_left_on_a_list(table):
    wyatt, sherry, _ = table.scan("Wyatt"), table.scan("Sherry"), table.scan("Jebediah")
    wyatt.choose("Items", "Six-gun", "Give").press("1")
    sherry.press("*")
    table.wait(2)
    assert "1 Jebediah" in wyatt.press("#").text and len(table.character("Wyatt").items) == 2


def test_a_key_whose_option_stayed_put_is_not_held_up(table):
    wyatt, _, _ = table.scan("Wyatt"), table.scan("Sherry"), table.scan("Annie")
    wyatt.choose("Items", "Six-gun", "Give")
    table.wait(1)
    table.scan("Jebediah")
    table.press(wyatt.seat, "1", "#", unread=True)
    assert len(table.character("Sherry").items) == 1


def test_the_menu_closes_with_the_question_that_it_belonged_to(table):
    annie, priscilla = at_the_bid(table)
    assert "Abort this attack" in annie.press("*").options
    table.ask(lambda station: station.game.play(*station.game.sessions, Remove(priscilla.id)))
    assert "Menu" not in annie.text


def test_news_neither_covers_a_half_typed_bid_nor_eats_a_digit(new_table):
    table = new_table(roster="Name,Badge,Chips,Cards\nAda,1,20,Dodge\nBart,2,9,Firearms\nCora,3,1,")
    bart, ada = at_the_bid(table, "Bart", "Ada")
    ada.press("1")
    table.scan("Cora").choose("Join")
    ada.press("2", "#")
    assert "Press # to move on" in bart.press("1").text
    bart.bid(5)
    assert table.shows("Bid 5 Dodge 12") and table.showed("Cora joins", ada.seat)


def test_an_undo_across_a_newcomers_arrival_unlocks_what_was_revealed(table):
    annie, priscilla = at_the_bid(table)
    priscilla.bid(1)
    table.scan("Sherry").choose("Join")
    annie.bid(2)
    gm = table.scan("GM").choose("Undo", "Annie", "Undo it")
    assert priscilla.sees("You risk") and table.player("Sherry").sees("Annie")
    gm.choose("Undo", "Annie", "Undo it").choose("Undo", "Annie", "Undo it")
    assert annie.sees("Your move")


def test_a_private_change_leaves_sealed_bids_alone(table):
    doc, jebediah = reversed(at_the_bid(table, "Jebediah", "Doc"))
    jebediah.bid(2)
    table.restart()
    table.scan("Doc").menu("Envelopes", "Sealed", "Open it").read()
    doc.menu("Call a GM").bid(1)
    assert table.shows("Bid 2 Dodge 1")


def test_chips_that_dodged_cannot_pay_for_a_card_in_the_same_round(table):
    doc, annie, jebediah = table.start_fight("Doc", "Annie", "Jebediah")
    doc.choose("Do nothing")
    jebediah.choose("Shoot", "Annie")
    annie.choose("Strike", "Doc").bid(0)
    doc.bid(3)
    assert doc.menu("Use a card", "Sawbones").text.count("Not enough chips")


def test_an_absent_players_sheet_takes_a_scan(table):
    annie, priscilla = at_the_bid(table)
    annie.bid(0)
    table.wait(95, step=5)
    table.read_results()
    assert "Scan your badge" in priscilla.press("*").text and not table.showed("Chips: 3")


def test_a_cards_target_reads_it_once_a_panel_comes_to_them(new_table):
    table = new_table(TWO_SEATS)
    zoe, sherry = table.scan("Madame Zoë").skip_notes(), table.scan("Sherry")
    annie = table.scan("Annie")
    zoe.choose("Use a card", "X-Ray", "Annie")
    sherry.press("*")
    assert "uses X-Ray Vision" in annie.ready().scan().read()


def test_an_overrule_is_refused_where_it_could_cancel_a_later_healing(table):
    annie, priscilla = at_the_bid(table)
    annie.bid(2)
    priscilla.bid(0)
    table.correct(Wounds(priscilla.id, 1, less=True))
    gm = table.scan("GM").choose("Overrule", "Annie", "Annie")
    assert "Undo this later change first: Priscilla heals 1 wound" in gm.read()


def test_someone_who_falls_again_is_in_the_gms_queue_once(table):
    annie, priscilla = at_the_bid(table)
    for _ in range(3):
        annie.bid(2)
        priscilla.bid(0)
        assert len(open_needs(table.station.journal, table.station.cast)) == 1
        table.correct(Wounds(priscilla.id, 4, less=True))
        priscilla.choose("Do nothing")
        annie.choose("Same as last")


def test_a_player_who_took_over_from_a_gm_keeps_their_place_after_a_restart(table):
    annie = table.scan("Annie").choose("Start a fight")
    table.scan("GM").choose("Fights", "Annie", "Add someone", "By name", "Priscilla", "Join")
    annie.choose("Ready")
    priscilla = table.scan("Priscilla")
    table.restart()
    assert priscilla.sees("Your move")
