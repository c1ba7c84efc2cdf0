"""The terse key: a paragraph for each room. The map shows its size and its exits."""

from gen.model.clues import word_clue
from gen.model.dungeon import Encounter, Feature, Trap, Treasure, if_given
from gen.model.plot import PLOT, Item, Mechanism, Person
from gen.outputs.one_page.pieces import (
    Paragraph,
    Piece,
    Rank,
    Section,
    by_sentence,
    page_words,
    short_or_full,
    whole,
)
from gen.outputs.sheet.cast_lines import climax_moves
from gen.outputs.sheet.contents import trap_effect
from gen.outputs.sheet.fights import hit_points_left
from gen.outputs.sheet.key import Entry, without_the_dead
from gen.outputs.sheet.phrases import (
    as_sentence,
    located,
    located_sentence,
    place,
    with_closing_stop,
)
from gen.systems.base import System
from gen.systems.text import Text, joined


def key_section(system: System, entries: list[Entry]) -> Section:
    rooms = [part for entry in entries for part in _Room(system, entry).paragraphs()]
    return Section(page_words(system).string("headings.key"), rooms)


class _Room:
    def __init__(self, system: System, entry: Entry) -> None:
        self.system, self.index, self.played = system, system.index, system.index.played
        self.entry, self.area, self.words = entry, system.index.areas[entry.id], page_words(system)
        # How much its own words matter. The plot's rooms hold the ways to solve it.
        scene = self.area.scene
        self.weight = Rank.NEEDED if scene == PLOT else Rank.USEFUL if scene else Rank.WELCOME
        self._last_place = ""  # of a treasure

    def paragraphs(self) -> list[Paragraph]:
        area, index, entry = self.area, self.index, self.entry
        pieces = [
            *by_sentence(self._told(area.situation), Rank.NEEDED, Rank.NEEDED, self.weight),
            *(self._group(area.encounter) if area.encounter else []),
            *(piece for person in index.people_in[area.id] for piece in self._person(person)),
            *(piece for trap in index.traps_in[area.id] for piece in self._trap(trap)),
            *(piece for feature in area.features for piece in self._feature(feature)),
            *(piece for each in index.mechanisms_in[area.id] for piece in self._mechanism(each)),
            *(piece for item in index.items_in[area.id] for piece in self._item(item)),
            *self._keys(),
            *(piece for item in area.treasure for piece in self._treasure(item)),
            *self._clues(),
            *by_sentence(as_sentence(self.system, area.notes), Rank.NEEDED, Rank.USEFUL),
        ]
        is_bare = not any(piece.rank <= Rank.NEEDED for piece in pieces)
        opening = Rank.NEEDED if is_bare or area.scene else Rank.USEFUL
        description = as_sentence(self.system, without_the_dead(self.system, area))
        sights = by_sentence(description, opening, Rank.COLOUR, Rank.SPARE)
        if area.kind == "corridor":
            room = Paragraph([*sights, *pieces], entry.label)
        else:
            room = Paragraph([Piece((), Rank.NAME), *sights, *pieces], entry.label, entry.name)
        return [room, Paragraph(self._climax())]

    def _told(self, text: str) -> Text:
        return located_sentence(self.system, text, self.area.id)

    def _group(self, group: Encounter) -> list[Piece]:
        system, words, creature = self.system, self.words, self.index.creatures[group.creature]
        name = creature.name if group.count == 1 else creature.plural
        if group.id in self.played.killed:
            return whole(words("group.dead", count=group.count, name=name), Rank.VITAL)
        phrase = "group.fearsome" if group.fearsome else "group.plain"
        pieces = whole(words(phrase, count=group.count, name=name), Rank.VITAL)
        pieces += whole(hit_points_left(system, group.id), Rank.VITAL)
        pieces += whole(as_sentence(system, system.against(creature, group.doing)), Rank.USEFUL)
        if want := system.against(creature, group.want):
            pieces += whole(words("person.wants", text=want), Rank.WELCOME)
        pieces += whole(as_sentence(system, group.shut_in), Rank.WELCOME)
        faction = self.index.factions.get(group.faction)
        if group.leader and faction and not faction.leader.person:
            leader, kind = faction.leader, self.index.creatures[faction.leader.creature]
            pieces += whole(words("group.leader", name=leader.name, kind=kind.name), Rank.VITAL)
            if flaw := system.against(kind, leader.weakness):
                pieces += whole(words("person.weakness", text=flaw), Rank.NEEDED)
        return pieces

    def _person(self, person: Person) -> list[Piece]:
        system, words, creature = self.system, self.words, self.index.creatures.get(person.creature)
        if person.id in self.played.killed:
            return whole(words("person.dead", name=person.name), Rank.VITAL)

        def told(text: str) -> Text:
            return located(system, system.against(creature, text), person.area)

        head = words(
            "person.name",
            name=person.name,
            kind=words("person.kind", name=creature.name) if creature else (),
            who=words("person.who", text=told(person.who)) if person.who else (),
        )
        pieces = whole(head, Rank.VITAL) + whole(hit_points_left(system, person.id), Rank.VITAL)
        parts = [
            ("wants", person.wants, Rank.VITAL),
            ("knows", person.tells, Rank.USEFUL),
            ("will", person.will, Rank.WELCOME),
            ("weakness", person.weakness, Rank.NEEDED),
        ]
        for part, text, rank in parts:
            if text:
                line = words(f"person.{part}", text=told(text))
                pieces += by_sentence(line, rank, max(rank, Rank.NEEDED))
        return pieces

    def _trap(self, trap: Trap) -> list[Piece]:
        words = self.words
        if trap.id in self.played.sprung:
            return whole(words("trap.sprung", id=trap.id, name=trap.name), Rank.VITAL)
        tell, trigger, bypass = map(if_given, (trap.tell, trap.trigger, trap.bypass))
        effect = trap_effect(self.system, trap)
        named = words("trap.told" if tell else "trap.name", id=trap.id, name=trap.name, tell=tell)
        sprung = words("trap.set" if trigger else "trap.effect", trigger=trigger, effect=effect)
        return [
            *whole(named, Rank.VITAL),
            *whole(sprung, Rank.VITAL),
            *whole(words("trap.bypass", text=bypass) if bypass else (), Rank.USEFUL),
        ]

    def _feature(self, feature: Feature) -> list[Piece]:
        if not feature.text:
            return []
        is_written = self.area.scene or self.area.of_plot
        own = self._told if is_written else lambda text: as_sentence(self.system, text)
        rank = min(self.weight, Rank.USEFUL) if feature.role == "special" else self.weight
        if feature.course:  # The map shows where it goes.
            rank = Rank.WELCOME if feature.prop == "chasm" else Rank.SPARE
        line = self.words("feature", name=feature.name, text=own(feature.text))
        rule = whole(self.system.feature(feature), Rank.SPARE)
        # Half of how a thing works is no use, so it stays or goes whole.
        return [*whole(line, rank), *rule]

    def _mechanism(self, mechanism: Mechanism) -> list[Piece]:
        """With all that it changes, wherever that is."""
        system, index, words, here = self.system, self.index, self.words, self.area.id
        needs = [
            located(system, (index.items.get(id) or index.mechanisms[id]).name, here)
            for id in mechanism.needs
        ]
        named = {"id": mechanism.id, "name": mechanism.name, "needs": joined(needs, " + ")}
        is_worked = mechanism.id in self.played.worked
        phrase = "worked" if is_worked else "needing" if needs else "name"
        pieces = whole(words(f"mechanism.{phrase}", **named), Rank.VITAL)
        if not is_worked:
            pieces += by_sentence(self._told(mechanism.work), Rank.VITAL, Rank.NEEDED)
            if mechanism.turns:
                takes = words("mechanism.takes", turns=system.turns(mechanism.turns))
                pieces += whole(takes, Rank.NEEDED)
            if mechanism.sign:
                sign = words("mechanism.sign", text=located(system, mechanism.sign, here))
                pieces += whole(sign, Rank.WELCOME)
        for change in mechanism.changes:
            home = index.homes[change.target]
            things = (index.features, index.doors, index.traps, index.people)
            name = next((each[change.target].name for each in things if change.target in each), "")
            line = words(
                "mechanism.change" if name else "mechanism.room_change",
                name=name,
                room=place(system, home),
                after=located(system, change.after, home.id),
            )
            pieces += by_sentence(line, Rank.VITAL, Rank.NEEDED)
            if not is_worked:
                before = words("mechanism.before", text=located(system, change.before, home.id))
                pieces += whole(before, Rank.USEFUL if change.target in index.doors else Rank.SPARE)
        return pieces

    def _item(self, item: Item) -> list[Piece]:
        where = located(self.system, item.where, item.area)
        phrase = "item.taken" if item.id in self.played.looted else "item.lying"
        rank = Rank.VITAL if item.answers or self._is_needed(item) else Rank.USEFUL
        line = self.words(phrase, name=item.name, where=where)
        return [*whole(line, rank), *whole(self._told(item.text), max(rank, Rank.NEEDED))]

    def _is_needed(self, item: Item) -> bool:
        return any(item.id in mechanism.needs for mechanism in self.index.dungeon.mechanisms)

    def _keys(self) -> list[Piece]:
        pieces = []
        for key in self.index.keys_in[self.area.id]:
            phrase = "key.taken" if key.id in self.played.looted else "key.lying"
            line = self.words(phrase, id=key.id, name=key.name, where=key.where)
            pieces += whole(line, Rank.VITAL)
        return pieces

    def _treasure(self, item: Treasure) -> list[Piece]:
        system, words = self.system, self.words
        if item.id in self.played.looted:
            return whole(words("treasure.taken", name=item.name), Rank.NEEDED)
        holder = self.index.features.get(item.feature)
        lock = words("treasure.locked", id=holder.lock) if holder and holder.lock else ()
        where = item.where or (words.string("treasure.in", name=holder.name) if holder else "")
        if where and where == self._last_place:
            where, lock = words.raw("treasure.again"), ()
        else:
            self._last_place = where
        value = system.money(system.worth(item))
        phrase = "treasure.placed" if where else "treasure.loose"
        line = words(phrase, where=where, lock=lock, name=item.name, value=value)
        if item is self.index.prize:
            pieces = whole(line, Rank.VITAL)
        elif self.area.scene or item.power or not where:
            pieces = whole(line, Rank.NEEDED)
        else:
            worth = words("treasure.worth", where=where, lock=lock, value=value)
            pieces = short_or_full(worth, Rank.NEEDED, with_closing_stop(line), Rank.USEFUL)
        power = words("treasure.power", text=item.power) if item.power else ()
        return [*pieces, *whole(power, Rank.USEFUL)]

    def _clues(self) -> list[Piece]:
        """A scene's writings are part of its puzzle. Other clues only point the way."""
        pieces = []
        for clue in self.index.clues_in[self.area.id]:
            if text := word_clue(self.index, clue):
                holder = self.index.features.get(clue.feature)
                name = clue.name or clue.medium or (holder.name if holder else "")
                phrase = "clue.named" if name and clue.form == "trace" else f"clue.{clue.form}"
                line = self.words(phrase, name=name or self.words.raw("clue.note"), text=text)
                is_scenes = self.area.scene and clue.form == "words" and clue.kind == "lore"
                pieces += whole(line, max(self.weight, Rank.USEFUL) if is_scenes else Rank.SPARE)
        return pieces

    def _climax(self) -> list[Piece]:
        plot = self.index.dungeon.plot
        if self.area.id != self.index.dungeon.goal or not plot or not plot.climax:
            return []
        lines = [line.text for line in climax_moves(self.system, plot.climax)]
        lines[:1] = [self.words("climax", text=line) for line in lines[:1]]
        return [piece for line in lines for piece in by_sentence(line, Rank.VITAL)]
