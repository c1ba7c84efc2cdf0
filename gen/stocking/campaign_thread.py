"""What all of a seed's levels share, and this level's step in their story."""

import random

from gen.content.dealing import Dealer, prefer
from gen.content.regions import region_named
from gen.content.rows import ApproachRow, RegionRow, ThreadRow, ThreadStep
from gen.content.script_slots import slots_in
from gen.content.tables import Tables
from gen.model.description import add_sentence
from gen.model.dungeon import Approach, Sentence, Stairs, Thread
from gen.model.plot import Item, Person
from gen.model.request import Request
from gen.resources import wording
from gen.stocking.context import Stocking
from gen.stocking.naming import lock_slots, spare_room, telling_lock
from gen.stocking.secrets import Secret

_MILES = (2, 3, 4, 5, 6)  # The haven's people are in every plot, and must be able to walk there.


def approach(request: Request, tables: Tables) -> Approach:
    stream, dealer = request.campaign_stream, Dealer(tables, None)
    terrain, rows = request.wishes.terrain, dealer.rows("approaches", ApproachRow)
    rows = prefer(rows, lambda row: row.terrain == terrain)
    way = dealer.deal(
        stream("approach"),
        rows if dealer.own_names("approaches") else prefer(rows, lambda row: not row.hidden),
    )
    trip = Approach(
        haven=dealer.line(stream("haven"), "havens"),
        miles=stream("miles").choice(_MILES),
        terrain=way.terrain,
        road=not way.hidden,
        hidden=way.hidden,
        landmark=dealer.fill(stream("approach", "text"), way.landmark),
    )
    if region := region_named(request.wishes.region, tables):
        cross_region(stream("approach", "region"), dealer, trip, region)
    return trip


def cross_region(rng: random.Random, dealer: Dealer, way: Approach, region: RegionRow) -> None:
    way.terrain, way.country, way.by_boat = region.terrain, region.country, region.by_boat
    way.landmark, way.hidden = dealer.say(rng, region.landmarks), False
    way.miles, way.road = min(way.miles, region.most_miles), region.road


def descent(request: Request, tables: Tables, stairs: Stairs) -> str | None:
    """The words for stairs between two levels, which are the same from either end."""
    dealer, order = Dealer(tables, None), request.campaign_stream("descents")
    if request.brief.standalone:
        return None
    below = {"down": request.level, "entrance": request.level - 1}.get(stairs.kind, 0)
    return [None, *(dealer.line(order, "descents") for _ in range(below))][-1]


def _thread_row(request: Request, tables: Tables) -> ThreadRow:
    dealer = Dealer(tables, None)
    return dealer.deal(request.campaign_stream("thread"), dealer.rows("threads", ThreadRow))


def threads_people(request: Request, tables: Tables) -> list[str]:
    """The names of all of them, since any level's step may speak of any."""
    return [step.name for step in _thread_row(request, tables).steps if step.person]


def weave_thread(stocking: Stocking, tables: Tables, secret: Secret) -> Thread:
    """Adds this level's step to the dungeon, as a person or an item."""
    request, dealer = stocking.request, Dealer(tables, None)
    row = _thread_row(request, tables)
    rng, here = request.stream("beat"), slice(request.level - 1, request.level)
    thread = Thread(
        site=dealer.line(request.campaign_stream("site"), "sites"),
        name=row.name,
        premise=dealer.fill(request.campaign_stream("thread", "text"), row.premise),
        beat=dealer.say(rng, row.beats[here] or [step.text for step in row.steps[here]]),
    )
    for step in row.steps[here]:
        thread.carrier = _place_step(rng, stocking, step, thread.beat, secret)
    return thread


def _place_step(
    rng: random.Random, stocking: Stocking, step: ThreadStep, beat: str, secret: Secret
) -> str:
    dungeon, dealer, words = stocking.dungeon, stocking.dealer, wording("stocking")
    use, slots, subjects = step.use, {"secret": secret.text}, []
    if any(slot.startswith("lock-") for slot in slots_in(use)):
        if lock := telling_lock(rng, stocking):
            slots, subjects = slots | lock_slots(lock), [lock.id]
        else:
            use = ""
    plot = stocking.story_rows.plot
    if step.person and plot and not plot.allows(step.assumes):
        use = f"{use} {words['people']['just_come']}".strip()
    subjects += secret.subjects if "secret" in slots_in(use) else []
    text, room = f"{beat} {dealer.fill(rng, use, **slots)}".strip(), spare_room(rng, stocking)
    # A step that tells nothing of this level matters on the next.
    onward = [stairs.id for stairs in dungeon.stairs if stairs.kind == "down"] or [dungeon.goal]
    if step.person:
        who, wants, will = (dealer.fill(rng, field) for field in (step.who, step.wants, step.will))
        id, wants = stocking.ids.numbered("P"), wants or words["people"]["wants"]
        dungeon.people.append(
            Person(
                id=id,
                name=step.name,
                area=room.id,
                who=who,
                wants=wants,
                knows=subjects or onward,
                tells=text,
                will=will,
            )
        )
        add_sentence(room, Sentence(kind="occupant", of=id, text=dealer.fill(rng, step.sight)))
        return id
    id = stocking.ids.numbered("I")
    dungeon.items.append(
        Item(
            id=id,
            name=step.name,
            area=room.id,
            where=dealer.fill(rng, step.where) or words["dropped"],
            text=text,
            answers=subjects or onward,
        )
    )
    return id
