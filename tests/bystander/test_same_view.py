"""Two games that differ only in secrets look the same, for as long as those decide nothing."""

from dataclasses import replace
from random import Random

from firmware_host.game.session import Session, StepMaker
from rules.cards import BUILT_IN_CARDS, Card, Condition, Item
from rules.character import Character
from rules.chips.opening import FightOpening
from rules.chips.results import Resolved
from rules.engine.gathering import Ready
from rules.engine.refereed import Waiting
from rules.engine.rule import Known
from rules.facts import GROUND, ItemMoved
from rules.rulebook import find
from rules.scene import Join, Refused
from tests.rules.engine.test_random_cards import any_answer
from tests.support.card_fights import rulebook
from tests.support.random_cards import random_cards
from tests.support.seeds import seeds

SEEDS = *seeds(40), 194, 196
NAMES = "Ada", "Bo", "Bo"
SKILLS = tuple(find(name, BUILT_IN_CARDS) for name in ("Brawling", "Firearms", "Dodge"))
OF_RULES = "{name}'s {thing}", "Something happens"
FIELDS = {Card: "cards", Item: "items", Condition: "conditions"}
HIDINGS = {
    "cards": "obvious = false",
    "items": "obvious = false",
    "conditions": 'known = "gm"',
}


def tampering(chance):
    """Secrets that bear on most attacks, which random cards seldom do."""
    for number, (kind, hiding) in enumerate([*HIDINGS.items()] * 2):
        do = chance.choice(["bid", "dodge", "damage", "limit"])
        when = "always" if do == "limit" else chance.choice(["always", "attacked", "fight_start"])
        rule = f'when = "{when}", do = "{do}", amount = {chance.choice([-1, 1, 2])}'
        yield f"[{kind}.Tamper{number}]\n{hiding}\nrules = [{{ {rule} }}]\n"


def two_casts(seed):
    """The second has other badge numbers, in the same order, and nothing to hide."""
    made, chance = random_cards(seed, names=NAMES[:1]), Random(seed)
    book = rulebook(made.toml + "".join(tampering(chance)))
    things = (*book.cards, *book.items, *book.conditions)
    secrets = [each for each in things if not each.obvious]
    shared = [chance.sample([each for each in things if each.obvious], 2) for _ in NAMES]

    def cast(hidden):
        badges = sorted(chance.sample(range(1000, 9999), len(NAMES)))
        for place, name in enumerate(NAMES):
            held = {"cards": SKILLS, "items": (), "conditions": ()}
            for thing in (*shared[place], *chance.sample(secrets, hidden)):
                own = replace(thing, id=f"{place}/{thing.name}") if type(thing) is Item else thing
                held[FIELDS[type(thing)]] += (own,)
            one = book.applied_to(Character(f"c{place}", name, str(badges[place]), chips=4, **held))
            stats = (
                s.at(chance.randint(0, hidden)) if s.known is Known.GM else s for s in one.stats
            )
            yield replace(one, stats=tuple(stats))

    return book, tuple(cast(2)), tuple(cast(0))


class Watched:
    def __init__(self, book, cast):
        opening = FightOpening(cast[0], book.chip_settings, stock=book.naming(cast).stock)
        self.session = Session("fight", opening.begin().scene)
        self._step(opening, *(Join(each.id, each) for each in cast[1:]))

    def _step(self, *moves):
        step = StepMaker(self.session, {}, Random(0))
        for move in moves:
            step.play(move)
        self.session = step.session
        return step

    def play(self, move):
        """What truly came of it, the true numbers, and what a bystander saw."""
        played = self.session.scene.play(move)
        step, scene = self._step(move), self.session.scene
        is_paused = isinstance(scene, Waiting)
        fight = scene.pause.situation.encounter if is_paused else scene.standing
        results = [each for each in played.happenings if isinstance(each, Resolved)]
        in_view = [
            (c.presence, c.dodge, c.character.state, c.character.is_up and c.character.wounds)
            for c in fight.fighters
        ]
        # Which open things took effect, and what a rule visibly did, are results too.
        effects = [beat for beat in step.story if getattr(beat.title, "id", "") in OF_RULES]
        moves = [each for each in played.facts if isinstance(each, ItemMoved)]
        came_of_it = (
            [(r.outcome, r.felled or r.wounds, r.felled, bool(r.guardian_name)) for r in results],
            [len(beat.lines) for beat in effects],
            [c.shown for c in fight.fighters],
            [[t for t in c.character.things if t.obvious] for c in fight.fighters],
            # Whoever lost one may have left the fight in the same step. The ground hides nothing.
            [f.item.name for f in moves if f.item.obvious or f.who == GROUND],
            (in_view, fight.turns, is_paused and scene.prompts()[0].who),
        )
        seen = self.session.mark.witness.story(step.story), self.session.seen
        return came_of_it, [(r.bid, r.dodge, r.wounds, r.total) for r in results], seen


def test_secrets_that_decided_nothing_leave_the_view_as_it_is():
    steps = tampered = 0
    for seed in SEEDS:
        book, *casts = two_casts(seed)
        games, chance, move = [Watched(book, cast) for cast in casts], Random(seed), Ready("c0")
        for _ in range(60):
            try:
                (result, numbers, seen), (other_result, other_numbers, other_seen) = (
                    game.play(move) for game in games
                )
            except Refused:  # It rests on a secret that only the first has.
                break
            if result != other_result:
                break
            assert seen == other_seen, seed
            steps, tampered = steps + 1, tampered + (numbers != other_numbers)
            if games[0].session.scene.over:
                break
            move = any_answer(games[0].session.prompts[0].question(), chance)
    assert steps > 4 * len(SEEDS) and tampered > len(SEEDS) / 4
