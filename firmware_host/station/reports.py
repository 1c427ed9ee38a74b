"""What stations tell each other about the present moment. None of it is stored or secret."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class SceneReport:
    id: str
    title: str
    heading: str
    lines: tuple[str, ...]
    waiting_for: tuple[str, ...]


@dataclass(frozen=True)
class StationReport:
    """`busy` holds the ids of the characters in this station's open scenes."""

    name: str
    faults: tuple[str, ...] = ()
    scenes: tuple[SceneReport, ...] = ()
    busy: tuple[str, ...] = ()


@dataclass(frozen=True)
class Peer:
    """`heard_at` is on this station's own monotonic clock."""

    report: StationReport
    heard_at: float
    present: bool
    differs: bool


@dataclass(frozen=True)
class Network:
    """`claims` maps a character's id to the name of the other station where they are fighting."""

    connected: bool
    peers: tuple[Peer, ...] = ()
    claims: Mapping[str, str] = field(default_factory=dict)
    problems: tuple[str, ...] = ()
