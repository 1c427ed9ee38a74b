"""Opening contingency envelopes, on the player's honour or at the station's offer."""

from functools import partial

from firmware_host.station.desk import Desk
from firmware_host.station.nodes import Node, deed, entry, menu, notice
from rules.cards import Envelope
from rules.character import Character
from rules.envelopes import condition, due
from rules.facts import EnvelopeOpened


def envelopes_menu(desk: Desk, owner: Character) -> Node:
    """A sealed envelope goes by its number, since even its name could spoil it."""
    options = [
        entry(f"Read {each.name}", partial(notice, each.name, each.text))
        if each.name in owner.opened
        else entry(
            f"Sealed envelope {number}", partial(_ask, desk, owner, each, "Has it happened?")
        )
        for number, each in enumerate(owner.envelopes, 1)
    ]
    return menu("Envelopes", options, empty="You hold no envelopes.")


def offer_envelopes(desk: Desk) -> None:
    """Once a visit for each, and never on a panel that someone else might be holding."""
    if not desk.panel.proven:
        return
    for owner in desk.characters(desk.visitor.party):
        for envelope in due(owner, desk.nearby()) if owner.envelopes else ():
            if envelope.name not in desk.visitor.offered:
                desk.visitor.offered.add(envelope.name)
                desk.visitor.inbox.append(_ask(desk, owner, envelope, "Open an envelope?"))


def _ask(desk: Desk, owner: Character, envelope: Envelope, title: str) -> Node:
    def open_it() -> None:
        desk.store(EnvelopeOpened(owner.id, envelope.name))
        desk.show(notice(envelope.name, envelope.text))

    options = [deed("Not now", lambda: None), deed("Open it", open_it)]
    return menu(title, options, f"For your eyes only. Open {condition(envelope)}.")
