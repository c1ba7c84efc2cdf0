"""The key: an entry for each room, and for each corridor that has a letter."""

import re
from dataclasses import dataclass

from gen.model.dungeon import Area
from gen.model.grid import FEET, bounds
from gen.outputs.sheet.contents import Contents
from gen.outputs.sheet.exits import exit_lines
from gen.outputs.sheet.lines import Kind
from gen.outputs.sheet.occupants import at_a_glance
from gen.outputs.sheet.phrases import rooms_given_once
from gen.outputs.sheet.ways_to_win import steps_by_area
from gen.systems.base import System
from gen.systems.notes import Block
from gen.systems.text import Span, Text, joined, plain


@dataclass(frozen=True)
class Entry:
    id: str
    label: str
    name: str
    size: Text
    note: Text  # the system's: size class, light, pace
    part: Text  # the goal, or whose territory it is
    description: Text  # whoever is here, and then the room
    lines: list[Text]  # a line may have several rows, parted by line breaks
    kinds: list[Kind]  # of each of the lines
    climax: Block | None
    climax_kinds: list[Kind]
    exits: list[Text]


def entries(system: System) -> list[Entry]:
    index, steps = system.index, steps_by_area(system.index)
    return [
        _entry(system, index.areas[id], label, steps.get(id, []))
        for id, label in index.labels.items()
    ]


def _entry(system: System, area: Area, label: str, steps: list[str]) -> Entry:
    index, words = system.index, system.words
    goal = words("entry.goal") if area.id == index.dungeon.goal else ()
    faction = index.factions.get(area.faction)
    held = words("entry.territory", name=faction.name) if faction else ()
    pieces = [piece.name for piece in index.dungeon.pieces if piece.id == area.scene]
    phrase = "entry.steps" if steps[1:] else "entry.step"
    explored = area.id in index.played.explored
    contents, given = Contents(system, area), set[tuple[str, str]]()
    lines, climax = contents.lines(), contents.climax()
    texts = rooms_given_once((line.text for line in lines), given)
    moves = rooms_given_once((line.text for line in climax), given)
    return Entry(
        id=area.id,
        label=label,
        name=area.name or words.raw("entry.passage"),
        size=_size(system, area),
        note=system.room(area, explored=explored) if area.kind == "room" else (),
        part=joined(
            [
                words("play.key.explored") if explored else (),
                goal,
                words(phrase, letters=", ".join(steps)) if steps else (),
                held,
                *(words("entry.scene", name=name) for name in pieces),
            ],
            " · ",
        ),
        description=_first_paragraph(system, area, contents),
        lines=texts,
        kinds=[line.kind for line in lines],
        climax=Block(words.raw("headings.climax"), moves) if moves else None,
        climax_kinds=[line.kind for line in climax],
        exits=exit_lines(system, area),
    )


def _first_paragraph(system: System, area: Area, contents: Contents) -> Text:
    """The first sentence sets the scene for whoever is there, and the rest follows them."""
    glance, text = at_a_glance(system, area), _description(system, area, contents.told)
    opening = system.localise(area.sentences[0].text) if area.sentences else ""
    if glance and opening and plain(text).startswith(opening):
        text = _inserted(text, opening, (Span(" "), *glance))
    else:
        text = joined([glance, text])
    for sight, aside in contents.asides.items():
        text = _with_aside(text, system.localise(sight), plain(aside))
    return text


def _with_aside(text: Text, sight: str, aside: str) -> Text:
    """One that is a single phrase in brackets goes inside the sentence."""
    if sight.endswith(".") and (phrase := re.fullmatch(r"\(([^.]*)\.\)", aside)):
        words = re.sub(r"^[A-Z](?![A-Z])", lambda first: first[0].lower(), phrase[1])
        return _inserted(text, sight[:-1], (Span(f" ({words})"),))
    return _inserted(text, sight, (Span(f" {aside}"),))


def _description(system: System, area: Area, bold: list[str]) -> Text:
    """With those features in bold, and each person named after the sentence that shows them."""
    text = _emboldened(
        system.localise(without_the_dead(system, area)),
        [*bold, *_items_shown(system, area)],
        _sights_start(system, area),
    )
    for sentence in area.sentences:
        if sentence.kind == "occupant" and (person := system.index.people.get(sentence.of)):
            name = system.words("entry.shown", name=person.name)
            text = _inserted(text, system.localise(sentence.text).rstrip("."), name)
    return text


def _items_shown(system: System, area: Area) -> list[str]:
    """The name of each item that the description shows, or else of what hides it."""
    items = {item.id: item for item in system.index.items_in[area.id]}
    names = []
    for sentence in (s for s in area.sentences if s.of in items):
        item = items[sentence.of]
        name = re.sub(r"^(?i:the|an?) ", "", item.name)
        names.append(name if name in sentence.text else item.where.rpartition(" ")[2])
    return names


def _inserted(text: Text, after: str, addition: Text) -> Text:
    """The text as it was, if it lacks the words `after`."""
    start = plain(text).find(after)
    if start < 0:
        return text
    left, spans = start + len(after), list[Span]()
    for span in text:
        if 0 < left <= len(span.text):
            spans += [span._replace(text=span.text[:left]), *addition]
            spans.append(span._replace(text=span.text[left:]))
        else:
            spans.append(span)
        left -= len(span.text)
    return joined([tuple(spans)])


def without_the_dead(system: System, area: Area) -> str:
    """The description, less those who were killed and the items that have gone."""
    index, description = system.index, area.description
    here = {item.id for item in index.items_in[area.id]} - index.played.looted
    gone = [s for s in area.sentences if s.kind == "occupant" and s.of in index.played.killed]
    gone += [s for s in area.sentences if s.kind == "item" and s.of not in here]
    for sentence in gone:
        description = " ".join(description.replace(sentence.text, "").split())
    return description


def _size(system: System, area: Area) -> Text:
    words = system.words
    if area.kind == "corridor":
        floor = set(area.cells)
        wide = any({(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= floor for x, y in floor)
        return words("entry.passage_size", width=FEET * (1 + wide), height=area.height_ft)
    left, top, right, bottom = bounds(area.cells)
    shape = words.raw("shapes").get(area.shape, area.shape)
    return words(
        "entry.shaped" if shape else "entry.size",
        shape=shape,
        width=(right - left) * FEET,
        length=(bottom - top) * FEET,
        height=area.height_ft,
    )


def _sights_start(system: System, area: Area) -> int | None:
    """Where the description's sentences about features begin, if that is known."""
    first = next((s.text for s in area.sentences if s.kind == "sight"), None)
    start = system.localise(area.description).find(system.localise(first)) if first else -1
    return start if start >= 0 else None


def _emboldened(description: str, names: list[str], start: int | None) -> Text:
    """Each name is bold where it is first mentioned after the one before, or else first of all."""
    marks: list[tuple[int, int]] = []
    opening = re.match(r".*?[.!?] ", description)
    first = start if start is not None else opening.end() if opening else 0
    for name in filter(None, names):
        found = re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", description, re.IGNORECASE)
        free = [m.span() for m in found if all(m.end() <= a or b <= m.start() for a, b in marks)]
        after = marks[-1][1] if marks else first
        marks += ([span for span in free if span[0] >= after] or free)[:1]
    spans, done = [], 0
    for begin, end in sorted(marks):
        spans += [Span(description[done:begin]), Span(description[begin:end], "bold")]
        done = end
    return tuple(span for span in (*spans, Span(description[done:])) if span.text)
