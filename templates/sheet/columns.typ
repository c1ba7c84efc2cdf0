<# Two columns that are filled by measure, so that a page knows how much room it has left.
   A piece is what a column may not be cut within: its body, its height, and the gap above it. #>
#let (line-gap, block-gap) = (6pt, 11pt)
#let endless = 1000 * text-height
#let tallest-piece = 0.5 * text-height  // a taller one may run on to the next page

<# It is set in the same endless space in which it was measured, so that Typst need not set it again.
   Typst always sets again what holds a heading, a `par`, a grid or a table. #>
#let piece(body, gap: line-gap, width: column-width, mark: none) = {
  let (whole, space) = (block(width: 100%, breakable: false, body), (width: width, height: endless))
  let height = measure(whole, ..space).height
  let outer = block.with(width: 100%, above: gap, below: 0pt)
  let body = if height > tallest-piece { outer(mark + body) } else {
    outer(height: height, breakable: false, mark + block(..space, breakable: false, whole))
  }
  (body: body, gap: gap, height: height)
}
#let unmeasured(body) = (body: body, gap: 0pt, height: endless)
#let height-of(pieces) = if pieces == () { 0pt } else {
  let total = 0pt
  for each in pieces { total += each.gap + each.height }
  total - pieces.first().gap
}
#let bodies(pieces) = for each in pieces { each.body }

<# A titled block: whole if it has a table, and otherwise a piece to each line. #>
#let block-pieces(part, style: body => body, width: column-width) = {
  let texts = part.lines + part.rows.join(default: ()) + part.after
  if fills-pages(texts) { return (unmeasured(show-block(part, whole: false)),) }
  let (title, mark) = (subtitle(part.title), bookmark(part.title, level: 2))
  let lines = (part.lines + if part.rows == () { part.after }).map(line => style(block(rich(line))))
  if part.rows != () {
    let body = title + lines.join() + ruled(part.head, part.rows) + part.after.map(line => block(rich(line))).join()
    return (piece(body, gap: block-gap, width: width, mark: mark),)
  }
  lines.enumerate().map(((at, line)) => {
    if at == 0 { piece(title + line, gap: block-gap, width: width, mark: mark) } else { piece(line, width: width) }
  })
}

<# The heights of the two columns, for each place at which the pieces could be cut. #>
#let cuts(pieces) = {
  let (total, done) = (height-of(pieces), 0pt)
  let found = ((at: 0, left: 0pt, right: total, is_clean: true),)
  for (at, each) in pieces.enumerate(start: 1) {
    done += each.height + if at > 1 { each.gap } else { 0pt }
    let gap = if at < pieces.len() { pieces.at(at).gap } else { 0pt }
    found.push((at: at, left: done, right: total - done - gap, is_clean: gap >= block-gap or at == pieces.len()))
  }
  found
}
#let taller(cut) = calc.max(cut.left, cut.right)

<# A cut between two blocks is worth a little unevenness. #>
#let even-cut(pieces) = {
  let (best, least) = (none, none)
  for cut in cuts(pieces) {
    let cost = calc.max(cut.left, cut.right) + if cut.is_clean { 0pt } else { 16pt }
    if best == none or cost <= least { (best, least) = (cut, cost) }
  }
  best
}

#let side-by-side(left, right) = stack(
  dir: ltr, spacing: gutter, block(width: column-width, left), block(width: column-width, right),
)

<# The pieces in two even columns, as one piece as wide as the page. #>
#let spread(pieces, gap: block-gap) = {
  if pieces == () { return (body: none, gap: 0pt, height: 0pt) }
  let cut = even-cut(pieces)
  // Even columns that ran on over pages would be read out of order.
  if taller(cut) > text-height {
    return (body: block(above: gap, columns(2, bodies(pieces))), gap: gap, height: endless)
  }
  let body = side-by-side(bodies(pieces.slice(0, cut.at)), bodies(pieces.slice(cut.at)))
  (body: block(above: gap, below: 0pt, breakable: false, body), gap: gap, height: taller(cut))
}

<# How many of the blocks, each a list of pieces, can be spread in that height. #>
#let how-many-fit(blocks, height) = {
  let count = blocks.len()
  while count > 0 and taller(even-cut(blocks.slice(0, count).join())) > height { count -= 1 }
  count
}

<# Ruled lines, where the page has room to spare. #>
#let jottings(room) = if room > 70pt {
  block(above: block-gap, width: 100%, breakable: false, {
    heading(level: 2, words.jottings)
    stack(..range(int((room - 32pt) / 17pt)).map(_ => box(width: 100%, height: 17pt, stroke: (bottom: 0.4pt + luma(170)))))
  })
}
