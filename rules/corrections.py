"""The shape of a GM's change and of its form. `rules/gm/` has those of every game.

A change that makes no sense raises Refused, with the cause.
"""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar, NamedTuple, Protocol

from rules.cards import Item
from rules.character import Character
from rules.engine.gm_facts import NoteWritten
from rules.facts import Fact, GmNeeded
from rules.frozen import frozen
from rules.questions import Option
from rules.rulebook import Rulebook
from rules.scene import Move, Opening, Refused, Scene
from rules.touches import Touch

LARGEST_CHANGE = 99
LONGEST_TEXT = 200


class Cast(Protocol):
    def get(self, who: str) -> Character | None: ...

    def everyone(self) -> Sequence[Character]: ...


class World(NamedTuple):
    """What a change can look at. `now` is seconds of play.

    `key` is drawn afresh for each change, to name what that creates. `places` has the id and
    name of each sign at which items can lie.
    """

    rulebook: Rulebook
    cast: Cast
    now: int = 0
    key: str = ""
    places: tuple[tuple[str, str], ...] = ()

    def holder_name(self, holder: str) -> str:
        """Of a character or a place."""
        return dict(self.places).get(holder) or self.character(holder).name

    def character(self, who: str) -> Character:
        if not (character := self.cast.get(who)):
            raise Refused("Nobody in the cast has that badge.")
        return character


class Made(NamedTuple):
    """`what` tells it in the list of changes, such as "Annie heals 2 wounds".

    It `undoes` records and `dismisses` needs. Once it is stored, `then` does the rest in `scene`.
    """

    what: str
    facts: tuple[Fact, ...] = ()
    undoes: tuple[str, ...] = ()
    dismisses: tuple[str, ...] = ()
    scene: str = ""
    then: Callable[[], object] = lambda: None


class Scenes(Protocol):
    """Those at this station. They may be called only from a change's `then`."""

    def start(self, opening: Opening, players: Mapping[str, str], scene_id: str) -> object: ...

    def play(self, scene_id: str, move: Move, players: Mapping[str, str]) -> object: ...

    def resume(self, scene_id: str) -> object: ...

    def end(self, scene_id: str) -> object: ...


class Station(Protocol):
    """The world, and all else that only a running station knows. Asking changes nothing."""

    world: World
    author: str
    scenes: Scenes
    usual_character: Character
    clock_is_running: bool

    def free_badge(self) -> str: ...

    def next_edition(self, character: Character) -> int: ...

    def left_behind(self, item_id: str) -> tuple[Item, str, str] | None:
        """The item, and the id and name of its last holder."""

    def needs(self) -> Mapping[str, GmNeeded]:
        """All that waits for a GM, by id."""

    def notes(self) -> Sequence[NoteWritten]: ...

    def open_scene(self, scene_id: str) -> Scene | None: ...

    def ways_to_settle(self, need_ids: Sequence[str]) -> Sequence[Made]:
        """Of what stations did apart. Each one's `what` is its label."""

    def title(self, scene_id: str) -> str: ...

    def moving_the_clock(self, what: str, seconds: int | None, running: bool) -> Made:
        """With no `seconds`, it stays where it is."""

    def undoing(self, record_id: str) -> Made: ...

    def undoing_a_step(self, scene_id: str) -> Made: ...

    def overruling(self, scene_id: str, verdict_id: str) -> Made: ...


@frozen
class Change(ABC):
    """Anything that a GM can ask for. The console names it by its `tag`, and fills in its fields.

    One that `changes_the_cast` takes a reason, and sets off cards' rules as play would.
    If a GM `may_insist`, they can go ahead after reading what has changed since they looked.
    """

    tag: ClassVar[str]
    stored_as: ClassVar[str] = "correction"
    changes_the_cast: ClassVar[bool] = True
    may_insist: ClassVar[bool] = True

    @abstractmethod
    def rests_on(self) -> set[Touch]:
        """What has to be as the GM saw it."""

    @abstractmethod
    def plan(self, station: Station) -> Made:
        """Changes nothing."""


class Remark(Change):
    """Only words, which hold whatever has happened since the GM looked."""

    changes_the_cast = False

    def rests_on(self) -> set[Touch]:
        return set()


@frozen
class Correction(Change):
    """A change to one character, which needs no more of the station than its world."""

    who: str

    @abstractmethod
    def touches(self) -> Fact:
        """A fact like its own. If one has come since the GM looked, they are told first."""

    @abstractmethod
    def make(self, character: Character, world: World) -> Made: ...

    def fitted_to(self, character: Character) -> "Correction":
        """As much of it as they can take, where it is meant for a whole group."""
        return self

    def rests_on(self) -> set[Touch]:
        return self.touches().touches()

    def plan(self, station: Station) -> Made:
        return self.make(station.world.character(self.who), station.world)


@frozen
class Counted(Correction):
    amount: int = 1
    less: bool = False

    @property
    def signed(self) -> int:
        """It says which way it goes, so a minus sign is a slip."""
        if not 0 < self.amount <= LARGEST_CHANGE:
            raise Refused(f"Give an amount from 1 to {LARGEST_CHANGE}.")
        return -self.amount if self.less else self.amount

    def taking_at_most(self, held: int) -> "Counted":
        return replace(self, amount=held) if self.less and 0 < held < self.amount else self

    @property
    def verb(self) -> str:
        return "loses" if self.less else "gains"


class AskNumber(NamedTuple):
    """It starts at the value that the form's correction has in that `field`."""

    field: str
    label: str
    least: int = 1
    most: int = LARGEST_CHANGE


class AskChoice(NamedTuple):
    """`choices` are labels with their values. The first is chosen at the start."""

    field: str
    label: str
    choices: tuple[tuple[str, object], ...]


class AskText(NamedTuple):
    field: str
    label: str
    suggestions: tuple[str, ...] = ()


class AskSomeone(NamedTuple):
    """A search of the cast, which gives a character's id. `places` can be chosen instead."""

    field: str
    label: str
    required: bool = True
    places: tuple[tuple[str, str], ...] = ()


class AskNumbers(NamedTuple):
    """Gives a name and a number for each that is not left at 0. `names` come with their most."""

    field: str
    label: str
    names: tuple[tuple[str, int], ...]


class AskWounded(NamedTuple):
    """Any of the cast. It gives a `who` and `wounds` for each."""

    field: str
    label: str


Ask = AskNumber | AskChoice | AskText | AskSomeone | AskNumbers | AskWounded


class Form(NamedTuple):
    """A button in the console, and the form that it opens to complete the `correction`.

    It stands `beside` a figure's label, or a listing's title and one thing's name, or else last.
    A `remedy` is also offered in the GM's queue, for someone who is down or dead.
    The button of a `grave` one is red.
    """

    button: str
    title: str
    correction: Change
    asks: tuple[Ask, ...] = ()
    beside: tuple[str, ...] = ()
    verb: str = "Apply"
    note: str = ""
    reason: str = ""
    possible: bool = True
    remedy: bool = False
    warnings: tuple[str, ...] = ()
    grave: bool = False


Options = tuple[Option[Correction], ...]


class Corrections(NamedTuple):
    """A rule system's own: `forms` for the console, `healing` and `hurting` for a panel.

    Those `for_a_group` leave `who` empty, and the change is made for each of the group.
    """

    kinds: tuple[type[Change], ...]
    forms: Callable[[Character, World], Iterable[Form]]
    healing: Callable[[Character], Options] = lambda _: ()
    hurting: Callable[[Character], Options] = lambda _: ()
    for_a_group: Callable[[Rulebook], Iterable[Form]] = lambda _: ()


GIVE_OR_TAKE = AskChoice("less", "Which way", (("Give", False), ("Take", True)))


def typed(text: str, noun: str, required: bool = True) -> str:
    """What a GM typed, as one line with nothing invisible in it."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    line = "".join(filter(str.isprintable, line)).strip()
    if len(line) > LONGEST_TEXT:
        raise Refused(f"The {noun} is longer than {LONGEST_TEXT} letters.")
    if required and not line:
        raise Refused(f"Give a {noun}.")
    return line
