"""The files of each format."""

from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor

from gen.outputs.drafting import Draft

Files = dict[str, bytes]


def _sheet_pdf(draft: Draft) -> Files:
    from gen.outputs.sheet_pdf import sheet_pdf

    return {"gm-sheet.pdf": sheet_pdf(draft)}


def _handouts(draft: Draft) -> Files:
    from gen.outputs.handouts import handouts_pdf
    from gen.outputs.player_view import player_view

    view = player_view(draft.index, draft.system.player_rules(), draft.system.localise)
    pdf = handouts_pdf(view, draft.player_map, draft.paper, campaign_pages=draft.alone)
    return {"handouts.pdf": pdf}


def _gm_map(draft: Draft) -> Files:
    return {"gm-map.png": draft.gm_map.png}


def _player_map(draft: Draft) -> Files:
    return {"player-map.png": draft.player_map}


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


Maker = Callable[[Draft], Files]

_MAKERS: dict[str, list[Maker]] = {
    "json": [],
    "pdf": [_sheet_pdf, _handouts],
    "png": [_gm_map, _player_map],
    "md": [_markdown],
    "html": [_html],
    "vtt": [_vtt],
    "battle": [_battle],
}
# These share nothing with the GM's files. Typst, zlib and Pillow let two threads run at once.
_PLAYERS = (_handouts, _player_map)


def level_files(draft: Draft, formats: Collection[str]) -> Files:
    """Each drawn file by its name in the folder."""
    makers = [maker for name in formats for maker in _MAKERS[name]]
    files: Files = {}
    with ThreadPoolExecutor(1) as aside:
        begun: dict[Maker, Future[Files]] = {
            maker: aside.submit(maker, draft) for maker in makers if maker in _PLAYERS
        }
        made = {maker: maker(draft) for maker in makers if maker not in begun}
    for maker in makers:
        files |= begun[maker].result() if maker in begun else made[maker]
    return files
