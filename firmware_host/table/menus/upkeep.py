"""Packs, backups and health as questions, for a GM's menu and for a station with no event."""

from collections.abc import Callable, Sequence
from functools import partial

from firmware_host.station.nodes import Node, Reading, deed, menu, notice
from firmware_host.table.upkeep.health import Check
from firmware_host.table.upkeep.jobs import Failure, Job
from firmware_host.table.upkeep.offers import Change, Offer
from firmware_host.table.upkeep.upkeep import MAY_PULL, Found, FoundPack
from firmware_host.views.view import SMALL_COLUMNS
from rules.names import cut
from rules.scene import Beat


def health_node(checks: Sequence[Check]) -> Node:
    """Each fault has a page of its own, ahead of what is well."""
    faults = [Beat(f"Fault: {c.name}", (_sentence(c.state), c.cure)) for c in checks if c.cure]
    well = tuple(f"{each.name}: {each.state}" for each in checks if not each.cure)
    rest = [Beat("The rest is well" if faults else "All is well", well)] if well else []
    return Reading((*faults, *rest))


def pack_node(
    search: Job[Found],
    choose: Callable[[FoundPack], object],
    accept: Callable[[Offer], object],
    cancel: Callable[[], object] = lambda: None,
) -> Node:
    match search.outcome:
        case None:
            return menu("Reading the stick", [deed("Cancel", cancel)], "One moment.")
        case Failure(text):
            return notice("No pack loaded", text)
        case Offer(change=Change.NONE) as offer:
            return notice(offer.terms.question, offer.name, offer.terms.effect)
        case Offer() as offer:
            terms = offer.terms
            options = [deed("Cancel", cancel), deed(terms.yes, partial(accept, offer))]
            return menu(terms.question, options, cut(offer.name, SMALL_COLUMNS), terms.effect)
        case packs:
            return menu("Which pack?", [deed(each.name, partial(choose, each)) for each in packs])


def backup_node(backup: Job[str]) -> Node:
    match backup.outcome:
        case None:
            return menu("Backing up", [deed("Hide this", lambda: None)], "Leave the stick in.")
        case Failure(text):
            return notice("Backup failed", text)
        case name:
            return notice("Backup done", f"{MAY_PULL}.", name, "It holds every secret.")


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."
