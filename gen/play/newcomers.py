"""Who moves into the rooms that the party has emptied: a rival, and then the scavengers."""

from gen.content.dealing import prefer
from gen.content.rows import ChangeKind, CreatureRow, FactionRow
from gen.model.dungeon import Area, Encounter, Faction
from gen.play.absence import Absence
from gen.play.clearing import past_of
from gen.resources import wording
from gen.stocking.bestiary import floor_taken, floor_to_spare
from gen.stocking.chiefs import rank_leader
from gen.stocking.factions import add_faction
from gen.stocking.populating import group_size, set_light
from gen.stocking.story_rows import DealtFaction

_RIVALS_FROM, _SCAVENGERS_FROM, _BONES_FROM = 3, 2, 21  # days
_MOST_TAKEN, _DAYS_FOR_ANOTHER = 2, 14  # rooms that a rival takes
_MOST_FACTIONS = 6
_ROOMS_PER_SCAVENGER = 4
_BLOODLESS = ("construct", "elemental", "undead", "ooze", "plant", "fiend")


def take_empty_rooms(absence: Absence) -> None:
    """A faction that is here already has the first chance. Up to half go, the nearest first."""
    index, past = absence.index, past_of(absence.dungeon)
    ever = {group.area for group in past.slain} | {room.id for room in absence.emptied}
    empty = [room for room in index.rooms if room.id in ever and absence.is_vacant(room)]
    empty = [room for room in empty if room.id != absence.dungeon.goal]
    if absence.days < _RIVALS_FROM or not empty:
        return
    wanted = min((len(empty) + 1) // 2, _MOST_TAKEN + absence.days // _DAYS_FOR_ANOTHER)
    unharmed = [f for f in absence.factions if f.id not in absence.wronged and absence.seat(f)]
    rival = max(unharmed, key=lambda faction: faction.abroad, default=None)
    if rival and rival.abroad:
        _expand(absence, rival, [room for room in empty if room.faction != rival.id], wanted)
    elif empty[1:] and len(absence.factions) < _MOST_FACTIONS:
        _arrive(absence, empty, wanted)


def _nearest(absence: Absence, rooms: list[Area], start: str) -> list[Area]:
    """Scenes come last, since their own text tells of those who were there."""
    apart = absence.index.rooms_apart(start)
    return sorted(rooms, key=lambda room: (bool(room.scene), apart.get(room.id, len(apart))))


def _expand(absence: Absence, rival: Faction, empty: list[Area], wanted: int) -> None:
    seat = absence.seat(rival)
    assert seat
    for room in _nearest(absence, empty, seat.id)[:wanted]:
        if rival.abroad:
            change = absence.change("rival")
            absence.post(rival, room, change)
            assert room.encounter
            room.encounter.count = min(room.encounter.count, rival.abroad)
            rival.abroad -= room.encounter.count
            absence.bodies.pop(room.id, None)
            absence.tell(change, room, faction=rival.name)


def _arrive(absence: Absence, empty: list[Area], wanted: int) -> None:
    stocking, story = absence.stocking, absence.index.story
    rooms = _nearest(absence, empty, absence.dungeon.entrance)[:wanted]
    here = {name for faction in story.factions for name in (faction.name, faction.row)}
    families = {row.family for row in stocking.story_rows.factions.values()}
    rng, bestiary = absence.rng, stocking.bestiary
    rows = prefer(
        [row for row in absence.dealer.rows("premise-foes", FactionRow) if row.name not in here],
        lambda row: row.family not in families,
        lambda row: bestiary.leader(row.family).hit_dice <= stocking.budget.leader_hit_dice,
        lambda row: bestiary.follower(rng, row.family).hit_dice in stocking.budget.member_hit_dice,
        lambda row: bestiary.follower(rng, row.family).kind == "person",
    )
    if not absence.dungeon.story or not rows:
        return
    row = absence.dealer.deal(rng, rows)
    dealt = DealtFaction(row, absence.dealer.deal(rng, row.leaders))
    seat, words = max(rooms, key=lambda room: len(room.cells)), wording("play")["restock"]
    faction = add_faction(absence.rng, stocking, dealt, seat, words["newcomer_knows"], [seat.id])
    rank_leader(stocking, faction)
    faction.abroad = wanted + 1
    stocking.reindex()
    for room in sorted(rooms, key=lambda room: room is not seat):
        change = absence.change("newcomers" if room is seat else "rival")
        absence.post(faction, room, change, leader=room is seat)
        absence.bodies.pop(room.id, None)
        absence.tell(change, room, faction=faction.name, leader=faction.leader.name)


def come_for_the_bodies(absence: Absence) -> None:
    """Where nothing comes, time does its own work."""
    rooms = [absence.index.areas[id] for id in absence.bodies]
    fleshy = [r for r in rooms if absence.bodies[r.id] not in _BLOODLESS and absence.is_vacant(r)]
    wanted = 1 + len(fleshy) // _ROOMS_PER_SCAVENGER if absence.days >= _SCAVENGERS_FROM else 0
    absence.rng.shuffle(fleshy)
    fed_on = sorted(fleshy, key=lambda room: bool(room.scene))[:wanted]
    goal = absence.index.areas[absence.dungeon.goal]
    if absence.dungeon.plot and not (goal.encounter or absence.index.people_in[goal.id]):
        fed_on.append(goal)  # The heart of the place is never left empty.
        rooms += [] if goal in rooms else [goal]
    for room in rooms:
        if room in fed_on and _scavenge(absence, room):
            continue
        kind: ChangeKind = "bones" if absence.days >= _BONES_FROM else "bodies"
        if not absence.is_vacant(room):
            kind = "buried"
        elif absence.bodies.get(room.id) in _BLOODLESS:
            kind = "remains"
        absence.tell(absence.change(kind), room)


def _scavenge(absence: Absence, room: Area) -> bool:
    stocking, dealer, rng = absence.stocking, absence.dealer, absence.rng
    kinds = {group.creature for group in past_of(absence.dungeon).slain}
    slain = {creature.name for creature in absence.dungeon.creatures if creature.id in kinds}
    listed = {row.text for row in dealer.tables.lines("restock-scavengers", dealer.theme)}
    rows = [
        row
        for row in dealer.rows("creatures", CreatureRow)
        if (row.name in listed or (row.kind == "beast" and not row.family))
        and row.hit_dice <= stocking.budget.member_hit_dice[-1]
        and floor_taken(row.length_ft) <= floor_to_spare(room)
    ]
    if not rows:
        return False
    rows = list(
        prefer(
            rows,
            lambda row: row.name not in slain,  # or the dead would seem to have come back
            lambda row: row.name in listed,
            lambda row: row.hit_dice in stocking.budget.member_hit_dice,
            dealer.suits,
        )
    )
    row, change = dealer.deal(rng, rows), absence.change("scavengers")
    id = stocking.bestiary.enrol(row)
    stocking.reindex()
    creature = absence.index.creatures[id]
    room.stock, room.faction = "monster", ""
    room.encounter = Encounter(
        id=stocking.ids.in_room("E", room.number),
        creature=id,
        count=group_size(stocking, room, creature, "usual"),
        doing=dealer.fill(rng, change.doing),
        want=dealer.fill(rng, change.want),
    )
    set_light(stocking, room)
    many = room.encounter.count > 1
    absence.tell(change, room, creatures=creature.plural if many else f"a lone {creature.name}")
    return True
