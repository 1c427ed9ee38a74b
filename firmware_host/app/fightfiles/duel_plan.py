"""One duelist's choices, written down beforehand, and the moves that they come to."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from msgspec import Struct

from rules.duel.check import DRAW, HIT, LOOK, SHOT, Check
from rules.duel.duel import Duel
from rules.duel.duel_state import Phase
from rules.duel.moves import (
    Accept,
    AddDice,
    BrandCoward,
    Chain,
    MoveDie,
    Pass,
    Prepare,
    QuickDraw,
    Stare,
    TakeCare,
    UseAuthority,
)
from rules.duel.side import AUTHORITY, MAVERICK, Step, Stop, Unaffordable
from rules.duel.spending import AUTHORITY_LEVELS, QUICK_DRAW_COSTS, has_die_to_move
from rules.duel_sheet import Pool
from rules.scene import Move, Refused


class Maverick(Struct, frozen=True):
    give: bool
    check: str


class Plan(Struct, frozen=True):
    stare: bool
    chain: tuple[str, ...]
    shame: int
    buy: Mapping[str, int]
    buy_after: Mapping[str, int]
    authority: tuple[str, ...]
    misdirect: bool
    maverick: Maverick | None
    quick_draw: int
    care: bool
    harm_pool: Pool | None
    walk_away: Phase | None
    brand_coward: bool

    @property
    def stops(self) -> frozenset[Stop]:
        """Where the plan has something to say."""
        moved = self.maverick.check if self.maverick else ""
        wanted = {
            (Step.ANSWER, ""): True,
            (Step.STARE, ""): self.stare,
            (Step.CHAIN, ""): True,
            (Step.BEFORE, LOOK): self.shame,
            (Step.BEFORE, DRAW): self.misdirect,
            (Step.BEFORE, HIT): self.harm_pool,
            (Step.MAVERICK, moved): moved,
            (Step.MAVERICK_REPLY, moved): moved,
            (Step.AFTER, DRAW): self.quick_draw,
            (Step.CARE, ""): True,
            (Step.BRAND, ""): self.brand_coward,
        }
        return frozenset(
            (
                *(stop for stop, wish in wanted.items() if wish),
                *((Step.BEFORE, check) for check in self.buy),
                *((Step.AFTER, check) for check in (*self.buy_after, *self.authority)),
            )
        )

    def most_spent_after_look(self, pool: Pool) -> int:
        def dice(check: str) -> int:
            return self.buy.get(check, 0) + self.buy_after.get(check, 0)

        most = dice(HIT) + (self.harm_pool is pool)
        if pool is Pool.INSTINCT:
            secrets = (
                self.misdirect + bool(self.maverick) + QUICK_DRAW_COSTS.get(self.quick_draw, 0)
            )
            most += secrets + dice(DRAW) + dice(SHOT)
        if pool is Pool.REASON:
            most += (HIT in self.authority) + self.brand_coward
        return most

    def move(self, duel: Duel, seat: int, skip_unaffordable: bool) -> Move:
        """The answer to this seat's prompt. Raises Refused if the plan breaks a rule."""
        check = duel.check_of(seat)

        def stands(move: Move) -> bool:
            try:
                duel.vet(move)
            except Refused as refusal:
                short = isinstance(refusal, Unaffordable) or self._missed_harm_pool(move, check)
                if skip_unaffordable and short:
                    return False
                raise
            return True

        who = duel.sides[seat].id
        if duel.step is not Step.BEFORE:
            return next(filter(stands, self._wishes(duel, seat)), Pass(who))
        order = Prepare(who)

        def if_it_stands(larger: Prepare) -> Prepare:
            return larger if stands(larger) else order

        if self.misdirect and duel.check_name == DRAW:
            order = if_it_stands(replace(order, misdirect=True))
        if self.harm_pool and check and check.name == HIT:
            order = if_it_stands(replace(order, harm_pool=self.harm_pool))
        if self.shame and not check and duel.check_name == LOOK:
            order = if_it_stands(replace(order, shame=self.shame))
        if check and (dice := self.buy.get(check.name)):
            order = if_it_stands(replace(order, dice=dice))
        return order

    def _missed_harm_pool(self, move: Move, check: Check | None) -> bool:
        """What was meant for a Misdirected hit falls away along with the Misdirection."""
        if not (self.harm_pool and check and check.name == HIT):
            return False
        pool = move.harm_pool if isinstance(move, Prepare) else check.ability.pool
        return pool is not self.harm_pool

    def _wishes(self, duel: Duel, seat: int) -> Iterator[Move]:
        """In order; the first that stands is played."""
        side, check = duel.sides[seat], duel.check_of(seat)
        match duel.step:
            case Step.ANSWER:
                yield Accept(side.id)
            case Step.STARE:
                yield Stare(side.id)
            case Step.CHAIN:
                allowed = duel.look_supports(seat)
                yield Chain(side.id, tuple(name for name in self.chain if name in allowed))
            case Step.MAVERICK | Step.MAVERICK_REPLY if self.maverick and not side.maverick_used:
                give = self.maverick.give
                if duel.check_of(seat if give else 1 - seat):
                    side.require(MAVERICK)
                if has_die_to_move(duel, seat, give):
                    yield MoveDie(side.id, give)
            case Step.AFTER if check:
                if check.name in self.authority and check.ability.physical:
                    yield UseAuthority(side.id)  # refused, however the dice fell
                if check.name in self.buy_after and not check.bought_after:
                    yield AddDice(side.id, self.buy_after[check.name])
                if self.quick_draw and check.name == DRAW:
                    yield QuickDraw(side.id, self.quick_draw)
                if check.name in self.authority:
                    side.require(AUTHORITY)
                    if check.level in AUTHORITY_LEVELS:
                        yield UseAuthority(side.id)
            case Step.CARE if self.care:
                yield TakeCare(side.id)
            case Step.BRAND:
                yield BrandCoward(side.id)
