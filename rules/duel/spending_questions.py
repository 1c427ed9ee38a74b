"""The questions around a roll. Each offers only what the rules would accept, and could help."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from rules.duel.check import HIT, Check
from rules.duel.dice import KEPT
from rules.duel.moves import AddDice, MoveDie, Pass, Prepare, QuickDraw, UseAuthority
from rules.duel.side import AUTHORITY, MAVERICK, MISDIRECTION, QUICK_DRAW, Step
from rules.duel.spending import MISDIRECTED_HARM, QUICK_DRAW_COSTS
from rules.duel.story import Log, check_title, extra_dice
from rules.names import cut
from rules.questions import Option, Pick, option
from rules.scene import Die, Move

if TYPE_CHECKING:
    from rules.duel.contest import Contest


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
    done = order if order != Prepare(order.who) else Pass(order.who)
    options = (option("Roll" if own else "Do nothing", done), *_extras(scene, seat, order, check))
    if not own:
        note = "A Coward is about to roll"
    elif check.net:
        note = f"{cut(check.ability.name, 13)} {check.rank}, {extra_dice(check.net)}"
    else:
        note = f"{cut(check.ability.name, 23)} {check.rank}"
    return Pick(check_title(scene.sides[check.seat], check), options, (note,))


def _extras(scene: Contest, seat: int, order: Prepare, check: Check) -> Iterator[Option[Move]]:
    def offer(label: str, larger: Prepare) -> Iterator[Option[Move]]:
        if scene.allows(larger):
            yield Option(label, partial(_with_extra, scene, seat, larger))

    yield from offer(_die_label(check), replace(order, dice=order.dice + 1))
    if not order.misdirect:
        yield from offer("Misdirect, 1 Inst.", replace(order, misdirect=True))
    if not order.shame:
        yield from offer("Shame: -1 die", replace(order, shame=1))
        yield from offer("Last shame: -2 dice", replace(order, shame=2))
    if not order.harm_pool and not order.dice:
        pools = tuple(
            each
            for pool, ability in MISDIRECTED_HARM.items()
            for each in offer(f"{ability}, 1 {pool}", replace(order, harm_pool=pool))
        )
        if pools:
            note = "Roll this, not Endure.", "Its pool takes the harm."
            yield option("Misdirect the harm", Pick(MISDIRECTION, pools, note))


def _with_extra(scene: Contest, seat: int, order: Prepare) -> Move | Pick[Move]:
    further = _before(scene, seat, order)
    return further if len(further.options) > 1 else order


def _die_label(check: Check) -> str:
    return f"Buy die, 1 {check.ability.pool}"


def _maverick(scene: Contest, seat: int) -> Pick[Move]:
    who = scene.sides[seat].id
    moves = {"Give a penalty die": MoveDie(who, True), "Take a bonus die": MoveDie(who, False)}
    offers = (option(label, move) for label, move in moves.items() if scene.allows(move))
    check = scene.check_of(seat) or scene.checks[0]
    title = check_title(scene.sides[check.seat], check)
    return Pick(title, (option("Not now", Pass(who)), *offers), (f"{MAVERICK}? 1 Instinct",))


def _after(scene: Contest, check: Check) -> Pick[Move]:
    side = scene.sides[check.seat]
    options: list[Option[Move]] = [option("Keep it", Pass(side.id))]
    if _more_dice_could_help(scene, check) and scene.allows(AddDice(side.id)):
        options.append(option(_die_label(check), AddDice(side.id)))

    rival = scene.check_of(1 - check.seat)
    standing = f"You {check.level}, foe {rival.level}" if rival else f"Level {check.level}"
    levels: tuple[Option[Move], ...] = tuple(
        option(f"Level {total + check.rank}, {cost} Instinct", QuickDraw(side.id, total))
        for total, cost in QUICK_DRAW_COSTS.items()
        if total > check.total and scene.allows(QuickDraw(side.id, total))
    )
    if levels:
        options.append(option(QUICK_DRAW, Pick(QUICK_DRAW, levels, (f"{standing}. Buy:",))))

    if check.name != HIT and scene.allows(UseAuthority(side.id)):
        yes: Option[Move] = option(f"Yes: pay 1 {check.ability.pool}", UseAuthority(side.id))
        note = f"Level {check.level} becomes {check.level + 1}.", "Is your star in sight?"
        options.append(option(AUTHORITY, Pick(AUTHORITY, (yes,), note)))

    faces = " ".join(Die(face).sign for face in reversed(check.kept))
    return Pick(check_title(side, check), tuple(options), (f"{standing}. Kept {faces}",))


def _more_dice_could_help(scene: Contest, check: Check) -> bool:
    side = scene.sides[check.seat]
    most = side.sheet.pools[check.ability.pool] if side.is_trained_in(check.ability) else 1
    luckiest = check.rolled((1,) * min(most, KEPT))
    if check.name == HIT and check.level:
        # Against a bullet, one success is as good as another.
        return luckiest.transcends and not check.transcends
    return luckiest.level > check.level
