"""Stocks some rooms of a saved dungeon afresh, or retells a part of its story."""

import random

from gen.content.dealing import Dealer
from gen.model.description import drop_sentences
from gen.model.dungeon import Area, Dungeon
from gen.model.ids import Ids
from gen.model.index import Index
from gen.model.played import ids_in_use
from gen.model.plot import PLOT
from gen.model.request import Request
from gen.model.words import sentences
from gen.resources import wording
from gen.stocking.bestiary import Bestiary
from gen.stocking.clues import has_lost_its_place, lodge_clue
from gen.stocking.context import Stocking
from gen.stocking.dressing import dress_room
from gen.stocking.furnishing import clear_furniture
from gen.stocking.hiding import noted_finds
from gen.stocking.level import finish, living_creatures, set_level_slots, stock_room
from gen.stocking.part_rerolls import RoomPart, reroll_part
from gen.stocking.room_roles import STOCK_DIE, TREASURE_CHANCE, RoomRole
from gen.stocking.rumours import renew_rumours
from gen.stocking.scene_rerolls import recall_cast, reroll_scene
from gen.stocking.story_rerolls import StoryPart, reroll_story_part
from gen.stocking.story_rows import recall_story_rows
from gen.stocking.traces import supply_spare_parts


def reroll_rooms(
    dungeon: Dungeon,
    dealer: Dealer,
    ceiling_ft: int,
    rooms: list[Area],
    seed: str,
    only: RoomPart | None = None,
) -> None:
    """New contents for the rooms. Their locks, keys and clues stay, in new places within them."""
    request, spare, occasion = begin_again(dungeon, dealer, seed)
    for room in rooms:
        rng = request.stream(*occasion, room.id)
        stocking = resume_stocking(request, dungeon, dealer, ceiling_ft)
        post = room.encounter and room.encounter.faction
        if only:
            reroll_part(rng, stocking, room, only)
        elif room.scene:
            reroll_scene(rng, stocking, room)
        else:
            _reroll_ordinary(rng, request, dungeon, dealer, ceiling_ft, room, occasion)
        stocking = resume_stocking(request, dungeon, dealer, ceiling_ft)
        for clue in stocking.index.clues_in[room.id]:
            is_loose = clue.kind != "lore" or not (room.scene or clue.form == "trace")
            if is_loose and (not only or has_lost_its_place(stocking.index, clue, room)):
                lodge_clue(rng, stocking, stocking.index, clue, room)
        is_retaken = (post or "") != (room.encounter.faction if room.encounter else "")
        if only in (None, "furniture") or (is_retaken and room.dressing):
            dress_room(stocking, room)
        supply_spare_parts(stocking, [room] if dungeon.plot else [])
        renew_rumours(rng, Index(dungeon), dealer)
    finish(dungeon, spare)


def reroll_story(
    dungeon: Dungeon, dealer: Dealer, ceiling_ft: int, part: StoryPart, seed: str
) -> None:
    request, spare, occasion = begin_again(dungeon, dealer, seed)
    stocking = resume_stocking(request, dungeon, dealer, ceiling_ft)
    reroll_story_part(request.stream(*occasion, part), stocking, part, occasion)
    finish(dungeon, spare)


def begin_again(
    dungeon: Dungeon, dealer: Dealer, seed: str
) -> tuple[Request, set[str], tuple[object, ...]]:
    """The request, the GM's own spare creatures, and a name for this occasion's dice."""
    request = Request.of(dungeon)
    set_level_slots(request, dealer)
    dealer.used.update(_in_use(dungeon))
    dungeon.rerolls += 1
    spare = {creature.id for creature in dungeon.creatures} - living_creatures(dungeon)
    return request, spare, ("reroll", seed, dungeon.rerolls)


def _reroll_ordinary(
    rng: random.Random,
    request: Request,
    dungeon: Dungeon,
    dealer: Dealer,
    ceiling_ft: int,
    room: Area,
    occasion: tuple[object, ...],
) -> None:
    role = _new_role(rng, request, dungeon, room)
    _strip(dungeon, room)
    stock_room(resume_stocking(request, dungeon, dealer, ceiling_ft), room, role, *occasion)
    names = {other.name for other in dungeon.areas if other is not room}
    while room.name in names:
        room.name = dealer.fill(rng, dealer.distinct(dealer.use(room.purpose)))


def resume_stocking(
    request: Request, dungeon: Dungeon, dealer: Dealer, ceiling_ft: int
) -> Stocking:
    ids = Ids(ids_in_use(dungeon))
    bestiary = Bestiary(request, dealer, ids, dungeon.creatures)
    rows = recall_story_rows(dungeon, dealer)
    stocking = Stocking(request, dungeon, dealer, ids, bestiary, rows, ceiling_ft, is_resumed=True)
    stocking.cast = recall_cast(stocking, PLOT) if dungeon.plot else None
    return stocking


def _in_use(dungeon: Dungeon) -> list[str]:
    """What the dealer would have counted in making this dungeon."""
    used = [trap.name for trap in dungeon.traps] + [kind.name for kind in dungeon.creatures]
    used += [text for clue in dungeon.clues for text in (clue.text, clue.medium)]
    used += [key.reason for key in dungeon.keys]
    for room in dungeon.rooms:
        used += [room.purpose, *sentences(room.description)]
        used += [feature.name for feature in room.features] + [item.name for item in room.treasure]
        used += [room.encounter.doing, room.encounter.want] if room.encounter else []
    return used


def _new_role(rng: random.Random, request: Request, dungeon: Dungeon, room: Area) -> RoomRole:
    """One that keeps what the story and the level's promises rest on."""
    coins = sum(item.value for item in room.treasure)
    if room.encounter and room.encounter.leader:
        return RoomRole("monster", coins, leader=True, manned=True)
    faces = [face for face in STOCK_DIE if face != "special" or not coins]
    peopled = any(person.area == room.id for person in dungeon.people)
    stock = rng.choice([face for face in faces if face != "monster" or not peopled])
    if dungeon.traps and all(trap.area == room.id for trap in dungeon.traps):
        stock = "trap"
    if not coins and rng.random() < TREASURE_CHANCE[stock]:
        coins = request.budget.room_coins
    return RoomRole(stock, coins, manned=bool(room.faction))


def _strip(dungeon: Dungeon, room: Area) -> None:
    dungeon.traps = [trap for trap in dungeon.traps if trap.area != room.id]
    # The parts for a device go with it, and the trace of a scene stays.
    gone = {feature.id for feature in room.features if feature.role != "plan"}
    parts = {item.id for item in dungeon.items if item.answers and gone.issuperset(item.answers)}
    dungeon.items = [item for item in dungeon.items if item.id not in parts]
    for other in dungeon.rooms:
        drop_sentences(other, lambda sentence: sentence.of in parts)
    staying = {thing.id for things in (dungeon.clues, dungeon.people) for thing in things}
    staying |= {item.id for item in dungeon.items}
    staying |= {room.id, *(feature.id for feature in room.features)} - gone
    room.sentences = [sentence for sentence in room.sentences if sentence.of in staying]
    room.description = " ".join(sentence.text for sentence in room.sentences)
    room.encounter, room.treasure = None, noted_finds(room)
    for item in (item for item in dungeon.items if item.area == room.id and item.feature):
        item.feature, item.where = "", wording("stocking")["dropped"]
    clear_furniture(room)
