"""The files of each format."""

from collections.abc import Callable, Iterable

from gen.outputs.drafting import Draft

Files = dict[str, bytes]


def _pdf(draft: Draft) -> Files:
    from gen.outputs.handouts import handouts_pdf
    from gen.outputs.player_view import player_view
    from gen.outputs.sheet_pdf import sheet_pdf

    view = player_view(draft.index, draft.system.player_rules(), draft.system.localise)
    return {
        "gm-sheet.pdf": sheet_pdf(draft),
        "handouts.pdf": handouts_pdf(
            view, draft.player_map, draft.paper, campaign_pages=draft.alone
        ),
    }


def _png(draft: Draft) -> Files:
    return {"gm-map.png": draft.gm_map.png, "player-map.png": draft.player_map}


def _markdown(draft: Draft) -> Files:
    from gen.outputs.markdown import markdown

    return {"gm-sheet.md": markdown("gm-sheet.md", sheet=draft.sheet).encode()}


def _html(draft: Draft) -> Files:
    from gen.outputs.screen.page import screen_page

    return {"gm-sheet.html": screen_page(draft).encode()}


def _vtt(draft: Draft) -> Files:
    from gen.outputs.vtt import vtt_files

    return vtt_files(draft)


def _battle(draft: Draft) -> Files:
    from gen.outputs.battle import battle_pdf

    return {"battle-map.pdf": battle_pdf(draft)}


_MAKERS: dict[str, Callable[[Draft], Files]] = {
    "pdf": _pdf,
    "png": _png,
    "md": _markdown,
    "html": _html,
    "vtt": _vtt,
    "battle": _battle,
}


def level_files(draft: Draft, formats: Iterable[str]) -> Files:
    """Each file by its name in the folder. dungeon.json is always one."""
    files = {"dungeon.json": draft.dungeon.to_json().encode()}
    for name in formats:
        files |= _MAKERS[name](draft) if name in _MAKERS else {}
    return files
