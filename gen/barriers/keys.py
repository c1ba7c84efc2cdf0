"""Rolls the locks, on doors and containers, and decides which room holds each key."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from gen.barriers.zones import Gate
from gen.content.dealing import Dealer, prefer
from gen.content.rows import KeyRow
from gen.locks.rolling import LockRoller
from gen.model.dungeon import Collapse, Lock, Pattern
from gen.model.floor_plan import LooseKey
from gen.model.index import PlanIndex
from gen.model.passage import Passage
from gen.model.request import Request
from gen.resources import wording

_ROOMS_PER_CONTAINER, _KEYED_CONTAINER = 13, 0.1
_FAR_ENOUGH = 5  # rooms between a key and its lock
_DEAD_END, _KEY_CHANCE = 2, 2  # what a dead end and chance weigh, in rooms of that distance
_CONTAINER_CHANCE = 1.3  # what chance weighs, beside 1 for having a second exit
# The chance that a gate's key is in a container, and the size of level from which it may be.
_BOXED_KEY, _BOXED_KEY_FROM = 0.15, 23


class Locksmith:
    def __init__(
        self,
        request: Request,
        index: PlanIndex,
        collapses: list[Collapse],
        dealer: Dealer,
        book: Mapping[str, Pattern],
        locks: Sequence[Lock] = (),
        keys: Sequence[LooseKey] = (),
    ) -> None:
        self.request, self.index, self.collapses, self.dealer = request, index, collapses, dealer
        self.rng, self.plan = request.stream("key rooms", len(locks)), index.plan
        self.roller = LockRoller(dealer.tables, book, [lock.description for lock in locks])
        self.locks, self.keys = list(locks), list(keys)
        self.held = Counter(key.area for key in keys)
        self.containers = {lock.on for lock in locks if lock.on in index.areas}

    def fit_locks(self, gates: list[Gate]) -> None:
        for gate in (gate for gate in gates if gate.named_keys or gate.keyholes > 1):
            self._fit_keyholes(gate)
        gates = [gate for gate in gates if not gate.named_keys and gate.keyholes == 1]
        keys = [self._lock_gate(gate) for gate in gates]
        if gates and len(self.index.rooms) >= _BOXED_KEY_FROM and self.rng.random() < _BOXED_KEY:
            self._lock_away(keys[0], gates[0])

    def _lock_gate(self, gate: Gate) -> LooseKey:
        kind = self.roller.roll_type(self.request.stream("lock type", gate.doors[0].id))
        locks = [self._lock(door.id, kind) for door in gate.doors]
        return self.cut_key(locks, gate.doors[0].between[0], gate.hiding_places)

    def _fit_keyholes(self, gate: Gate) -> None:
        """Locks an imported door with the keys that its map names, and any more that it takes."""
        (door,), words = gate.doors, wording("imports")
        lock, count = self._lock(door.id), wording("stocking")["numbers"][gate.keyholes]
        lock.keyholes = gate.keyholes
        look = words["key_look"]["several" if gate.keyholes > 1 else "one"].format(count=count)
        if gate.keyholes > 1:
            lock.description = f"{lock.description} {words['keyholes'].format(count=count)}".strip()
        self.held.update(named.area for named in gate.named_keys)
        for named in gate.named_keys:
            key = LooseKey(f"K{len(self.keys) + 1}", named.name, look, [lock.id], named.area)
            self.keys.append(key)
            if named.locked_away:
                self._lock_away(key, gate)
        for _ in range(gate.keyholes - len(gate.named_keys)):
            key = self.cut_key([lock], door.between[0], gate.hiding_places)
            if gate.named_keys:
                key.name, key.look = gate.named_keys[0].name, look

    def lock_noted_containers(self, rooms: Iterable[str]) -> None:
        """Those that an imported map says are locked."""
        for room in (room for room in rooms if room not in self.containers):
            self._lock(room)

    def _lock_away(self, key: LooseKey, gate: Gate) -> None:
        """Put a gate's key in a container, whose own key lies on the same side of the gate."""
        if others := [room for room in gate.hiding_places if room != key.area]:
            lock = self._lock(key.area)
            key.inside = lock.id
            self.cut_key([lock], key.area, others)

    def lock_containers(self, scenes: Collection[str]) -> None:
        """Containers reward the ordinary rooms that are hardest to find. Some have a key."""
        index, plan = self.index, self.plan
        passage = Passage(plan, locks=self.locks, keys=self.keys, collapses=self.collapses)
        plain = passage.explore().areas
        open_rooms = [room.id for room in index.rooms if room.id in plain]
        rooms = [
            room.id
            for room in index.rooms
            if room.id not in (plan.entrance, plan.goal, *self.containers, *scenes)
        ]
        rooms.sort(
            key=lambda room: (
                self.held[room],
                min(len(index.exits[room]), 2) + self.rng.random() * _CONTAINER_CHANCE,
            )
        )
        wanted = max(1, round(len(index.rooms) / _ROOMS_PER_CONTAINER))
        for room in rooms[:wanted]:
            if room not in self.containers:
                lock = self._lock(room)
                if self.rng.random() < _KEYED_CONTAINER and (
                    others := [r for r in open_rooms if r != room and r not in scenes]
                ):
                    self.cut_key([lock], room, others)

    def _lock(self, on: str, kind: str | None = None) -> Lock:
        lock = self.roller.roll(
            self.request.stream("lock", on), id=f"L{len(self.locks) + 1}", on=on, type=kind
        )
        self.locks.append(lock)
        if on in self.index.areas:
            self.containers.add(on)
        return lock

    def cut_key(self, locks: list[Lock], near: str, places: Sequence[str]) -> LooseKey:
        """A key that takes a walk to fetch, best of all from a dead end."""
        index = self.index
        apart = index.rooms_apart(near, _FAR_ENOUGH + 2)
        places = prefer(
            places,
            lambda room: room not in (self.plan.entrance, self.plan.goal),
            apart.__contains__,
            lambda room: not self.held[room],
        )
        room = max(
            places,
            key=lambda room: (
                min(apart.get(room, 0), _FAR_ENOUGH)
                + (_DEAD_END if len(index.exits[room]) == 1 else 0)
                + _KEY_CHANCE * self.rng.random()
            ),
        )
        self.held[room] += 1
        rng = self.request.stream("key", locks[0].on)
        row = self.dealer.deal(rng, self.dealer.rows("keys", KeyRow))
        key = LooseKey(
            id=f"K{len(self.keys) + 1}",
            name=self.dealer.fill(rng, self.dealer.distinct(row.name)),
            look=self.dealer.fill(rng, row.look),
            opens=[lock.id for lock in locks],
            area=room,
        )
        self.keys.append(key)
        return key
