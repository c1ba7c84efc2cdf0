<# The page to run from: the dice, the wanderers with their figures, the locks and the tracker. #>
#let tick(turn) = {
  let strikes = turn in sheet.tracker.marked
  let label = if strikes { text(white, bold(str(turn))) } else { text(fill: luma(130), str(turn)) }
  if turn <= sheet.tracker.spent { label = text(if strikes { white } else { black })[×] }
  box(width: 13.5pt, height: 13.5pt, stroke: 0.5pt + accent, fill: if strikes { accent }, align(center + horizon, label))
}

#let tracker-pieces() = {
  let tracker = sheet.tracker
  let boxes = range(1, tracker.turns + 1).chunks(tracker.group).map(group => box(group.map(tick).join()))
  let lights = for light in tracker.lights {
    box[#light.label #box(baseline: 1.5pt, range(light.boxes).map(_ => box(width: 8pt, height: 8pt, stroke: 0.5pt)).join())]
    h(9pt, weak: true)
  }
  (
    piece(heading(level: 2, tracker.title) + block(boxes.join(h(5pt, weak: true))), gap: block-gap, width: text-width),
    spread(tracker.clock.map(line => piece(rich(line))), gap: line-gap),
    piece(lights + text(fill: grey, rich(tracker.note)), gap: 8pt, width: text-width),
  )
}

<# The blocks in even columns. One of them may move up to an earlier place, if that makes them fit. #>
#let packed(blocks, room) = {
  let plain = spread(blocks.join(), gap: 7pt)
  if plain.height <= room or height-of(blocks.join()) > 2 * room + block-gap { return plain }
  for from in range(blocks.len() - 1, 2, step: -1) {
    for to in range(from - 1, 1, step: -1) {
      let order = blocks
      order.insert(to, order.remove(from))
      let tried = spread(order.join(), gap: 7pt)
      if tried.height <= room { return tried }
    }
  }
  plain
}

#let two-run-pages(title, blocks, foot) = {
  let count = calc.max(1, how-many-fit(blocks, text-height - title.height - 8pt))
  let rest = (spread(blocks.slice(count).join(default: ())), ..foot)
  let first = spread(blocks.slice(0, count).join(), gap: 7pt)
  bodies((title, first)) + jottings(text-height - height-of((title, first)) - 1pt)
  pagebreak(weak: true) + bodies(rest) + jottings(text-height - height-of(rest) - block-gap)
}

<# Its `body`, and the blocks that are `left` over for the next page. #>
#let run-page() = {
  let tables = sheet.barriers.filter(part => part.rows != ())
  let foot = tables.map(part => block-pieces(part, width: text-width)).join(default: ()) + tracker-pieces()
  let title = piece(heading(words.run), width: text-width)
  let blocks = sheet.procedure.map(block-pieces)
  let extras = sheet.roamers.map(part => block-pieces(part, style: stat-block))
  extras += sheet.barriers.filter(part => part.rows == ()).map(block-pieces)
  let room = text-height - height-of((title, ..foot)) - 8pt
  let (dice, left) = (packed(blocks, room), ())
  // If even those that are needed run on to another page, it may as well have them all.
  if dice.height > room { return (body: two-run-pages(title, blocks + extras, foot), pages: 2, left: ()) }
  // The traps and the collapses are all in the key, and so are not carried over.
  for (at, extra) in extras.enumerate() {
    let tried = packed((..blocks, extra), room)
    if tried.height > room { if at < sheet.roamers.len() { left.push(extra) } } else { (blocks, dice) = ((..blocks, extra), tried) }
  }
  (body: bodies((title, dice, ..foot)) + jottings(room - dice.height), pages: 1, left: left)
}
