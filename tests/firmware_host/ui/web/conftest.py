import pytest

from tests.support.gm_event import gm_event
from tests.support.served import Served


@pytest.fixture
def served(tmp_path):
    with Served(gm_event(tmp_path / "event").folder) as served:
        yield served


@pytest.fixture
def gm(served):
    return served.gm()
