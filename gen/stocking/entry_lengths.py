"""Keeps the entries of ordinary rooms short, and adds nothing to a scene that is full."""

from collections import Counter

from gen.content.rows import TreasureRow
from gen.model.budget import round_coins
from gen.model.description import drop_sentences
from gen.model.dungeon import Area, Dungeon, Encounter, Feature, Sentence, Treasure
from gen.model.lines import Line, lines_of
from gen.model.plot import Change, Person
from gen.resources import wording
from gen.stocking.context import Stocking
from gen.stocking.furnishing import leave_out_details
from gen.stocking.hiding import noted_finds

QUIET_ENTRY, SHORT_ENTRY, BUSY_ENTRY = 58, 70, 80  # words; a quiet one has room for a trace
FULL_SCENE = 173  # The sheet may print 180, and these counts may fall short by the difference.
_LONG_SCENE, _LONG_ROOM = 140, 90  # The second is for an ordinary room that the plot wrote.
# What the sheet adds to the saved text of each, in labels, figures and room numbers.
_ADDED = {
    "trap": 14,
    "encounter": 6,
    "key": 10,
    "lock": 10,
    "clue": 12,
    "trace": 3,
    "change": 9,
    "person": 7,
    "fighter": 7,
    "answer": 5,
    "mechanism": 12,
    "need": 6,
    "item": 1,
    "treasure": 3,
    "depth": 4,
}
_NOT_IN_AN_ENTRY = ("hint", "hide", "noisy")


def words_by_area(stocking: Stocking) -> Counter[str]:
    """About how long each area's entry in the key is, without its exits or a climax."""
    dungeon, index, words = stocking.dungeon, stocking.index, Counter[str]()
    climax = dungeon.goal if dungeon.plot else ""
    for line in lines_of(dungeon):
        if _is_in_an_entry(line, climax):
            words[line.area] += len(line.text.split())
    for change in (change for mechanism in dungeon.mechanisms for change in mechanism.changes):
        if change.target not in index.doors and (home := index.homes.get(change.target)):
            words[home.id] += len(f"{change.before} {change.after}".split()) + _ADDED["change"]
    looks = {creature.id: creature.look for creature in dungeon.creatures}
    for area in dungeon.areas:
        if area.encounter and area.id != climax:
            words[area.id] += len(looks[area.encounter.creature].split())
    for kind, areas in _labelled(dungeon, climax).items():
        for id in areas:
            words[id] += _ADDED[kind]
    return words


def _labelled(dungeon: Dungeon, climax: str) -> dict[str, list[str]]:
    """For each kind of thing that the sheet adds words to, the area of each such thing."""
    people = [p for p in dungeon.people if not (p.area == climax and p.fights)]
    answered = {id for item in dungeon.items for id in item.answers}
    needed = {id for mechanism in dungeon.mechanisms for id in mechanism.needs}
    return {
        "trap": [trap.area for trap in dungeon.traps],
        "encounter": [area.id for area in dungeon.areas if area.encounter and area.id != climax],
        "key": [key.area for key in dungeon.keys],
        "lock": [lock.on for lock in dungeon.locks],
        "clue": [clue.area for clue in dungeon.clues if clue.kind != "lore"],
        "trace": [clue.area for clue in dungeon.clues if clue.kind == "lore"],
        "person": [person.area for person in people],
        "fighter": [person.area for person in people if person.fights],
        "answer": [person.area for person in people if person.id in answered],
        "mechanism": [mechanism.area for mechanism in dungeon.mechanisms],
        "need": [item.area for item in dungeon.items if item.id in needed]
        + [mechanism.area for mechanism in dungeon.mechanisms for _ in mechanism.needs],
        "item": [item.area for item in dungeon.items],
        "treasure": [area.id for area in dungeon.areas for _ in area.treasure],
        "depth": [area.id for area in dungeon.areas for f in area.features if f.feet],
    }


def _is_in_an_entry(line: Line, climax: str) -> bool:
    record = line.record
    if line.field in _NOT_IN_AN_ENTRY or isinstance(record, Sentence | Change):
        return False
    if line.area != climax:
        return True
    if isinstance(record, Encounter):
        return line.field == "doing"
    return not (isinstance(record, Person) and record.fights)


def needed_words(stocking: Stocking) -> Counter[str]:
    """The same, less what an ordinary room would give up to make way for something of use."""
    words = words_by_area(stocking)
    for room in (room for room in stocking.dungeon.rooms if not room.scene):
        words[room.id] -= sum(len(s.text.split()) for s in _scenery(stocking, room))
        words[room.id] -= _details(_mere_fixtures(stocking, room))
    return words


def _scenery(stocking: Stocking, room: Area) -> list[Sentence]:
    """The sentences that an ordinary room can do without, the least missed first."""
    own = stocking.dealer.own_names
    clues = {clue.id for clue in stocking.dungeon.clues if clue.area == room.id}
    signs = [s for s in room.sentences if s.kind == "trace" and s.of not in clues]
    spare = [] if own("factions") or own("calamities") else signs
    is_written = room.of_plot or room.purpose in own("rooms")
    if any(s.kind == "sight" for s in room.sentences) and not is_written:
        spare += [s for s in room.sentences if s.kind == "opening"]
    return spare + [s for s in room.sentences if s.kind == "dressing"]


def _mere_fixtures(stocking: Stocking, room: Area) -> list[Feature]:
    """Those whose details neither the plot nor the GM wrote, and that nothing else answers."""
    if room.of_plot or not stocking.dungeon.plot:
        return []
    fixtures = [f for f in room.features if f.role == "fixture" and f.kind != "device"]
    return [feature for feature in fixtures if feature.name not in stocking.own_fixtures]


def trim_entries(stocking: Stocking) -> None:
    """A long entry loses what is least use: why its key is there, its scenery, mere details."""
    words, dungeon = words_by_area(stocking), stocking.dungeon
    if not stocking.dealer.own_names("key-reasons"):
        for key in (key for key in dungeon.keys if not key.inside):
            is_scene = stocking.index.areas[key.area].scene
            # Why someone carries it tells how to get it from them.
            most = _LONG_SCENE if is_scene else BUSY_ENTRY if key.bearer else SHORT_ENTRY
            if words[key.area] > most:
                words[key.area] -= len(key.reason.split())
                key.reason = ""
    for room in dungeon.rooms:
        if room.scene:
            _trim_scene(stocking, room, words[room.id])
        elif words[room.id] > SHORT_ENTRY:
            _trim_ordinary(stocking, room, words[room.id])


def _trim_scene(stocking: Stocking, room: Area, words: int) -> None:
    if words > _LONG_SCENE:
        words -= _drop(room, [s for s in room.sentences if s.kind == "dressing"], words)
    hoards = {row.name for row in stocking.dealer.rows("treasure-hoards", TreasureRow)}
    boxes = {feature.id for feature in room.features if feature.lock}
    loose = [t for t in room.treasure if t.name in hoards and t.feature not in boxes]
    for hoard in (hoard for hoard in loose if words > FULL_SCENE):
        words -= len(hoard.where.split())
        hoard.feature, hoard.where = "", wording("stocking")["near_at_hand"]
        words += len(hoard.where.split())
    if words > FULL_SCENE:
        _merge_finds(stocking, room, loose)


def _trim_ordinary(stocking: Stocking, room: Area, words: int) -> None:
    words -= _drop(room, _scenery(stocking, room), words - SHORT_ENTRY)
    if room.of_plot and any(sentence.kind == "sight" for sentence in room.sentences):
        words -= _drop(room, [s for s in room.sentences if s.kind == "opening"], words - _LONG_ROOM)
    if words > SHORT_ENTRY:
        before = _details(room.features)
        leave_out_details(stocking, room)
        words -= before - _details(room.features)
    if words > BUSY_ENTRY:
        for feature in _mere_fixtures(stocking, room):
            feature.text = ""
        dealt = [t for t in room.treasure if not t.fixed and t not in noted_finds(room)]
        _merge_finds(stocking, room, sorted(dealt, key=lambda t: (not t.power, -t.value))[1:])


def _details(features: list[Feature]) -> int:
    return sum(len(feature.text.split()) for feature in features)


def _drop(room: Area, spare: list[Sentence], wanted: int) -> int:
    """Drops them in turn until so many words are saved, and returns how many were."""
    saved = 0
    for sentence in spare:
        if saved < wanted:
            drop_sentences(room, sentence.__eq__)
            saved += len(sentence.text.split())
    return saved


def _merge_finds(stocking: Stocking, room: Area, spare: list[Treasure]) -> None:
    """Takes them away. Their worth goes to the room's best find that is not the prize."""
    room.treasure = [item for item in room.treasure if item not in spare]
    kept = [t for t in room.treasure if t.id != stocking.index.story.treasure and not t.fixed]
    if spare and kept:
        best = max(kept, key=lambda item: item.value)
        best.value = round_coins(best.value + sum(item.value for item in spare))
