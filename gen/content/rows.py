"""What a row of each table holds. docs/table-fields.md explains the fields to GMs.

A row's first field is the one that a plain line of a GM's list fills.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from gen.limits import MAX_LEVEL
from gen.model.brief import Terrain
from gen.model.dungeon import (
    Alignment,
    ClueKind,
    CreatureKind,
    FeatureKind,
    Flooring,
    Level,
    Light,
    Material,
    Quality,
    Rank,
)
from gen.model.saves import SaveKind

Share = Annotated[float, Meta(ge=0, le=1)]
Feet = Annotated[int, Meta(ge=0, le=1000)]
Count = Annotated[int, Meta(ge=1, le=12)]
Place = Literal["wall", "centre", "corner", "rows", "scatter", "across"]
Shape = Literal["rectangle", "hall", "rotunda", "apse", "octagon", "cross", "niches", "ell", "cave"]
Bulk = Literal["small", "medium", "large"]
Walls = Literal["any", "built", "rough"]
LayoutUse = Literal["room", "plain", "rough", "hall", "alcoves", "damage", "litter", "camp"]
# What a set piece or a thread's person takes for granted, and a plot may rule out.
Assumption = Literal[
    "visitors", "castaways", "settlers", "predators", "warmth", "ghosts", "healing"
]
Pattern = Literal[
    "around",
    "sides",
    "head",
    "wall",
    "alcoves",
    "corners",
    "rows",
    "aisles",
    "columns",
    "ring",
    "centre",
    "runner",
    "heap",
    "camp",
    "clumps",
    "scatter",
]


class Row(Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    weight: Annotated[float, Meta(gt=0, le=1e6)] = 1.0
    tone: Literal["any", "grim", "wry"] = "any"


class Line(Row, frozen=True):
    text: str


class Prop(Row, frozen=True):
    name: str
    width: Count = 1  # in squares, across its front
    depth: Count = 1
    flat: bool = False  # it can be walked over
    like: str = ""  # a more general prop, whose traps it takes
    scale: Annotated[float, Meta(ge=0.3, le=1)] = 1  # its size as dressing
    one: str = ""  # what a description calls it as dressing: "a bunk"
    many: str = ""  # "bunks"
    cover: bool = False  # someone could hide behind it

    @property
    def kind(self) -> str:
        return self.like or self.name


PLAIN = "plain"  # as a room's layout: no more than any room of its theme has


class LayoutStep(Row, frozen=True):
    props: Annotated[list[str], Meta(min_length=1, max_length=12)]
    pattern: Pattern = "wall"
    count: Annotated[int, Meta(ge=0, le=40)] = 0  # at most, in a room of usual size; 0 for any
    gap: Annotated[float, Meta(ge=0, le=10)] = 0  # squares between one and the next
    sizes: list[Bulk] = []
    walls: Walls = "any"


class Layout(Row, frozen=True):
    """How a kind of room is dressed."""

    name: str
    use: LayoutUse = "room"
    floor: Flooring = ""
    steps: Annotated[list[LayoutStep], Meta(max_length=20)] = []
    words: list[str] = []  # in the names of the rooms that it suits
    fixtures: list[str] = []  # the props of such rooms
    occupants: list[str] = []  # a camp's: creature families and kinds
    wild: bool = False  # a stream, a chasm or rails may cross it
    themes: list[str] = []


class Architecture(Row, frozen=True):
    shapes: dict[Shape, Annotated[float, Meta(gt=0, le=1e6)]]
    symmetry: Share = 0.7
    passages: Share = 0.4
    bends: Share = 0.3
    wide: Share = 0.3
    rough: Share = 0.0
    doors: Share = 0.7
    height_ft: Annotated[int, Meta(ge=6, le=100)] = 10


class Fixture(Row, frozen=True):
    name: str
    prop: str = "plinth"
    place: Place = "wall"
    count: tuple[Count, Count] = (1, 1)
    sights: list[str] = []
    details: list[str] = []
    hide: str = ""
    kind: FeatureKind = "plain"
    feet: Feet = 0
    hard: bool = False
    parts: Annotated[int, Meta(ge=0, le=20)] = 0
    light: Light = "dark"
    noisy: bool = False
    hint: str = ""


class Special(Fixture, frozen=True):
    themes: list[str] = []
    levels: tuple[Level, Level] = (1, MAX_LEVEL)


COURSE_PROPS = ("water", "chasm", "rails")


class Course(Fixture, frozen=True):
    """A stream, a chasm or rails, through several rooms."""

    prop: str = "water"
    chance: Share = 0.5  # that a level tries to find a way for it
    unless: list[str] = []  # it keeps out of a plot or a scene with a word that starts so
    themes: list[str] = []


class Container(Fixture, frozen=True):
    prop: str = "chest"


class Goal(Fixture, frozen=True):
    prize: str = ""
    worth: str = ""


class Purpose(Row, frozen=True):
    name: str
    sizes: list[Literal["small", "medium", "large"]] = []
    role: Literal["any", "entrance", "goal", "vault", "through", "end"] = "any"
    depth: Literal["any", "front", "back"] = "any"
    wing: str = ""
    walls: Literal["any", "built", "rough"] = "any"
    openings: list[str] = []
    hints: list[str] = []
    fixtures: list[Fixture] = []
    layout: str = ""  # a row of room-layouts
    floor: Flooring = ""
    shows: str = ""  # the fixture that its name promises


class Calamity(Row, frozen=True):
    text: str
    titles: list[str] = []
    signs: list[str] = []
    false_rumours: list[str] = []


class LeaderRow(Row, frozen=True):
    name: str
    manner: str = ""
    weakness: str = ""
    answer: str = ""  # a thing that plays on the weakness
    pronoun: Literal["", "she", "he"] = ""  # for a premise that gives one


class FactionRow(Row, frozen=True):
    name: str
    family: str
    leaders: Annotated[list[LeaderRow], Meta(min_length=1)]
    wants: list[str] = []
    offers: list[str] = []
    signs: list[str] = []
    doing: list[str] = []
    needs: list[str] = []
    alarmed: str = ""
    beaten: str = ""
    plans: list[str] = []
    words: list[str] = []  # by which a GM would ask for them


class DoorRow(Row, frozen=True):
    name: str
    kind: Literal["door", "portcullis", "opening"] = "door"
    material: Material = "wood"


class KeyRow(Row, frozen=True):
    name: str
    look: str = ""


class TrapRow(Row, frozen=True):
    name: str
    effect: str
    tell: str = ""
    trigger: str = ""
    bypass: str = ""
    on: list[str] = []
    nature: Literal["mechanical", "magical"] = "mechanical"
    damage: bool = True
    harm: str = ""
    save: SaveKind | None = None
    meets: Rank = "ahead"
    length_ft: Annotated[int, Meta(ge=0, le=200)] = 0  # the least that its room or corridor runs
    through: bool = False  # it needs a way in and another out
    walls: Literal["any", "built", "rough"] = "any"
    themes: list[str] = []
    levels: tuple[Level, Level] = (1, MAX_LEVEL)


class CreatureRow(Row, frozen=True):
    name: str
    hit_dice: Annotated[int, Meta(ge=1, le=10)]
    plural: str = ""
    armour_class: Annotated[int, Meta(ge=1, le=30)] = 12
    attacks: list[str] = []
    morale: Annotated[int, Meta(ge=2, le=12)] = 7
    speed_ft: Feet = 40
    length_ft: Annotated[float, Meta(gt=0, le=200)] = 6
    family: str = ""
    kind: CreatureKind | None = None
    alignment: Alignment | None = None
    qualities: list[Quality] = []
    leads: bool = False  # it is what its family is named for, and the rest are its servants
    words: list[str] = []  # by which a GM would ask for it
    themes: list[str] = []
    look: str = ""
    tactics: str = ""
    inert: str = ""
    active: str = ""
    hint: str = ""
    sign: str = ""
    doing: list[str] = []
    wants: list[str] = []
    roaming: list[str] = []
    light: Light = "dark"
    hit_point_modifier: Annotated[int, Meta(ge=-100, le=100)] = 0
    half_hit_die: bool = False
    asterisks: Annotated[int, Meta(ge=0, le=12)] = 0
    special: str = ""


ChangeKind = Literal[
    "successor",
    "broken",
    "abandoned",
    "rival",
    "newcomers",
    "barred",
    "wedged",
    "trap",
    "hoard",
    "guard",
    "scavengers",
    "bodies",
    "bones",
    "remains",
    "buried",
]


class ChangeRow(Row, frozen=True):
    """How a restock tells of one kind of change."""

    text: str
    change: ChangeKind = "bodies"
    sign: str = ""
    doing: str = ""  # of a group that has moved in
    want: str = ""


class Successor(Row, frozen=True):
    name: str
    who: str = ""
    sight: str = ""
    wants: str = "to keep the band together"
    will: str = ""
    weakness: str = ""


class TreasureRow(Row, frozen=True):
    name: str
    tier: Annotated[int, Meta(ge=0, le=4)] = 0
    bulky: bool = False
    power: str = ""
    themes: list[str] = []


class ClueRow(Row, frozen=True):
    text: str
    kind: ClueKind = "lore"
    voice: Literal["note", "inscription", "rumour", "trace", "told"] = "note"


class ThreadStep(Row, frozen=True):
    name: str
    text: str
    use: str
    person: bool = False
    who: str = ""
    wants: str = ""
    will: str = ""
    sight: str = ""  # of a person, read aloud
    where: str = ""  # of a thing that could not be stowed away
    assumes: list[Assumption] = []  # of a person


class ThreadRow(Row, frozen=True):
    name: str
    premise: str
    beats: list[str] = []
    steps: list[ThreadStep] = []

    def __post_init__(self) -> None:
        if not self.beats and not self.steps:
            raise ValueError("this row has no beats or steps: fill in one of them")


class WordsRow(Row, frozen=True):
    """Words that a premise may use, and what they mean."""

    words: Annotated[list[str], Meta(min_length=1)]
    means: Literal[
        "theme",
        "place",
        "quest",
        "tone",
        "terrain",
        "region",
        "person",
        "thing",
        "taking",
        "scheme",
        "holding",
        "leading",
        "hiding",
        "builder",
        "group",
        "verb",
        "number",
        "denial",
        "filler",
        "same",
    ] = "theme"
    value: str = ""  # which theme, place and so on; or, for `same`, the word that they stand for
    weak: bool = False  # it counts only if no other word settles the matter


class Condition(Row, frozen=True):
    """What holds all over a level, such as a flood."""

    name: str
    words: list[str] = []
    text: str = ""
    openings: list[str] = []
    effects: list[str] = []
    fixtures: list[Fixture] = []


class PlaceRow(Condition, frozen=True, kw_only=True):
    """A kind of place that is no theme of its own, but a theme with rooms of its own."""

    theme: str
    entrances: list[str] = []
    rooms: list[Purpose] = []
    borrows: list[str] = []  # the theme's rooms that suit it too
    courses: list[Course] = []
    doors: list[DoorRow] = []  # in place of the theme's of the same kind
    secret_doors: list[str] = []


class TargetRow(Row, frozen=True):
    """What the sheet tells of a target that the GM has named. One with no words suits any."""

    name: str
    quest: Literal["recover", "rescue", "stop"]
    texts: Annotated[list[str], Meta(min_length=1)]
    words: list[str] = []


class ApproachRow(Row, frozen=True):
    landmark: str
    terrain: Terrain = "hills"
    hidden: bool = False


class RegionRow(Row, frozen=True):
    """A kind of country that a premise or an imported map may name, and no terrain describes."""

    name: str
    landmarks: Annotated[list[str], Meta(min_length=1)]
    words: list[str] = []
    country: str = ""
    terrain: Terrain = "plains"
    by_boat: bool = False
    road: bool = False
    most_miles: Annotated[int, Meta(ge=1, le=1000)] = 1000  # from the haven
    entrances: list[str] = []
    rules_out: list[str] = []  # a plot whose truth has one of these words


class BeastRow(Row, frozen=True):
    """Animals or monsters that do not talk, and how they fight."""

    words: Annotated[list[str], Meta(min_length=1)]
    attacks: list[str] = []  # with no dice
    speed_ft: Feet = 40
    swarms: bool = False  # so small that they fight as swarms
    comic: bool = False


# Tables at the top of tables/. The lock tables' rows are in gen.content.lock_rows.
SHARED: dict[str, type[Row]] = {
    "approaches": ApproachRow,
    "premise-beasts": BeastRow,
    "bolt-holes": Line,
    "restock-changes": ChangeRow,
    "clues": ClueRow,
    "premise-conditions": Condition,
    "creatures": CreatureRow,
    "descents": Line,
    "feuds": Line,
    "premise-foes": FactionRow,
    "havens": Line,
    "treasure-hoards": TreasureRow,
    "key-bearers": Line,
    "keys": KeyRow,
    "lair-bounds": Line,
    "lair-doors": Line,
    "lair-ties": Line,
    "premise-packs": FactionRow,
    "premise-places": PlaceRow,
    "props": Prop,
    "premise-regions": RegionRow,
    "room-layouts": Layout,
    "restock-scavengers": Line,
    "side-ways": Line,
    "sites": Line,
    "repair-parts": Line,
    "stowed": Line,
    "specials": Special,
    "restock-successors": Successor,
    "premise-targets": TargetRow,
    "terrain-courses": Course,
    "threads": ThreadRow,
    "too-big": Line,
    "traps": TrapRow,
    "treasures": TreasureRow,
    "premise-words": WordsRow,
}

# Tables in each theme's folder.
THEMED: dict[str, type[Row]] = {
    "architecture": Architecture,
    "builders": Line,
    "calamities": Calamity,
    "complications": Line,
    "containers": Container,
    "doors": DoorRow,
    "effects": Line,
    "entrances": Line,
    "factions": FactionRow,
    "goals": Goal,
    "hooks": Line,
    "inscriptions": Fixture,
    "key-reasons": Line,
    "landmarks": Fixture,
    "notes": Line,
    "rooms": Purpose,
    "secret-doors": Line,
}
