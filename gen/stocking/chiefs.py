"""Gives each chief figures that plainly outclass those of one follower."""

import math

from msgspec.structs import replace

from gen.chance import read_dice
from gen.model.budget import BLOWS, MOST_HIT_DICE, blow
from gen.model.challenge import xp_of
from gen.model.dungeon import Attack, Creature, Faction
from gen.resources import wording
from gen.stocking.cast import Cast
from gen.stocking.context import Stocking

_LEAD = 1.4  # times a follower's hit dice
_A_PAIR = 2
_HARDIER = 3  # hit points, where the fight has no room for another hit die


def rank_leader(stocking: Stocking, faction: Faction) -> None:
    """A script that gives its leader the followers' own creature means an ordinary member."""
    kinds = {creature.id: creature for creature in stocking.dungeon.creatures}
    chief, follower = kinds[faction.leader.creature], kinds[faction.creature]
    if chief.row in stocking.dealer.own_names("creatures") or (
        chief is follower and not faction.row
    ):
        return
    people = stocking.dungeon.people
    leader = next(person for person in people if person.id == faction.leader.person)
    beside = [p for p in people if p.area == leader.area and p.fights and p is not leader]
    spare = stocking.budget.most_hit_dice("climax") - follower.hit_dice
    spare -= sum(kinds[person.creature].hit_dice for person in beside if person.creature)
    raised = _outclassing(_hardier(chief, follower, spare, stocking.budget.level), follower)
    if raised == chief:
        return
    if any(other.creature == chief.id for other in stocking.index.story.factions):
        title = wording("stocking")["ranks"]["chief"]
        name, plural = (title.format(name=name) for name in (chief.name, chief.plural))
        raised = replace(raised, id=stocking.bestiary.id_for(name), name=name, plural=plural)
        raised.row = name
    _enter(stocking, raised)
    faction.leader.creature = leader.creature = raised.id


def rank_bosses(stocking: Stocking, cast: Cast) -> None:
    """A script's boss or brute hits harder than its lesser creatures."""
    kinds = {creature.id: creature for creature in stocking.dungeon.creatures}
    ranked = [(b.rank, kinds[cast.members[b.id].id]) for b in cast.part.script.creature]
    lesser = [kind for rank, kind in ranked if rank in ("minion", "soldier")]
    for boss in (kind for rank, kind in ranked if rank in ("brute", "boss")):
        if below := [kind for kind in lesser if kind.hit_dice < boss.hit_dice]:
            _enter(stocking, _outclassing(boss, max(below, key=_heaviest)))


def _enter(stocking: Stocking, creature: Creature) -> None:
    known = stocking.dungeon.creatures
    place = next((n for n, old in enumerate(known) if old.id == creature.id), len(known))
    known[place : place + 1] = [creature]


def _hardier(chief: Creature, follower: Creature, spare: float, level: int) -> Creature:
    """With more hit dice, and a higher challenge rating, as far as the `spare` hit dice allow."""
    most, wanted = min(MOST_HIT_DICE, math.floor(spare)), math.ceil(follower.hit_dice * _LEAD)
    while wanted < most and xp_of(wanted, level) <= xp_of(follower.hit_dice, level):
        wanted += 1
    hit_dice = max(chief.hit_dice, min(wanted, most))
    if hit_dice > follower.hit_dice:
        return replace(chief, hit_dice=hit_dice)
    return replace(chief, hit_point_modifier=follower.hit_point_modifier + _HARDIER)


def _outclassing(chief: Creature, follower: Creature) -> Creature:
    """Damage that is shared among attacks makes each look feeble, so they become a choice."""
    theirs = _heaviest(follower)
    if _heaviest(chief) >= theirs and _a_round(chief) > _a_round(follower):
        return chief
    routine = [attack for attack in chief.attacks if attack.damage and not attack.alternative]
    if not routine:
        return chief
    main = min(reversed(routine), key=lambda attack: attack.count)
    count, dice = min(main.count, _A_PAIR), list(BLOWS)
    enough = (d for d in dice if BLOWS[d] >= theirs and count * BLOWS[d] > _a_round(follower))
    damage = max(blow(chief.hit_dice, count), next(enough, dice[-1]), key=dice.index)
    attacks = [replace(main, count=count, damage=damage)]
    for attack in (attack for attack in chief.attacks if attack is not main):
        if attack in routine:
            attack = replace(attack, damage=blow(chief.hit_dice, attack.count), alternative=True)
        attacks.append(attack)
    return replace(chief, attacks=attacks)


def _average(attack: Attack) -> float:
    dice = read_dice(attack.damage)
    return dice.average if dice else 0


def _heaviest(creature: Creature) -> float:
    return max(map(_average, creature.attacks), default=0)


def _a_round(creature: Creature) -> float:
    return sum(a.count * _average(a) for a in creature.attacks if not a.alternative)
