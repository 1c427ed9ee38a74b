"""Tasks that end when told to.

nats-py swallows a cancellation that arrives while it flushes. A TaskGroup cancels only once, and
would then wait for ever, so these repeat it until it takes.
"""

import asyncio
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from typing import Any

_AGAIN_SECONDS = 0.2


async def until_one_ends(*works: Awaitable[Any]) -> None:
    """Runs them together, cancels the rest, and raises what the first to end raised."""
    tasks = [asyncio.ensure_future(work) for work in works]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        await end_tasks(tasks)
    ended.pop().result()


async def end_tasks(tasks: Iterable[asyncio.Future[Any]]) -> None:
    tasks = list(tasks)
    while running := [task for task in tasks if task.cancel()]:
        with suppress(asyncio.CancelledError):  # whoever cancels this will do so again
            await asyncio.wait(running, timeout=_AGAIN_SECONDS)
    for task in tasks:
        if not task.cancelled():
            task.exception()  # or asyncio would log it as never looked at
