"""Keeps a room's description and its list of sentences in step, sparing what a GM has rewritten."""

from collections.abc import Callable

from gen.model.dungeon import Area, Sentence

_KINDS = ("opening", "occupant", "sight", "item", "dressing", "trace")


def add_sentence(room: Area, sentence: Sentence) -> None:
    """Sights follow the order of the room's features. A rewritten description is only added to."""
    if not sentence.text:
        return
    untouched = room.description == _joined(room.sentences)
    order = {feature.id: place for place, feature in enumerate(room.features)}
    room.sentences = sorted(
        [*room.sentences, sentence], key=lambda s: (_KINDS.index(s.kind), order.get(s.of, 0))
    )
    if untouched:
        room.description = _joined(room.sentences)
    else:
        room.description = f"{room.description} {sentence.text}".strip()


def drop_sentences(room: Area, unwanted: Callable[[Sentence], bool]) -> None:
    for sentence in filter(unwanted, room.sentences):
        before, _, after = room.description.partition(sentence.text)
        room.description = f"{before.rstrip()} {after.lstrip()}".strip()
    room.sentences = [sentence for sentence in room.sentences if not unwanted(sentence)]


def _joined(sentences: list[Sentence]) -> str:
    return " ".join(sentence.text for sentence in sentences)
