"""A chip fight as a scene: its prompts, and what each move does."""

from dataclasses import replace
from functools import partial
from typing import Any, Self, cast

from rules.character import Character
from rules.chips import bidding, story
from rules.chips.declaring import Declaration
from rules.chips.foresight import Foreseen, blow_of, foreseen
from rules.chips.legality import check_bid, check_declaration
from rules.chips.moves import Action, Bid, Declare, Do, Dodge, Overrule
from rules.chips.rounds import Referee
from rules.chips.standing import Standing
from rules.chips.state import Combatant, Turn
from rules.engine.answers import Answers
from rules.engine.blows import witnessed
from rules.engine.encounter import Encounter, Presence
from rules.engine.gathering import (
    MOST_COMBATANTS,
    arrived,
    check_arrival,
    fight_title,
    invitation_to,
    removed,
)
from rules.engine.refereed import Begin, Refereed
from rules.engine.rounds import see_off
from rules.frozen import frozen
from rules.names import short_names
from rules.questions import Question
from rules.rulebook import NO_STOCK, ChipSettings, Stock
from rules.scene import (
    NOT_NOW,
    Amend,
    Board,
    End,
    Invitation,
    Join,
    Move,
    Played,
    Prompt,
    Refused,
    Remove,
    TakeBack,
    Tick,
)
from rules.sealed import Sealed
from rules.text import say


@frozen
class Fight(Refereed):
    outlasts_a_removal = True

    standing: Standing
    bids: Sealed

    @staticmethod
    def between(
        company: tuple[Character, ...],
        settings: ChipSettings,
        stock: Stock = NO_STOCK,
        now: int = 0,
        key: str = "",
    ) -> Played:
        """The first of the company gives the fight its name."""
        starter = short_names(company)[company[0].id]
        standing = Standing((), stock, now, key, clock=now, settings=settings, starter=starter)
        for character in company:
            standing = standing.having(Combatant(character, Presence.ARRIVING))
        return Fight(standing, Sealed()).begun()

    @property
    def title(self) -> str:
        return fight_title(self.standing.starter)

    @property
    def characters(self) -> tuple[Character, ...]:
        return tuple(each.character for each in self.standing.involved)

    @property
    def over(self) -> bool:
        return self.standing.over

    def needs_tick(self, now: int) -> bool:
        return self.standing.stock.minds_clock and now != self.standing.clock

    def prompts(self) -> tuple[Prompt, ...]:
        fight = self.standing
        if fight.over:
            return ()
        if fight.turns:
            return tuple(self._bid_prompt(fight.turns[0], who) for who in self.bids.waiting)
        who = fight.yet_to_declare[0]
        question = Declaration(fight, who).question
        return (Prompt(who, f"declare {fight.round}", question, Declare(who)),)

    def having(self, encounter: Encounter[Any]) -> Self:
        return replace(self, standing=cast(Standing, encounter), bids=Sealed())

    def take(self, move: Move, answers: Answers) -> Played:
        fight = self.standing
        if fight.over:
            raise Refused(say("The fight is over."))
        referee = Referee(fight, self.bids, answers)
        match move:
            case Begin():
                referee.begin_round()
            case Declare():
                _declare(referee, move)
            case Tick():
                referee.take_in(move)
            case Bid() | Dodge():
                referee.bids = self.bids.lock(move)
                check_bid(fight, move)
            case TakeBack(who) if who in self.locked():
                referee.bids = self.bids.without(who)
            case Join(who, character):
                check_arrival(character, self.characters)
                _join(referee, character)
            case Amend(who) | Remove(who) if any(each.id == who for each in fight.involved):
                _change(referee, move)
            case Overrule():
                referee.encounter = replace(fight, overrules=(*fight.overrules, move))
            case End():
                referee.end_fight(by_gm=True)
            case _:
                raise Refused(NOT_NOW)
        referee.play_on()
        scene = Fight(cast(Standing, referee.finish()), referee.bids)
        return Played(scene, tuple(referee.happenings), tuple(referee.facts))

    def board(self) -> Board:
        return story.board(self.standing)

    def locked(self) -> tuple[str, ...]:
        fight = self.standing
        turns = fight.turns or ()
        return tuple(who for who in self.bids.locked if not fight.is_foregone(turns[0], who))

    def upcoming(self) -> tuple[str, ...]:
        fight = self.standing
        bidders = [
            who
            for turn in fight.turns or fight.turn_order(as_seen=True)
            for who in fight.bidders(turn)
            if not fight.is_foregone(turn, who)
        ]
        # The present turn's bidders either have a prompt or are done with it.
        done = len(self.locked()) + len(self.bids.waiting)
        next_round = [each.id for each in reversed(fight.involved) if each.character.is_up]
        return (*fight.yet_to_declare, *bidders[done:], *next_round)

    def invitation(self, newcomer: Character) -> Invitation | None:
        company = self.standing.involved
        if not company or len(company) >= MOST_COMBATANTS:
            return None
        return invitation_to(self.standing.starter, newcomer)

    def chips_used(self, who: str) -> int:
        return self.standing[who].used

    def private_notes(self, who: str) -> tuple[str, ...]:
        return (say("Left this round: {chips}", chips=self.standing[who].chips_left),)

    def _bid_prompt(self, turn: Turn, who: str) -> Prompt:
        fight = self.standing
        live = fight.live
        topic = f"bid {fight.round} {turn.actor} {list(live)}"
        foregone = fight.is_foregone(turn, who)
        if who != turn.actor:
            return Prompt(
                who, topic, partial(bidding.dodge, fight, turn, who), Dodge(who), foregone
            )
        harmless = Bid(who, tuple(None if a.do in (Do.KILL, Do.USE) else 0 for a in live.values()))
        # With a live action in the turn, the first step is always a question.
        return Prompt(
            who, topic, lambda: cast(Question[Move], bidding.bid(fight, turn)), harmless, foregone
        )


def _declare(referee: Referee, move: Declare) -> None:
    fight, who = referee.fight, move.who
    check_declaration(fight, move)
    attacks = foreseen(fight.situation, who, move.actions)
    referee.change(who, actions=move.actions, shown=tuple(attack.labels for attack in attacks))
    referee.note(story.declared(referee.fight, who, attacks))
    referee.read_the_clock()
    if fight.stock.has_witnesses:
        _let_the_others_answer(referee, move)


def _let_the_others_answer(referee: Referee, move: Declare) -> None:
    actions, aid = list(move.actions), []
    for place, action in enumerate(actions):
        if action.do.contested:
            what = story.deed(referee.name(move.who), action.do, referee.name(action.target))
            blow = witnessed(referee, blow_of(referee, move.who, action), referee.company(), what)
            actions[place] = replace(action, target=blow.target)
            aid.append((place, blow.aid))
    referee.change(move.who, actions=tuple(actions), aid=tuple(aid))
    see_off(referee)


def _join(referee: Referee, character: Character) -> None:
    """Someone who comes back keeps this round's declaration, which a turn may still name."""
    fight, arrival = referee.fight, Combatant(character, Presence.ARRIVING)
    if character.id in fight:
        earlier = fight[character.id]
        arrival = replace(arrival, actions=earlier.actions, shown=earlier.shown)
    referee.encounter = fight.having(arrival)
    referee.note(arrived(referee.fight.names[character.id]))


def _change(referee: Referee, move: Amend | Remove) -> None:
    """Reopens the bids that a change could upset, without a look at what they are."""
    before, bids = referee.fight, referee.bids
    if isinstance(move, Amend):
        referee.take_in(move)
    else:
        referee.note(removed(before.names[move.who]))
    if isinstance(move, Remove) or move.character.dead:
        referee.leave(move.who, Presence.OUT)
    after = referee.fight
    if not bids.locked or _exchange(before) != _exchange(after):
        bids = Sealed()
    for who in bids.locked:
        if _means(before, who) != _means(after, who):
            bids = bids.without(who)
    referee.bids = bids
    see_off(referee)


def _exchange(fight: Standing) -> tuple[dict[int, tuple[Action, Foreseen]], tuple[str, ...]]:
    return fight.live_attacks(fight.turns[0]) if fight.turns else {}, fight.asked_to_bid


def _means(fight: Standing, who: str) -> tuple[int, bool]:
    return fight[who].chips_left, bool(fight.turns and fight.can_dodge(fight.turns[0], who))
