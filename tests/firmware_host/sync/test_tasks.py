import asyncio
from contextlib import suppress

import pytest

from firmware_host.sync.tasks import until_one_ends


def test_a_failure_ends_even_nested_work_that_swallows_a_cancellation():
    ended = []

    async def deaf():
        try:
            with suppress(asyncio.CancelledError):
                await asyncio.Future()
            await asyncio.Future()
        finally:
            ended.append("deaf")

    async def failing():
        await asyncio.sleep(0.01)
        raise OSError

    async def both():
        with pytest.raises(OSError):
            await until_one_ends(until_one_ends(deaf(), deaf()), failing())
        assert ended == ["deaf", "deaf"]

    asyncio.run(both())
