"""Finds places in a room for its treasure, its keys, its items and its notes."""

import random
import re
from collections import Counter

from gen.model.budget import round_coins
from gen.model.description import add_sentence, drop_sentences
from gen.model.dungeon import Area, Faction, Key, Sentence, Treasure
from gen.model.index import Index
from gen.model.plot import Item
from gen.model.words import sentence
from gen.resources import wording
from gen.stocking.context import Stocking
from gen.stocking.treasure import roll_treasure

_PRIZE_SHARE = 0.7  # of the goal room's treasure
_SHORT_NAME = 5  # words; an item with a longer one is shown by what covers it


def hiding_place(stocking: Stocking, room: Area, *, for_a_note: bool = False) -> tuple[str, str]:
    """A fixture's id and the words for a place in it, the least used first."""
    holders = [feature for feature in room.features if feature.hide]
    if for_a_note:
        spoils = re.compile(wording("stocking")["spoils_a_note"])
        holders = [f for f in holders if f.kind != "water" and not spoils.search(f.hide)]
    if not holders:
        return "", stocking.request.stream("loose", room.id).choice(wording("stocking")["loose"])
    used = Counter(item.feature for item in room.treasure)
    used.update(key.feature for key in stocking.index.keys_in[room.id])
    used.update(clue.feature for clue in stocking.dungeon.clues if clue.area == room.id)
    feature = min(holders, key=lambda feature: used[feature.id])
    return feature.id, feature.hide


def stock_treasure(rng: random.Random, stocking: Stocking, room: Area, coins: int) -> None:
    """Replaces the room's treasure with some worth about that much, the prize among it."""
    story, room.treasure = stocking.index.story, noted_finds(room)
    coins = max(0, coins - sum(item.value for item in room.treasure))
    stand = next((feature for feature in room.features if feature.role == "goal"), None)
    if stand and story.prize and coins:
        value = round_coins(min(coins * _PRIZE_SHARE, stocking.budget.prize_coins))
        story.treasure = story.treasure or stocking.ids.in_room("V", room.number)
        prize = Treasure(id=story.treasure, name=story.prize, value=value, feature=stand.id)
        room.treasure.insert(0, prize)
        coins -= value
    add_treasure(rng, stocking, room, coins)


def noted_finds(room: Area) -> list[Treasure]:
    """Those that an imported map's notes put there, and that nothing moves."""
    return [item for item in room.treasure if item.feature in _own_to_the_map(room)]


def _own_to_the_map(room: Area) -> set[str]:
    return {feature.id for feature in room.features if feature.role == "plan"}


def add_treasure(
    rng: random.Random, stocking: Stocking, room: Area, coins: int, *, hoard: bool = False
) -> None:
    """Adds finds from the tables. With `hoard`, they are coin."""
    in_the_open = room.encounter is not None and not room.scene and not _container(room)
    items = roll_treasure(
        rng, stocking.request, stocking.dealer, coins, small=not in_the_open, hoard=hoard
    )
    feature, where = treasure_place(stocking, room)
    for item in items:
        item.id, item.feature, item.where = stocking.ids.in_room("V", room.number), feature, where
    room.treasure += items


def treasure_place(stocking: Stocking, room: Area) -> tuple[str, str]:
    """The feature that holds a room's treasure, if any does, and the words for where it is."""
    if container := _container(room):
        return container, ""
    if room.encounter and not room.scene:
        return "", wording("stocking")["stores" if _keeps_stores(stocking, room) else "hoard"]
    return hiding_place(stocking, room)


def _keeps_stores(stocking: Stocking, room: Area) -> bool:
    faction = stocking.index.factions.get(room.encounter.faction) if room.encounter else None
    return bool(faction and not faction.mute)


def _container(room: Area) -> str:
    return next((feature.id for feature in room.features if feature.role == "container"), "")


def hide_key(rng: random.Random, stocking: Stocking, room: Area, key: Key) -> None:
    dealer, encounter, words = stocking.dealer, room.encounter, wording("stocking")
    if key.feature in _own_to_the_map(room):
        return
    faction = stocking.index.factions.get(encounter.faction) if encounter else None
    own = [text for text in stocking.story_rows.key_reasons if not dealer.used[text]]
    key.feature, key.bearer = "", ""
    key.reason = dealer.deal(rng, own) if own else dealer.line(rng, "key-reasons")
    if box := next((f for f in room.features if key.inside and f.lock == key.inside), None):
        key.feature, key.where = box.id, words["inside"].format(name=box.name)
        key.reason = words["locked_away"]
    elif (
        encounter and faction and not faction.mute and _may_keep(stocking.index, room, faction, key)
    ):
        name = next(c.name for c in stocking.dungeon.creatures if c.id == encounter.creature)
        bearer = words["bearer_one" if encounter.count == 1 else "bearer_many"].format(name=name)
        if encounter.leader:
            bearer = faction.leader.name
        where, _, reason = dealer.line(rng, "key-bearers", bearer=bearer).partition(";")
        key.bearer, key.where, key.reason = encounter.id, where.strip(), reason.strip()
    else:
        key.feature, key.where = hiding_place(stocking, room)


def _may_keep(index: Index, room: Area, faction: Faction, key: Key) -> bool:
    """Whether they can walk from the room to its lock, and it opens no home but their own."""
    locked = {index.locks[id].on for id in key.opens if id in index.locks}
    doors = [index.doors[id] for id in locked if id in index.doors]
    sides = locked.union(*(door.between for door in doors))
    theirs = {r.id for r in index.rooms if r.faction not in ("", faction.id)} - {room.id}
    walk = index.passage.explore(starts=[room.id], avoid=theirs.union(index.door_lock)).areas
    if sides.isdisjoint(walk):
        return False
    outside = index.passage.explore(avoid=[door.id for door in doors]).areas
    reached = index.passage.explore().areas
    beyond = [r for r in index.rooms if r.id in reached and r.id not in outside]
    leader = index.people.get(faction.leader.person)
    if leader and any(r.id == leader.area for r in beyond):
        return True
    return all(r.faction == faction.id or not (r.faction or index.people_in[r.id]) for r in beyond)


def hide_items(stocking: Stocking, room: Area) -> None:
    """Finds a place for each item that lies on the room's floor, or in a fixture now gone.

    An ordinary room's description shows each of its items, or what hides it.
    """
    here, words = {feature.id for feature in room.features}, wording("stocking")
    for item in (item for item in stocking.dungeon.items if item.area == room.id):
        rng, sight = stocking.request.stream("hidden", item.id), ""
        if item.where == words["dropped"] or (item.feature and item.feature not in here):
            sight = _place_item(rng, stocking, room, item)
        is_loose = not (room.scene or item.bearer or item.inside)
        if is_loose and all(s.of != item.id for s in room.sentences):
            sight = sight or rng.choice(words["glimpsed"]).format(item=item.name)
            add_sentence(room, Sentence(kind="item", of=item.id, text=sentence(sight)))


def _place_item(rng: random.Random, stocking: Stocking, room: Area, item: Item) -> str:
    """Returns what shows of it. It may be of any size, so it goes in no fixture."""
    words, dealer = wording("stocking"), stocking.dealer
    solid = [f for f in room.features if f.kind in ("plain", "device") and f.role != "plan"]
    used = Counter(other.feature for other in stocking.dungeon.items if other is not item)
    by = min(solid, key=lambda feature: used[feature.id], default=None)
    thing = words["slots"]["fixture"].format(name=by.name) if by else words["rubbish"]
    # Those who hold the room would have taken what lay in view.
    if room.faction or len(item.name.split()) > _SHORT_NAME:
        line = dealer.line(rng, "stowed", thing=thing)
    else:
        line = dealer.deal(rng, words["in_view"]).format(item=item.name)
    drop_sentences(room, lambda sentence: sentence.of == item.id)
    sight, _, item.where = (part.strip() for part in line.rpartition(";"))
    item.feature = by.id if by and thing in line else ""
    return sight
