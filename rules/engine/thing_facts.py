"""The facts that rules leave behind, beside wounds, chips, cards and items.

Times are seconds of play. Tags and field names are part of the journal's format.
"""

from collections import Counter
from dataclasses import replace

from rules.cards import Condition, Document, Envelope
from rules.character import Character
from rules.facts import HEALTH, NOBODY, Fact, Topic
from rules.frozen import frozen
from rules.touches import Part, Touch, any_thing, item_subject
from rules.words.message import Message

MOST_UNREAD = 50

_CONDITIONS = Topic(
    "conditions", "{name}'s conditions changed {places}. For each the last change stands."
)
STATS = Topic("stats", "{name}'s stats changed {places}. All of it counts.")
USES = Topic("uses", "{name} used limited things {places}. Every use counts.")


@frozen
class _Naming(Fact):
    name: str

    def touches(self) -> set[Touch]:
        return any_thing(self.who, self.name)


class KnockedDown(Fact):
    tag = "KnockedDown"
    topic = HEALTH

    def apply(self, character: Character) -> Character:
        return replace(character, knocked_down=True)


class Woken(Fact):
    """Undoes KnockedDown, and nothing else: wounds can still keep them down."""

    tag = "Woken"
    topic = HEALTH

    def apply(self, character: Character) -> Character:
        return replace(character, knocked_down=False)


@frozen
class LimitChanged(Fact):
    tag = "LimitChanged"
    topic = HEALTH

    amount: int

    def apply(self, character: Character) -> Character:
        return replace(character, extra_limit=character.extra_limit + self.amount)


@frozen
class ConditionGiven(Fact):
    """Starts it afresh, with all its uses."""

    tag = "ConditionGiven"
    topic = _CONDITIONS

    condition: Condition

    def apply(self, character: Character) -> Character:
        name = self.condition.name
        held = {each.name: each for each in character.conditions} | {name: self.condition}
        spent = tuple(each for each in character.spent if each[0] != name)
        # A GM may have set the clock back since they last had it.
        since = self.condition.since
        noted = tuple((key, min(at, since) if key == name else at) for key, at in character.noted)
        return replace(character, conditions=tuple(held.values()), spent=spent, noted=noted)

    def touches(self) -> set[Touch]:
        return {Touch(self.who, Part.CONDITIONS, self.condition.name)}


@frozen
class Sustaining(Fact):
    """`who` keeps up a condition on its `holder`, or has ceased to."""

    tag = "Sustaining"

    holder: str
    name: str
    is_over: bool = False

    def apply(self, character: Character) -> Character:
        link = self.holder, self.name
        others = (each for each in character.sustains if each != link)
        return replace(character, sustains=(*others, *[link] * (not self.is_over)))

    def touches(self) -> set[Touch]:
        return {Touch(self.holder, Part.CONDITIONS, self.name)}


@frozen
class ConditionRemoved(_Naming):
    """With a `giver`, only if it is theirs."""

    tag = "ConditionRemoved"
    topic = _CONDITIONS

    giver: str = ""

    def apply(self, character: Character) -> Character:
        kept = tuple(
            each
            for each in character.conditions
            if each.name != self.name or self.giver not in ("", each.giver)
        )
        return replace(character, conditions=kept)

    def touches(self) -> set[Touch]:
        return {Touch(self.who, Part.CONDITIONS, self.name)}


@frozen
class EnvelopeGiven(Fact):
    tag = "EnvelopeGiven"

    envelope: Envelope

    def apply(self, character: Character) -> Character:
        if any(each.name == self.envelope.name for each in character.envelopes):
            return character
        return replace(character, envelopes=(*character.envelopes, self.envelope))

    def touches(self) -> set[Touch]:
        return {Touch(self.who, Part.ENVELOPES, self.envelope.name)}


class EnvelopeTaken(_Naming):
    tag = "EnvelopeTaken"

    def apply(self, character: Character) -> Character:
        return replace(
            character,
            envelopes=tuple(each for each in character.envelopes if each.name != self.name),
            opened=tuple(each for each in character.opened if each != self.name),
        )

    def touches(self) -> set[Touch]:
        return {Touch(self.who, Part.ENVELOPES, self.name)}


@frozen
class DocumentGiven(Fact):
    tag = "DocumentGiven"

    document: Document

    def apply(self, character: Character) -> Character:
        if any(each.name == self.document.name for each in character.documents):
            return character
        return replace(character, documents=(*character.documents, self.document))

    def touches(self) -> set[Touch]:
        return {Touch(self.who, Part.DOCUMENTS, self.document.name)}


class DocumentTaken(_Naming):
    tag = "DocumentTaken"

    def apply(self, character: Character) -> Character:
        kept = tuple(each for each in character.documents if each.name != self.name)
        return replace(character, documents=kept)

    def touches(self) -> set[Touch]:
        return {Touch(self.who, Part.DOCUMENTS, self.name)}


@frozen
class StatChanged(Fact):
    """Adds `amount`, or with `outright` sets the stat to it."""

    tag = "StatChanged"
    topic = STATS

    name: str
    amount: int
    outright: bool = False

    def apply(self, character: Character) -> Character:
        if not (stat := character.stat(self.name)):
            return character
        value = (
            stat.at(self.amount).value if self.outright else stat.toward(stat.value + self.amount)
        )
        return _with_stat(character, self.name, value)

    def touches(self) -> set[Touch]:
        return {Touch(self.who, Part.STATS, self.name, 0 if self.outright else self.amount)}


@frozen
class Paid(Fact):
    """`who` pays `to` someone, or spends it if that is NOBODY.

    It never clamps, so no money is made or lost: a purse emptied at two stations is left in debt.
    """

    tag = "Paid"
    topic = STATS

    name: str
    amount: int
    to: str = NOBODY

    @property
    def parties(self) -> tuple[str, ...]:
        return (self.who, self.to) if self.to else (self.who,)

    def apply(self, character: Character) -> Character:
        change = -self.amount if character.id == self.who else self.amount
        return _with_stat(character, self.name, character.own_number(self.name) + change)

    def is_sound(self) -> bool:
        return self.amount > 0 and self.to != self.who

    def touches(self) -> set[Touch]:
        got = {Touch(self.to, Part.STATS, self.name, self.amount)} if self.to else set()
        return {Touch(self.who, Part.STATS, self.name, -self.amount), *got}


def _with_stat(character: Character, name: str, value: int) -> Character:
    stats = (replace(each, value=value) if each.name == name else each for each in character.stats)
    return replace(character, stats=tuple(stats))


@frozen
class UsesSpent(Fact):
    """A negative number gives uses back. `item` is the id of the copy, if the thing is an item.

    An item's uses are its own, whoever has it.
    `ready_at` is when its cooldown now ends, and None leaves that as it is.
    """

    tag = "UsesSpent"
    topic = USES

    name: str
    item: str = ""
    uses: int = 1
    ready_at: int | None = None

    def apply(self, character: Character) -> Character:
        for place, item in enumerate(items := character.items):
            if item.id == self.item and (self.item or item.name == self.name):
                spent, ready_at = self.after(item.spent, item.ready_at)
                copy = replace(item, spent=spent, ready_at=ready_at)
                return replace(character, items=(*items[:place], copy, *items[place + 1 :]))
        if self.item:
            return character
        known = {name: (uses, at) for name, uses, at in character.spent}
        known[self.name] = self.after(*known.get(self.name, (0, 0)))
        return replace(character, spent=tuple((name, *each) for name, each in known.items()))

    def after(self, spent: int, ready_at: int) -> tuple[int, int]:
        return max(0, spent + self.uses), ready_at if self.ready_at is None else self.ready_at

    def touches(self) -> set[Touch]:
        if self.item:
            return {Touch(item_subject(self.item)), Touch(self.who, Part.ITEMS, self.name)}
        return any_thing(self.who, self.name)


@frozen
class ThingUsed(Fact):
    """Changes nothing, and is kept for the telling of the game. It may be a secret."""

    tag = "ThingUsed"

    name: str
    target: str = ""

    def touches(self) -> set[Touch]:
        return any_thing(self.who, self.name)


class SwitchedOff(_Naming):
    """The owner saves a thing: its `attacked`, `dodged` and `hit` rules do not fire."""

    tag = "SwitchedOff"

    def apply(self, character: Character) -> Character:
        return replace(character, switched_off=tuple(sorted({*character.switched_off, self.name})))


class SwitchedOn(_Naming):
    tag = "SwitchedOn"

    def apply(self, character: Character) -> Character:
        off = tuple(name for name in character.switched_off if name != self.name)
        return replace(character, switched_off=off)


@frozen
class MessageSent(Fact):
    tag = "MessageSent"

    message: Message

    def apply(self, character: Character) -> Character:
        unread = [each for each in character.messages if each.id != self.message.id]
        if len(unread) >= MOST_UNREAD:
            # A flood from one card pushes out its own, and not a GM's word.
            [(commonest, _)] = Counter(each.title for each in unread).most_common(1)
            unread.remove(next(each for each in unread if each.title == commonest))
        return replace(character, messages=(*unread, self.message))

    def touches(self) -> set[Touch]:
        return set()


class MessageRead(_Naming):
    """`name` is the message's id."""

    tag = "MessageRead"

    def apply(self, character: Character) -> Character:
        unread = tuple(each for each in character.messages if each.id != self.name)
        return replace(character, messages=unread)

    def touches(self) -> set[Touch]:
        return set()


@frozen
class Noted(Fact):
    """What `key` stands for is dealt with, up to the time `at`.

    It `covers` that many of the facts about `who` that follow it, not counting calls for a GM.
    One that is `for_another` only covers what someone else's rule did to `who`.
    """

    tag = "Noted"

    key: str
    at: int
    covers: int = 0
    for_another: bool = False

    def apply(self, character: Character) -> Character:
        if self.for_another:
            return character
        noted = dict(character.noted)
        noted[self.key] = max(self.at, noted.get(self.key, self.at))
        return replace(character, noted=tuple(noted.items()))

    def touches(self) -> set[Touch]:
        return any_thing(self.who, self.key)


THING_FACTS: tuple[type[Fact], ...] = (
    *(KnockedDown, Woken, LimitChanged, ConditionGiven, ConditionRemoved, EnvelopeGiven),
    *(EnvelopeTaken, StatChanged, UsesSpent, SwitchedOff, SwitchedOn, MessageSent, MessageRead),
    *(Sustaining, Noted, ThingUsed, Paid, DocumentGiven, DocumentTaken),
)
