"""The plain values that a rule system hands to the outputs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Track:
    """A row of boxes to tick, such as a torch's life."""

    label: str  # "Torch (2 Burn)"
    boxes: int


@dataclass(frozen=True)
class PlayerRules:
    """What the handouts say in a system's terms. Nothing here is about the dungeon's secrets."""

    credit: str
    scale: str  # "1 square = 5 ft"
    turn: str  # what the system calls a turn: "Turn"
    turn_rules: tuple[str, ...]  # short lines for the tracker's page
    lights: tuple[Track, ...]
    picking_rules: tuple[str, ...]  # short lines for the burglar's journal
