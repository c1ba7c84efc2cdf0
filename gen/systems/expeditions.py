"""The three walks that a sheet prices: to the goal with its keys, everywhere, and back out."""

import heapq
from collections.abc import Collection
from fractions import Fraction
from itertools import count

from gen.model.dungeon import Key
from gen.model.index import Index
from gen.systems.walking import LAST_RESORT, Step, Walker

_BY_FORCE = 1e4  # below a last resort, and above any detour
_DETOUR = 3  # turns that an explorer would walk to spare a dig or a secret door
# Past these, trying every order of the keys is too slow. A state is a place and the keys held.
_MOST_KEYS, _MOST_STATES = 16, 5000


def _with_keys_in(index: Index, area: str, can_open: frozenset[str]) -> frozenset[str]:
    """The locks that can be opened after a visit. One key there may free another."""
    while found := {
        lock
        for key in index.keys_in[area]
        if not key.inside or key.inside in can_open
        for lock in key.opens
        if lock not in can_open
    }:
        can_open |= found
    return can_open


def _is_barred(step: Step, seen: Collection[str]) -> bool:
    """A party lifts every bar that it passes."""
    side = step.door.barred_from
    return step.door.state == "barred" and side != step.start.id and side not in seen


class _Party:
    """Walks at normal tempo, and picks up the keys in each area that it enters."""

    def __init__(self, walker: Walker) -> None:
        self.walker, self.index = walker, walker.index
        self.here = self.index.dungeon.entrance
        self.steps: list[Step] = []
        self.seen: set[str] = set()
        self.can_open: frozenset[str] = frozenset()
        self._arrive()

    def _arrive(self) -> None:
        self.seen.add(self.here)
        self.can_open = _with_keys_in(self.index, self.here, self.can_open)

    def follow(self, steps: list[Step]) -> None:
        for step in steps:
            self.steps.append(step)
            self.here = step.end.id
            self._arrive()

    def missing_lock(self, step: Step) -> str | None:
        lock = self.index.door_lock.get(step.door.id)
        return lock.id if lock and lock.id not in self.can_open else None

    def toll(self, step: Step) -> float:
        keyless = _BY_FORCE * bool(self.missing_lock(step))
        return self.walker.toll(step) + keyless + LAST_RESORT / 2 * _is_barred(step, self.seen)

    def go(self, target: str, chasing: tuple[str, ...] = ()) -> None:
        """Walk there, first fetching the key to each locked door on the way."""
        tried = set(chasing)
        while steps := self.walker.way(self.here, [target], "normal", self.seen, self.toll):
            held_up = next((i for i, s in enumerate(steps) if self.missing_lock(s)), len(steps))
            lock = self.missing_lock(steps[held_up]) if held_up < len(steps) else None
            key = self.index.key_for.get(lock or "")
            if not key or key.id in tried or len(chasing) > 50:
                return self.follow(steps)
            tried.add(key.id)
            self._fetch(key, (*chasing, key.id))
        return None

    def _fetch(self, key: Key, chasing: tuple[str, ...]) -> None:
        first = self.index.key_for.get(key.inside or "")
        if first and key.inside not in self.can_open and first.id not in chasing:
            self._fetch(first, (*chasing, first.id))
        self.go(key.area, chasing)
        self.can_open |= set(key.opens)


def _best_order(walker: Walker) -> list[Step]:
    """The quickest way to the goal by keys alone, whichever it fetches and in whatever order.

    It is empty if there is none, or if the level has too many keys to try every order.
    """
    index, tie = walker.index, count()
    useful = {lock.id for lock in index.door_lock.values()}
    useful |= {key.inside for key in index.dungeon.keys if key.inside}
    if sum(not useful.isdisjoint(key.opens) for key in index.dungeon.keys) > _MOST_KEYS:
        return []
    start = index.dungeon.entrance
    queue: list[tuple[Fraction, int, str, frozenset[str], frozenset[str], tuple[Step, ...]]]
    queue = [(Fraction(), next(tie), start, frozenset(), frozenset([start]), ())]
    done: set[tuple[str, frozenset[str]]] = set()
    while queue and len(done) < _MOST_STATES:
        turns, _, here, held, seen, steps = heapq.heappop(queue)
        if here == index.dungeon.goal:
            return list(steps)
        held = _with_keys_in(index, here, held) & useful
        if (here, held) in done:
            continue
        done.add((here, held))
        for door, there in index.exits[here]:
            step, lock = walker.steps[here, door.id], index.door_lock.get(door.id)
            if walker.toll(step) or _is_barred(step, seen) or (lock and lock.id not in held):
                continue
            cost = turns + walker.turns(here, door.id, "normal", there.id in seen)
            entry = cost, next(tie), there.id, held, seen | {there.id}, (*steps, step)
            heapq.heappush(queue, entry)
    return []


def to_the_goal(walker: Walker) -> tuple[list[Step], list[Step]]:
    """The way there, and the way back out."""
    party, dungeon = _Party(walker), walker.index.dungeon
    party.follow(_best_order(walker))
    party.go(dungeon.goal)  # If that did not get there: one locked door at a time.
    there, party.steps = party.steps, []
    party.go(dungeon.entrance)
    return there, party.steps


def everywhere(walker: Walker) -> list[Step]:
    """Always on to the nearest room not yet seen, as a party would go: short, but not the least."""
    party = _Party(walker)
    unseen = {room.id for room in walker.index.rooms} - party.seen

    def toll(step: Step) -> float:
        shut = bool(party.missing_lock(step)) + _is_barred(step, party.seen)
        return _BY_FORCE * shut + _DETOUR * bool(walker.toll(step))

    while unseen and (steps := walker.way(party.here, unseen, "normal", party.seen, toll)):
        party.follow(steps)
        unseen -= party.seen
    return party.steps
