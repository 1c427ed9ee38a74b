"""How a chip fight stands, and what follows from that without anything changing."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from rules.character import Character
from rules.chips.attacks import Attack, attack
from rules.chips.moves import Action, Do, Overrule
from rules.names import short_names
from rules.rulebook import ChipSettings

MOST_COMBATANTS = 16


class Presence(Enum):
    ARRIVING = auto()
    PRESENT = auto()
    FLED = auto()
    OUT = auto()  # dead, or removed by a GM


@dataclass(frozen=True)
class Combatant:
    character: Character
    presence: Presence = Presence.ARRIVING
    last_actions: tuple[Action, ...] = ()
    # The rest lasts one round. `actions` is None until they declare.
    actions: tuple[Action, ...] | None = None
    began_down: bool = False
    used: int = 0
    dodge: int = 0
    grabbed_by: tuple[str, ...] = ()
    running: bool = False

    @property
    def id(self) -> str:
        return self.character.id

    @property
    def is_present(self) -> bool:
        return self.presence is Presence.PRESENT

    @property
    def can_act(self) -> bool:
        return self.is_present and self.character.is_up

    @property
    def chips_left(self) -> int:
        return max(0, self.character.free_chips - self.used)


@dataclass(frozen=True)
class Turn:
    """`places` picks this turn's actions from those that the actor declared."""

    actor: str
    places: tuple[int, ...]


@dataclass(frozen=True)
class Standing:
    """Combatants go from the highest badge to the lowest. `turns` is None while they declare.

    `starter` is the name that the fight goes by, whoever comes and goes.
    Those who left in an earlier round are `gone`, so that a round's cost does not grow with them.
    """

    settings: ChipSettings
    starter: str
    combatants: tuple[Combatant, ...]
    round: int = 0
    turns: tuple[Turn, ...] | None = None
    overrules: tuple[Overrule, ...] = ()
    over: bool = False
    gone: tuple[Combatant, ...] = ()

    def __getitem__(self, who: str) -> Combatant:
        return self._by_id[who]

    def having(self, combatant: Combatant) -> "Standing":
        return replace(self, combatants=_by_badge(self._by_id | {combatant.id: combatant}))

    @cached_property
    def _by_id(self) -> dict[str, Combatant]:
        return {each.id: each for each in self.combatants}

    @cached_property
    def names(self) -> dict[str, str]:
        return short_names(each.character for each in self.combatants)

    @property
    def everyone(self) -> tuple[Combatant, ...]:
        """Whoever was ever in it."""
        return _by_badge({each.id: each for each in (*self.gone, *self.combatants)})

    @property
    def present(self) -> tuple[Combatant, ...]:
        return tuple(each for each in self.combatants if each.is_present)

    @property
    def involved(self) -> tuple[Combatant, ...]:
        here = (Presence.PRESENT, Presence.ARRIVING)
        return tuple(each for each in self.combatants if each.presence in here)

    @cached_property
    def yet_to_declare(self) -> tuple[str, ...]:
        if self.turns is not None:
            return ()
        return tuple(c.id for c in reversed(self.combatants) if c.can_act and c.actions is None)

    @property
    def has_attacks(self) -> bool:
        """Without any, the round is the fight's last."""
        return any(a.do is not Do.RUN for each in self.combatants for a in each.actions or ())

    def is_held(self, who: str) -> bool:
        return any(self[holder].can_act for holder in self[who].grabbed_by)

    def targets(self, who: str, do: Do) -> tuple[str, ...]:
        """Whom `who` may declare this action on."""
        return tuple(each.id for each in self.present if self.may_aim(who, Action(do, each.id)))

    def may_aim(self, who: str, action: Action) -> bool:
        is_other = action.target != who and action.target in self._by_id
        return is_other and action.do is not Do.RUN and not self.is_void(action)

    def is_void(self, action: Action) -> bool:
        return action.do is not Do.RUN and not self._is_open_to(self[action.target], action.do)

    def attack(self, who: str, action: Action) -> Attack:
        return attack(self[who].character, action)

    def turn_order(self) -> tuple[Turn, ...]:
        """Quick-draw's extra turns, then the ordinary ones."""
        return tuple(
            Turn(each.id, places)
            for first in (True, False)
            for each in self.combatants
            if (
                places := tuple(
                    place
                    for place, action in enumerate(each.actions or ())
                    if self.attack(each.id, action).first is first
                )
            )
        )

    def actions(self, turn: Turn) -> dict[int, Action]:
        declared = self[turn.actor].actions or ()
        return {place: declared[place] for place in turn.places}

    def live_actions(self, turn: Turn) -> dict[int, Action]:
        """Those of a turn's actions that are neither lost nor void."""
        if not self[turn.actor].can_act:
            return {}
        return {place: a for place, a in self.actions(turn).items() if not self.is_void(a)}

    def bidders(self, turn: Turn) -> tuple[str, ...]:
        """The actor, then each distinct target; nobody if no action is live."""
        live = self.live_actions(turn).values()
        targets = [action.target for action in live if action.do.contested]
        return tuple(dict.fromkeys([turn.actor, *targets])) if live else ()

    def is_foregone(self, turn: Turn, who: str) -> bool:
        """An unskilled attack bids 0, which beats no Dodge, so neither side has a choice."""
        return all(
            action.do.contested and not self.attack(turn.actor, action).skilled
            for action in self.live_actions(turn).values()
            if who in (turn.actor, action.target)
        )

    @cached_property
    def live(self) -> dict[int, Action]:
        """The live actions of the turn in hand."""
        return self.live_actions(self.turns[0]) if self.turns else {}

    @cached_property
    def asked_to_bid(self) -> tuple[str, ...]:
        return self.bidders(self.turns[0]) if self.turns else ()

    @staticmethod
    def _is_open_to(target: Combatant, do: Do) -> bool:
        if do is Do.KILL:
            return target.is_present and target.began_down and not target.character.is_up
        return target.can_act


def _by_badge(combatants: dict[str, Combatant]) -> tuple[Combatant, ...]:
    return tuple(sorted(combatants.values(), key=lambda each: -int(each.character.badge)))
