"""The rows of the tables that a level's story is told from."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from gen.content.beasts import are_beasts, traits_of
from gen.content.dealing import Dealer, label, prefer
from gen.content.rows import Calamity, CreatureRow, FactionRow, Goal, LeaderRow, Row, TrapRow
from gen.content.script_library import plots
from gen.content.scripts import PlotScript, Trait
from gen.model.brief import Foe
from gen.model.dungeon import Dungeon, Story
from gen.model.request import Request
from gen.resources import wording
from gen.stocking.asked_foes import faction_for
from gen.stocking.imported.beasts import beast_pack

R = TypeVar("R", bound=Row)
_LONGEST_NAME = 18  # letters; a plot names its leader in sentence after sentence
_GENDERED = re.compile(r"\b(he|him|his|she|hers?|himself|herself)\b")


class DealtFaction(NamedTuple):
    row: FactionRow
    leader: LeaderRow
    asked: Foe | None = None  # what the GM called them
    chief: Foe | None = None  # what she said leads them
    members: tuple[CreatureRow, CreatureRow] | None = None  # beasts' rank and file, and leader
    mute: bool = False


@dataclass
class StoryRows:
    """One that the story has no use for, or that the tables no longer have, is None or absent."""

    plot: PlotScript | None
    calamity: Calamity | None = None
    goal: Goal | None = None
    open_factions: dict[str, DealtFaction] = field(default_factory=dict)  # by the plot's id
    factions: dict[str, FactionRow] = field(default_factory=dict)  # by the dungeon's id
    # The plot's own, with their slots filled. They are used before the theme's.
    lairs: list[CreatureRow] = field(default_factory=list)
    traps: list[TrapRow] = field(default_factory=list)
    key_reasons: list[str] = field(default_factory=list)


def deal_story_rows(request: Request, dealer: Dealer, plot: PlotScript) -> StoryRows:
    rows = StoryRows(plot)
    for band in (band for band in plot.faction if not band.name):
        others = [dealt.row for dealt in rows.open_factions.values()]
        rows.open_factions[band.id] = deal_faction(
            request, dealer, others, talks=not plot.beasts, must_be=band.must_be, in_plot=True
        )
    if plot.open and dealer.own_names("calamities"):
        calamities = own_first(dealer, "calamities", Calamity)
        rows.calamity = dealer.deal(request.stream("calamity"), calamities)
    if plot.open:
        is_recover = plot.quest == "recover"
        if not request.wishes.target if is_recover else dealer.own_names("goals"):
            rows.goal = dealer.ranked(request.stream("goal"), own_first(dealer, "goals", Goal))[0]
    return rows


def deal_faction(
    request: Request,
    dealer: Dealer,
    others: list[FactionRow],
    *,
    talks: bool = False,
    must_be: Sequence[Trait] = (),
    in_plot: bool = False,
) -> DealtFaction:
    """The next that was asked for, or else one unlike the others. The GM's own rows come first.

    If the plot needs a leader who `talks`, even beasts have one. What they `must_be` binds only
    our own rows, as does the plain name that a leader `in_plot` should have.
    """
    rng, own = request.stream("faction", len(others)), dealer.own_names("factions")
    wishes = request.wishes

    def lead(row: FactionRow, leaders: Sequence[LeaderRow]) -> LeaderRow:
        if in_plot and row.name not in own:
            leaders = prefer(leaders, _promises_nothing, _is_short)
        return dealer.deal(rng, leaders)

    if asked := next(iter([wishes.foes, wishes.rivals][len(others) :]), None):
        chief = None if others else wishes.chief
        mute = not talks and are_beasts(asked, dealer.tables, str(dealer.theme))
        if asked.kind == "beast" and (not chief or chief.kind == "beast"):
            pack = beast_pack(asked, chief, dealer, request.budget)
            leaders = pack.row.leaders if mute else faction_for(asked, dealer).leaders
            return DealtFaction(pack.row, lead(pack.row, leaders), asked, None, pack.members, mute)
        row = faction_for(asked, dealer)
        leaders = (faction_for(chief, dealer) if chief else row).leaders
        if not others and (wishes.leader or (wishes.target and wishes.quest == "slay")):
            leaders = [*prefer(leaders, _suits_any_name)]
        elif not others and wishes.pronoun:
            leaders = [
                *prefer(leaders, lambda r: r.pronoun in (wishes.pronoun, ""), lambda r: r.pronoun)
            ]
        leader = lead(row, leaders)
        if mute:  # A row's manner is a way of speaking.
            leader = replace(leader, manner=wording("stocking")["people"]["beast"])
        return DealtFaction(row, leader, asked, chief, mute=mute)
    creatures = dealer.rows("creatures", CreatureRow) if must_be else []
    unfit = {row.family for row in creatures if not traits_of(row).issuperset(must_be)}
    rows = prefer(
        dealer.rows("factions", FactionRow),
        lambda row: row not in others,
        lambda row: others or row.name in own,
        lambda row: row.name in own or row.family not in unfit,
        lambda row: all(row.family != other.family for other in others),
    )
    if all(row in others for row in rows):
        rows = prefer(dealer.rows("premise-foes", FactionRow), lambda row: row not in others)
    row = dealer.deal(rng, rows)
    return DealtFaction(row, lead(row, row.leaders))


def _promises_nothing(row: LeaderRow) -> bool:
    return set(row.name.split()).isdisjoint(wording("stocking")["names"]["telling"].split())


def _is_short(row: LeaderRow) -> bool:
    return len(row.name) <= _LONGEST_NAME


def _suits_any_name(row: LeaderRow) -> bool:
    return not _GENDERED.search(f"{row.manner} {row.weakness}")


def own_first(dealer: Dealer, table: str, kind: type[R]) -> Sequence[R]:
    """The GM's own rows of a table if it has any, since they are why the plot is an open one."""
    own = dealer.own_names(table)
    return prefer(dealer.rows(table, kind), lambda row: label(row) in own)


def recall_story_rows(dungeon: Dungeon, dealer: Dealer) -> StoryRows:
    """Those of a saved dungeon. A file that does not name its rows is matched by its wording."""
    story = dungeon.story or Story()
    calamities = {row_digest(row.text): row for row in dealer.rows("calamities", Calamity)}
    goals = {row.prize or row.name: row for row in dealer.rows("goals", Goal)}
    rows = {
        row.name: row
        for name in ("premise-foes", "factions")
        for row in dealer.rows(name, FactionRow)
    }
    return StoryRows(
        plots(dealer.tables, dungeon.theme).get(dungeon.plot.row) if dungeon.plot else None,
        calamities.get(story.rows.get("calamities", row_digest(story.calamity))),
        goals.get(story.rows.get("goals", "" if dungeon.plot else story.prize)),
        factions={f.id: rows[f.row or f.name] for f in story.factions if (f.row or f.name) in rows},
    )


def row_digest(text: str) -> str:
    """A name for a row that has none."""
    return hashlib.sha256(text.encode()).hexdigest()[:8]
