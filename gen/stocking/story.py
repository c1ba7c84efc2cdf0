"""Tells a level's story from its plot: the title, the past, the hook, the clock and the endings."""

import random
import re

from msgspec.structs import replace

from gen.content.dealing import Dealer
from gen.content.rows import Line
from gen.content.scripts import PlotScript
from gen.model.dungeon import Clue, Stairs, Story
from gen.model.plot import Climax, ClockStep, Ending, Move, Piece, Plot, Tone
from gen.model.words import capital
from gen.resources import wording
from gen.stocking.cast import Cast, ScriptDealer
from gen.stocking.context import Stocking
from gen.stocking.naming import clock_turns, creature_row
from gen.stocking.story_rows import own_first, row_digest

_EVENT_ROWS, _SMALL_DIE = 6, 4


def hook_slots(stocking: Stocking) -> dict[str, str]:
    request, approach = stocking.request, stocking.index.story.approach
    return {
        "haven": approach.haven if approach else wording("stocking")["haven"],
        "reward": f"{request.budget.reward(request.stream('reward')):,} coins",
    }


def draw_plot_slots(stocking: Stocking, plot: PlotScript, cast: Cast) -> None:
    """The words for the slots that only a plot has."""
    request, goal = stocking.request, stocking.story_rows.goal
    cast.drawn |= hook_slots(stocking)
    dealer = ScriptDealer(stocking.dealer, cast)
    written = [t.name for scene in cast.part.scenes for t in scene.treasure if t.prize]
    fetched = plot.quest == "recover"
    if fetched and request.wishes.target:
        cast.drawn["prize"] = request.wishes.target
    elif goal:
        cast.drawn["prize"] = goal.prize or goal.name
    elif written:
        cast.drawn["prize"] = dealer.fill(request.stream("prize"), written[0])
    if "target" not in cast.drawn:
        default = (
            cast.drawn.get("prize")
            if fetched
            else dealer.say(request.stream("target"), plot.targets)
        )
        if target := request.wishes.target or default:
            cast.drawn["target"] = target


def choose_title(rng: random.Random, stocking: Stocking, plot: PlotScript, cast: Cast) -> str:
    """A calamity that the GM wrote brings its own titles."""
    calamity, dealer = stocking.story_rows.calamity, ScriptDealer(stocking.dealer, cast)
    is_hers = calamity and calamity.text in dealer.own_names("calamities")
    titles = calamity.titles if calamity and is_hers else []
    return dealer.say(rng, titles or plot.titles)


def tell_story(stocking: Stocking, plot: PlotScript, cast: Cast, story: Story) -> None:
    """Adds the past, the hook and the events to the story."""
    stream, rows = stocking.request.stream, stocking.story_rows
    dealer = ScriptDealer(stocking.dealer, cast)
    story.builders = dealer.fill(stream("builders"), plot.past)
    # A premise, or a map's own story, is the past: a second would only contradict it.
    if plot.open and not story.preface and not stocking.request.brief.imported:
        _tell_past(stocking, dealer, story)
    if rows.goal:
        story.worth = dealer.fill(stream("goal", "text"), rows.goal.worth)
        story.rows["goals"] = rows.goal.prize or rows.goal.name
    story.hook = tell_hook(stream("hook"), dealer, plot, story)
    story.feud = _feud(stream("feud"), dealer, plot, story)
    effects = dealer.all_of(stream("effects"), plot.effects)
    told, passing = list[str](), list[str]()
    for row in (row for row in (stocking.built_as, stocking.condition) if row):
        if text := dealer.fill(stream("condition", row.name), row.text):
            told.append(wording("stocking")["condition"].format(name=capital(row.name), text=text))
        lines = dealer.ranked(stream("effects", row.name), row.effects)
        passing = [*dealer.all_of(stream("effects", row.name, "text"), lines), *passing]
    story.condition = " ".join(told)
    if passing or dealer.own_names("effects"):
        effects = effects[: _EVENT_ROWS // 2]
    is_whole = len(effects) == _SMALL_DIE  # The theme's know nothing of the plot's rules.
    spare = [] if is_whole else [*passing, *_shuffled(stream("effects"), dealer, "effects")]
    effects = [*effects, *spare] if dealer.own_names("effects") else unlike_first(effects, spare)
    story.effects = effects[:_EVENT_ROWS]
    story.complications = _shuffled(stream("complications"), dealer, "complications")[:_EVENT_ROWS]


def _tell_past(stocking: Stocking, dealer: ScriptDealer, story: Story) -> None:
    """The GM's own, if she has one. Ours would tell of things that are in none of the rooms."""
    stream, calamity = stocking.request.stream, stocking.story_rows.calamity
    if calamity or dealer.own_names("builders"):
        builders = dealer.deal(stream("builders"), own_first(dealer, "builders", Line))
        story.builders = dealer.fill(stream("builders", "text"), builders.text)
    elif not story.builders and not stocking.built_as:
        story.builders = wording("stocking")["built_as"].get(dealer.theme, "")
    if calamity:
        story.calamity = dealer.fill(stream("calamity", "text"), calamity.text)
        story.rows["calamities"] = row_digest(calamity.text)


def unlike_first(effects: list[str], spare: list[str]) -> list[str]:
    """The effects, then the spare ones that do something new, and then the rest."""
    kinds = wording("stocking")["effect_kinds"].values()
    unlike, alike = list(effects), []
    for text in spare:
        own = [kind for kind in kinds if re.search(kind, text, re.IGNORECASE)]
        if any(re.search(kind, other, re.IGNORECASE) for kind in own for other in unlike):
            alike.append(text)
        else:
            unlike.append(text)
    return unlike + alike


def tell_hook(rng: random.Random, dealer: ScriptDealer, plot: PlotScript, story: Story) -> str:
    if plot.open and story.factions and dealer.own_names("hooks"):
        return table_hook(rng, dealer, story, story.prize or dealer.cast.drawn.get("target", ""))
    return dealer.say(rng, plot.hooks)


def table_hook(rng: random.Random, dealer: Dealer, story: Story, prize: str) -> str:
    foes, row = story.factions[0], dealer.deal(rng, own_first(dealer, "hooks", Line))
    return dealer.fill(rng, row.text, prize=prize, leader=foes.leader.name, faction=foes.name)


def _feud(rng: random.Random, dealer: ScriptDealer, plot: PlotScript, story: Story) -> str:
    """The plot's own, or else one for two factions that came from the tables."""
    if plot.feud and not dealer.own_names("feuds"):
        return dealer.say(rng, [plot.feud])
    dealt = [faction.name for faction in story.factions if faction.row]
    return dealer.line(rng, "feuds", first=dealt[0], second=dealt[1]) if dealt[1:] else ""


def _shuffled(rng: random.Random, dealer: ScriptDealer, table: str) -> list[str]:
    rows = dealer.ranked(rng, dealer.tables.lines(table, dealer.theme))[: _EVENT_ROWS * 3]
    return [dealer.fill(rng, row.text) for row in rows]


def way_in(stocking: Stocking, plot: PlotScript, cast: Cast, stairs: Stairs) -> str:
    """The words for a way in other than the stairs from the level above."""
    rng, dealer = stocking.request.stream("stairs", stairs.id), ScriptDealer(stocking.dealer, cast)
    if stairs.kind == "side":
        text, above = dealer.line(rng, "side-ways"), stocking.request.level - 1
        from_above = wording("stocking")["from_above"].format(text=text, above=above)
        return str(from_above) if stocking.dungeon.has_level_above else text
    if stocking.place and stocking.place.entrances:
        return dealer.say(rng, stocking.place.entrances)
    if plot.way_in and not dealer.own_names("entrances"):
        return dealer.fill(rng, plot.way_in)
    return dealer.line(rng, "entrances")


def plot_record(stocking: Stocking, plot: PlotScript, cast: Cast, tone: Tone) -> Plot:
    rng, dealer = stocking.request.stream("plot", "text"), ScriptDealer(stocking.dealer, cast)
    in_goal = ScriptDealer(stocking.dealer, cast, stocking.dungeon.goal)
    turns = clock_turns(plot, len(stocking.index.rooms))
    return Plot(
        row=cast.part.row,
        twist=cast.part.twist.id if cast.part.twist else "",
        cast={name: member.id for name, member in cast.members.items()},
        drawn=cast.drawn,
        quest=plot.quest,
        tone=tone,
        truth=dealer.fill(rng, plot.truth),
        rule=dealer.fill(rng, plot.rule),
        aim=dealer.fill(rng, plot.aim),
        deep=dealer.fill(rng, plot.deep) if stocking.dungeon.has_level_above else "",
        clock=[
            ClockStep(turn=turn, text=dealer.fill(rng, tick.text))
            for tick, turn in zip(plot.clock, turns, strict=True)
            if cast.has_all(tick.text)
        ],
        climax=Climax(
            moves=[
                Move(text=in_goal.fill(rng, move.text), feature=cast.members[move.fixture].id)
                for move in plot.climax.move
            ],
            without_a_fight=in_goal.fill(rng, plot.climax.without_a_fight),
            price=in_goal.fill(rng, plot.climax.price),
            steps=dealer.all_of(rng, plot.climax.steps),
        ),
        endings=[
            Ending(when=dealer.fill(rng, ending.when), text=dealer.fill(rng, ending.text))
            for ending in plot.ending
            if cast.has_all(f"{ending.when} {ending.text}")
        ],
        wanderers=dealer.all_of(rng, plot.wanderers),
    )


def piece_record(stocking: Stocking, name: str, cast: Cast) -> Piece:
    part, dealer = cast.part, ScriptDealer(stocking.dealer, cast)
    return Piece(
        id=part.owner,
        row=part.row,
        twist=part.twist.id if part.twist else "",
        cast={name: member.id for name, member in cast.members.items()},
        drawn=cast.drawn,
        name=name,
        truth=dealer.fill(stocking.request.stream(part.owner, "text"), part.script.truth),
        lock=cast.members["lock"].id if "lock" in cast.members else "",
    )


def plot_rumours(rng: random.Random, dealer: ScriptDealer, plot: PlotScript) -> list[Clue]:
    """They have yet to be numbered."""
    cast = dealer.cast
    return [
        Clue(
            id="Q",
            kind="lore",
            text=dealer.fill(rng, rumour.text),
            about=cast.members[rumour.about].id if rumour.about else "",
            false=not rumour.about,
        )
        for rumour in plot.rumour
        if cast.has_all(rumour.text) and rumour.about in ("", *cast.members)
    ]


def lend_rows(stocking: Stocking, plot: PlotScript, cast: Cast) -> None:
    """Gives ordinary rooms the plot's creatures, traps and key reasons, unless the GM has hers."""
    rng, dealer = stocking.request.stream("lent rows"), ScriptDealer(stocking.dealer, cast)
    rows = stocking.story_rows
    if not dealer.own_names("key-reasons"):
        rows.key_reasons = dealer.all_of(rng, plot.key_reasons)
    rows.lairs = [
        replace(
            creature_row(beast, stocking.budget),
            doing=dealer.all_of(rng, beast.doing),
            wants=dealer.all_of(rng, beast.wants),
        )
        for beast in plot.creature
        if beast.doing and not dealer.own_names("creatures")
    ]
    texts = ("tell", "trigger", "effect", "bypass", "harm")
    # What a trap is set in is known only when it is placed.
    rows.traps = [
        replace(
            row, **{name: dealer.fill(rng, getattr(row, name), thing="{thing}") for name in texts}
        )
        for row in plot.trap
        if all(cast.has_all(getattr(row, name)) for name in texts) and not dealer.own_names("traps")
    ]
