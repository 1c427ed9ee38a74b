"""The questions around a roll. Each offers only what the rules would accept, and could help."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from rules.duel.check import HIT, Check
from rules.duel.dice import KEPT
from rules.duel.moves import AddDice, MoveDie, Pass, Prepare, QuickDraw, UseAuthority
from rules.duel.side import MAVERICK, Step
from rules.duel.spending import MISDIRECTED_HARM, QUICK_DRAW_COSTS
from rules.duel.story import Log, check_title, cut, dice_count, level_line
from rules.questions import Option, Pick, option
from rules.scene import Move

if TYPE_CHECKING:
    from rules.duel.contest import Contest

_SIGNS = {-1: "-", 0: "0", 1: "+"}


def question(scene: Contest, seat: int) -> Pick[Move]:
    match scene.step, scene.check_of(seat):
        case Step.BEFORE, _:
            return _before(scene, seat, Prepare(scene.sides[seat].id))
        case Step.AFTER, Check() as check:
            return _after(scene, check)
    return _maverick(scene, seat)


def _before(scene: Contest, seat: int, order: Prepare) -> Pick[Move]:
    """Builds up an order, a purchase at a time, and shows the check as it would then stand."""
    preview = scene.choose(seat, order, Log())
    own = preview.check_of(seat)
    check = own or preview.checks[0]
    extras = tuple(
        Option(label, partial(_with_extra, scene, seat, larger))
        for label, larger in _extras(order, check)
        if scene.allows(larger)
    )
    done = order if order != Prepare(order.who) else Pass(order.who)
    note = f"{cut(check.ability.name, 19)} {check.rank}" if own else "is about to be rolled"
    return Pick(
        check_title(scene.sides[check.seat], check),
        (option("Roll" if own else "Do nothing", done), *extras),
        (note, *_net_dice(check)) if own else (note,),
    )


def _with_extra(scene: Contest, seat: int, order: Prepare) -> Move | Pick[Move]:
    further = _before(scene, seat, order)
    return further if len(further.options) > 1 else order


def _extras(order: Prepare, check: Check) -> Iterator[tuple[str, Prepare]]:
    yield _die_label(check), replace(order, dice=order.dice + 1)
    if not order.misdirect:
        yield "Misdirect (1 Inst.)", replace(order, misdirect=True)
    if not order.harm_pool and not order.dice:
        for pool in MISDIRECTED_HARM:
            yield f"To {pool} (pay 1)", replace(order, harm_pool=pool)
    if not order.shame:
        yield "Shame: -1 die", replace(order, shame=1)
        yield "Shame: -2, ends it", replace(order, shame=2)


def _net_dice(check: Check) -> tuple[str, ...]:
    kind = "bonus" if check.net > 0 else "penalty"
    return (dice_count(abs(check.net), kind),) if check.net else ()


def _die_label(check: Check) -> str:
    return f"+1 die (1 {check.ability.pool})"


def _maverick(scene: Contest, seat: int) -> Pick[Move]:
    who = scene.sides[seat].id
    moves = {"Give a penalty die": MoveDie(who, True), "Take a bonus die": MoveDie(who, False)}
    offers = (option(label, move) for label, move in moves.items() if scene.allows(move))
    check = scene.check_of(seat) or scene.checks[0]
    note = (check_title(scene.sides[check.seat], check), "Once, for 1 Instinct")
    return Pick(f"Use {MAVERICK}?", (option("Not now", Pass(who)), *offers), note)


def _after(scene: Contest, check: Check) -> Pick[Move]:
    side = scene.sides[check.seat]
    moves: dict[str, Move] = {}
    if _more_dice_could_help(scene, check):
        moves[_die_label(check)] = AddDice(side.id)
    for total, cost in QUICK_DRAW_COSTS.items():
        if total > check.total:
            moves[f"Dice to +{total} (pay {cost})"] = QuickDraw(side.id, total)
    if check.name != HIT:
        moves["Authority: level +1"] = UseAuthority(side.id)
    offers = {label: move for label, move in moves.items() if scene.allows(move)}
    faces = " ".join(_SIGNS[face] for face in reversed(check.kept))
    rival = scene.check_of(1 - check.seat)
    standing = f"Level {check.level}" + (f" to {rival.level}" if rival else "")
    if UseAuthority(side.id) in offers.values():
        note = (f"{standing}, dice {faces}", f"Star in sight? 1 {check.ability.pool}")
    elif any(isinstance(move, QuickDraw) for move in offers.values()):
        note = (f"{standing}, dice {faces}", "Quick Draw uses Instinct")
    else:
        note = (standing if rival else level_line(check.level), f"Your dice: {faces}")
    options = (option(label, move) for label, move in offers.items())
    return Pick(check_title(side, check), (option("Keep it", Pass(side.id)), *options), note)


def _more_dice_could_help(scene: Contest, check: Check) -> bool:
    side = scene.sides[check.seat]
    most = side.sheet.pools[check.ability.pool] if side.is_trained_in(check.ability) else 1
    luckiest = check.rolled((1,) * min(most, KEPT))
    if check.name == HIT and check.level:
        # Against a bullet, one success is as good as another.
        return luckiest.transcends and not check.transcends
    return luckiest.level > check.level
