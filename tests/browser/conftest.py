import pytest

from tests.support.browsers import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium(pages_only=True) as browser:
        yield browser
