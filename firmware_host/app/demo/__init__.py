"""The demo's western cast and four-seat table."""

from pathlib import Path

EVENT = Path(__file__).with_name("event")
STATION = Path(__file__).with_name("station.toml")
