"""The questions that only a duel asks."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from rules.character import Character
from rules.duel.check import DRAW, HIT, LOOK, SHOT
from rules.duel.moves import (
    Accept,
    BrandCoward,
    BuyOff,
    Chain,
    Decline,
    Interfere,
    Pass,
    SpendAgain,
    SpendNoMore,
    Stare,
    TakeCare,
    WalkAway,
)
from rules.duel.side import ICE_COLD_STARE, Step
from rules.duel.story import extra_dice
from rules.names import short_names
from rules.questions import Option, Pick, option
from rules.scene import Invitation, Move

if TYPE_CHECKING:
    from rules.duel.duel import Duel


def question(duel: Duel, seat: int) -> Pick[Move] | None:
    """None at the steps that every check has."""
    who, opponent = duel.sides[seat].id, duel.sides[1 - seat].name

    def offer(title: str, note: tuple[str, ...], no: str, yes: str, move: Move) -> Pick[Move]:
        extra = (option(yes, move),) if duel.allows(move) else ()
        return Pick(title, (option(no, Pass(who)), *extra), note)

    match duel.step:
        case Step.ANSWER:
            answers = option("Accept", Accept(who)), option("Refuse", Decline(who))
            return Pick(f"Duel {opponent}?", answers, ("You could be killed.", "Refusing is free."))
        case Step.BUYOFF:
            note = "Give up Duelist for", "good, and gain 10 XP?"
            return offer("Buy off your Key?", note, "Keep the Key", "Buy it off", BuyOff(who))
        case Step.STARE:
            note = f"Keeps {opponent}", "from using Intimidate"
            return offer(f"{ICE_COLD_STARE}?", note, "No stare", "Stare, 1 Instinct", Stare(who))
        case Step.CHAIN:
            return _chain(duel, seat)
        case Step.CARE:
            return offer(
                "Take care?", _care_note(duel, seat), "Shoot fast", "Take care", TakeCare(who)
            )
        case Step.BRAND:
            note = f"Mark {opponent} as", "a Coward, value 6?"
            return offer(
                "They walked away", note, "Let them go", "Coward! 1 Reason", BrandCoward(who)
            )
        case Step.BEFORE if duel.check_name == SHOT and seat != duel.turn:
            stand = (option("Stand your ground", Pass(who)),)
            return Pick("Last chance to leave", stand, (opponent, "is about to fire."))
    return None


def _chain(duel: Duel, seat: int) -> Pick[Move]:
    side, supports = duel.sides[seat], duel.look_supports(seat)
    options: list[Option[Move]] = [option("Resist alone", Pass(side.id))]
    options += (option(f"Add {name}", Chain(side.id, (name,))) for name in supports)
    if len(supports) > 1:
        orders = (option(order[0], Chain(side.id, order)) for order in (supports, supports[::-1]))
        note = "It backs the other,", "which backs Resist."
        options.append(option("Add both", Pick("Which rolls first?", tuple(orders), note)))
    return Pick("The Look", tuple(options), ("Back up your Resist?",))


def _care_note(duel: Duel, seat: int) -> tuple[str, str]:
    """What each answer would mean: with what dice the shot comes, and when."""
    dice = sum(each.bonus - each.penalty for each in duel.support("", duel.looks[seat]))
    is_faster = seat == duel.draw_winner
    return (
        f"Fast: -2 dice, fire {'1st' if is_faster or duel.careful else '2nd'}",
        f"Care: {extra_dice(dice)}, {'maybe' if is_faster else 'fire'} 2nd",
    )


def with_duels_own(duel: Duel, seat: int, asked: Pick[Move]) -> Pick[Move]:
    """Adds what a bullet would do, the way out of further offers, and the way out of the duel."""
    options, note = asked.options, asked.note
    if duel.check_name == HIT and duel.check_of(seat):
        note += (f"Pass: {duel.shot - 1} harm. Fail: {duel.shot + 1}",)
    if duel.step is Step.BEFORE and duel.check_name in (LOOK, DRAW) and duel.check_of(seat):
        options += (option("Roll, never spend", SpendNoMore(duel.sides[seat].id)),)
    if duel.can_walk_away:
        options += (_walk_away(duel, seat),)
    return replace(asked, options=options, note=note)


def asides(duel: Duel, who: str) -> tuple[Option[Move], ...]:
    if duel.step is Step.ANSWER and who == duel.sides[0].id:
        return (option("Withdraw challenge", Decline(who)),)
    seats = [seat for seat, side in enumerate(duel.sides) if side.id == who and duel.is_under_way]
    return (
        *(option("Offer dice again", SpendAgain(who)) for seat in seats if seat in duel.thrifty),
        *(_walk_away(duel, seat) for seat in seats if duel.can_walk_away),
    )


def _walk_away(duel: Duel, seat: int) -> Option[Move]:
    side = duel.sides[seat]
    keeps_stakes = any(secret.keeps_stakes for secret in side.sheet.secrets)
    never_coward = any(secret.never_coward for secret in side.sheet.secrets)
    note = (
        "You keep the stakes." if keeps_stakes else "You lose the stakes.",
        "No shame will stick." if never_coward else "You risk Coward 6.",
    )
    sure: Pick[Move] = Pick("Walk away?", (option("Yes, walk away", WalkAway(side.id)),), note)
    return option("Walk away", sure)


def interference(duel: Duel, newcomer: Character) -> Invitation:
    name = short_names((*duel.characters, newcomer))[newcomer.id]
    yes = option("Yes, stop the duel", Interfere(newcomer.id, name))
    sure: Pick[Move] = Pick("Interfere?", (yes,), ("The duel ends now,", "with no winner."))
    return Invitation(option("Interfere", sure), "A duel is on. Do you interfere?")
