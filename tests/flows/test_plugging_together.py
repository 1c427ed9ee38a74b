"""A station that finds its own parts, and pads that come and go."""

from contextlib import closing

import pytest

from firmware_host.devices.virtual.usb import KEYBOARD_MODEL, VirtualPad
from firmware_host.inputs import TABLE, Part
from tests.support import hands
from tests.support.builder import reference
from tests.support.builds import MULTIPLEXER, expander_seats
from tests.support.plugs import add_a_screen, asked_key, move_pad, pair, plugged
from tests.support.served import Served
from tests.support.table import annie_strikes, demo_event, flat, play_worked_example
from tests.support.unattended import Unattended, pack_of, put_stick


@pytest.fixture
def box(new_table):
    def make(seats=2, paired=True, ports=8, also=lambda wires: None):
        def prepare(wires):
            plugged(seats, paired, ports)(wires)
            also(wires)

        return new_table(reference("plug-together"), prepare=prepare)

    return make


def says(table, place):
    return flat(table.text(place))


def health(table):
    return {each.name: each.state for each in table.station.status.health() if each.cure}


def typed(player):
    return hands.field(player.screen).typed


@pytest.mark.parametrize(("seats", "ports"), [(2, 4), (4, 4), (8, 8)])
def test_a_new_box_asks_for_each_pad_and_remembers_them(box, seats, ports):
    table = box(seats, paired=False, ports=ports)
    for _ in range(seats):
        pair(table, max(seat for seat in table.seats if asked_key(table, seat)))
    table.restart()
    assert all("Scan your badge" in says(table, seat) for seat in range(1, seats + 1))
    assert health(table) == {}
    table.press(seats, "enter")
    assert ["Scan your badge" in says(table, seat) for seat in (1, seats)] == [True, False]


def test_a_scan_before_any_pad_is_paired_is_told_what_to_do(box):
    table = box(paired=False)
    table.wires.scan(b"https://example.org/menu\r")
    table.wait(0.5)
    assert says(table, 1) == "Not a badge Press + Use the pad under this screen."
    table.scan("Annie")
    assert says(table, 1).startswith("No panel is ready Press +")
    table.wait(20)
    assert says(table, 2).startswith("To play, do this: Press -")
    pair(table, 2)
    assert "Annie" in says(table, 2) and says(table, 1).startswith("Panel 1 Press +")
    table.scan("Priscilla")
    table.wait(4)
    assert says(table, 1).startswith("To play, do this: Press +")


def test_a_fight_of_four_is_played_on_three_pads_and_a_scanner_that_types(box):
    table = box(3, also=lambda wires: wires.scanner.pose_as_a_keyboard())
    play_worked_example(table)
    names = ("Sherry", "Annie", "Priscilla", "Jebediah")
    assert [table.character(name).wounds for name in names] == [0, 5, 0, 4]
    shown = " ".join(text for texts in table.history.values() for text in texts)
    assert "↵lock" in shown and "⌫menu" in shown
    assert "#" not in shown and "*" not in shown


def test_a_pad_plays_beside_a_wired_keypad(new_table):
    seats = '[[seat]]\nchannel = 0\nexpander = 0x20\n[[seat]]\nchannel = 1\npanel = "pad"\n'
    table = new_table(MULTIPLEXER + seats, prepare=lambda wires: wires.memory.write(b""))
    pair(table, 2)
    annie, priscilla = annie_strikes(table)
    annie.bid(2)
    priscilla.bid(2)
    assert table.shows("Annie misses")


def test_backspace_held_shows_chips_until_the_pad_is_pulled(box):
    table = box()
    annie, _ = annie_strikes(table)
    table.wires.hold(annie.seat, "backspace")
    table.wait(1, step=0.1)
    assert "For your eyes only" in annie.text
    move_pad(table, annie.seat)
    assert typed(annie) == ""


def test_a_pad_moved_in_mid_bid_takes_one_press_and_the_bid_goes_on(box):
    table = box(3)
    annie, priscilla = annie_strikes(table)
    seat = annie.press("2").seat
    move_pad(table, seat)
    assert table.showed("No pad", seat)
    assert (annie.seat, typed(annie)) == (seat, "2")
    annie.press("enter")
    priscilla.bid(2)
    assert table.shows("Annie misses")


def test_a_scan_names_the_seat_that_took_the_place_of_one_with_no_pad(box):
    table = box(4)
    annie, _ = annie_strikes(table)
    table.wires.pads[annie.seat].unplug()
    table.wait(40)
    assert "Take panel" not in says(table, 4)
    annie.scan()
    assert annie.seat == 3 and "Take panel 3" in says(table, 4)


def test_a_pad_put_back_in_its_own_port_takes_no_press(box):
    table = box()
    annie, _ = annie_strikes(table)
    table.wires.pads[annie.seat].unplug()
    table.wait(2)
    table.wires.pads[annie.seat].plug()
    table.wait(0.5)
    assert typed(annie.press("3")) == "3"


@pytest.mark.parametrize("power_cut", [False, True])
def test_two_pads_that_change_ports_keep_their_seats_whatever_is_typed(box, power_cut):
    table = box()
    annie_strikes(table)
    one, two = table.wires.pads[1], table.wires.pads[2]
    one.unplug()
    two.unplug()
    table.wait(1)
    one.plug(2)
    two.plug(1)
    if power_cut:
        table.restart()
    table.wait(0.5)
    for key in (*"0123456789", "enter", "backspace"):
        table.wires.press(1, key)
        table.wires.press(2, key)
        table.wait(0.3, step=0.1)
    assert {asked_key(table, 1), asked_key(table, 2)} == {"+", "-"}
    pair(table, 2)
    pair(table, 1)
    annie, priscilla = table.scan("Annie").ready(), table.scan("Priscilla").ready()
    assert (typed(annie.press("1")), typed(priscilla.press("2"))) == ("1", "2")


def test_after_a_hub_is_moved_no_bid_pairs_and_every_screen_gets_its_turn(box):
    table = box(8)
    for pad in table.wires.pads.values():
        pad.unplug()
    table.wait(1)
    table.wires.pads[8].plug(1)
    table.wait(0.5)
    for key in (*"0123456789", "enter", "backspace"):
        table.wires.press(8, key)
        table.wait(0.3, step=0.15)
    assert len(health(table)) == 8 and "Other screens are asking first" in says(table, 8)
    for _ in range(30):
        if not asked_key(table, 8):
            table.wait(2, step=2)
            keys = [key for seat in table.seats if (key := asked_key(table, seat))]
            assert len(keys) == len(set(keys))
    pair(table, 8)
    assert "Pad 8" not in health(table) and len(health(table)) == 7


def test_a_pad_of_another_make_is_told_that_it_takes_a_gm(box):
    table = box()
    table.wires.pads[1].unplug()
    table.wires.pads[1] = VirtualPad(table.wires.usb, "1234:5678").plug(1)
    table.wait(1)
    table.wires.press(1, "5")
    table.wait(0.3, step=0.1)
    assert "GM: Station, Add a seat" in says(table, 1)
    table.scan("GM").choose("Station", "Add a seat", "Begin")
    pair(table, 1)
    assert health(table) == {}


def test_a_box_with_no_event_is_set_up_and_keeps_its_pads_for_the_pack(tmp_path):
    build, prepare = reference("plug-together"), plugged(2, paired=False)
    with closing(Unattended(tmp_path / "event", build, prepare=prepare)) as table:
        pair(table, 1)
        pair(table, 2)
        assert "No event yet" in says(table, 2)
        table.wires.unplug(Part.SCANNER)
        table.wait(12)
        assert "Scanner: check plug" in says(table, 1)
        table.wires.plug(Part.SCANNER)
        put_stick(table.sticks, {"town.pack": pack_of()})
        table.wait(5)
        assert table.scan("Annie").skip_notes().choose("My sheet").read()


def test_whoever_is_left_without_a_pad_is_given_another_seat(box):
    table = box(3)
    annie, priscilla = annie_strikes(table)
    seat = annie.press("2").seat
    table.wires.pads[seat].unplug()
    priscilla.bid(1)
    assert health(table) == {f"Pad {seat}": "not found"}
    assert f"No pad: see screen {seat}" in says(table, 3)
    table.wait(31, step=4)
    assert says(table, seat) == "Annie: take panel 3 No pad Plug it in, in any USB port."
    assert annie.seat == 3 and typed(annie.ready().ready()) == ""
    annie.bid(1)
    assert table.shows("Annie misses") and "Annie" not in says(table, seat)


def test_a_scan_gives_another_seat_at_once_to_someone_whose_pad_is_out(box):
    table = box(3)
    annie, _ = annie_strikes(table)
    table.wires.pads[seat := annie.seat].unplug()
    table.wait(2)
    assert says(table, seat).startswith("Scan for a new panel No pad")
    annie.scan()
    assert says(table, seat).startswith("Annie: take panel 3 No pad")
    assert annie.seat == 3 and typed(annie.ready().press("2")) == "2"


def test_a_panel_whose_wired_keys_fail_says_where_its_player_went(new_table):
    table = new_table(expander_seats(3))
    annie, _ = annie_strikes(table)
    table.wires.unplug(Part.KEYS, seat := annie.seat)
    table.wait(5)
    assert annie.seat == 3 and "Annie: take panel 3" in says(table, seat)


def test_a_strangers_keyboard_gets_no_seat_even_one_that_asks(box):
    table = box()
    table.wires.pads[1].unplug()
    table.wait(1)
    stranger = VirtualPad(table.wires.usb, KEYBOARD_MODEL).plug(1)
    table.wires.pads[1].plug_elsewhere()
    table.wait(1)
    table.forget()
    for key in (asked_key(table, 1), "enter", *"299", "enter"):
        stranger.tap(key)
        table.wait(0.3, step=0.1)
    assert [len(table.history[seat]) for seat in (1, 2)] == [1, 1]
    assert stranger.leaked == 0


@pytest.mark.parametrize("codes", [range(16, 26), (79, 80, 81, 75, 76) * 3])
def test_fingers_drummed_on_a_strangers_keyboard_are_no_scan(box, codes):
    table = box()
    stranger = VirtualPad(table.wires.usb, KEYBOARD_MODEL).plug()
    table.wait(1)
    table.forget()
    times = (table.clock() + n * 0.04 for n in range(len(codes)))
    for at, code in zip(times, codes, strict=True):
        stranger.send([(at, code, 1), (at + 0.07, code, 0)])
    table.wait(1, step=0.02)
    assert [len(table.history[seat]) for seat in (1, 2)] == [1, 1]
    assert b"046d" not in table.wires.memory.read()


def test_a_pad_too_many_is_named_once_it_is_used_and_until_it_is_pulled(box):
    table = box()
    extra = VirtualPad(table.wires.usb).plug()
    table.wait(1)
    assert health(table) == {}
    extra.tap("5")
    table.wait(0.5, step=0.1)
    assert "One pad too many" in says(table, 1) and health(table) == {"Pads": "one has no seat"}
    assert typed(annie_strikes(table)[0].press("2")) == "2"
    extra.unplug()
    table.wait(1)
    assert health(table) == {}


def test_a_gm_adds_a_seat_with_a_pad_of_another_make(box):
    table = box()
    table.wires.pads[3].model = "1234:5678"
    table.wires.plug(Part.SCREEN, 3)
    table.wires.plug(Part.KEYS, 3)
    table.wait(9)
    assert "Spare screen" in says(table, 3) and health(table) == {}
    table.scan("GM").choose("Station", "Add a seat", "Begin")
    pair(table, 3)
    table.restart()
    assert "Scan your badge" in says(table, 3)


def test_a_gm_pairs_afresh_after_the_plugs_were_mixed_up(box):
    table = box()
    pads = table.wires.pads
    table.scan("GM").choose("Station", "Pair pads afresh")
    pads[1], pads[2] = pads[2], pads[1]
    pair(table, 1)
    pair(table, 2)
    table.ask(lambda station: station.see_off())
    annie, priscilla = annie_strikes(table)
    assert (typed(annie.press("1")), typed(priscilla.press("2"))) == ("1", "2")


def test_a_stuck_key_is_named_and_the_other_keys_work(box):
    table = box()
    annie, _ = annie_strikes(table)
    table.wires.hold(annie.seat, "+")
    table.wait(12)
    assert "Free the stuck key" in annie.text and typed(annie.press("2")) == "2"
    assert health(table) == {f"Pad {annie.seat}": "a key is stuck"}
    table.wires.release(annie.seat, "+")
    table.wait(0.1)
    assert "stuck" not in annie.text and health(table) == {}


def test_a_screen_is_missed_by_name_and_may_come_back_at_the_other_address(box):
    table = box(3)
    table.wires.unplug(Part.SCREEN, 2)
    table.wait(3)
    assert "Screen 2: not working Check the plugs." in says(table, 1)
    table.wires.oleds[2] = add_a_screen(table.wires, 0x3D, channel=1)
    table.wait(3)
    assert "Scan your badge" in says(table, 2) and health(table) == {}


def test_two_screens_on_one_port_are_named_and_the_other_seats_play(box):
    table = box(3, also=lambda wires: add_a_screen(wires, 0x3D, channel=0))
    assert "Two screens share this port" in says(table, 1)
    assert {player.seat for player in annie_strikes(table)} == {2, 3}


def test_a_screen_ahead_of_the_multiplexer_is_shown_no_secret(box):
    table = box()
    annie_strikes(table)
    ahead = add_a_screen(table.wires, 0x3C)
    table.wait(2)
    assert "Screen in wrong place" in says(table, 1)
    assert ahead.picture().tobytes() == table.wires.picture(1).tobytes()
    assert health(table) == {"Screens": "one is ahead of the multiplexer"}
    ahead.plugged = False
    table.wait(2)
    annie = table.scan("Annie").ready()
    assert health(table) == {} and typed(annie.press("2")) == "2"


def test_one_at_the_other_address_is_the_table_screen(box):
    table = box(also=lambda wires: wires.plug(Part.SCREEN, TABLE))
    assert says(table, TABLE).startswith("Station Scan your badge") and health(table) == {}


def test_a_multiplexer_that_was_pulled_is_named_and_found_again(box):
    table = box()
    table.wires.unplug(Part.MULTIPLEXER)
    table.wait(4)
    assert "Multiplexer" in health(table)["Panels"]
    table.wires.plug(Part.MULTIPLEXER)
    table.wait(3)
    assert "Scan your badge" in says(table, 2) and health(table) == {}


def test_the_demos_bots_keep_to_the_seats_that_are_set_up(tmp_path):
    with Served(demo_event(tmp_path / "event"), reference("plug-together")) as table:
        refused = table.client().request("/api/watch", {"plays": "fight"})
        assert "Do as the screens ask" in refused.json["error"]
        with table.turn:
            pair(table, 2)
            pair(table, 3)
        table.client()("/api/watch", {"plays": "fight"})
        table.wait(15)
        assert table.showed("Dodge", 2) and table.showed("Dodge", 3)
