"""Makes rooms point at keys, traps and secrets: by a trace, a word, a note or a carving."""

import random
import re
from collections import Counter
from collections.abc import Collection, Mapping

from gen.content.dealing import Dealer, prefer
from gen.content.rows import ClueRow, Fixture
from gen.model.clues import SLOTS, subject_area
from gen.model.dungeon import Area, Clue, ClueKind, Key, if_given
from gen.model.index import Index
from gen.model.passage import PLAIN, THOROUGH
from gen.model.wayfinding import points_true
from gen.stocking.context import Stocking
from gen.stocking.entry_lengths import BUSY_ENTRY, FULL_SCENE, needed_words
from gen.stocking.fixtures import FixturePlacer
from gen.stocking.hiding import hiding_place

_ROOMS_PER_SET = 22  # rooms for each clue of a kind other than keys'
_ROOMS_PER_KIND = 19
_NEAR = 5
_TALKERS = (None, "person", "fey", "giant", "fiend")
_CLUE_WORDS = 35  # what a clue adds to an entry
_ROOM_FOR_A_CLUE = 64  # words, beyond which a room takes only a clue to a key
_BRIEF_WORDING = 14  # words, for a room that has something else to tell
_CARVED_AMONG = 3  # a room with so many features has no wall to spare
# How likely each voice is, where it is possible.
_VOICES = {"trace": 3, "told": 8, "note": 1, "inscription": 1.5}


def clue_subjects(index: Index) -> dict[ClueKind, list[str]]:
    """The ids of all that a clue of each kind could be about. A plot points at its own scenes."""
    dungeon, seen = index.dungeon, index.passage.in_plain_sight()
    secret_sides = ((door, index.homes[door.id]) for door in dungeon.doors if door.kind == "secret")
    ordinary = [room for room in index.rooms if not room.scene]
    lairs = prefer(
        [room for room in ordinary if room.encounter and not room.faction],
        lambda room: room.encounter and room.encounter.fearsome,
    )
    # A Cracked lock takes any first action, so a hint of that would be wasted.
    locks = {lock.type: lock for lock in dungeon.locks if lock.modifier != "Cracked"}
    traps = [trap for trap in dungeon.traps if index.areas[trap.area].kind == "room"]
    traps = [trap for trap in traps if not index.areas[trap.area].scene]
    # A mere container's key is a lucky find.
    needed = {lock.id for lock in index.door_lock.values()} | {key.inside for key in dungeon.keys}
    dealt = [faction for faction in index.story.factions if faction.row or not dungeon.plot]
    return {
        "lock": [lock.id for lock in locks.values()],
        "trap": [trap.id for trap in traps if if_given(trap.trigger) and if_given(trap.bypass)],
        "secret": [
            door.id for door, side in secret_sides if side.kind == "room" and side.id in seen
        ],
        "weakness": [f.id for f in dealt if index.weakness_of(f)],
        "goal": [dungeon.goal] if index.story.prize and not dungeon.plot else [],
        "lair": [room.id for room in lairs],
        "treasure": [
            r.id for r in ordinary if r.treasure and not r.encounter and r.id != dungeon.goal
        ],
        "key": [
            key.id for key in dungeon.keys if not dungeon.plot or needed.intersection(key.opens)
        ],
    }


def point_at_keys(stocking: Stocking) -> None:
    """A clue to each key that matters, in a room that a party meets first, if there is one."""
    rng, index = stocking.request.stream("key clues"), Index(stocking.dungeon)
    words, depth = needed_words(stocking), index.rooms_apart(index.dungeon.entrance)
    hosts = _hosts(index)
    for about in clue_subjects(index)["key"]:
        rooms = [r for r in hosts if not r.scene or words[r.id] + _CLUE_WORDS <= FULL_SCENE]
        rooms = _met_first(index, rooms, index.keys[about], depth)
        if index.keys[about].bearer:  # Only the living know who wears it today.
            rooms = [room for room in rooms if _has_talkers(index, room)]
        if rooms := [r for r in rooms if not r.scene or _has_talkers(index, r)] or rooms:
            clue = Clue(id="N", kind="key", text="", about=about)
            _add_clue(rng, stocking, index, clue, rooms, words)


def scatter_clues(stocking: Stocking) -> None:
    """A few clues to other things, each in an ordinary room that has words to spare."""
    rng, index = stocking.request.stream("clues"), Index(stocking.dungeon)
    subjects, rooms, words = clue_subjects(index), len(index.rooms), needed_words(stocking)
    order, plain = index.passage.explore(THOROUGH).areas, _reached(index)
    hosts = [room for room in _hosts(index) if not room.scene]
    kinds: list[ClueKind] = ["secret", "weakness", "lock", "trap", "treasure", "lair"]
    given = set[ClueKind]()
    for kind in (kind for kind in kinds if len(given) < rooms // _ROOMS_PER_KIND):
        number = min(len(subjects[kind]), max(1, rooms // _ROOMS_PER_SET))
        for about in rng.sample(subjects[kind], number):
            clue = Clue(id="N", kind=kind, text="", about=about)
            subject = _subject(index, clue)
            rank = plain if subject.id in plain else order
            before = [room for room in hosts if rank[room.id] < rank[subject.id]]
            if quiet := [room for room in before if words[room.id] <= _ROOM_FOR_A_CLUE]:
                _add_clue(rng, stocking, index, clue, quiet, words)
                given.add(kind)


def _reached(index: Index, avoid: Collection[str] = ()) -> dict[str, int]:
    brief = index.dungeon.brief
    return index.passage.explore(THOROUGH if brief and brief.imported else PLAIN, avoid=avoid).areas


def _hosts(index: Index) -> list[Area]:
    reached = _reached(index)
    return [room for room in index.rooms if room.id in reached and room.id != index.dungeon.goal]


def _add_clue(
    rng: random.Random,
    stocking: Stocking,
    index: Index,
    clue: Clue,
    rooms: list[Area],
    words: Counter[str],
) -> None:
    room = _host(rng, index, rooms, _subject(index, clue), words)
    words[room.id] += _CLUE_WORDS
    clue.id = stocking.ids.numbered("N")
    lodge_clue(rng, stocking, index, clue, room)
    index.dungeon.clues.append(clue)


def _met_first(index: Index, rooms: list[Area], key: Key, depth: Mapping[str, int]) -> list[Area]:
    """Those that are no farther in than the key, and lie beyond neither it nor its locks."""
    doors = [index.locks[id].on for id in key.opens if index.locks[id].on in index.doors]
    without = _reached(index, [key.area, *doors])
    free = [room for room in rooms if room.id in without and room.id != key.area]
    return [room for room in free if depth[room.id] <= depth[key.area]]


def _subject(index: Index, clue: Clue) -> Area:
    """The area that a party must be told of before it gets there."""
    if lock := index.locks.get(clue.about):
        return index.homes[lock.on]
    if faction := index.factions.get(clue.about):
        return index.homes.get(faction.leader.person) or index.areas[index.dungeon.goal]
    return subject_area(index, clue) or index.areas[index.dungeon.goal]


def _host(
    rng: random.Random, index: Index, rooms: list[Area], subject: Area, words: Counter[str]
) -> Area:
    """The one near the subject that has least else in it."""
    near = index.rooms_apart(subject.id, _NEAR)
    has_one = {clue.area for clue in index.dungeon.clues if not clue.name}
    fitting = prefer(
        rooms,
        lambda room: room.id not in has_one,
        lambda room: room.id in near,
        lambda room: room.scene or words[room.id] <= BUSY_ENTRY,
        lambda room: not room.scene or _has_talkers(index, room),
        lambda room: _has_talkers(index, room) or points_true(index, room, subject),
        lambda room: not (room.encounter and room.encounter.fearsome),
    )
    return min(fitting, key=lambda room: words[room.id] + rng.uniform(0, _CLUE_WORDS))


def lodge_clue(
    rng: random.Random, stocking: Stocking, index: Index, clue: Clue, room: Area
) -> None:
    """Chooses how the room gives the clue away, and words it."""
    dealer = stocking.dealer
    written = {row.voice for row in dealer.rows("clues", ClueRow) if row.kind == clue.kind}
    voices = [v for v in _VOICES if v in written and _is_possible(index, clue, room, v)] or ["note"]
    is_worn = clue.about in index.keys and index.keys[clue.about].bearer
    voices = ["told"] if (room.scene or is_worn) and "told" in voices else voices
    voice = rng.choices(voices, [_VOICES[voice] for voice in voices])[0]
    clue.area, clue.feature, clue.where, clue.medium, clue.form = room.id, "", "", "", "words"
    if voice == "inscription":
        rows = dealer.ranked(rng, dealer.rows("inscriptions", Fixture))
        carving = FixturePlacer(rng, stocking, room).add(rows)
        voice, clue.feature = ("inscription", carving.id) if carving else ("note", "")
    if voice == "note":
        clue.feature, clue.where = hiding_place(stocking, room, for_a_note=True)
        clue.medium = dealer.line(rng, "notes")
    elif voice != "inscription":
        clue.form = "trace" if voice == "trace" else "told"
    brief = room.stock != "empty" and not dealer.own_names("clues")
    clue.text = clue_wording(rng, dealer, clue.kind, voice, brief=brief) or clue.text


def has_lost_its_place(index: Index, clue: Clue, room: Area) -> bool:
    """Whether whoever told it, or whatever held it, has gone from the room."""
    if clue.form == "told":
        return not _is_possible(index, clue, room, "told")
    return bool(clue.feature) and all(feature.id != clue.feature for feature in room.features)


def _has_talkers(index: Index, room: Area) -> bool:
    """A faction's rank and file. A named person has words of their own, and no others."""
    faction = index.factions.get(room.encounter.faction) if room.encounter else None
    kind = index.creatures.get(faction.creature) if faction else None
    return bool(faction and not faction.mute and (not kind or kind.kind in _TALKERS))


def _is_possible(index: Index, clue: Clue, room: Area, voice: str) -> bool:
    key = index.keys.get(clue.about)
    if voice == "told":
        return _has_talkers(index, room) and bool(
            room.encounter and room.encounter.faction != clue.about
        )
    if voice == "trace":
        subject = subject_area(index, clue)
        return not (key and key.bearer) and (not subject or points_true(index, room, subject))
    if voice == "inscription":  # Only what is as old as the walls can be carved in them.
        trap = index.traps.get(clue.about)
        is_old = trap.nature == "magical" if trap else clue.kind in ("lock", "secret", "goal")
        return is_old and not room.scene and len(room.features) < _CARVED_AMONG
    return True


def clue_wording(
    rng: random.Random, dealer: Dealer, kind: ClueKind, voice: str, *, brief: bool = False
) -> str:
    rows = [row for row in dealer.rows("clues", ClueRow) if row.kind == kind]
    if not rows:
        return ""
    fitting = prefer(
        rows,
        lambda row: row.voice == voice,
        lambda row: not dealer.used[row.text],
        lambda row: not brief or len(row.text.split()) <= _BRIEF_WORDING,
    )
    text = dealer.deal(rng, fitting).text
    # The clue's own slots wait until it is printed.
    return re.sub(
        r"\{([^{}]+)\}",
        lambda slot: slot[0] if slot[1].lower() in SLOTS[kind] else dealer.fill(rng, slot[0]),
        text,
    )
