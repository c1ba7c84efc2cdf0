"""Leaves traces of the scenes in ordinary rooms, and the answers to what those rooms lack."""

from gen.content.script_slots import TOWARD, slots_in, subject_of, without_optional
from gen.content.scripts import Trace
from gen.model.description import add_sentence, drop_sentences
from gen.model.dungeon import Area, Clue, Sentence
from gen.model.plot import Item
from gen.model.wayfinding import points_true
from gen.resources import wording
from gen.stocking.cast import Cast, ScriptDealer
from gen.stocking.context import Stocking
from gen.stocking.entry_lengths import QUIET_ENTRY, needed_words
from gen.stocking.hiding import hide_items
from gen.stocking.naming import spare_room

_FEWEST_TRACES = 2  # beyond those, a trace goes only where it will not be lost among other things
_FULL_ENTRY = 105  # words, beyond which a room takes not even one of those
_NEAR = 4  # rooms from its subject
_MOST_TRACE_ROOMS = 40  # on a bigger level, a trace that cannot be near its subject is left out


def leave_traces(stocking: Stocking, casts: list[Cast]) -> None:
    """One to a room, before its subject, in place of the room's opening sentence."""
    index, order = stocking.index, stocking.index.passage.explore().areas
    rng = stocking.request.stream("traces")
    free = [room for room in index.rooms if not room.scene and room.id in order]
    # Nobody has been to leave one where a horror lairs.
    free = [r for r in free if not (r.encounter and (r.encounter.fearsome or r.encounter.shut_in))]
    words = needed_words(stocking)
    left = 0
    waiting = [
        (cast, trace, cast.members[trace.about])
        for cast in casts
        for trace in cast.part.script.trace
        if trace.about in cast.members and cast.has_all(f"{trace.sight} {trace.text}")
    ]
    rng.shuffle(waiting)
    pointed_at: set[str] = set()
    from_entrance = index.rooms_apart(stocking.dungeon.entrance)
    while waiting and free:
        waiting.sort(
            key=lambda w: (w[0] is not casts[0], w[2].area in pointed_at, order.get(w[2].area, 0))
        )
        cast, trace, subject = waiting.pop(0)
        near = index.rooms_apart(subject.area, _NEAR)
        rooms = [room for room in free if order[room.id] < order.get(subject.area, len(order))]
        rooms = [r for r in rooms if r.id in near or len(index.rooms) <= _MOST_TRACE_ROOMS]
        rooms = [r for r in rooms if from_entrance[r.id] <= from_entrance.get(subject.area, 0)]
        ahead = [cast.members[subject_of(slot)].area for slot in _directions(cast, trace)]
        rooms = [r for r in rooms if all(points_true(index, r, index.areas[to]) for to in ahead)]
        most = _FULL_ENTRY if left < _FEWEST_TRACES else QUIET_ENTRY
        if rooms := [room for room in rooms if words[room.id] <= most]:
            rooms = [room for room in rooms if room.id in near] or rooms
            room = min(rooms, key=lambda room: words[room.id])
            left += 1
            free.remove(room)
            pointed_at.add(subject.area)
            dealer, id = ScriptDealer(stocking.dealer, cast, room.id), stocking.ids.numbered("N")
            text = dealer.fill(rng, trace.text)
            stocking.dungeon.clues.append(
                Clue(
                    id=id,
                    kind="lore",
                    text=text,
                    about=subject.id,
                    area=room.id,
                    form="trace",
                    name=trace.name,
                )
            )
            drop_sentences(room, lambda sentence: sentence.kind in ("opening", "trace"))
            add_sentence(room, Sentence(kind="trace", of=id, text=dealer.fill(rng, trace.sight)))


def _directions(cast: Cast, trace: Trace) -> list[str]:
    """Its slots that name an exit."""
    text = without_optional(f"{trace.sight} {trace.text}", cast.has_all)
    return [s for s in slots_in(text) if s.startswith(TOWARD) and subject_of(s) in cast.members]


def supply_spare_parts(stocking: Stocking, rooms: list[Area]) -> None:
    """Each broken device in those rooms gets its parts, somewhere else on the level.

    A reroll changes no other room, so its parts lie with it.
    """
    dungeon, words = stocking.dungeon, wording("stocking")
    answered = {id for item in dungeon.items for id in item.answers}
    for room in rooms:
        for feature in (f for f in room.features if f.kind == "device" and f.id not in answered):
            rng, feature.parts = stocking.request.stream("spare parts", feature.id), 1
            device = words["slots"]["fixture"].format(name=feature.name)
            store = room if stocking.is_resumed else spare_room(rng, stocking, before=room.id)
            dungeon.items.append(
                Item(
                    id=stocking.ids.numbered("I"),
                    name=stocking.dealer.line(rng, "repair-parts", device=device),
                    area=store.id,
                    where=words["dropped"],
                    answers=[feature.id],
                    text=words["people"]["mends"].format(number=room.number),
                )
            )
            hide_items(stocking, store)
