"""The barriers stage: a floor plan in, and a gated plan out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from gen.barriers.collapses import place_collapses
from gen.barriers.doors import describe_doors, hang_doors
from gen.barriers.imported import imported_gates
from gen.barriers.keys import Locksmith
from gen.barriers.zones import cut_zones
from gen.content.dealing import Dealer
from gen.content.rows import Architecture
from gen.model.dungeon import Pattern
from gen.model.floor_plan import FloorPlan, GatedPlan, Locking
from gen.model.index import PlanIndex
from gen.model.map_notes import Note
from gen.model.request import Request


def place_barriers(
    request: Request,
    plan: FloorPlan,
    dealer: Dealer,
    style: Architecture,
    book: Mapping[str, Pattern],
    locking: Locking,
    notes: Mapping[str, Sequence[Note]] | None = None,
    attempt: int = 0,
) -> GatedPlan:
    """It takes over the plan's areas and doors. Each attempt has the same collapses.

    An imported map's doors only gain locks and keys, as far as they can by its `notes`.
    """
    notes = notes or {}
    index, imported = PlanIndex(plan), request.brief.imported
    for area in plan.areas:
        area.height_ft = style.height_ft
    for grown in plan.annexes.values():
        if grown.annex.sealed:
            index.doors[grown.door].state = "sealed"
    grown_for_plot = {area for grown in plan.annexes.values() for area in grown.areas}
    with_keys = {area for area, said in notes.items() if any(note.keys for note in said)}
    collapses = place_collapses(
        request.stream("collapses"), index, grown_for_plot | with_keys, imported=imported
    )
    if imported:
        gates = imported_gates(request.stream("zones"), index, collapses, notes, locking)
    else:
        fallen = {collapse.area for collapse in collapses}
        gates = cut_zones(request.stream("zones", attempt), index, fallen, plan.sealed_off, locking)
        hang_doors(request.stream("doors"), index, fallen, style.doors)
    describe_doors(request.stream("door names"), index, dealer, request.wishes.place)
    locksmith = Locksmith(request, index, collapses, dealer, book)
    locksmith.fit_locks(gates)
    locksmith.lock_noted_containers(
        area for area, said in notes.items() if any(n.fixture and n.fixture.locked for n in said)
    )
    return GatedPlan(**vars(plan), locks=locksmith.locks, keys=locksmith.keys, collapses=collapses)


def lock_containers(
    request: Request,
    plan: GatedPlan,
    dealer: Dealer,
    book: Mapping[str, Pattern],
    scenes: Collection[str],
) -> GatedPlan:
    """The plan with a few locked containers, in rooms other than the scenes."""
    index = PlanIndex(plan)
    locksmith = Locksmith(request, index, plan.collapses, dealer, book, plan.locks, plan.keys)
    locksmith.lock_containers(scenes)
    return replace(plan, locks=locksmith.locks, keys=locksmith.keys)
