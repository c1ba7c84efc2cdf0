"""The stocking stage: a gated plan in, and a dungeon out."""

import random
from collections.abc import Iterable, Mapping

from gen.content.dealing import Dealer
from gen.content.outline import BoundPart, Outline
from gen.content.scripts import SetPiece
from gen.model.clues import word_clue
from gen.model.dungeon import FORMAT, Area, Dungeon, Key, Pattern, Story, everything
from gen.model.floor_plan import GatedPlan, ImportedMap
from gen.model.ids import Ids
from gen.model.index import Index
from gen.model.mentions import find_mentions, named_in_scripts
from gen.model.request import Request
from gen.model.words import sentence
from gen.resources import wording
from gen.stocking import story as telling
from gen.stocking.bestiary import Bestiary
from gen.stocking.campaign_thread import approach, descent, threads_people, weave_thread
from gen.stocking.cast import Cast, ScriptDealer
from gen.stocking.chiefs import rank_bosses, rank_leader
from gen.stocking.clues import point_at_keys, scatter_clues
from gen.stocking.conditions import show_condition
from gen.stocking.context import Stocking
from gen.stocking.crowded_keys import move_keys_from_full_scenes
from gen.stocking.dressing import dress_level
from gen.stocking.entry_lengths import trim_entries
from gen.stocking.factions import add_outsiders, count_members_abroad
from gen.stocking.furnishing import clear_furniture, furnish, words_promised
from gen.stocking.hiding import hide_items, hide_key, stock_treasure
from gen.stocking.imported.contents import NotedContents
from gen.stocking.imported.site import tell_of_the_site
from gen.stocking.naming import name_cast
from gen.stocking.people import add_cast
from gen.stocking.populating import populate, set_light
from gen.stocking.room_roles import RoomRole, assign_roles
from gen.stocking.rumours import spread_rumours
from gen.stocking.scenes import furnish_scene, populate_scene, scene_stock, stock_scene_treasure
from gen.stocking.secrets import secrets
from gen.stocking.story_rows import deal_story_rows
from gen.stocking.targets import describe_target
from gen.stocking.terrain import lay_courses, set_heights, tell_courses
from gen.stocking.territory import release_bare_ground
from gen.stocking.traces import leave_traces, supply_spare_parts
from gen.stocking.traps import set_trap
from gen.stocking.treasure import make_up_for_magic

_ROOMS_PER_CORRIDOR_TRAP = 35
_BY_CHANCE = 0.8  # of a trap, added before rounding down
_SHORTEST_TRAPPED_CORRIDOR = 4  # cells


def stock_level(
    request: Request,
    outline: Outline,
    plan: GatedPlan,
    bound: list[BoundPart],
    dealer: Dealer,
    book: Mapping[str, Pattern],
    ceiling_ft: int,
    source: ImportedMap | None = None,
) -> Dungeon:
    """`source` is the map that the plan came from, if it was imported."""
    set_level_slots(request, dealer)
    dungeon = _unstocked(request, plan, dealer, book, outline, source)
    ids = Ids(thing.id for thing in everything(dungeon))
    bestiary = Bestiary(request, dealer, ids, dungeon.creatures)
    rows = deal_story_rows(request, dealer, outline.plot)
    stocking = Stocking(request, dungeon, dealer, ids, bestiary, rows, ceiling_ft)
    for each in bound:
        for room in (stocking.index.areas[id] for id in each.rooms.values()):
            room.scene = room.scene or each.part.owner
    noted = NotedContents(stocking, source) if source else None
    casts = _tell(stocking, outline, bound, source, keep_title=bool(request.wishes.title))
    roles = _stage_scenes(stocking, casts, noted)
    areas = stocking.index.areas
    stocking.lairs = {id for id, role in roles.items() if role.is_lair and not areas[id].scene}
    courses = lay_courses(stocking)
    ordinary = [room for room in dungeon.rooms if not room.scene]
    # The quietest first, so that they are the ones to become the plot's own rooms.
    for room in sorted(ordinary, key=lambda room: words_promised(stocking, room, roles[room.id])):
        stock_room(stocking, room, roles[room.id], "room")
    if not (noted and noted.has_traps):
        _trap_corridors(request.stream("corridors"), stocking)
    if noted:
        noted.settle(secrets(stocking, outline.plot, casts[0]))
    supply_spare_parts(stocking, dungeon.rooms)
    count_members_abroad(stocking)
    stocking.reindex()
    point_at_keys(stocking)
    leave_traces(stocking, casts)
    tell_courses(stocking, courses)
    scatter_clues(stocking)
    own = ScriptDealer(dealer, casts[0])
    spread_rumours(stocking, telling.plot_rumours(request.stream("rumours"), own, outline.plot))
    set_heights(stocking, _flooded_rooms(casts))
    dress_level(stocking)
    trim_entries(stocking)
    release_bare_ground(dungeon)
    make_up_for_magic(dungeon, request.budget.room_coins * len(dungeon.rooms))
    finish(dungeon)
    return dungeon


def _unstocked(
    request: Request,
    plan: GatedPlan,
    dealer: Dealer,
    book: Mapping[str, Pattern],
    outline: Outline,
    source: ImportedMap | None,
) -> Dungeon:
    """The plan as a dungeon with nothing in it, under the first of its plot's titles."""
    told = [source.preface if source else "", request.brief.premise or ""]
    return Dungeon(
        format=FORMAT,
        seed=request.seed,
        level=request.level,
        theme=str(dealer.theme),
        title=request.wishes.title or outline.plot.titles[0],
        grid=plan.grid,
        entrance=plan.entrance,
        goal=plan.goal,
        brief=request.brief,
        story=Story(
            preface=" ".join(sentence(text) for text in told if text),
            approach=approach(request, dealer.tables.in_both_tones()),
        ),
        lock_book=dict(book),
        areas=plan.areas,
        doors=plan.doors,
        stairs=[s for s in plan.stairs if s.kind != "down" or not request.brief.standalone],
        locks=plan.locks,
        keys=[Key(**vars(key), where=wording("stocking")["dropped"]) for key in plan.keys],
        traps=[],
        collapses=plan.collapses,
    )


def _tell(
    stocking: Stocking,
    outline: Outline,
    bound: list[BoundPart],
    source: ImportedMap | None,
    *,
    keep_title: bool,
) -> list[Cast]:
    """All but the rooms: the cast of the plot and of each set piece, and the story."""
    dungeon, plot, story = stocking.dungeon, outline.plot, stocking.index.story
    campaign = stocking.dealer.tables.in_both_tones()
    stocking.names.reserve(threads_people(stocking.request, campaign))
    casts = [name_cast(stocking, each) for each in bound]
    cast = stocking.cast = casts[0]
    telling.draw_plot_slots(stocking, plot, cast)
    story.prize = cast.drawn.get("prize", "")
    add_cast(stocking, cast)
    to_tell = secrets(stocking, plot, cast)
    foes = [faction.name for faction in story.factions[:1] if not faction.mute]  # The plot's.
    for piece in casts[1:]:
        piece.drawn["secret"], piece.secret_subjects = next(to_tell)
        if foes:
            piece.drawn["foes"] = foes[0]
        add_cast(stocking, piece)
        assert isinstance(piece.part.script, SetPiece)
        dungeon.pieces.append(telling.piece_record(stocking, piece.part.script.name, piece))
    add_outsiders(stocking, to_tell)
    for faction in story.factions:
        rank_leader(stocking, faction)
    for each in casts:
        rank_bosses(stocking, each)
    has_its_own_story = source and (source.title or source.preface)
    if not (stocking.request.brief.standalone or has_its_own_story):
        story.thread = weave_thread(stocking, campaign, next(to_tell))
    telling.tell_story(stocking, plot, cast, story)
    describe_target(stocking, plot, cast)
    dungeon.plot = telling.plot_record(stocking, plot, cast, outline.tone)
    if not keep_title:
        dungeon.title = telling.choose_title(stocking.request.stream("title"), stocking, plot, cast)
    for stairs in dungeon.stairs:
        between_levels = descent(stocking.request, campaign, stairs)
        stairs.text = between_levels or telling.way_in(stocking, plot, cast, stairs)
    if source:
        tell_of_the_site(stocking, source)
    telling.lend_rows(stocking, plot, cast)
    stocking.reindex()
    return casts


def _flooded_rooms(casts: list[Cast]) -> set[str]:
    scenes = ((cast, scene) for cast in casts for scene in cast.part.scenes)
    return {cast.members[scene.id].area for cast, scene in scenes if scene.floor == "water"}


def _stage_scenes(
    stocking: Stocking, casts: list[Cast], noted: NotedContents | None
) -> dict[str, RoomRole]:
    """Writes every scene, and returns the role of every room."""
    request, areas = stocking.request, stocking.index.areas
    scenes = [
        (cast, scene, areas[cast.members[scene.id].area])
        for cast in casts
        for scene in cast.part.scenes
    ]
    fixed: dict[str, RoomRole] = {}
    for room in {room.id: room for _, _, room in scenes}.values():
        clear_furniture(room)
    for cast, scene, room in scenes:
        furnish_scene(request.stream("room", room.id, "furniture"), stocking, cast, scene, {})
        show_condition(request.stream("room", room.id, "condition"), stocking, room)
        populate_scene(request.stream("room", room.id, "occupants"), stocking, cast, scene)
        room.stock = "monster" if room.encounter else scene_stock(cast, scene)
        fixed[room.id] = RoomRole(room.stock, has_finds=bool(scene.treasure))
    stocking.reindex()
    move_keys_from_full_scenes(stocking)
    fixed = (noted.roles() if noted else {}) | fixed
    secluded = (room.id for cast, _, room in scenes if cast.part.is_secluded)
    quiet = {near for id in secluded for near in stocking.index.rooms_apart(id, 1)}
    roles = assign_roles(request.stream("roles"), stocking.index, request.budget, fixed, quiet)
    if noted:
        noted.make_way(roles)
    for cast, scene, room in scenes:
        rng = request.stream("room", room.id, "treasure")
        coins = roles[room.id].coins or (request.budget.room_coins if scene.treasure else 0)
        stock_scene_treasure(rng, stocking, cast, scene, coins)
        for key in stocking.index.keys_in[room.id]:
            hide_key(rng, stocking, room, key)
        hide_items(stocking, room)
        set_light(stocking, room, scene.light)
    return roles


def set_level_slots(request: Request, dealer: Dealer) -> None:
    budget = request.budget
    coins = budget.pocket_coins(request.stream("pocket coins"))
    dealer.slots.update(damage=budget.damage, coins=f"{coins} coins")


def stock_room(stocking: Stocking, room: Area, role: RoomRole, *occasion: object) -> None:
    """Every step for one room, each with dice of its own. `occasion` names this time."""

    def dice(step: str) -> random.Random:
        return stocking.request.stream(*occasion, room.id, step)

    room.stock = role.stock
    furnish(dice("furniture"), stocking, room, role)
    show_condition(dice("condition"), stocking, room)
    populate(dice("occupants"), stocking, room, role)
    if role.stock == "trap":
        set_trap(dice("trap"), stocking, room)
    stock_treasure(dice("treasure"), stocking, room, role.coins)
    for key in stocking.index.keys_in[room.id]:
        hide_key(dice(key.id), stocking, room, key)
    hide_items(stocking, room)
    set_light(stocking, room)


def _trap_corridors(rng: random.Random, stocking: Stocking) -> None:
    index = stocking.index
    corridors = [
        area
        for area in index.dungeon.areas
        if area.kind == "corridor"
        and len(area.cells) >= _SHORTEST_TRAPPED_CORRIDOR
        and area.id not in index.collapse_in
        and area.id in stocking.reach_order
        and not all(any(f.prop == "rails" for f in room.features) for room in index.rooms_at(area))
    ]
    wanted = int(len(index.rooms) / _ROOMS_PER_CORRIDOR_TRAP + rng.random() * _BY_CHANCE)
    for corridor in rng.sample(corridors, min(wanted, len(corridors))):
        set_trap(rng, stocking, corridor)


def living_creatures(dungeon: Dungeon) -> set[str]:
    living = {area.encounter.creature for area in dungeon.areas if area.encounter}
    factions = dungeon.story.factions if dungeon.story else []
    living |= {person.creature for person in dungeon.people}
    # A script's text may call for any of its creatures, wherever they lair.
    living |= named_in_scripts(dungeon)
    living |= {group.creature for group in dungeon.past.slain} if dungeon.past else set()
    return living | {kind for f in factions for kind in (f.leader.creature, f.creature)}


def finish(dungeon: Dungeon, spare: Iterable[str] = ()) -> None:
    """Drops clues whose subject is gone and creatures that live nowhere, and links the names.

    `spare` creatures are the GM's own, and stay.
    """
    index = Index(dungeon)
    dungeon.clues = [clue for clue in dungeon.clues if word_clue(index, clue)]
    living = living_creatures(dungeon).union(spare)
    dungeon.creatures = [creature for creature in dungeon.creatures if creature.id in living]
    dungeon.mentions = find_mentions(dungeon)
