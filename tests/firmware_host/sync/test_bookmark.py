import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_host.sync.bookmark import Bookmark

number = st.integers(1, 15)


@given(st.lists(number), number, number)
def test_the_gaps_are_exactly_what_was_not_seen(seen, first, last):
    bookmark = Bookmark()
    for sequence in seen:
        bookmark.see("a", sequence)
    bookmark = Bookmark.from_note(bookmark.as_note())
    gaps = [n for start, end in bookmark.gaps("a", first, last) for n in range(start, end + 1)]
    assert gaps == [n for n in range(first, last + 1) if n not in seen]
    assert len(bookmark.seen.get("a", ())) == sum(n - 1 not in seen for n in set(seen))


@pytest.mark.parametrize("note", ["", "{", '{"format": 0, "position": 9}'])
def test_a_note_of_another_format_starts_from_the_beginning(note):
    assert Bookmark.from_note(note) == Bookmark()
