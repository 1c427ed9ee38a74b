from contextlib import ExitStack, closing

import pytest

from tests.support.journals import small_event
from tests.support.network import Server


@pytest.fixture
def kept():
    """Closes what it is given when the test ends."""
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing))


@pytest.fixture
def server(tmp_path, kept):
    return kept(Server(small_event(tmp_path / "server's copy é")))
