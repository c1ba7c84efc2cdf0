<# handouts.pdf: first what the players may have at once, then what the GM cuts up and deals. #>
#let view = << view >>
#set document(title: view.title + ": handouts")
#set page(paper: << paper >>)
<% include "cards/base.typ" %>
<% include "cards.typ" %>

#page(flipped: << landscape >>, margin: 0mm, image("map.pdf", width: 100%, height: 100%, fit: "contain"))

<% if campaign_pages %>
<% include "handouts-campaign.typ" %>
#campaign-pages(view.rules, view.lock_types)
<% endif %>

#card-pages(view.locks, view.keys, view.title, view.rules.credit, referee: view.rules.referee)

#let slip(clue) = {
  let words = (
    note: it => rect(width: 100%, inset: (left: 3.5mm, right: 7mm, y: 3mm), stroke: 0.6pt, {
      // A dog-eared corner.
      place(top + right, dx: 7.2mm, dy: -3.2mm, box(width: 5mm, {
        place(top + left, square(size: 5mm, fill: white))
        align(left, polygon(fill: luma(215), stroke: (thickness: 0.6pt, join: "round"), (0mm, 0.2mm), (4.8mm, 5mm), (0mm, 5mm)))
      }))
      align(left, text(11pt, style: "italic", it))
    }),
    inscription: it => rect(width: 100%, inset: 0.9mm, stroke: 1.3pt, {
      rect(width: 100%, inset: 3mm, stroke: 0.4pt, text(10.5pt, small-caps(it)))
    }),
    rumour: it => pad(x: 2mm, text(11pt)[“#it”]),
  )
  let caption = if clue.voice == "rumour" [A rumour] else { clue.medium }
  stack(spacing: 2.2mm, words.at(clue.voice)(clue.text), text(8pt, faint, grid(
    columns: (1fr, auto), gutter: 3mm, align: (left, right), caption, clue.id,
  )))
}

// A GM's own long note takes the page's width, and a very long one runs on without a frame.
#let span(clue) = if clue.text.clusters().len() > 500 { 2 } else { 1 }
#let cut-out(clue) = {
  if clue.text.clusters().len() > 2500 {
    grid.cell(colspan: 2, align: left + top, [#emph(clue.text) #h(1fr) #text(8pt, faint, clue.id)])
  } else {
    grid.cell(colspan: span(clue), breakable: false, slip(clue))
  }
}

#if view.slips.len() > 0 {
  set page(header: text(9pt)[
    *#small-caps[For the #view.rules.referee:]* these give secrets away. Cut them apart, and deal each when it is heard or found.
  ])
  upright-page(view.rules.credit, grid(
    columns: (1fr, 1fr), inset: (x: 4mm, y: 3mm), align: center + horizon,
    stroke: (paint: faint, thickness: 0.4pt, dash: "dashed"),
    // Wide ones come first, since one cannot start in the second column.
    ..view.slips.sorted(key: clue => -span(clue)).map(cut-out),
  ))
}
