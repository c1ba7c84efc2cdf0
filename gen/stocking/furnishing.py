"""Furnishes one room: its purpose, its name, its opening sentence and its fixtures."""

import random
from collections import Counter
from collections.abc import Sequence

from gen.content.dealing import prefer
from gen.content.rows import Container, Fixture, Goal, Purpose, Special
from gen.model.description import add_sentence, drop_sentences
from gen.model.dungeon import Area, Sentence
from gen.model.saves import SAVE
from gen.model.words import sentence
from gen.resources import wording
from gen.stocking.context import Stocking
from gen.stocking.fixtures import FixturePlacer, has_more_to_say
from gen.stocking.purposes import bulk
from gen.stocking.room_roles import RoomRole

# About how many words each thing adds to an entry, and how many a room of each bulk can bear.
_WORDS = {"fixture": 28, "container": 25, "goal": 70, "special": 25, "trap": 55, "monster": 32}
_LEADER_WORDS, _TREASURE_WORDS, _KEY_WORDS = 35, 20, 32
_MOST_WORDS = {"small": 50, "medium": 56, "large": 84}
_BUSY_WORDS, _FULL_WORDS = 58, 76
_PURPOSES_TRIED = 4
# Feet above the theme's lowest ceiling.
_HEADROOM = {"small": 0, "medium": 2, "large": 10}
_HUGE_HEADROOM, _ABOVE_A_CLIMB = 10, 5
_SUNKEN = ("pit", "chasm", "well", "grate", "cistern", "steps", "shaft", "hole", "open-grave")
_LANDMARKS = {"large": 1, "huge": 2}
_ROOMY_CELLS, _ROOMY_LANDMARK = 40, 0.15  # the size from which a normal room has that chance of one
_SEEN_BEFORE, _INTRUDES = 0.3, 0.05  # what each does to a landmark's weight


def furnish(rng: random.Random, stocking: Stocking, room: Area, role: RoomRole) -> None:
    """Replaces all but an imported map's own features. Whatever lay in the old ones is loose."""
    dealer = stocking.dealer
    clear_furniture(room)
    placer = FixturePlacer(rng, stocking, room)
    if room.id == stocking.dungeon.goal:
        goal = stocking.story_rows.goal or dealer.deal(rng, dealer.rows("goals", Goal))
        placer.add([goal], "goal")
    if own := _plots_own(rng, stocking, room, role):
        purpose, dealer = dealer.use(own), stocking.dealer_in(room.id)
    else:
        purpose = dealer.use(_purpose(placer))
    room.purpose, room.of_plot = purpose.name, bool(own)
    room.name = dealer.fill(rng, dealer.distinct(purpose.name))
    room.hint = room.hint or dealer.say(rng, purpose.hints)
    add_sentence(room, Sentence(kind="opening", text=dealer.say(rng, purpose.openings)))
    if own:
        add_containers(FixturePlacer(rng, stocking, room))
    else:
        _place_fixtures(placer, purpose, role)
    if stocking.dungeon.plot and _words(stocking, room, role) > _FULL_WORDS:
        leave_out_details(stocking, room)
    if not room.description:
        add_sentence(room, Sentence(kind="opening", text=sentence(room.name)))
    raise_roof(room, stocking.ceiling_ft)


def refurnish(rng: random.Random, stocking: Stocking, room: Area, held: set[str]) -> None:
    """Other fixtures for the same purpose, beside the features `held` and those with a part."""
    dealer = stocking.dealer
    gone = {f.id: f for f in room.features if f.role == "fixture" and f.id not in held}
    room.features = [feature for feature in room.features if feature.id not in gone]
    if room.noisy in [feature.name for feature in gone.values()]:
        room.noisy = ""
    drop_sentences(room, lambda sentence: sentence.of in gone)
    if own := next((row for row in stocking.plot_rooms if row.name == room.purpose), None):
        _place_all(rng, stocking, room, own)
        raise_roof(room, stocking.ceiling_ft)
        return
    purpose = next((row for row in stocking.purposes.rows if row.name == room.purpose), None)
    purpose = purpose or stocking.purposes.ranked(rng, room)[0]
    placer, wanted = FixturePlacer(rng, stocking, room), len(room.features) + max(1, len(gone))
    placer.add([row for row in purpose.fixtures if row.name == purpose.shows])
    others = [*dealer.ranked(rng, purpose.fixtures), *_landmarks(rng, stocking, room, purpose)]
    fresh = [row for row in others if row.name not in [f.name for f in gone.values()]]
    while placer.add(fresh) and len(room.features) < wanted:
        pass
    raise_roof(room, stocking.ceiling_ft)


def clear_furniture(room: Area) -> None:
    room.features = [feature for feature in room.features if feature.role == "plan"]
    room.noisy = room.hint = ""
    room.dressing = []
    noted = {room.id, *(feature.id for feature in room.features)}  # by an imported map
    drop_sentences(room, lambda s: s.kind in ("opening", "sight", "dressing") and s.of not in noted)
    for feature in (f for f in room.features if all(s.of != f.id for s in room.sentences)):
        if feature.course:
            again = wording("dressing")["courses"]["again"].format(name=feature.name)
            add_sentence(room, Sentence(kind="sight", of=feature.id, text=again))
        elif words := wording("stocking")["plan"].get(feature.prop):
            feature.text = feature.text or words["text"]
            add_sentence(room, Sentence(kind="sight", of=feature.id, text=words["sight"]))


def _plots_own(
    rng: random.Random, stocking: Stocking, room: Area, role: RoomRole
) -> Purpose | None:
    """One of the plot's own rooms, with its fixtures in place, if this is theirs and not busy."""
    if role.is_lair or stocking.is_shut_away(room) or room.id == stocking.dungeon.goal:
        return None
    if room.id not in stocking.clear_of_lairs:
        return None
    # It may be written as one side's, and so cannot be given to the other.
    if room.faction and stocking.story_rows.plot and stocking.story_rows.plot.faction[1:]:
        return None
    if words_promised(stocking, room, role) > _FULL_WORDS or stocking.index.people_in[room.id]:
        return None
    own = next(iter(stocking.purposes.of_the_plot(rng, room)), None)
    if own:
        _place_all(rng, stocking, room, own)
    return own


def _place_all(rng: random.Random, stocking: Stocking, room: Area, purpose: Purpose) -> None:
    placer = FixturePlacer(rng, stocking, room, stocking.dealer_in(room.id))
    for row in purpose.fixtures:
        if all(feature.name != row.name for feature in room.features):
            placer.place(row)


def _purpose(placer: FixturePlacer) -> Purpose:
    """The best one whose promised fixture fits. That fixture is then in place."""
    purposes = placer.stocking.purposes.ranked(placer.rng, placer.room)
    for purpose in purposes[:_PURPOSES_TRIED]:
        promised = [row for row in purpose.fixtures if row.name == purpose.shows]
        if not promised or placer.add(promised):
            return purpose
    placer.place(next(row for row in purposes[0].fixtures if row.name == purposes[0].shows))
    return purposes[0]


def _place_fixtures(placer: FixturePlacer, purpose: Purpose, role: RoomRole) -> None:
    """Things go in by need: a sign of its purpose, a hall's columns, and the rest."""
    rng, room, dealer, stocking = placer.rng, placer.room, placer.dealer, placer.stocking
    landmarks = _landmarks(rng, stocking, room, purpose)
    own: Sequence[Fixture] = rng.sample(purpose.fixtures, len(purpose.fixtures)) or landmarks
    wanted = _landmarks_wanted(rng, room)
    if not purpose.shows:
        placer.add(own)
    if room.shape == "hall" and placer.add([row for row in landmarks if row.place == "rows"]):
        wanted -= 1
    # A busy room has only the one landmark that its size calls for.
    if _words(stocking, room, role) > _BUSY_WORDS:
        wanted = min(wanted, int(room.size != "normal"))
    for _ in range(wanted):
        placer.add(landmarks)
    if role.stock == "special":
        specials = prefer(
            dealer.rows("specials", Special),
            dealer.suits,
            lambda row: row.levels[0] <= stocking.request.level <= row.levels[1],
        )
        placer.add(dealer.ranked(rng, specials), "special")
    add_containers(placer)
    while _has_words_to_spare(stocking, room, role) and placer.add(own):
        pass


def add_containers(placer: FixturePlacer) -> None:
    """One for each of the room's locks that has none."""
    room, dealer = placer.room, placer.dealer
    for lock in placer.stocking.index.locks_on[room.id]:
        if all(feature.lock != lock.id for feature in room.features):
            rows = dealer.ranked(placer.rng, dealer.rows("containers", Container))
            if container := placer.add(rows, "container"):
                container.lock = lock.id


def _landmarks_wanted(rng: random.Random, room: Area) -> int:
    by_chance = len(room.cells) > _ROOMY_CELLS and rng.random() < _ROOMY_LANDMARK
    is_described = any(sentence.of == room.id for sentence in room.sentences)
    if is_described or any(f.role == "plan" for f in room.features):  # by an imported map
        return 0
    return _LANDMARKS.get(str(room.size), 1 if by_chance else 0)


def _landmarks(
    rng: random.Random, stocking: Stocking, room: Area, purpose: Purpose
) -> list[Fixture]:
    """Kinds not yet seen come first. Water and chasms keep out of living rooms."""
    dealer = stocking.dealer
    rows = dealer.rows("landmarks", Fixture)
    if (place := stocking.built_as) and place.fixtures:
        rows = prefer(place.fixtures, lambda row: has_more_to_say(dealer, row))
    shown: Counter[str] = Counter()
    for row in rows:
        shown[row.prop] += dealer.used[row.name]
    wild = room.rough or purpose.role in ("through", "goal", "entrance")
    wild = wild or any(fixture.kind == "water" for fixture in purpose.fixtures)

    def favour(row: Fixture) -> float:
        intrudes = not wild and (row.kind == "water" or row.prop in _SUNKEN)
        return _SEEN_BEFORE ** min(shown[row.prop], 9) * (_INTRUDES if intrudes else 1)

    return dealer.ranked(rng, rows, favour)


def _has_words_to_spare(stocking: Stocking, room: Area, role: RoomRole) -> bool:
    """A room with a lot going on gets less furniture, so that its entry stays short."""
    return _words(stocking, room, role) + _WORDS["fixture"] <= _MOST_WORDS[bulk(room)]


def leave_out_details(stocking: Stocking, room: Area) -> None:
    """In a busy room, mere furniture is seen and drawn, and has no story of its own.

    The room's chief fixture keeps what calls for a save, since the whole description warns of it.
    """
    if room.of_plot:  # Its details are why it is there.
        return
    fixtures = [feature for feature in room.features if feature.role == "fixture"]
    if fixtures and SAVE.search(fixtures[0].text):
        del fixtures[0]
    for feature in fixtures:
        if feature.kind == "plain" and feature.name not in stocking.own_fixtures:
            feature.text = ""


def words_promised(stocking: Stocking, room: Area, role: RoomRole) -> int:
    """About how much a room must tell, whatever its furniture."""
    boxes = _WORDS["container"] * len(stocking.index.locks_on[room.id])
    return _words(stocking, room, role) + boxes - _WORDS["special"] * (role.stock == "special")


def _words(stocking: Stocking, room: Area, role: RoomRole) -> int:
    """About how long the room's entry will be."""
    things = [role.stock, *(feature.role for feature in room.features)]
    words = sum(_WORDS.get(thing, 0) for thing in things)
    words += _KEY_WORDS * (len(stocking.index.keys_in[room.id]) + stocking.errands[room.id])
    words += (_LEADER_WORDS if role.leader else 0) + (_TREASURE_WORDS if role.coins else 0)
    return words


def raise_roof(room: Area, ceiling_ft: int) -> None:
    climbs = [f.feet for f in room.features if f.kind == "climb" and f.prop not in _SUNKEN]
    height = ceiling_ft + _HEADROOM[bulk(room)] + (_HUGE_HEADROOM if room.size == "huge" else 0)
    room.height_ft = max([height, *(feet + _ABOVE_A_CLIMB for feet in climbs)])
