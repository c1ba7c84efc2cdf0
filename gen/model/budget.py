"""How many creatures, how much damage and how much treasure suit a level, a party and a danger."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from gen.model.brief import USUAL_PARTY, Danger
from gen.model.challenge import xp_budget, xp_of

Fight = Literal["light", "usual", "hard", "climax", "fearsome"]
Rank = Literal["harmless", "minion", "soldier", "brute", "boss"]

MOST_HIT_DICE = 10
_MOST_FOR_A_FOLLOWER = 8  # hit dice, so that a chief can always have more
A_POST = 2  # the fewest of a faction who look like one
_RANKS: dict[Rank, float] = {
    "harmless": 0,
    "minion": 0.55,
    "soldier": 0.8,
    "brute": 1.4,
    "boss": 1.7,
}
_HIT_DICE_AN_ARMOUR_POINT = 4
BLOWS = {
    "d4": 2.5,
    "d6": 3.5,
    "d8": 4.5,
    "d10": 5.5,
    "2d6": 7,
    "2d8": 9,
    "3d6": 10.5,
    "3d8": 13.5,
    "3d10": 16.5,
}
_BASE_DAMAGE, _DAMAGE_A_HIT_DIE = 2, 1.4  # in a round, on average
_DANGER: dict[Danger, float] = {"low": 0.7, "normal": 1, "high": 1.35}
# The least and the most hit dice in a fight, for each point of strength.
_FIGHTS: dict[Fight, tuple[float, float]] = {
    "light": (2, 2.6),
    "usual": (2, 4),
    "hard": (3, 4),
    "climax": (3.4, 4),
    "fearsome": (5, 5),
}
_CROWDING = 1.5  # times the number that a room holds with ease
_TOUGHEST_RANK_AND_FILE = 14  # the strength past which groups only grow in number
_FEARSOME_LEAD, _FEARSOME_SPREAD, _FEARSOME_FLOOR = 4, 3, 8  # hit dice
_LEVELS_A_DAMAGE_DIE = 2
# Coins for each point of strength.
_ROOM_COINS, _PRIZE_COINS, _POCKET_COINS = 150, 380, (8, 25)
_REWARD_OVER_PRIZE = (1.2, 1.7)


@dataclass(frozen=True)
class Budget:
    level: int
    party: int = USUAL_PARTY
    danger: Danger = "normal"

    @property
    def strength(self) -> float:
        """The level at which four characters at normal danger would meet the same."""
        return self.level * self.party / USUAL_PARTY * _DANGER[self.danger]

    def counts(self, hit_dice: int, fight: Fight = "usual", led_by: int = 0) -> range:
        """The numbers of a creature that make such a fight, beside `led_by` other hit dice."""
        low, high = (share * self.strength - led_by for share in _FIGHTS[fight])
        least, most = max(1, math.ceil(low / hit_dice)), math.floor(high / hit_dice)
        if most < least and fight != "fearsome":
            least = max(1, most)  # No number fits, and too few is the lesser fault.
        return range(least, max(least, most) + 1)

    def best_counts(
        self, hit_dice: int, fight: Fight, others: Sequence[int], room_for: float, fewest: int = 1
    ) -> list[int]:
        """The numbers that make the fight most nearly right in XP as well as in hit dice.

        `others` are the hit dice of those who join it. To be right in XP, a light fight or a climax
        may have the hit dice of any usual one, and a group may crowd its room. So may a fight
        that would otherwise have less than the `fewest`.
        """
        own = self.counts(hit_dice, fight, sum(others))
        allowed = range(own[0], 2 * own[0] + 1)
        if fight != "fearsome":
            allowed = self.counts(hit_dice, "usual", sum(others))
        most = max(1, math.floor(room_for * _CROWDING))
        beside = sum(xp_of(dice, self.level) for dice in others)
        each = xp_of(hit_dice, self.level)

        def faults(count: int) -> tuple[float, ...]:
            crowded, off_own = count - math.floor(room_for), max(own[0] - count, count - own[-1])
            miss = self._xp_miss(beside + count * each, fight)
            return miss, max(0, fewest - count), max(0, crowded), max(0, off_own)

        fitting = {count: faults(count) for count in allowed if count <= most} or {most: ()}
        best = min(fitting.values())
        return [count for count, found in fitting.items() if found == best]

    def _xp_miss(self, xp: int, fight: Fight) -> float:
        """By how much a fight's XP lies outside its range."""
        low, moderate, high = (_DANGER[self.danger] * x for x in xp_budget(self.level, self.party))
        if fight == "fearsome":
            return max(0, high + 1 - xp)
        return max(0, (moderate if fight == "climax" else low) - xp, xp - high)

    def most_hit_dice(self, fight: Fight) -> float:
        """Of everyone in such a fight together."""
        return _FIGHTS[fight][1] * self.strength

    @property
    def member_hit_dice(self) -> range:
        """Of creatures that make a usual group of sensible number."""
        least = math.ceil(min(self.strength, _TOUGHEST_RANK_AND_FILE) / 2.5)
        return range(least, max(least, math.floor(self._each + 1)) + 1)

    @property
    def leader_hit_dice(self) -> int:
        """The most that still leaves room in a fight for a pair of followers."""
        beside_a_pair = self.most_hit_dice("usual") - A_POST * self.member_hit_dice[0]
        return max(1, math.floor(min(2 * self._each + min(1, self.strength), beside_a_pair)))

    @property
    def fearsome_hit_dice(self) -> range:
        """Of a creature that is better fled."""
        least = min(math.ceil(self.strength) + _FEARSOME_LEAD, _FEARSOME_FLOOR)
        return range(least, least + _FEARSOME_SPREAD + 1)

    def hit_dice(self, rank: Rank) -> int:
        """Of a creature that a plot describes by its rank alone."""
        most = MOST_HIT_DICE if rank in ("brute", "boss") else _MOST_FOR_A_FOLLOWER
        return max(1, min(most, round(_RANKS[rank] * self._each)))

    @property
    def _each(self) -> float:
        """A big party meets more foes before it meets ones that would fell any of its members."""
        return min(self.strength, math.sqrt(self.strength * self.level * _DANGER[self.danger]))

    @property
    def damage(self) -> str:
        """Of a trap or a hazard. It strikes one character, so the party's size counts for less."""
        size = math.sqrt(self.party / USUAL_PARTY)
        dice = math.ceil(self.level * size * _DANGER[self.danger] / _LEVELS_A_DAMAGE_DIE)
        return f"{dice}d4" if self.danger == "low" and dice == 1 else f"{dice}d6"

    @property
    def room_coins(self) -> int:
        """The level's treasure, magic items aside, for each of its rooms."""
        return round(_ROOM_COINS * self.strength)

    @property
    def prize_coins(self) -> int:
        """The most that the prize is worth."""
        return round(_PRIZE_COINS * self.strength)

    def reward(self, rng: random.Random) -> int:
        """What is offered for the quest: more than the prize would fetch."""
        return round_coins(self.prize_coins * rng.uniform(*_REWARD_OVER_PRIZE))

    def pocket_coins(self, rng: random.Random) -> int:
        return round_coins(self.strength * rng.randint(*_POCKET_COINS))


def armour_class(base: int, hit_dice: int) -> int:
    return base + hit_dice // _HIT_DICE_AN_ARMOUR_POINT


def damage_a_round(hit_dice: int) -> float:
    return _BASE_DAMAGE + _DAMAGE_A_HIT_DIE * hit_dice


def blow(hit_dice: int, attacks: int) -> str:
    """The dice for each of a creature's attacks, so that together they suit its hit dice."""
    wanted = damage_a_round(hit_dice) / attacks
    return min(BLOWS, key=lambda dice: abs(BLOWS[dice] - wanted))


def round_coins(coins: float) -> int:
    """A sum that a person would say: fives below 100, and above it two figures and noughts."""
    step = 5 if coins < 100 else 10 ** (len(str(int(coins))) - 2)
    return int(max(5, round(coins / step) * step))
