from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from rules.cards import BUILT_IN_CARDS, BUILT_IN_ITEMS
from rules.character import Character
from rules.chips.fight import Fight
from rules.chips.moves import Action, Bid, Declare, Do, Dodge
from rules.chips.results import Resolved
from rules.facts import WoundsChanged
from rules.rulebook import ChipSettings, Escape, find
from rules.scene import Amend, Join, Refused, Remove, TakeBack
from tests.support.questions import any_answer


def character(name, badge, chips=3, *cards):
    return Character(
        name, name, badge, chips=chips, cards=tuple(find(c, BUILT_IN_CARDS) for c in cards)
    )


def play(fight, *moves):
    for move in moves:
        fight = fight.play(move).scene
    return fight


@pytest.mark.parametrize("seed", range(40))
def test_every_answer_on_offer_is_legal_and_no_chip_is_used_twice(seed):
    chance = Random(seed)
    cast = {
        str(n): replace(
            character(str(n), str(n), chance.randint(0, 8)),
            cards=tuple(chance.sample(BUILT_IN_CARDS, 5)),
            items=tuple(chance.sample(BUILT_IN_ITEMS, 1)),
        )
        for n in range(1, chance.randint(3, 8))
    }
    settings = ChipSettings(chance.choice(list(Escape)), chance.random() < 0.5)
    fight = Fight.between(tuple(cast.values()), settings).scene
    bids, dodges = Counter(), Counter()
    while not fight.over:
        prompt = chance.choice(fight.prompts())
        fight.play(prompt.default)
        if fight.standing.turns:
            with pytest.raises(Refused):
                fight.play(Dodge(prompt.who, fight.standing[prompt.who].chips_left + 1))
        move = any_answer(prompt.question(), chance)
        if fight.locked() and chance.random() < 0.2:
            move = TakeBack(chance.choice(fight.locked()))
        played = fight.play(move)
        assert hash(played.scene) == hash(fight.play(move).scene)
        for each in played.happenings:
            if isinstance(each, Resolved) and each.is_contest:
                bids[each.round, each.actor] += each.bid
                dodges[each.round, each.target] = each.dodge
        fight = played.scene
    assert all(used <= cast[who].chips for (_, who), used in (bids + dodges).items())


@pytest.fixture
def bidding():
    ada, bart = character("Ada", "900", 3, "Brawling"), character("Bart", "100", 3, "Dodge")
    fight = Fight.between((ada, bart), ChipSettings()).scene
    return play(fight, Declare("Bart"), Declare("Ada", (Action(Do.STRIKE, "Bart"),)))


def test_a_change_of_sheet_reopens_its_owners_bid_whatever_the_bid_was(bidding):
    poorer = Amend("Bart", character("Bart", "100", 1, "Dodge"))
    assert play(bidding, Dodge("Bart", 0), poorer) == play(bidding, Dodge("Bart", 3), poorer)


def test_removing_a_target_voids_the_attack_and_reveals_nothing(bidding):
    played = play(bidding, Bid("Ada", (3,))).play(Remove("Bart"))
    (result,) = [each for each in played.happenings if isinstance(each, Resolved)]
    assert (result.outcome, result.bid, played.scene.over) == ("void", 0, True)


def test_a_kill_is_void_once_its_victim_is_healed():
    ada, bart = character("Ada", "900"), character("Bart", "100")
    fight = Fight.between((ada, WoundsChanged("Bart", 4, 4).apply(bart)), ChipSettings()).scene
    played = play(fight, Declare("Ada", (Action(Do.KILL, "Bart"),))).play(Amend("Bart", bart))
    assert played.happenings[0].outcome == "void" and not played.facts


def test_someone_who_fled_can_come_back_at_a_later_round():
    ada, bart, cora = character("Ada", "900"), character("Bart", "100"), character("Cora", "500")
    fight = Fight.between((ada, bart, cora), ChipSettings()).scene
    grab = Declare("Cora", (Action(Do.GRAB, "Bart"),))
    exchange = Bid("Cora", (0,)), Dodge("Bart")
    fight = play(fight, Declare("Bart"), grab, Declare("Ada", (Action(Do.RUN),)), Bid("Ada", (0,)))
    fight = play(fight, *exchange)
    assert ada not in fight.characters
    fight = play(fight, Join("Ada", ada), Declare("Bart"), grab, *exchange)
    assert fight.standing.yet_to_declare == ("Bart", "Cora", "Ada")


def test_a_change_of_limit_tells_at_the_next_wound_or_healing():
    tough = WoundsChanged("Ada", 4, 5).apply(character("Ada", "1", 0, "Extra Tough"))
    plain = replace(tough, cards=())
    assert plain.is_up
    assert not WoundsChanged("Ada", 1, plain.wound_limit).apply(plain).is_up
