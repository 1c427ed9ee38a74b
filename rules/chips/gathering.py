"""Before the first round: who is in, and who is ready."""

from dataclasses import dataclass, replace
from functools import partial

from rules.character import Character
from rules.chips.fight import Fight
from rules.chips.legality import check_arrival
from rules.chips.moves import Leave, Ready, Wait
from rules.chips.state import MOST_COMBATANTS
from rules.chips.story import fight_title
from rules.names import short_names
from rules.questions import Option, Pick, Question, option
from rules.rulebook import ChipSettings, Rulebook
from rules.scene import (
    NOT_NOW,
    Amend,
    Beat,
    Board,
    End,
    Invitation,
    Join,
    Move,
    Opening,
    Played,
    Prompt,
    Refused,
    Remove,
    Scene,
    Told,
)


@dataclass(frozen=True)
class FightOpening(Opening):
    tag = "FightOpening"

    starter: Character
    settings: ChipSettings

    def begin(self) -> Played:
        check_arrival(self.starter, ())
        return Played(Gathering(self.settings, (self.starter,)))

    def follows(self, rulebook: Rulebook) -> bool:
        return self.settings == rulebook.chip_settings


@dataclass(frozen=True)
class Gathering(Scene):
    """Joining counts as being ready, so it is the starter who says when everyone is in."""

    settings: ChipSettings
    company: tuple[Character, ...]
    ready: frozenset[str] = frozenset()

    @property
    def title(self) -> str:
        return fight_title(self.company, short_names(self.company)) if self.company else "No fight"

    @property
    def characters(self) -> tuple[Character, ...]:
        return self.company

    @property
    def over(self) -> bool:
        return not self.company

    def prompts(self) -> tuple[Prompt, ...]:
        alone = len(self.company) == 1
        return tuple(
            Prompt(
                who,
                "gather alone" if alone else "gather",
                partial(self._question, who),
                Leave(who) if alone else Ready(who),
            )
            for who in self._ids
            if who not in self.ready
        )

    def play(self, move: Move) -> Played:
        inside = move.who in self._ids
        match move:
            case Join(who, character) if not self.over:
                check_arrival(character, self.company)
                after = replace(self, company=(*self.company, character), ready=self.ready | {who})
            case Ready(who) if inside and len(self.company) > 1:
                after = replace(self, ready=self.ready | {who})
            case Ready() if inside:
                raise Refused("A fight takes two or more.")
            case Wait(who) if inside:
                after = replace(self, ready=self.ready - {who})
            case Amend(who, character) if inside and not character.dead:
                company = tuple(character if each.id == who else each for each in self.company)
                after = replace(self, company=company)
            case Leave(who) | Remove(who) | Amend(who) if inside:
                company = tuple(each for each in self.company if each.id != who)
                ready = self.ready - {who} if len(company) > 1 else frozenset()
                after = replace(self, company=company, ready=ready)
            case End() if not self.over:
                ended = Told(Beat("No fight", ("A GM called it off.",)))
                return Played(Gathering(self.settings, ()), (ended,))
            case _:
                raise Refused(NOT_NOW)
        if after.company and not after.prompts():
            return Fight.between(after.company, self.settings)
        return Played(after)

    def board(self) -> Board:
        names = short_names(self.company).items()
        lines = [f"{name}{': ready' if who in self.ready else ''}" for who, name in names]
        return Board("Scan to join a fight", tuple(lines))

    def invitation(self, newcomer: Character) -> Invitation | None:
        if not 0 < len(self.company) < MOST_COMBATANTS:
            return None
        label = f"Join {short_names(self.company)[self.company[0].id]}'s fight"
        return Invitation(option(label, Join(newcomer.id, newcomer)))

    def asides(self, who: str) -> tuple[Option[Move], ...]:
        if who not in self.ready:
            return ()
        return option("Wait, not ready", Wait(who)), option("Leave", Leave(who))

    @property
    def _ids(self) -> list[str]:
        return [each.id for each in self.company]

    def _question(self, who: str) -> Question[Move]:
        leave: Option[Move] = option("Leave", Leave(who))
        others = [name for other, name in short_names(self.company).items() if other != who]
        if not others:
            note = ("Everyone else in this", "fight: scan your badge.")
            return Pick("Who else is in?", (leave,), note)
        options = (option("Ready: all are in", Ready(who)), leave)
        return Pick("Is everyone in?", options, (f"With you: {', '.join(others)}",))
