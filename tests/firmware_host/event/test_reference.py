import re
from dataclasses import fields
from pathlib import Path

import pytest

from firmware_host.event.checking.card_warnings import ACTIONS
from firmware_host.event.roster.columns import Column, declared_columns
from firmware_host.problems import Code
from rules.cards import Card, Condition, Envelope, Item, Sign, Stat
from rules.duel_sheet import Ability, Key, Secret
from rules.engine.effects import EFFECTS
from rules.engine.moments import MOMENTS
from rules.engine.rule import Effect, Moment
from rules.rulebook import ChipSettings, DuelSettings

DOCS = Path(__file__).parents[3] / "docs"
CARDS = (DOCS / "cards.md").read_text("utf-8")
NOT_WRITTEN = {"id", "spent", "ready_at", "since", "tests", "value"}


def words(text):
    return set(re.findall(r"`(\w+)`", text))


def section(heading):
    return re.split(r"\n#+ ", CARDS.split(f"# {heading}\n")[1])[0]


def rows(heading):
    """The cells of each row of its table, by each word in the first."""
    table = [line.strip("|").split("|") for line in section(heading).splitlines() if "| " in line]
    return {word: cells for cells in table[2:] for word in words(cells[0])}


def test_the_manual_has_every_column_and_key():
    things = Card, Item, Envelope, Condition, Sign, Stat
    kinds = (*things, Ability, Secret, Key, ChipSettings, DuelSettings)
    names = {*Column, *(field.name for kind in kinds for field in fields(kind))} - NOT_WRITTEN
    names |= {*(column.name for column in declared_columns()), *ACTIONS}
    pages = "event-reference.md", "chip-rules.md", "duel-rules.md"
    assert names - words(CARDS + "".join((DOCS / p).read_text("utf-8") for p in pages)) == set()


def test_the_manual_has_every_code_of_a_problem():
    assert set(Code) - words((DOCS / "interfaces.md").read_text("utf-8")) == set()


def test_the_manual_has_each_moment_as_it_is():
    said = {
        moment: (bool(about.strip()), "itself" in about, other.strip() != "nobody")
        for moment, (_, _, about, other) in rows("Moments").items()
    }
    assert said == {m: (bool(k.about), k.of_itself, k.has_other) for m, k in MOMENTS.items()}


def test_the_manual_has_each_effect_as_it_is():
    said = {effect: words(cells[1]) for effect, cells in rows("Effects").items()}
    assert said == {effect: set(kind.takes) for effect, kind in EFFECTS.items()}
    always = words(section("Effects").split("`always` goes only with")[1].split(".")[0])
    assert always == {name for name, kind in EFFECTS.items() if Moment.ALWAYS in kind.moments}


@pytest.mark.parametrize("effect", [name for name, kind in EFFECTS.items() if kind.words])
def test_the_manual_has_each_word_that_an_effect_takes(effect):
    text = section("What can be forbidden" if effect is Effect.FORBID else "Effects")
    assert set(EFFECTS[effect].words) <= words(text)
