"""What holds of every screen, over evenings of random keys, scans and waits."""

import pytest

from firmware_host.inputs import TABLE
from firmware_host.table import timeouts
from firmware_host.table.views import SelfTest
from rules.text import Text
from tests.support import hands
from tests.support.builds import FOUR_BUTTON_SEATS, TWO_SEATS, expander_seats
from tests.support.crowd import Crowd
from tests.support.seeds import seeds

BUILDS = [expander_seats(4), TWO_SEATS, FOUR_BUTTON_SEATS, expander_seats(3, "3x4")]
# Words that only a sheet, a private menu or a GM's menu holds.
SECRETS = (
    "Chips:",
    "Wounds:",
    "envelope?",
    "Sealed",
    "Hide which",
    "How many chips",
    "You risk",
    "No Dodge card",
    "unskilled)",
)
SECRETS += (
    "Give ",
    "You have ",
    "Heal\n",
    "Health",
    "Heal whom",
    "Overrule",
    "payroll",
    "silver mine",
)


def evening(new_table, seed, chaos=0.4):
    table = new_table(BUILDS[seed % 4], 'dice = "table"' if seed % 3 == 2 else "", seed=seed)
    return table, Crowd(table, seed, chaos)


class Witness:
    """Works out who is proven from the scans and keys alone."""

    def __init__(self, table):
        self.table, self.proven = table, {}
        handle = table.daemon.panels.handle
        table.daemon.panels.handle = lambda happened: self._see(handle, happened)

    def _see(self, handle, happened):
        table, now = self.table, self.table.clock()
        if self.is_proven(seat := getattr(happened, "seat", None)):
            self.proven[seat] = table.station.holder(seat), now
        handle(happened)
        for seat in table.seats:
            if holder := table.station.holder(seat):
                badge = table.event.badges.text(holder, table.station.cast.edition(holder))
                if getattr(happened, "text", None) == badge:
                    self.proven[seat] = holder, now

    def is_proven(self, seat):
        holder, at = self.proven.get(seat, (None, 0))
        if holder is None or holder != self.table.station.holder(seat):
            self.proven.pop(seat, None)
            return False
        return self.table.clock() - at <= timeouts.SCENE_PROOF_SECONDS


@pytest.mark.parametrize("seed", seeds(4))
def test_a_secret_shows_only_to_a_recently_proven_owner_and_every_screen_explains_itself(
    new_table, seed
):
    table, crowd = evening(new_table, seed)
    witness, secrets_seen, barred = Witness(table), 0, 0
    for _ in range(300):
        crowd.step()
        assert not any(
            words in text for text in table.history.get(TABLE, ())[-1:] for words in SECRETS
        )
        for seat in table.seats:
            view, screen, text = table.station.view(seat), table.screen(seat), table.text(seat)
            is_proven = witness.is_proven(seat)
            if any(words in text for words in SECRETS):
                assert is_proven, text
                secrets_seen += 1
            barred += hands.wants_a_scan(screen)
            if not isinstance(view.question.form, SelfTest):
                assert view.owner and view.owner in (screen.owner, " ".join(screen.heading)), text
                assert any(hint.word for hint in screen.hints), text
    assert secrets_seen and barred


@pytest.mark.parametrize("seed", seeds(4))
def test_repeating_a_press_locks_no_number_and_makes_no_final_choice(new_table, seed):
    table, crowd = evening(new_table, seed, chaos=0.15)
    given, weighty = [], set()
    answer, press = table.station.answer, table.press

    def noting(seat, question, what):
        form = table.station.view(seat).question.form
        finals = [each.id for each in getattr(form, "choices", ()) if each.final]
        answer(seat, question, what)
        if isinstance(what, int) or what in finals:
            given.append((form, what))

    def twice(seat, *keys):
        for key in keys:
            before = len(given)
            press(seat, key)
            weighty.update(type(form) for form, _ in given[before:])
            if crowd.chance.random() < 0.3:
                before = len(given)
                # Quick, or slow enough to pass every guard.
                table.clock.advance(crowd.chance.choice([0.1, 1, 4]))
                for _ in range(crowd.chance.choice([1, 1, 3])):
                    press(seat, key, unread=True)
                assert given[before:] == [], key

    table.station.answer, table.press = noting, twice
    for _ in range(200):
        crowd.step()
    assert weighty


@pytest.mark.parametrize("seed", seeds(4))
def test_every_word_for_a_player_is_a_message_or_the_events_own(new_table, seed):
    table, crowd = evening(new_table, seed, chaos=0.1)
    own = repr((table.event.rulebook, table.event.cast, table.layout.name))
    checked = set()
    for _ in range(300):
        crowd.step()
        for seat in table.seats:
            if not (table.station.holder(seat) or "").startswith("GM"):
                checked.update((type(each), each) for each in words_in(table.station.view(seat)))
    loose = {
        text for kind, text in checked if kind is not Text and text.rstrip(" 0123456789") not in own
    }
    assert loose == set() and len(checked) > 80


def words_in(view):
    form = view.question.form
    beats = [*getattr(form, "beats", ()), *(news.beat for news in view.news)]
    beats += [form.beat] if hasattr(form, "beat") else []
    found = [
        view.alert,
        view.question.way_back,
        getattr(form, "title", ""),
        getattr(form, "label", ""),
    ]
    found += [*getattr(form, "notes", ()), *(each.label for each in getattr(form, "choices", ()))]
    found += [text for beat in beats for text in (beat.title, beat.banner, beat.gist, *beat.lines)]
    for text in found:
        yield text
        for argument in text.arguments.values() if isinstance(text, Text) else ():
            parts = argument if isinstance(argument, tuple) else (argument,)
            found += [
                each for each in parts if isinstance(each, str) and any(map(str.isalpha, each))
            ]
