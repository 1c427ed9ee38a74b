"""A GM's hand in the scenes at this station, and the undoing of any change."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from firmware_host.game.gm import scene_changes
from firmware_host.game.gm.scene_changes import (
    BringIn,
    End,
    Overrule,
    Resume,
    Start,
    TakeOut,
    UndoStep,
)
from firmware_host.game.gm.undoing import Undo
from firmware_host.game.telling import author
from firmware_host.journal import gm_history
from firmware_host.journal.records import Record, SceneMark, Status
from firmware_host.station.desk import Desk
from firmware_host.station.menus.personal import story_of
from firmware_host.station.nodes import (
    Deed,
    MenuOption,
    Node,
    answered_by,
    bound,
    entry,
    menu,
    notice,
)
from firmware_host.table.menus.gm_acting import Acting, held_still
from firmware_host.table.menus.gm_characters import whom
from rules.character import Character
from rules.scene import Refused

_RECENT = 10


def undo_menu(desk: Desk) -> Deed:
    """The last step of a scene, or any GM's change."""

    def first() -> Node:
        most = len(desk.services.game.sessions) + 2
        options = [*islice(_scenes(desk, _last_step), most), *_changes(desk, "")]
        return menu("Undo what?", options, empty="Nothing has happened yet.")

    return held_still(desk, first)


def overrule_menu(desk: Desk) -> Deed:
    empty = "There has been no fight here."
    return held_still(
        desk, lambda: menu("Overrule in which?", _scenes(desk, _results), empty=empty)
    )


def scenes_menu(desk: Desk) -> Deed:
    start = entry(
        "Start one for someone", partial(whom, desk, "For whom?", [], partial(_start, desk))
    )
    return held_still(desk, lambda: menu("Which fight?", [*_scenes(desk, _scene_menu), start]))


def _scenes(desk: Desk, then: Callable[[Desk, SceneMark], Node]) -> list[MenuOption]:
    """Open scenes, then the latest others, each with the number that the console gives it."""
    history, game = desk.services.history, desk.services.game
    marks = {each.id: each.mark for each in game.sessions.values()}
    marks |= {mark.id: mark for mark in history.recent_scenes(_RECENT, here=True)}
    numbers = gm_history.fight_numbers(history)

    def screen(scene_id: str) -> Node:
        try:
            return then(desk, game.mark(scene_id))
        except Refused as refusal:
            return notice("Not possible", str(refusal))

    return [
        entry(f"{mark.title} #{numbers[mark.id]}", partial(screen, mark.id))
        for mark in marks.values()
    ]


def _changes(desk: Desk, start: str) -> list[MenuOption]:
    acting, page = Acting(desk), gm_history.changes(desk.services.history, _RECENT, start)

    def confirm(record: Record) -> Node:
        undo = acting.option("Undo it", Undo(record.id))
        return menu(f"By {author(record)}", [undo], record.entry.correction)

    options = [
        entry(row.record.entry.correction, partial(confirm, row.record))
        for row in page.rows
        if not row.undone
    ]
    if older := page.older:
        empty = "All of those are undone."
        options.append(
            entry("Older", lambda: menu("Undo what?", _changes(desk, older), empty=empty))
        )
    return options


def _last_step(desk: Desk, mark: SceneMark) -> Node:
    step = scene_changes.last_step(desk.services.game, mark.id)
    undo = Acting(desk).option("Undo it", UndoStep(mark.id))
    return menu("Undo the last step?", [_warned(undo, step.warnings)], step.told)


def _results(desk: Desk, mark: SceneMark) -> Node:
    acting = Acting(desk)

    def verdicts(result: scene_changes.Result) -> list[MenuOption]:
        return [
            _warned(acting.option(label, Overrule(mark.id, verdict)), result.warnings)
            for verdict, label in result.verdicts
        ]

    options = [
        verdicts(each)[0]
        if len(each.verdicts) == 1
        else entry(each.title, partial(menu, "Rule instead that", verdicts(each)))
        for each in scene_changes.results(desk.services.game, mark.id)
    ]
    return menu("Overrule: last first", options, empty="No result to overrule yet.")


def _warned(option: MenuOption, warnings: tuple[str, ...]) -> MenuOption:
    """One screen for each thing that the GM may not expect."""
    then = option.then
    for warning in reversed(warnings):
        then = partial(menu, "Note that", [entry("Go ahead", then)], warning)
    return entry(option.label, then)


def _scene_menu(desk: Desk, mark: SceneMark) -> Node:
    acting, options = Acting(desk), []
    if mark.status in (Status.PAUSED, Status.PUT_AWAY):
        options.append(acting.option("Resume it", Resume(mark.id)))
    if session := desk.services.game.sessions.get(mark.id):
        outside = [each for each in desk.bystanders() if not each.dead]
        add = partial(whom, desk, "Add whom?", outside, partial(_add, desk, mark.id))
        leaving = [
            acting.option(name, TakeOut(mark.id, who)) for who, name in session.names.items()
        ]
        options += [
            entry("Add someone", add),
            entry("Remove someone", partial(menu, "Remove whom?", leaving)),
        ]
    if mark.status is not Status.OVER:
        end = [acting.option("End it now", End(mark.id))]
        options.append(entry("End it", partial(menu, "End it?", end, "Wounds are kept.")))
    return menu(mark.title, [*options, entry("Read it", partial(story_of, desk, mark.id))])


def _players(desk: Desk, character: Character) -> dict[str, str]:
    """The GM answers for a character whose player is not here."""
    return {character.id: desk.visitor.id, **desk.services.room.players()}


def _add(desk: Desk, scene_id: str, character: Character) -> Node | Deed:
    session, acting = desk.services.game.sessions.get(scene_id), Acting(desk)
    if (invitation := session.scene.invitation(character) if session else None) is None:
        return notice("No room", "Nobody can join this now.")
    step: Node | Deed = answered_by(
        invitation.option.then(),
        lambda move: acting.make(BringIn(scene_id, character.id, move, _players(desk, character))),
    )
    return step


def _start(desk: Desk, character: Character) -> Node:
    acting = Acting(desk)
    options = [
        bound(offer, lambda opening: acting.make(Start(opening, _players(desk, character))))
        for offer in desk.offers(character)
    ]
    return menu(character.name, options, empty="They can start nothing now.")
