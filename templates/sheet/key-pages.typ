<# Shares the key among pages. No entry runs from one page to the next, and a map of a page's rooms
   takes whatever room their words leave. An item is an entry (with its `id`) or a titled block. #>
#let map-gap = 9pt
#let tallest-map = 0.62 * text-height

#let ids-of(items) = () + for item in items { if item.id != none { (item.id,) } }
#let pieces-of(items) = () + for item in items { item.pieces }

<# The cuts that leave room for a map at the foot of the second column. #>
#let roomy-cuts(items, height, least-map) = {
  let needed = if ids-of(items) == () { 0pt } else { least-map + map-gap }
  () + for cut in cuts(pieces-of(items)) { if cut.left <= height and cut.right + needed <= height { (cut,) } }
}

<# The fewest pages, as evenly filled as they can be. The last also holds `tail`, a height. #>
#let paginated(items, tail, least-map) = {
  let heights = items.map(item => height-of(item.pieces) + block-gap)
  // Typst hashes all that a function is given, so the search leaves out the pieces' bodies.
  let sizes = items.map(item => (id: item.id, pieces: for (gap, height, ..) in item.pieces { ((gap: gap, height: height),) }))
  let best = ((cost: 0, pages: 0, from: 0),)
  // One step past the items stands for the tail, so that it can have a page to itself.
  for end in range(1, items.len() + 2) {
    let (to, has-tail) = (calc.min(end, items.len()), end > items.len())
    let height = text-height - if has-tail { tail } else { 0pt }
    let (choice, used) = (none, 0pt)
    for from in range(end - 1, -1, step: -1) {
      used += heights.at(from, default: 0pt)
      let fits = used < height - least-map or used < 2 * height + block-gap and roomy-cuts(sizes.slice(from, to), height, least-map) != ()
      if not fits and from < end - 1 { break }
      let spare = if fits { (2 * height - used) / (2 * text-height) } else { 0 }
      let cost = best.at(from).cost + 10 + spare * spare
      if choice == none or cost < choice.cost {
        choice = (cost: cost, pages: best.at(from).pages + 1, from: from, to: to, has-tail: has-tail, height: height)
      }
      if not fits { break }
    }
    best.push(choice)
  }
  let (pages, end) = ((), items.len() + 1)
  while end > 0 {
    let (from, to, has-tail, height, ..) = best.at(end)
    pages.insert(0, (items: items.slice(from, to), has-tail: has-tail, height: height))
    end = from
  }
  pages
}

<# The map goes under the second column or under both, whichever draws its rooms larger. #>
#let key-page(items, height, least-map) = {
  let (pieces, ids) = (pieces-of(items), ids-of(items))
  if ids == () { return spread(pieces).body }
  let possible = roomy-cuts(items, height, least-map)
  // One entry that is longer than a page runs on.
  if possible == () { return columns(2, bodies(pieces)) }
  let plan(width, room) = {
    let size = (width, calc.min(room - map-gap - 2pt, tallest-map))
    (size: size, panels: panels-for(subjects(ids), ..size))
  }
  let drawn(map) = block(small-map(map.panels, ids, ..map.size))
  let halves(cut) = (bodies(pieces.slice(0, cut.at)), bodies(pieces.slice(cut.at)))

  let cut = possible.sorted(key: cut => height - cut.left + if cut.is_clean { 0pt } else { 40pt }).first()
  let narrow = plan(column-width, height - cut.right)
  let even = even-cut(pieces)
  let wide = if height - taller(even) >= least-map + map-gap { plan(text-width, height - taller(even)) }
  let leaves-a-hole = height - cut.right > tallest-map + 50pt
  block(width: 100%, height: height, above: 0pt, below: 0pt, {
    if wide != none and (leaves-a-hole or wide.panels.worth > narrow.panels.worth) {
      side-by-side(..halves(even))
      place(top + left, dy: taller(even) + map-gap, drawn(wide))
    } else {
      side-by-side(..halves(cut))
      place(top + right, dy: cut.right + map-gap, drawn(narrow))
    }
  })
}

<# A quick and generous guess, which allows on each page for a map and for the entry that does not fit. #>
#let most-key-pages(pieces, tail) = calc.ceil((height-of(pieces) + 2 * tail.height) / (2 * text-height - 220pt))

<# The maps are made smaller if that keeps the key within `most` pages. #>
#let key-pages(items, tail, most) = {
  let (pages, least-map) = (none, none)
  for least in (150pt, 110pt, 70pt) {
    let tried = paginated(items, tail.height + block-gap, least)
    if pages == none or tried.len() < pages.len() { (pages, least-map) = (tried, least) }
    if most == none or pages.len() <= most { break }
  }
  for (items, height, has-tail) in pages {
    pagebreak(weak: true)
    key-page(items, height, least-map)
    if has-tail { tail.body }
    if items == () { jottings(height) }
  }
}
