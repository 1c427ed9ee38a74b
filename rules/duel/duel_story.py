"""How a duel is told."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.character import Condition
from rules.duel.side import Side
from rules.duel.story import NOTE_WIDTH, Log, Settled, headed
from rules.duel_sheet import HARM_BOXES
from rules.facts import Harmed
from rules.scene import Beat, Board, Happening

if TYPE_CHECKING:
    from rules.duel.duel import Duel


@dataclass(frozen=True)
class Earned(Happening):
    """`quiet` keeps it from holding up a duel that is still to be fought."""

    side: Side
    xp: int
    quiet: bool

    def story(self) -> tuple[Beat, ...]:
        return (
            Beat("Key of the Duelist", (f"{self.side.name}: {self.xp:+} XP",), quiet=self.quiet),
        )


@dataclass(frozen=True)
class ShootsFirst(Happening):
    side: Side

    def story(self) -> tuple[Beat, ...]:
        return (Beat("The First Shot", ("shoots first...",), banner=self.side.name),)


@dataclass(frozen=True)
class Fired(Happening):
    """`level` is the check's, and `shot` has the six-shooter added."""

    shooter: Side
    target: Side
    level: int
    shot: int

    def story(self) -> tuple[Beat, ...]:
        title = f"{self.shooter.name} fires"
        if not self.shot:
            return (Beat(title, ("The bullet goes wide.",), banner="MISS"),)
        gun = f"{self.level} + six-shooter = {self.shot}"
        lines = (f"{self.target.name} is hit!", gun if self.shot > self.level else "A shot of 7")
        return (Beat(title, lines, banner="BANG!"),)


@dataclass(frozen=True)
class Hit(Happening):
    """`victim` already bears the harm."""

    victim: Side
    shot: int
    harm: Harmed

    def story(self) -> tuple[Beat, ...]:
        sheet, boxes = self.victim.sheet, self.harm.boxes
        sum_line = f"Shot {self.shot} {'+' if boxes > self.shot else '-'} 1 = {boxes} harm"
        match self.victim.character.condition:
            case Condition.DEAD:
                banner, last = "DEAD", "Dead: see a GM"
            case Condition.DOWN:
                banner, last = "BROKEN", "Down: see a GM"
            case Condition.UP:
                banner = sheet.harm_name.upper()
                last = f"{len(sheet.harm)} of {HARM_BOXES} boxes filled"
        return (Beat(self.victim.name, (sum_line, last), banner),)


def challenge(log: Log, challenger: Side, challenged: Side) -> None:
    lines = f"{challenger.name} calls", f"out {challenged.name}."
    log.tell("A challenge", *lines, banner="DUEL?", by=challenger.id)


def looks(log: Log, duel: Duel) -> None:
    first, second = duel.looks
    verdict = (
        "Neither blinks."
        if first == second
        else f"{duel.sides[0 if first < second else 1].name} blinks."
    )
    log.tell("The Look", verdict, banner=f"{first} to {second}")


def draw(log: Log, winner: Settled, loser: Settled) -> None:
    score = f"{winner.level} to {loser.level}"
    lines = (
        (f"is faster, {score}.",)
        if winner.level > loser.level
        else (f"wins the tie, {score},", "as the challenged.")
    )
    log.tell("The Draw", *lines, banner=winner.side.name)


def care(log: Log, side: Side, careful: bool) -> None:
    log.tell(
        "The Care",
        side.name,
        "takes careful aim." if careful else "fires from the hip.",
        by=side.id,
    )


def victory(log: Log, winner: Side) -> None:
    log.tell("The smoke clears", "wins the duel", "and the stakes.", banner=winner.name)


def stalemate(log: Log, challenged: Side) -> None:
    lines = "Stakes stay open, or", f"go to {challenged.name}."
    log.tell("Both still stand", *lines, banner="NO WINNER")


def walk(log: Log, walker: Side, winner: Side | None) -> None:
    lines = (f"{winner.name} takes", "the stakes.") if winner else ("No stakes are lost.",)
    log.tell(walker.name, *lines, banner="WALKS AWAY")


def board(duel: Duel) -> Board:
    def standing(seat: int) -> str:
        if duel.shooting_has_begun:
            return duel.sides[seat].sheet.harm_name + (", aims" if seat in duel.careful else "")
        if seat < len(duel.looks):
            return f"Look {duel.looks[seat]}" + (", aims" if seat in duel.careful else "")
        return ("challenger", "challenged")[seat]

    lines = (headed(side.name, standing(seat), NOTE_WIDTH) for seat, side in enumerate(duel.sides))
    return Board(duel.phase.title, tuple(lines))
