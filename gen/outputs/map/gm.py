"""The GM's map: whole, and for a big dungeon also as an overview and page-sized sections."""

from functools import cached_property
from math import ceil
from typing import NamedTuple

from gen.model.grid import bounds
from gen.model.index import Index
from gen.outputs.map import legend, page
from gen.outputs.map.canvas import PAPER, Canvas, Frame
from gen.outputs.map.labels import Label, draw_labels, measure
from gen.outputs.map.lettering import MapText, printable, wording
from gen.outputs.map.marking import Marks, middle
from gen.outputs.map.page import Legend, Page, Paper
from gen.outputs.map.plan import Plan
from gen.outputs.map.png import encode
from gen.outputs.map.shapes import Box
from gen.outputs.map.stamps import press

_OVERLAP = 5  # squares that neighbouring sections share, at the least
_KEYED = 28  # the fewest pixels a square at which an overview carries every label
_OVERVIEW_KEY = ("door", "secret", "up", "down", "fall", "water", "chasm")


class Section(NamedTuple):
    """A readable part of a big map, on an upright page."""

    png: bytes
    rooms: list[int]  # the numbers of the rooms that it shows best; each room is in one section
    box: tuple[int, int, int, int]  # its left, top, right and bottom in the overview's pixels
    frame: Frame


class GmMap:
    """Each picture is drawn when it is first asked for.

    `frame` places the grid in `png`, and `overview_frame` in `overview`.
    """

    def __init__(self, index: Index, text: MapText, paper: Paper) -> None:
        self._index, self._text, self._paper = index, text, paper
        self._title = printable(index.dungeon.title, 90)
        self.plan = Plan(index.dungeon)
        self._box = box = self.plan.box.grown(page.SURROUND)
        self._page = page.best_page(paper, self._legend(), box)
        square = self._page.square_for(box)
        self.overview_frame = self._page.frame(box, square)
        self._one_page = square >= page.READABLE
        self._whole, square = (
            (self._page, square) if self._one_page else page.poster(self._page, box)
        )
        self.frame = self._whole.frame(box, square)
        limit = self.frame.cropped(*self._whole.field).window if self._one_page else box
        self.marks = Marks(index.dungeon, self.plan, limit, square)
        self.marks.caption_stairs()
        self.marks.add_secrets(index, text.room_tags)

    @cached_property
    def png(self) -> bytes:
        return self._finish(self._marked(self.frame), self._whole, "gm")

    @cached_property
    def overview(self) -> bytes:
        """The whole map on one page; `png` itself when that fits."""
        if self._one_page:
            return self.png
        if self.overview_frame.square >= _KEYED:
            return self._finish(self._marked(self.overview_frame), self._page, "overview")
        canvas = self.plan.draw(self.overview_frame)
        draw_labels(canvas, self._big_numbers())
        press(canvas, [stamp for stamp in self.marks.stamps if stamp.drawing == "mark.secret"])
        key = Legend([entry for entry in self._page.key.entries if entry in _OVERVIEW_KEY], "")
        return self._finish(canvas, self._page._replace(key=key), "overview")

    def sections(self) -> list[Section]:
        """Overlapping parts in reading order; none when one page serves."""
        if self._one_page:
            return []
        sheet = page.upright(self._paper, self._page.key)
        windows, square = _windows(sheet, self._box)
        homes: dict[Box, list[int]] = {window: [] for window in windows}
        for room in self._index.rooms:
            box = Box(*bounds(room.cells))
            homes[max(windows, key=lambda window: _margin(window, box))].append(room.number)
        cells = [cell for area in self._index.dungeon.areas for cell in area.cells]
        needed = _needed(windows, cells, {window for window in windows if homes[window]})
        return [
            self._section(sheet, window, square, homes[window], n=n, of=len(needed))
            for n, window in enumerate(needed, 1)
        ]

    def _section(
        self, sheet: Page, window: Box, square: int, rooms: list[int], **count: int
    ) -> Section:
        frame = sheet.frame(window, square)
        canvas = Canvas(frame, PAPER)
        canvas.image.paste(self._marked(frame.cropped(*sheet.field)).image, sheet.field[:2])
        corners = (self._box.nearest(window.ring[n]) for n in (0, 2))
        (left, top), (right, bottom) = map(self.overview_frame.pixel, corners)
        png = self._finish(canvas, sheet, "section", **count)
        return Section(png, rooms, (left, top, right, bottom), frame)

    def _marked(self, frame: Frame) -> Canvas:
        canvas = self.plan.draw(frame)
        press(canvas, self.marks.stamps)
        draw_labels(canvas, self.marks.labels)
        return canvas

    def _finish(self, canvas: Canvas, sheet: Page, kind: str, **count: int) -> bytes:
        subtitle = wording()["subtitle"][kind].format(level=self._index.dungeon.level, **count)
        sheet.letter(canvas, self._title, subtitle, self._text)
        return encode(canvas.image)

    def _legend(self) -> Legend:
        index, dungeon = self._index, self._index.dungeon
        marked = {
            "lock": dungeon.locks,
            "key": dungeon.keys,
            "trap": dungeon.traps,
            "collapse": dungeon.collapses,
            "letter": len(index.labels) > len(index.rooms),
            "goal": True,
        }
        entries = legend.used(dungeon, self.plan, {kind for kind, any in marked.items() if any})
        return Legend(entries, self._text.note if self._text.room_tags else "")

    def _big_numbers(self) -> list[Label]:
        """Room numbers alone, as large as the rooms allow, since the keyed ones would be specks."""
        labels = []
        for room in self._index.rooms:
            text, space = str(room.number), Box(*bounds(room.cells))
            width, height = measure("number", text, 1)
            most = 40 / self.overview_frame.square
            em = min(most, (space.width - 0.3) / width, (space.height - 0.3) / height)
            box = Box.about(middle(room), width * em, height * em)
            labels.append(Label("number", text, em, box, plate=True))
        return labels


def _windows(sheet: Page, box: Box) -> tuple[list[Box], int]:
    """The fewest readable windows that cover the box, and the largest square that they allow."""
    field = Box(*sheet.field)
    spans = (box.width, field.width), (box.height, field.height)
    counts = [max(1, ceil((n - _OVERLAP) / (px / page.READABLE - _OVERLAP))) for n, px in spans]
    fits = (px * c / (n + _OVERLAP * (c - 1)) for (n, px), c in zip(spans, counts, strict=True))
    square = min(int(min(fits)), 60)
    width, height = field.width / square, field.height / square
    xs = _spread(box.left, box.right, width, counts[0])
    ys = _spread(box.top, box.bottom, height, counts[1])
    return [Box.about((x, y), width, height) for y in ys for x in xs], square


def _spread(start: float, end: float, span: float, count: int) -> list[float]:
    if count == 1:
        return [(start + end) / 2]
    return [start + span / 2 + (end - start - span) * n / (count - 1) for n in range(count)]


def _margin(window: Box, box: Box) -> float:
    """How far inside the window the box lies."""
    across = min(box.left - window.left, window.right - box.right)
    return min(across, box.top - window.top, window.bottom - box.bottom)


def _needed(windows: list[Box], cells: list[tuple[int, int]], kept: set[Box]) -> list[Box]:
    """The windows that are kept, and those that show floor which they miss."""
    for window in sorted(windows, key=lambda window: window not in kept):
        left, top, right, bottom = window
        missed = [
            (x, y) for x, y in cells if not (left <= x <= right - 1 and top <= y <= bottom - 1)
        ]
        if len(missed) < len(cells):
            kept = kept | {window}
        cells = missed
    return [window for window in windows if window in kept]


def gm_map(index: Index, text: MapText, paper: Paper) -> GmMap:
    return GmMap(index, text, paper)
