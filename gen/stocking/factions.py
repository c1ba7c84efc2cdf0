"""Factions that come from the tables, and the numbers of every faction."""

import random
from collections.abc import Iterator

from gen.content.dealing import prefer
from gen.content.rows import CreatureRow, LeaderRow
from gen.errors import warn
from gen.model.brief import Foe
from gen.model.dungeon import Area, Faction, Leader
from gen.model.index import Index
from gen.model.passage import ANY_MEANS
from gen.model.plot import Item, Person
from gen.resources import wording
from gen.stocking.asked_foes import creature_for, faction_for, members_for
from gen.stocking.context import Stocking
from gen.stocking.naming import leaders_name, spare_room
from gen.stocking.secrets import Secret
from gen.stocking.story_rows import DealtFaction, deal_faction

_OUTSIDERS_FROM, _ROOMS_PER_OUTSIDER, _MOST_OUTSIDERS = 24, 40, 4
_A_BAND, _FEW_MEMBERS, _ROOMS_FOR_A_BAND = 8, 5, 10  # the fewest members, with the leader
_FEWEST_ABROAD, _POSTED_FOR_EACH_ABROAD = 2, 4
_ROOMY_SEAT = 36  # cells
_FAR_ENOUGH = 12  # rooms from any other leader


def faction_from_row(
    rng: random.Random,
    stocking: Stocking,
    id: str,
    dealt: DealtFaction,
    leader: str,
    rivals: list[str],
) -> Faction:
    """`leader` is the id of the person who leads it."""
    dealer, bestiary, row = stocking.dealer, stocking.bestiary, dealt.row
    slots = _slots(stocking, rivals)
    stocking.story_rows.factions[id] = row
    followers = stocking.request.stream("followers", id)
    follower, chief = dealt.members or _members(stocking, dealt, followers)
    return Faction(
        id=id,
        name=row.name,
        want=dealer.say(rng, row.wants, **slots),
        offer=dealer.say(rng, row.offers, **slots),
        leader=Leader(
            name=dealt.leader.name,
            creature=bestiary.enrol(chief),
            person=leader,
        ),
        creature=bestiary.enrol(follower),
        alarmed=dealer.fill(rng, row.alarmed, **slots),
        beaten=dealer.fill(rng, row.beaten, **slots),
        mute=dealt.mute,
        row=row.name,
    )


def _members(
    stocking: Stocking, dealt: DealtFaction, rng: random.Random
) -> tuple[CreatureRow, CreatureRow]:
    """The rank and file, and the leader."""
    dealer, bestiary, family = stocking.dealer, stocking.bestiary, dealt.row.family

    def asked_for(foe: Foe | None) -> tuple[CreatureRow | None, CreatureRow | None]:
        if foe is None or foe.kind == "faction":
            return None, None
        row = creature_for(foe, dealer)
        return members_for(row, stocking.budget, is_hers=row.name in dealer.own_names("creatures"))

    follower, leader = asked_for(dealt.asked)
    if dealt.chief:
        leader = asked_for(dealt.chief)[1] or bestiary.leader(
            faction_for(dealt.chief, dealer).family
        )
    return follower or bestiary.follower(rng, family), leader or bestiary.leader(family)


def _slots(stocking: Stocking, rivals: list[str]) -> dict[str, str]:
    words = wording("stocking")
    prize = stocking.index.story.prize or words["prize"]
    return {"rival": rivals[0] if rivals else words["rival"], "prize": prize}


def hide_answer(rng: random.Random, stocking: Stocking, row: LeaderRow, leader: Person) -> None:
    """Puts the thing that plays on a leader's weakness in a room on the way to them."""
    words = wording("stocking")
    if row.answer:
        use = words["people"]["answer" if leader.weakness else "lure"]
        stocking.dungeon.items.append(
            Item(
                id=stocking.ids.numbered("I"),
                name=stocking.dealer.fill(rng, row.answer),
                area=spare_room(rng, stocking, before=leader.area).id,
                where=words["dropped"],
                answers=[leader.id],
                text=use.format(name=leader.name, weakness=leader.weakness),
            )
        )


def add_outsiders(stocking: Stocking, secrets: Iterator[Secret]) -> None:
    """A level too big for its plot, or for which rivals were asked, has more factions."""
    request, dealer = stocking.request, stocking.dealer
    rooms = len(stocking.index.rooms)
    wanted = min(_MOST_OUTSIDERS, 1 + (rooms - _OUTSIDERS_FROM) // _ROOMS_PER_OUTSIDER)
    if request.map_story.holders:  # An imported map has said who lives there.
        wanted = 0
    if request.wishes.rivals and len(stocking.story_rows.factions) < 2:
        wanted = max(wanted, 1)
    for number in range(wanted):
        rng, others = (
            request.stream("outsiders", number),
            list(stocking.story_rows.factions.values()),
        )
        dealt, seat = deal_faction(request, dealer, others), _seat(rng, stocking)
        if seat is None and dealt.asked:
            warn(f"This level is too small to hold {dealt.row.name} as well: give it more rooms.")
        if dealt.row in others or seat is None:
            return
        secret = next(secrets)
        words = wording("stocking")["people"]
        knows = words["beast_knows"] if dealt.mute else words["knows"].format(secret=secret.text)
        subjects = [stocking.dungeon.goal] if dealt.mute else secret.subjects
        add_faction(rng, stocking, dealt, seat, knows, subjects, hides_an_answer=True)
        stocking.errands[seat.id] += 1


def add_faction(
    rng: random.Random,
    stocking: Stocking,
    dealt: DealtFaction,
    seat: Area,
    tells: str,
    knows: list[str],
    *,
    hides_an_answer: bool = False,
) -> Faction:
    """One from the tables, with its leader and as yet no posts."""
    dealer, story, words = stocking.dealer, stocking.index.story, wording("stocking")["people"]
    id, rivals = stocking.ids.numbered("P"), [faction.name for faction in story.factions[-1:]]
    faction = faction_from_row(rng, stocking, stocking.ids.numbered("G"), dealt, id, rivals)
    faction.leader.name = leaders_name(rng, stocking, dealt)
    leader = Person(
        id=id,
        name=faction.leader.name,
        area=seat.id,
        who=dealer.fill(rng, dealt.leader.manner),
        wants=faction.want or words["wants"],
        knows=knows,
        tells=tells,
        will=dealer.say(rng, dealt.row.plans, **_slots(stocking, rivals)) or words["plan"],
        weakness=dealer.fill(rng, dealt.leader.weakness),
        creature=faction.leader.creature,
        fights=True,
    )
    story.factions.append(faction)
    stocking.dungeon.people.append(leader)
    if hides_an_answer:
        hide_answer(rng, stocking, dealt.leader, leader)
    return faction


def _seat(rng: random.Random, stocking: Stocking) -> Area | None:
    """A roomy place in plain reach, well away from the other leaders and from the way in."""
    index, dungeon = stocking.index, stocking.dungeon
    peopled = {person.area for person in dungeon.people}
    free = [
        r
        for r in index.rooms
        if not r.scene and r.id in stocking.reach_order and r.id not in peopled
    ]
    leaders = {faction.leader.person for faction in index.story.factions}
    seats = [dungeon.entrance, *(person.area for person in dungeon.people if person.id in leaders)]
    distances = [index.rooms_apart(seat, _FAR_ENOUGH) for seat in seats]

    def remoteness(room: Area) -> float:
        return min(apart.get(room.id, _FAR_ENOUGH) for apart in distances) + rng.random()

    best = prefer(free, lambda r: not stocking.errands[r.id], lambda r: len(r.cells) >= _ROOMY_SEAT)
    return max(best, key=remoteness, default=None)


def count_members_abroad(stocking: Stocking) -> None:
    """Beside those at their posts, a faction that can get about has enough to be a real band.

    But the wanderers never dwarf the posts.
    """
    index = Index(stocking.dungeon)
    sealed = [door.id for door in index.doors.values() if door.state == "sealed"]
    unsealed = index.passage.explore(ANY_MEANS, avoid=sealed).areas
    for faction in index.story.factions:
        posts = {r.id: r.encounter for r in index.rooms if r.encounter}
        posts = {id: group for id, group in posts.items() if group.faction == faction.id}
        posted = sum(group.count for group in posts.values())
        kind = index.creatures.get(faction.creature)
        is_heavy = kind and kind.hit_dice > stocking.budget.member_hit_dice[-1]
        fewest = _FEW_MEMBERS if is_heavy or len(index.rooms) < _ROOMS_FOR_A_BAND else _A_BAND
        abroad = max(_FEWEST_ABROAD, posted // _POSTED_FOR_EACH_ABROAD, fewest - posted - 1)
        abroad = min(abroad, posted + _FEWEST_ABROAD) if posted else abroad
        is_sealed_in = posts and unsealed.keys().isdisjoint(posts)
        faction.abroad = 0 if is_sealed_in and posted >= _FEW_MEMBERS - 1 else abroad
