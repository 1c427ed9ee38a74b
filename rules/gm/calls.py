"""A GM's hand in the queue of those who wait for one."""

from collections.abc import Iterable, Mapping

from rules.corrections import Made, Station
from rules.engine.gm_facts import NeedTaken, on_the_way
from rules.engine.thing_facts import MessageRead, MessageSent
from rules.facts import Fact, GmNeeded, Need
from rules.frozen import frozen
from rules.gm.scenes import Ruling
from rules.scene import Refused
from rules.text import say
from rules.touches import Part, Touch
from rules.words.message import Message

_ON_THE_WAY = "on the way"


@frozen
class _OfNeeds(Ruling):
    needs: tuple[str, ...]

    def rests_on(self) -> set[Touch]:
        return {Touch(need_id, Part.NEED) for need_id in self.needs}

    def waiting(self, station: Station) -> dict[str, GmNeeded]:
        if not (found := {id: need for id, need in station.needs().items() if id in self.needs}):
            raise Refused("That is no longer waiting.")
        return found


@frozen
class Take(_OfNeeds):
    """The other GMs see who is on it, and so does a caller. Without `is_on_it`, they let it go."""

    tag = "Take"
    stored_as = "done"

    is_on_it: bool = True

    def plan(self, station: Station) -> Made:
        waiting, by = self.waiting(station), station.author if self.is_on_it else ""
        taken = tuple(NeedTaken(need_id, by) for need_id in waiting)
        if not by:
            return Made(f"Let go: {_told(waiting)}", (*taken, *_withdrawn(waiting, station)))
        word = Message(_ON_THE_WAY, say("From a GM"), (on_the_way(by),))
        sent = (MessageSent(who, word) for who in _callers(waiting.values()))
        return Made(f"{by} is on it: {_told(waiting)}", (*taken, *sent))


class Done(_OfNeeds):
    tag = "Done"
    stored_as = "done"

    def plan(self, station: Station) -> Made:
        waiting = self.waiting(station)
        facts = _withdrawn(waiting, station)
        return Made(f"Dealt with: {_told(waiting)}", facts, dismisses=tuple(waiting))


@frozen
class Settle(_OfNeeds):
    """`way` is the label that the GM chose, with its names and amounts. It sets no rule off."""

    tag = "Settle"
    stored_as = "correction"

    way: str

    def plan(self, station: Station) -> Made:
        waiting = {id: need for id, need in station.needs().items() if id in self.needs}
        ways = station.ways_to_settle(list(waiting))
        if not (way := next((each for each in ways if each.what == self.way), None)):
            raise Refused("That is settled already, or no longer stands as it did.")
        facts = *way.facts, *_withdrawn(waiting, station)
        return way._replace(what=f"Settled: {way.what}", facts=facts)


def _told(waiting: Mapping[str, GmNeeded]) -> str:
    return "; ".join(dict.fromkeys(need.text.rstrip(".") for need in waiting.values()))


def _callers(needs: Iterable[GmNeeded]) -> list[str]:
    """A card can ask for a GM without its owner's knowing, so only a call is answered."""
    return sorted({need.who for need in needs if need.need is Need.CALL})


def _withdrawn(waiting: Mapping[str, GmNeeded], station: Station) -> tuple[Fact, ...]:
    """So that nobody reads at their next scan that a GM is coming."""
    callers = filter(None, map(station.world.cast.get, _callers(waiting.values())))
    return tuple(
        MessageRead(each.id, _ON_THE_WAY)
        for each in callers
        if any(message.id == _ON_THE_WAY for message in each.messages)
    )
