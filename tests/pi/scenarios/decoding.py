"""Needs no emulator, and comes first: if this fails, the other scenarios cannot read."""

import re
from contextlib import closing

from tests.pi import versions
from tests.support.builds import TWO_SEATS
from tests.support.table import Table, demo_event, play_worked_example


class PhotographedTable(Table):
    def __init__(self, folder):
        self.photographs = {}
        super().__init__(folder, TWO_SEATS)

    def settle(self):
        super().settle()
        for seat in self.seats:
            self.photographs[self.text(seat)] = self.wires.picture(seat), self.screen(seat).owner


def test_the_pixels_give_back_the_words_that_were_drawn(tmp_path):
    with closing(PhotographedTable(demo_event(tmp_path / "event"))) as table:
        play_worked_example(table)
    words, reader, _ = versions.current()
    assert len(table.photographs) > 50
    for drawn, (picture, owner) in table.photographs.items():
        screen = reader.read(picture)
        assert (words_of(screen.text), words.holder(screen)) == (words_of(drawn), owner)
    assert [result for result in words.results if not table.showed(result)] == []


def words_of(text):
    return re.findall("[A-Za-z0-9]+", text)
