<# The first page: what is going on and how it can end, then who is here and how to get there. #>
#let diagram(summary) = {
  let node(words, ..style) = box(width: 100%, inset: (x: 3pt, y: 3.2pt), radius: 2.5pt, stroke: 0.5pt + accent, ..style, rich(words))
  heading(level: 2, summary.diagram_title)
  grid(
    columns: (1fr, 4.5mm, 1fr, 4.5mm, 1.1fr), row-gutter: 3pt, align: center + horizon,
    ..summary.chains.map(chain => (
      stack(spacing: 1.5pt, ..chain.needs.map(node)),
      if chain.needs != () [→],
      node(chain.opener, fill: tint, stroke: 1pt + accent),
      [→],
      node(chain.opens, stroke: (paint: accent, thickness: 0.5pt, dash: "dotted")),
    )).join(),
  )
}

#let lines-block(title, lines) = (title: title, lines: lines, head: (), rows: (), after: ())

#let summary-pieces() = if sheet.summary == none {
  block-pieces(lines-block(words.story, sheet.story))
} else {
  let summary = sheet.summary
  block-pieces(lines-block(words.plot, summary.lines)) + block-pieces(summary.endings)
  if summary.chains != () { (piece(diagram(summary), gap: block-gap),) }
}

<# A view of the goal where a page has room for a good one, and otherwise lines for notes. #>
#let frontispiece(room) = if room <= 300pt { jottings(room - block-gap) } else {
  let height = calc.min(room - block-gap - 2pt, 0.6 * text-height)
  block(above: block-gap, panel((<< goal >>,), (), text-width, height))
}

<# A page's pieces, and under them the line for each room, if that fits. #>
#let with-glance(pieces) = {
  let all = pieces + sheet.glance.map(part => block-pieces(part, width: text-width)).join(default: ())
  if height-of(all) <= text-height { all } else { pieces }
}

<# Its `body`, the `pages` that takes, and the blocks that are left over: those that go `before`
   the key, and the figures for planning, which can go `after` it. If the sheet `can-grow`, the
   first page keeps what is needed in play, and a second has the rest and a line for each room. #>
#let opening(can-grow) = {
  let site = (sheet.site, sheet.system, words.seed + " " + sheet.seed).filter(part => part != "").join(" · ")
  let head = (
    piece(masthead(sheet.title, site, sheet.subtitle), width: text-width),
    spread(sheet.played.map(block-pieces).join(default: ())),
    spread(summary-pieces()),
  )
  let blocks = (sheet.background + sheet.rumours + sheet.planning).map(block-pieces)
  let rule = (body: block(above: 9pt, below: 0pt, ornament), gap: 9pt, height: 5pt)
  let room = text-height - height-of((..head, rule)) - 8pt
  let in-play = sheet.background.filter(part => part.title not in (words.background, words.pieces)).len()
  let figures = sheet.planning.filter(part => part.title != words.trip).len()
  let count = how-many-fit(blocks, room)
  let is-crowded = how-many-fit(blocks, room - 0.1 * text-height) < blocks.len() - figures
  if can-grow and (is-crowded or sheet.glance != ()) and 0 < in-play and in-play <= count {
    let first = spread(blocks.slice(0, in-play).join(), gap: 7pt)
    let second = (piece(heading(words.before), width: text-width), spread(blocks.slice(in-play).join(), gap: 7pt))
    second = with-glance(second)
    let body = bodies(head) + rule.body + first.body + frontispiece(room - first.height)
    body += pagebreak() + bodies(second) + jottings(text-height - height-of(second) - block-gap)
    return (body: body, pages: 2, before: (), after: ())
  }
  let (first, left) = (spread(blocks.slice(0, count).join(default: ()), gap: 7pt), blocks.slice(count))
  if spread(left.join(default: ())).height > 0.5 * text-height {
    // With a second page to follow, the first may end in the middle of a block.
    let pieces = blocks.join()
    let count = how-many-fit(pieces.slice(0, calc.min(pieces.len(), 60)).map(each => (each,)), room)
    let second = with-glance((spread(pieces.slice(count)),))
    let body = bodies(head) + if count > 0 { rule.body + spread(pieces.slice(0, count), gap: 7pt).body }
    body += pagebreak() + bodies(second) + frontispiece(text-height - height-of(second))
    return (body: body, pages: 2, before: (), after: ())
  }
  let body = bodies(head) + if count > 0 { rule.body + first.body }
  let at = calc.max(0, left.len() - figures)
  (body: body + frontispiece(room - first.height), pages: 1, before: left.slice(0, at), after: left.slice(at))
}
