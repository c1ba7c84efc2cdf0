"""The three walks that a sheet prices: to the goal with its keys, everywhere, and back out."""

from gen.model.dungeon import Key
from gen.systems.walking import LAST_RESORT, Step, Walker

_BY_FORCE = 1e4  # below a last resort, and above any detour


class _Party:
    """Walks at normal tempo, and picks up the keys in each area that it enters."""

    def __init__(self, walker: Walker) -> None:
        self.walker, self.index = walker, walker.index
        self.here = self.index.dungeon.entrance
        self.steps: list[Step] = []
        self.seen: set[str] = set()
        self.can_open: set[str] = set()
        self._arrive()

    def _arrive(self) -> None:
        self.seen.add(self.here)
        for key in sorted(self.index.keys_in[self.here], key=lambda key: bool(key.inside)):
            if not key.inside or key.inside in self.can_open:
                self.can_open.update(key.opens)

    def follow(self, steps: list[Step]) -> None:
        for step in steps:
            self.steps.append(step)
            self.here = step.end.id
            self._arrive()

    def missing_lock(self, step: Step) -> str | None:
        lock = self.index.door_lock.get(step.door.id)
        return lock.id if lock and lock.id not in self.can_open else None

    def is_barred(self, step: Step) -> bool:
        door = step.door
        return door.state == "barred" and door.barred_from not in (step.start.id, *self.seen)

    def toll(self, step: Step) -> float:
        keyless = _BY_FORCE * bool(self.missing_lock(step))
        return self.walker.toll(step) + keyless + LAST_RESORT / 2 * self.is_barred(step)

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
        self.can_open.update(key.opens)


def to_the_goal(walker: Walker) -> tuple[list[Step], list[Step]]:
    """The way there, and the way back out."""
    party, dungeon = _Party(walker), walker.index.dungeon
    party.go(dungeon.goal)
    there, party.steps = party.steps, []
    party.go(dungeon.entrance)
    return there, party.steps


def everywhere(walker: Walker) -> list[Step]:
    """Always on to the nearest room not yet seen, as a party would go: short, but not the least."""
    party = _Party(walker)
    unseen = {room.id for room in walker.index.rooms} - party.seen

    def toll(step: Step) -> float:
        return _BY_FORCE * (bool(party.missing_lock(step)) + party.is_barred(step)) + 3 * bool(
            walker.toll(step)
        )

    while unseen and (steps := walker.way(party.here, unseen, "normal", party.seen, toll)):
        party.follow(steps)
        unseen -= party.seen
    return party.steps
