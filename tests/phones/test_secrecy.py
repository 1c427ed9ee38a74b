"""Two evenings that differ only in one player's secrets send the same bytes at the same times."""

import re
from random import Random

import pytest

from firmware_host.table.views import Step
from firmware_host.ui.web.phone import streams
from tests.support.phones import Listening, WebPhone
from tests.support.served import Served
from tests.support.table import NO_PANELS, demo_event

UNSHOWN = ["Dodge", "Extra Tough", "X-Ray Vision", "Pickpocket", "Silver Tongue", "Quick-draw"]
# Drawn afresh for each evening, and the real day's date.
RANDOM = re.compile(rb'(?<="question":")\w{16}|(?<="code":")\d{5}|(?<=join )\w{16}|Date: [^\r]*')


def evening(folder, is_attacking, seed):
    """Plays up to the reveal. Gives what reached everyone but Ada, and what reached Ada."""
    secret = Random(seed)
    chips, cards = secret.randint(0, 14), secret.sample(UNSHOWN, secret.randint(0, 4))
    roster = (
        "Name,Badge,Chips,Cards,Items,Envelopes\n"
        f"Ada,1,{chips},{';'.join(['Brawling', *cards])},"
        f"{secret.choice(['', 'Six-gun', 'Whiskey'])},{secret.choice(['', 'The Telegram'])}\n"
        "Bart,2,4,Brawling;Dodge,,\nCora,3,4,Dodge,,\nDora,4,4,,,\nEzra,5,4,,,\n"
    )
    folder = demo_event(folder, "timeout_seconds = 8", roster)
    with Served(folder, NO_PANELS, virtual=False, phones=True) as served:
        served.daemon.hardware.service = lambda: 0  # Time passes only where the test says.
        served.clock.advance(1.3 - served.clock())
        names = "Ada", "Bart", "Cora", "Dora", "Ezra"
        ada, bart, cora, onlooker, elsewhere = (WebPhone(served, name) for name in names)
        others = [each.stream for each in (bart, cora, onlooker, elsewhere)]
        others.append(Listening(served, "/tv/views"))
        timeline = []

        def listen():
            for each in others:
                each.hear()
            timeline.append([len(each.heard) for each in others])

        def pass_time(halves, *deeds):
            """Ada does things at moments of her own choosing."""
            moments = sorted(secret.choices(range(halves), k=len(deeds)))
            for half in range(halves):
                with served.turn:
                    served.clock.advance(0.5 - served.clock() % 0.5 + 0.01)
                for moment, deed in zip(moments, deeds, strict=True):
                    if moment == half:
                        deed()
                listen()

        code = ada.choose("fight").view["code"]
        for each in (bart, cora, onlooker):
            each("/phone/code", {"code": code})
            listen()  # Or a slow stream could send two views as one.
        bart.choose("join"), cora.choose("join"), ada.choose("ready")
        ada.choose(*(["strike", "2"] if is_attacking else ["nothing"]))
        bart.choose(*(["nothing"] if is_attacking else ["strike", "1"]))
        cora.choose("nothing")
        most = chips if is_attacking or "Dodge" in cards else 0
        idle_deeds = [
            lambda: (ada.answer(Step.MENU), ada.choose("sheet"), ada.answer(Step.DONE), back()),
            lambda: (ada.answer(Step.MENU), ada.choose("cards"), ada.answer(Step.BACK), back()),
            lambda: ada.answer(most + 1),
            lambda: ada.request("/phone/code", {"code": "00000"}),
        ]

        def back():
            ada.answer(Step.BACK)

        pass_time(12, lambda: ada("/phone/touch", {}), *secret.sample(idle_deeds, 3))
        assert ada.answer(secret.randint(0, most)).status == 200
        pass_time(1, *secret.sample(idle_deeds[:2], secret.randint(0, 1)))
        assert b"Skipped in 3 s" in bart.stream.heard and bart.view["mode"] == "asked"
        heard = [RANDOM.sub(lambda found: b"?" * len(found[0]), each.heard) for each in others]
        return (heard, timeline), RANDOM.sub(b"", ada.stream.heard)


@pytest.mark.parametrize("seed", range(2))
def test_other_phones_and_the_television_get_the_same_bytes_at_the_same_moments(
    tmp_path, monkeypatch, seed
):
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 3600)  # It goes by the real clock.
    one, ones_own = evening(tmp_path / "one", seed % 2, 100 + seed)
    other, others_own = evening(tmp_path / "other", seed % 2, 200 + seed)
    assert ones_own != others_own
    assert one == other
