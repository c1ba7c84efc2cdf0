"""The page to run from: the die and its tables, reaction, the locks and the collapses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gen.locks.odds import odds
from gen.locks.wording import full_type
from gen.model.dungeon import Area, Attack, Creature, Encounter, Faction, Lock, if_given
from gen.model.index import Index
from gen.model.mentions import Names, named_in_scripts
from gen.model.play import Past
from gen.model.words import with_full_stop
from gen.outputs.sheet.fights import stat_line, stats_line
from gen.outputs.sheet.phrases import (
    as_sentence,
    container_name,
    ends,
    located_sentence,
    lock_ends,
    place,
)
from gen.systems.base import System
from gen.systems.notes import Block, Face
from gen.systems.text import Text, joined, link, plain

_GLANCE = 8
_FEW_ABROAD = 3  # the most that are met at once, of a faction with no post
_BIG_DIE_FROM = 14  # lairs
_DICE = (2, 3, 4, 6, 8, 10, 12, 20)


@dataclass(frozen=True)
class Wanderer:
    low: int
    high: int
    text: Text
    sign: Text
    lives: list[list[str]]  # it wanders no more once all of any one of these lists are dead


def wanderers(system: System) -> list[Wanderer]:
    """A d6 table of the plot's own meetings, and of the lairs that anything can get out of.

    Each kind of creature comes once before any comes twice. A big level gets a bigger die.
    """
    index, plot = system.index, system.index.dungeon.plot
    lairs = [(r, r.encounter) for r in index.rooms if r.encounter and _roams(index, r, r.encounter)]
    texts = [text for text in (plot.wanderers if plot else []) if not _names_the_dead(index, text)]
    own = [(located_sentence(system, text), (), _named_in(index, text)) for text in texts]
    sides = 6 if len(lairs) < _BIG_DIE_FROM and len(own) < 6 else 12
    seen: list[str] = []
    ranked = []
    for room, encounter in sorted(lairs, key=lambda lair: lair[1].leader):
        repeat = seen.count(encounter.creature)
        # A faction's wanderers name no lair, so they would only say the same again.
        if not plot or repeat < max(1, len(index.creatures[encounter.creature].roaming)):
            ranked.append((repeat, room, encounter))
        seen.append(encounter.creature)
    ranked.sort(key=lambda lair: (lair[0], not lair[2].faction))
    abroad = sum(bool(faction.abroad) for faction in index.story.factions)
    places = max(sides - min(len(own), sides // 2), min(abroad, sides - 1))
    bands = _unposted(system, [encounter for _, encounter in lairs])[: places - bool(ranked)]
    chosen = ranked[: places - len(bands)]
    # Something better fled comes last, and so takes the fewest faces.
    chosen.sort(key=lambda lair: (lair[2].fearsome, lair[1].number))
    met = [
        (*_wanderer(system, room, encounter, repeat), _lives(index, encounter))
        for repeat, room, encounter in chosen
    ]
    rows = [*own[: sides - len(bands) - len(met)], *bands, *met]
    table, high = [], 0
    for number, row in enumerate(rows):
        faces = len(range(number, sides, len(rows)))
        table.append(Wanderer(high + 1, high + faces, *row))
        high += faces
    return table


def _unposted(system: System, groups: list[Encounter]) -> list[tuple[Text, Text, list[list[str]]]]:
    """A row for each faction whose members all wander, and so have no lair to come from."""
    index, posted = system.index, {group.faction for group in groups}
    return [
        (*_band(system, faction, index.creatures[faction.creature], _FEW_ABROAD, 0), [])
        for faction in index.story.factions
        if faction.abroad and faction.creature and faction.id not in posted
    ]


def _names_the_dead(index: Index, text: str) -> bool:
    """A dead person, or a kind of creature of which none is left."""
    return any(map(index.played.killed.issuperset, _named_in(index, text)))


def _named_in(index: Index, text: str) -> list[list[str]]:
    """Each person that it names, and the groups of each kind that it names and that can die out."""
    dungeon, past = index.dungeon, index.dungeon.past or Past()
    groups = [area.encounter for area in dungeon.areas if area.encounter]
    mortal = {group.creature for group in groups} | {group.creature for group in past.slain}
    mortal -= {faction.creature for faction in index.story.factions if faction.abroad}
    named = {person.name: [person.id] for person in dungeon.people}
    for kind in (creature for creature in dungeon.creatures if creature.id in mortal):
        ids = [group.id for group in groups if group.creature == kind.id]
        named = {kind.name: ids, kind.plural: ids} | named
    names = Names(named)
    return [names[name] for _, name in names.within(text)]


def _lives(index: Index, encounter: Encounter) -> list[list[str]]:
    faction = index.factions.get(encounter.faction)
    return [] if faction and faction.abroad else [[encounter.id]]


def _roams(index: Index, room: Area, encounter: Encounter) -> bool:
    """A faction has members on the move wherever its posts are. A scene's other creatures stay."""
    faction = index.factions.get(encounter.faction)
    if encounter.id in index.played.killed:
        return bool(faction and faction.abroad)
    if faction:
        return bool(faction.abroad) or not index.dungeon.plot
    in_scene = room.scene and not index.creatures[encounter.creature].roaming
    return (
        not encounter.shut_in
        and (room.id in index.free_ground or not index.dungeon.plot)
        and not in_scene
        and not (room.scene and room.id == index.dungeon.goal)
    )


def _wanderer(system: System, room: Area, encounter: Encounter, repeat: int) -> tuple[Text, Text]:
    index = system.index
    creature, faction = index.creatures[encounter.creature], index.factions.get(encounter.faction)
    if faction and faction.abroad:
        creature = index.creatures.get(faction.creature, creature)
        return _band(system, faction, creature, max(2, encounter.count), repeat)
    fearsome = system.words("run.fearsome") if encounter.fearsome else ()
    slots = {"room": place(system, room), "fearsome": fearsome}
    return _met(system, "run.wanderer", creature, encounter.count, repeat, slots)


def _band(
    system: System, faction: Faction, creature: Creature, most: int, repeat: int
) -> tuple[Text, Text]:
    """The faction is named, unless its members' own name says the same."""
    is_plain = faction.mute or faction.name.lower().endswith(creature.plural.lower())
    phrase, most = "run.beasts" if is_plain else "run.abroad", min(faction.abroad, most)
    return _met(system, phrase, creature, most, repeat, {"faction": faction.name})


def _met(
    system: System,
    phrase: str,
    creature: Creature,
    most: int,
    repeat: int,
    slots: Mapping[str, object],
) -> tuple[Text, Text]:
    """The row's words, and its sign."""
    words, sides = system.words, max((die for die in _DICE if die <= most), default=1)
    roaming = creature.roaming[repeat % len(creature.roaming)] if creature.roaming else ""
    text = words(
        phrase,
        dice=f"d{sides}" if sides > 1 else words.raw("run.lone"),
        name=link(creature.plural if sides > 1 else creature.name, creature.id),
        roaming=words("run.roaming", text=system.against(creature, roaming)) if roaming else (),
        **slots,
    )
    return text, words("run.sign", text=with_full_stop(creature.sign)) if creature.sign else ()


def events(system: System) -> dict[str, list[Face]]:
    """The dungeon's own tables that the system's die calls for."""
    story, wanted = system.index.story, {face.table for face in system.die().faces}
    tables = {"effects": story.effects, "complications": story.complications}
    return {
        name: [
            Face(roll, roll, as_sentence(system, text))
            for roll, text in enumerate(texts or system.words.raw(f"spare.{name}"), 1)
        ]
        for name, texts in tables.items()
        if name in wanted
    }


def _rolled(system: System, title: str, faces: Sequence[Face], after: Sequence[Text] = ()) -> Block:
    rows = []
    for face in faces:
        roll = face.low if face.low == face.high else f"{face.low}–{face.high}"
        rows.append([system.words("run.roll", roll=roll), face.text])
    return Block(title, rows=rows, after=after)


def _sign(system: System, row: Wanderer, first: Wanderer) -> Text:
    """In full only in the `first` row that has it."""
    return system.words("run.same_sign", roll=first.low) if row.sign and row != first else row.sign


def procedure(system: System) -> list[Block]:
    words, die = system.words, system.die()
    own = system.run_page()
    title = words.string("headings.die", name=die.name, sides=die.sides)
    blocks = [*own[:1], _rolled(system, title, die.faces), *own[1:], system.reaction()]
    if table := wanderers(system):
        first = {w.sign: w for w in reversed(table)}
        faces = [
            Face(w.low, w.high, joined([w.text, _sign(system, w, first[w.sign])])) for w in table
        ]
        title = words.string("headings.wanderers", sides=table[-1].high)
        blocks.append(_rolled(system, title, faces, [words("run.wanderers_after")]))
    else:
        title = words.string("headings.wanderers", sides=6)
        blocks.append(Block(title, [words("run.no_wanderers")]))
    for name, faces in events(system).items():
        blocks.append(_rolled(system, words.string(f"headings.{name}", sides=len(faces)), faces))
    return blocks


def roamers(system: System) -> list[Block]:
    """The figures of whatever the wanderers or the clock can bring, away from any entry."""
    index, plot = system.index, system.index.dungeon.plot
    met = [wanderer.text for wanderer in wanderers(system)]
    ids = {span.link for text in met for span in text}
    ids |= {faction.creature for faction in index.story.factions if faction.abroad}
    scripted = named_in_scripts(index.dungeon)
    # A kind that is only one person is in that person's room, whoever speaks of them.
    scripted -= {person.creature for person in index.dungeon.people} - _in_groups(index)
    kinds = [creature for creature in index.dungeon.creatures if creature.id in scripted]
    # Factions are among the names, so that "the Warden's Household" brings no warden.
    names = Names(
        {faction.name: faction.id for faction in index.story.factions}
        | {name: kind.id for kind in kinds for name in (kind.name, kind.plural)}
    )
    ids |= {names[name] for text in met for _, name in names.within(plain(text))}
    told = " ".join(step.text for step in (plot.clock if plot else []))
    ids |= {names[name] for _, name in names.within(told)}
    creatures = sorted((c for c in index.dungeon.creatures if c.id in ids), key=lambda c: c.name)
    lines = [stats_line(system, creature).text for creature in creatures]
    if any(not person.creature for person in index.dungeon.people):
        lines.append(system.words("run.bystander", stats=stat_line(system, _bystander(system))))
    return [Block(system.words.raw("headings.roamers"), lines)] if lines else []


def _in_groups(index: Index) -> set[str]:
    groups = {area.encounter.creature for area in index.dungeon.areas if area.encounter}
    return groups | {faction.creature for faction in index.story.factions}


def _bystander(system: System) -> Creature:
    """An ordinary person, unarmed and unarmoured."""
    name, attack = system.words.raw("run.bystander_name"), system.words.raw("run.bystander_attack")
    return Creature(
        id="bystander",
        name=name,
        plural=name,
        hit_dice=1,
        armour_class=10,
        attacks=[Attack(name=attack, damage="d4")],
        morale=6,
        speed_ft=40,
        length_ft=6,
        kind="person",
    )


def locks(system: System) -> list[Block]:
    words, every = system.words, system.index.dungeon.locks
    if not every:
        return []
    return [
        Block(
            words.raw("headings.locks"),
            lines=[lead] if (lead := words("run.lock_lead")) else [],
            head=words.lines("run.lock_head"),
            rows=[_lock_row(system, lock) for lock in every],
            after=[words("run.lock_after")],
        )
    ]


def _lock_row(system: System, lock: Lock) -> list[Text]:
    index, words = system.index, system.words
    where = lock_ends(system, lock)
    if door := index.doors.get(lock.on):
        name = door.name or words.string(f"exit.{door.kind}")
    else:
        name = container_name(system, lock)
    chance = odds(lock.modifier)
    keys = [
        words("run.lock_key", name=link(k.name, k.id), room=place(system, index.areas[k.area]))
        for k in index.keys_to(lock)
    ]
    if len(keys) > 1:
        keys = [words("run.lock_keys", keys=joined(keys, "; "))]
    return [
        words("run.roll", roll=link(lock.id, lock.id)),
        joined([words("run.lock_in", name=name, room=where), _lock_state(system, lock)], ": "),
        words.fill("{type}, {modifier}", type=full_type(lock), modifier=lock.modifier),
        words.fill("**{pattern}**", pattern=", ".join(lock.pattern)),
        words.fill(str(chance.opens)),
        words.fill(f"{float(chance.wrong):.1f}"),
        keys[0] if keys else words("run.no_key"),
    ]


def _lock_state(system: System, lock: Lock) -> Text:
    played = system.index.played
    if lock.id in played.opened:
        return system.words("play.key.open")
    return system.words("play.key.jammed") if lock.id in played.jammed else ()


def traps(system: System) -> list[Block]:
    """The tells, to give before the party walks in. A big level has too many to glance at."""
    index, words = system.index, system.words
    lines = [
        words(
            "run.trap" if if_given(trap.tell) else "run.trap_without_tell",
            id=link(trap.id, trap.id),
            place=place(system, index.areas[trap.area]),
            name=trap.name,
            tell=with_full_stop(trap.tell),
        )
        for trap in index.dungeon.traps
        if trap.id not in index.played.sprung
    ]
    return [Block(words.raw("headings.traps"), lines)] if 0 < len(lines) <= _GLANCE else []


def collapses(system: System) -> list[Block]:
    index, lines = system.index, []
    for collapse in (c for c in index.dungeon.collapses if c.id not in index.played.dug):
        near, far = ends(
            system,
            [other for _, other in index.exits[collapse.area]] or [index.areas[collapse.area]],
        )
        lines.append(
            system.words(
                "run.collapse",
                id=link(collapse.id, collapse.id),
                near=near,
                far=far,
                depth=collapse.depth_ft,
                width=collapse.width_ft,
                height=collapse.height_ft,
                dig=system.collapse(collapse),
            )
        )
    return [Block(system.words.raw("headings.collapses"), lines)] if lines else []
