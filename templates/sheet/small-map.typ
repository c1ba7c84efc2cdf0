<# Parts of the GM's map. They show the picture that the PDF already holds, through a frame, and so
   cost no drawing and no bytes. Places are in squares, and a box is (left, top, right, bottom). #>
#let pictures = << pictures >>
#let spots = << spots >>
#let (largest-square, clear-square) = (15pt, 7pt)
#let (rim, panel-gap) = (1.5, 5pt)

#let disc(label, size: 13pt, type: 9pt, stroke: none) = box(
  width: size + calc.max(0, label.len() - 2) * 0.5 * type, height: size, radius: size / 2, fill: accent, stroke: stroke,
  align(center + horizon, text(type, white, weight: "bold", top-edge: 0.62em, label)),
)

#let bounds-of(ids) = {
  let sides = array.zip(..ids.map(id => spots.at(id).box), spots.at(ids.first()).box)
  (calc.min(..sides.at(0)), calc.min(..sides.at(1)), calc.max(..sides.at(2)), calc.max(..sides.at(3)))
}
#let square-for(ids, width, height) = {
  let (left, top, right, bottom) = bounds-of(ids)
  calc.min(width / (right - left + 2 * rim), height / (bottom - top + 2 * rim), largest-square)
}

<# The areas `ids` in the middle, with the number of each of `marked` on a disc. #>
#let panel(ids, marked, width, height) = {
  let (x0, y0, x1, y1) = bounds-of(ids)
  let holds((shown, ..)) = shown.at(0) <= x0 and shown.at(1) <= y0 and x1 <= shown.at(2) and y1 <= shown.at(3)
  let (file, whole, shown) = (pictures.filter(holds) + (pictures.last(),)).first()
  let square = square-for(ids, width, height)
  // Along one axis: the first square in view, and how many are. The map's margins stay out of it.
  let span(from, to, least, most, length) = {
    let squares = calc.min(length / square, most - least)
    (calc.max(least, calc.min((from + to - squares) / 2, most - squares)), squares)
  }
  let (x, across) = span(x0, x1, shown.at(0), shown.at(2), width)
  let (y, down) = span(y0, y1, shown.at(1), shown.at(3), height)
  let view = box(width: across * square, height: down * square, clip: true, {
    let size = (width: (whole.at(2) - whole.at(0)) * square, height: (whole.at(3) - whole.at(1)) * square)
    place(top + left, dx: (whole.at(0) - x) * square, dy: (whole.at(1) - y) * square, box(..size, image(file, ..size, fit: "stretch")))
    for (label, at, ..) in marked.map(id => spots.at(id)) {
      let (dx, dy) = (at.at(0) - x, at.at(1) - y)
      if 0.5 < dx and dx < across - 0.5 and 0.5 < dy and dy < down - 0.5 {
        // No larger than the number that it covers, so that it hides no label.
        let size = calc.max(10.5pt, 1.2 * square)
        place(top + left, dx: dx * square - 20pt, dy: dy * square - size / 2, box(width: 40pt, align(center, disc(label, size: size, type: calc.max(9pt, 0.75 * size)))))
      }
    }
  })
  box(width: width, height: height, {
    // Ink's rock is as white as the page. Any other has an edge, and the frame keeps to it.
    let framed = if << style >> == "ink" { (width, height) } else { (across * square, down * square) }
    place(center + horizon, view)
    place(center + horizon, rect(width: framed.first(), height: framed.last(), stroke: 0.8pt + accent))
  })
}

<# The width and height, with their rim, of the first one, two, three... of the areas. #>
#let extents(ids) = {
  let (left, top, right, bottom) = spots.at(ids.first()).box
  for id in ids {
    let box = spots.at(id).box
    (left, top) = (calc.min(left, box.at(0)), calc.min(top, box.at(1)))
    (right, bottom) = (calc.max(right, box.at(2)), calc.max(bottom, box.at(3)))
    ((right - left + 2 * rim, bottom - top + 2 * rim),)
  }
}

<# Rooms that lie far apart get a panel to each group, if that draws them much larger.
   Calling a function is slow in Typst, so a cut is dropped as soon as it is plain that it loses. #>
#let panels-for(ids, width, height, most: 3) = {
  let (firsts, rests) = (extents(ids), extents(ids.rev()).rev())
  let square = calc.min(width / rests.at(0).at(0), height / rests.at(0).at(1), largest-square)
  let best = (worth: square, ids: ids)
  if most == 1 or square >= clear-square { return best }
  let (discount, ample) = (0.78, clear-square * 1.3)
  for at in range(1, ids.len()) {
    let (first, rest) = (firsts.at(at - 1), rests.at(at))
    for (axis, whole) in ((0, width), (1, height)) {
      for share in (first.at(axis) / (first.at(axis) + rest.at(axis)),) + if most > 2 { (0.35,) } {
        let (near, far) = ((whole - panel-gap) * share, (whole - panel-gap) * (1 - share))
        let (one, other) = if axis == 0 { ((near, height), (far, height)) } else { ((width, near), (width, far)) }
        let at-most = discount * calc.min(ample, one.at(0) / first.at(0), one.at(1) / first.at(1))
        if at-most <= best.worth { continue }
        let others = panels-for(ids.slice(at), ..other, most: most - 1)
        let worth = calc.min(at-most, discount * others.worth)
        if worth > best.worth {
          best = (worth: worth, axis: axis, sizes: (one, other), parts: ((ids: ids.slice(0, at)), others))
        }
      }
    }
  }
  best
}

<# Passages wander all over, so they set the view only where there is no room to show. #>
#let subjects(ids) = {
  let rooms = ids.filter(id => spots.at(id).is_room)
  if rooms == () { ids } else { rooms }
}

#let small-map(plan, marked, width, height) = if "ids" in plan { panel(plan.ids, marked, width, height) } else {
  stack(
    dir: (ltr, ttb).at(plan.axis), spacing: panel-gap,
    ..plan.parts.zip(plan.sizes).map(((part, size)) => small-map(part, marked, ..size)),
  )
}
