"""Gives each room its role: whose it is, what stocks it, and how much treasure it holds."""

import random
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from gen.model.budget import Budget
from gen.model.dungeon import Area, Stock
from gen.model.index import Index
from gen.model.passage import ANY_MEANS, PLAIN
from gen.model.plot import PLOT
from gen.model.roads import road_to
from gen.stocking.territory import FEWEST_POSTS, mark_territory

STOCK_DIE: tuple[Stock, ...] = ("empty", "empty", "monster", "monster", "trap", "special")
TREASURE_CHANCE: dict[Stock, float] = {
    "empty": 1 / 6,
    "monster": 1 / 2,
    "trap": 1 / 3,
    "special": 0,
}
_FEARSOME_FROM, _FEARSOME, _ROOMS_PER_FEARSOME = 12, 1.1, 60
_LAIRS_WEIGHED = 24
_ROOMY_LAIR, _ROOMY_POST = 24, 20  # cells
_FIGHTS_SPREAD = (0.8, 1.15)  # by which a level's number of fights differs from the usual third
_ITEM_WORDS, _FIND_WORDS = 45, 15
_MOST_ROOMS_WITH_A_ROAD = 40
_MOST_TRAPPED = 0.26  # of the ordinary rooms, however few traps the scenes have
# Each room's share of the level's treasure.
_GOAL_SHARE, _VAULT_SHARE, _FEARSOME_SHARE, _SCENE_SHARE, _PLAIN_SHARE = 6.0, 3.0, 2.5, 2.0, 1.0


@dataclass
class RoomRole:
    stock: Stock = "empty"
    coins: int = 0
    leader: bool = False
    fearsome: bool = False
    manned: bool = False  # by the faction whose territory it is
    has_finds: bool = False  # a scene that names its own treasure

    @property
    def is_lair(self) -> bool:
        return self.stock == "monster" and not self.manned


def assign_roles(
    rng: random.Random,
    index: Index,
    budget: Budget,
    scenes: Mapping[str, RoomRole],
    quiet: Collection[str] = (),
) -> dict[str, RoomRole]:
    """The other rooms make up the old proportions that the scenes leave wanting.

    Also marks each faction's territory on its rooms. The `quiet` rooms get no lair, and no post
    if there is other ground enough.
    """
    roles = {room.id: RoomRole() for room in index.rooms} | dict(scenes)
    plain = set(index.passage.explore().areas)
    free = [room for room in index.rooms if room.id not in scenes]
    rng.shuffle(free)

    def give(stock: Stock, room: Area) -> RoomRole:
        free.remove(room)
        roles[room.id].stock = stock
        roles[room.id].manned = stock == "monster" and bool(room.faction)
        return roles[room.id]

    leaders = {faction.leader.person: faction.id for faction in index.story.factions}
    for room in [room for room in free if index.people_in[room.id]]:
        room.faction = next(
            (leaders[p.id] for p in index.people_in[room.id] if p.id in leaders), ""
        )
        give("monster" if room.faction else "empty", room).leader = bool(room.faction)
    if not any(role.stock == "trap" for role in roles.values()) and free:
        give("trap", min(free, key=lambda room: (_load(index, room, "trap"), len(room.cells))))
    rooms = len(index.rooms)
    # Nothing wild lairs where the plot's people come and go.
    homes = [room.id for room in index.rooms if room.scene == PLOT or roles[room.id].leader]
    road = road_to(index.passage, homes)
    road = set() if rooms > _MOST_ROOMS_WITH_A_ROAD else road
    for _ in range(int(_FEARSOME + rooms // _ROOMS_PER_FEARSOME + rng.random())):
        if rooms >= _FEARSOME_FROM and (
            lair := _fearsome_lair(
                index, [r for r in free if r.id not in road and r.id not in quiet]
            )
        ):
            give("monster", lair).fearsome = True
    lairs = {id for id, role in roles.items() if role.fearsome}
    lairs |= {room.id for room in index.rooms if room.encounter and not room.faction}
    ground = [room for room in free if room.id in plain and not is_vault(index, room)]
    away = [room for room in ground if room.id not in quiet]
    is_enough = len(away) >= FEWEST_POSTS * len(index.story.factions)
    road |= mark_territory(index, away if is_enough else ground, lairs)
    road.update(quiet)
    for room in _needed_posts(index, free):
        give("monster", room)
    wanted: dict[Stock, float] = {"monster": rooms / 3 * rng.uniform(*_FIGHTS_SPREAD)}
    in_scenes = sum(role.stock == "trap" for role in scenes.values())
    most_traps = in_scenes + (rooms - len(scenes)) * _MOST_TRAPPED
    wanted.update({"trap": min(rooms / 6, most_traps), "special": rooms / 6})
    for stock, number in wanted.items():
        able = [room for room in free if _can_hold(index, room, stock)]
        able.sort(key=lambda room: _load(index, room, stock))
        if stock == "monster":
            able = [r for r in able if r.faction or not (r.id in road or index.items_in[r.id])]
            able.sort(key=lambda room: 0 if room.faction else _exposure(index, room))
        lacking = int(number + rng.random()) - sum(role.stock == stock for role in roles.values())
        # However much the scenes leave wanting, some rooms stay quiet.
        for room in able[: max(0, min(lacking, (len(free) + 1) // 2))]:
            give(stock, room)
    _share_treasure(rng, index, roles, plain, budget.room_coins * rooms)
    return roles


def _load(index: Index, room: Area, stock: Stock) -> int:
    """About how many words the room has to tell already, as they count against that stock.

    Creatures are best where there is a key or a hoard to guard, which leaves bare rooms for traps.
    """
    items = _ITEM_WORDS * len(index.items_in[room.id])
    finds = len(index.keys_in[room.id]) + 2 * len(index.locks_on[room.id]) + is_vault(index, room)
    return items - bool(finds) if stock == "monster" else items + _FIND_WORDS * finds


def _can_hold(index: Index, room: Area, stock: Stock) -> bool:
    if stock == "monster":
        return len(room.cells) >= _ROOMY_POST
    # A special holds no treasure, and so no locked container.
    return stock != "special" or not index.locks_on[room.id]


def _needed_posts(index: Index, free: list[Area]) -> list[Area]:
    """The roomiest of each faction's rooms, until it has enough posts, its scenes included."""
    spare = {room.id for room in free}
    posts = Counter(room.faction for room in index.rooms if room.id not in spare)
    needed = []

    def claim(room: Area) -> tuple[bool, bool, int]:
        return len(room.cells) >= _ROOMY_POST, not index.items_in[room.id], len(room.cells)

    for room in sorted(free, key=claim, reverse=True):
        if room.faction and posts[room.faction] < FEWEST_POSTS:
            posts[room.faction] += 1
            needed.append(room)
    return needed


def _fearsome_lair(index: Index, free: list[Area]) -> Area | None:
    """A roomy place that nobody has to enter, and if possible that nobody lives next to."""
    lairs = [
        room
        for room in free[:_LAIRS_WEIGHED]
        if len(room.cells) >= _ROOMY_LAIR
        and not (index.keys_in[room.id] or index.items_in[room.id])
        and not index.stairs_in[room.id]
        and not _is_on_the_only_way(index, room)
    ]
    return min(lairs, key=lambda room: (_exposure(index, room), -len(room.cells)), default=None)


def _exposure(index: Index, room: Area) -> int:
    """How ill a room suits a lair: 0 for a dead end that is shut off, or has nobody next door."""
    near = [index.areas[id] for id in index.rooms_apart(room.id, 1)]
    has_neighbours = any(area.faction or index.people_in[area.id] for area in near)
    return (len(index.exits[room.id]) > 1) + (has_neighbours and not is_vault(index, room))


def _is_on_the_only_way(index: Index, room: Area) -> bool:
    """To the goal, to a scene, or to anything that they need."""
    dungeon = index.dungeon
    seen = index.passage.explore(ANY_MEANS - {"search", "dig"}, avoid=[room.id]).areas
    needed = [key.area for key in dungeon.keys] + [item.area for item in dungeon.items]
    needed += [dungeon.goal, *(other.id for other in index.rooms if other.scene)]
    return any(area not in seen for area in needed)


def is_vault(index: Index, room: Area) -> bool:
    """Whether it is a dead end behind a lock, a secret door or a collapse."""
    if len(index.exits[room.id]) != 1:
        return False
    door, other = index.exits[room.id][0]
    link = other.kind == "corridor" and len(index.exits[other.id]) == 2
    ways = [(other.id, door)]
    if link:
        ways += [(end.id, far) for far, end in index.exits[other.id] if far is not door]
    return any(
        index.passage.lacking(start, way, frozenset(), PLAIN | {"bar"}) for start, way in ways
    )


def _share_treasure(
    rng: random.Random, index: Index, roles: dict[str, RoomRole], plain: set[str], coins: int
) -> None:
    shares = {}
    for room in index.rooms:
        role = roles[room.id]
        hidden = not room.scene and (is_vault(index, room) or room.id not in plain)
        if room.id == index.dungeon.goal:
            shares[room.id] = _GOAL_SHARE
        elif index.locks_on[room.id] or (hidden and role.stock != "special"):
            shares[room.id] = _VAULT_SHARE
        elif role.fearsome or role.has_finds:
            shares[room.id] = _FEARSOME_SHARE if role.fearsome else _SCENE_SHARE
    for stock, chance in TREASURE_CHANCE.items():
        rooms = [room for room in index.rooms if roles[room.id].stock == stock and not room.scene]
        lacking = int(chance * len(rooms) + rng.random()) - sum(room.id in shares for room in rooms)
        bare = [room.id for room in rooms if room.id not in shares]
        bare = sorted(
            rng.sample(bare, len(bare)), key=lambda id: _load(index, index.areas[id], stock)
        )
        shares |= dict.fromkeys(bare[: max(0, lacking)], _PLAIN_SHARE)
    shares = {room: share * rng.uniform(0.7, 1.3) for room, share in shares.items()}
    each = coins / sum(shares.values())
    for room_id, share in shares.items():
        roles[room_id].coins = round(each * share)
