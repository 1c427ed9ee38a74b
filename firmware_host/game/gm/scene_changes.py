"""A GM's hand in a scene at this station, and in the queue of those who wait for one."""

import os
from collections.abc import Mapping, Sequence
from functools import partial

from msgspec import Struct

from firmware_host.game.game import Game
from firmware_host.game.gm.actions import Change, Plan
from firmware_host.game.gm.aspects import Aspect, Part
from firmware_host.game.gm.finding import shared_start
from firmware_host.game.gm.undoing import check_nothing_rests_on
from firmware_host.game.rewinding import Verdict
from firmware_host.game.telling import author, step_told, told
from firmware_host.journal import gm_history
from firmware_host.journal.records import Entry, Kind, Record, Status
from rules.scene import Move, Opening, Refused


class Done(Change, frozen=True, tag="Done"):
    stored_as = Kind.DONE

    needs: tuple[str, ...]

    def rests_on(self) -> set[Aspect]:
        return {Aspect(need_id, Part.NEED) for need_id in self.needs}

    def plan(self, game: Game, reason: str) -> Plan:
        waiting = {each: need.text for each, need in game.journal.needs() if each in self.needs}
        if not waiting:
            raise Refused("That is no longer waiting.")
        what = "; ".join(dict.fromkeys(text.rstrip(".") for text in waiting.values()))
        return Plan(Entry(correction=f"Dealt with: {what}", dismisses=tuple(waiting)))


class _InScene(Change, frozen=True):
    scene: str

    def rests_on(self) -> set[Aspect]:
        """Players may have gone on: this is meant for the scene, and not for one moment of it."""
        return {Aspect(self.scene, Part.GM_IN_SCENE)}

    def described(self, game: Game, what: str, undoes: Sequence[Record] = ()) -> Entry:
        title = game.mark(self.scene).title
        return Entry(correction=f"{what} ({title})", undoes=tuple(each.id for each in undoes))


class Resume(_InScene, frozen=True, tag="Resume"):
    stored_as = Kind.RESUME

    def plan(self, game: Game, reason: str) -> Plan:
        entry = self.described(game, "Play goes on")
        return Plan(entry, self.scene, partial(game.resume, self.scene))


class End(_InScene, frozen=True, tag="End"):
    stored_as = Kind.MOVE

    def plan(self, game: Game, reason: str) -> Plan:
        return Plan(self.described(game, "Ended"), self.scene, partial(game.end, self.scene))


class TakeOut(_InScene, frozen=True, tag="TakeOut"):
    stored_as = Kind.MOVE

    who: str

    def plan(self, game: Game, reason: str) -> Plan:
        entry = self.described(game, f"{game.character(self.who).name} is taken out")
        return Plan(entry, self.scene, partial(game.remove, self.scene, self.who))


class BringIn(_InScene, frozen=True, tag="BringIn"):
    """`move` is from the scene's invitation. `players` says who answers for whom."""

    stored_as = Kind.MOVE

    who: str
    move: Move
    players: Mapping[str, str]

    def rests_on(self) -> set[Aspect]:
        return {*super().rests_on(), Aspect(self.who, Part.ALL)}

    def plan(self, game: Game, reason: str) -> Plan:
        entry = self.described(game, f"{game.character(self.who).name} is brought in")
        join = partial(game.play, self.scene, self.move, self.players)
        return Plan(entry, self.scene, join)


class Start(Change, frozen=True, tag="Start"):
    stored_as = Kind.MOVE

    opening: Opening
    players: Mapping[str, str]

    def rests_on(self) -> set[Aspect]:
        """An opening holds copies of the sheets."""
        return {Aspect(each.id, Part.ALL) for each in self.opening.begin().scene.characters}

    def plan(self, game: Game, reason: str) -> Plan:
        scene_id = os.urandom(8).hex()
        entry = Entry(correction=f"Started ({self.opening.begin().scene.title})")
        start = partial(game.start, self.opening, self.players, scene_id)
        return Plan(entry, scene_id, start)


class UndoStep(_InScene, frozen=True, tag="UndoStep"):
    stored_as = Kind.UNDO_STEP

    def rests_on(self) -> set[Aspect]:
        return {Aspect(self.scene, Part.STEPS)}

    def plan(self, game: Game, reason: str) -> Plan:
        dropped = game.last_step(self.scene)
        check_nothing_rests_on(game.journal, dropped, besides={self.scene})
        what = f"Step undone: {step_told(dropped)}"
        entry = self.described(game, what, _actions_among(game, dropped))
        return Plan(entry, self.scene, partial(game.undo_step, self.scene))


class Overrule(_InScene, frozen=True, tag="Overrule"):
    """`verdict` is the id of one of those in `results`."""

    stored_as = Kind.OVERRULE

    verdict: str

    def rests_on(self) -> set[Aspect]:
        return {*super().rests_on(), Aspect(self.scene, Part.STORY)}

    def plan(self, game: Game, reason: str) -> Plan:
        offered = {each.id: (label, each) for label, each in _verdicts(game, self.scene)}
        if self.verdict not in offered:
            raise Refused("That result can no longer be overruled.")
        label, verdict = offered[self.verdict]
        dropped = _from_step(_steps(game, self.scene), verdict.step)
        check_nothing_rests_on(game.journal, dropped, besides={self.scene})
        entry = self.described(game, f"Overruled: {label}", _actions_among(game, dropped[1:]))
        return Plan(entry, self.scene, partial(game.overrule, self.scene, verdict))


class Result(Struct, frozen=True):
    """One that can be overruled: each verdict's id and label, and all else that would change."""

    title: str
    was: str
    verdicts: tuple[tuple[str, str], ...]
    warnings: tuple[str, ...]


class LastStep(Struct, frozen=True):
    told: str
    warnings: tuple[str, ...]


def last_step(game: Game, scene_id: str) -> LastStep:
    """What UndoStep would take back. Raises Refused where UndoStep would."""
    UndoStep(scene_id).plan(game, "")
    dropped = game.last_step(scene_id)
    head = gm_history.head_of(game.journal, dropped[0])
    is_ruling = head and head.entry.kind is Kind.MOVE
    what = told(game.journal, dropped[0]) if is_ruling else step_told(dropped)
    return LastStep(what, _warnings(game, game.mark(scene_id).status, dropped[1:]))


def results(game: Game, scene_id: str) -> list[Result]:
    """The last one first."""
    grouped: dict[tuple[str, str, str], list[tuple[str, str]]] = {}
    for label, verdict in _verdicts(game, scene_id):
        grouped.setdefault((verdict.step, verdict.result, verdict.was), []).append(
            (verdict.id, label)
        )
    steps, status = _steps(game, scene_id), game.mark(scene_id).status
    found = []
    for (step, _, was), verdicts in grouped.items():
        later = _from_step(steps, step)[1:]
        seen = sum(bool(each.entry.story) for each in later)
        lost = (f"{seen} later {'step is' if seen == 1 else 'steps are'} undone.",) if seen else ()
        title = shared_start(*(label for _, label in verdicts)).strip() or verdicts[0][1]
        found.append(Result(title, was, tuple(verdicts), (*_warnings(game, status, later), *lost)))
    return found


def _verdicts(game: Game, scene_id: str) -> list[tuple[str, Verdict]]:
    offered = ((each.label, each.then()) for each in game.overrules(scene_id))
    return [(label, verdict) for label, verdict in offered if isinstance(verdict, Verdict)]


def _steps(game: Game, scene_id: str) -> list[Record]:
    return [each.record for each in game.journal.steps(scene_id) if each.played and not each.undone]


def _from_step(steps: list[Record], record_id: str) -> list[Record]:
    return steps[[each.id for each in steps].index(record_id) :]


def _actions_among(game: Game, steps: Sequence[Record]) -> list[Record]:
    """GMs' actions that are nothing but these steps, and so go with them."""
    taken = [each for each in steps if each.entry.kind in (Kind.MOVE, Kind.OVERRULE)]
    heads = (gm_history.head_of(game.journal, each) for each in taken)
    return list({head.id: head for head in heads if head}.values())


def _warnings(game: Game, status: Status, steps: Sequence[Record]) -> tuple[str, ...]:
    again = ["The fight opens again."] if status in (Status.OVER, Status.PUT_AWAY) else []
    lost = [
        f"This is undone too: {head.entry.correction}, by {author(head)}."
        for head in _actions_among(game, steps)
    ]
    return (*again, *lost)
