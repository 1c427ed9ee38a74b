"""A character's fold so far, kept in the journal so that a start need not read all their facts.

The index drops one when a record that it should have held comes, goes or is undone.
"""

from contextlib import suppress

import msgspec
from msgspec import Struct

from firmware_host.journal.fold import Fold
from firmware_host.journal.format import to_json
from firmware_host.journal.history import History
from firmware_host.journal.journal import Journal
from firmware_host.journal.records import StorageError
from rules.cards import Item
from rules.character import Character
from rules.engine.thing_facts import Noted
from rules.facts import Fact

FACTS_BETWEEN_KEEPS = 100


class SoFar(Struct):
    """A fold up to the counter `through`, which later records can carry on.

    `noted` has the latest time under each key of what counts once.
    `unkept` counts the facts that have been folded since it was last kept.
    """

    character: Character | None
    edition: int
    brought: tuple[Item, ...] = ()
    through: int = 0
    noted: dict[str, int] = {}
    unkept: int = 0

    def may_have_counted(self, fact: Fact) -> bool:
        return (
            isinstance(fact, Noted) and fact.covers > 0 and fact.at <= self.noted.get(fact.key, -1)
        )


def kept_fold(history: History, fold: Fold, who: str) -> SoFar | None:
    """It holds only for the files that it was folded on."""
    rows = history.database.rows("SELECT files, state FROM folds WHERE subject = ?", who)
    if not rows or rows[0][0] != history.event.fingerprint:
        return None
    try:
        so_far = msgspec.json.decode(rows[0][1], type=SoFar)
    except ValueError:
        return None
    so_far.character = so_far.character and fold.read_back(so_far.character)
    return so_far


def keep_fold(history: History, who: str, so_far: SoFar) -> None:
    """Now and then. What a walk-in brought hangs on later moves, so theirs is not kept."""
    if so_far.unkept >= FACTS_BETWEEN_KEEPS and isinstance(history, Journal) and not so_far.brought:
        so_far.unkept = 0
        row = who, so_far.through, history.event.fingerprint, to_json(so_far)
        with suppress(StorageError):
            history.cache("INSERT OR REPLACE INTO folds VALUES (?, ?, ?, ?)", *row)
