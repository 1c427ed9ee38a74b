"""The steps of a round that need nobody's choice: the reveal, the outcomes and the round's end."""

from dataclasses import replace

from rules.chips import story
from rules.chips.attacks import dodge_cards, keeping_up
from rules.chips.moves import Action, Bid, Do, Dodge
from rules.chips.results import Outcome, Resolved
from rules.chips.state import Combatant, Presence, Standing, Turn
from rules.chips.verdict import verdict
from rules.facts import Died, Fact, WoundsChanged
from rules.rulebook import Escape
from rules.scene import Happening
from rules.sealed import Sealed


class Referee:
    """Carries a fight forward, noting what happens on the way."""

    def __init__(self, fight: Standing, bids: Sealed, *happenings: Happening) -> None:
        self.fight = fight
        self.bids = bids
        self.happenings = list(happenings)
        self.facts: list[Fact] = []

    def play_on(self) -> None:
        """Stops where someone has a choice to make."""
        while not (self.fight.over or self.fight.yet_to_declare):
            self.bids = Sealed(self.fight.asked_to_bid, self.bids.moves)
            if self.bids.waiting:
                return
            if self.fight.turns is None:
                self.fight = replace(self.fight, turns=self.fight.turn_order())
            elif self.fight.turns:
                turn, *later = self.fight.turns
                self._take_turn(turn)
                self.fight, self.bids = replace(self.fight, turns=tuple(later)), Sealed()
            else:
                self._end_round()

    def begin_round(self) -> None:
        arrivals = any(each.presence is Presence.ARRIVING for each in self.fight.combatants)
        fight, staying = self.fight, self.fight.involved
        fresh = tuple(
            Combatant(
                each.character,
                Presence.PRESENT,
                last_actions=each.actions or (),
                began_down=not each.character.is_up,
            )
            for each in staying
        )
        gone = (*fight.gone, *(each for each in fight.combatants if each not in staying))
        self.fight = replace(fight, combatants=fresh, gone=gone, round=fight.round + 1, turns=None)
        self.happenings.append(story.round_begins(self.fight, quiet=not arrivals))

    def end_fight(self, by_gm: bool = False) -> None:
        self.fight, self.bids = replace(self.fight, over=True), Sealed()
        self.happenings.append(verdict(self.fight, by_gm))

    def _take_turn(self, turn: Turn) -> None:
        bids = self._reveal(turn)
        lost = not self.fight[turn.actor].can_act
        for place, action in self.fight.actions(turn).items():
            result = Resolved.of(self.fight, turn.actor, place, action)
            bid = bids.get(place)
            if lost:
                result = replace(result, outcome=Outcome.LOST)
            elif place in bids and bid is None:
                result = replace(result, outcome=Outcome.ABORTED)
            elif bid is None or self.fight.is_void(action):
                result = replace(result, outcome=Outcome.VOID)
            elif action.do is Do.RUN:
                result = replace(result, outcome=self._run(turn.actor))
            elif action.do is Do.KILL:
                result = replace(result, outcome=self._kill(turn.actor, action.target))
            else:
                result = self._contest(result, action, bid)
            self.happenings.append(result)

    def _reveal(self, turn: Turn) -> dict[int, int | None]:
        """Uses the sealed chips, and gives the bid on each live action."""
        live, moves = self.fight.live, self.bids.revealed()
        sealed_bid = next((move for move in moves if isinstance(move, Bid)), None)
        bids = dict(zip(live, sealed_bid.chips if sealed_bid else (), strict=True))
        actor = self.fight[turn.actor]
        self._keep(replace(actor, used=actor.used + sum(filter(None, bids.values()))))
        attacked = {live[place].target for place, bid in bids.items() if bid is not None}
        for move in moves:
            if isinstance(move, Dodge) and move.who in attacked:
                target = self.fight[move.who]
                used, dodge = target.used + move.chips, target.dodge + move.chips
                self._keep(replace(target, used=used, dodge=dodge))
        return bids

    def _contest(self, result: Resolved, action: Action, bid: int) -> Resolved:
        target = self.fight[action.target]
        rulings = [
            each.hit
            for each in self.fight.overrules
            if (each.who, each.round, each.place) == (result.actor, result.round, result.place)
        ]
        hit = rulings[-1] if rulings else bid > target.dodge
        result = replace(
            result,
            outcome=Outcome.HIT if hit else Outcome.MISS,
            bid=bid,
            dodge=target.dodge,
            dodge_cards=dodge_cards(target.character) if target.dodge else (),
            skilled=self.fight.attack(result.actor, action).skilled,
            overruled=bool(rulings),
        )
        if not hit:
            return result
        if action.do is Do.GRAB:
            self._keep(replace(target, grabbed_by=(*target.grabbed_by, result.actor)))
            return result
        wounds = self.fight.attack(result.actor, action).wounds
        self._suffer(WoundsChanged(target.id, wounds, target.character.wound_limit))
        victim = self.fight[target.id].character
        return replace(
            result,
            wounds=wounds,
            total=victim.wounds,
            felled=not victim.is_up,
            kept_up_by=keeping_up(victim),
        )

    def _kill(self, killer: str, victim: str) -> Outcome:
        if self.fight.is_held(killer):
            return Outcome.STOPPED
        self._suffer(Died(victim))
        self._keep(replace(self.fight[victim], presence=Presence.OUT))
        return Outcome.KILLED

    def _run(self, runner: str) -> Outcome:
        if self.fight.settings.escape is Escape.END_OF_ROUND:
            self._keep(replace(self.fight[runner], running=True))
        elif self.fight.is_held(runner):
            return Outcome.STOPPED
        else:
            self._keep(replace(self.fight[runner], presence=Presence.FLED))
        return Outcome.RUNS

    def _end_round(self) -> None:
        had_attacks = self.fight.has_attacks
        for each in self.fight.combatants:
            each = replace(each, actions=each.actions if each.is_present else None)
            if each.running and each.can_act:
                held = self.fight.is_held(each.id)
                self.happenings.append(story.escape(self.fight.names[each.id], held))
                if not held:
                    each = replace(each, presence=Presence.FLED, actions=None)
            self._keep(each)
        present = self.fight.present
        if had_attacks and len(present) > 1 and any(each.can_act for each in present):
            self.begin_round()
        else:
            self.end_fight()

    def _suffer(self, fact: Fact) -> None:
        victim = self.fight[fact.who]
        self._keep(replace(victim, character=fact.apply(victim.character)))
        self.facts.append(fact)

    def _keep(self, combatant: Combatant) -> None:
        if combatant != self.fight[combatant.id]:
            self.fight = self.fight.having(combatant)
