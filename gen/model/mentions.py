"""Links the names in a dungeon's text to ids, and makes the text follow when a name changes.

Saved text stays plain. `find_mentions` records which lines name what, as the dungeon is written;
`follow_mentions` compares that record with the dungeon as it is loaded.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeVar

from gen.model.dungeon import (
    Approach,
    Area,
    Creature,
    Door,
    Dungeon,
    Feature,
    HasId,
    Lock,
    Mention,
    Sentence,
    Stairs,
    Trap,
    Treasure,
    everything,
)
from gen.model.lines import Line, lines_of
from gen.model.plot import Person
from gen.model.words import capital, plural, with_article_for

T = TypeVar("T")
_WORD = re.compile(r"\w+")


class Stale(NamedTuple):
    """Lines that cannot follow an edit, since what they name has gone or moved."""

    mention: Mention
    lines: list[Line]


class Names(dict[str, T]):
    """Values by name, to be found in text as whole words, with or without a first capital."""

    def __init__(self, names: Mapping[str, T]) -> None:
        super().__init__({capital(name): value for name, value in names.items()} | dict(names))
        self._by_word: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
        for name in sorted(self, key=len, reverse=True):
            if word := _WORD.search(name):
                self._by_word[word[0]].append((name, word.start()))

    def within(self, text: str) -> Iterator[tuple[int, str]]:
        """Each name and its start. A name inside a longer one is passed over."""
        done = 0
        for word in _WORD.finditer(text):
            for name, lead in self._by_word.get(word[0], ()):
                start = word.start() - lead
                end = start + len(name)
                if start >= done and text.startswith(name, start) and not text[end:][:1].isalnum():
                    done = end
                    yield start, name
                    break


def find_mentions(dungeon: Dungeon) -> list[Mention]:
    """A feature's name is looked for only in its own area, since other rooms have their like."""
    shared = list(_level_wide(dungeon))
    local = {
        area.id: [Mention(of=feature.id, wording=feature.name) for feature in area.features]
        for area in dungeon.areas
    }
    everywhere = Names({mention.wording: mention for mention in reversed(shared)})
    nearby = {area: Names({m.wording: m for m in found}) for area, found in local.items() if found}
    creatures = {creature.id for creature in dungeon.creatures}
    # These have common nouns for names, which the tables' own scenery may use for other things.
    common = (
        creatures
        | {item.id for item in dungeon.items}
        | {f.id for f in _scripted_features(dungeon)}
    )
    scenes = {area.id for area in dungeon.areas if area.scene or area.of_plot}
    for line in lines_of(dungeon):
        text = line.text
        for names in (everywhere, nearby.get(line.area)):
            for mention in [names[name] for _, name in names.within(text)] if names else ():
                is_own_name = line.field == "name" and _is_named(line, mention)
                is_scenery = line.area not in scenes and _is_scenery(line)
                unrelated = names is everywhere and mention.of in common and is_scenery
                if not is_own_name and not unrelated and line.address not in mention.lines:
                    mention.lines.append(line.address)
    mentions = [*shared, *(mention for found in local.values() for mention in found)]
    return [mention for mention in mentions if mention.lines or mention.of in creatures]


def _level_wide(dungeon: Dungeon) -> Iterator[Mention]:
    story = dungeon.story
    prizes = [t for a in dungeon.areas for t in a.treasure if story and t.id == story.treasure]
    for things in (story.factions if story else [], prizes, dungeon.keys, dungeon.creatures):
        yield from (Mention(of=thing.id, wording=thing.name) for thing in things if thing.id)
    for cast in (dungeon.people, dungeon.items, _scripted_features(dungeon)):
        yield from (Mention(of=thing.id, wording=thing.name) for thing in cast)
    for faction in story.factions if story else []:
        if not faction.leader.person:
            yield Mention(of=faction.id, form="leader", wording=faction.leader.name)
    for creature in dungeon.creatures:
        yield Mention(of=creature.id, form="plural", wording=creature.plural)
    for room in dungeon.rooms:
        yield Mention(of=room.id, form="number", wording=_room_number(room))


def named_in_scripts(dungeon: Dungeon) -> set[str]:
    """The ids of the things that the plot and the set pieces speak of, from any room."""
    scripts = [*dungeon.pieces, *([dungeon.plot] if dungeon.plot else [])]
    return {id for script in scripts for id in script.cast.values()}


def _scripted_features(dungeon: Dungeon) -> list[Feature]:
    named = named_in_scripts(dungeon)
    return [feature for area in dungeon.areas for feature in area.features if feature.id in named]


def _is_named(line: Line, mention: Mention) -> bool:
    """Whether the line is the very name that the mention is of. A leader has no id of its own."""
    return getattr(line.record, "id", None) == mention.of or (
        mention.form == "leader" and line.owner == mention.of
    )


def _is_scenery(line: Line) -> bool:
    """Scenery is written apart from the creatures, so a rat in it is just a rat."""
    return isinstance(
        line.record, Approach | Area | Door | Feature | Lock | Sentence | Stairs | Trap | Treasure
    )


def _room_number(room: Area) -> str:
    return f"room {room.number}"


def follow_mentions(dungeon: Dungeon) -> list[Stale]:
    """Rewrites each linked line whose subject has a new name, and returns those that cannot be."""
    things = {thing.id: thing for thing in everything(dungeon)}
    _carry_renames(dungeon, things)
    now = [(mention, _wording(things.get(mention.of), mention)) for mention in dungeon.mentions]
    changed = {line for mention, new in now if new != mention.wording for line in mention.lines}
    linked: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for number, (mention, _) in enumerate(now):
        for address in changed.intersection(mention.lines):
            linked[address].setdefault(mention.wording, number)
    stale: defaultdict[int, list[Line]] = defaultdict(list)
    for line in lines_of(dungeon):
        if line.address not in linked:
            continue
        names, text, written, done = Names(linked[line.address]), line.text, "", 0
        for start, name in names.within(text):
            mention, new = now[names[name]]
            if new is None:
                stale[names[name]].append(line)
            elif new != mention.wording and not _is_rewritten(text, start, new, mention):
                fitted = capital(new) if _starts_sentence(text, start, name, mention) else new
                written = with_article_for(written + text[done:start], fitted) + fitted
                done = start + len(name)
        line.rewrite(written + text[done:])
    for mention, new in now:
        mention.wording = new or mention.wording
    return [Stale(now[number][0], lines) for number, lines in stale.items()]


def _starts_sentence(text: str, start: int, name: str, mention: Mention) -> bool:
    if name != mention.wording:  # It was given a capital.
        return True
    return text.endswith((".", "!", "?")) and bool(re.search(r"(^|[.!?] )$", text[:start]))


def _is_rewritten(text: str, start: int, new: str, mention: Mention) -> bool:
    """Whether the GM has put in the new name herself, and it holds the old one."""
    lead = new.casefold().find(mention.wording.casefold())
    return 0 <= lead <= start and text[start - lead :].casefold().startswith(new.casefold())


def _wording(thing: HasId | None, mention: Mention) -> str | None:
    """What a line would call the thing now; None if there is no such thing."""
    if mention.form == "number":
        return _room_number(thing) if isinstance(thing, Area) and thing.kind == "room" else None
    if mention.form == "leader":
        return getattr(getattr(thing, "leader", None), "name", None) or None
    return getattr(thing, mention.form, None) or None


def _carry_renames(dungeon: Dungeon, things: Mapping[str, HasId]) -> None:
    """Where a name is written twice, an edit to one is carried to the other."""
    was = {(mention.of, mention.form): mention.wording for mention in dungeon.mentions}
    for thing in things.values():
        if isinstance(thing, Creature) and (thing.id, "name") in was:
            renamed = thing.name != was[thing.id, "name"]
            if renamed and thing.plural == was.get((thing.id, "plural")):
                thing.plural = plural(thing.name)
    story = dungeon.story
    for leader in [faction.leader for faction in story.factions] if story else []:
        person = things.get(leader.person)
        if isinstance(person, Person) and person.name == was.get((person.id, "name")):
            person.name = leader.name
    for item in (item for area in dungeon.areas for item in area.treasure):
        unedited = item.name == was.get((item.id, "name"))
        if unedited and story and story.prize and item.id == story.treasure:
            item.name = story.prize
