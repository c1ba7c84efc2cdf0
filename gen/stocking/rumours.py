"""The rumours at the haven: the plot's own, and true ones about the rest of the level."""

import random

from gen.content.dealing import Dealer, prefer
from gen.model.clues import word_clue
from gen.model.dungeon import Clue, ClueKind
from gen.model.index import Index
from gen.stocking.clues import clue_subjects, clue_wording
from gen.stocking.context import Stocking

_RUMOURS, _MOST_FALSE = 6, 2


def spread_rumours(stocking: Stocking, own: list[Clue], *occasion: object) -> None:
    """Replaces the dungeon's rumours. `own` are the plot's."""
    dungeon, dealer = stocking.dungeon, stocking.dealer
    rng, calamity = stocking.request.stream(*occasion, "rumour table"), stocking.story_rows.calamity
    dungeon.clues = [clue for clue in dungeon.clues if clue.area]
    own = rng.sample(own, len(own))
    lies = [rumour for rumour in own if rumour.false]
    if calamity and stocking.index.story.calamity:
        texts = dealer.ranked(rng, calamity.false_rumours)[: 1 if lies else _MOST_FALSE]
        lies[:0] = [Clue(id="Q", kind="lore", text=dealer.fill(rng, t), false=True) for t in texts]
    rumours = [*lies[:_MOST_FALSE], *(r for r in own if not r.false)][:_RUMOURS]
    index = Index(dungeon)
    while len(rumours) < _RUMOURS and (news := _news(rng, index, rumours, fresh=True)):
        text = clue_wording(rng, dealer, news[0], "rumour")
        rumours.append(Clue(id="Q", kind=news[0], text=text, about=news[1]))
    rng.shuffle(rumours)
    for number, rumour in enumerate(rumours, 1):
        rumour.id = f"Q{number}"
    dungeon.clues += rumours


def renew_rumours(rng: random.Random, index: Index, dealer: Dealer) -> None:
    """Gives each rumour whose subject has gone a new one, so that the table keeps its rows."""
    rumours = index.clues_in[""]
    for rumour in (clue for clue in rumours if not word_clue(index, clue)):
        if news := _news(rng, index, rumours, fresh=False):
            rumour.kind, rumour.about = news
            rumour.text = clue_wording(rng, dealer, rumour.kind, "rumour")


def _news(
    rng: random.Random, index: Index, rumours: list[Clue], *, fresh: bool
) -> tuple[ClueKind, str] | None:
    """A subject and its kind: at best one that is better fled, or that nothing points at yet."""
    told = {(clue.kind, clue.about) for clue in rumours}
    pointed_at = {clue.about for clue in index.dungeon.clues}
    feared = {room.id for room in index.rooms if room.encounter and room.encounter.fearsome}
    subjects = [(kind, about) for kind, pool in clue_subjects(index).items() for about in pool]
    seen = index.passage.explore().areas  # Nobody brings back news from behind a secret door.
    subjects = [
        s for s in subjects if s[1] not in index.homes or index.homes[s[1]].id in seen
    ] or subjects
    # The town's news is too old for a key that is worn, or a trap that the plot's people have set.
    recent = {key.id for key in index.dungeon.keys if key.bearer}
    recent |= {trap.id for trap in index.dungeon.traps if index.dungeon.plot and not trap.old}
    subjects = [subject for subject in subjects if subject[1] not in recent] or subjects
    untold = [subject for subject in subjects if subject not in told]
    choices = prefer(
        untold or ([] if fresh else subjects),
        lambda subject: subject[0] == "key" and subject[1] not in pointed_at,
        lambda subject: subject[0] == "lair" and subject[1] in feared,
        lambda subject: subject[1] not in pointed_at,
        lambda subject: all(subject[0] != kind for kind, _ in told),
    )
    return rng.choice(choices) if choices else None
