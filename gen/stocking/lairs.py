"""How creatures that have no part in the plot stand with those who have."""

import random

from gen.model.dungeon import Area, Creature
from gen.model.words import capital
from gen.resources import wording
from gen.stocking.context import Stocking

_TOO_NEAR, _TOO_NEAR_IF_FEARSOME = 1, 3  # rooms from people
_NEIGHBOURHOOD = 6  # rooms


def settle_lair(rng: random.Random, stocking: Stocking, room: Area, kind: Creature) -> None:
    """Says what keeps the room's group from people who live near, or else what they make of it."""
    index, dealer, group = stocking.index, stocking.dealer, room.encounter
    # Nobody has any dealings with what lies behind a secret door or rubble.
    if not (group and stocking.dungeon.plot) or room.id not in stocking.reach_order:
        return
    apart = index.rooms_apart(room.id, _NEIGHBOURHOOD)
    near = [index.areas[id] for id in sorted(apart, key=apart.__getitem__) if id != room.id]
    reach = _TOO_NEAR_IF_FEARSOME if group.fearsome else _TOO_NEAR
    is_too_near = any(
        apart[area.id] <= reach and (area.faction or index.people_in[area.id]) for area in near
    )
    folk = _folk(stocking, near)
    name = kind.name if group.count == 1 else kind.plural

    def line(table: str) -> str:
        return capital(dealer.line(rng, table, folk=folk, beasts=name))

    if is_too_near and group.shut_in in ("", wording("stocking")["kept_back"]):
        if folk and not stocking.is_resumed:
            _spike_door(stocking, room)
        # A second door, or an item, may yet put the room on a road, whose doors are eased.
        states = [door.state for door, _ in index.exits[room.id]]
        is_spiked = states == ["stuck"] and not index.items_in[room.id]
        group.shut_in = line("lair-doors" if is_spiked and folk else "lair-bounds")
    elif folk and (group.fearsome or not group.shut_in):
        fresh = any(
            not dealer.used[row.text] for row in dealer.tables.lines("lair-ties", dealer.theme)
        )
        group.standing = line("lair-ties") if fresh else ""


def _folk(stocking: Stocking, near: list[Area]) -> str:
    """The nearest faction that could do such things; nothing in a den of beasts."""
    index = stocking.index
    beasts = {kind.id for kind in stocking.dungeon.creatures if kind.kind == "beast"}
    able = {f.id: f.name for f in index.story.factions if not f.mute and f.creature not in beasts}
    names = [*(able[area.faction] for area in near if area.faction in able), *able.values()]
    is_a_den = any(faction.mute for faction in index.story.factions)
    return names[0] if names else "" if is_a_den else str(wording("stocking")["locals"])


def _spike_door(stocking: Stocking, room: Area) -> None:
    """The one door of a dead end is made fast, if nothing that the party needs is behind it."""
    index = stocking.index
    is_needed = index.keys_in[room.id] or index.items_in[room.id] or index.stairs_in[room.id]
    if len(index.exits[room.id]) == 1 and not (is_needed or stocking.request.brief.imported):
        door = index.exits[room.id][0][0]
        if (
            door.kind in ("door", "portcullis")
            and door.state == "free"
            and not index.changes_to[door.id]
        ):
            door.state = "stuck"
            stocking.reindex()
