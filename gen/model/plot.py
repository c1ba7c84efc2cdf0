"""The saved records of an adventure: its plot, set pieces, people, items and mechanisms."""

from typing import Annotated, Literal

from msgspec import Meta

from gen.limits import MAX_TURN
from gen.model.records import Id, Name, Record

PLOT = "plot"  # what a scene of the plot has as its `scene`

Quest = Literal["recover", "rescue", "slay", "stop", "settle"]
Tone = Literal["grim", "wry"]
Turn = Annotated[int, Meta(ge=0, le=MAX_TURN)]


class ClockStep(Record, kw_only=True):
    turn: Turn
    text: str


class Move(Record, kw_only=True):
    text: str
    feature: str = ""  # the one in the goal room that it uses


class Climax(Record, kw_only=True):
    moves: list[Move] = []
    without_a_fight: str = ""
    price: str = ""
    steps: list[str] = []  # all that the party must do to win, in order


class Ending(Record, kw_only=True):
    when: str
    text: str


class Telling(Record, kw_only=True):
    """How a file in the tables was used, so that a part of it can be told again."""

    row: Name  # the file's name
    twist: Name = ""
    cast: dict[str, str] = {}  # the id here of each thing that the file names
    drawn: dict[str, str] = {}  # the words that were drawn for its other slots


class Plot(Telling, kw_only=True):
    quest: Quest
    tone: Tone
    truth: str
    rule: str = ""  # what works otherwise here than anywhere else
    aim: str = ""  # what the party is there to do
    deep: str = ""  # how its people come and go, on a level below the first
    clock: list[ClockStep] = []
    climax: Climax | None = None
    endings: list[Ending] = []
    wanderers: list[str] = []  # meetings that are not with the creatures of a lair


class Piece(Telling, kw_only=True):
    """A set piece: a few scenes that would fit many plots."""

    id: Id
    name: Name = ""
    truth: str = ""
    lock: str = ""  # the lock whose type and pattern its text gives


class Person(Record, kw_only=True):
    id: Id
    name: Name
    area: str
    who: str = ""
    wants: str = ""
    knows: list[str] = []  # the ids of what `tells` is about
    tells: str = ""
    will: str = ""  # if left alone
    weakness: str = ""
    creature: str = ""  # whose statistics they have
    fights: bool = False  # beside the room's encounter


class Item(Record, kw_only=True):
    """A thing that answers a need."""

    id: Id
    name: Name
    area: str
    where: str
    answers: list[str] = []
    text: str = ""
    inside: str | None = None  # the lock of the container that holds it
    feature: str = ""  # the feature that holds or hides it
    bearer: str = ""  # the person who carries it


class Change(Record, kw_only=True):
    target: str  # an area, door, feature, trap or person
    before: str
    after: str


class Mechanism(Record, kw_only=True):
    """A control that changes other rooms. It may open a way, but never shuts one."""

    id: Id
    name: Name
    area: str
    feature: str = ""  # its control
    needs: list[str] = []  # items and mechanisms, all of them
    work: str = ""  # how it is worked
    turns: Turn = 0  # how long that takes
    sign: str = ""  # what shows players the link
    changes: list[Change] = []
