from typing import get_args

import pypdfium2
import zxingcpp

from firmware_host.journal.records import Entry, StorageError
from firmware_host.web.changes import Change
from rules.character import ChipsInUse
from rules.facts import ChipsUsed
from tests.support.gm_event import ANNIE, ENVELOPE_TEXT, JEB, RINGO, SHERRY, WYATT, gm_event
from tests.support.served import Served

GUN = "3522/Six-gun/1"
CHANGES = [
    ("Wounds", ANNIE, {"amount": 2}, "takes 2 wounds"),
    ("Wounds", ANNIE, {"amount": 1, "less": True}, "heals 1 wound"),
    ("Harm", RINGO, {"amount": 2, "pool": "Reason"}, "2 harm in Reason"),
    ("Kill", JEB, {}, "dies"),
    ("Revive", JEB, {}, "alive again"),
    ("Points", WYATT, {"pool": "Vigor", "amount": 2, "less": True}, "loses 2 Vigor"),
    ("Refresh", WYATT, {"pool": "Vigor"}, "refreshes Vigor"),
    ("Chips", ANNIE, {"amount": 2}, "gains 2 chips"),
    ("ReturnChips", ANNIE, {"use": "use"}, "back from Trance"),
    ("GiveCard", SHERRY, {"name": "firearms"}, "the card Firearms"),
    ("TakeCard", SHERRY, {"name": "Dodge"}, "loses the card Dodge"),
    ("GiveItem", SHERRY, {"name": "Deed", "text": "To the mine."}, "gets Deed"),
    ("HideItem", ANNIE, {"item": GUN, "hidden": True}, "is hidden"),
    ("MoveItem", ANNIE, {"item": GUN, "to": SHERRY}, "from Annie to Sherry"),
    ("DestroyItem", SHERRY, {"item": GUN}, "destroyed"),
    ("OpenEnvelope", ANNIE, {"name": "Letter"}, "is opened"),
    ("Effect", RINGO, {"name": "Limp", "value": 2}, "Limp at 2"),
    ("Xp", RINGO, {"amount": 3}, "gains 3 XP"),
    ("Award", WYATT, {"key": "Duelist", "deed": "making a challenge"}, "gains 1 XP"),
    ("BuyOff", WYATT, {"key": "Pioneer"}, "buys off"),
    ("Reissue", ANNIE, {}, "new badge"),
    ("FightByHand", None, {"hurt": [{"who": SHERRY, "wounds": 2}]}, "Sherry takes 2"),
    ("WalkIn", None, {"name": "Slim", "like": WYATT, "ranks": [["React", 1]]}, "Slim walks in"),
]


def make(gm, kind, who, fields):
    body = {"change": kind, "reason": "A test", **fields} | ({"who": who} if who else {})
    return gm("/gm/api/changes", body)


def all_that_is_shown(gm):
    """With the random ids of this journal and its fight taken out."""
    now = gm("/gm/api/now")
    scenes = [f"scenes/{each['id']}" for each in gm("/gm/api/scenes")["scenes"]]
    sheets = [f"cast/{each['id']}" for each in gm("/gm/api/cast")["cast"]]
    paths = ["game", "now", "cast", "changes", "scenes", *sheets, *scenes]
    paths += [f"{each}/verdicts" for each in scenes]
    shown = "\n".join(gm.request(f"/gm/api/{path}").body.decode() for path in paths)
    for random in (now["revision"].split(".")[0], *(each.split("/")[1] for each in scenes)):
        shown = shown.replace(random, "")
    return shown


def sherry_strikes_annie(served):
    sherry, annie = served.start_fight("Sherry", "Annie")
    annie.choose("Do nothing")
    sherry.choose("Strike", "Annie")
    return sherry, annie


def the_fight(gm):
    return f"/gm/api/scenes/{gm('/gm/api/scenes')['scenes'][0]['id']}"


def test_every_kind_of_change_is_made_listed_and_undone(served, gm):
    assert {kind for kind, *_ in CHANGES} == {kind.__name__ for kind in get_args(Change)}
    in_use = Entry((ChipsUsed(ANNIE, ChipsInUse("use", "Trance", 2, 5)),))
    served.ask(lambda station: station.stage.commit(in_use))
    before = served.ask(lambda station: station.cast.everyone())
    for kind, who, fields, words in CHANGES:
        assert words in make(gm, kind, who, fields)["what"]
    assert ENVELOPE_TEXT not in all_that_is_shown(gm)

    for change in gm("/gm/api/changes")["changes"]:
        gm("/gm/api/undo", {"id": change["id"]})
    assert served.ask(lambda station: station.cast.everyone()) == before
    listed = gm("/gm/api/changes")["changes"]
    assert [(each["undone"], each["can_undo"]) for each in listed] == [(True, False)] * len(CHANGES)


def test_nonsense_is_refused_with_its_cause_and_stores_nothing(served, gm):
    for body, cause in [
        ({"change": "Wounds", "who": ANNIE, "amount": -1}, "1 or more"),
        ({"change": "Wounds", "who": ANNIE, "amount": 1.5}, "amount"),
        ({"change": "Wounds", "who": "77", "amount": 1}, "Nobody in the cast"),
        ({"change": "DestroyItem", "who": SHERRY, "item": GUN}, "does not carry"),
        ({"change": "Teleport", "who": SHERRY}, "Teleport"),
    ]:
        answer = gm.request("/gm/api/changes", body | {"reason": "A test"})
        assert answer.status in (400, 409) and cause in answer.json["error"]
    for path, body in [("", None), ("/verdicts", None), ("/end", {}), ("/undo", {"told": 0})]:
        assert gm.request(f"/gm/api/scenes/nothing{path}", body).status == 409
    assert gm("/gm/api/changes")["changes"] == []


def test_a_full_disk_is_named(served, gm, monkeypatch):
    def append(*_):
        raise StorageError("The disk is full")

    monkeypatch.setattr(served.station.journal, "append", append)
    answer = gm.request("/gm/api/changes", {"change": "Kill", "who": ANNIE, "reason": "A test"})
    assert (answer.status, answer.json["error"]) == (503, "The disk is full. Nothing was changed.")


def test_the_cast_is_found_by_name_badge_keyword_card_or_item(gm):
    def names(query):
        return [each["name"] for each in gm(f"/gm/api/cast?q={query}")["cast"]]

    assert names("JEBED") == names("0299") == ["Jébediah"]
    assert names("outlaw") == names("sixgun+dodge") == ["Annie"]
    assert names("art") == ["Sherry"]
    make(gm, "WalkIn", None, {"name": "Wild Bart"})
    assert names("art") == ["Wild Bart", "Sherry"]
    gm.change("Harm", RINGO, amount=1)
    assert names("&hurt") == ["Ringo"]


def test_a_sealed_bid_makes_no_difference_to_the_console_even_after_an_undo(tmp_path):
    def shown(bid):
        with Served(gm_event(tmp_path / str(bid)).folder) as served:
            sherry, _ = sherry_strikes_annie(served)
            sherry.bid(bid)
            gm = served.gm()
            sealed = all_that_is_shown(gm)
            gm(f"{the_fight(gm)}/undo", {"told": len(gm(the_fight(gm))["story"])})
            return sealed, all_that_is_shown(gm)

    low, high = shown(1), shown(5)
    assert '"waiting_for":["Annie"]' in low[0]
    assert low == high


def test_a_change_takes_effect_in_the_fight_and_the_queue_follows(served, gm):
    gm.change("Wounds", ANNIE, amount=1)
    sherry, annie = sherry_strikes_annie(served)
    gm.change("Chips", SHERRY, amount=4)
    sherry.bid(9)
    annie.bid(5)
    assert [(e["need"], e["character"]["name"]) for e in gm("/gm/api/now")["queue"]] == [
        ("down", "Annie")
    ]
    healing = gm.change("Wounds", ANNIE, amount=2, less=True)
    assert gm("/gm/api/now")["queue"] == []
    gm("/gm/api/undo", {"id": healing["id"]})
    (entry,) = gm("/gm/api/now")["queue"]
    gm("/gm/api/dismiss", {"ids": entry["ids"]})
    assert gm("/gm/api/now")["queue"] == []


def test_a_gm_overrules_undoes_resumes_removes_and_ends(served, gm):
    sherry, annie = sherry_strikes_annie(served)
    sherry.bid(1)
    annie.bid(1)
    fight = the_fight(gm)
    told = len(gm(fight)["story"])
    assert gm(f"{fight}/verdicts")["verdicts"] == ["Sherry hits Annie"]
    assert gm.request(f"{fight}/overrule", {"verdict": "Sherry misses Annie"}).status == 409
    gm(f"{fight}/overrule", {"verdict": "Sherry hits Annie"})
    assert served.character("Annie").wounds == 4

    assert "moved on" in gm.request(f"{fight}/undo", {"told": told}).json["error"]
    gm(f"{fight}/undo", {"told": len(gm(fight)["story"])})
    assert served.character("Annie").wounds == 0

    served.ask(lambda station: station.stage.put_away(fight.split("/")[-1]))
    gm(f"{fight}/resume", {})
    assert gm(fight)["status"] == "open"
    gm(f"{fight}/end", {})
    assert gm(fight)["status"] == "over"

    gm(f"{fight}/undo", {"told": len(gm(fight)["story"])})
    gm(f"{fight}/remove", {"who": ANNIE})
    assert ["Annie", ANNIE] not in gm(fight)["still_in"]


def printed_badge(gm, who):
    pages = pypdfium2.PdfDocument(gm.request(f"/gm/api/cast/{who}/badge.pdf").body)
    return zxingcpp.read_barcodes(pages[0].render(scale=2).to_pil())[0].text


def test_a_reprinted_badge_scans_and_the_lost_one_does_not(served, gm):
    lost = printed_badge(gm, ANNIE)
    gm.change("Reissue", ANNIE)
    served.scan_text(lost)
    assert served.player("Annie").seat is None
    served.scan_text(printed_badge(gm, ANNIE))
    assert served.player("Annie").seat == 1
    sheet = pypdfium2.PdfDocument(gm.request(f"/gm/api/cast/{ANNIE}/sheet.pdf").body)
    words = sheet[0].get_textpage().get_text_range().replace(" ", "")
    assert served.event.badges.typed_code(ANNIE, 1) in words


def test_a_walk_in_scans_in_and_can_be_undone_while_seated(served, gm):
    made = make(gm, "WalkIn", None, {"name": "Slim"})
    served.scan_text(printed_badge(gm, made["arrived"]))
    assert served.player("Slim").sees("Start a fight")
    gm("/gm/api/undo", {"id": made["id"]})
    assert served.scan("Annie").sees("Start a fight")
    assert "Slim" not in served.text(1)
