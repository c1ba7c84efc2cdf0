<# battle-map.pdf. Only the index is for the GM: every other page goes on the table. #>
#let rooms = << rooms >>
#let (edge, caption, overlap) = (<< margin >> * 1in, << caption >> * 1in, << overlap >> * 1in)
#set document(title: << title >> + ": battle maps")
#set page(paper: << paper >>)
<% include "cards/base.typ" %>
#set text(font: "Libertinus Serif", lang: "en", region: "GB")

#let page-of(sheet) = locate(<plans>).page() + sheet
#let pages(room) = context {
  let (first, last) = (room.tiles.first(), room.tiles.last()).map(tile => page-of(tile.sheet))
  link((page: first, x: 0pt, y: 0pt), if first == last [#first] else [#first–#last])
}

#upright-page([For the #<< referee >>. Keep the index off the table.], {
  heading(level: 1)[Battle maps]
  align(center, text(12pt)[#<< title >> · Level #<< level >>])
  [
    Print the pages that you need at *actual size* (100%), on one side of the paper. A square is then
    one inch; check it against the bar on each page. On the plans, #<< scale >>, and north is up.

    To join a room's pages, cut each along its solid top and left lines. Lay the cut edge on the
    dashed line that bears its page number, with the crosses meeting.
  ]
  table(
    columns: (auto, 1fr, 0.8fr, auto), align: (right, left, left, right),
    stroke: (x, y) => (bottom: hairline), inset: (x: 2mm, y: 1.5mm),
    table.header(..([Room], [Name], [Occupants], [Pages]).map(column-head)),
    ..rooms.map(room => (
      strong[#room.number],
      [#room.name #if room.hidden { text(faint, emph[(hidden)]) }],
      room.lair,
      pages(room),
    )).flatten(),
  )
})

// The whole room in small, with this page's part of it shaded.
#let locator(room, tile) = {
  let unit = (caption - 0.06in) / calc.max(..room.size)
  let scaled(point) = point.map(inches => inches * unit)
  let (width, height) = scaled(room.size)
  let frame(part, ..style) = {
    let ((dx, dy), (width, height)) = (scaled(part.at), scaled(part.size))
    place(top + left, dx: dx, dy: dy, rect(width: width, height: height, ..style))
  }
  box(width: width, height: height, {
    frame(tile, fill: luma(175), stroke: none)
    for part in room.tiles { frame(part, stroke: 0.25pt + luma(150)) }
    for ring in room.outline { place(top + left, polygon(stroke: 0.5pt, ..ring.map(scaled))) }
  })
}

// A seam, drawn level: to cut along, or to lay the page of another sheet against.
#let seam(length, sheet: none) = box(width: length, height: 0pt, {
  let dash = if sheet != none { "dashed" }
  // White beneath, to show on dark floors. It lies in the overlap, which the next page covers.
  if sheet != none { place(dy: 1pt, line(length: length, stroke: 2pt + white)) }
  place(line(length: length, stroke: (paint: luma(90), thickness: 0.5pt, dash: dash)))
  for share in (20%, 80%) {
    place(dx: share, dy: -2mm, line(angle: 90deg, length: 4mm, stroke: 0.7pt))
    place(dx: share - 2mm, line(length: 4mm, stroke: 0.7pt))
  }
  if sheet != none {
    place(top + center, dy: 1mm, box(fill: white, height: 9pt, inset: 2pt, {
      text(7pt, context [page #page-of(sheet)])
    }))
  }
})

#let plan(tile) = {
  let (width, height) = tile.size.map(inches => inches * 1in)
  let level(y, ..args) = place(top + left, dy: y, seam(width, ..args))
  let upright(x, ..args) = place(top + left, dx: x, dy: height, {
    rotate(-90deg, origin: top + left, seam(height, ..args))
  })
  box(width: width, height: height, {
    image(str(tile.sheet) + ".pdf", width: width, height: height, fit: "stretch")
    if tile.north != none { level(0pt) }
    if tile.west != none { upright(0pt) }
    if tile.south != none { level(height - overlap, sheet: tile.south) }
    if tile.east != none { upright(width - overlap, sheet: tile.east) }
  })
}

#let margin-note(room, part) = text(8pt, faint, {
  [Room #room.number]
  if room.tiles.len() > 1 [, part #part of #room.tiles.len()]
  context [ · page #here().page()]
  h(6mm)
  box(width: 1in, height: 1.2mm, stroke: (top: none, rest: 0.5pt + faint))
  [ 1 inch]
})

#for room in rooms {
  for (part, tile) in room.tiles.enumerate(start: 1) {
    page(margin: edge, flipped: room.landscape, {
      if tile.sheet == 0 [#metadata(none)<plans>]
      if part == 1 { place(hide(heading[Room #room.number])) }
      let words = margin-note(room, part)
      if room.landscape {
        place(center + horizon, dx: -caption / 2, plan(tile))
        place(top + right, rotate(-90deg, reflow: true, words))
      } else {
        place(center + horizon, dy: -caption / 2, plan(tile))
        place(bottom + left, words)
      }
      if room.tiles.len() > 1 { place(bottom + right, locator(room, tile)) }
    })
  }
}
