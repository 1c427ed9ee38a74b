"""A GM's hand in the scenes at this station."""

from functools import partial

from firmware_host.gm import corrections
from firmware_host.journal.records import SceneMark, Status
from firmware_host.station.desk import Desk
from firmware_host.station.menus.gm_characters import correct, whom
from firmware_host.station.menus.personal import story_of
from firmware_host.station.nodes import Deed, Node, answered_by, bound, deed, entry, menu, notice
from firmware_host.station.session import Session
from rules.character import Character
from rules.scene import Refused

_RECENT = 10


def undo_menu(desk: Desk) -> Node:
    """The last step of a scene, or a GM's own recent change."""
    history, stage = desk.services.history, desk.services.stage

    def last_step(mark: SceneMark) -> str:
        try:
            return stage.last_step(mark.id)
        except Refused as refusal:
            return str(refusal)

    def confirm(mark: SceneMark) -> Node:
        return menu(
            "Undo the last step?",
            [deed("Undo it", partial(stage.undo_step, mark.id))],
            last_step(mark),
        )

    options = [
        entry(mark.title, partial(confirm, mark))
        for mark in _recent(desk)[: len(stage.sessions) + 2]
    ]
    options += [
        correct(desk, record.entry.correction, partial(corrections.undo, history, record.id))
        for record, undone in history.corrections(_RECENT)
        if not undone and corrections.can_undo(record)
    ]
    return menu("Undo what?", options, empty="Nothing has happened yet.")


def overrule_menu(desk: Desk) -> Node:
    stage = desk.services.stage

    def verdicts(mark: SceneMark) -> Node:
        options = [
            bound(each, partial(stage.overrule, mark.id)) for each in stage.overrules(mark.id)
        ]
        note = "Later steps are undone."
        return menu("Rule instead that", options, note, empty="No result to overrule yet.")

    options = [entry(mark.title, partial(verdicts, mark)) for mark in _recent(desk)]
    return menu("Overrule in which?", options, empty="There has been no fight here.")


def scenes_menu(desk: Desk) -> Node:
    start = entry(
        "Start one for someone", partial(whom, desk, "For whom?", [], partial(_start, desk))
    )
    marks = [entry(mark.title, partial(_scene_menu, desk, mark)) for mark in _recent(desk)]
    return menu("Which fight?", [*marks, start])


def _recent(desk: Desk) -> list[SceneMark]:
    """Open scenes, then the latest others."""
    marks = {each.id: each.mark for each in desk.services.stage.sessions.values()}
    recent = desk.services.history.recent_scenes(_RECENT, here=True)
    return [*marks.values(), *(mark for mark in recent if mark.id not in marks)]


def _scene_menu(desk: Desk, mark: SceneMark) -> Node:
    stage = desk.services.stage
    options = []
    if mark.status in (Status.PAUSED, Status.PUT_AWAY):
        options.append(deed("Resume it", partial(stage.resume, mark.id)))
    if session := stage.sessions.get(mark.id):
        outside = [each for each in desk.bystanders() if not each.dead]
        add = partial(whom, desk, "Add whom?", outside, partial(_add, desk, session))
        options += [
            entry("Add someone", add),
            entry("Remove someone", partial(_remove, desk, session)),
        ]
    if mark.status is not Status.OVER:
        end = [deed("End it now", partial(stage.end, mark.id))]
        options.append(entry("End it", partial(menu, "End it?", end, "Wounds are kept.")))
    return menu(mark.title, [*options, entry("Read it", partial(story_of, desk, mark.id))])


def _players(desk: Desk, character: Character) -> dict[str, str]:
    """The GM answers for a character whose player is not here."""
    return {character.id: desk.visitor.id, **desk.services.room.players()}


def _add(desk: Desk, session: Session, character: Character) -> Node | Deed:
    if (invitation := session.scene.invitation(character)) is None:
        return notice("No room", "Nobody can join this now.")

    join = partial(desk.services.stage.play, session.id, players=_players(desk, character))
    step: Node | Deed = answered_by(invitation.option.then(), join)
    return step


def _start(desk: Desk, character: Character) -> Node:
    start = partial(desk.services.stage.start, players=_players(desk, character))
    options = [bound(offer, start) for offer in desk.offers(character)]
    return menu(character.name, options, empty="They can start nothing now.")


def _remove(desk: Desk, session: Session) -> Node:
    remove = partial(desk.services.stage.remove, session.id)
    return menu(
        "Remove whom?", [deed(name, partial(remove, who)) for who, name in session.names.items()]
    )
