<# What the GM sheet and the campaign's pages are both built from. #>
#let grey = luma(90)
#let tint = luma(238)

<# A Text is an array of (words, style, link). #>
#let rich(spans) = for (words, style, _) in spans {
  if style == "bold" { strong(words) } else if style == "italic" { emph(words) } else { words }
}

#let sheet-style(title, foot, body) = {
  set document(title: title, author: "dungeon-gen")
  set text(font: "Libertinus Serif", size: 9pt, lang: "en", region: "gb", hyphenate: false)
  set par(leading: 0.42em, spacing: 0.62em)
  set page(paper: << paper >>, margin: (x: 11mm, top: 11mm, bottom: 15mm), footer-descent: 2.5mm, footer: {
    set text(fill: grey)
    grid(columns: (1fr, auto), column-gutter: 4mm, foot, context counter(page).display())
  })
  set columns(gutter: 6mm)
  show heading.where(level: 1): it => block(below: 0.5em, sticky: true, text(14pt, it.body))
  show heading.where(level: 2): it => block(
    above: 0.95em, below: 0.5em, sticky: true, width: 100%, inset: (bottom: 2.5pt),
    stroke: (bottom: 0.6pt), text(10.5pt, it.body),
  )
  body
}

#let ruled(head, rows, wide: auto) = {
  let count = rows.first().len()
  let roomy = if wide != auto { wide } else if head == () { (count - 1,) } else { range(count).slice(1) }
  table(
    columns: range(count).map(column => if column in roomy and (head == () or wide != auto) { 1fr } else { auto }),
    stroke: none,
    inset: (x: 3pt, y: 2.2pt),
    fill: (_, y) => if calc.odd(y) { tint },
    ..if head != () { (table.header(..head.map(cell => emph(rich(cell))), table.hline(stroke: 0.4pt)),) },
    ..rows.join().map(rich),
  )
}

#let show-block(part, wide: auto, whole: true) = block(breakable: not whole, above: 0.95em, width: 100%, {
  heading(level: 2, part.title)
  for line in part.lines { block(breakable: false, rich(line)) }
  if part.rows != () { ruled(part.head, part.rows, wide: wide) }
  for line in part.after { block(rich(line)) }
})

<# Two columns of about equal height. Typst's own fill the first before they start the second. #>
#let balanced(parts) = layout(size => {
  let width = (size.width - 6mm) / 2
  let heights = parts.map(part => measure(part, width: width).height + 6pt)
  let taller(cut) = calc.max(heights.slice(0, cut).sum(default: 0pt), heights.slice(cut).sum(default: 0pt))
  let cut = range(parts.len() + 1).rev().sorted(key: taller).first()
  grid(columns: (1fr, 1fr), column-gutter: 6mm, parts.slice(0, cut).join(), parts.slice(cut).join())
})

#let paragraphs(lines) = lines.map(line => block(rich(line)))
