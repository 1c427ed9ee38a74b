from tests.pi import versions
from tests.pi.tracing import HELD_LIMIT, IDLE_LIMIT, cost_of_polls
from tests.pi.worked_example import WorkedExample

FEW_POLLS = 15  # Traced with a key held, one of the released version's can take a second.


def test_the_released_version_makes_too_many_system_calls(released_pi):
    """Which shows that the count can tell."""
    idle = cost_of_polls(released_pi, polls=FEW_POLLS)
    held = cost_of_polls(released_pi, held_key="5", polls=FEW_POLLS)
    print(f"\nReleased, idle: {idle}\nReleased, a key held: {held}")
    assert idle.most_calls > IDLE_LIMIT and held.most_calls > HELD_LIMIT and held.line_requests


def test_an_upgrade_keeps_an_open_fight_and_its_sealed_bid(released_pi):
    pi = released_pi
    fight = WorkedExample(pi)
    fight.play_until_one_bid_is_sealed()
    released_program = pi.shell("readlink /opt/standoff/venv")

    pi.shell("/supplies/current/systemd/install.sh")
    assert pi.shell("readlink /opt/standoff/venv") != released_program
    today = versions.current()
    pi.words, pi.glass.reader = today.words, today.reader  # The badges stay as they were printed.
    pi.glass.forget()
    fight.finish_first_exchange()
    fight.play_to_the_end()
    pi.assert_never_failed()

    pi.shell("/supplies/current/systemd/install.sh --uninstall")
    assert pi.unit_property("LoadState") == "not-found"
    pi.shell("test ! -e /opt/standoff; test -s /var/lib/standoff/event/roster.csv")
