"""A scene as a station runs it: who answers for whom, and the making and replaying of steps."""

from collections.abc import Container, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import takewhile
from random import Random

from msgspec import Struct, structs

from firmware_host.bystander.view import SeenBeat, SeenScene
from firmware_host.journal.records import Member, SceneMark, Status, Step
from rules.character import Character
from rules.engine.game_facts import SetOff
from rules.engine.keyed_dice import can_be_keyed_in
from rules.engine.refereed import secret_roll
from rules.engine.thing_facts import MessageSent
from rules.facts import Fact, GmNeeded
from rules.names import short_names
from rules.scene import (
    Amend,
    Beat,
    Board,
    Move,
    Opening,
    Played,
    Prompt,
    Refused,
    Roll,
    Rolled,
    Scene,
)
from rules.text import say, say_counted

MOST_NAMED = 2

Faces = Mapping[tuple[str, str], tuple[int, ...]]
"""By the character, and the kind of die."""


class Session(Struct, frozen=True, dict=True):
    """`spare` holds each character's dice that an undo set free; they come up again first.

    `rewinds` differs after each undo, so that a prompt which comes round again is a new one.
    """

    id: str
    scene: Scene
    members: tuple[Member, ...] = ()
    status: Status = Status.OPEN
    spare: Faces = {}
    rewinds: int = 0

    @property
    def mark(self) -> SceneMark:
        return SceneMark(
            self.id, self.scene.title, self.status, self.members, minor=self.scene.is_minor
        )

    @cached_property
    def prompts(self) -> tuple[Prompt | Roll, ...]:
        """A question is built once, though its panel is refreshed several times a second."""
        return tuple(
            replace(each, question=cache(each.question)) if isinstance(each, Prompt) else each
            for each in (self.scene.prompts() if self.status is Status.OPEN else ())
        )

    @cached_property
    def board(self) -> Board:
        return self.scene.board()

    @property
    def waiting_names(self) -> tuple[str, ...]:
        return tuple(self.names[prompt.who] for prompt in self.prompts)

    @property
    def waiting_line(self) -> str:
        if not (names := self.waiting_names):
            return say("Paused for a GM")
        if all(Duty(self, each).is_a_count for each in self.prompts):
            return say("Counting down")
        if len(names) > MOST_NAMED:
            return say_counted(
                "Waiting for {count} player", "Waiting for {count} players", len(names)
            )
        return say("Waiting for {names}", names=names)

    @cached_property
    def seen(self) -> SeenScene | None:
        """For a bystander, if it is any business of theirs."""
        is_told = self.scene.asks_in_the_open or not self.prompts
        return self.mark.witness.scene(self.board, self.waiting_line if is_told else "")

    @cached_property
    def characters(self) -> dict[str, Character]:
        return {character.id: character for character in self.scene.characters}

    @cached_property
    def names(self) -> dict[str, str]:
        return short_names(self.characters.values())

    @cached_property
    def players(self) -> dict[str, str]:
        """The badge that answers for each character now in the scene."""
        return {each.id: each.player for each in self.members if each.id in self.characters}

    @cached_property
    def named(self) -> frozenset[str]:
        """The players of those who were aimed at by name. Being in it brings them near nobody."""
        return frozenset(each.player for each in self.members if each.named)

    def played_by(self, player: str) -> list[str]:
        return [who for who, each in self.players.items() if each == player]


class Duty(Struct, frozen=True):
    """An open prompt that a player has to answer."""

    session: Session
    prompt: Prompt | Roll

    @property
    def topic(self) -> Hashable:
        about = self.prompt.topic if isinstance(self.prompt, Prompt) else self.prompt.title
        return self.session.id, self.session.rewinds, self.prompt.who, about

    @property
    def brief(self) -> int:
        return self.prompt.brief if isinstance(self.prompt, Prompt) else 0

    @property
    def is_a_count(self) -> bool:
        return isinstance(self.prompt, Prompt) and self.prompt.is_a_count


class Telling(Struct, frozen=True, dict=True):
    """Beats that are safely stored, and the players who should read them.

    It `is_first_hand` if it comes of play here and now: not of a GM, a restart or a merge.
    """

    mark: SceneMark
    story: tuple[Beat, ...]
    audience: frozenset[str]
    is_repeat: bool = False
    is_first_hand: bool = False

    @property
    def scene_id(self) -> str:
        return self.mark.id

    @cached_property
    def players(self) -> dict[str, str]:
        return {member.id: member.player for member in self.mark.members}

    @cached_property
    def seen(self) -> tuple[SeenBeat, ...]:
        """The story for everyone else."""
        return self.mark.witness.story(self.story) if self.story else ()


class StepMaker:
    """Gathers one step: a move, and all that follows from it without asking anybody."""

    def __init__(self, session: Session, players: Mapping[str, str], dice: Random) -> None:
        """`players` says who answers for a character that comes in, if not their own badge."""
        self.session = session
        self.played: list[Opening | Move] = []
        self.story: list[Beat] = []
        self.facts: list[Fact] = []
        self.audience = set(session.players.values())
        self._players, self._dice = players, dice

    def play(self, move: Opening | Move) -> None:
        self._take(move)
        while roll := secret_roll(self.session.scene):
            self._take(self._roll(roll))

    def note_named(self, who: str) -> None:
        members = (structs.replace(each, named=each.id == who) for each in self.session.members)
        self.session = structs.replace(self.session, members=tuple(members))
        if named := self.session.characters.get(who):
            self.play(Amend(who, replace(named, is_afar=True)))

    def _take(self, move: Opening | Move) -> None:
        before = self.session
        played = _result(before.scene, move)
        self.played.append(move)
        self.story += [beat for happening in played.happenings for beat in happening.story()]
        self.facts += played.facts
        members = {each.id: each for each in before.members}
        for each in played.scene.characters:
            if each.id not in before.players:
                members[each.id] = Member(each.id, each.name, self._players.get(each.id, each.id))
        self.session = structs.replace(
            before,
            scene=played.scene,
            members=tuple(members.values()),
            status=Status.OVER if played.scene.over else before.status,
        )
        self.audience.update(self.session.players.values())
        if isinstance(move, Move) and move.who in self._players:
            self.audience.add(self._players[move.who])

    def play_again(self, answers: Sequence[Move]) -> None:
        """As far as they still fit. The dice between them come up as they did."""
        for move in answers:
            self._roll_again()
            try:
                self.play(move)
            except Refused:
                return
        if answers:
            self._roll_again()

    def _roll_again(self) -> None:
        while rolls := [each for each in self.session.prompts if isinstance(each, Roll)]:
            self.play(self._roll(rolls[0]))

    def answer_the_rest(self, absent: Container[str], table_dice: bool) -> None:
        """Rolls the dice, and gives the default for foregone prompts and absent players."""
        while not self.is_abandoned(absent):
            for prompt in self.session.prompts:
                away = self.session.players[prompt.who] in absent
                is_keyed_in = table_dice and isinstance(prompt, Roll) and can_be_keyed_in(prompt)
                if isinstance(prompt, Roll) and (away or not is_keyed_in):
                    self.play(self._roll(prompt))
                    break
                if isinstance(prompt, Prompt) and (away or prompt.foregone):
                    self.play((away and prompt.if_absent) or prompt.default)
                    break
            else:
                return

    def is_abandoned(self, absent: Container[str]) -> bool:
        """Defaults never play a scene out with nobody there."""
        session = self.session
        standing = [who for who, each in session.characters.items() if each.is_up]
        return (
            session.scene.has_begun
            and session.status is Status.OPEN
            and bool(standing)
            and all(session.players[who] in absent for who in standing)
            and not (len(standing) == 1 < len(session.characters) and self._only_the_end_is_left())
        )

    def _only_the_end_is_left(self) -> bool:
        """A winner who walks off has won all the same, and leaves a GM nothing to resume."""
        match self.session.prompts:
            case [Prompt() as last]:
                return self.session.scene.play(last.if_absent or last.default).scene.over
        return False

    def _roll(self, roll: Roll) -> Rolled:
        tape = roll.who, roll.die.name
        spare = self.session.spare.get(tape, ())
        fresh = tuple(self._dice.choice(roll.die.faces) for _ in range(roll.dice - len(spare)))
        left = {**self.session.spare, tape: spare[roll.dice :]}
        self.session = structs.replace(self.session, spare=left)
        return roll.showing(spare[: roll.dice] + fresh)


def standing_steps(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if step.played and not step.undone]


def replay(steps: Sequence[Step]) -> Iterator[list[Played]]:
    """What each step's moves gave. The first begins with the scene's opening.

    Raises Refused where the rules of today give other facts than those that were stored.
    """
    scene: Scene | None = None
    for step in steps:
        results = []
        for move in step.played:
            results.append(_result(scene, move))
            scene = results[-1].scene
            if not any(isinstance(each, Rolled) for each in step.played):
                results += _picks_before_format_3(scene, step)
                scene = results[-1].scene
        replayed = (fact for played in results for fact in played.facts)
        if _lasting(replayed) != _lasting(step.record.entry.facts):
            raise Refused("The rules no longer give that fight's stored results.")
        yield results


def _picks_before_format_3(scene: Scene, step: Step) -> Iterator[Played]:
    """Those stored no roll for a thief's pick, which went by the fight's id."""
    mark = step.record.entry.scene
    while mark and (roll := secret_roll(scene)):
        faces = roll.die.faces
        yield (played := scene.play(roll.showing([faces[sum(mark.id.encode()) % len(faces)]])))
        scene = played.scene


def _lasting(facts: Iterable[Fact]) -> list[Fact]:
    """A message or a call for a GM changes no character, and its wording is free to change."""
    own = takewhile(lambda fact: not isinstance(fact, SetOff), facts)
    return [fact for fact in own if not isinstance(fact, GmNeeded | MessageSent)]


def restore(steps: Sequence[Step], kept: Sequence[Step]) -> Session:
    """The session that the `kept` steps lead to, out of all the scene's `steps`."""
    opening = standing_steps(steps)[0].played[0]
    scene = [*replay(kept)][-1][-1].scene if kept else _result(None, opening).scene
    mark = next(step.record.entry.scene for step in reversed(steps) if not step.undone)
    assert mark is not None
    used = _faces(kept)
    return Session(
        mark.id,
        scene,
        mark.members,
        mark.status,
        spare={who: faces[len(used.get(who, ())) :] for who, faces in _tapes(steps).items()},
        rewinds=len(steps),
    )


def _result(scene: Scene | None, move: Opening | Move) -> Played:
    if isinstance(move, Opening):
        return move.begin()
    assert scene is not None
    return scene.play(move)


def _faces(steps: Sequence[Step]) -> Faces:
    faces: dict[tuple[str, str], tuple[int, ...]] = {}
    for move in (move for step in steps for move in step.played if isinstance(move, Rolled)):
        faces[move.who, move.die] = faces.get((move.who, move.die), ()) + move.faces
    return faces


def _tapes(steps: Sequence[Step]) -> Faces:
    """Every die that each character has rolled. Each replay after an undo reads the same tape."""
    tapes: dict[tuple[str, str], tuple[int, ...]] = {}
    for place, step in enumerate(steps, 1):
        if any(isinstance(move, Rolled) for move in step.played):
            for who, faces in _faces(_standing_after(steps[:place])).items():
                tapes[who] = max(tapes.get(who, ()), faces, key=len)
    return tapes


def _standing_after(steps: Sequence[Step]) -> list[Step]:
    """Those that stood when the last was stored. An undo that is undone undoes nothing."""
    undone: set[str] = set()
    standing = []
    for step in reversed(steps):
        if step.record.id not in undone:
            undone.update(step.record.entry.undoes)
            standing.append(step)
    return standing[::-1]
