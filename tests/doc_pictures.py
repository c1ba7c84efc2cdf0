"""Draws the manual's pictures again, from the commands that it shows.

python -m tests.doc_pictures
"""

import contextlib
import io
import tempfile
import threading
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps

from gen.cli import program
from gen.web.app import make_app
from gen.web.listening import make_server, open_port
from gen.web.served_folder import ServedFolder
from tests import pdfs
from tests.browsers import chromium_driver
from tests.common import ROOT

PICTURES = ROOT / "docs" / "pictures"
ABBEY = "the drowned abbey of Saint Orrin, held by cultists who took the miller's son"
GOBLINS = "Goblins in a flooded mine took the miller's son"
GAP, GREY = 12, (225, 225, 225)


def run(command, *more):
    assert program.run([*command.split(), *more]) == 0


def page(file, containing=None, *, number=0, scale=1.0):
    """The first page after `number` that has those words, or else that page itself."""
    if containing:
        number = next(
            n for n, text in enumerate(pdfs.pages(file)) if n > number and containing in text
        )
    with pypdfium2.PdfDocument(file) as pdf:
        return pdf[number].render(scale=scale).to_pil().convert("RGB")


def side_by_side(*pictures):
    height = max(picture.height for picture in pictures)
    row = Image.new("RGB", (sum(p.width + GAP for p in pictures) + GAP, height + 2 * GAP), GREY)
    left = GAP
    for picture in pictures:
        row.paste(picture, (left, GAP + (height - picture.height) // 2))
        left += picture.width + GAP
    return row


def top_of(picture, share, across=1.0):
    return picture.crop((0, 0, round(picture.width * across), round(picture.height * share)))


def save(name, picture, most=1500):
    picture = picture.convert("RGB")
    picture.thumbnail((most, most), Image.Resampling.LANCZOS)
    if name.endswith(".png"):
        picture = picture.quantize(256, dither=Image.Dither.NONE)
    picture.save(PICTURES / name, optimize=True)


def on_paper():
    run("--level 3 --seed 42 --system 5e --out tonight")
    sheet, handouts = "tonight/gm-sheet.pdf", "tonight/handouts.pdf"
    opening, chart, key = (page(sheet, number=n, scale=1.5) for n in (0, 2, 4))
    cards = page(handouts, "L1", scale=1.5)
    run("render tonight --style colour --format pdf --out colour")
    climax = page("colour/gm-sheet.pdf", "Without a fight", number=3, scale=1.5)
    save("sample.png", side_by_side(opening, chart, climax))
    save("sheet.png", side_by_side(opening, chart, key))
    save("entry.png", top_of(page(sheet, number=5, scale=2), 0.45))
    save("locks.png", ImageOps.expand(top_of(cards, 0.5), GAP, GREY))
    brief = "--level 2 --party 5 --hours 3 --standalone --seed 1 --style colour --format png"
    run(f"{brief} --out abbey --premise", ABBEY)
    save("premise.jpg", Image.open("abbey/gm-map.png"), 1000)
    run("log abbey --explored 1-5 --opened L1")
    save("explored.jpg", Image.open("abbey/explored-map.png"), 700)


def in_the_browser():
    port, here = open_port([0]), Path.cwd()
    server = make_server(make_app(ServedFolder(here, here)), port)
    threading.Thread(target=server.run, daemon=True).start()
    address = f"http://127.0.0.1:{port.getsockname()[1]}"
    with chromium_driver() as (driver, options):
        tab = driver.launch(**options).new_page(viewport={"width": 1200, "height": 720})
        tab.goto(f"{address}/edit/tonight", wait_until="networkidle")
        tab.wait_for_timeout(2000)
        room = tab.locator("a.area[data-thing=R7]").first.bounding_box()
        tab.mouse.click(room["x"] + room["width"] / 2, room["y"] + room["height"] / 2)
        save("changing.png", screenshot(tab))
        tab.goto(f"{address}/?seed=3&level=3&premise={GOBLINS}", wait_until="networkidle")
        save("serve.png", screenshot(tab))


def screenshot(tab):
    tab.wait_for_timeout(2000)
    return Image.open(io.BytesIO(tab.screenshot()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        on_paper()
        in_the_browser()
