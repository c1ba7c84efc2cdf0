<# What the cards, the handouts and locks.pdf share. Include it before any of them. #>
#let faint = luma(105)
#let hairline = 0.4pt + luma(150)
#let tick-box(size, body: none) = box(
  width: size, height: size, stroke: 0.5pt + luma(40), radius: 0.35mm, baseline: 18%,
  align(center + horizon, text(6pt, luma(140), body)),
)
#let write-on = box(width: 1fr, stroke: (bottom: hairline), height: 0.6em)
#let small-caps(body) = text(tracking: 0.04em, smallcaps(body))
#let column-head(body) = text(8.5pt, faint, small-caps(body))
#let flourish(width) = box(width: width, height: 1.6mm, {
  place(horizon, line(length: 100%, stroke: 0.5pt))
  place(center + horizon, box(width: 4mm, height: 1.6mm, fill: white))
  place(center + horizon, rotate(45deg, square(size: 1.1mm, fill: black)))
})

// Sets the body smaller and smaller until it fits, since a GM's own text can be any length.
#let fit(width, height, body, at: center + horizon) = context {
  let sized(share) = block(width: width, text(share * text.size, body))
  let share = (1, 0.9, 0.8, 0.7, 0.6, 0.5).find(s => measure(sized(s)).height <= height)
  block(width: width, height: height, align(at, sized(if share == none { 0.4 } else { share })))
}

<% include "long-words.typ" %>

#let house-style(body) = {
  set text(font: "Libertinus Serif", size: 10pt, lang: "en", region: "GB", hyphenate: false)
  set par(leading: 0.5em, spacing: 0.8em)
  show: break-words.with(25)
  show heading.where(level: 1): it => block(below: 3.5mm, width: 100%, {
    align(center, stack(spacing: 2.5mm, text(21pt, weight: "regular", small-caps(it.body)), flourish(100%)))
  })
  show heading.where(level: 2): it => block(
    above: 5mm, below: 2.2mm, sticky: true, text(12pt, small-caps(it.body)),
  )
  body
}

#let upright-page(credit, body) = page(
  margin: (x: 15mm, top: 15mm, bottom: 19mm),
  footer-descent: 30%,
  footer: align(center, text(7pt, faint, credit)),
  house-style(body),
)

<# The drawings share one frame, with the keyhole in one place, so any sign fits any lock. #>
#let signs = (
  Cracked: (
    seen: "A split runs across its face.",
    svg: ```<% include "cards/sign-cracked.svg" %>```,
  ),
  Weathered: (
    seen: "It is stained and slack.",
    svg: ```<% include "cards/sign-weathered.svg" %>```,
  ),
  Secured: (
    seen: "A studded collar guards it.",
    svg: ```<% include "cards/sign-secured.svg" %>```,
  ),
  Spiked: (
    seen: "Barbs ring the keyhole.",
    svg: ```<% include "cards/sign-spiked.svg" %>```,
  ),
)

#let lock-drawings = (
  strange: ```<% include "cards/lock-strange.svg" %>```,
  adamantine: ```<% include "cards/lock-adamantine.svg" %>```,
  mythril: ```<% include "cards/lock-mythril.svg" %>```,
  diamond: ```<% include "cards/lock-diamond.svg" %>```,
  dwarven: ```<% include "cards/lock-dwarven.svg" %>```,
  elvish: ```<% include "cards/lock-elvish.svg" %>```,
  steel: ```<% include "cards/lock-steel.svg" %>```,
  iron: ```<% include "cards/lock-iron.svg" %>```,
  brass: ```<% include "cards/lock-brass.svg" %>```,
  copper: ```<% include "cards/lock-copper.svg" %>```,
  tin: ```<% include "cards/lock-tin.svg" %>```,
  crude: ```<% include "cards/lock-crude.svg" %>```,
)
#let other-lock = ```<% include "cards/lock-other.svg" %>```

#let drawing(svg, size) = place(top + left, image(bytes(svg.text), format: "svg", width: size))

// A type of the GM's own gets a plain plate that bears its initial.
#let lock-picture(type, size, modifier: "Normal") = box(width: size, height: size, {
  drawing(lock-drawings.at(lower(type), default: other-lock), size)
  if lower(type) not in lock-drawings {
    place(top + left, box(width: size, height: 0.55 * size, {
      align(center + horizon, text(0.17 * size, weight: "bold", upper(type.clusters().at(0, default: ""))))
    }))
  }
  if modifier in signs { drawing(signs.at(modifier).svg, size) }
})
