"""The forms, as data: made from the readers' keys and the rules' moments and effects."""

import tomllib
from collections.abc import Iterable
from dataclasses import MISSING, fields
from enum import StrEnum
from functools import cache
from typing import Any, get_args, get_origin

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.app.studio import chip_words, labels
from firmware_host.app.studio.drafts import Table
from firmware_host.event.artwork import FONT, PICTURE, SOUNDS
from firmware_host.event.checking.card_warnings import ACTIONS
from firmware_host.event.definitions import contests
from firmware_host.event.definitions.contests import CONTESTS, DECKS, THROWS
from firmware_host.event.definitions.cookbook import Recipe, recipes
from firmware_host.event.definitions.editing import Values, value_at
from firmware_host.event.definitions.gifts import (
    EVERYONE,
    GIFT_KEYS,
    GIVABLE,
    GIVEN_TO,
    GIVEN_TO_KEYWORDS,
    GMS,
)
from firmware_host.event.definitions.rulebook import SHARED, bounds_of, keys_of
from firmware_host.event.folder import Event
from firmware_host.event.identities.ledger import WAS
from firmware_host.event.languages import ENGLISH, Languages
from firmware_host.event.roster.columns import Column, column_names
from firmware_host.event.settings import TIMEOUT_BOUNDS, TIMEOUT_SECONDS, Badges, Dice
from firmware_host.event.sounds.reading import Sounds
from firmware_host.event.storage.starters import starters
from firmware_host.ui.print.paper import STOCKS
from rules.cards import BUILT_IN_CARDS
from rules.character import MOST_CHIPS
from rules.contests.contest import HANDS, Contest, Throws
from rules.declaration import declarations, heading
from rules.engine.effects import EFFECTS
from rules.engine.effects.kind import whom_in_words
from rules.engine.moments import HELD_THINGS, MOMENTS, Noun
from rules.engine.rule import CHIPS, FIGHTING, HELD, WHOM, WOUNDS, Effect, Moment, Rule, State
from rules.engine.sentences import WHEN_IT_OPENS
from rules.rulebook import Play, Rulebook
from rules.words.spelling import plain

TABLES: tuple[str, ...] = get_args(Table)
_KINDS = {each.table: each.kind for each in SHARED} | {CONTESTS: Contest}
_DECK, _THROW_TABLE = "deck", "throw table"

# Those in plain sight, in their order. The others are folded away, limits first.
_FOREMOST = {
    "cards": ("text", GIVEN_TO),
    "items": ("text", GIVEN_TO, "weapon", "wounds"),
    "conditions": ("text", "rounds", "minutes", "while_giver", "known"),
    CONTESTS: ("attack", "defend", "throw", "ties", "helpers", "hold_back", "wounds"),
    "envelopes": ("text", GIVEN_TO, "opens", "about", "condition", "gives"),
    "signs": ("text", "holds", "cue"),
    "documents": ("file", *GIFT_KEYS),
    "stats": ("text", "default", "least", "most", "known", "transferable"),
}
_LIMITS = "uses", "per", "consumed", "cooldown_minutes", "cost", "cost_chips", "cost_minutes"
_RARER_IN_A_CONTEST = (
    *("text", "target", "reveal", "tie_attack", "tie_defend", "within", "fumble", "critical"),
    *("wins", "retests", "stake", "stake_paid_by", "weapon", "winner_picks", "priority"),
    *("interrupts", "seconds", "stoppable"),
)
# A key makes sense only while another has one of these values; none means any.
_NEEDS: dict[str, tuple[str, tuple[str, ...]]] = {
    "per": ("uses", ()),
    "items.wounds": ("weapon", ()),
    "stoppable": ("seconds", ()),
    "stake_paid_by": ("stake", ()),
    "interrupts": ("priority", ()),
    "cost_chips": ("cost", ()),
    "cost_minutes": ("cost", ("use",)),
    "about": ("opens", ("meet", "keyword")),
}
# Rules say the same, so these show only where they are already written.
_SHORT_FORMS = {"chips_count_for", "acts_first", "shows", "heals", "steals"}
_NAMING: dict[str, tuple[str, ...]] = {
    GIVEN_TO: (EVERYONE, Noun.CHARACTER),
    GIVEN_TO_KEYWORDS: ("badge_keyword",),
    "gives": HELD_THINGS,
    "needs_item": (Noun.ITEM,),
    "holds": (Noun.ITEM,),
    "stake": (Noun.STAT,),
    "throw": (_THROW_TABLE,),
}
_OWN_CONTROLS = {
    **{f"{CONTESTS}.{key}": "terms" for key in contests.TERMS},
    f"{CONTESTS}.wounds": "amount",
    f"{CONTESTS}.offered": "maybe",
    f"{DECKS}.cards": "numbers",
}
_MINUTES = {Moment.MINUTE: "At a minute of the game", Moment.EVERY: "Every so many minutes"}
_FEWER_MOMENTS: dict[str, list[Moment]] = {
    **{table: [] for table in ("stats", "documents", THROWS, DECKS)},
    "signs": [Moment.USED, Moment.SEES],
    CONTESTS: [Moment.ATTACKING, Moment.HITTING, Moment.MISSING, Moment.TIED],
}


class Field(Struct, frozen=True):
    """`kind` is "file", "sound", or one of the controls in page/fields.js.

    It is `shown` always, under "more", or only if "written".
    """

    path: tuple[str, ...]
    label: str
    help: str
    kind: str
    usual: Any = None
    options: tuple[tuple[str, str], ...] = ()
    bounds: tuple[int, int] | None = None
    nouns: tuple[str, ...] = ()
    needs: tuple[str, tuple[str, ...]] | None = None
    shown: str = "always"


def _field(path: tuple[str, ...], kind: Any, usual: object = None, table: str = "") -> Field:
    key, inner = path[-1], next(iter(get_args(kind)), kind)
    label, help = labels.KEYS.get(f"{table}.{key}") or labels.KEYS.get(key, (heading(key), ""))
    field, is_list = Field(path, label, help, "text", usual), get_origin(kind) is tuple
    said = labels.VALUES.get(f"{table}.{key}") or labels.VALUES.get(key, {})
    if control := _OWN_CONTROLS.get(f"{table}.{key}"):
        return replace(field, kind=control, usual=None, options=tuple(said.items()))
    if nouns := _NAMING.get(key):
        return replace(field, kind="names" if is_list else "name", nouns=nouns)
    if issubclass(inner, StrEnum):
        values = [*([""] if usual is None else []), *inner]
        options = tuple((each, said.get(each, each)) for each in values)
        return replace(field, kind="choices" if is_list else "choice", options=options)
    if inner is int:
        return replace(field, kind="number", bounds=bounds_of(key))
    kinds = {"words": is_list, "flag": inner is bool, "prose": key.endswith("text"), "text": True}
    return replace(field, kind=next(name for name, is_so in kinds.items() if is_so))


def _usual(kind: type) -> dict[str, object]:
    return {each.name: each.default for each in fields(kind) if each.default is not MISSING}


def _thing_fields(table: str, has_chips: bool) -> list[Field]:
    if table not in _KINDS:
        of_a_deck = {"cards": tuple[int, ...], "text": str} if table == DECKS else {}
        return [_field((key,), each, table=table) for key, each in of_a_deck.items()]
    kind, first = _KINDS[table], _FOREMOST[table]
    own, then = (
        (contests.KEYS, _RARER_IN_A_CONTEST) if kind is Contest else (keys_of(kind), _LIMITS)
    )
    keys = (
        own | (dict.fromkeys(GIFT_KEYS, tuple[str, ...]) if table in GIVABLE else {}) | {WAS: str}
    )
    made = []
    for key in dict.fromkeys((*first, *filter(keys.get, then), *keys)):
        is_short = key in _SHORT_FORMS or key.startswith("extra_")
        is_idle = not has_chips and key in chip_words.KEYS
        shown = "always" if key in first else "written" if is_short or is_idle else "more"
        field = _field((key,), keys[key], _usual(kind).get(key), table)
        needs = _NEEDS.get(f"{table}.{key}") or _NEEDS.get(key)
        made.append(replace(field, needs=needs, shown=shown))
    return made


@cache
def setting_fields() -> tuple[Field, ...]:
    systems = declarations()
    plays = (Play.BOTH, *(each.name for each in systems))
    kinds = [each.settings for each in systems if each.settings]
    return (
        _field(("name",), str),
        replace(
            _field(("language",), str, ENGLISH),
            kind="choice",
            options=tuple((c, labels.VALUES["language"].get(c, c)) for c in Languages().codes),
        ),
        *(replace(_field((key,), str), kind="file") for key in (PICTURE, FONT)),
        replace(
            _field(("settings", "play"), Play, Play.BOTH),
            options=tuple((each, labels.VALUES["play"].get(each, each)) for each in plays),
        ),
        replace(_field(("defaults", "chips"), int), bounds=(0, MOST_CHIPS)),
        replace(_field(("defaults", "cards"), tuple[str, ...]), kind="names", nouns=(Noun.CARD,)),
        *(
            _field(("settings", key), each, _usual(kind).get(key))
            for kind in kinds
            for key, each in keys_of(kind).items()
        ),
        _field(("dice",), Dice, Dice.STATION),
        _field(("passphrase",), str),
        _field(("address",), str),
        _field(("aim_by_name",), bool, True),
        replace(_field(("unlisted",), tuple[str, ...]), kind="names", nouns=(Noun.CHARACTER,)),
        _field(("honour_cards",), bool, False),
        replace(_field(("timeout_seconds",), int, TIMEOUT_SECONDS), bounds=TIMEOUT_BOUNDS),
        _field(("trust_players",), bool, False),
        _field(("badges",), Badges, Badges.SIGNED),
    )


def sound_fields(sounds: Sounds, values: Values) -> list[Field]:
    """One for each cue, and for each sound that has lost its cue, so that it can be removed."""
    things, written = sounds.cues_of_things, value_at(values, [SOUNDS])
    keys = {cue: cue for cue in sounds.cues}
    keys |= {plain(key): key for key in written} if isinstance(written, dict) else {}

    def label(cue: str) -> str:
        names = ", ".join(name for name in things if things[name] == cue)
        return labels.CUES.get(cue) or names or f"{keys[cue]}, which is nothing's cue"

    return [Field((SOUNDS, key), label(cue), "", "sound") for cue, key in keys.items()]


def _is_of_the_attempt(moment: Moment, effect: Effect) -> bool:
    """It works on the attack or use in hand, so there is nobody to choose."""
    return effect is Effect.CANCEL or EFFECTS[effect].is_done_once(Rule(moment, effect))


def _settings_without_chips() -> Iterable[Field]:
    for field in setting_fields():
        *table, key = field.path
        if words := labels.KEYS_WITHOUT_CHIPS.get(key):
            yield replace(field, label=words[0], help=words[1])
        elif key == "play" or not (table or key == "dice"):
            yield field


def _recipe(recipe: Recipe) -> dict[str, object]:
    """Its form is that of its first thing. For a way to fight, that is a contest."""
    values = tomllib.loads(recipe.toml)
    first = {CONTESTS: values[CONTESTS]} if recipe.id and CONTESTS in values else {}
    return {
        **{key: getattr(recipe, key) for key in ("id", "group", "title", "purpose")},
        "values": first | values,
    }


@cache
def vocabulary(has_chips: bool = True) -> dict[str, object]:
    """All that is the same for every event, or for every one that plays contests alone."""

    def offered(words: Iterable[str]) -> list[str]:
        return [each for each in words if has_chips or each not in chip_words.WORDS]

    effects = labels.EFFECTS | ({} if has_chips else labels.EFFECTS_WITHOUT_CHIPS)
    columns = column_names() if has_chips else [*map(str, Column)]
    return {
        "has_chips": has_chips,
        "tables": {
            table: {
                "fields": _thing_fields(table, has_chips),
                "moments": _FEWER_MOMENTS.get(table, [*Moment]),
                "labels": {Moment.GAINED.value: WHEN_IT_OPENS} if table == "envelopes" else {},
            }
            for table in TABLES
        },
        "moments": {
            moment.value: {
                "label": kind.alone or _MINUTES[moment],
                "about": kind.about,
                "of_itself": kind.of_itself,
                "has_other": kind.has_other,
                "has_with": kind.has_with,
                "effects": offered(each for each in Effect if moment in EFFECTS[each].moments),
                "of_the_attempt": [each for each in Effect if _is_of_the_attempt(moment, each)],
            }
            for moment, kind in MOMENTS.items()
        },
        "effects": {
            effect.value: {
                "label": effects.get(effect, heading(effect)),
                **{key: getattr(kind, key) for key in ("takes", "needs", "nouns", "usual_to")},
                "words": offered(kind.words),
            }
            for effect, kind in EFFECTS.items()
        },
        "whom": {each: whom_in_words(each) for each in WHOM},
        "states": [*State, HELD, FIGHTING],
        "actions": offered(ACTIONS),
        "numbers": offered((CHIPS, WOUNDS)),
        "settings": setting_fields() if has_chips else [*_settings_without_chips()],
        "columns": {name: "NPC" if name == "npc" else heading(name) for name in columns},
        "stocks": [*STOCKS],
        "starters": starters(),
        "recipes": [_recipe(r) for r in recipes() if has_chips or not chip_words.is_for_chips(r)],
    }


def names_in(book: Rulebook, event: Event | None, people: Iterable[str]) -> dict[str, list[str]]:
    """What a rule or a contest can name, by noun."""
    on_badges = (word for each in (event.cast.values() if event else ()) for word in each.keywords)
    names: dict[str, Iterable[str]] = {
        table[:-1]: [each.name for each in book.defined(kind)] for table, kind in _KINDS.items()
    }
    if book.play == Play.CONTESTS:
        names[Noun.CARD.value] = [e.name for e in book.cards if e not in BUILT_IN_CARDS]
    throws = (HANDS, *book.defined(Throws))
    names |= {
        Noun.KEYWORD.value: [word for thing in book.things for word in thing.keywords],
        Noun.THROW.value: [name for each in throws for name in each.names],
        _THROW_TABLE: [each.name for each in throws],
        _DECK: [each.name for each in book.decks],
        EVERYONE: [EVERYONE, GMS],
        Noun.CHARACTER.value: people,
        "pick": [pick for each in book.defined(Contest) for pick in each.winner_picks],
        "badge_keyword": on_badges,
    }
    return {noun: sorted(set(each), key=str.casefold) for noun, each in names.items()}
