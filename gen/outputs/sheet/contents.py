"""The lines of an area's entry: its creatures, traps, fixtures and what they hold."""

import re
from collections import defaultdict
from collections.abc import Mapping

from gen.model.clues import subject_area, word_clue
from gen.model.dungeon import Area, Clue, Feature, Key, Lock, Trap, Treasure, if_given
from gen.model.grid import way_out
from gen.model.words import sentences, with_full_stop
from gen.outputs.sheet.cast_lines import climax_moves, climax_people, item_line
from gen.outputs.sheet.lines import Line, stacked
from gen.outputs.sheet.mechanisms import changes, mechanism_lines
from gen.outputs.sheet.occupants import Occupants
from gen.outputs.sheet.phrases import (
    as_sentence,
    located,
    located_sentence,
    lock_ends,
    lock_facts,
    place,
    with_closing_stop,
)
from gen.outputs.sheet.play_report import lines_since
from gen.systems.base import System
from gen.systems.text import Text, joined, link


class Contents:
    def __init__(self, system: System, area: Area) -> None:
        self.system, self.area = system, area
        self.index, self.words, self.done = system.index, system.words, system.index.played
        # By the id of the feature that holds them ("" for none), and then by where they lie.
        self.finds: defaultdict[str, defaultdict[str, list[Text]]]
        self.finds = defaultdict(lambda: defaultdict(list))
        self.after: defaultdict[str, list[Text]] = defaultdict(list)
        self.loose: list[Line] = []
        self.told: list[str] = []  # the names of the features that matter, once `lines` is asked
        self.asides: dict[str, Text] = {}  # by sentence, a depth that is all there is to add to it
        self.occupants = Occupants(system, area)
        plot = self.index.dungeon.plot
        self._climax = plot.climax if plot and area.id == self.index.dungeon.goal else None

    def lines(self) -> list[Line]:
        """What can hurt comes first, then the bold things in the description's order."""
        area, index, system, words = self.area, self.index, self.system, self.words
        lines = [Line("plain", text) for text in lines_since(system, area)]
        if area.situation:
            lines.append(Line("plain", located_sentence(system, area.situation, area.id)))
        if states := changes(system, area.id, area.id):
            lines.append(Line("plain", stacked(states)))
        lines += [] if self._climax else self.occupants.group()
        in_climax = climax_people(system)
        for person in (p for p in index.people_in[area.id] if p not in in_climax):
            lines += self.occupants.person(person)
        lines += self._hazards()
        lines += self._things()
        thread = index.story.thread
        if area.id == index.dungeon.goal and thread and thread.beat and not thread.carrier:
            lines.append(Line("plain", words("entry.beat", name=thread.name, text=thread.beat)))
        lines += self.occupants.called_up(lines)
        if area.notes:
            notes = re.sub(r"\n\s*\n", "\n\n", area.notes)  # one blank line at most
            # An imported map's own words come first, since the rest only adds to them.
            is_imported = index.dungeon.brief and index.dungeon.brief.map_story
            at = 0 if is_imported else len(lines)
            lines.insert(at, Line("plain", words("entry.notes", text=notes)))
        return lines

    def climax(self) -> list[Line]:
        """The whole of the last fight, in the goal room. Ask for `lines` first."""
        if not self._climax:
            return []
        lines = self.occupants.group()
        for person in climax_people(self.system):
            lines += self.occupants.person(person)
        lines += climax_moves(self.system, self._climax)
        return lines + self.occupants.called_up(lines)

    def _hazards(self) -> list[Line]:
        area, words, lines = self.area, self.words, []
        for trap in self.index.traps_in[area.id]:
            if trap.id in self.done.sprung:
                sprung = words("play.key.sprung", id=link(trap.id, trap.id), name=trap.name)
                lines.append(Line("plain", sprung))
            else:
                states = changes(self.system, trap.id, area.id)
                lines.append(Line("trap", stacked([self._trap(trap), *states])))
        if collapse := self.index.collapse_in.get(area.id):
            dig, id = self.system.collapse(collapse), link(collapse.id, collapse.id)
            phrase = "play.key.dug_line" if collapse.id in self.done.dug else "exit.collapse"
            lines.append(Line("plain", words(phrase, id=id, depth=collapse.depth_ft, dig=dig)))
        return lines

    def _things(self) -> list[Line]:
        """Each feature with the mechanisms that it works, and then what lies loose."""
        area, index, lines = self.area, self.index, list[Line]()
        self._gather()
        boxed = {feature.lock for feature in area.features}
        bare = [
            Feature(id=lock.id, name=self.words.raw("entry.container"), lock=lock.id)
            for lock in index.locks_on[area.id]
            if lock.id not in boxed
        ]
        used = {
            *(trap.on for trap in index.traps_in[area.id]),
            *(mechanism.feature for mechanism in index.mechanisms_in[area.id]),
            *(item.feature for item in index.items_in[area.id]),
            *(move.feature for move in (self._climax.moves if self._climax else [])),
        }
        for feature in (*area.features, *bare):
            if sight := self._sight_for_an_aside(feature):
                self.asides[sight] = self.system.feature(feature)
                lines += self._mechanisms(feature.id)
                self.told += [feature.name] if feature.id in used else []
                continue
            if self._has_line(feature):
                holds = bool(self.finds[feature.id])
                lines.append(Line("find" if holds else "plain", self._feature(feature)))
            lines += self._mechanisms(feature.id)
            if feature not in bare and (self._has_line(feature) or feature.id in used):
                self.told.append(feature.name)
        lines += self._mechanisms("")
        lines += [Line("find", item_line(self.system, item)) for item in index.items_in[area.id]]
        return lines + self.loose

    def _mechanisms(self, feature: str) -> list[Line]:
        worked = (m for m in self.index.mechanisms_in[self.area.id] if m.feature == feature)
        return [line for mechanism in worked for line in mechanism_lines(self.system, mechanism)]

    def _has_line(self, feature: Feature) -> bool:
        """One with nothing to add has none, though a dungeon with no plot says so."""
        has_more = self._has_its_own(feature) or self.system.feature(feature)
        return bool(has_more) or not self.index.dungeon.plot

    def _has_its_own(self, feature: Feature) -> bool:
        id = feature.id
        holds = self.finds[id] or self.after[id] or self.index.changes_to.get(id)
        return bool(feature.text or feature.lock or holds or feature.name == self.area.noisy)

    def _sight_for_an_aside(self, feature: Feature) -> str:
        """The sentence that shows it, if its depth or its height is all that there is to add."""
        is_measured = feature.kind in ("water", "climb") and feature.feet
        if not (is_measured and self.index.dungeon.plot) or self._has_its_own(feature):
            return ""
        sights = (s.text for s in self.area.sentences if s.of == feature.id)
        return next((text for text in sights if text in self.area.description), "")

    def _gather(self) -> None:
        area, words = self.area, self.words
        here = {feature.id for feature in area.features}
        loot: defaultdict[str, list[Text]] = defaultdict(list)
        for item in area.treasure:
            pile = self.finds[item.feature] if item.feature in here else loot
            pile[item.where].append(self._treasure(item))
        for where, items in loot.items():
            phrase = "entry.loot" if where else "entry.bare_loot"
            line = with_closing_stop(words(phrase, where=where, items=joined(items, "; ")))
            self.loose.append(Line("find", line))
        for key in self.index.keys_in[area.id]:
            if key.id in self.done.looted:
                line = words("play.key.taken_line", name=link(key.name, key.id))
                self.loose.append(Line("plain", line))
            elif key.feature in here:
                self.finds[key.feature]["" if key.inside else key.where].append(
                    words("entry.key", **self._key_slots(key))
                )
                self.after[key.feature].append(as_sentence(self.system, key.reason))
            else:
                line = with_closing_stop(
                    words("entry.key_line", where=key.where, **self._key_slots(key))
                )
                self.loose.append(
                    Line("find", joined([line, as_sentence(self.system, key.reason)]))
                )
        for clue in self.index.clues_in[area.id]:
            if not (note := self._clue(clue)):
                continue
            if clue.form != "words":
                self.loose.append(Line("clue", note))
            elif clue.feature in here:
                shared = clue.where and clue.where in self.finds[clue.feature]
                where = words.raw("entry.there_too") if shared else clue.where
                self.after[clue.feature].append(self._found(where, [note]))
            else:
                line = joined([words("entry.note_line"), self._found(clue.where, [note])])
                self.loose.append(Line("clue", line))

    def _found(self, where: str, things: list[Text]) -> Text:
        phrase = "entry.found" if where else "entry.held"
        text = self.words(phrase, where=where, things=joined(things, "; "))
        return text if text[-1].text.endswith(".)") else with_closing_stop(text)

    def _feature(self, feature: Feature) -> Text:
        system, words = self.system, self.words
        lock = self.index.locks.get(feature.lock)
        noisy = words("noisy") if feature.name == self.area.noisy else ()
        finds = [
            self._found(_within(where, feature, words.raw("adverbs")), things)
            for where, things in self.finds[feature.id].items()
        ]
        note = system.feature(feature)
        own = joined([self._own_words(feature.text), note, noisy])
        held = joined([*finds, *self.after[feature.id]])
        body = stacked([own, held, *changes(system, feature.id, self.area.id)])
        blank = "entry.unreadable" if feature.prop in ("plaque", "stele") else "entry.nothing"
        return joined([self._heading(feature, lock), body or words(blank)])

    def _own_words(self, text: str) -> Text:
        """The tables' own words are not about the plot's people and things."""
        if self.area.scene or self.area.of_plot:
            return located_sentence(self.system, text, self.area.id)
        return as_sentence(self.system, text)

    def _heading(self, feature: Feature, lock: Lock | None) -> Text:
        named = {"name": feature.name, "tag": self.system.feature_tag(feature, self.area)}
        if not lock:
            return self.words("entry.feature", **named)
        facts = lock_facts(self.system, lock, self.area)
        return self.words("entry.locked", **named, id=link(lock.id, lock.id), lock=facts)

    def _treasure(self, item: Treasure) -> Text:
        phrase = "entry.prize" if item is self.index.prize else "entry.treasure"
        value, tag = self.system.money(self.system.worth(item)), self.system.treasure_tag(item)
        text = self.words(phrase, name=item.name, value=value, tag=tag)
        if item.id in self.done.looted:
            return self.words("play.key.taken", thing=item.name)
        if not item.power:
            return text
        power = "; ".join(s[:1].lower() + s[1:].rstrip(".") for s in sentences(item.power))
        return self.words("entry.power", item=text, power=self.system.magic_item(item, power))

    def _key_slots(self, key: Key) -> dict[str, object]:
        opens = []
        for lock in (self.index.locks[id] for id in key.opens):
            together = self.index.keys_to(lock) if lock.keyholes > 1 else []
            others = [link(other.id, other.id) for other in together if other is not key]
            opens.append(
                self.words(
                    "entry.key_shares" if others else "entry.key_opens",
                    lock=link(lock.id, lock.id),
                    place=lock_ends(self.system, lock),
                    others=joined(others, ", "),
                )
            )
        return {"name": key.name, "id": link(key.id, key.id), "locks": joined(opens, "; ")}

    def _clue(self, clue: Clue) -> Text:
        text = word_clue(self.index, clue)
        if not text:
            return ()
        subject = subject_area(self.index, clue)
        see = self.words("entry.see", room=place(self.system, subject)) if subject else ()
        if clue.form != "words":
            told = located(self.system, text, clue.area) if clue.kind == "lore" else text
            return self.words(
                "entry.named_trace" if clue.name else f"entry.{clue.form}",
                name=clue.name,
                text=told,
                see=see,
            )
        phrase = "entry.note" if clue.medium else "entry.carved"
        return self.words(phrase, medium=clue.medium, id=clue.id, text=text, see=see)

    def _trap(self, trap: Trap) -> Text:
        index, words = self.index, self.words
        mount: Text = ()
        if door := index.doors.get(trap.on):
            name = words("entry.trap_door", direction=way_out(set(self.area.cells), door.cells))
            mount = words("entry.trap_on", name=name)
        elif feature := index.features.get(trap.on):
            mount = words("entry.trap_on", name=feature.name)
        heading = words(
            "entry.trap",
            id=link(trap.id, trap.id),
            name=trap.name,
            place=mount,
            tags=self.system.trap(trap),
        )
        parts: dict[str, str | Text] = {
            "entry.trap_tell": with_full_stop(if_given(trap.tell)),
            "entry.trap_trigger": with_full_stop(if_given(trap.trigger)),
            "entry.trap_effect": with_closing_stop(trap_effect(self.system, trap)),
            "entry.trap_bypass": with_full_stop(if_given(trap.bypass)),
        }
        return stacked([heading, *(words(name, text=text) for name, text in parts.items() if text)])


def _within(where: str, feature: Feature, words: Mapping[str, str]) -> str:
    """Under the chest's own name, "in the lid of the chest" is just "in the lid"."""
    name = re.escape(feature.name)
    if match := re.fullmatch(rf"(\w+) the {name}", where):
        return words.get(match[1], where)
    where = re.sub(rf"^(.* (?:(?:the|an?) \w+|one)) (?:in|on) the {name}$", r"\1", where)
    where = re.sub(rf"^(.* (?:(?:the|an?) .+|one)) of the {name}$", r"\1", where)
    return re.sub(rf"(?<= )(under|beneath|behind|inside) the {name}$", lambda m: words[m[1]], where)


def trap_effect(system: System, trap: Trap) -> Text:
    """What it does, with its save and what failing that costs."""
    words = system.words
    damage = system.trap_damage(trap) if trap.damage else ()
    cost = damage or words.fill("{harm}", harm=trap.harm)
    if damage and trap.harm:
        cost = words("entry.both", damage=damage, harm=trap.harm)
    effect = words.fill("{effect}", effect=trap.effect.rstrip("."))
    if not cost:
        return effect
    if not (kind := system.trap_save_kind(trap)):
        return words("entry.save", effect=effect, cost=cost)
    return words("entry.save_of_kind", effect=effect, save=system.trap_save(trap, kind), cost=cost)
