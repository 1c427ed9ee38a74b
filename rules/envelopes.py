"""When a contingency envelope may be opened."""

from collections.abc import Sequence

from rules.cards import Envelope, Trigger
from rules.character import Character
from rules.rulebook import plain


def condition(envelope: Envelope) -> str:
    match envelope.opens:
        case Trigger.START:
            return "when the game starts"
        case Trigger.MEET:
            return f"when you meet {envelope.about}"
        case Trigger.KEYWORD:
            return f'when you see "{envelope.about}" on a badge'
        case Trigger.GM:
            return "when a GM says so"


def due(owner: Character, company: Sequence[Character]) -> tuple[Envelope, ...]:
    """The sealed envelopes whose condition a station can see to be met."""
    others = [each for each in company if each.id != owner.id]
    seen = {
        Trigger.MEET: {plain(each.name) for each in others},
        Trigger.KEYWORD: {plain(keyword) for each in others for keyword in each.keywords},
    }
    return tuple(
        envelope
        for envelope in owner.envelopes
        if envelope.name not in owner.opened
        and (
            envelope.opens is Trigger.START or plain(envelope.about) in seen.get(envelope.opens, ())
        )
    )
