<% include "sheet-parts.typ" %>
#let sheet = << sheet >>
#let sections = << sections >>
#let words = sheet.headings
<% include "sheet/columns.typ" %>
<% include "sheet/small-map.typ" %>
<% include "sheet/entry.typ" %>
<% include "sheet/opening.typ" %>
<% include "sheet/run-page.typ" %>
<% include "sheet/key-pages.typ" %>

#let map-pages = {
  page(margin: 0pt, footer: none, flipped: << landscape >>, {
    bookmark(words.map)
    image("map.pdf", width: 100%, height: 100%, fit: "contain")
    for (number, section) in sections.enumerate(start: 1) {
      let (left-edge, top-edge, right-edge, bottom-edge) = section.box.map(share => share * 100%)
      place(top + left, dx: left-edge, dy: top-edge, rect(
        width: right-edge - left-edge, height: bottom-edge - top-edge, inset: 0pt,
        stroke: (paint: grey, thickness: 0.6pt, dash: "dashed"),
        place(left + top, box(fill: black, inset: 2pt, text(fill: white, weight: "bold", str(number)))),
      ))
    }
    if sections != () { place(bottom + center, dy: -7mm, words.sections_note) }
  })
  for (number, section) in sections.enumerate(start: 1) {
    page(margin: 0pt, footer: none, {
      bookmark([#words.section #number: #words.rooms #section.rooms], level: 2)
      image("section-" + str(number) + ".pdf", width: 100%, height: 100%, fit: "contain")
    })
  }
}

<# What ends the last page. A level of a campaign leaves the rules to the campaign's pages. #>
#let closing(blocks) = {
  let small-print = if sheet.notices != () { (piece(notices(sheet.notices), gap: 8pt, width: text-width),) }
  blocks += sheet.reference.map(block-pieces)
  let reference = if blocks != () {
    let title = piece(heading(words.reference), gap: block-gap, width: text-width)
    (title, spread(blocks.join(), gap: 7pt))
  }
  let pieces = () + reference + small-print
  (body: bodies(pieces), height: height-of(pieces))
}

#show: sheet-style.with(sheet.title, rich(sheet.footer))
#context {
  let run = run-page()
  let entries = sheet.entries.map(room => (id: room.id, pieces: entry-pieces(room)))
  let most = << most_pages >>
  if most != none { most -= 1 + sections.len() + run.pages }
  let front = opening(most == none or 2 + most-key-pages(pieces-of(entries) + run.left.join(default: ()), closing(())) <= most)
  bookmark(words.story)
  front.body
  map-pages
  run.body
  let title = piece(heading(words.key) + text(grey, italic(words.key_note)), gap: block-gap)
  let first = entries.first().pieces.first()
  entries.first().pieces.first() = (body: title.body + first.body, gap: block-gap, height: height-of((title, first)))
  let left = (run.left + front.before).map(pieces => (id: none, pieces: pieces))
  if most != none { most -= front.pages }
  key-pages(left + entries, closing(front.after), most)
}
