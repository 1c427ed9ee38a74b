"""Random characters make random choices, and every step keeps the promises of a scene."""

from random import Random

import msgspec
import pytest

from rules.duel.system import SYSTEM
from rules.duel_sheet import Pool
from rules.facts import PoolChanged
from rules.questions import Pick
from rules.rulebook import Rulebook
from rules.scene import Amend, Roll, Rolled
from tests.support.duels import ALL_SECRETS, duelist

ENDINGS = {"Walk away", "Refuse"}


def stranger(name, chance):
    abilities = ("Endure", "Intimidate", "React", "Firearms", "Resist", "Cold_Blood")
    return duelist(
        name,
        *(secret for secret in ALL_SECRETS if chance.random() < 0.6),
        pools=[chance.randint(0, 8) for _ in Pool],
        keys=["Duelist"] * chance.randint(0, 1),
        harm=chance.choices(list(Pool), k=chance.choice([0, 0, 2, 5])),
        coward=chance.choice([0, 2, 6]),
        **{ability: chance.randint(0, 4) for ability in abilities},
    )


def answer(question, chance):
    while isinstance(question, Pick):
        labels = [each.label for each in question.options]
        assert len(question.title) <= 21, question.title
        assert len(set(labels)) == len(labels)
        assert max(map(len, labels)) <= 19, labels
        assert len(question.note) <= 2
        assert all(len(line) <= 25 for line in question.note), question.note
        weights = [0.03 if label in ENDINGS else 1 for label in labels]
        question = chance.choices(question.options, weights)[0].then()
    assert type(question) in SYSTEM.stored
    assert msgspec.convert(msgspec.to_builtins(question), type(question)) == question
    return question


def in_public(played):
    scene = played.scene
    prompts = [(each.who, each.topic, each.question().note) for each in scene.prompts()]
    menus = [[o.label for o in each.question().options] for each in scene.prompts()]
    return played.happenings, played.facts, scene.board(), scene.characters, prompts, menus


@pytest.mark.parametrize("batch", range(6))
def test_random_play(batch):
    chance = Random(batch)
    sealed_choices = 0
    for _ in range(40):
        cast = [stranger("Calamity Joe", chance), stranger("Bartholomews", chance)]
        offers = SYSTEM.offers(cast[0], (cast[1],), Rulebook())
        played = answer(Pick("", offers), chance).begin()
        topics = set()
        while True:
            scene = played.scene
            for fact in played.facts:
                cast = [fact.apply(each) if each.id == fact.who else each for each in cast]
            assert list(scene.characters) == cast[: len(scene.characters)]
            for beat in (beat for each in played.happenings for beat in each.story()):
                assert len(beat.title) <= 21, beat
                assert len(beat.banner) <= 14, beat
                assert all(len(line) <= 21 for line in beat.lines), beat
            assert all(len(line) <= 25 for line in scene.board().lines)
            if scene.over:
                break
            if chance.random() < 0.05:
                who = chance.choice(scene.characters).id
                change = PoolChanged(who, chance.choice(list(Pool)), chance.choice([-9, 9]))
                cast = [change.apply(each) if each.id == who else each for each in cast]
                played = scene.play(Amend(who, next(each for each in cast if each.id == who)))
                topics.clear()
                continue
            prompt = chance.choice(scene.prompts())
            if isinstance(prompt, Roll):
                assert sum(ways for _, ways in prompt.outcomes()) == 3**prompt.dice
                played = scene.play(
                    Rolled(prompt.who, tuple(chance.choices((-1, 0, 1), k=prompt.dice)))
                )
                continue
            assert prompt.topic not in topics
            topics.add(prompt.topic)
            played = scene.play(answer(prompt.question(), chance))
            if played.scene.locked():
                sealed_choices += 1
                assert in_public(played) == in_public(scene.play(prompt.default))
    assert sealed_choices > 40
