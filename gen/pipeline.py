"""The stages in order: outline, plan, barriers, scenes, stock."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gen.barriers.collapses import FULLY_BARRED_FROM
from gen.barriers.doors import ease_doors
from gen.barriers.moving_keys import move_keys_out_of
from gen.barriers.placing import lock_containers, place_barriers
from gen.content.dealing import Dealer, prefer
from gen.content.outline import BoundPart
from gen.content.tables import Tables
from gen.drafting import Draft, choose_style, draft_level
from gen.errors import DungeonError
from gen.layout.plan import make_plan
from gen.limits import MAX_NAME_CHARS, MAX_TEXT_CHARS
from gen.model.dungeon import Dungeon, Pattern
from gen.model.floor_plan import GatedPlan, ImportedMap
from gen.model.index import Index
from gen.model.passage import Need
from gen.model.play import Play
from gen.model.played import with_ids
from gen.model.request import Request
from gen.play.clearing import clear_for_reroll, retire_logged_ids, set_new_traps
from gen.play.restocking import pass_days
from gen.plots.binding import Binding, bind_scenes
from gen.plots.choosing import choose_outline, choose_theme, spare_pieces
from gen.stocking.level import stock_level
from gen.stocking.part_rerolls import RoomPart
from gen.stocking.rerolling import reroll_rooms, reroll_story
from gen.stocking.story_rerolls import StoryPart

_MOST_PLANS, _PLANS_FOR_A_PIECE = 50, 6
_GATINGS, _MOST_ROOMS_TO_CHOOSE = 6, 30
_ROOMS_FOR_A_PLOT = 10


def make_level(
    request: Request, book: dict[str, Pattern], tables: Tables, draft: Draft | None = None
) -> Dungeon:
    """`draft` is that of the same request, if it has been made already."""
    draft = draft or draft_level(request, tables)
    theme, rooms, style, outline, first = draft
    for attempt in range(_MOST_PLANS):
        bare = make_plan(request, rooms, style, outline.annexes, attempt) if attempt else first
        tries = _gated_and_bound(request, draft._replace(plan=bare), book, tables)
        if best := min(tries, key=lambda tried: tried[0].cost, default=None):
            (bound, _), plan, dealer = best
            if attempt < _PLANS_FOR_A_PIECE and _is_worth_redrawing(draft, bound):
                continue
            move_keys_out_of(_scene_rooms(bound), plan)
            plan = lock_containers(request, plan, dealer, book, _scene_rooms(bound))
            dungeon = stock_level(request, outline, plan, bound, dealer, book, style.height_ft)
            ease_doors(dungeon, (pair for each in bound for pair in each.adjoining))
            return _loadable(_finishable(dungeon))
    raise DungeonError(
        f"The architecture table of '{theme}' leaves no corridor for a collapse: "
        "raise its 'passages'."
    )


def _is_worth_redrawing(draft: Draft, bound: list[BoundPart]) -> bool:
    """A small plan that is short of a set piece, or cannot hold one that a GM has favoured."""
    wanted, rows = draft.outline.parts, {each.part.row for each in bound}
    lacks_hers = any(part.script.weight > 1 and part.row not in rows for part in wanted)
    return draft.rooms <= _MOST_ROOMS_TO_CHOOSE and (lacks_hers or len(bound) < len(wanted))


def _gated_and_bound(
    request: Request, draft: Draft, book: dict[str, Pattern], tables: Tables
) -> Iterator[tuple[Binding, GatedPlan, Dealer]]:
    """A few ways to lock one plan, each with its scenes. A big level has room enough for any."""
    spares = spare_pieces(request, tables, draft.theme, draft.outline)
    for attempt in range(_GATINGS if draft.rooms <= _MOST_ROOMS_TO_CHOOSE else 1):
        dealer = Dealer(tables.in_tone(draft.outline.tone), draft.theme)
        bare = replace(draft.plan, doors=[copy.copy(door) for door in draft.plan.doors])
        plan = place_barriers(
            request, bare, dealer, draft.style, book, draft.outline.locking, attempt=attempt
        )
        locked = any(door.state == "locked" for door in plan.doors)
        is_barred = draft.rooms < FULLY_BARRED_FROM or (locked and plan.collapses)
        if is_barred and (
            binding := bind_scenes(request, draft.outline, plan, None, attempt, spares)
        ):
            yield binding, plan, dealer


def _scene_rooms(bound: list[BoundPart]) -> set[str]:
    return {room for part in bound for room in part.rooms.values()}


def _finishable(dungeon: Dungeon) -> Dungeon:
    """A GM's own script may put something behind the very way that it opens."""
    reach = Index(dungeon).passage.explore()
    for mechanism in dungeon.mechanisms:
        if Need("mechanism", mechanism.id) not in reach.held:
            raise DungeonError(
                f"A plot or set piece has put {mechanism.name}, or something that it needs, beyond"
                " a way that it opens: move it. 'dungeon-gen tables check' names the file."
            )
    return dungeon


def complete_map(
    request: Request, source: ImportedMap, book: dict[str, Pattern], tables: Tables
) -> Dungeon:
    """Gives an imported map all that it lacks."""
    natural = any(area.rough for area in source.plan.areas if area.kind == "room")
    suited = prefer(
        tables.themes(), lambda name: (choose_style(request, name, tables).rough == 1) == natural
    )
    theme = choose_theme(request, suited)
    rooms = len(source.blank_rooms)  # Scenes go only where the map has left space for them.
    if any(note.creatures for notes in source.notes.values() for note in notes):
        rooms = min(rooms, _ROOMS_FOR_A_PLOT)  # One with lairs of its own lacks no set pieces.
    style, outline = (
        choose_style(request, theme, tables),
        choose_outline(request, tables, theme, rooms),
    )
    dealer = Dealer(tables.in_tone(outline.tone), theme)
    plan = place_barriers(request, source.plan, dealer, style, book, outline.locking, source.notes)
    spares = spare_pieces(request, tables, theme, outline)
    binding = bind_scenes(request, outline, plan, source, spares=spares)
    bound = binding.parts if binding else []
    spoken_for = {area.id for area in plan.areas}.difference(source.blank_rooms)
    plan = lock_containers(request, plan, dealer, book, _scene_rooms(bound) | spoken_for)
    return _loadable(
        stock_level(request, outline, plan, bound, dealer, book, style.height_ft, source)
    )


def reroll(
    dungeon: Dungeon,
    numbers: Sequence[int],
    seed: str | None,
    tables: Tables,
    *,
    only: RoomPart | None = None,
    story: Sequence[StoryPart] = (),
    play: Play | None = None,
) -> Dungeon:
    """A copy of the dungeon with those rooms restocked, and those parts of its story retold."""
    dungeon, dealer, height = _resumed(dungeon, tables, play)
    index, seed = Index(dungeon, play), seed or dungeon.seed
    rooms = [index.room(number) for number in dict.fromkeys(numbers)]
    if rooms:
        old_traps = list(dungeon.traps)
        clear_for_reroll(index, rooms, only)
        reroll_rooms(dungeon, dealer, height, rooms, seed, only)
        set_new_traps(index, old_traps)
    for part in story:
        reroll_story(dungeon, dealer, height, part, seed)
    return _loadable(dungeon)


def restock(dungeon: Dungeon, play: Play, days: int, tables: Tables) -> Dungeon:
    """A copy of the dungeon as it is after so many days without the party."""
    dungeon, dealer, height = _resumed(dungeon, tables, play)
    pass_days(dungeon, play, dealer, height, days)
    return _loadable(dungeon)


def _resumed(dungeon: Dungeon, tables: Tables, play: Play | None) -> tuple[Dungeon, Dealer, int]:
    """A copy to work on, its dealer, and its theme's lowest ceiling."""
    dungeon = copy.deepcopy(with_ids(dungeon) if play else dungeon)
    return dungeon, *resume_in_place(dungeon, tables, play)


def resume_in_place(dungeon: Dungeon, tables: Tables, play: Play | None) -> tuple[Dealer, int]:
    retire_logged_ids(dungeon, play)
    if dungeon.theme not in tables.themes():
        raise DungeonError(
            f"This dungeon's theme, '{dungeon.theme}', is not built in: "
            "name the folder that holds it with --tables."
        )
    if dungeon.brief:
        dungeon.brief.tables = tables.folder
    dealer = Dealer(tables.in_tone(dungeon.plot.tone) if dungeon.plot else tables, dungeon.theme)
    return dealer, choose_style(Request.of(dungeon), dungeon.theme, tables).height_ft


def _loadable(dungeon: Dungeon) -> Dungeon:
    """A GM's tables can give longer text than a saved dungeon may hold."""
    texts = [("the title", dungeon.title, MAX_NAME_CHARS)]
    for room in dungeon.rooms:
        texts.append(("a room's name", room.name, MAX_NAME_CHARS))
        texts.append(("a room's description", room.description, MAX_TEXT_CHARS))
    for what, text, most in texts:
        if len(text) > most:
            raise DungeonError(
                f"The tables make {what} of {len(text):,} characters, starting {text[:40]!r}: "
                f"shorten that row to {most:,}."
            )
    return dungeon
