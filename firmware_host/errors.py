import logging
import traceback


class UserError(Exception):
    """A mistake that the user can put right. It is printed as it is, with exit status 2."""


def log_a_fault(error: Exception) -> None:
    """The frames and not the message, which might quote a bid."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger(__name__).error(
        "A fault in the station: %s\n%s", type(error).__name__, frames
    )
