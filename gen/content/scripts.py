"""What the file of a plot or a set piece holds. Both are scripts. docs/plots.md explains them."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from gen.content.rows import Assumption, Feet, Fixture, Purpose, Row, TrapRow
from gen.model.budget import Fight, Rank
from gen.model.dungeon import Alignment, CreatureKind, Flooring, Light, Material, Quality
from gen.model.plot import Quest

PLOTS, SET_PIECES = "plots", "set-pieces"
SCRIPT_FOLDERS = (PLOTS, SET_PIECES)
CORE_SCENES = 3  # a plot's first so many, which every level has
ANYWHERE = "anywhere"  # the place of an item that is hidden in some ordinary room

Texts = Annotated[list[str], Meta(min_length=1)]
Trait = Literal["living", "bodily", "sociable"]


class ScriptKey(NamedTuple):
    folder: str  # one of SCRIPT_FOLDERS
    theme: str | None
    name: str


class SceneFixture(Fixture, frozen=True):
    id: str = ""
    by: str = ""  # an earlier fixture of the scene, which it stands next to
    locked: bool = False
    reads: str = ""  # words on it or in it, which become a handout
    medium: str = ""  # what they are written on, unless they are carved


class SceneTrap(TrapRow, frozen=True):
    id: str = ""


class SceneGroup(Row, frozen=True):
    creature: str = ""
    faction: str = ""
    fight: Fight = "usual"
    doing: list[str] = []
    want: str = ""
    shut_in: str = ""


class SceneTreasure(Row, frozen=True):
    name: str
    on: str = ""
    where: str = ""
    power: str = ""
    prize: bool = False


class Scene(Row, frozen=True):
    id: str
    name: str
    openings: Texts
    at: Literal[
        "first", "near", "anywhere", "deep", "end", "locked", "before", "beyond", "goal"
    ] = "anywhere"
    way: str = ""  # the sealed way that it lies before or beyond
    size: Literal["small", "medium", "large"] = "medium"
    near: list[str] = []  # scenes that it should be next to
    far: list[str] = []  # scenes that it should be out of earshot of
    situation: str = ""
    hint: str = ""
    light: Light = "dark"
    layout: str = ""  # a row of room-layouts
    floor: Flooring = ""
    fixture: list[SceneFixture] = []
    group: SceneGroup | None = None
    trap: SceneTrap | None = None
    treasure: list[SceneTreasure] = []


class Way(Row, frozen=True):
    id: str
    name: str
    kind: Literal["opening", "door", "portcullis"] = "opening"
    material: Material = "stone"


class Role(Row, frozen=True):
    """A person. One who leads an open faction takes from its row whatever is not given here."""

    id: str
    scenes: Texts
    wants: str
    knows: str
    will: str
    names: list[str] = []
    who: str = ""
    sight: str = ""
    weakness: str = ""
    creature: str = ""
    fights: bool = False
    leads: str = ""
    target: bool = False  # takes the name that the GM gives as the quest's target
    others: bool = False  # the rest of the captives, who are there only if she names several


class Thing(Row, frozen=True):
    """An item. It is with the first of its places that the level has."""

    id: str
    name: str
    places: dict[str, str]
    text: str = ""
    answers: list[str] = []


class Effect(Row, frozen=True):
    target: str
    before: str
    after: str


class Control(Row, frozen=True):
    """A mechanism. It has the name of its fixture."""

    id: str
    fixture: str
    work: str
    sign: str
    change: Annotated[list[Effect], Meta(min_length=1)]
    needs: list[str] = []
    turns: Annotated[int, Meta(ge=0, le=100)] = 0


class Band(Row, frozen=True):
    """A faction. One with no name is open, and is dealt from the tables."""

    id: str
    name: str = ""
    creature: str = ""
    want: str = ""
    offer: str = ""
    alarmed: str = ""
    beaten: str = ""
    posts: list[str] = []
    roaming: list[str] = []  # in place of those of its rank and file
    must_be: list[Trait] = []  # if it is open, and the GM has not said who it is


class Beast(Row, frozen=True):
    """A creature, whose figures follow from its rank and the level."""

    id: str
    name: str
    attacks: Texts
    plural: str = ""
    rank: Rank = "soldier"
    armour: Literal["none", "light", "medium", "heavy"] = "light"
    kind: CreatureKind = "person"
    alignment: Alignment | None = None
    qualities: list[Quality] = []
    morale: Annotated[int, Meta(ge=2, le=12)] = 7
    speed_ft: Feet = 40
    length_ft: Annotated[float, Meta(gt=0, le=200)] = 6
    look: str = ""
    tactics: str = ""
    hint: str = ""
    sign: str = ""
    roaming: list[str] = []
    doing: list[str] = []  # with these, it also lairs in ordinary rooms
    wants: list[str] = []
    light: Light = "dark"


class Trace(Row, frozen=True):
    name: str
    sight: str
    text: str
    about: str


class Twist(Row, frozen=True):
    id: str
    says: dict[str, str]


class Script(Row, frozen=True, kw_only=True):
    truth: str
    scene: Annotated[list[Scene], Meta(min_length=2)]
    twist: list[Twist] = []
    draws: dict[str, Texts] = {}
    way: list[Way] = []
    person: list[Role] = []
    item: list[Thing] = []
    mechanism: list[Control] = []
    faction: list[Band] = []
    creature: list[Beast] = []
    trace: list[Trace] = []


class SetPiece(Script, frozen=True, kw_only=True):
    name: str
    pattern: str = ""  # which kind of set piece it is; two on a level differ
    themes: list[str] = []
    assumes: list[Assumption] = []
    adjoining: bool = False  # each of its rooms opens on the one before
    secluded: bool = False  # off the ways between the plot's scenes, and next door to nobody


class Tick(Row, frozen=True):
    turn: Annotated[int, Meta(ge=1, le=100)]
    text: str
    id: str = ""


class ClimaxMove(Row, frozen=True):
    fixture: str
    text: str


class ClimaxRow(Row, frozen=True):
    move: list[ClimaxMove]
    without_a_fight: str
    price: str = ""
    steps: list[str] = []  # all that the party must do to win, in order


class EndingRow(Row, frozen=True):
    when: str
    text: str


class Rumour(Row, frozen=True):
    text: str
    about: str = ""  # a true one's subject; one with none is false


class PlotScript(Script, frozen=True, kw_only=True):
    titles: Texts
    quest: Quest
    aim: str
    hooks: Texts
    clock: list[Tick]
    climax: ClimaxRow
    ending: list[EndingRow]
    secrets: Texts
    open: bool = False  # its foes, its past and its target come from the GM or the tables
    beasts: bool = False  # it is only for foes that do not talk
    open_road: bool = False  # a crowd comes and goes to its goal, so no lock is on the way
    rules_out: list[Assumption] = []
    targets: list[str] = []
    rule: str = ""
    past: str = ""
    way_in: str = ""
    deep: str = ""
    feud: str = ""
    rumour: list[Rumour] = []
    wanderers: list[str] = []
    effects: list[str] = []
    key_reasons: list[str] = []
    trap: list[TrapRow] = []
    room: list[Purpose] = []  # ordinary rooms of its own
    rooms: list[str] = []
    words: list[str] = []  # by which a GM's premise would ask for it

    def allows(self, assumptions: list[Assumption]) -> bool:
        return set(self.rules_out).isdisjoint(assumptions)
