"""The key's lines for people, items and the climax."""

import re

from gen.model.dungeon import Creature
from gen.model.plot import Climax, Item, Person
from gen.model.words import sentence
from gen.outputs.sheet.fights import hit_points_left
from gen.outputs.sheet.lines import Line, stacked
from gen.outputs.sheet.mechanisms import changes, mechanism_at
from gen.outputs.sheet.phrases import located, located_sentence, with_closing_stop
from gen.systems.base import System
from gen.systems.text import Text, joined, link


def person_line(system: System, person: Person) -> Text:
    index, words, here = system.index, system.words, person.area
    if person.id in index.played.killed:
        return words("play.key.dead_person", name=link(person.name, person.id))
    creature = index.creatures.get(person.creature)
    led = next((f for f in index.story.factions if f.leader.person == person.id), None)

    def told(text: str) -> Text:
        return located(system, system.against(creature, text), here)

    head = words(
        "person.name",
        name=link(person.name, person.id),
        who=words("person.who", text=told(person.who)) if person.who else (),
        leads=words("person.leads", name=led.name) if led else (),
    )
    # An item that answers this person, and that their own words do not name. The thread's
    # items only tell of people, and cannot be used on them.
    own_words = f"{person.wants} {person.tells} {person.will} {person.weakness}".casefold()
    answers = [
        located(system, item.name, here)
        for item in index.dungeon.items
        if person.id in item.answers
        and item.name.casefold() not in own_words
        and not _thread(system, item.id)
    ]
    is_clause = person.tells.startswith(("That ", "that "))
    said = {
        "wants": person.wants,
        "knows_that" if is_clause else "knows": person.tells[5:] if is_clause else person.tells,
        "will": person.will,
        "weakness": person.weakness,
    }
    parts = [
        with_closing_stop(words(f"person.{part}", text=told(text)))
        for part, text in said.items()
        if text
    ]
    return stacked(
        [
            joined([head, hit_points_left(system, person.id), _thread(system, person.id)]),
            *parts,
            words("person.answers", items=joined(answers, ", ")) if answers else (),
            *changes(system, person.id, here),
        ]
    )


def item_line(system: System, item: Item) -> Text:
    words, index = system.words, system.index
    if item.id in index.played.looted:  # What it does still matters.
        taken = words("play.key.taken_line", name=link(item.name, item.id))
        return joined([taken, located_sentence(system, item.text, item.area)])
    needing = [m for m in index.dungeon.mechanisms if item.id in m.needs]
    uses = joined((mechanism_at(system, mechanism, item.area) for mechanism in needing), ", ")
    needed = words("item.needed", by=uses) if uses else ()
    head = words(
        "item.line",
        name=link(item.name, item.id),
        where=located(system, item.where, item.area),
    )
    thread = _thread(system, item.id)  # Its words know nothing of this level's fixtures.
    text = located(system, sentence(item.text), item.area, fixtures=not thread)
    return joined([with_closing_stop(head), text, needed, thread])


def _thread(system: System, id: str) -> Text:
    thread = system.index.story.thread
    return system.words("entry.thread", name=thread.name) if thread and thread.carrier == id else ()


def climax_people(system: System) -> list[Person]:
    """Those who fight in the goal room. Their lines go with their moves."""
    dungeon = system.index.dungeon
    has_climax = dungeon.plot and dungeon.plot.climax
    return [p for p in system.index.people_in[dungeon.goal] if p.fights] if has_climax else []


def mover(system: System, text: str) -> Creature | None:
    """Who makes a move: whoever it opens with, or else the toughest person, or else the group."""
    index = system.index
    people = [p for p in climax_people(system) if p.creature]
    group = [kind for kind, _ in index.fighters(index.areas[index.dungeon.goal])[:1]]
    called = {person.name: index.creatures[person.creature] for person in people}
    called |= {name: kind for kind in group for name in (kind.name, kind.plural)}
    opening = re.sub(r"^(?:an?|the|each|one) ", "", text.casefold())
    for name, creature in called.items():
        if opening.startswith(name.casefold().removeprefix("the ") + " "):
            return creature
    leaders = [index.creatures[person.creature] for person in people]
    return max(leaders or group, key=lambda kind: kind.hit_dice, default=None)


def climax_moves(system: System, climax: Climax) -> list[Line]:
    """Its moves, the way without a fight, and the price. None, once all who fight are dead."""
    index, words, here = system.index, system.words, system.index.dungeon.goal
    people, group = climax_people(system), index.areas[here].encounter
    lines: list[Line] = []
    fighters = [*(person.id for person in people), *([group.id] if group else [])]
    if index.played.killed.issuperset(fighters) and (fighters or index.dungeon.past):
        return lines
    for move in climax.moves:
        text = located_sentence(system, system.against(mover(system, move.text), move.text), here)
        feature = index.features.get(move.feature)
        move_text = words("climax.move", name=feature.name, text=text) if feature else text
        lines.append(Line("move", move_text))
    for part in ("without_a_fight", "price"):
        if text_of_part := getattr(climax, part):
            told = system.against(mover(system, text_of_part), text_of_part)
            text = words(f"climax.{part}", text=located_sentence(system, told, here))
            lines.append(Line("plain", text))
    return lines
