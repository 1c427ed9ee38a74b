import weakref

from firmware_host.locale.views import in_language
from rules.scene import Beat


def shout(text, catalogue):
    return text.upper()


def test_a_beats_translation_is_kept_as_long_as_the_beat_and_no_longer():
    beat = Beat("Round 1", ("Annie hits",))
    kept = weakref.ref(in_language(beat, None, shout))
    assert kept() == Beat("ROUND 1", ("ANNIE HITS",))
    assert in_language(beat, None, shout) is kept()
    del beat
    assert kept() is None
