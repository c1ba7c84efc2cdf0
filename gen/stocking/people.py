"""Adds a script's creatures, factions, people, items and mechanisms to the dungeon."""

import random

from msgspec.structs import replace

from gen.content.scripts import ANYWHERE, Band, Role
from gen.model.dungeon import Faction, Leader
from gen.model.plot import Change, Item, Mechanism, Person
from gen.resources import wording
from gen.stocking.cast import Cast, ScriptDealer
from gen.stocking.context import Stocking
from gen.stocking.factions import faction_from_row, hide_answer
from gen.stocking.naming import creature_row, item_place


def add_cast(stocking: Stocking, cast: Cast) -> None:
    script, dungeon = cast.part.script, stocking.dungeon
    rng = stocking.request.stream("cast", cast.part.owner)
    for beast in script.creature:
        row = creature_row(beast, stocking.budget)
        stocking.bestiary.enrol(row, ScriptDealer(stocking.dealer, cast))
    for role in (role for role in script.person if role.id in cast.members):
        person = _person(rng, stocking, cast, role)
        dungeon.people.append(person)
        for band in (band for band in script.faction if band.id == role.leads):
            faction = _faction(rng, stocking, cast, band, person)
            stocking.index.story.factions.append(faction)
            _set_roaming(rng, stocking, cast, band, faction)
    dungeon.items += _items(rng, stocking, cast)
    dungeon.mechanisms += _mechanisms(rng, stocking, cast)
    for way in (way for way in script.way if way.id in cast.members):
        door = stocking.index.doors[cast.members[way.id].id]
        door.kind, door.name = way.kind, way.name
        door.material = None if way.kind == "opening" else way.material


def _person(rng: random.Random, stocking: Stocking, cast: Cast, role: Role) -> Person:
    member = cast.members[role.id]
    dealer = ScriptDealer(stocking.dealer, cast, member.area)
    return Person(
        id=member.id,
        name=member.name,
        area=member.area,
        who=dealer.fill(rng, role.who),
        wants=dealer.fill(rng, role.wants),
        knows=[id for id in cast.subjects(role.knows) if id != member.id]
        or [stocking.dungeon.goal],
        tells=dealer.fill(rng, role.knows),
        will=dealer.fill(rng, role.will),
        weakness=dealer.fill(rng, role.weakness),
        creature=cast.members[role.creature].id if role.creature else "",
        fights=role.fights or bool(role.leads),
    )


def _faction(
    rng: random.Random, stocking: Stocking, cast: Cast, band: Band, leader: Person
) -> Faction:
    """An open faction, and its leader, take from the tables whatever the script does not give."""
    id, dealer = cast.members[band.id].id, ScriptDealer(stocking.dealer, cast)
    given = {
        field: dealer.fill(rng, getattr(band, field))
        for field in ("want", "offer", "alarmed", "beaten")
        if getattr(band, field)
    }
    posts = ScriptDealer(stocking.dealer, cast, roving=True).all_of(rng, band.posts)
    if band.name:
        led_by = Leader(name=leader.name, creature=leader.creature, person=leader.id)
        creature = cast.members[band.creature].id
        return replace(
            Faction(id=id, name=band.name, leader=led_by, creature=creature, posts=posts), **given
        )
    dealt = stocking.story_rows.open_factions[band.id]
    others = [
        other.row.name for other in stocking.story_rows.open_factions.values() if other != dealt
    ]
    faction = faction_from_row(rng, stocking, id, dealt, leader.id, rivals=others)
    faction.leader.name, leader.creature = leader.name, faction.leader.creature
    is_hers = dealt.row.name in dealer.own_names("factions")  # What she wrote outranks the script.
    if is_hers or not leader.who:
        leader.who = "; ".join(filter(None, [leader.who, dealer.fill(rng, dealt.leader.manner)]))
    if not leader.weakness or (is_hers and dealt.leader.weakness):
        leader.weakness = dealer.fill(rng, dealt.leader.weakness)
        hide_answer(rng, stocking, dealt.leader, leader)
    if is_hers:
        given = {field: text for field, text in given.items() if not getattr(faction, field)}
        posts = [] if dealt.row.doing else posts
    return replace(faction, posts=posts, **given)


def _set_roaming(
    rng: random.Random, stocking: Stocking, cast: Cast, band: Band, faction: Faction
) -> None:
    """Its wanderers are about the plot's business, unless the GM wrote what they do."""
    dealer = ScriptDealer(stocking.dealer, cast, roving=True)
    kind = next(kind for kind in stocking.dungeon.creatures if kind.id == faction.creature)
    if not (kind.roaming and kind.row in dealer.own_names("creatures")):
        kind.roaming = dealer.all_of(rng, band.roaming) or kind.roaming


def _items(rng: random.Random, stocking: Stocking, cast: Cast) -> list[Item]:
    """One that is to be hidden in an ordinary room lies on its floor until that is furnished."""
    script, members, items = cast.part.script, cast.members, []
    people = {role.id for role in script.person}
    fixtures = {fixture.id for scene in script.scene for fixture in scene.fixture}
    for thing in (thing for thing in script.item if thing.id in members):
        member, place = members[thing.id], item_place(cast, thing) or ANYWHERE
        dealer = ScriptDealer(stocking.dealer, cast, member.area)
        needing = [control.id for control in script.mechanism if thing.id in control.needs]
        answers = [members[id].id for id in (*needing, *thing.answers) if id in members]
        items.append(
            Item(
                id=member.id,
                name=member.name,
                area=member.area,
                where=dealer.fill(rng, thing.places[place]) or wording("stocking")["dropped"],
                answers=list(dict.fromkeys(answers)) or [stocking.dungeon.goal],
                text=dealer.fill(rng, thing.text),
                feature=members[place].id if place in fixtures else "",
                bearer=members[place].id if place in people else "",
            )
        )
    return items


def _mechanisms(rng: random.Random, stocking: Stocking, cast: Cast) -> list[Mechanism]:
    members, mechanisms = cast.members, []

    def seen_from(id: str) -> ScriptDealer:
        return ScriptDealer(stocking.dealer, cast, members[id].area, direct=True)

    for control in (control for control in cast.part.script.mechanism if control.id in members):
        member, dealer = members[control.id], seen_from(control.id)
        changes = [
            Change(
                target=members[effect.target].id,
                before=seen_from(effect.target).fill(rng, effect.before),
                after=seen_from(effect.target).fill(rng, effect.after),
            )
            for effect in control.change
            if effect.target in members
        ]
        mechanisms.append(
            Mechanism(
                id=member.id,
                name=member.name,
                area=member.area,
                feature=members[control.fixture].id,
                needs=[members[need].id for need in control.needs],
                work=dealer.fill(rng, control.work),
                turns=control.turns,
                sign=dealer.fill(rng, control.sign),
                changes=changes,
            )
        )
    return mechanisms
