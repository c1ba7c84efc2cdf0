<# What the GM sheet and the campaign's pages are both built from. #>
<% include "long-words.typ" %>
#let grey = luma(90)
#let (accent, tint) = (
  blue: (rgb("#1d4f8c"), rgb("#e9f0f8")),
  colour: (rgb("#6e2117"), rgb("#f5eee0")),
).at(<< style >>, default: (black, luma(239)))

<# Typst keeps track of where each `strong` and `emph` lands, and so would measure it all twice. #>
#let (bold, italic) = (text.with(weight: "bold"), text.with(style: "italic"))

<# A Text is an array of (words, style, link). #>
#let rich(spans) = for (words, style, _) in spans {
  if style == "bold" { bold(words) } else if style == "italic" { italic(words) } else { words }
}

#let paper-width = if << paper >> == "a4" { 210mm } else { 8.5in }
#let paper-height = if << paper >> == "a4" { 297mm } else { 11in }
#let (text-width, text-height) = (paper-width - 24mm, paper-height - 27mm)
#let gutter = 6mm
#let column-width = (text-width - gutter) / 2

#let diamond(size) = polygon(fill: accent, (size / 2, 0pt), (size, size / 2), (size / 2, size), (0pt, size / 2))
#let ornament = box(width: 100%, height: 5pt, {
  for side in (left, right) { place(horizon + side, line(length: 50% - 13pt, stroke: 0.6pt + accent)) }
  for (shift, size) in ((-7pt, 3pt), (0pt, 6pt), (7pt, 3pt)) { place(center + horizon, dx: shift, diamond(size)) }
})
#let title-text(size, body) = text(size, accent, weight: "bold", smallcaps(body))
#let subtitle(body) = block(
  above: 11.9pt, below: 6pt, sticky: true, width: 100%, inset: (bottom: 2.8pt),
  stroke: (bottom: 0.6pt + accent), title-text(11pt, body),
)
#let bookmark(title, level: 1) = place({
  show heading: none
  heading(level: level, title)
})

#let sheet-style(title, foot, body) = {
  set document(title: title, author: "dungeon-gen")
  set text(font: "Libertinus Serif", size: 9pt, lang: "en", region: "gb", hyphenate: false)
  set par(leading: 0.46em, spacing: 0.7em)
  set page(paper: << paper >>, margin: (x: 12mm, top: 12mm, bottom: 15mm), footer-descent: 1.9mm, footer: {
    block(width: 100%, stroke: (top: 0.4pt + grey), inset: (top: 3.5pt), grid(
      columns: (1fr, auto), column-gutter: 4mm, text(grey, foot), bold(context counter(page).display()),
    ))
  })
  set columns(gutter: gutter)
  show: break-words.with(25)
  show heading.where(level: 1): it => block(below: 7pt, sticky: true, width: 100%, {
    align(center, stack(spacing: 4pt, text(16pt, accent, weight: "regular", smallcaps(it.body)), ornament))
  })
  show heading.where(level: 2): it => subtitle(it.body)
  body
}

<# Measuring lays a thing out again and keeps the result, so what plainly fills pages is never
   measured: a GM's own table may have thousands of rows. #>
#let letters-in(texts) = texts.map(spans => 50 + spans.map(span => span.first().len()).sum(default: 0)).sum(default: 0)
#let fills-pages(texts) = letters-in(texts) > 30000

<# Rows as lines, which take a third of the time and half the memory that a table would. #>
#let listing(head, rows) = {
  let cells(row) = row.filter(cell => cell != ()).map(rich).join(h(0.8em))
  if head != () { par(italic(cells(head))) }
  for row in rows { par(hanging-indent: 6pt, cells(row)) }
}

<# The first column is as narrow as it can be, and the others share what is left. #>
#let ruled(head, rows) = {
  let count = rows.first().len()
  let drawn(columns) = table(
    columns: columns,
    stroke: none,
    inset: (x: 3pt, y: 2.4pt),
    fill: (_, y) => if calc.odd(y) { tint },
    ..if head != () { (table.header(..head.map(cell => italic(rich(cell))), table.hline(stroke: 0.4pt)),) },
    ..rows.join().map(rich),
  )
  if count == 2 { return drawn((auto, 1fr)) }
  layout(size => {
    let widths = range(count).map(column => calc.max(
      ..((head,) + rows).filter(row => row != ()).map(row => measure(rich(row.at(column))).width + 6.5pt),
    ))
    let spare = size.width - widths.sum()
    // Where there is too little room, only the wide columns wrap.
    drawn(if count == 1 { count } else if spare < 0pt {
      widths.map(width => if width < size.width / count { width } else { 1fr })
    } else {
      (widths.first(), ..widths.slice(1).map(width => width + spare / (count - 1)))
    })
  })
}

<# A block that stays in one piece, unless it would run off the page. Measuring is slow, so it is
   spared where the texts are plainly short. #>
#let unsplit(texts, body, ..style) = {
  if letters-in(texts) < 1800 { return block(breakable: false, width: 100%, ..style, body) }
  if fills-pages(texts) { return [#block(width: 100%, ..style, body)<fills-pages>] }
  block(width: 100%, ..style, layout(size => block(
    breakable: measure(body, width: size.width).height > page.height - 30mm, width: 100%, body,
  )))
}

#let show-block(part, whole: true) = {
  let body = {
    heading(level: 2, part.title)
    for line in part.lines { unsplit((line,), rich(line)) }
    if letters-in(part.rows.join(default: ())) > 200000 { listing(part.head, part.rows) } else if part.rows != () {
      ruled(part.head, part.rows)
    }
    for line in part.after { block(rich(line)) }
  }
  if whole {
    unsplit(part.lines + part.rows.join(default: ()) + part.after, body, above: 0.95em)
  } else { block(above: 0.95em, width: 100%, body) }
}

<# Two columns of about equal height. Typst's own fill the first before they start the second. #>
#let balanced(parts) = layout(size => {
  if parts.len() > 200 or parts.any(part => part.at("label", default: none) == <fills-pages>) { return parts.join() }
  let width = (size.width - 6mm) / 2
  let heights = parts.map(part => measure(part, width: width).height + 6pt)
  let taller(cut) = calc.max(heights.slice(0, cut).sum(default: 0pt), heights.slice(cut).sum(default: 0pt))
  let cut = range(parts.len() + 1).rev().sorted(key: taller).first()
  // Columns that ran on over pages would be read out of order.
  if taller(cut) > page.height { return parts.join() }
  grid(columns: (1fr, 1fr), column-gutter: 6mm, align: top, parts.slice(0, cut).join(), parts.slice(cut).join())
})

#let masthead(title, aside, subtitle) = block(width: 100%, below: 9pt, {
  set align(center)
  let letters = title.clusters().len()
  let size = if letters > 80 { 12pt } else if letters > 32 { 21pt } else { 29pt }
  stack(
    spacing: 6pt,
    text(grey, aside),
    text(size, accent, smallcaps(break-words(18, title))),
    ornament,
    italic(rich(subtitle)),
  )
})

#let notices(texts) = for notice in texts { block(above: 0.8em, text(fill: grey, notice)) }
