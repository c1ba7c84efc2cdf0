"""Takes a key out of a full scene, where the plan left it no ordinary room to go to."""

from gen.stocking.context import Stocking
from gen.stocking.entry_lengths import FULL_SCENE, words_by_area

_YET_TO_COME = 20  # words for its hiding place, and for the scene's treasure


def move_keys_from_full_scenes(stocking: Stocking) -> None:
    """Each goes to the room with least to tell that no barrier parts from its own."""
    index, dungeon = stocking.index, stocking.dungeon
    keys = [key for key in dungeon.keys if index.areas[key.area].scene and not key.inside]
    if not keys or stocking.request.brief.imported:
        return
    words = words_by_area(stocking)
    shut = [door.id for door in dungeon.doors if door.state in ("locked", "barred", "sealed")]
    for key in (key for key in keys if words[key.area] + _YET_TO_COME > FULL_SCENE):
        beside = index.passage.explore(starts=[key.area], avoid=[*shut, *index.collapse_in]).areas
        rooms = [room for room in index.rooms if room.id in beside and room.id != dungeon.goal]
        key.area = min((room.id for room in rooms), key=words.__getitem__, default=key.area)
    stocking.reindex()
