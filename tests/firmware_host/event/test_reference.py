from dataclasses import fields
from pathlib import Path

from firmware_host.event.columns import Column, declared_columns
from rules.cards import Card, Envelope, Item
from rules.duel_sheet import Ability, Key, Secret
from rules.rulebook import ChipSettings, DuelSettings

REFERENCE = Path(__file__).parents[3] / "docs" / "event-reference.md"


def test_the_reference_has_every_column_and_effect():
    kinds = (Card, Item, Envelope, Ability, Secret, Key, ChipSettings, DuelSettings)
    names = {*Column, *(field.name for kind in kinds for field in fields(kind))} - {"id", "hidden"}
    names |= {column.name for column in declared_columns()}
    text = REFERENCE.read_text("utf-8")
    assert [name for name in names if f"`{name}`" not in text] == []
