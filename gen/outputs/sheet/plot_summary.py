"""What the sheet opens with: what is going on, how it can end, and what opens what."""

from dataclasses import dataclass

from gen.model.dungeon import Door, Faction, Lock
from gen.model.passage import Need
from gen.model.plot import Mechanism, Plot
from gen.model.words import listed, sentences
from gen.outputs.sheet.lines import stacked
from gen.outputs.sheet.phrases import (
    as_sentence,
    container_name,
    ends,
    located,
    located_sentence,
    lock_ends,
    place,
    places,
    rooms_given_once,
    with_closing_stop,
)
from gen.outputs.sheet.ways_to_win import ways_to_win
from gen.systems.base import System
from gen.systems.expeditions import needs_along
from gen.systems.notes import Block
from gen.systems.text import Text, joined, link
from gen.systems.walking import Step

_MOST_CHAINS, _MOST_POSTS, _MOST_PEOPLE = 5, 12, 16
_LONGEST_PARAGRAPH, _FEWEST_SENTENCES = 60, 4  # the first is in words


@dataclass(frozen=True)
class Chain:
    """A row of the diagram: what it takes, what is worked or unlocked, and what that does."""

    needs: list[Text]
    opener: Text
    opens: Text


@dataclass(frozen=True)
class Summary:
    lines: list[Text]
    endings: Block
    diagram_title: str
    chains: list[Chain]


def summary(system: System, plot: Plot, way_to_goal: list[Step]) -> Summary:
    index, words = system.index, system.words
    goal, hook = place(system, index.areas[index.dungeon.goal]), index.story.hook
    lines = [
        as_sentence(system, index.story.preface) if _is_imported(system) else (),
        *(as_sentence(system, paragraph) for paragraph in _paragraphs(plot.truth)),
        words("plot.rule", text=as_sentence(system, plot.rule)) if plot.rule else (),
        as_sentence(system, index.story.condition),
        words("plot.aim", text=as_sentence(system, plot.aim), room=goal),
        words("front.hook", hook=hook) if hook else (),
    ]
    endings = [
        words("plot.ending", when=ending.when.rstrip(".:"), text=as_sentence(system, ending.text))
        for ending in plot.endings
    ]
    return Summary(
        [line for line in lines if line],
        Block(words.raw("headings.endings"), endings),
        words.raw("headings.diagram"),
        _chains(system, plot, way_to_goal),
    )


def _paragraphs(text: str) -> list[str]:
    """A long text is cut in two, between sentences."""
    parts = sentences(text)
    if len(text.split()) <= _LONGEST_PARAGRAPH or len(parts) < _FEWEST_SENTENCES:
        return [text]
    return [" ".join(parts[: len(parts) // 2]), " ".join(parts[len(parts) // 2 :])]


def _whereabouts(system: System, plot: Plot) -> Text:
    """The rooms of what the summary names and of the plot's items, if no steps give them."""
    if plot.climax and plot.climax.steps:
        return ()
    index, words = system.index, system.words
    text = " ".join([plot.truth, plot.rule, plot.aim, *(ending.when for ending in plot.endings)])
    named = {index.cast_names[name]: name for _, name in index.cast_names.within(text)}
    named |= {id: index.items[id].name for id in plot.cast.values() if id in index.items}
    rooms: dict[str, dict[str, str]] = {}
    for id, name in named.items():
        if id not in index.areas and id not in index.people:  # They have a list of their own.
            called = name if id in index.items else name[0].lower() + name[1:]
            rooms.setdefault(index.homes[id].id, {})[id] = called
    found = [
        words(
            "plot.things_in", names=listed(list(rooms[area.id].values())), room=place(system, area)
        )
        for area in sorted((index.areas[id] for id in rooms), key=lambda area: area.number)
    ]
    return words("plot.where", things=joined(found, "; ")) if found else ()


def _is_imported(system: System) -> bool:
    """If so, the map's own story comes before the plot."""
    brief = system.index.dungeon.brief
    return bool(brief and brief.map_story)


def _chains(system: System, plot: Plot, way_to_goal: list[Step]) -> list[Chain]:
    """The locks on the way to the goal, and then the plot's mechanisms."""
    index, words, chains = system.index, system.words, []
    for need in needs_along(index.passage, way_to_goal):
        lock = index.locks.get(need.id) if need.kind == "key" else None
        if lock and (keys := index.keys_to(lock)):
            held = [_boxed(system, link(key.name, key.id), key.area) for key in keys]
            opener = words("plot.lock", id=link(lock.id, lock.id))
            chains.append(Chain(held, opener, _unlocked(system, lock)))
    ours = set(plot.cast.values())
    worked = [_chain(system, m) for m in index.dungeon.mechanisms if m.id in ours or not ours]
    return [*chains[: max(1, _MOST_CHAINS - len(worked))], *worked[:_MOST_CHAINS]]


def _unlocked(system: System, lock: Lock) -> Text:
    if door := system.index.doors.get(lock.on):
        return _way(system, door)
    return system.words(
        "plot.opens_box", name=container_name(system, lock), where=lock_ends(system, lock)
    )


def _way(system: System, door: Door) -> Text:
    near, far = ends(system, (system.index.areas[side] for side in door.between))
    return system.words("plot.opens", near=near, far=far)


def _chain(system: System, mechanism: Mechanism) -> Chain:
    index, words = system.index, system.words
    needed = [index.items.get(id) or index.mechanisms[id] for id in mechanism.needs]
    opened = [c.target for c in mechanism.changes if Need("seal", c.target) in index.passage.source]
    doors = [index.doors[id] for id in opened]
    beyond = [room for door in doors for room in index.rooms_at(index.areas[door.between[1]], door)]
    changed = [area for area in index.changed_by(mechanism) if area not in beyond]
    effects = [
        *(_way(system, index.doors[id]) for id in opened),
        words("plot.changes", rooms=places(system, changed)) if changed else (),
    ]
    name = words("plot.mechanism", id=link(mechanism.id, mechanism.id), name=mechanism.name)
    return Chain(
        [_boxed(system, link(thing.name, thing.id), thing.area) for thing in needed],
        _boxed(system, name, mechanism.area),
        joined(effects, "; "),
    )


def _boxed(system: System, name: Text, area: str) -> Text:
    return system.words("plot.boxed", name=name, room=place(system, system.index.areas[area]))


def background(system: System, plot: Plot, *, alone: bool) -> list[Block]:
    """How the party may win, who is here, the set pieces and the past."""
    index, words, story = system.index, system.words, system.index.story
    past = [
        "" if _is_imported(system) else story.preface,
        story.builders,
        story.calamity,
        plot.deep,
    ]
    lines = [joined(as_sentence(system, text) for text in past)]
    if story.prize and story.worth:
        lines.append(words("plot.prize", prize=story.prize, worth=story.worth))
    if (thread := story.thread) and (alone or thread.carrier):
        carrier = index.homes.get(thread.carrier)
        premise = words("front.thread", name=thread.name, premise=thread.premise if alone else "")
        lines.append(
            joined([premise, words("plot.beat", room=place(system, carrier)) if carrier else ()])
        )
    ours = set(plot.cast.values())
    has_rivals = sum(faction.id in ours for faction in story.factions) > 1
    has_strangers = any(person.id not in ours for person in index.dungeon.people)
    customs = {"plot.rivals": has_rivals, "plot.strangers": has_strangers}
    lines.append(joined(words(phrase) for phrase, holds in customs.items() if holds))
    if index.door_lock:
        has_beasts = any(faction.mute for faction in story.factions)
        lines.append(words("plot.locals_and_beasts" if has_beasts else "plot.locals"))
    owner = {id: piece.id for piece in index.dungeon.pieces for id in piece.cast.values()}
    factions = [_faction(system, f) for f in story.factions if f.id not in owner]
    factions.append(as_sentence(system, story.feud))
    pieces = []
    for piece in index.dungeon.pieces:
        rooms = places(system, [room for room in index.rooms if room.scene == piece.id])
        truth = as_sentence(system, piece.truth)
        pieces.append(words("plot.piece", name=piece.name, rooms=rooms, text=truth))
        pieces += [_faction(system, f) for f in story.factions if owner.get(f.id) == piece.id]
    blocks = {
        "factions": factions,
        "pieces": pieces,
        "background": lines,
    }
    return (
        ways_to_win(system, _whereabouts(system, plot))
        + _people(system, plot)
        + [
            Block(words.raw(f"headings.{name}"), kept)
            for name, lines in blocks.items()
            if (kept := [line for line in lines if line])
        ]
    )


def _people(system: System, plot: Plot) -> list[Block]:
    """The plot's own by room, and then the names of as many others as there is space for."""
    index, words, ours = system.index, system.words, set(plot.cast.values())
    living = [person for person in index.dungeon.people if person.id not in index.played.killed]
    shown = sorted(living, key=lambda person: person.id not in ours)[:_MOST_PEOPLE]
    shown.sort(key=lambda person: index.areas[person.area].number)
    rows = [
        [
            words("run.roll", roll=place(system, index.areas[person.area])),
            words(
                "plot.person",
                name=link(person.name, person.id),
                who=words("person.who", text=person.who) if person.who else (),
            ),
        ]
        for person in shown
        if person.id in ours or not ours
    ]
    others = [
        words("plot.other_person", name=link(p.name, p.id), room=place(system, index.areas[p.area]))
        for p in shown
        if ours and p.id not in ours
    ]
    more = len(living) - len(shown)
    after = [words("plot.other_people", people=joined(others, ", "))] if others else []
    after += [words("plot.more_people", count=more)] if more else []
    return [Block(words.raw("headings.cast"), rows=rows, after=after)] if shown else []


def _spelt(system: System, number: int) -> str:
    """In words, so that it is not taken for a room."""
    spelt = system.words.raw("numbers")
    return str(spelt[number - 1] if number <= len(spelt) else number)


def _faction(system: System, faction: Faction) -> Text:
    """Its order of battle."""
    index, words = system.index, system.words
    if index.dungeon.past and faction.id in index.dungeon.past.broken:
        return words("play.key.broken", name=faction.name)
    killed, leader = index.played.killed, located(system, faction.leader.name)
    held = [(room, room.encounter) for room in index.rooms if room.encounter]
    groups = [(r, e.count) for r, e in held if e.faction == faction.id and e.id not in killed]
    if faction.leader.person in killed:
        leader = words("play.key.leaderless", name=faction.leader.name)
    posts = [
        words("plot.post", count=_spelt(system, count), room=place(system, room))
        for room, count in groups
    ]
    posts += [words("plot.abroad", count=_spelt(system, faction.abroad))] if faction.abroad else []
    members = index.creatures.get(faction.creature)
    total = sum(count for _, count in groups) + faction.abroad
    head = words(
        "plot.faction" if total else "plot.lone_faction",
        name=faction.name,
        count=total,
        leader=leader,
    )
    where = words("plot.posts", posts=joined(posts, "; ")) if 0 < len(posts) <= _MOST_POSTS else ()
    parts = [
        with_closing_stop(
            words(f"plot.{part}", text=located(system, system.against(members, text)))
        )
        for part in ("want", "offer", "alarmed", "beaten")
        if (text := getattr(faction, part))
    ]
    return rooms_given_once([stacked([head, where, *parts])], set())[0]


def clock(system: System, plot: Plot) -> list[Text]:
    words, now, lines = system.words, system.index.played.turn, []
    for step in sorted(plot.clock, key=lambda step: step.turn):
        line = words("plot.step", number=step.turn, text=located_sentence(system, step.text))
        lines.append(words("play.key.passed", step=line) if step.turn <= now and now else line)
    return rooms_given_once(lines, set())
