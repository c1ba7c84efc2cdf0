"""The records of dungeon.json. A field with a default may be left out of the file.

Text is plain and in no system's terms. Three spellings in it are reworded for each system:
lengths as "10 ft", money as "40 coins", and a saving throw as "[dodge save]" (see saves.py).
"""

from collections.abc import Iterator
from typing import Annotated, Literal, Protocol

from msgspec import Meta, Struct

from gen import limits
from gen.model.brief import Brief, Terrain
from gen.model.grid import FEET, Cell, Direction, Point
from gen.model.play import Past
from gen.model.plot import Item, Mechanism, Person, Piece, Plot
from gen.model.records import Id, Name, Record
from gen.model.saves import SaveKind

FORMAT = 2
OLDEST_FORMAT = 1
LARGE_SQ_FT = 1600
HUGE_SQ_FT = 3600
NOT_GIVEN = "not given"  # saved as a trap's tell, trigger or bypass where its table has none

Action = Literal["twist", "tap", "turn"]
Pattern = tuple[Action, Action, Action]
Modifier = Literal["Normal", "Cracked", "Weathered", "Secured", "Spiked"]
Size = Literal["normal", "large", "huge"]
Stock = Literal["empty", "monster", "trap", "special"]
Light = Literal["dark", "dim", "bright"]
DoorKind = Literal["opening", "door", "portcullis", "secret"]
DoorState = Literal["free", "stuck", "locked", "barred", "sealed"]
Material = Literal["wood", "stone", "metal"]
Rank = Literal["ahead", "amid", "behind"]
FeatureKind = Literal["plain", "water", "climb", "plant", "device", "inscription"]
Flooring = Literal[
    "",
    "flagstones",
    "cobbles",
    "tiles",
    "mosaic",
    "boards",
    "earth",
    "mud",
    "sand",
    "gravel",
    "water",
    "rock",
]
CreatureKind = Literal[
    "person",
    "beast",
    "undead",
    "construct",
    "fiend",
    "fey",
    "ooze",
    "plant",
    "elemental",
    "horror",
    "dragon",
    "giant",
]
Alignment = Literal["lawful", "neutral", "chaotic"]
Quality = Literal[
    "flies",
    "swims",
    "climbs",
    "burrows",
    "darkvision",
    "blindsight",
    "tremorsense",
    "mindless",
    "animal",
    "speaks",
    "clever",
    "swarm",
]
ClueKind = Literal["key", "lock", "trap", "secret", "weakness", "goal", "lair", "treasure", "lore"]

Level = Annotated[int, Meta(ge=1, le=limits.MAX_LEVEL)]
Side = Annotated[int, Meta(ge=1, le=limits.MAX_GRID_SIDE)]
Amount = Annotated[int, Meta(ge=0, le=10_000)]
Positive = Annotated[int, Meta(ge=1, le=10_000)]
Volume = Annotated[int, Meta(ge=0, le=10**12)]
Width = Annotated[int, Meta(ge=FEET, le=10_000)]
Cells = Annotated[list[Cell], Meta(min_length=1, max_length=limits.MAX_CELLS)]
_FEW = Meta(max_length=limits.MAX_ITEMS_IN_AREA)


class HasId(Protocol):
    id: str


class Mention(Record, kw_only=True):
    """Links a name in some lines of text to its owner's id, so that the lines follow an edit."""

    of: str
    form: Literal["name", "plural", "number", "leader"] = "name"
    wording: str  # as the lines have it
    lines: list[str] = []  # each as the id of a record, or "story", then a dot and a field


class Sentence(Record, kw_only=True):
    """One sentence of a room's description, and what it tells of."""

    kind: Literal["opening", "occupant", "sight", "item", "dressing", "trace"]
    of: str = ""  # the person, feature or item that it shows, or what left a trace
    text: str


class Grid(Record, kw_only=True):
    width: Side
    height: Side
    feet: Annotated[int, Meta(ge=FEET, le=FEET)]


class Spot(Struct, array_like=True, frozen=True):
    """The box that one prop fills, in cells, as [x, y, width, height, facing].

    One that stands askew adds the degrees by which it is turned clockwise about its middle.
    """

    x: float
    y: float
    width: float
    height: float
    facing: Direction = "south"
    turn: Annotated[int, Meta(ge=-45, le=45)] = 0


class Feature(Record, kw_only=True):
    """A thing in a room: bold in its description, drawn at its spots, with a line in the key."""

    id: Id
    name: str
    text: str = ""
    prop: str = ""
    spots: list[Spot] = []
    bridge: Spot | None = None
    # The line of a stream, a chasm or rails: across the room, and halfway to the next each way.
    course: Annotated[list[Point], Meta(max_length=limits.MAX_OUTLINE_POINTS)] = []
    role: Literal["fixture", "special", "container", "goal", "plan"] = "fixture"  # plan: imported
    kind: FeatureKind = "plain"
    feet: Amount = 0  # depth of water, or height of a climb
    hard: bool = False  # rough water, a sheer climb, or a device that needs power
    parts: Amount = 0  # spare parts that a broken device needs
    light: Light = "dark"
    lock: str = ""  # a container's
    hide: str = ""  # where something small can be hidden in it


class Dressing(Record, kw_only=True):
    """Furniture or litter that is drawn, and has no line in the key."""

    prop: Name
    spots: list[Spot]


class Encounter(Record, kw_only=True):
    """The creatures that lair in a room."""

    id: Name = ""
    creature: str
    count: Positive
    doing: str = ""
    want: str = ""
    faction: str = ""
    leader: bool = False  # the faction's leader is here as well
    fearsome: bool = False  # better fled than fought
    shut_in: str = ""  # why they stay, if they cannot get out
    standing: str = ""  # how they stand with the people of the level


class Treasure(Record, kw_only=True):
    id: Name = ""
    name: str
    value: Annotated[int, Meta(ge=0, le=10**9)]
    where: str = ""
    feature: str = ""  # the feature that holds or hides it
    power: str = ""  # what makes it a magic item
    small: bool = False  # it is known to go in a pouch
    fixed: bool = False  # its value is not ours, and no system scales it


class Area(Record, kw_only=True):
    """A room or a corridor. Only rooms have a number, a name, a description, a size and a stock."""

    id: Id
    kind: Literal["room", "corridor"]
    number: Amount = 0
    name: Name = ""
    description: str = ""
    sentences: Annotated[list[Sentence], _FEW] = []  # those that the description was made of
    notes: str = ""  # for the GM's eyes; an imported map's notes land here
    size: Size | None = None
    stock: Stock | None = None
    purpose: str = ""
    scene: str = ""  # "plot" or a set piece's id, if the room has a job in one
    of_plot: bool = False  # it is no scene, but the plot wrote it, and its words name the cast
    situation: str = ""  # what is going on here, for the GM
    shape: str = "rectangle"
    rough: bool = False  # natural rock, drawn with ragged walls
    height_ft: Positive = 10
    elevation_ft: Annotated[int, Meta(ge=-1000, le=1000)] = 0  # of its floor, above the entrance's
    steps: Spot | None = None  # a flight in a corridor, which faces downhill
    light: Light = "dark"
    noisy: str = ""  # what makes the floor loud to cross
    hint: str = ""  # what is heard, smelt or felt from outside
    faction: str = ""  # whose territory it is
    floor: Flooring = ""
    features: Annotated[list[Feature], _FEW] = []
    dressing: Annotated[list[Dressing], _FEW] = []
    encounter: Encounter | None = None
    treasure: Annotated[list[Treasure], _FEW] = []
    cells: Cells
    # The wall's true line, where it is not the edge of the cells.
    outline: Annotated[list[Point], Meta(max_length=limits.MAX_OUTLINE_POINTS)] = []


class Door(Record, kw_only=True):
    id: Id
    between: tuple[str, str]
    kind: DoorKind
    state: DoorState
    name: str = ""
    material: Material | None = None
    width_ft: Positive = FEET
    barred_from: str = ""
    tell: str = ""
    cells: Cells


class Stairs(Record, kw_only=True):
    """A way into or out of the level. Its cells lie in the rock beside its area, or inside it."""

    id: Id
    area: str
    kind: Literal["entrance", "side", "down"]  # side: a second way in
    direction: Direction  # the way one walks to leave the area by it
    text: str = ""
    cells: Cells


class Lock(Record, kw_only=True):
    id: Id
    on: str
    type: Name
    pattern: Pattern
    modifier: Modifier
    nature: str = ""  # a Strange lock's
    keyholes: Annotated[int, Meta(ge=1, le=limits.MAX_KEYHOLES)] = 1  # each takes a key of its own
    description: str = ""


class Key(Record, kw_only=True):
    id: Id
    name: str
    opens: list[str]
    area: str
    where: str
    inside: str | None = None
    reason: str = ""
    look: str = ""
    feature: str = ""  # the feature that holds or hides it
    bearer: str = ""  # the encounter that carries it


class Trap(Record, kw_only=True):
    id: Id
    area: str
    level: Level
    name: str
    scale: Literal["room", "treasure"]
    nature: Literal["mechanical", "magical"]
    tell: str
    trigger: str
    effect: str
    bypass: str
    damage: str | None
    harm: str = ""  # what a failed save costs besides the damage
    save: SaveKind | None = None
    old: bool = False
    meets: Rank = "ahead"
    on: str = ""  # the feature or door that it is set in
    cell: Cell | None = None


class Collapse(Record, kw_only=True):
    id: Id
    area: str
    depth_ft: Positive
    width_ft: Width
    height_ft: Positive
    crawl_cu_ft: Volume
    full_cu_ft: Volume
    cells: Cells


class Attack(Record, kw_only=True):
    name: str
    damage: str  # dice; empty if the attack has only its effect
    count: Annotated[int, Meta(ge=1, le=limits.MAX_ATTACKS)] = 1
    effect: str = ""  # as it follows the dice: "+ poison", "or by weapon"
    alternative: bool = False  # from here on, the attacks are made in place of those before


class Creature(Record, kw_only=True):
    id: Id
    name: str
    plural: str
    hit_dice: Annotated[int, Meta(ge=1, le=100)]
    armour_class: Annotated[int, Meta(ge=1, le=40)]  # ascending
    attacks: Annotated[list[Attack], _FEW]
    morale: Annotated[int, Meta(ge=2, le=12)]
    speed_ft: Amount
    length_ft: Annotated[float, Meta(ge=0, le=10_000)]
    look: str = ""
    tactics: str = ""
    inert: str = ""  # parts that anyone can harvest
    active: str = ""  # the part that an alchemist can use
    hint: str = ""  # what is heard or smelt outside its lair
    sign: str = ""  # the trace it leaves in passing
    roaming: list[str] = []
    light: Light = "dark"  # how it keeps its lair
    hit_point_modifier: Annotated[int, Meta(ge=-100, le=100)] = 0  # the +1 of hit dice 4+1
    half_hit_die: bool = False  # it is weaker than its one hit die says
    asterisks: Annotated[int, Meta(ge=0, le=12)] = 0  # one for each special ability, as in 3*
    special: str = ""
    kind: CreatureKind | None = None  # if absent, a rule system goes by its name and attacks
    alignment: Alignment | None = None  # if absent, that of its kind
    qualities: Annotated[list[Quality], _FEW] = []  # how it moves, senses and thinks
    row: str = ""  # its name in the tables


class Leader(Record, kw_only=True):
    name: str
    creature: str
    manner: str = ""
    weakness: str = ""
    person: str = ""  # their id among the people


class Faction(Record, kw_only=True):
    id: Id
    name: str
    want: str = ""
    offer: str = ""
    leader: Leader
    creature: str = ""  # its rank and file
    abroad: Amount = 0  # how many are in no room, and may be met as wanderers
    alarmed: str = ""
    beaten: str = ""
    mute: bool = False  # they are beasts, who tell nothing and carry nothing
    posts: list[str] = []  # what a group of them may be found doing
    row: str = ""  # its name in the tables


class Clue(Record, kw_only=True):
    """A note, an inscription or a rumour. The slots in its text are filled when it is printed."""

    id: Id
    kind: ClueKind
    text: str
    about: str = ""  # the id of its subject; lore has none
    area: str = ""  # where it is found; a rumour has none
    feature: str = ""
    medium: str = ""  # what it is written on
    where: str = ""
    false: bool = False
    # Only words are handed out. A trace is found, and what is told comes from whoever is there.
    form: Literal["words", "trace", "told"] = "words"
    name: str = ""  # a trace's, if the room's description shows it


class Approach(Record, kw_only=True):
    """The trip from the nearest haven."""

    haven: str = "the nearest town"
    miles: Amount = 12
    terrain: Terrain = "hills"
    country: str = ""  # what to call it, if not by its terrain
    by_boat: bool = False
    road: bool = False
    hidden: bool = False
    landmark: str = ""


class Thread(Record, kw_only=True):
    """The story that runs through all of a seed's levels."""

    site: str = ""
    name: str = ""
    premise: str = ""
    beat: str = ""  # what this level reveals
    carrier: str = ""  # the person or item that reveals it; with none, it is in the goal room


class Story(Record, kw_only=True):
    builders: str = ""
    calamity: str = ""
    feud: str = ""
    prize: str = ""
    treasure: str = ""  # the id of the prize
    worth: str = ""  # why the prize is worth the trip
    hook: str = ""
    preface: str = ""  # the GM's premise, or an imported map's own story
    condition: str = ""  # what holds all over the level, such as a flood
    factions: list[Faction] = []
    thread: Thread | None = None
    approach: Approach | None = None
    effects: list[str] = []
    complications: list[str] = []
    rows: dict[str, str] = {}  # by table, the row that the story was told from


class Dungeon(Record, kw_only=True):
    """One level. `to_json()`, `title`, `seed`, `level` and `theme` are public."""

    format: int
    seed: Name
    level: Level
    theme: Name
    title: Name
    grid: Grid
    entrance: str
    goal: str
    rerolls: Annotated[int, Meta(ge=0, le=10**9)] = 0
    brief: Brief | None = None
    story: Story | None = None
    plot: Plot | None = None
    pieces: list[Piece] = []
    people: list[Person] = []
    items: list[Item] = []
    mechanisms: list[Mechanism] = []
    lock_book: dict[str, Pattern]
    areas: list[Area]
    doors: list[Door]
    stairs: list[Stairs] = []
    locks: list[Lock]
    keys: list[Key]
    traps: list[Trap]
    collapses: list[Collapse]
    creatures: list[Creature] = []
    clues: list[Clue] = []
    past: Past | None = None
    mentions: Annotated[list[Mention], Meta(max_length=limits.MAX_RECORDS)] = []

    @property
    def kind_of_place(self) -> str:
        """Its theme, unless it was asked for as something more exact, such as a sewer."""
        asked = self.brief.understood if self.brief else None
        return (asked.place if asked else None) or self.theme

    @property
    def rooms(self) -> list[Area]:
        return sorted((a for a in self.areas if a.kind == "room"), key=lambda room: room.number)

    @property
    def has_level_above(self) -> bool:
        brief = self.brief or Brief()
        is_a_site = brief.standalone or (brief.map_story and brief.map_story.is_a_site)
        return self.level > 1 and not is_a_site

    def to_json(self) -> str:
        """The text of dungeon.json."""
        from gen.model.json_layout import to_json

        return to_json(self)


def everything(dungeon: Dungeon) -> Iterator[HasId]:
    """All that has an id. Encounters and treasures may go without."""
    d = dungeon
    for things in (d.areas, d.doors, d.stairs, d.locks, d.keys, d.traps, d.collapses):
        yield from things
    for others in (d.creatures, d.clues, d.story.factions if d.story else []):
        yield from others
    for cast in (d.pieces, d.people, d.items, d.mechanisms):
        yield from cast
    for area in d.areas:
        yield from area.features
        yield from (item for item in area.treasure if item.id)
        if area.encounter and area.encounter.id:
            yield area.encounter


def if_given(part: str) -> str:
    """A trap's tell, trigger or bypass; empty if it has none."""
    return "" if part == NOT_GIVEN else part


def size_of(cells: int) -> Size:
    sq_ft = cells * FEET**2
    return "huge" if sq_ft >= HUGE_SQ_FT else "large" if sq_ft >= LARGE_SQ_FT else "normal"
