"""Fight files and evenings in a few words, for trying out cards that are written as TOML."""

import tomllib
from dataclasses import replace
from itertools import count

from firmware_host.app.fightfiles.chips import resolve
from firmware_host.event.definitions.rulebook import read_rulebook
from firmware_host.event.entries import Entries
from rules.character import Character
from rules.engine import outside
from rules.facts import GmNeeded
from rules.rulebook import find

BADGES = {"Ada": "0900", "Cy": "0500", "Di": "0300", "Bo": "0100"}
SKILLS = ["Brawling", "Firearms", "Dodge"]


def within(found, expected):
    """`found`, without the keys that `expected` does not mention."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: within(found[key], expected[key]) for key in expected if key in found}
    if (
        isinstance(found, list | tuple)
        and isinstance(expected, list)
        and len(found) == len(expected)
    ):
        return list(map(within, found, expected))
    return found


def rulebook(toml):
    return read_rulebook(Entries(tomllib.loads(toml), "event.toml"))


class Fought:
    """Everyone has 5 chips, the usual skills unless `unskilled`, and what their name lists.

    A round is clauses such as "Ada strike Bo 2; Bo dodge 1 0; Cy use Bomb Bo; Bo withhold Vest".
    An action can end in `abort`, or in `-Knife` to withhold that.
    """

    def __init__(self, toml, *rounds, unskilled=(), **holding):
        file, book = tomllib.loads(toml), rulebook(toml)
        file["characters"] = [
            holder(name, held, book, name in unskilled)
            for name, held in ({"Ada": "", "Bo": ""} | holding).items()
        ]
        file["rounds"] = list(map(_round, rounds))
        self.result, beats = resolve(Entries(file, "fight"), None)
        told = [beat.as_text() for beat in beats]
        self.story = "\n".join(each for each in told if not each.startswith("For "))
        self.private = "\n".join(each for each in told if each.startswith("For "))
        self.lines = [line for lines in self.result["rounds"] for line in lines]
        self.outcomes = " ".join(line["outcome"] for line in self.lines)
        self.contests = [(line["bid"], line["dodge"]) for line in self.lines if "bid" in line]

    @property
    def by_round(self):
        """Such as "hit, lost / miss": a slash parts the rounds."""
        return self._told("{outcome}")

    @property
    def bids_by_round(self):
        """Such as "hit 2v1, lost / miss 1v1"."""
        return self._told("{outcome} {bid}v{dodge}")

    def _told(self, attack):
        def told(line):
            return attack.format(**line) if line["outcome"] in ("hit", "miss") else line["outcome"]

        return " / ".join(", ".join(map(told, lines)) for lines in self.result["rounds"])

    def __call__(self, name, key="wounds"):
        character = self.result["characters"][name]
        return character[key] if key in character else character["stats"][key]


def holder(name, held, book, unskilled=False):
    """A character as a fight file has one, from a list such as "Rope, Dollars=7, wounds=2"."""
    entry = {
        "name": name,
        "badge": BADGES.get(name, "7"),
        "chips": 5,
        "cards": [] if unskilled else [*SKILLS],
    }
    for word in filter(None, held.split(", ")):
        key, _, value = word.partition("=")
        if value and find(key, book.stats):
            entry.setdefault("stats", {})[key] = int(value)
        elif value:
            entry[key] = int(value) if value.isdigit() else [value]
        else:
            kinds = "cards", "items", "conditions", "envelopes"
            kind = next(each for each in kinds if find(word, getattr(book, each)))
            entry.setdefault(kind, []).append(word)
    return entry


def _round(text):
    plans = {}
    for who, do, *words in (clause.split() for clause in text.split(";") if clause):
        plan = plans.setdefault(who, {})
        if do in ("dodge", "withhold", "chosen"):
            plan[do] = [int(word) if word.isdigit() else word for word in words]
            continue
        action = {"do": do} | ({"what": words.pop(0)} if do == "use" else {})
        for word in words:
            if word.startswith("-"):
                action.setdefault("withhold", []).append(word[1:])
            elif word == "abort":
                action["abort"] = True
            else:
                action |= {"bid": int(word)} if word.isdigit() else {"target": word}
        plan.setdefault("actions", []).append(action)
    return plans


class Evening:
    """Characters at one station, outside any fight. Their ids are their names."""

    def __init__(self, toml, **holding):
        book = rulebook(toml)
        self.now, self.calls, self.facts, self._keys = 0, [], [], count()
        self.cast = {
            name: _character(holder(name, held, book, True), book)
            for name, held in ({"Ada": "", "Bo": ""} | holding).items()
        }
        self.book = book.naming(self.cast.values())

    def __getitem__(self, who):
        return self.cast[who]

    @property
    def setting(self):
        named = tuple(self.cast[each.id] for each in self.book.named)
        key = f"key {next(self._keys)}"
        return outside.Setting(self.book, self.now, key, tuple(self.cast.values()), named)

    def store(self, result):
        self.facts += result.facts
        for fact in result.facts:
            self.calls += [fact.text] if isinstance(fact, GmNeeded) else []
            for who in self.cast.keys() & fact.parties:
                self.cast[who] = fact.apply(self.cast[who])
        return result

    def thing(self, who, name):
        return find(name, (*self[who].things, *self.book.signs))

    def use(self, who, name, target=""):
        return self.store(outside.use(self.setting, who, self.thing(who, name), target))

    def happen(self, *facts, **cause):
        return self.store(outside.happen(self.setting, facts, **cause))

    def wait(self, minutes):
        self.now += 60 * minutes
        for fallen in outside.catch_up(self.setting):
            self.store(fallen.result)

    def read(self, who):
        """Their messages since they last read them."""
        messages, self.cast[who] = self[who].messages, replace(self[who], messages=())
        return " ".join(line for each in messages for line in (f"[{each.title}]", *each.lines))

    def has(self, who):
        held = self[who]
        return [each.name for each in (*held.conditions, *held.cards, *held.items)]


def _character(entry, book):
    def things(kind):
        return tuple(find(name, getattr(book, kind)) for name in entry.get(kind, ()))

    name = entry["name"]
    return book.applied_to(
        Character(
            *(name, name, entry["badge"], tuple(entry.get("keywords", ()))),
            chips=entry["chips"],
            cards=things("cards"),
            items=tuple(replace(each, id=f"{name}/{n}") for n, each in enumerate(things("items"))),
            envelopes=things("envelopes"),
            conditions=things("conditions"),
            wounds=entry.get("wounds", 0),
            down_by_wounds=entry.get("wounds", 0) >= 4,
            stats=tuple(find(k, book.stats).at(v) for k, v in entry.get("stats", {}).items()),
        )
    )
