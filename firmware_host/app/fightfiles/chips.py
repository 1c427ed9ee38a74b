"""Plays a chip-combat fight file."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from msgspec import Struct

from firmware_host.event.reading.entries import Entries, Names
from firmware_host.event.reading.rulebook import read_rulebook
from rules.character import MOST_CHIPS, Character
from rules.chips.fight import Fight
from rules.chips.legality import check_arrival
from rules.chips.moves import Action, Bid, Declare, Do, Dodge
from rules.chips.results import Resolved
from rules.chips.state import Presence, Standing
from rules.facts import WoundsChanged
from rules.rulebook import Rulebook
from rules.scene import Beat, Happening, Join, Move, Played, Refused

MOST_ROUNDS = 1000
MOST_ACTIONS = 100
_ANY_BID = 10**6  # The rules judge a bid when they ask for it, and ignore it otherwise.


class Plan(Struct, frozen=True):
    """What one character does in one round. A bid of None aborts its action."""

    entry: Entries
    actions: tuple[Action, ...]
    bids: tuple[int | None, ...]
    dodges: Iterator[int]


def resolve(file: Entries, _seed: int | None) -> tuple[dict[str, object], list[Beat]]:
    rulebook = read_rulebook(file)
    arrivals = _read_characters(file, rulebook)
    rounds = file.tables("rounds", "round")
    file.finish()
    if len(rounds) > MOST_ROUNDS:
        raise file.error("rounds", f"more than the limit of {MOST_ROUNDS}. Split the fight.")
    opening = tuple(character for character, joins in arrivals.items() if joins == 1)
    if len(opening) < 2:
        raise file.error("characters", "a fight starts with two or more. Add to round 1.")
    _check_company(file, opening)
    player = _Player(Fight.between(opening, rulebook.chip_settings))
    cast = Names(each.name for each in arrivals)
    things = Names(each.name for kind in (rulebook.items, rulebook.cards) for each in kind)
    joining = defaultdict(list)
    for character, joins in arrivals.items():
        joining[joins].append(character)
    for number, entry in enumerate(rounds, 1):
        player.play_round(number, entry, _read_round(entry, cast, things), joining[number + 1])
    story = [beat for happening in player.happenings for beat in happening.story()]
    return player.result(len(rounds), tuple(arrivals)), story


class _Player:
    def __init__(self, opened: Played) -> None:
        self.happenings: list[Happening] = []
        self._take(opened)

    def play_round(
        self, number: int, entry: Entries, plans: dict[str, Plan], newcomers: list[Character]
    ) -> None:
        if self.fight.round < number:
            problem = f"the fight ended after round {self.fight.round}. Remove this round."
            raise entry.error("", problem)
        for who, plan in plans.items():
            if plan.actions and who not in self.fight.yet_to_declare:
                raise plan.entry.error(
                    "", "only a character who is present and up may declare. Remove the actions."
                )
        for character in newcomers if not self.fight.over else ():
            self._play(Join(character.id, character), entry)
        while not self.fight.over and self.fight.round == number:
            self._play(self._next_move(plans), entry)

    def result(self, rounds: int, cast: tuple[Character, ...]) -> dict[str, object]:
        lines: list[list[dict[str, object]]] = [[] for _ in range(rounds)]
        for each in self.happenings:
            if isinstance(each, Resolved):
                lines[each.round - 1].append(_line(each))
        after = {each.id: each.character for each in self.fight.everyone}
        fled = {each.id for each in self.fight.everyone if each.presence is Presence.FLED}
        return {
            "rounds": lines,
            "characters": {
                each.name: {
                    "wounds": each.wounds,
                    "state": "fled" if each.id in fled else str(each.condition),
                }
                for each in (after.get(character.id, character) for character in cast)
            },
            "over": self.fight.over and self.fight.round <= rounds,
        }

    def _next_move(self, plans: dict[str, Plan]) -> Move:
        if not self.fight.turns:
            who = self.fight.yet_to_declare[0]
            return Declare(who, plans[who].actions if who in plans else ())
        turn, who = self.fight.turns[0], self.scene.bids.waiting[0]
        live, bids = self.fight.live, plans[turn.actor].bids
        if who == turn.actor:
            return Bid(who, tuple(bids[place] for place in live))
        # The file lists a Dodge only for an attack that is revealed.
        revealed = any(a.target == who and bids[place] is not None for place, a in live.items())
        return Dodge(who, next(plans[who].dodges, 0) if revealed and who in plans else 0)

    def _play(self, move: Move, round_entry: Entries) -> None:
        try:
            self._take(self.scene.play(move))
        except Refused as refusal:
            raise round_entry.error(move.who, f"{refusal} Change the entry.") from None

    def _take(self, played: Played) -> None:
        assert isinstance(played.scene, Fight)
        self.scene: Fight = played.scene
        self.fight: Standing = played.scene.standing
        self.happenings += played.happenings


def _line(action: Resolved) -> dict[str, object]:
    line: dict[str, object] = {"actor": action.actor, "do": str(action.do)}
    line |= {"target": action.target} if action.target else {}
    line["outcome"] = str(action.outcome)
    return line | ({"bid": action.bid, "dodge": action.dodge} if action.is_contest else {})


def _read_characters(file: Entries, rulebook: Rulebook) -> dict[Character, int]:
    """Each character, whose id is their name, with the round at which they join."""
    arrivals = []
    for entry in file.tables("characters", "character"):
        name = entry.name("name")
        entry.place = f"character {name}"
        badge = entry.raw("badge")
        badge = str(badge) if isinstance(badge, int) else entry.text("badge")
        if not (badge.isascii() and badge.isdigit() and len(badge) <= 9):
            raise entry.error("badge", f'{badge!r} is no badge number. Write one like "0299".')
        character = Character(
            name,
            name,
            badge,
            chips=entry.number("chips", 0, MOST_CHIPS, 0),
            cards=entry.look_up("cards", rulebook.cards),
            items=entry.look_up("items", rulebook.items),
        )
        wounds = WoundsChanged(name, entry.number("wounds", 0, 99, 0), character.wound_limit)
        arrivals.append((wounds.apply(character), entry.number("joins", 1, MOST_ROUNDS, 1)))
        entry.finish()
    names = Counter(character.name for character, _ in arrivals)
    badges = Counter(int(character.badge) for character, _ in arrivals)
    for what, counts in (("name", names), ("badge number", badges)):
        for value, count in counts.items():
            if count > 1:
                raise file.error("characters", f"two have the {what} {value}. Change one.")
    return dict(arrivals)


def _check_company(file: Entries, company: tuple[Character, ...]) -> None:
    for place, character in enumerate(company):
        try:
            check_arrival(character, company[:place])
        except Refused as refusal:
            raise file.error(f"character {character.name}", f"{refusal} Remove some.") from None


def _read_round(entry: Entries, cast: Names, things: Names) -> dict[str, Plan]:
    plans = {}
    for name in entry:
        who, own = entry.spelled(name, name, cast), entry.table(name)
        if who in plans:
            raise own.error("", f"{who} is in this round twice. Keep one entry.")
        written = own.tables("actions", "action")
        if len(written) > MOST_ACTIONS:
            raise own.error("actions", f"more than the limit of {MOST_ACTIONS}. Remove some.")
        declared = [_read_action(each, cast, things) for each in written]
        dodges = iter(own.numbers("dodge", 0, _ANY_BID))
        own.finish()
        actions, bids = tuple(a for a, _ in declared), tuple(bid for _, bid in declared)
        plans[who] = Plan(own, actions, bids, dodges)
    return plans


def _read_action(entry: Entries, cast: Names, things: Names) -> tuple[Action, int | None]:
    action = Action(entry.choice("do", Do))
    if action.do is not Do.RUN or "target" in entry:
        action = replace(action, target=entry.spelled("target", entry.text("target"), cast))
    withhold = tuple(entry.spelled("withhold", name, things) for name in entry.texts("withhold"))
    bid, abort = entry.number("bid", 0, _ANY_BID, 0), entry.flag("abort", False)
    entry.finish()
    return replace(action, withhold=withhold), None if abort else bid if action.do.contested else 0
