"""A GM's hand in a scene, and in earlier changes."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from rules.corrections import AskChoice, Change, Form, Made, Station
from rules.frozen import frozen
from rules.scene import Move, Opening, Remove
from rules.touches import Part, Touch


class Ruling(Change):
    """What it would do hangs on what the GM saw, so after any news they have to look again."""

    stored_as = "move"
    changes_the_cast = False
    may_insist = False


@frozen
class Undo(Ruling):
    """`record` describes the action to take back, which may be an undo itself."""

    tag = "Undo"
    stored_as = "undo"

    record: str

    def rests_on(self) -> set[Touch]:
        return {Touch(self.record, Part.RECORD)}

    def plan(self, station: Station) -> Made:
        return station.undoing(self.record)


@frozen
class Start(Ruling):
    """`players` says who answers for whom."""

    tag = "Start"

    opening: Opening
    players: Mapping[str, str]

    def rests_on(self) -> set[Touch]:
        """An opening holds copies of the sheets."""
        return {Touch(each.id) for each in self.opening.begin().scene.characters}

    def plan(self, station: Station) -> Made:
        scene = station.world.key
        start = partial(station.scenes.start, self.opening, self.players, scene)
        return Made(f"Started ({self.opening.begin().scene.title})", scene=scene, then=start)


@frozen
class _InScene(Ruling):
    scene: str

    def rests_on(self) -> set[Touch]:
        """Players may have gone on: this is meant for the scene, and not for one moment of it."""
        return {Touch(self.scene, Part.GM_IN_SCENE)}

    def placed(self, made: Made, station: Station) -> Made:
        return made._replace(what=f"{made.what} ({station.title(self.scene)})", scene=self.scene)


class Resume(_InScene):
    tag = "Resume"
    stored_as = "resume"

    def plan(self, station: Station) -> Made:
        resume = partial(station.scenes.resume, self.scene)
        return self.placed(Made("Play goes on", then=resume), station)


class End(_InScene):
    tag = "End"

    def plan(self, station: Station) -> Made:
        return self.placed(Made("Ended", then=partial(station.scenes.end, self.scene)), station)


@frozen
class TakeOut(_InScene):
    tag = "TakeOut"

    who: str

    def plan(self, station: Station) -> Made:
        what = f"{station.world.character(self.who).name} is taken out"
        remove = partial(station.scenes.play, self.scene, Remove(self.who), {})
        return self.placed(Made(what, then=remove), station)


@frozen
class BringIn(_InScene):
    """`move` is from the scene's invitation. `players` says who answers for whom."""

    tag = "BringIn"

    who: str
    move: Move
    players: Mapping[str, str]

    def rests_on(self) -> set[Touch]:
        return {*super().rests_on(), Touch(self.who)}

    def plan(self, station: Station) -> Made:
        what = f"{station.world.character(self.who).name} is brought in"
        join = partial(station.scenes.play, self.scene, self.move, self.players)
        return self.placed(Made(what, then=join), station)


class UndoStep(_InScene):
    tag = "UndoStep"
    stored_as = "undo_step"

    def rests_on(self) -> set[Touch]:
        return {Touch(self.scene, Part.STEPS)}

    def plan(self, station: Station) -> Made:
        return self.placed(station.undoing_a_step(self.scene), station)


@frozen
class Overrule(_InScene):
    tag = "Overrule"
    stored_as = "overrule"

    verdict: str

    def rests_on(self) -> set[Touch]:
        return {*super().rests_on(), Touch(self.scene, Part.STORY)}

    def plan(self, station: Station) -> Made:
        return self.placed(station.overruling(self.scene, self.verdict), station)


def scene_forms(scene: str, names: Mapping[str, str]) -> Iterator[Form]:
    """For one that is not over. `names` has those who are still in it, by id."""
    if names:
        asks = (AskChoice("who", "Who", tuple((name, who) for who, name in names.items())),)
        yield Form("Take one out", "Take somebody out", TakeOut(scene, ""), asks, verb="Take out")
    note = "Its wounds stay."
    yield Form("End the fight", "End this fight?", End(scene), verb="End it", note=note, grave=True)


def undo_step_form(scene: str, told: str, warnings: tuple[str, ...]) -> Form:
    form = Form("Undo a step", "Undo this step?", UndoStep(scene), verb="Undo")
    return form._replace(note=f"{told}.", warnings=warnings)


def overrule_form(
    scene: str, verdicts: Iterable[tuple[str, str]], warnings: tuple[str, ...]
) -> Form:
    """Each verdict is an id and a label."""
    asks = (AskChoice("verdict", "Instead", tuple((label, id) for id, label in verdicts)),)
    change = Overrule(scene, "")
    return Form("Overrule", "Overrule a result", change, asks, verb="Overrule", warnings=warnings)
