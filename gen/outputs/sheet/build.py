"""The whole GM sheet, ready for a template."""

import math
from dataclasses import dataclass

from gen.outputs.sheet import front, play_report, plot_summary, run_page
from gen.outputs.sheet.key import Entry, entries
from gen.outputs.sheet.plot_summary import Summary
from gen.outputs.sheet.rooms_at_a_glance import rooms_at_a_glance
from gen.systems.base import System
from gen.systems.expeditions import to_the_goal
from gen.systems.notes import Block, Track
from gen.systems.text import Text
from gen.systems.walking import Walker

_MOST_BOXES = 144  # a later step of the clock is only listed
_PLAIN_HEADINGS = (
    "story",
    "plot",
    "clock",
    "background",
    "before",
    "pieces",
    "map",
    "section",
    "sections_note",
    "run",
    "key",
    "key_note",
    "exits",
    "jottings",
    "trip",
    "reference",
    "seed",
    "rooms",
)


@dataclass(frozen=True)
class Tracker:
    title: str
    turns: int
    group: int  # boxes between gaps
    note: Text
    lights: tuple[Track, ...]
    clock: list[Text]
    marked: list[int]  # the turns on which the clock strikes
    spent: int  # boxes that play has used


@dataclass(frozen=True)
class Sheet:
    title: str
    site: str
    seed: str
    system: str
    subtitle: Text
    footer: Text
    headings: dict[str, str]
    played: list[Block]  # since you left; so far
    summary: Summary | None
    story: list[Text]  # of a dungeon that has no plot
    background: list[Block]
    rumours: list[Block]
    planning: list[Block]  # getting there; time and light; experience
    glance: list[Block]  # a line for each room
    creatures: list[Block]  # all of them, to look up; each is also given where it is met
    procedure: list[Block]
    roamers: list[Block]  # the figures of what is met outside the key
    barriers: list[Block]  # locks; collapses; traps
    tracker: Tracker
    entries: list[Entry]
    reference: list[Block]
    notices: list[str]


def make_sheet(system: System, *, alone: bool) -> Sheet:
    """Unless it is `alone`, a level leaves the trip and the reference to its campaign's pages."""
    index, words, dungeon = system.index, system.words, system.index.dungeon
    thread, tracker = index.story.thread, words.raw("tracker")
    plot, walker = dungeon.plot, Walker(system)
    there, back = to_the_goal(walker)
    marked = sorted({step.turn for step in plot.clock}) if plot else []
    boxes = max(
        [tracker["turns"], *(turn for turn in (*marked, index.played.turn) if turn <= _MOST_BOXES)]
    )
    return Sheet(
        title=dungeon.title,
        site=thread.site if thread else "",
        seed=dungeon.seed,
        system=words.raw("title"),
        subtitle=front.subtitle(system),
        footer=words("front.footer", credit=words("credit")),
        headings={name: words.raw(f"headings.{name}") for name in _PLAIN_HEADINGS},
        played=[*play_report.since_you_left(system), *play_report.so_far(system)],
        summary=plot_summary.summary(system, plot, there) if plot else None,
        story=[] if plot else front.story(system, alone=alone),
        background=plot_summary.background(system, plot, alone=alone) if plot else [],
        rumours=front.rumours(system),
        planning=[
            *front.getting_there(system, alone=alone),
            front.time_and_light(walker, there, back),
            *front.experience(system),
        ],
        glance=rooms_at_a_glance(system),
        creatures=front.creatures(system),
        procedure=run_page.procedure(system),
        roamers=run_page.roamers(system),
        barriers=[*run_page.locks(system), *run_page.collapses(system), *run_page.traps(system)],
        tracker=Tracker(
            title=words.string("headings.tracker"),
            turns=math.ceil(boxes / tracker["group"]) * tracker["group"],
            clock=plot_summary.clock(system, plot) if plot else [],
            marked=marked,
            spent=index.played.turn,
            group=tracker["group"],
            note=words.fill(tracker["note"]),
            lights=system.player_rules().lights,
        ),
        entries=entries(system),
        reference=system.reference() if alone else [],
        notices=system.notices(),
    )
