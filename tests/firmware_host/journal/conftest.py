from contextlib import closing

import pytest

from firmware_host.journal.journal import Journal
from tests.support.journals import small_event


@pytest.fixture
def event(tmp_path):
    return small_event(tmp_path / "event")


@pytest.fixture
def journal(event):
    with closing(Journal(event, "Saloon")) as journal:
        yield journal
