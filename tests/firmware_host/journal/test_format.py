import json

import msgspec.inspect
import pytest

from firmware_host.journal.format import FORMAT, Unfit, decode_record, encode_record
from firmware_host.journal.records import Entry, Precedent, Record
from rules.facts import FACTS, Fact, WoundsChanged
from rules.scene import Beat, Move, Opening
from rules.systems import stored_kinds, systems
from tests.support.journals import ANNIE, mark

RECORD = Record(
    "0123456789abcdef",
    2,
    7,
    "Saloon",
    Entry((WoundsChanged(ANNIE, 2, 4),), (Beat("Hit", ("Фёдор",)),), mark("s")),
    (Precedent(ANNIE, "health", 3, "fedcba9876543210"),),
)


def test_a_record_comes_back_as_it_was(event):
    assert decode_record(encode_record(RECORD, event), event) == RECORD


@pytest.mark.parametrize("kind", [*stored_kinds().values(), *FACTS], ids=lambda kind: kind.__name__)
def test_no_field_of_a_stored_class_could_come_back_as_another_type(kind):
    def check(part):
        assert not isinstance(part, msgspec.inspect.AnyType | msgspec.inspect.CustomType)
        assert getattr(part, "cls", None) not in (Move, Opening, Fact)
        inner = [field.type for field in getattr(part, "fields", ())]
        inner += [*getattr(part, "types", ()), *getattr(part, "item_types", ())]
        for each in filter(None, [*inner, getattr(part, "item_type", None)]):
            check(each)

    msgspec.json.Decoder(kind)
    check(msgspec.inspect.type_info(kind))


def test_stored_classes_have_names_of_their_own():
    assert {kind for system in systems() for kind in system.stored} <= {*stored_kinds().values()}


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"format": FORMAT + 1}, "newer version"),
        ({"format": FORMAT + 1, "origin": []}, "newer version"),
        ({"format": 0}, "malformed"),
        ({"event": "other"}, "another event"),
        ({"run": 0}, "an earlier run"),
        ({"run": 2}, "a later run"),
        ({"origin": "../x"}, "malformed"),
        ({"counter": 2**63}, "malformed"),
        ({"counter": 3}, "malformed"),
        ({"facts": [["Exploded", {"who": ANNIE}]]}, "malformed"),
        ({"facts": [["WoundsChanged", {"who": ANNIE, "amount": "2", "limit": 4}]]}, "malformed"),
        ({"facts": [["WoundsChanged", {"who": ANNIE, "amount": 2, "limit": 0}]]}, "malformed"),
        ({"reason": "x" * 2_000_000}, "too large"),
    ],
)
def test_an_unfit_record_says_why(event, change, fault):
    body = json.loads(encode_record(RECORD, event)) | change
    with pytest.raises(Unfit, match=fault):
        decode_record(json.dumps(body).encode(), event)


@pytest.mark.parametrize("data", [b"", b"\xff", b"[]", b'{"x":' + b"[" * 100_000], ids=len)
def test_other_bytes_are_malformed(event, data):
    with pytest.raises(Unfit, match="malformed"):
        decode_record(data, event)
