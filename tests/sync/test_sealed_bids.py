from contextlib import closing

from firmware_host.sync.presence import Presence
from tests.support.journals import bodies_of
from tests.support.table import Table, demo_event


def sent_until_the_reveal(folder, bid):
    """Every byte that a link would have to send, without the ids that are drawn at random."""
    with closing(Table(demo_event(folder))) as table:
        annie, sherry = table.start_fight("Annie", "Sherry")
        annie.choose("Do nothing")
        sherry.choose("Strike", "Annie")
        sherry.bid(bid)
        journal, report = table.station.journal, table.station.report()
        assert report.scenes[0].waiting_for == ("Annie",)
        sent = b"\n".join([*bodies_of(journal), Presence(table.event, "").heartbeat(report)])
        return sent.replace(report.scenes[0].id.encode(), b"").replace(journal.origin.encode(), b"")


def test_nothing_that_leaves_a_station_depends_on_a_sealed_bid(tmp_path):
    assert sent_until_the_reveal(tmp_path / "low", 1) == sent_until_the_reveal(tmp_path / "high", 5)
