"""A start reads no more of a long journal than of a short one."""

import sqlite3
from contextlib import closing

from firmware_host.event.folder import load_event
from firmware_host.journal.cast import Cast
from firmware_host.journal.database import Database
from firmware_host.journal.folds import FACTS_BETWEEN_KEEPS, kept_fold
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import Entry
from rules.engine.thing_facts import MessageSent
from rules.facts import EVERYONE, ChipsChanged, ItemMoved
from rules.words.message import Message
from tests.support.journals import ANNIE, bodies_of, deliver, small_event, wound
from tests.support.long_game import fill
from tests.support.table import Table, demo_event

ROSTER = "Name,Badge,Chips,Cards\nAda,1,5,Pension\nBart,2,5,Pension\n"
THINGS = """
[stats.Dollars]
[cards.Pension]
rules = [{ when = "every", about = 10, do = "add", what = "Dollars", amount = 1 }]
"""


def cost_of_a_start(folder, monkeypatch):
    """The rows that SQLite gave, and its thousands of steps, which count the rows passed over."""
    cost = {"rows": 0, "steps": 0}
    connect = sqlite3.connect

    def note(name, result=None):
        cost[name] += 1
        return result

    def counting(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.row_factory = lambda _, row: note("rows", row)
        connection.set_progress_handler(lambda: note("steps"), 1000)
        return connection

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", counting)
        patch.setattr(Database, "check", lambda _: None)  # Only a small journal is checked.
        with closing(Table(folder)) as table:
            table.scan("Ada")
            table.scan("GM")
            table.wait(10)
            return dict(cost)


def test_a_start_reads_as_many_rows_after_a_long_game_as_after_a_short_one(tmp_path, monkeypatch):
    costs = []
    for size in (800, 4000):
        folder = demo_event(tmp_path / str(size), roster=ROSTER, things=THINGS)
        fill(folder, size, items=20)  # A start does look up each item that they ever had.
        with closing(Table(folder)) as table:  # As the station would have, while it was played.
            table.wait(2)
        costs.append(cost_of_a_start(folder, monkeypatch))
    short, long = costs
    assert long["rows"] <= short["rows"] + 10 and long["steps"] <= short["steps"] + 2, costs


def test_a_kept_fold_gives_way_to_an_undo_a_late_record_and_an_edit(tmp_path):
    events = [small_event(tmp_path / name) for name in ("saloon", "jail")]
    with (
        closing(Journal(events[0], "Saloon")) as journal,
        closing(Journal(events[1], "Jail")) as jail,
    ):

        def annie(event=events[0]):
            journal.event = event
            return Cast(event, journal).get(ANNIE)

        with journal.transaction():
            first = journal.append(wound(ANNIE, 1))
            for _ in range(FACTS_BETWEEN_KEEPS):
                journal.append(Entry((ChipsChanged(ANNIE, 0),)))
        assert annie() == annie() and journal.database.value("SELECT subject FROM folds") == ANNIE
        journal.append(Entry(undoes=(first.id,)))
        assert annie().wounds == 0
        jail.append(Entry((MessageSent(EVERYONE, Message("1", "News", ("Fire!",))),)))
        deliver(journal, bodies_of(jail))
        assert len(annie().messages) == 1
        jail.append(wound(ANNIE, 2))
        deliver(journal, bodies_of(jail))
        assert annie().wounds == 2
        roster = events[0].folder / "roster.csv"
        roster.write_text(roster.read_text().replace("101,10", "101,7"))
        assert annie(load_event(events[0].folder)).chips == 7


def test_a_character_who_is_read_back_is_the_same_and_shares_the_events_texts(tmp_path):
    roster = "Name,Badge,Chips,Cards,Items,Conditions\nAda,1,5,Pension,Lamp,Fever\nBart,2,5,,Key,\n"
    things = f"""{THINGS}
[items.Lamp]
text = "It is lit."
[items.Key]
text = "It is rusty."
[conditions.Fever]
text = "You shiver."
"""
    event = load_event(demo_event(tmp_path / "event", roster=roster, things=things))
    (ada, bart), filler = event.cast.values(), [ChipsChanged("1", 0)] * FACTS_BETWEEN_KEEPS
    with closing(Journal(event, "Saloon")) as journal:
        journal.append(Entry((ItemMoved(ada.id, bart.items[0], bart.id), *filler)))
        folded = (cast := Cast(event, journal)).get(ada.id)
        kept = kept_fold(journal, cast.fold, ada.id).character
    assert kept == folded and kept.cards[0] is ada.cards[0]
    texts = [each.text for each in (*ada.items, *bart.items, *ada.conditions)]
    assert [*map(id, texts)] == [id(each.text) for each in (*kept.items, *kept.conditions)]
