"""Duelists for tests, and a way to play a duel or check by its menus."""

from rules.character import Character
from rules.duel.duel import DuelOpening
from rules.duel.duel_state import Phase
from rules.duel.ordinary import CheckOpening
from rules.duel_sheet import (
    BUILT_IN_ABILITIES,
    BUILT_IN_KEYS,
    BUILT_IN_SECRETS,
    DuelSheet,
    Effect,
    Pools,
    Secret,
)
from rules.questions import Pick
from rules.rulebook import DuelSettings, find
from rules.scene import Prompt, Roll, Rolled
from tests.support.questions import follow

ALL_SECRETS = tuple(secret.name for secret in BUILT_IN_SECRETS)


def duelist(name, *secrets, pools=(0, 0, 0), keys=(), harm=(), coward=0, **ranks):
    """Ranks are keywords, such as `Cold_Blood=2`."""
    sheet = DuelSheet(
        pools=Pools(*pools),
        full_pools=Pools(*pools),
        ranks=tuple((ability.replace("_", " "), rank) for ability, rank in ranks.items()),
        secrets=tuple(s if isinstance(s, Secret) else find(s, BUILT_IN_SECRETS) for s in secrets),
        keys=tuple(find(key, BUILT_IN_KEYS) for key in keys),
        harm=tuple(harm),
        effects=(Effect("Coward", coward),) if coward else (),
    )
    return Character(id=name, name=name, duel=sheet)


def rich(character, *secrets, **changes):
    """The same ranks, with points to spend."""
    ranks = dict(character.duel.ranks)
    return duelist(character.name, *secrets, pools=(3, 6, 3), **{**ranks, **changes})


WYATT = duelist("Wyatt", Resist=1, React=3, Firearms=3, Endure=1)
RINGO = duelist("Ringo", Resist=1, React=1, Firearms=3, Endure=1)


def faces(signs):
    return tuple("-0+".index(sign) - 1 for sign in signs)


class Playing:
    def __init__(self, opening):
        self.happenings, self.facts = [], []
        self._note(opening.begin())

    def _note(self, played):
        self.scene = played.scene
        self.happenings += played.happenings
        self.facts += played.facts

    def play(self, move):
        self._note(self.scene.play(move))

    def question(self, who):
        (prompt,) = (p for p in self.scene.prompts() if isinstance(p, Prompt) and p.who == who)
        return prompt.question()

    def labels(self, who):
        return [each.label for each in self.question(who).options]

    def ids(self, who):
        return [each.id for each in self.question(who).options]

    def choose(self, who, *labels):
        move = follow(self.question(who), *labels)
        assert not isinstance(move, Pick), move
        self.play(move)

    def pass_to_roll(self):
        while not self.scene.over and not isinstance(prompt := self.scene.prompts()[0], Roll):
            self.play(prompt.default)

    def roll(self, *throws):
        """Each throw in turn, passing at any prompt before it."""
        for signs in throws:
            self.pass_to_roll()
            self.play(Rolled(self.scene.prompts()[0].who, faces(signs)))

    def sheet(self, who):
        return next(each.duel for each in self.scene.characters if each.id == who)

    @property
    def asked(self):
        return [prompt.who for prompt in self.scene.prompts() if isinstance(prompt, Prompt)]

    @property
    def beats(self):
        return [beat for happening in self.happenings for beat in happening.story()]

    @property
    def story(self):
        return " ".join(" ".join(beat.as_text().split()) for beat in self.beats)


def challenge(challenger, challenged, **settings):
    opening = DuelOpening(challenger, challenged, DuelSettings(**settings), BUILT_IN_ABILITIES)
    return Playing(opening)


def duel(challenger, challenged, **settings):
    playing = challenge(challenger, challenged, **settings)
    playing.choose(challenged.id, "Accept")
    return playing


def at_the_draw(wyatt=WYATT, ringo=RINGO, **settings):
    playing = duel(wyatt, ringo, **settings)
    playing.roll("000", "000")
    while playing.scene.phase is Phase.LOOK:
        playing.play(playing.scene.prompts()[0].default)
    return playing


def check(ability, *characters, **settings):
    return Playing(CheckOpening(characters, ability, DuelSettings(**settings), BUILT_IN_ABILITIES))
