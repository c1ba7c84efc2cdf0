"""The exact odds of picking a lock whose pattern is unknown, by the best play."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from gen.content.lock_rows import ACTIONS, PATTERNS
from gen.locks.picking import Move, State, attempt
from gen.model.dungeon import Action, Modifier, Pattern


class Odds(NamedTuple):
    opens: Fraction  # the chance that it opens
    wrong: Fraction  # the wrong actions to expect


def odds(modifier: Modifier) -> Odds:
    """For a burglar who plays on until the lock opens or jams, all 12 patterns being as likely."""
    return _best(modifier, State(), PATTERNS)


@cache
def _best(modifier: Modifier, state: State, possible: tuple[Pattern, ...]) -> Odds:
    if state.over:
        return Odds(Fraction(state.open), Fraction(0))
    choices = (_after(modifier, state, possible, action) for action in ACTIONS)
    return max(choices, key=lambda choice: (choice.opens, -choice.wrong))


def _after(modifier: Modifier, state: State, possible: tuple[Pattern, ...], action: Action) -> Odds:
    """The odds if this action comes next: what it does narrows down the possible patterns."""
    seen: defaultdict[Move, list[Pattern]] = defaultdict(list)
    for pattern in possible:
        seen[attempt(pattern, modifier, state, action)].append(pattern)
    opens = wrong = Fraction(0)
    for move, patterns in seen.items():
        chance = Fraction(len(patterns), len(possible))
        rest = _best(modifier, move.state, tuple(patterns))
        opens += chance * rest.opens
        wrong += chance * (rest.wrong + move.wrong)
    return Odds(opens, wrong)
