"""What a translator cannot tell from a message's English."""

NOTES: dict[str, str] = {}
