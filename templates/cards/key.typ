<# A key, put together from a bow, a shank and a bit that its `cut` picks. The frame is 60 by 120. #>
#let key-picture(initial, cut, height) = {
  let u = height / 120
  let ink = (paint: luma(17), thickness: 1.3 * u, join: "round")
  let fine = 0.6 * u + luma(17)
  let metal = luma(215)
  let at(x, y, body) = place(top + left, dx: x * u, dy: y * u, body)
  let disc(x, y, r, fill: metal, stroke: ink) = at(x - r, y - r, circle(radius: r * u, fill: fill, stroke: stroke))
  let bar(y, width, tall, fill: metal, round: 1.5) = at(30 - width / 2, y, {
    rect(width: width * u, height: tall * u, radius: round * u, fill: fill, stroke: ink)
  })
  let shape(points, fill: metal, stroke: ink) = at(0, 0, {
    polygon(fill: fill, stroke: stroke, ..points.map(((x, y)) => (x * u, y * u)))
  })
  // Points round the middle of the bow, at each of the radii in turn.
  let ring(n, radii, from: 0deg) = range(n).map(i => {
    let (r, angle) = (radii.at(calc.rem(i, radii.len())), from + 360deg * i / n)
    (30 + r * calc.sin(angle), 25 - r * calc.cos(angle))
  })
  let lobes(n, out, r, hole, from: 0deg) = {
    for (x, y) in ring(n, (out,), from: from) { disc(x, y, r) }
    disc(30, 25, out + 1, stroke: none)
    for (x, y) in ring(n, (out + r / 4,), from: from) { disc(x, y, hole, fill: white, stroke: fine) }
  }
  let bows = (
    () => lobes(4, 14, 9, 3),
    () => lobes(6, 16, 7, 2.5),
    () => lobes(10, 17.5, 4.5, 1.2),
    () => { shape(ring(4, (24,))); for (x, y) in ring(4, (17,)) { disc(x, y, 1.8, fill: white, stroke: fine) } },
    () => { shape(ring(8, (22,), from: 22.5deg)); shape(ring(8, (17,), from: 22.5deg), fill: luma(120), stroke: fine) },
    () => { shape(ring(16, (23, 17.6))); disc(30, 25, 15, fill: luma(150), stroke: fine) },
    () => { disc(30, 25, 21); for (x, y) in ring(14, (16.5,)) { disc(x, y, 1.7, fill: white, stroke: fine) } },
    () => {
      shape(((11, 7), (21, 8), (30, 3), (39, 8), (49, 7), (48, 30), (42, 41), (30, 49), (18, 41), (12, 30)))
      for x in (16, 44) { disc(x, 12.5, 1.6, fill: white, stroke: fine) }
    },
  )
  let shanks = (
    () => { bar(49, 13, 4); bar(55, 10, 3) },
    () => { disc(30, 55, 5.5); bar(62, 10, 3); bar(78, 10, 3) },
    () => { bar(49, 12, 4); for y in range(56, 80, step: 4) { at(27, y, line(start: (0pt, 3 * u), end: (6 * u, 0pt), stroke: fine)) } },
    () => { shape(((30, 50), (37, 60), (30, 70), (23, 60))); bar(71, 10, 3) },
    () => for y in (52, 59, 66) { disc(30, y, 4.2) },
  )
  let digit(place, base) = calc.rem(calc.quo(cut, place), base)
  let teeth = range(5).map(i => {
    let reach = if calc.even(i) { 48 + 3 * digit(40 * calc.pow(3, i), 3) } else { 37 + 3 * digit(40 * calc.pow(3, i), 3) }
    ((reach, 87 + 4.8 * i), (reach, 91.8 + 4.8 * i))
  })
  box(width: 60 * u, height: height, {
    shape(((30, 87), ..teeth.join(), (30, 111)), fill: luma(170))
    bar(40, 6.5, 77, fill: luma(235), round: 3)
    shanks.at(digit(8, 5))()
    bows.at(digit(1, 8))()
    disc(30, 25, 11.5, fill: white)
    at(18, 13, box(width: 24 * u, height: 24 * u, align(center + horizon, text(16 * u, weight: "bold", initial))))
  })
}
