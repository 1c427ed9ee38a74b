from tests.pi.pi import build

SERIAL = 'mode = "serial"\ndevice = "/dev/serial/by-id/*"'
KEYBOARD = 'mode = "keyboard"\ndevice = "/dev/input/by-id/*-event-kbd"'


def replug_the_scanner(pi):
    kind = pi.scanner
    pi.unplug_scanner()
    pi.glass.wait_until_showing(pi.words.scanner_is_missing, seat=2)
    pi.plug_scanner(kind)
    pi.glass.wait_until_showing(pi.words.idle, seat=2)


def test_a_serial_scanner_and_a_screen_are_replugged(pi):
    replug_the_scanner(pi)
    sherry = pi.player("Sherry").scan()

    pi.wires.unplug_screen(1)
    pi.glass.wait_until_showing(sherry.name, seat=2)
    sherry.choose(*pi.words.start_fight)
    pi.wires.plug_screen(1)
    pi.glass.wait_until_showing(pi.words.idle, seat=1)
    pi.player("Annie").scan().choose(*pi.words.join)
    pi.assert_never_failed()


def test_a_keyboard_scanner_is_read_and_replugged(bare_pi):
    pi = bare_pi
    assert SERIAL in build("two-seats")
    pi.plug_scanner("keyboard")
    pi.rebuild(build("two-seats").replace(SERIAL, KEYBOARD))
    pi.load("current.pack")
    pi.player("Sherry").scan().choose(*pi.words.start_fight)
    replug_the_scanner(pi)
    pi.player("Annie").scan().choose(*pi.words.join)
    pi.assert_never_failed()
