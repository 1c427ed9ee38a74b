"""A player who knows their own sheet, and otherwise only what their panel shows."""

from enum import StrEnum
from random import Random

from firmware_host.app.bots import hands
from firmware_host.views.view import Line, View
from rules.character import Character
from rules.chips.attacks import attack, dodge_cards
from rules.chips.moves import Action, Do

_ROUNDS_OF_SPITE = 2
_DETOURS = ("Several", "Hide card")
_WAYS_OUT = (
    "Walk away",
    "Refuse",
    "Withdraw",
    "Cancel",
    "Leave",
    "Stay",
    "Back",
    "Interfere",
    "Roll, never",
)


class BotPlays(StrEnum):
    FIGHT = "fight"
    DUEL = "duel"


class Bot:
    """`whim` is the chance of any option at all, even running away or a kill."""

    def __init__(self, has_digits: bool, chance: Random, whim: float = 0.0) -> None:
        self.ok, self.back = ("#", "*") if has_digits else ("ok", "back")
        self._chance = chance
        self._whim = whim
        self._aim: tuple[str, str] | None = None
        self._searched = 0

    def answer(self, view: View, me: Character, blood_drawn: bool) -> list[str]:
        """The next keys for a scene's question."""
        if take := hands.to_take(view):
            return [take]
        if hands.field(view):
            most = me.free_chips if not view.alert else self._chance.randint(0, 1)
            dodging = any(text.startswith("You risk") for text in _notes(view))
            low, high = (0, most // 2 * bool(dodge_cards(me))) if dodging else (most // 2, most)
            return hands.keys_for_number(view, self._chance.randint(low, high))
        labels = [choice.label for choice in hands.choices(view)]
        if not labels:
            return [self.ok]
        if self._aim is None or self._aim[0] != view.title or self._searched > len(labels) + 12:
            self._aim, self._searched = (view.title, self._pick(view, labels, me, blood_drawn)), 0
        key, picks = hands.toward_option(view, self._aim[1])
        self._searched += 1
        if picks:
            self._aim = None
        return [key]

    def _pick(self, view: View, labels: list[str], me: Character, blood_drawn: bool) -> str:
        if self._chance.random() < self._whim:
            return self._chance.choice(labels)
        if view.title.startswith("Round") and "Run" in labels:
            return self._action(view, labels, me, blood_drawn)
        sensible = [
            label for label in labels if not label.startswith(_DETOURS + _WAYS_OUT)
        ] or labels
        if "That is all" in labels or view.title.startswith("Kill"):
            return "That is all" if "That is all" in labels else sensible[0]
        spoilt_for_choice = view.title.endswith("whom?") or self._chance.random() < 0.4
        return self._chance.choice(sensible) if spoilt_for_choice else sensible[0]

    def _action(self, view: View, labels: list[str], me: Character, blood_drawn: bool) -> str:
        """Stands down once someone has fallen or the fight has dragged on, unless attacked."""
        late = int(view.title.split()[1].rstrip(":")) > _ROUNDS_OF_SPITE
        skilled = [
            do.title() for do in Do if do.title() in labels and attack(me, Action(do)).skilled
        ]
        if (late or blood_drawn) and not (skilled and _notes(view)):
            return "Do nothing"
        return next((do for do in (*skilled, "Strike") if do in labels), "Do nothing")


def _notes(view: View) -> list[str]:
    return [row.text for row in view.rows if isinstance(row, Line)]
