"""Keeps bots in their seats: brings their characters in, and paces them for an onlooker."""

from contextlib import suppress
from random import Random

from msgspec import Struct

from firmware_host.app.bots.bot import Bot, BotPlays, is_armed
from firmware_host.game.session import Duty
from firmware_host.table.table import Table
from firmware_host.table.views import TAKE, Answer, GiveNumber, Mode, PickOne, SeatView, Sign, Step
from rules.character import Character, Role
from rules.scene import Refused

THINKING_SECONDS = 1.0
GATHERING_SECONDS = 3
VERDICT_SECONDS = 6
_DECLARATIONS_OF_SPITE = 2
_SHOW_SEATS = {BotPlays.FIGHT: 4, BotPlays.DUEL: 2}


class _Sitter(Struct):
    """An `eager` bot starts one scene, and later only joins. A `guest` leaves after it."""

    plays: BotPlays
    guest: bool
    eager: bool = True
    declarations: int = 0
    question: str = ""
    asked_at: float = 0.0


class Crew:
    def __init__(self, table: Table, seats: int, chance: Random) -> None:
        self._table = table
        self._seats = range(1, seats + 1)
        self._bot = Bot(chance)
        self._sitters: dict[int, _Sitter] = {}

    @property
    def seats(self) -> dict[int, BotPlays]:
        return {seat: sitter.plays for seat, sitter in self._sitters.copy().items()}

    def hand(self, seat: int, plays: BotPlays | None, guest: bool = False) -> None:
        self._sitters.pop(seat, None)
        if plays:
            self._sitters[seat] = _Sitter(plays, guest)

    def put_on(self, plays: BotPlays) -> None:
        """One fight or duel among bots, at seats that nobody is using. Raises Refused."""
        table = self._table
        if any(sitter.guest for sitter in self._sitters.values()):
            raise Refused("The bots are still playing.")
        free = [s for s in self._seats if not (table.holder(s) or s in self._sitters)]
        if len(free) < 2:
            raise Refused("Bots need two free panels. Leave one, or hand your own to a bot.")
        if (fit := len(self._fit(plays))) < 2:
            raise Refused("Too few of the cast are fit to fight. Heal them first.")
        for seat in free[: min(fit, _SHOW_SEATS[plays])]:
            self.hand(seat, plays, guest=True)

    def act(self, now: float) -> None:
        """At most one answer, so that the others see its effect before they act."""
        for seat, sitter in list(self._sitters.items()):
            view = self._table.view(seat)
            if view.news or view.question.id != sitter.question:
                sitter.question, sitter.asked_at = view.question.id, now
            if (holder := self._table.holder(seat)) is None:
                self._bring_in(seat, sitter)
            elif (answer := self._answer(seat, holder, view, now - sitter.asked_at)) is not None:
                with suppress(Refused):  # Too many chips: it thinks again.
                    self._table.answer(seat, view.question.id, answer)
                return

    def _answer(self, seat: int, holder: str, view: SeatView, waited: float) -> Answer | None:
        game, sitter, form = self._table.game, self._sitters[seat], view.question.form
        sitter.eager &= not any(each.scene.has_begun for each in game.sessions_played_by(holder))
        if waited < (VERDICT_SECONDS if view.mode is Mode.VERDICT else THINKING_SECONDS):
            return None
        if isinstance(form, Sign):
            if any(each.id == TAKE for each in form.choices):
                return TAKE
            if form.choices:
                self._table.admit(holder, seat)  # As a scan of its badge would.
            return None
        if not isinstance(form, PickOne | GiveNumber):
            return Step.DONE
        if view.mode is Mode.ASKED:
            return self._in_a_scene(sitter, form, game.duties()[holder], waited)
        if view.mode is Mode.HOME and isinstance(form, PickOne):
            return self._between_scenes(seat, form, self._table.cast.get(holder))
        return Step.BACK

    def _in_a_scene(
        self, sitter: _Sitter, form: PickOne | GiveNumber, duty: Duty, waited: float
    ) -> Answer | None:
        characters = duty.session.characters
        if form.kind == "gather" and (len(characters) < 2 or waited < GATHERING_SECONDS):
            return None
        sitter.declarations += form.kind == "declare"
        blood_drawn = not all(each.is_up for each in characters.values())
        had_enough = blood_drawn or sitter.declarations > _DECLARATIONS_OF_SPITE
        return self._bot.answer(form, characters[duty.prompt.who], had_enough)

    def _between_scenes(self, seat: int, form: PickOne, me: Character | None) -> Answer | None:
        sitter, ids = self._sitters[seat], [each.id for each in form.choices]
        sitter.declarations = 0
        is_home = form.kind == "home"
        if sitter.guest and not sitter.eager and is_home:
            self.hand(seat, None)
        if me is None or not _suits(me, sitter.plays) or (sitter.guest and not sitter.eager):
            return Step.BACK
        wanted = ["wait"]
        if sitter.plays is BotPlays.FIGHT:
            wanted += ["join", "fight"] if sitter.eager else ["join"]
        elif sitter.eager and self._has_a_rival(seat):
            wanted += ["call", "duel", *(self._rivals(seat) if form.kind == "rival" else ())]
        found = (each for want in wanted for each in ids if each.split()[0] == want)
        return next(found, None if is_home else Step.BACK)

    def _has_a_rival(self, seat: int) -> bool:
        return any(self._table.holder(other) for other in self._seats if other != seat)

    def _rivals(self, seat: int) -> list[str]:
        """Bots that are put on show leave people alone."""
        others = self._sitters if self._sitters[seat].guest else self._seats
        return [who for each in others if (who := self._table.holder(each))]

    def _bring_in(self, seat: int, sitter: _Sitter) -> None:
        fit = self._fit(sitter.plays)
        if fit and (sitter.eager or not sitter.guest):
            # Seat 1 is often a person's, who will reach for the first badge.
            is_first_taken = seat == 1 or self._table.holder(1)
            self._table.admit(fit[0 if is_first_taken or len(fit) == 1 else 1], seat)
        else:
            self.hand(seat, None)

    def _fit(self, plays: BotPlays) -> list[str]:
        """Those who could play and are not here, the armed first."""
        table = self._table
        seated = {table.holder(each) for each in self._seats}
        free = [
            each
            for each in table.cast.everyone()
            if _suits(each, plays) and each.id not in seated and not table.game.session_of(each.id)
        ]
        if plays is BotPlays.FIGHT:
            free.sort(key=lambda each: not is_armed(each))
        return [each.id for each in free]


def _suits(character: Character, plays: BotPlays) -> bool:
    sheet = character.duel if plays is BotPlays.DUEL else character.chips
    return character.role is Role.PLAYER and character.is_up and sheet is not None
