"""The few words of a description that cover a room's dressing."""

import random
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from gen.content.rows import Pattern, Prop
from gen.model.words import listed, sentence, singular
from gen.resources import wording

_MOST_KINDS = 2
_WORTH_A_WORD = 1  # squares of floor
_JOINING = frozenset({"a", "an", "of", "on", "with"})


class Group(NamedTuple):
    """The props of one kind that a pattern set out."""

    prop: Prop
    pattern: Pattern
    number: int

    @property
    def noun(self) -> str:
        return (self.prop.one or self.prop.many) if self.number == 1 else self.prop.many

    @property
    def is_many(self) -> bool:
        return self.noun == self.prop.many

    @property
    def bulk(self) -> float:
        prop = self.prop
        return self.number * prop.width * prop.depth * prop.scale**2 * (0.5 if prop.flat else 1)


def worth_telling(groups: list[Group], entry: str) -> list[Group]:
    """Those that take the most floor, and share no word with the room's entry or each other."""
    totals: dict[str, Group] = {}
    for group in sorted(groups, key=lambda group: -group.bulk):
        if group.prop.many:
            first = totals.get(group.prop.many, group._replace(number=0))
            totals[group.prop.many] = first._replace(number=first.number + group.number)
    used, fresh = _stems(entry), []
    for group in sorted(totals.values(), key=lambda group: -group.bulk):
        own = _stems(f"{group.prop.one} {group.prop.many}")
        if group.bulk >= _WORTH_A_WORD and used.isdisjoint(own):
            fresh.append(group)
            used |= own
    return fresh[:_MOST_KINDS]


def tell_of(
    rng: random.Random,
    groups: list[Group],
    said: Collection[str],
    most_words: int,
    *,
    as_cover: bool = False,
    afloat: bool = False,
) -> str:
    """One sentence, no longer than `most_words`, that is none of those already `said`."""
    texts = map(sentence, _sentences(rng, groups, as_cover=as_cover, afloat=afloat))
    return next((text for text in texts if text.count(" ") < most_words and text not in said), "")


def _stems(text: str) -> set[str]:
    return {singular(word) for word in set(re.findall(r"[a-z]+", text.casefold())) - _JOINING}


def _sentences(
    rng: random.Random, groups: list[Group], *, as_cover: bool, afloat: bool
) -> Iterator[str]:
    """The best first: those that name the most. Each says how things stand."""
    for count in range(len(groups), 0, -1):
        named = groups[:count]
        words = wording("dressing")["many" if count > 1 or named[0].is_many else "one"]
        patterns = {group.pattern if _is_arranged(group) else "any" for group in named}
        pattern: str = patterns.pop() if len(patterns) == 1 else "any"
        if as_cover:
            pattern = "cover"
        elif afloat and pattern == "scatter":
            pattern = "afloat"
        things = listed([group.noun for group in named])
        frames = [frame for frame in words.get(pattern, []) if things[:4] not in frame]  # "heaped"
        for frame in rng.sample(frames, len(frames)):
            yield frame.format(things=things)


def _is_arranged(group: Group) -> bool:
    """What is flat does not stand anywhere, and one heap of a thing makes no row."""
    return not group.prop.flat and (group.number > 1 or not group.is_many)
