"""Populates one room: who is there, the trace that they leave, and the light that they keep."""

import random
from typing import get_args

from gen.model.budget import A_POST, Fight
from gen.model.description import add_sentence, drop_sentences
from gen.model.dungeon import Area, Creature, Encounter, Faction, Light, Sentence
from gen.model.mentions import Names
from gen.model.wayfinding import way_words
from gen.resources import wording
from gen.stocking.bestiary import floor_taken, floor_to_spare
from gen.stocking.context import Stocking
from gen.stocking.lairs import settle_lair
from gen.stocking.room_roles import RoomRole, is_vault

# The chance of a trace in an empty room, and in a faction's room that it does not man.
_TRACE_IF_EMPTY, _TRACE_IF_HELD = 0.5, 0.5
_TRACES_RECUR_FROM = 31  # rooms
_EASY_TO_RUN = 6  # creatures; a group is bigger only if it must be
_SQUEEZE = 2.5  # the longest creature that gets through a door, in widths of the door


def populate(rng: random.Random, stocking: Stocking, room: Area, role: RoomRole) -> None:
    """Replaces the room's occupants, and leaves its furniture as it is."""
    room.encounter = _encounter(rng, stocking, room, role) if role.stock == "monster" else None
    clues = {clue.id for clue in stocking.dungeon.clues}
    drop_sentences(room, lambda sentence: sentence.kind == "trace" and sentence.of not in clues)
    add_sentence(room, _trace(rng, stocking, room, role))


def _encounter(rng: random.Random, stocking: Stocking, room: Area, role: RoomRole) -> Encounter:
    dealer, bestiary = stocking.dealer, stocking.bestiary
    if role.manned and (faction := stocking.index.factions.get(room.faction)):
        return _post(rng, stocking, room, faction, leader=role.leader)
    own = [] if stocking.is_shut_away(room) else stocking.story_rows.lairs
    fearsome = bestiary.wild(rng, room, own, fearsome=True) if role.fearsome else None
    row = fearsome or bestiary.wild(rng, room, own, fearsome=False) or bestiary.smallest()
    creature = _creature(stocking, bestiary.enrol(row))
    room.encounter = Encounter(
        id=stocking.ids.in_room("E", room.number),
        creature=creature.id,
        count=group_size(stocking, room, creature, "fearsome" if fearsome else "usual"),
        doing=dealer.say(rng, row.doing),
        want=dealer.say(rng, row.wants),
        fearsome=bool(fearsome),
        shut_in=why_shut_in(rng, stocking, room, creature),
    )
    # One that never leaves has a line on what it lives on, and that is all that it wants.
    is_penned = room.encounter.shut_in and creature.kind == "beast" and stocking.is_shut_away(room)
    if is_penned and stocking.dungeon.plot:
        room.encounter.want = ""
    if not _has_a_story(stocking, creature):
        settle_lair(rng, stocking, room, creature)
    return room.encounter


def _post(
    rng: random.Random, stocking: Stocking, room: Area, faction: Faction, *, leader: bool
) -> Encounter:
    """A faction with no rank and file, in its record or the tables, has its leader's kind."""
    dealer, bestiary = stocking.dealer, stocking.bestiary
    row, kind = stocking.story_rows.factions.get(faction.id), faction.creature
    if not kind:
        kind = (
            bestiary.enrol(bestiary.follower(rng, row.family)) if row else faction.leader.creature
        )
    unlisted = faction.leader.creature if leader and not faction.leader.person else ""
    posts = [t for t in posts_for(room, faction) if not row or not dealer.used[t]]
    is_scripted = faction.posts and faction.row not in dealer.own_names("factions")
    plot = stocking.story_rows.plot
    if not posts and is_scripted and plot and any(band.roaming for band in plot.faction):
        posts = [text for text in _creature(stocking, kind).roaming if not dealer.used[text]]
    doing = dealer.deal(rng, posts) if posts else dealer.say(rng, row.doing if row else [])
    return Encounter(
        id=stocking.ids.in_room("E", room.number),
        creature=kind,
        count=group_size(stocking, room, _creature(stocking, kind), "usual", unlisted, post=True),
        doing=seen_from(stocking, room, doing),
        want=dealer.say(rng, row.needs) if row and not (leader or is_scripted) else "",
        faction=faction.id,
        leader=leader,
    )


def posts_for(room: Area, faction: Faction) -> list[str]:
    """What its groups may be doing there: anything but heading for that very room."""
    here = _rooms_by_name([room])
    return [text for text in faction.posts if not any(here.within(text))]


def seen_from(stocking: Stocking, room: Area, post: str) -> str:
    """A faction's posts name rooms. In any one room, the players see the exit that leads there."""
    names = _rooms_by_name(stocking.index.rooms)
    for start, name in reversed(list(names.within(post))):
        way = way_words(stocking.index, room, names[name])
        post = post[:start] + way + post[start + len(name) :]
    return post


def _rooms_by_name(rooms: list[Area]) -> Names[Area]:
    named = wording("stocking")["slots"]["room"]
    return Names({named.format(number=room.number): room for room in rooms})


def _creature(stocking: Stocking, id: str) -> Creature:
    return next(creature for creature in stocking.dungeon.creatures if creature.id == id)


def group_size(
    stocking: Stocking,
    room: Area,
    creature: Creature,
    fight: Fight,
    leader: str = "",
    *,
    post: bool = False,
) -> int:
    """Enough for the fight, with whoever else there joins it, as far as the floor allows.

    `leader` is the creature of a leader who is not among the people. A faction's `post` is
    of two or three at least, if the fight can bear it.
    """
    kinds = [p.creature for p in stocking.index.people_in[room.id] if p.fights and p.creature]
    others = [_creature(stocking, kind) for kind in filter(None, [*kinds, leader])]
    floor = floor_to_spare(room) - sum(floor_taken(kind.length_ft) for kind in others)
    joining, room_for = [kind.hit_dice for kind in others], floor / floor_taken(creature.length_ft)
    fewest = A_POST if post else 1
    fitting = stocking.budget.best_counts(creature.hit_dice, fight, joining, room_for, fewest)
    fitting = [count for count in fitting if not post or count > A_POST] or fitting
    rng = stocking.request.stream("count", room.id, stocking.dungeon.rerolls)
    return rng.choice([count for count in fitting if count <= _EASY_TO_RUN] or fitting[:1])


def why_shut_in(rng: random.Random, stocking: Stocking, room: Area, creature: Creature) -> str:
    """A sentence for creatures that cannot leave by the doors; nothing for those that can."""
    index, dealer = stocking.index, stocking.dealer
    widest = max((door.width_ft for door, _ in index.exits[room.id]), default=0)
    too_big = creature.length_ft > _SQUEEZE * widest
    if not too_big and room.id in index.open_ground:
        return ""
    # The tables' reasons are those of an animal, with no story of its own.
    has_a_story = _has_a_story(stocking, creature)
    is_animal = creature.kind in ("beast", None) and not (room.scene or has_a_story)
    words = wording("stocking")
    if too_big:
        return dealer.line(rng, "too-big") if is_animal else str(words["too_big"])
    if room.scene:  # Those who belong here have their ways, as the sheet says of them all.
        return ""
    if is_vault(index, room):
        return dealer.line(rng, "bolt-holes") if is_animal else str(words["shut_in"])
    return "" if has_a_story else str(words["kept_back"])


def _has_a_story(stocking: Stocking, creature: Creature) -> bool:
    plot = stocking.story_rows.plot
    return bool(plot and any(beast.name == creature.name for beast in plot.creature))


def _trace(rng: random.Random, stocking: Stocking, room: Area, role: RoomRole) -> Sentence:
    """Of whoever holds the room now, or of what went wrong long ago."""
    dealer, holder = stocking.dealer, stocking.story_rows.factions.get(room.faction)
    calamity = stocking.story_rows.calamity if stocking.index.story.calamity else None
    source, chance = holder or calamity, 0.0
    if role.stock == "empty":
        chance = _TRACE_IF_EMPTY
    elif room.faction and not role.manned:
        chance = _TRACE_IF_HELD
    signs = source.signs if source and rng.random() < chance else []
    if len(stocking.index.rooms) < _TRACES_RECUR_FROM:
        signs = [sign for sign in signs if not dealer.used[sign]]
    return Sentence(kind="trace", of=room.faction if holder else "", text=dealer.say(rng, signs))


def set_light(stocking: Stocking, room: Area, least: Light = "dark") -> None:
    """The brightest that its fixtures give or, unless it is a scene, its occupants keep."""
    lights = [least, stocking.request.map_story.light or "dark"]
    lights += [feature.light for feature in room.features]
    if (encounter := room.encounter) and not room.scene:
        leader = stocking.index.factions[encounter.faction].leader if encounter.leader else None
        present = encounter.creature, leader and leader.creature
        lights += [kind.light for kind in stocking.dungeon.creatures if kind.id in present]
    room.light = max(lights, key=get_args(Light).index)
