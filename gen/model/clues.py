"""Words a clue from the dungeon as it now stands, so that it stays true after an edit."""

import re

from gen.model.dungeon import Area, Clue, ClueKind, if_given
from gen.model.grid import way_out
from gen.model.index import Index
from gen.model.wayfinding import place_words, way_words
from gen.model.words import capital
from gen.resources import wording

_POINTERS = ("place", "way", "room")
SLOTS: dict[ClueKind, tuple[str, ...]] = {
    "key": ("key", "where", *_POINTERS),
    "lock": ("type", "action", "pattern"),
    "trap": ("trap", "trigger", "bypass", *_POINTERS),
    "secret": ("direction", *_POINTERS),
    "weakness": ("leader", "faction", "weakness"),
    "goal": ("prize", *_POINTERS),
    "lair": ("creatures", *_POINTERS),
    "treasure": ("treasure", *_POINTERS),
    "lore": (),
}


def word_clue(index: Index, clue: Clue) -> str | None:
    """The clue as players read it, with no room number; None if its subject is gone."""
    facts = _facts(index, clue)
    if facts is None:
        return None

    def fill(match: re.Match[str]) -> str:
        fact = facts.get(match[1].lower())
        if fact is None:
            return match[0]
        return capital(fact) if match[1][0].isupper() else fact

    text, key = clue.text, index.keys.get(clue.about)
    if clue.kind == "key" and key and key.bearer and "{where}" not in text.lower():
        text = f"{text} {wording('stocking')['borne']}"
    return re.sub(r"\{(\w+)\}", fill, text)


def subject_area(index: Index, clue: Clue) -> Area | None:
    """The area that a clue points at, if it points at one."""
    return index.homes.get(clue.about)


def _facts(index: Index, clue: Clue) -> dict[str, str] | None:
    area = subject_area(index, clue)
    facts = {"room": _place(index, area)} if area else {}
    if area and "{place}" in clue.text.lower():
        key = index.keys.get(clue.about) if "{where}" in clue.text.lower() else None
        facts["place"] = place_words(
            index, area, key.where if key else "", index.areas.get(clue.area)
        )
    if area and "{way}" in clue.text.lower():
        found_in = index.areas.get(clue.area) or index.areas[index.dungeon.entrance]
        facts["way"] = way_words(index, found_in, area)
    match clue.kind:
        case "lore":
            return {}
        case "key" if key := index.keys.get(clue.about):
            return facts | {"key": f"the {key.name}", "where": key.where}
        case "lock" if lock := index.locks.get(clue.about):
            return {
                "type": lock.type,
                "action": lock.pattern[0],
                "pattern": ", ".join(lock.pattern),
            }
        case "trap" if trap := index.traps.get(clue.about):
            if not (if_given(trap.trigger) and if_given(trap.bypass)):
                return None
            trigger, bypass = trap.trigger.rstrip("."), trap.bypass.rstrip(".")
            return facts | {"trap": f"the {trap.name}", "trigger": trigger, "bypass": bypass}
        case "secret" if area and (door := index.doors.get(clue.about)) and door.kind == "secret":
            return facts | {"direction": way_out(set(area.cells), door.cells)}
        case "weakness" if faction := index.factions.get(clue.about):
            named = {"leader": faction.leader.name, "faction": faction.name}
            weakness = index.weakness_of(faction)
            return named | {"weakness": weakness} if weakness else None
        case "goal" if area and index.story.prize and area.id == index.dungeon.goal:
            return facts | {"prize": index.story.prize}
        case "lair" if area and area.encounter:
            creature = index.creatures[area.encounter.creature]
            one = area.encounter.count == 1
            return facts | {"creatures": f"the {creature.name if one else creature.plural}"}
        case "treasure" if area and area.treasure:
            return facts | {"treasure": max(area.treasure, key=lambda item: item.value).name}
    return None


def _place(index: Index, area: Area) -> str:
    rooms = index.rooms_at(area)
    if not rooms:
        return "a passage"
    name = re.sub(r"^(?i:the) ", "", rooms[0].name)
    return f"the {name}" if area.kind == "room" else f"a passage off the {name}"
