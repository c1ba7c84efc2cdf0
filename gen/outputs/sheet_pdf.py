"""gm-sheet.pdf."""

from gen.limits import USUAL_ROOMS
from gen.model.grid import bounds, centre
from gen.outputs.context import RenderContext
from gen.outputs.pdf_picture import picture_as_pdf
from gen.outputs.typeset import typeset

_USUAL_PAGES = 10


def sheet_pdf(context: RenderContext) -> bytes:
    gm_map = context.gm_map
    sections = gm_map.sections()
    width, height = gm_map.overview_frame.size
    return typeset(
        "gm-sheet.typ",
        paper=context.paper,
        images={"map.pdf": picture_as_pdf(gm_map.overview)}
        | {
            f"section-{n}.pdf": picture_as_pdf(section.picture)
            for n, section in enumerate(sections, 1)
        },
        sheet=context.sheet,
        style=context.style,
        most_pages=_USUAL_PAGES if len(context.index.rooms) <= USUAL_ROOMS else None,
        spots=_spots(context),
        goal=context.dungeon.goal,
        pictures=[
            *(
                {"file": f"section-{n}.pdf", "whole": section.frame.window, "shown": section.window}
                for n, section in enumerate(sections, 1)
            ),
            {
                "file": "map.pdf",
                "whole": gm_map.overview_frame.window,
                "shown": gm_map.overview_window,
            },
        ],
        landscape=width > height,
        sections=[
            {
                "rooms": _runs(section.rooms),
                "box": [
                    edge / side for edge, side in zip(section.box, (width, height) * 2, strict=True)
                ],
            }
            for section in sections
        ],
    )


def _spots(context: RenderContext) -> dict[str, dict[str, object]]:
    """For each keyed area, in squares: its bounds, and where the map has its number or letter."""
    index = context.index
    numbers = {
        label.text: (label.box.left + label.box.width / 2, label.box.top + label.box.height / 2)
        for label in context.gm_map.labels
        if label.kind in ("number", "letter")
    }
    return {
        id: {
            "label": label,
            "is_room": index.areas[id].kind == "room",
            "box": bounds(index.areas[id].cells),
            "at": numbers.get(label) or centre(index.areas[id].cells),
        }
        for id, label in index.labels.items()
    }


def _runs(numbers: list[int]) -> str:
    """Numbers in rising order, as "1–4, 7"."""
    starts = [n for n in numbers if n - 1 not in numbers]
    ends = [n for n in numbers if n + 1 not in numbers]
    return ", ".join(str(a) if a == b else f"{a}–{b}" for a, b in zip(starts, ends, strict=True))
