"""Keeps bots in their seats: brings their characters in, and paces them for an onlooker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from firmware_host.app.bots import hands
from firmware_host.app.bots.bot import Bot, BotPlays
from firmware_host.inputs import PanelKind
from firmware_host.station.controls import Controls
from firmware_host.views.view import View
from rules.character import Character, Role
from rules.chips.attacks import attack
from rules.chips.moves import Action, Do

THINKING_SECONDS = 0.7
READING_SECONDS = 2.2
GATHERING_SECONDS = 3
_SHOW_SEATS = {BotPlays.FIGHT: 4, BotPlays.DUEL: 2}


@dataclass
class _Sitter:
    """An `eager` bot starts one scene, and later only joins. A `guest` leaves after it."""

    bot: Bot
    plays: BotPlays
    guest: bool
    eager: bool = True
    seen: View | None = None
    seen_at: float = 0.0


class Crew:
    def __init__(self, station: Station, panels: Sequence[PanelKind], chance: Random) -> None:
        self._station = station
        self._panels = panels
        self._chance = chance
        self._sitters: dict[int, _Sitter] = {}

    @property
    def seats(self) -> dict[int, BotPlays]:
        return {seat: sitter.plays for seat, sitter in self._sitters.copy().items()}

    def hand(self, seat: int, plays: BotPlays | None, guest: bool = False) -> None:
        self._sitters.pop(seat, None)
        if plays:
            has_digits = Controls.of(self._panels[seat - 1]).has_digits
            self._sitters[seat] = _Sitter(Bot(has_digits, self._chance), plays, guest)

    def put_on(self, plays: BotPlays) -> None:
        """One fight or duel among bots, at the first seats."""
        for seat in range(1, len(self._panels) + 1):
            self.hand(seat, plays if seat <= _SHOW_SEATS[plays] else None, guest=True)

    def act(self, views: Mapping[int, View], now: float) -> list[tuple[int, str]]:
        """One bot's next keys, so that the others see their effect before acting."""
        for seat, sitter in self._sitters.items():
            if views[seat] != sitter.seen:
                sitter.seen, sitter.seen_at = views[seat], now
        for seat, sitter in list(self._sitters.items()):
            if keys := self._keys(seat, sitter, views[seat], now - sitter.seen_at):
                sitter.seen = None
                return [(seat, key) for key in keys]
        return []

    def _keys(self, seat: int, sitter: _Sitter, view: View, waited: float) -> list[str]:
        game, holder = self._station.game, self._station.holder(seat)
        if holder is None:
            self._bring_in(seat, sitter)
            return []
        sessions = game.sessions_played_by(holder)
        sitter.eager &= not any(session.has_story for session in sessions)
        if holder in game.absent or view.hint.endswith(("next", "done")):
            return [sitter.bot.ok] if waited >= READING_SECONDS else []
        if not view.asking or waited < THINKING_SECONDS:
            return []
        if take := hands.to_take(view):
            return [take]
        if duty := game.duties().get(holder):
            characters = duty.session.characters
            if not duty.session.has_story and (len(characters) < 2 or waited < GATHERING_SECONDS):
                return []
            blood_drawn = not all(each.is_up for each in characters.values())
            return sitter.bot.answer(view, characters[duty.prompt.who], blood_drawn)
        if not hands.choices(view):
            return [sitter.bot.ok]
        return self._between_scenes(seat, sitter, view, self._station.cast.get(holder))

    def _between_scenes(
        self, seat: int, sitter: _Sitter, view: View, me: Character | None
    ) -> list[str]:
        labels = [choice.label for choice in hands.choices(view)]
        wanted = ["Not now", "Wait"]
        if me is None or not _suits(me, sitter.plays) or (sitter.guest and not sitter.eager):
            if view.title == (me.name if me else "") and sitter.guest and not sitter.eager:
                self.hand(seat, None)
            return [sitter.bot.back]
        if sitter.plays is BotPlays.FIGHT:
            wanted += ["Join", "Start a fight"] if sitter.eager else ["Join"]
        elif sitter.eager:
            wanted += [
                "Call them out",
                *(labels if view.title.endswith("whom?") else ["Challenge"]),
            ]
        for label in wanted:
            if any(each.startswith(label) for each in labels):
                return [hands.toward_option(view, label)[0]]
        return [] if view.title == me.name else [sitter.bot.back]

    def _bring_in(self, seat: int, sitter: _Sitter) -> None:
        station = self._station
        seated = {station.holder(each) for each in range(1, len(self._panels) + 1)}
        able = [each for each in station.cast.everyone() if _suits(each, sitter.plays)]
        armed = [each for each in able if any(attack(each, Action(do)).skilled for do in Do)]
        enough = sitter.plays is BotPlays.FIGHT and len(armed) >= len(self._panels)
        fit = [each.id for each in (armed if enough else able)]
        # Each seat starts its search further on, which leaves the first badge for seat 1.
        order = fit[seat - 1 :] + fit[: seat - 1]
        free = (who for who in order if who not in seated and not station.game.session_of(who))
        if (sitter.eager or not sitter.guest) and (who := next(free, None)):
            station.admit(who, seat)
        else:
            self.hand(seat, None)


def _suits(character: Character, plays: BotPlays) -> bool:
    sheet = character.duel if plays is BotPlays.DUEL else character.chips
    return character.role is Role.PLAYER and character.is_up and sheet is not None
