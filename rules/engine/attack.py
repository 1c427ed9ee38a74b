"""One attack, under any rule system. The system supplies the comparison.

It runs `attacking`, `attacked` and the comparison. Then come `dodged` and `missing`; or `tied`; or
`hit`, the wounds, `hitting` and `downed`. One with no target has only the attacker's moments.
"""

from abc import ABC, abstractmethod
from copy import copy
from functools import cache, partial
from typing import Generic, Self, TypeVar

from rules.cards import Thing
from rules.character import WOUND_LIMIT, Character
from rules.copying import replace
from rules.engine import limits
from rules.engine.answers import Answers
from rules.engine.attack_result import AttackResult, Outcome
from rules.engine.blows import Blow, always_bearing, answering, begin
from rules.engine.effects import EFFECTS
from rules.engine.effects.kind import Deed
from rules.engine.firing import fire, follow_up, listening, settle
from rules.engine.matching import (
    always_rules_for,
    holds,
    is_forbidden,
    owner_of,
    whom,
    wound_limit,
)
from rules.engine.occasion import Attempt, Cause, Occasion, badge_words, key_of
from rules.engine.reactions import with_reactions
from rules.engine.rule import Effect, Moment, Rule
from rules.engine.situation import Situation
from rules.facts import WoundsChanged
from rules.scene import Beat, Move
from rules.words.spelling import plain

DODGE = frozenset({"dodge"})

_Result = TypeVar("_Result", bound=AttackResult)


class Attack(ABC, Generic[_Result]):
    """`result` is filled in as it goes, and is then told. `attempt` has what cards have added."""

    result: _Result
    attempt: Attempt
    victim: str

    def __init__(self, situation: Situation, blow: Blow, result: _Result) -> None:
        self.blow, self._blank = blow, result
        self._start_in(situation)

    @abstractmethod
    def compare(self) -> Outcome:
        """HIT, MISS or TIED. For the story it is called again, on a copy with no secrets."""

    def counts(self, rule: Rule) -> bool:
        """One that does not is not fired, and so costs its thing no use."""
        if rule.do is Effect.DODGE and rule.when in (Moment.ALWAYS, Moment.ATTACKED):
            return not self.attempt.surprise
        return rule.do not in (Effect.SKILL, Effect.FIRST)

    def is_declared(self, who: str, label: str) -> bool:
        """Whether everyone has heard of that thing's part already."""
        return False

    def has_its_target(self) -> bool:
        return not self.blow.target or self.blow.target in self.situation.company()

    def opener(self) -> Beat | None:
        """Told ahead of any question or card, so that everyone knows what those are about."""
        return Beat(self.result.heading())

    def make(self) -> _Result:
        situation = self.situation
        situation.note()
        self._before, self._asked = situation.encounter, len(situation.answers.heard)
        situation.opener = self.opener()
        result = self._come_out()
        as_seen = cache(partial(self._as_seen, situation.answers.heard[self._asked :], result))
        situation.note(replace(result, as_seen=as_seen))
        situation.opener = None
        self.after_it_is_told(result)
        settle(situation)
        return result

    def after_it_is_told(self, result: _Result) -> None:
        if result.outcome is Outcome.MISS:
            self._fire(self._on_the_target(Moment.DODGED))
            self._fire(self.attacking._replace(moment=Moment.MISSING))
        elif result.outcome is Outcome.TIED:
            self._fire(self.attacking._replace(moment=Moment.TIED))
            self._fire(self._on_the_target(Moment.TIED))
        elif result.outcome is Outcome.HIT:
            about = badge_words(self.situation[self.victim]) if self.victim else frozenset()
            self._fire(
                self.attacking._replace(moment=Moment.HITTING, other=self.victim, about=about)
            )

    def pay_for_the_weapon(self) -> None:
        """Each revealed attack takes one of its uses, which pays for its rules too."""
        if weapon := self.attempt.weapon:
            limits.pay_to_fire(self.situation, self.blow.actor, weapon)
            self.attempt.paid.add(key_of(self.blow.actor, weapon))

    def wounds(self) -> int:
        """Before what cards add."""
        return self.attempt.weapon.wounds if self.attempt.weapon else self.blow.wounds

    def harm(self, wounds: int, cause: Cause) -> None:
        limit = wound_limit(self.situation, self.victim)
        self.situation.apply(WoundsChanged(self.victim, wounds, limit), cause)

    def land(self) -> None:
        situation, attempt, actor = self.situation, self.attempt, self.blow.actor
        before, wounds = situation[self.victim], max(0, self.wounds() + attempt.damage)
        if before.dead or is_forbidden(situation, self.victim, {"wounds"}, attempt.words, actor):
            wounds = 0
        elif wounds or self.blow.wounds:
            self.harm(wounds, Cause(actor, attempt.words, attempt=attempt))
        after = situation[self.victim]
        self.result = replace(
            self.result,
            wounds=wounds,
            total=after.wounds,
            felled=before.is_up and not after.is_up,
            kept_up_by=_keeping_up(after) if wounds else (),
        )

    def as_it_looks(self) -> Self:
        """For `compare`: the attack as far as it has come, with no secret in the fight."""
        if not self._has_secrets:
            return self
        seeming = self._without_secrets(self.situation.answers.heard[self._asked :])
        seeming._lead_up()
        return seeming

    def again_in(self, situation: Situation) -> Self:
        again = copy(self)
        again.blow = replace(self.blow, aid=tuple(each for each in self.blow.aid if each.obvious))
        again._start_in(situation)
        return again

    @property
    def _has_secrets(self) -> bool:
        is_aided_unseen = not all(each.obvious for each in self.blow.aid)
        return is_aided_unseen or self._before.without_secrets != self._before

    def _without_secrets(self, heard: list[tuple[str, Move]]) -> Self:
        return self.again_in(Situation(self._before.without_secrets, Answers(heard)))

    def _on_the_target(self, moment: Moment) -> Occasion | None:
        who = self.victim if moment is Moment.HIT else self.blow.target
        return answering(self.situation, self.attacking, moment, who) if who else None

    def _fire(self, occasion: Occasion | None) -> list[Thing]:
        if occasion is None:
            return []
        if occasion.who in self.situation.company() and not self.attempt.cancelled:
            (occasion,) = with_reactions(self.situation, self.result.heading(), occasion)
        return fire(self.situation, occasion, lambda _, rule: self.counts(rule))

    def _lead_up(self) -> None:
        self.pay_for_the_weapon()
        self._attack()
        if self.blow.target and not self._is_called_off():
            self._defend()

    def _start_in(self, situation: Situation) -> None:
        self.situation, self.result, self.victim = situation, self._blank, self.blow.target
        self.attacking = begin(situation, self.blow)
        assert self.attacking.attempt
        self.attempt = self.attacking.attempt

    def _come_out(self, must_hit: bool = False) -> _Result:
        """Up to and with the wounds."""
        self._lead_up()
        if not (outcome := self._is_called_off()):
            undodged = self.attempt.surprise or self.attempt.undodged
            self.result = replace(self.result, compared=True, undodged=undodged)
            outcome = self.compare()
            if outcome is Outcome.HIT or must_hit:
                outcome = self._hit()
        shown = dict.fromkeys(each for each in self.attempt.shown if not self.is_declared(*each))
        named = tuple((self.situation.name(who), label) for who, label in shown)
        return replace(self.result, outcome=outcome, shown=named)

    def _as_seen(self, heard: list[tuple[str, Move]], result: _Result) -> _Result:
        """The attack is played again with no secret in the fight, and the story tells that one."""
        if result.outcome is Outcome.VOID or not self._has_secrets:
            return result

        def played(must_hit: bool) -> _Result:
            return self._without_secrets(heard)._come_out(must_hit)

        seeming = played(must_hit=False)
        if result.ends_like(seeming):
            return seeming if seeming.felled else replace(seeming, total=result.total)
        if result.outcome is Outcome.HIT and seeming.outcome is Outcome.MISS:
            seeming = played(must_hit=True)
        return result.decided_unseen(seeming)

    def _attack(self) -> None:
        situation, attacking = self.situation, self.attacking
        self._bring_always(attacking)
        for aid in self.blow.aid:
            self._bring(attacking, aid, aid.rules[0], attacking)
        for thing in self._fire(attacking):
            self._count_as(thing, attacking)
        hitting = attacking._replace(moment=Moment.HITTING)
        for thing in listening(situation, hitting):
            is_paid = key_of(attacking.who, thing) in self.attempt.paid
            if is_paid or limits.can_fire(situation, attacking.who, thing):
                self._count_as(thing, hitting)
        follow_up(situation)

    def _count_as(self, thing: Thing, occasion: Occasion) -> None:
        """A `with` can name the things behind an attack, and their effects."""
        for rule in thing.rules_at(occasion.moment):
            if self.counts(rule) and holds(self.situation, thing, rule, occasion):
                given = [rule.what] if rule.do is Effect.GIVE else []
                self.attempt.words.update(thing.words, map(plain, (rule.do, *given)))

    def _defend(self) -> None:
        situation, attempt = self.situation, self.attempt
        attacked = answering(situation, self.attacking, Moment.ATTACKED)
        self._bring_always(attacked)
        attempt.undodged |= is_forbidden(
            situation, attacked.who, DODGE, attempt.words, attacked.other
        )
        self._fire(attacked)
        follow_up(situation)

    def _bring_always(self, side: Occasion) -> None:
        for bearing in list(always_bearing(self.situation, side, self.blow.kind)):
            self._bring(side, *bearing)

    def _bring(self, side: Occasion, thing: Thing, rule: Rule, occasion: Occasion) -> None:
        situation, attempt = self.situation, self.attempt
        if self.counts(rule) and holds(situation, thing, rule, occasion):
            EFFECTS[rule.do].do(Deed(situation, thing, rule, occasion, side.who, []))
            if thing.obvious and thing not in situation.lent_to(occasion.who):
                attempt.shown.append((owner_of(situation, thing, occasion.who), thing.label))
            attempt.words.update(thing.words if side is self.attacking else ())

    def _is_called_off(self) -> Outcome | None:
        if self.attempt.cancelled:
            return Outcome.CANCELLED
        return None if self.has_its_target() else Outcome.VOID

    def _hit(self) -> Outcome:
        situation = self.situation
        if not self.blow.target:
            return Outcome.HIT
        self.victim = self._taker(self.blow.target)
        if self.victim != self.blow.target:
            self.result = replace(
                self.result, victim=self.victim, guardian_name=situation.name(self.victim)
            )
        self._fire(self._on_the_target(Moment.HIT))
        follow_up(situation)
        if self.attempt.cancelled:
            return Outcome.CANCELLED
        self.land()
        return Outcome.HIT

    def _taker(self, target: str) -> str:
        """The latest guard counts, and has to be up."""
        situation, fight = self.situation, self.situation.encounter
        guardian: str = fight[target].guard
        for owner, thing, rule in always_rules_for(situation, target, {Effect.GUARD}):
            occasion = answering(situation, self.attacking, Moment.ALWAYS, owner)
            is_meant = target in whom(situation, rule.to, occasion, thing) and owner != target
            if not guardian and is_meant and holds(situation, thing, rule, occasion):
                guardian = owner
        is_guarded = guardian not in ("", self.blow.actor) and guardian in fight
        return guardian if is_guarded and fight[guardian].can_act else target


class _Decided(Attack[AttackResult]):
    outcome: Outcome

    def compare(self) -> Outcome:
        return self.outcome


def attack(situation: Situation, blow: Blow, hits: bool) -> AttackResult:
    """For a system whose comparison no card can change. Otherwise, subclass `Attack`."""
    names = situation.name(blow.actor), situation.name(blow.target)
    decided = _Decided(situation, blow, AttackResult(blow.actor, blow.target, *names))
    decided.outcome = Outcome.HIT if hits else Outcome.MISS
    return decided.make()


def _keeping_up(character: Character) -> tuple[str, ...]:
    """As few things as it takes to explain why they are still up, less any that are secret."""
    names: list[str] = []
    limit = WOUND_LIMIT + character.extra_limit
    if character.is_up and character.wounds >= limit:
        for name, extra in sorted(character.toughness.items(), key=lambda source: -source[1]):
            if character.wounds >= limit and extra > 0:
                names += [t.label for t in character.things if t.name == name and t.obvious][:1]
                limit += extra
    return tuple(names)
