"""Fills the page's template, and puts the picture, the styles and the script inside it."""

from functools import cache

import jinja2

from gen.content.lock_rows import ACTIONS
from gen.render.drafting import Draft
from gen.render.screen.chart import make_chart
from gen.render.screen.links import Links
from gen.render.screen.rules import rules
from gen.resources import TEMPLATES, wording
from gen.systems.text import plain

_FOLDER = TEMPLATES / "screen"
_STYLES = ("sheet", "play", "layout", "print")
# One script in this order: each file may use what the earlier ones declare.
_SCRIPTS = ("page", "state", "map", "rooms", "turns", "locks", "keys", "start")


def screen_page(draft: Draft) -> str:
    system, links = draft.system, Links(draft.index, draft.sheet)
    words = {
        name: plain(system.words.fill(text)) for name, text in wording("screen/wording").items()
    }
    return _template().render(
        sheet=draft.sheet,
        chart=make_chart(draft.index, draft.gm_map, links.anchors),
        links=links,
        rules=rules(system, links),
        words=words,
        actions=ACTIONS,
        paper=draft.paper,
        style=_joined(_STYLES, "css"),
        script=_joined(_SCRIPTS, "js"),
    )


@cache
def _joined(names: tuple[str, ...], ending: str) -> str:
    return "\n".join((_FOLDER / f"{name}.{ending}").read_text(encoding="utf-8") for name in names)


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        optimized=False,  # it is rendered once, so optimising costs more than it saves
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template("page.html")
