"""Tells one part of a saved level's story afresh. What the brief fixed is left as it is."""

import random
import re
from collections.abc import Callable, Sequence
from typing import Literal

from gen.content.scripts import PlotScript
from gen.errors import DungeonError
from gen.model.dungeon import Faction
from gen.model.mentions import find_mentions, follow_mentions
from gen.model.plot import PLOT
from gen.model.words import as_in_a_sentence
from gen.stocking import story as telling
from gen.stocking.cast import Cast, ScriptDealer
from gen.stocking.context import Stocking
from gen.stocking.peoples_names import PeoplesNames, name_parts
from gen.stocking.retelling import can_retell, retell
from gen.stocking.rumours import spread_rumours
from gen.stocking.scene_rerolls import recall_cast

StoryPart = Literal["title", "hook", "rumours", "names", "twist"]
_TRIES = 30  # at something other than what is there


def reroll_story_part(
    rng: random.Random, stocking: Stocking, part: StoryPart, occasion: tuple[object, ...]
) -> None:
    if part == "rumours":
        _rumours(rng, stocking, occasion)
    else:
        {"title": _title, "hook": _hook, "names": _names, "twist": _twist}[part](rng, stocking)


def _plot(stocking: Stocking) -> tuple[PlotScript, Cast] | None:
    """None for a dungeon that has no plot."""
    if not (told := stocking.dungeon.plot):
        return None
    cast = recall_cast(stocking, PLOT)
    if not cast:
        raise DungeonError(
            f"The tables no longer have the plot {told.row!r} as this dungeon tells it: "
            "put it back, or name the folder that has it with --tables."
        )
    assert isinstance(cast.part.script, PlotScript)
    return cast.part.script, cast


def _another(what: str, old: str, draw: Callable[[], str]) -> str:
    for _ in range(_TRIES):
        if (new := draw()) and new != old:
            return new
    raise DungeonError(f"The tables have no other {what} for this story: write one in the file.")


def _title(rng: random.Random, stocking: Stocking) -> None:
    dungeon, calamity = stocking.dungeon, stocking.story_rows.calamity
    if stocking.request.wishes.title:
        raise DungeonError(
            f"The title {dungeon.title!r} is the one that was asked for, so it is not rerolled: "
            'change "title" in the file.'
        )
    if plot := _plot(stocking):
        dungeon.title = _another(
            "title", dungeon.title, lambda: telling.choose_title(rng, stocking, *plot)
        )
    else:
        titles = calamity.titles if calamity else []
        dungeon.title = _another("title", dungeon.title, lambda: stocking.dealer.say(rng, titles))


def _hook(rng: random.Random, stocking: Stocking) -> None:
    story, dealer, plot = stocking.index.story, stocking.dealer, _plot(stocking)

    def draw() -> str:
        if plot:
            return telling.tell_hook(rng, ScriptDealer(dealer, plot[1]), plot[0], story)
        return telling.table_hook(rng, dealer, story, story.prize) if story.factions else ""

    dealer.slots.update(telling.hook_slots(stocking))
    story.hook = _another("hook", story.hook, draw)
    stocking.dungeon.story = story


def _rumours(rng: random.Random, stocking: Stocking, occasion: tuple[object, ...]) -> None:
    heard, own = {clue.text for clue in stocking.index.clues_in[""]}, []
    if plot := _plot(stocking):
        own = telling.plot_rumours(rng, ScriptDealer(stocking.dealer, plot[1]), plot[0])
    # A plot has few of its own, so every other one that was heard makes way for news of the level.
    again = [rumour for rumour in own if rumour.text in heard]
    dropped = rng.sample(again, (len(again) + 1) // 2)
    spread_rumours(stocking, [rumour for rumour in own if rumour not in dropped], *occasion)


def _names(rng: random.Random, stocking: Stocking) -> None:
    """Of people and leaders. Whoever is met on other levels too, or was named by the GM, keeps
    theirs."""
    dungeon, wishes = stocking.dungeon, stocking.request.wishes
    dungeon.mentions = find_mentions(dungeon)
    people, factions = stocking.index.people, stocking.index.story.factions
    choices: dict[str, Sequence[str]] = {}
    for owner in [*([PLOT] if _plot(stocking) else []), *(piece.id for piece in dungeon.pieces)]:
        if cast := recall_cast(stocking, owner):
            roles = (r for r in cast.part.script.person if r.id in cast.members and not r.others)
            choices |= {cast.members[role.id].id: role.names for role in roles}
    for faction in (f for f in factions if not choices.get(f.leader.person)):
        choices[faction.leader.person or faction.id] = _leaders_names(stocking, faction)
    leaders = {faction.leader.person or faction.id: faction.leader for faction in factions}
    taken = {p.name for p in people.values()} | {leader.name for leader in leaders.values()}
    renamed = {}
    for id, names in choices.items():
        bearers = [bearer for bearer in (people.get(id), leaders.get(id)) if bearer]
        drawn = [stocking.dealer.fill(rng, name) for name in rng.sample(names, len(names))]
        theirs = {bearer.name for bearer in bearers}
        others = PeoplesNames(taken - theirs)
        # A family keeps its surname.
        kin = set.intersection(*map(name_parts, drawn)) if len(drawn) > 1 else set()
        free = (n for n in drawn if n not in taken and kin.issuperset(others.clashes(n, id)))
        new = next(free, None)
        is_ours = bearers and any(_could_give(name, bearers[0].name) for name in names)
        if new and is_ours and bearers[0].name not in (wishes.target, wishes.leader):
            renamed[bearers[0].name] = new
            taken.add(new)
            for bearer in bearers:
                bearer.name = new
    if not renamed:
        raise DungeonError("The tables have no other names for these people: change the file.")
    follow_mentions(dungeon)
    for told in filter(None, [dungeon.plot, *dungeon.pieces]):
        for old, new in renamed.items():
            told.drawn = {slot: text.replace(old, new) for slot, text in told.drawn.items()}


def _could_give(row: str, name: str) -> bool:
    """Whether a table's name, with its slots filled and perhaps a numeral, could be this one."""
    pattern = ".+".join(map(re.escape, re.split(r"\{[^{}]*\}", row)))
    return bool(re.fullmatch(rf"(?i:{pattern})( [IVXLC]+)?", name))


def _leaders_names(stocking: Stocking, faction: Faction) -> list[str]:
    row = stocking.story_rows.factions.get(faction.id)
    return [as_in_a_sentence(leader.name) for leader in row.leaders] if row else []


def _twist(rng: random.Random, stocking: Stocking) -> None:
    dungeon = stocking.dungeon
    if not dungeon.plot or not (plot := _plot(stocking)):
        raise DungeonError("This dungeon has no plot, and so no twist: reroll its hook instead.")
    script, cast = plot
    others = [t for t in script.twist if t.id != dungeon.plot.twist and can_retell(cast, t)]
    if not others:
        raise DungeonError("This plot has no other twist that fits the level: try another seed.")
    twist = rng.choice(others)
    retell(rng, dungeon, stocking.dealer, cast, twist)
    dungeon.plot.twist = twist.id
    dungeon.title = stocking.request.wishes.title or dungeon.title
