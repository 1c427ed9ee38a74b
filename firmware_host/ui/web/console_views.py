"""What a GM may know, built up field by field. Moves and envelopes' texts are never read."""

from typing import TypeAlias

from firmware_host.event.folder import Event
from firmware_host.game import needs
from firmware_host.journal import gm_history
from firmware_host.journal.records import SceneMark
from firmware_host.table.reports import StationReport
from firmware_host.table.table import Table
from rules.character import Character
from rules.duel_sheet import GRAND_MASTER, HARM_BOXES, DuelSheet, Pool
from rules.scene import Beat, Refused
from rules.wording import card_text, item_text, opening_condition

View: TypeAlias = dict[str, object]


def game(event: Event) -> View:
    book = event.rulebook
    return {
        "event": event.name,
        "play": book.play,
        "cards": [card.name for card in book.cards],
        "items": [item.name for item in book.items],
        "abilities": [ability.name for ability in book.abilities],
        "pools": list(Pool),
        "top_rank": GRAND_MASTER,
        "harm_boxes": HARM_BOXES,
    }


def queue(table: Table) -> list[View]:
    """Oldest first."""
    history = table.journal
    entries: list[View] = []
    for needed, need_ids in needs.alike(history, table.cast).items():
        character = table.cast.get(needed.who) if needed.who else None
        record = needs.raised_by(need_ids[-1], history)
        session = table.game.session_of(needed.who)
        mark = (record and record.entry.scene) or (session and session.mark)
        entries.append(
            {
                "ids": need_ids,
                "need": needed.need,
                "text": needed.text,
                "character": character and summary(character),
                "station": record and record.station,
                "scene": mark and mark.id,
                "paused": bool(session and needs.holds_up(need_ids, session.mark, history)),
            }
        )
    return entries


def left_behind(table: Table) -> list[View]:
    """An extra who is still fighting has not left theirs yet."""
    game = table.game
    return [
        {
            "id": left.item.id,
            "name": left.item.name,
            "holder": left.holder_name,
            "in_play": bool(game.session_of(left.holder)) or left.holder in game.claims,
        }
        for left in table.cast.left_behind()
    ]


def stations(table: Table, now: float) -> View:
    network = table.status.network
    others = [
        _station(peer.report)
        | {
            "present": peer.present,
            "differs": peer.differs,
            "silent_seconds": max(0, int(now - peer.heard_at)),
        }
        for peer in (network.peers if network else ())
    ]
    return {
        "here": _station(table.report()),
        "network": network
        and {"connected": network.connected, "problems": network.problems, "others": others},
    }


def _station(report: StationReport) -> View:
    scenes = [
        {
            "id": scene.id,
            "title": scene.title,
            "heading": scene.heading,
            "lines": scene.lines,
            "waiting_for": scene.waiting_for,
        }
        for scene in report.scenes
    ]
    return {"name": report.name, "faults": report.faults, "scenes": scenes}


def summary(character: Character) -> View:
    return {
        "id": character.id,
        "name": character.name,
        "badge": character.badge,
        "role": character.role,
        "keywords": character.keywords,
        "condition": character.condition,
        "wounds": character.wounds,
        "wound_limit": character.wound_limit,
        "harm": character.duel.harm if character.duel else (),
    }


def sheet(character: Character, table: Table) -> View:
    items = [
        {"id": item.id, "name": item.name, "text": item_text(item), "hidden": item.hidden}
        for item in character.items
    ]
    envelopes = [
        {
            "name": each.name,
            "opens": opening_condition(each),
            "opened": each.name in character.opened,
        }
        for each in character.envelopes
    ]
    scenes = table.journal.recent_scenes(10, member=character.id)
    numbers = gm_history.fight_numbers(table.journal) if scenes else {}
    edition = table.cast.edition(character.id)
    return summary(character) | {
        "age": character.age,
        "chips": character.chips,
        "chips_in_use": [
            {"id": use.id, "card": use.card, "chips": use.chips} for use in character.chips_in_use
        ],
        "cards": [{"name": card.name, "text": card_text(card)} for card in character.cards],
        "items": items,
        "envelopes": envelopes,
        "duel": character.duel and _duel_sheet(character.duel, table),
        "replaced": edition,
        "code": table.journal.event.badges.typed_code(character.id, edition),
        "scenes": [listed_scene(mark) | {"number": numbers[mark.id]} for mark in scenes],
    }


def _duel_sheet(duel: DuelSheet, table: Table) -> View:
    effects = [
        {"name": each.name, "value": each.value, "creator": creator and creator.name}
        for each in duel.effects
        for creator in [table.cast.get(each.creator) if each.creator else None]
    ]
    keys = [
        {
            "name": key.name,
            "awards": [{"xp": award.xp, "deed": award.deed} for award in key.awards],
            "buyoff": key.buyoff,
        }
        for key in duel.keys
    ]
    return {
        "harm_name": duel.harm_name,
        "pools": [
            {"name": pool, "now": duel.pools[pool], "full": duel.full_pools[pool]} for pool in Pool
        ],
        "ranks": duel.ranks,
        "secrets": [secret.name for secret in duel.secrets],
        "keys": keys,
        "effects": effects,
        "xp": duel.xp,
    }


def listed_scene(mark: SceneMark) -> View:
    return {"id": mark.id, "title": mark.title, "status": mark.status}


def scene(scene_id: str, table: Table) -> View:
    records = table.journal.scene_records(scene_id)
    if not records or not (mark := records[-1].entry.scene):
        raise Refused("This station has no record of that fight.")
    session = table.game.sessions.get(scene_id)
    return listed_scene(mark) | {
        "number": gm_history.fight_numbers(table.journal)[scene_id],
        "station": records[-1].station,
        "here": bool(session or table.journal.steps(scene_id)),
        "still_in": [(each.name, who) for who, each in session.characters.items()]
        if session
        else [],
        "members": [
            summary(character) for each in mark.members if (character := table.cast.get(each.id))
        ],
        "story": [_beat(beat) for record in records for beat in record.entry.story],
    }


def _beat(beat: Beat) -> View:
    return {
        "title": beat.title,
        "banner": beat.banner,
        "dice": [{"face": die.face, "kept": die.kept} for die in beat.dice],
        "lines": beat.lines,
    }
