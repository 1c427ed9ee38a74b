"""What two stations both store counts once. A `Noted` ahead of it says what it is."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules.character import Character
from rules.engine.thing_facts import ConditionGiven, Noted, Paid
from rules.facts import Fact
from rules.words.spelling import plain

OPENING = "opening/"
"""In the key of each note that counts an envelope's openings."""
ROLLS = "rolls/"


def filed_under(fact: Fact) -> tuple[str, ...]:
    """Those among whose facts it is listed. An item's giver learns of its move from the item."""
    return fact.parties if isinstance(fact, Paid) else (fact.who,)


def is_a_time(key: str) -> bool:
    """Whether a note under this key is of a time of play. The others count openings or rolls."""
    return OPENING not in key and key != ROLLS


class Copies:
    """Is shown one character's facts in order, and tells a second station's copy of any."""

    def __init__(self) -> None:
        self._seen: dict[str, set[int]] = {}
        self._left = 0

    def counts(self, fact: Fact) -> bool:
        if self._left:
            self._left -= 1
            return False
        if isinstance(fact, Noted) and fact.covers:
            times = self._seen.setdefault(fact.key, set())
            self._left = fact.covers if fact.at in times else 0
            times.add(fact.at)
        elif isinstance(fact, ConditionGiven) and (given := fact.condition).name in self._seen:
            self._seen[given.name] = {at for at in self._seen[given.name] if at <= given.since}
        return True


def counted_once(facts: Iterable[Fact]) -> Iterator[Fact]:
    """One character's facts, without a second station's copy of what happens once."""
    return filter(Copies().counts, facts)


def next_opening(opener: Character, envelope: str) -> Noted:
    """It may have been opened before, taken away and given again."""
    key = f"{OPENING}{plain(envelope)}"
    return Noted(opener.id, key, dict(opener.noted).get(key, 0) + 1)


class Aftermath:
    """Names what follows from an envelope's opening, as any other station would name it."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[Noted, str]] = Counter()

    def new_id(self, opening: Noted) -> str:
        return f"{opening.who}/{opening.key}/{opening.at}/{self._count(opening, 'id')}"

    def notes_for(self, fact: Fact, opening: Noted) -> Iterator[Noted]:
        """Each kind of change is counted apart, since the other station's rules may do more."""
        kind = f"{fact.tag} {plain(getattr(fact, 'name', ''))}"
        for who in filter(None, filed_under(fact)):
            key = f"{opening.who}/{opening.key}/{kind}/{self._count(opening, f'{who} {kind}')}"
            yield Noted(who, key, opening.at, covers=1)

    def _count(self, opening: Noted, what: str) -> int:
        self._counts[opening, what] += 1
        return self._counts[opening, what]
