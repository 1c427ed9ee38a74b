"""Sounds that are sent to the studio are judged as `standoff check` judges them."""

from contextlib import closing

import pytest

from firmware_host.event.folder import load_event
from firmware_host.event.sounds import reading
from tests.firmware_host.event.test_sounds import event_with, wav
from tests.support.studio import Refusal, Studio


@pytest.fixture
def studio(tmp_path):
    with closing(Studio(event_with(tmp_path, wav()))) as studio:
        yield studio


@pytest.mark.parametrize(
    ("cue", "file", "sound", "words"),
    [
        ("hit", "thud.mp3", b"ID3", "is not a .wav file"),
        ("hit", "thud.wav", wav(10.1), "limit of 10 seconds"),
        ("hit", "../thud.wav", wav(), "its name alone"),
        ("hit", "thud.wav", wav(6), "together are larger than the limit"),
        ("thud", "thud.wav", wav(), "takes no file"),
    ],
    ids=range(5),
)
def test_a_bad_sound_is_refused_and_nothing_is_kept(studio, monkeypatch, cue, file, sound, words):
    monkeypatch.setattr(reading, "MOST_MEGABYTES", 0.1)
    with pytest.raises(Refusal, match=words):
        studio.upload("artwork", file, sound, setting=f"sounds.{cue}")
    assert studio.event["history"] == []
    assert not [*studio.current.folder.parent.rglob("thud.*")]


def test_a_sound_takes_the_place_of_one_written_by_hand_and_can_be_undone(studio):
    folder = studio.current.folder
    (gong,) = (each for each in studio.event["sounds"] if each["label"] == "Gong")
    studio.upload("artwork", "Gong 1.WAV", wav(2), setting=".".join(gong["path"]))
    assert load_event(folder).sounds.sound_of("biggong").read_bytes() == wav(2)
    studio.ask("undo", {"turn": studio.event["history"][-1]["turn"]})
    assert load_event(folder).sounds.sound_of("biggong").read_bytes() == wav()
