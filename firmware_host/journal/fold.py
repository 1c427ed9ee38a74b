"""What one stored fact makes of a character, by the event's definitions as they are now."""

from collections.abc import Iterable
from dataclasses import fields, replace
from typing import TypeVar

from firmware_host.event.folder import Event
from firmware_host.journal.edits import Beginnings
from firmware_host.journal.history import History
from rules.cards import Item, Stat, Thing
from rules.character import Character, Role
from rules.engine.game_facts import EDITS
from rules.engine.thing_facts import ConditionGiven, Noted, Paid, StatChanged, UsesSpent
from rules.facts import EVERYONE, Arrived, CardGiven, CardTaken, EnvelopeOpened, Fact, ItemMoved
from rules.rulebook import Named
from rules.touches import item_subject
from rules.words.spelling import plain

_Value = TypeVar("_Value")
_Held = TypeVar("_Held", bound=Thing | Stat)


class Fold:
    """The cast and the chronicle both take their steps here, so that they tell one story.

    `out_of_bounds` gathers everyone who has been seen with a debt or a surplus.
    `unknown` has the names that play used, and that neither the event nor their holder has.
    """

    def __init__(self, event: Event, history: History | None) -> None:
        self._event = event
        self._history = history
        self.out_of_bounds: set[str] = set()
        rulebook = event.rulebook
        self.unknown: set[str] = set()
        self._known = {each.name for each in rulebook.things} | {e.name for e in rulebook.stats}
        self._beginnings: Beginnings | None = None
        self._cards = _by_name(rulebook.cards)
        self._items = _by_name(rulebook.items)
        self._envelopes = _by_name(rulebook.envelopes)
        self._documents = _by_name(rulebook.documents)
        self._conditions = _by_name(rulebook.conditions)
        self._stats = _by_name(rulebook.stats)

    def after(self, character: Character | None, fact: Fact) -> Character | None:
        """None stands for someone who has not arrived."""
        if isinstance(fact, Arrived):
            brought = fact.character.items
            if not (character and fact.who in self._event.cast):
                return self.as_now_defined(fact.character, brought)
            # A walk-in who has since been put on the roster keeps what happened to them.
            moved = (each for each in brought if self._history and self._history.last_move(each.id))
            return _without_twins(character, moved)
        if not character or (fact.who == EVERYONE and character.role is not Role.PLAYER):
            return character
        if isinstance(fact, CardGiven):
            self._known.add(fact.card.name)  # A GM may have made it up.
        elif isinstance(fact, ConditionGiven):
            self._known.add(fact.condition.name)
        name = _name_in(fact)
        if name and name not in self._known and not character.called(name):
            self.unknown.add(name)
        return fact.apply(character)

    def as_now_defined(self, character: Character, items: Iterable[Item]) -> Character:
        current = replace(
            character,
            cards=_as_defined(character.cards, self._cards),
            envelopes=_as_defined(character.envelopes, self._envelopes),
            documents=_as_defined(character.documents, self._documents),
            items=tuple(map(self.item_as_defined, items)),
        )
        if any(each.value != each.within_bounds(each.value) for each in current.stats):
            self.out_of_bounds.add(current.id)
        return self._as_begun(self._event.rulebook.applied_to(current))

    def read_back(self, kept: Character) -> Character:
        """An equal one that shares the event's texts, which saves memory and can be translated."""
        listed = self._event.cast.get(kept.id) or Character(kept.id, kept.name, kept.badge)
        if (sheet := kept.duel) and (own := listed.duel):
            secrets, keys = _among(own.secrets, sheet.secrets), _among(own.keys, sheet.keys)
            sheet = replace(sheet, secrets=secrets, keys=keys)
        everyones = self._event.rulebook.everyones_rules
        return replace(
            kept,
            cards=_shared(kept.cards, listed.cards, self._cards),
            items=_shared(kept.items, listed.items, self._items),
            envelopes=_shared(kept.envelopes, listed.envelopes, self._envelopes),
            documents=_shared(kept.documents, listed.documents, self._documents),
            conditions=_shared(kept.conditions, listed.conditions, self._conditions),
            stats=_shared(kept.stats, listed.stats, self._stats),
            event_rules=kept.event_rules and _like(kept.event_rules, everyones),
            duel=sheet,
        )

    def forget_the_edits(self) -> None:
        self._beginnings = None

    def _as_begun(self, character: Character) -> Character:
        if not self._history:
            return character
        if not self._beginnings:
            self._beginnings = Beginnings(self._event, self._history.facts(EDITS, EVERYONE))
        return self._beginnings.applied_to(character)

    def item_as_defined(self, item: Item) -> Item:
        defined = self._event.items.get(item.id) or self._items.get(plain(item.name))
        item = item.as_defined(defined) if defined else item
        if not (self._history and item.is_limited):
            return item
        spent, ready_at = self._history.uses(item)
        return replace(item, spent=spent, ready_at=ready_at)


def items_ever_held(listed: Character | None, own_facts: Iterable[Fact]) -> set[str]:
    """The subject of each, under which its later moves are filed."""
    items = [*listed.items] if listed else []
    for fact in own_facts:
        if isinstance(fact, ItemMoved | Arrived):
            items += [fact.item] if isinstance(fact, ItemMoved) else fact.character.items
    return {item_subject(item.id) for item in items}


def _name_in(fact: Fact) -> str:
    """An item goes by its id, and a note's key is a bare name only if that thing fell due."""
    match fact:
        case EnvelopeOpened(envelope=name) | CardTaken(card=name):
            return name
        case StatChanged(name=name) | Paid(name=name) | UsesSpent(name=name, item=""):
            return name
        case Noted(key=key, covers=covers) if covers and "/" not in key:
            return key
    return ""


def _without_twins(listed: Character, moved: Iterable[Item]) -> Character:
    """Their row lists again what they walked in with, though play has put that somewhere."""
    items = list(listed.items)
    for name in (plain(each.name) for each in moved):
        if twin := next((each for each in items if plain(each.name) == name), None):
            items.remove(twin)
    return replace(listed, items=tuple(items))


def _by_name(definitions: tuple[Named, ...]) -> dict[str, Named]:
    return {plain(each.name): each for each in definitions}


def _as_defined(held: tuple[Named, ...], definitions: dict[str, Named]) -> tuple[Named, ...]:
    return tuple(definitions.get(plain(each.name), each) for each in held)


def _among(listed: tuple[_Value, ...], kept: tuple[_Value, ...]) -> tuple[_Value, ...]:
    return tuple(listed[listed.index(each)] if each in listed else each for each in kept)


def _shared(
    kept: tuple[_Held, ...], listed: tuple[_Held, ...], definitions: dict[str, _Held]
) -> tuple[_Held, ...]:
    own = {each.name: each for each in listed}
    return tuple(_like(e, own.get(e.name) or definitions.get(plain(e.name))) for e in kept)


def _like(kept: _Held, model: _Held | None) -> _Held:
    """Equal to `kept`, and made of the model's parts as far as they are the same."""
    if model is None:
        return kept
    names = (each.name for each in fields(kept))
    own = {name: value for name in names if (value := getattr(kept, name)) != getattr(model, name)}
    return replace(model, **own) if own else model
