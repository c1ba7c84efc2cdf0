"""Who is in a room: their place in its first paragraph, and all that a fight with them needs."""

from gen.model.dungeon import Area, Creature, Encounter
from gen.model.mentions import Names, named_in_scripts
from gen.model.plot import Person
from gen.model.words import with_full_stop
from gen.outputs.sheet.cast_lines import person_line
from gen.outputs.sheet.fights import fight_summary, hit_points_left, stats_line
from gen.outputs.sheet.lines import Line, stacked
from gen.outputs.sheet.phrases import as_sentence, with_closing_stop
from gen.systems.base import System
from gen.systems.text import Text, joined, link, plain


def _group_name(system: System, group: Encounter) -> Text:
    creature = system.index.creatures[group.creature]
    return link(creature.name if group.count == 1 else creature.plural, creature.id)


def at_a_glance(system: System, area: Area) -> Text:
    """The group and what it is doing, and anyone whom the description does not show."""
    index, words, group = system.index, system.words, area.encounter
    shown = {s.of for s in area.sentences if s.kind == "occupant" and s.text in area.description}
    names = [
        words("entry.named", name=person.name)
        for person in index.people_in[area.id]
        if person.id not in shown and person.id not in index.played.killed
    ]
    seen: Text = ()
    if group and group.id not in index.played.killed:
        doing = system.against(index.creatures[group.creature], group.doing)
        seen = with_closing_stop(
            words(
                "entry.encounter",
                count=group.count,
                name=_group_name(system, group),
                doing=words("entry.doing", text=doing) if doing else (),
            )
        )
    here = words(
        "entry.are_here" if len(names) > 1 else "entry.is_here",
        names=joined(names, words.raw("mechanism.and")),
    )
    return joined([seen, here if names else ()])


class Occupants:
    """Gives each creature's figures once in an entry, under the first who has them."""

    def __init__(self, system: System, area: Area) -> None:
        self.system, self.area = system, area
        self.index, self.words = system.index, system.words
        self._given: set[str] = set()

    def group(self) -> list[Line]:
        system, words, group = self.system, self.words, self.area.encounter
        if not group:
            return []
        creature, name = self.index.creatures[group.creature], _group_name(system, group)
        if group.id in self.index.played.killed:
            return [Line("plain", words("play.key.dead_group", count=group.count, name=name))]
        wanted = with_full_stop(system.against(creature, group.want))
        parts = [
            words("entry.group", count=group.count, name=name),
            as_sentence(system, creature.look),
            words("entry.wants_one" if group.count == 1 else "entry.wants_many", text=wanted)
            if wanted
            else (),
            hit_points_left(system, group.id),
            words("entry.fearsome") if group.fearsome else (),
            as_sentence(system, group.shut_in),
            as_sentence(system, group.standing),
            fight_summary(system, self.area),
        ]
        return [*self._with_stats(Line("foes", joined(parts)), creature), *self._leader(group)]

    def _leader(self, group: Encounter) -> list[Line]:
        """One who is not among the people, as in a dungeon with no plot."""
        system, words, faction = self.system, self.words, self.index.factions.get(group.faction)
        if not group.leader or not faction or faction.leader.person:
            return []
        leader = faction.leader
        kind = self.index.creatures[leader.creature]
        manner = as_sentence(system, system.against(kind, leader.manner))
        flaw = with_full_stop(system.against(kind, leader.weakness))
        rows = [
            joined([words("entry.leader", name=leader.name), manner]),
            words("entry.weakness", text=flaw) if flaw else (),
        ]
        return self._with_stats(Line("foes", stacked(rows)), kind)

    def person(self, person: Person) -> list[Line]:
        creature = self.index.creatures.get(person.creature)
        line = Line("person", person_line(self.system, person))
        if not creature or person.id in self.index.played.killed:
            return [line]
        return self._with_stats(line, creature, whole=person.fights)

    def _with_stats(self, line: Line, creature: Creature, *, whole: bool = True) -> list[Line]:
        if creature.id in self._given:
            same = self.words("creatures.as_above", name=link(creature.name, creature.id))
            return [line._replace(text=stacked([line.text, same]))]
        self._given.add(creature.id)
        return [line, stats_line(self.system, creature, whole=whole)]

    def called_up(self, lines: list[Line]) -> list[Line]:
        """The figures of creatures that have no lair, and that a scene's lines may bring in."""
        if not self.area.scene:
            return []
        homeless = homeless_creatures(self.system)
        names = Names({name: kind for kind in homeless for name in (kind.name, kind.plural)})
        text = " ".join(plain(line.text) for line in lines if line.kind != "changes")
        named = {names[name].id: names[name] for _, name in names.within(text)}
        fresh = [kind for id, kind in named.items() if id not in self._given]
        self._given.update(named)
        return [self._introduced(kind) for kind in fresh]

    def _introduced(self, creature: Creature) -> Line:
        line, look = stats_line(self.system, creature), as_sentence(self.system, creature.look)
        told = self.words("creatures.look", text=look) if look else ()
        return line._replace(text=stacked([line.text, told]))


def homeless_creatures(system: System) -> list[Creature]:
    """Those that a plot or a set piece speaks of, and that are in no room."""
    dungeon = system.index.dungeon
    housed = {area.encounter.creature for area in dungeon.areas if area.encounter}
    housed |= {person.creature for person in dungeon.people}
    named = named_in_scripts(dungeon) - housed
    return [creature for creature in dungeon.creatures if creature.id in named]
