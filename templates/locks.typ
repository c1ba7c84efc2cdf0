<# locks.pdf: the GM's lock book and lists, then the players' cards. #>
#set document(title: "Locks")
#set page(paper: << paper >>)
<% include "cards/base.typ" %>
<% include "cards.typ" %>

#let credit = [
  The lock table and rules are from Errant, by Ava Islam (Kill Jester Publishing, LLP), CC BY-SA 4.0.
  Unofficial.
]
#let gm-footer = [For the GM’s eyes. Seed: #<< seed >>. † marks a house ruling. \ #credit]
#let sets = << sets >>
#let gm-table(columns, heads, rows) = table(
  columns: columns, align: left + horizon, inset: (x: 1.5mm, y: 1.6mm),
  stroke: (x, y) => (bottom: if y == 0 { 0.7pt } else { hairline }),
  table.header(..heads.map(column-head)),
  ..rows.join().map(cell => table.cell(breakable: false, cell)),
)

#upright-page(gm-footer, {
  heading[The Lock Book]
  align(center, emph[One type, one pattern, for the whole campaign.† Tick each type that the party has learned.])
  let entry((type, pattern)) = block(breakable: false, stroke: (bottom: hairline), inset: (y: 1.2mm), grid(
    columns: (16mm, 1fr, auto), align: horizon, gutter: 2mm,
    lock-picture(type, 15mm),
    stack(spacing: 2mm, text(12pt, weight: "bold", small-caps(break-words(16, type))), text(12pt, pattern)),
    text(8pt, faint)[learned#h(1.5mm)#tick-box(4.5mm)],
  ))
  grid(columns: (1fr, 1fr), column-gutter: 9mm, ..<< book >>.map(entry))

  heading(level: 2)[Picking]
  list(
    spacing: 0.7em,
    [It takes burglar’s tools and the pattern’s three actions in order. Each is a twist, a tap or a
      turn, and never the same twice running. In combat each is one action.],
    [A wrong action makes the lock *stiff* until it opens. Progress is kept, and any guess may be
      tried.† A wrong action on a stiff lock *jams* it for good, against its key too.†],
    [Success takes no Turn. Failure takes one, and means jamming or giving up.† A locked door or
      container can always be forced or broken instead.],
  )

  heading(level: 2)[Modifiers and odds]
  gm-table(
    (auto, 1fr, auto, auto), ([Modifier], [Effect], [Opens], [Wrong actions]),
    << modifiers >>.map(row => (strong(row.name), row.effect, row.opens, row.wrong)),
  )
  text(8.5pt, faint)[
    The odds are exact, for the best play against a pattern that the party does not know. Wrong
    actions are the number to expect. A type that they have learned always opens.
  ]
})

#upright-page(gm-footer, for (number, rows) in sets.enumerate(start: 1) {
  set text(9.5pt)
  show: break-words.with(12)
  block(sticky: true, above: 9mm, heading[Set #number])
  gm-table(
    (11mm, 22mm, 27mm, 19mm, 14mm, 14mm, 1fr, 24mm),
    ([Id], [Type], [Pattern], [Modifier], [Opens], [Wrong], [Description], [Key]),
    rows.map(lock => (
      strong(lock.id), lock.type, lock.pattern, lock.modifier, lock.opens, lock.wrong,
      text(8.5pt, lock.description), lock.key,
    )),
  )
})

#card-pages(<< lock_cards >>, << key_cards >>, none, credit)
