"""Reads `given_to`: who starts with a thing, for a writer who leaves the roster as it is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from msgspec import Struct

from firmware_host.event.checking.findings import Findings
from firmware_host.event.entries import Entries, guess
from firmware_host.event.roster.columns import Column
from firmware_host.event.storage.files import SETTINGS
from firmware_host.problems import Code, Place, Problem, quoted
from rules.character import Character
from rules.words.spelling import plain

GIVEN_TO, GIVEN_TO_KEYWORDS = GIFT_KEYS = "given_to", "given_to_keywords"
GIVABLE = Column.CARDS, Column.ITEMS, Column.ENVELOPES, Column.CONDITIONS, Column.DOCUMENTS
EVERYONE, GMS = "everyone", "GMs"
_MOST_SUGGESTIONS = 20  # Each goes through the whole cast.


class Gift(Struct, frozen=True):
    """It is `to` a name or a keyword, as its `key` says."""

    table: str
    thing: str
    to: str
    key: str = GIVEN_TO


def take_gifts(values: Mapping[str, Any], file: str, findings: Findings) -> tuple[Gift, ...]:
    """Takes the key out of `values`, since it is no part of the thing."""
    gifts: list[Gift] = []
    for table, things in values.items():
        if table.casefold() in GIVABLE and isinstance(things, dict):
            for name, keys in things.items():
                for key in [*keys] if isinstance(keys, dict) else ():
                    if (own := key.casefold()) in GIFT_KEYS:
                        people = keys.pop(key)
                        listed = [people] if isinstance(people, str) else people
                        place = Place(file).inside(table.casefold(), name)
                        entry = Entries({own: listed}, place)
                        names = findings.attempt(partial(entry.texts, own))
                        gifts += (Gift(table.casefold(), name, each, own) for each in names or ())
    return tuple(gifts)


def kept_by_gms(gifts: Iterable[Gift]) -> frozenset[str]:
    """The plain names of the things that are for the GMs to read, or to hand out."""
    theirs = (each for each in gifts if each.key == GIVEN_TO and plain(each.to) == plain(GMS))
    return frozenset(plain(each.thing) for each in theirs)


class Gifts:
    """Namesakes each get theirs."""

    def __init__(self, gifts: Iterable[Gift]) -> None:
        self._by_whom: defaultdict[tuple[str, str], list[Gift]] = defaultdict(list)
        for gift in gifts:
            self._by_whom[gift.key, plain(gift.to)].append(gift)

    def of(self, name: str, keywords: Iterable[str], table: str) -> list[str]:
        if not self._by_whom:
            return []
        whom = [(GIVEN_TO, name), *((GIVEN_TO_KEYWORDS, each) for each in keywords)]
        keys = dict.fromkeys((key, plain(to)) for key, to in (*whom, (GIVEN_TO, EVERYONE)) if to)
        gifts = (gift for key in keys for gift in self._by_whom.get(key, ()))
        return [gift.thing for gift in gifts if gift.table == table]

    def unclaimed(self, cast: Iterable[Character]) -> Iterator[Problem]:
        people = list(cast) if self._by_whom else []
        known = {
            GIVEN_TO: [*sorted(each.name for each in people), EVERYONE, GMS],
            GIVEN_TO_KEYWORDS: sorted({word for each in people for word in each.keywords}),
        }
        present = {(key, plain(each)) for key, words in known.items() for each in words}
        lost = (gift for to, gifts in self._by_whom.items() if to not in present for gift in gifts)
        for count, gift in enumerate(lost):
            nearest = guess(gift.to, known[gift.key]) if count < _MOST_SUGGESTIONS else ""
            lack = "is called" if gift.key == GIVEN_TO else "has the keyword"
            yield Problem(
                Place(SETTINGS).inside(gift.table, gift.thing).at(gift.key),
                f"nobody in the cast {lack} {quoted(gift.to)}.",
                nearest or "Correct the name, or remove it.",
                Code.UNKNOWN_NAME,
                is_pressing=True,
            )
