"""Chip fights that count for nothing, and the bot that plays in them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from rules.cards import BUILT_IN_CARDS, Thing
from rules.character import Character
from rules.chips.fight import Fight
from rules.chips.legality import declaration_fault
from rules.chips.moves import Action, Bid, Declare, Do, Dodge
from rules.chips.standing import Standing
from rules.engine import using
from rules.engine.encounter import Fighter
from rules.engine.prices import own_rules
from rules.engine.refereed import answered
from rules.engine.rule import OTHER, Effect, Moment, Rule
from rules.engine.thing_facts import MessageSent
from rules.rulebook import NO_STOCK, Rulebook, Stock, find
from rules.scene import Beat, Move, Played, Prompt, Roll
from rules.text import say

Sides = Sequence[Sequence[Character]]
Step = tuple[Played, bool]
"""What a move led to, and whether it began a round."""

MOST_ROUNDS = 30
IDLE_ROUNDS = 6
_MOST_KEPT = 20_000
_BY_CHANCE = {Effect.TAKE, Effect.DROP}
_ATTACKS = Do.SHOOT, Do.STRIKE, Do.GRAB
_OF_ATTACKING = {Moment.ATTACKING, Moment.HITTING}
_NO_HELP = {Effect.SHOW, Effect.TELL, Effect.CALL_GM, Effect.LEAVE}
KIND = {Effect.HEAL, Effect.WAKE, Effect.REVIVE, Effect.REFILL, Effect.GUARD}
_HOSTILE = {Effect.WOUND, Effect.KNOCK_DOWN, Effect.KILL, Effect.FORBID, Effect.TAKE, Effect.DROP}


def partner(rulebook: Rulebook, badge: str, name: str = say("Sparring Partner")) -> Character:
    """Nothing in it comes from the roster, or from the event's own cards."""
    cards = tuple(filter(None, (find(each, BUILT_IN_CARDS) for each in ("Brawling", "Dodge"))))
    return rulebook.applied_to(Character(f"sample {badge}", name, badge, chips=4, cards=cards))


class Bot:
    """It knows its own sheet and what all can see. It never runs, and kills only by a card.

    It uses its `favourite` thing whenever it can, and any other now and then.
    """

    def __init__(self, sides: Sides, chance: Random, favourite: str = "") -> None:
        self._side = {each.id: place for place, side in enumerate(sides) for each in side}
        self._chance = chance
        self._favourite = favourite

    def move(self, scene: Fight, prompt: Prompt) -> Move:
        fight, who = scene.standing, prompt.who
        if prompt.foregone:
            return prompt.default
        if not fight.turns:
            return Declare(who, self._actions(fight, who))
        if who == fight.turns[0].actor:
            return self._bid(fight, who)
        if not fight.can_dodge(fight.turns[0], who):
            return prompt.default
        return Dodge(who, self._stake(fight, who))

    def _actions(self, fight: Standing, who: str) -> tuple[Action, ...]:
        up = [each.id for each in fight.present if each.can_act]
        foes = [each for each in up if self._side[each] != self._side[who]]
        if not foes:
            return ()
        foe = self._chance.choice(foes)
        uses = self._uses(fight, who, foe)
        wanted = [each for each in uses if each.what == self._favourite]
        if not wanted and uses and self._chance.random() < 0.6:
            wanted = [self._chance.choice(uses)]
        return (*wanted, *self._attack(fight, who, foe))

    def _attack(self, fight: Standing, who: str, foe: str) -> list[Action]:
        """Mostly the one that wounds most. A rule of theirs may wait for another."""
        foreseen = {Action(do, foe): fight.attack(who, Action(do, foe)) for do in _ATTACKS}
        ways = [
            action
            for action in sorted(
                foreseen, key=lambda a: (not foreseen[a].can_hit, -foreseen[a].wounds)
            )
            if foreseen[action].can_hit or fight.stock.hidden_turns
        ]
        written = (rule.when for thing in fight[who].character.things for rule in thing.rules)
        if not _OF_ATTACKING.isdisjoint(written) and self._chance.random() < 0.2:
            self._chance.shuffle(ways)
        return next(([each] for each in ways if not declaration_fault(fight, who, (each,))), [])

    def _uses(self, fight: Standing, who: str, foe: str) -> list[Action]:
        me = fight[who].character
        if Moment.USED not in me.moments:
            return []
        found = []
        for thing in {each.name: each for each in me.things if each.name}.values():
            effects = {rule.do for rule in own_rules(thing)}
            is_idle = not effects - _NO_HELP or (using.is_a_heal(thing) and not me.wounds)
            if thing.name == self._favourite or not is_idle:
                use = Action(Do.USE, self._aim(thing, who, foe), what=thing.name)
                if effects and not declaration_fault(fight, who, (use,)):
                    found.append(use)
        return found

    def _aim(self, thing: Thing, who: str, foe: str) -> str:
        if not using.needs_target(thing):
            return ""
        effects = {rule.do for rule in own_rules(thing) if rule.to == OTHER}
        is_kind = effects & KIND or (thing.on_self and not effects & _HOSTILE)
        return who if is_kind else foe

    def _bid(self, fight: Standing, who: str) -> Bid:
        assert fight.turns
        live = fight.live_attacks(fight.turns[0]).values()
        return Bid(
            who,
            tuple(
                self._stake(fight, who) if action.do.contested and attack.skilled else 0
                for action, attack in live
            ),
        )

    def _stake(self, fight: Standing, who: str) -> int:
        """All, if chips have no later use this round. Otherwise anything: 0 is a bluff."""
        left = fight[who].chips_left
        is_needed_later = any(
            fight.attack(who, action).skilled
            if turn.actor == who
            else action.target == who and fight.can_dodge(turn, who)
            for turn in (fight.turns or ())[1:]
            for action in fight.actions(turn).values()
            if action.do.contested
        )
        if not is_needed_later or self._chance.random() < 0.25:
            return left
        return self._chance.randint(0, left)


def opening(rulebook: Rulebook, sides: Sides, chance: Random) -> Played:
    company = tuple(each for side in sides for each in side)
    return whole(Fight.between(company, rulebook.chip_settings, rulebook.stock), chance)


def whole(played: Played, chance: Random) -> Played:
    """Dice are rolled, and a rule's question gets its usual answer."""
    return answered(played, lambda e: thrown(e, chance) if isinstance(e, Roll) else e.default)


def thrown(roll: Roll, chance: Random) -> Move:
    return roll.showing(chance.choices(roll.die.faces, k=roll.dice))


def told(played: Played, reader: str = "") -> list[Beat]:
    """The public story, and the messages that are for `reader` alone."""
    beats = [beat for happening in played.happenings for beat in happening.story()]
    own = [f.message for f in played.facts if isinstance(f, MessageSent) and f.who == reader]
    return beats + [Beat(message.title, message.lines) for message in own]


class Ring:
    """One match-up, for many bouts. The rules are pure, so a move is played only once.

    Rounds that start alike are taken for one, so a bout in it has no story worth reading.
    """

    def __init__(self, rulebook: Rulebook, sides: Sides) -> None:
        self._chance = Random(0)
        self.opened = opening(rulebook, sides, self._chance)
        self._after: dict[tuple[int, Move], Step] = {}
        self._starts: dict[Standing, Played] = {}

    def step(self, scene: Fight, move: Move) -> Step:
        """Each scene is kept, so its `id` stays its own."""
        if (step := self._after.get((id(scene), move))) is None:
            played, is_new_round = _step(self._chance, scene, move)
            if is_new_round:
                start = replace(fight_of(played).standing, round=0, stock=NO_STOCK)
                played = self._starts.setdefault(start, played)
            step = self._after[id(scene), move] = played, is_new_round
        return step

    @property
    def is_full(self) -> bool:
        return len(self._after) > _MOST_KEPT


def rules_in_reach(stock: Stock, company: Iterable[Character], *more: Thing) -> Iterator[Rule]:
    """Of what they hold, and of what rules can give them."""
    held = (thing for each in company for thing in (*each.things, *each.envelopes))
    things = (*more, *held, *stock.cards, *stock.items, *stock.conditions, *stock.envelopes)
    return (rule for thing in things for rule in thing.all_rules)


def leaves_to_chance(rulebook: Rulebook, sides: Sides) -> bool:
    """Bouts in which rules roll dice cannot share a Ring."""
    rules = rules_in_reach(rulebook.stock, (each for side in sides for each in side))
    return any(r.do in _BY_CHANCE or r.dice or any(t.roll for t in r.tests) for r in rules)


class Bout(ABC):
    """Bots on every side. Its clock stands still, so nothing timed in minutes comes due."""

    def __init__(self, sides: Sides, opened: Played, reader: str) -> None:
        self._sides, self._reader, self._played = sides, reader, [opened]
        self._acted: set[str] = set()

    @property
    @abstractmethod
    def fighters(self) -> Sequence[Fighter]:
        """Whoever was ever in it."""

    @abstractmethod
    def _move(self) -> Step: ...

    def play_out(self) -> None:
        """Gives up after IDLE_ROUNDS in which nobody's health changed, or MOST_ROUNDS in all."""
        health, rounds, idle = self._health(), 0, 0
        while not self._played[-1].scene.over and rounds < MOST_ROUNDS and idle < IDLE_ROUNDS:
            played, is_new_round = self._move()
            self._played.append(played)
            if is_new_round:
                was, health = health, self._health()
                rounds, idle = rounds + 1, idle + 1 if health == was else 0

    @property
    def story(self) -> list[Beat]:
        return [beat for played in self._played for beat in told(played, self._reader)]

    @property
    def winner(self) -> int | None:
        """The only side with someone left standing."""
        up = {each.id for each in self.fighters if each.can_act}
        left = [n for n, side in enumerate(self._sides) if any(each.id in up for each in side)]
        return left[0] if len(left) == 1 else None

    def did_harm(self, side: int) -> bool:
        """They acted, and a foe came out of it the worse."""
        after = {each.id: each.character for each in self.fighters}
        foes = (each for n, others in enumerate(self._sides) if n != side for each in others)
        return any(each.id in self._acted for each in self._sides[side]) and any(
            after[foe.id].wounds > foe.wounds or (foe.is_up and not after[foe.id].is_up)
            for foe in foes
        )

    def _health(self) -> list[tuple[int, bool]]:
        return [(each.character.wounds, each.can_act) for each in self.fighters]


class ChipBout(Bout):
    def __init__(
        self,
        rulebook: Rulebook,
        sides: Sides,
        seed: int | str,
        reader: str = "",
        favourite: str = "",
        ring: Ring | None = None,
    ) -> None:
        self._bot = Bot(sides, Random(seed), favourite)
        dice = Random(f"dice {seed}")
        self._step = ring.step if ring else partial(_step, dice)
        super().__init__(sides, ring.opened if ring else opening(rulebook, sides, dice), reader)

    @property
    def fighters(self) -> Sequence[Fighter]:
        return fight_of(self._played[-1]).standing.everyone

    def _move(self) -> Step:
        scene = fight_of(self._played[-1])
        move = self._bot.move(scene, scene.prompts()[0])
        if isinstance(move, Declare) and move.actions:
            self._acted.add(move.who)
        return self._step(scene, move)


def fight_of(played: Played) -> Fight:
    assert isinstance(played.scene, Fight)
    return played.scene


def _step(chance: Random, scene: Fight, move: Move) -> Step:
    played = whole(scene.play(move), chance)
    return played, fight_of(played).standing.round != scene.standing.round
