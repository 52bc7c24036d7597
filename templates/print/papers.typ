#import "common.typ": *
#show: base

#let tag(label) = text(size: 6.5pt, fill: soft, label)
#let row-height = 8mm
// The boxes are a table's own cells. A box in each cell would take twice as long to set.
#let boxes(is-box, ..arguments) = table(
  stroke: (x, y) => if is-box(x, y) { rule },
  inset: (x, y) => if is-box(x, y) { 2pt } else { (x: 4pt, y: 3pt) },
  ..arguments,
)

#let strip(entries, most: 8) = {
  let longest = calc.max(..entries.map(each => each.caption.clusters().len()))
  if longest > 9 { most = calc.min(most, 6) }
  let across = calc.ceil(entries.len() / calc.ceil(entries.len() / most))
  for chunk in entries.chunks(across) {
    block(breakable: false, sticky: entries.len() <= 24 and chunk.last() != entries.last(), above: 0.4em, boxes(
      (x, y) => y == 1,
      columns: (calc.min(100% / across, 25%),) * chunk.len(),
      rows: (auto, row-height),
      align: (x, y) => if y == 0 { bottom } else { top },
      ..chunk.map(each => each.caption),
      ..chunk.map(each => tag(each.label)),
    ))
  }
}

#let matrix(found, first: auto, width: 1fr, heights: (7.5mm,)) = {
  let count = found.columns.len()
  // A table too wide for the page goes on below.
  for start in range(0, count, step: 8) {
    let end = calc.min(start + 8, count)
    block(breakable: found.rows.len() > 16, above: 0.4em, boxes(
      (x, y) => x > 0 and y > 0,
      columns: (first, ..(if end - start > 4 { 1fr } else { width },) * (end - start)),
      rows: (auto, ..heights),
      align: (x, y) => if y == 0 { center + bottom } else if x == 0 { horizon } else { top },
      table.header([], ..found.columns.slice(start, end)),
      ..found.rows.map(((title, row)) => (title, ..row.slice(start, end).map(tag))).flatten(),
    ))
  }
}

#let answer(entry, width) = rect(width: width, height: row-height, stroke: rule, inset: 2pt, tag(entry.label))

#let lettered(entry) = block(breakable: false, below: 1.1em, grid(
  columns: (1fr, auto),
  column-gutter: 1.5em,
  {
    entry.caption
    let claims = entry.claims.pairs().map(((letter, claim)) => (strong(letter), claim))
    grid(columns: 2, gutter: 0.6em, ..claims.flatten())
  },
  grid.cell(align: bottom, answer(entry, if entry.claims.len() > 4 { 42mm } else { 20mm })),
))

#let lines(entries) = {
  let options = entries.map(each => each.options).dedup()
  let is-choice = () not in options
  let is-short = entries.len() > 2 and entries.all(each => each.caption.len() < 24)
  if entries.first().claims.len() > 0 {
    entries.map(lettered).join()
  } else if is-choice and is-short and options.len() == 1 {
    block(sticky: true, small[Write #options.first().map(emph).join(", ", last: " or ").])
    strip(entries)
  } else {
    grid(
      columns: (auto, if is-choice { 35mm } else { 90mm }),
      column-gutter: 1em,
      row-gutter: 3pt,
      ..entries.map(each => (
        grid.cell(align: horizon)[#each.caption #if is-choice { small[(#each.options.join(" / "))] }],
        answer(each, 100%),
      )).flatten(),
    )
  }
}

#let space(title, height) = {
  let dotted = (dash: "dotted", thickness: 0.5pt, paint: soft)
  block(width: 100%, height: height, breakable: false, stroke: dotted, inset: 4pt, small(title))
}

#let tree(found) = {
  let (nodes, leaves) = found.tables
  block(sticky: true)[Use a column for each node that you split, the root first, and a line for each
    leaf. Name a node by the branches that lead to it, as in _feature = value, feature = value_.
    Leave out what does not apply. You may not need every box; if you need more, draw them.]
  matrix(nodes, heights: (14mm, 7.5mm))
  let half = calc.ceil(leaves.rows.len() / 2)
  block(breakable: half > 16, grid(columns: (1fr, 1fr), column-gutter: 1.2em, ..leaves.rows.chunks(half).map(rows => boxes(
    (x, y) => y > 0,
    columns: (1fr, 24mm).slice(0, leaves.columns.len()),
    rows: (auto, row-height),
    table.header([Leaf: path from the root], ..leaves.columns.slice(1)),
    ..rows.map(((_, row)) => row.map(tag)).flatten(),
  ))))
  block(breakable: false, space("Draw your tree here, if it helps. It is not marked.", 5cm))
}

#let answers(found) = {
  if found.section != "" { block(sticky: true, above: 1.5em, text(size: 1.15em, style: "italic", found.section)) }
  block(sticky: true, above: 1.3em, below: 0.5em, {
    found.parts.map(part => step-line(..part)).join(linebreak())
    if found.prompt + found.help != "" { linebreak() }
    if found.prompt != "" { found.prompt + " " }
    small(found.help + if found.kind == "terms" { " You may not need every box." })
  })
  if found.kind == "terms" { strip(found.boxes, most: 4) }
  if found.kind == "strip" { strip(found.boxes) }
  if found.kind == "lines" { lines(found.boxes) }
  if found.kind == "tree" { tree(found) }
  if found.kind == "essay" { rect(width: 100%, height: 4.5cm, stroke: rule, inset: 2pt, tag(found.parts.first().first())) }
  if found.kind == "table" {
    let table = found.tables.first()
    // A student's own term is copied beside its row.
    matrix(table, first: if table.rows.first().first() == "term 1" { 36mm } else { auto }, width: 32mm)
  }
}

#each-paper(paper => {
  masthead(paper)
  let field(title, value) = [#text(size: 7.5pt, fill: soft, title) \ #text(size: 12pt, wrappable(value, 28) + "\u{a0}")]
  let fields = (field("Name", paper.name), field("Student id", paper.id), ..data.cover.map(title => field(title, "")))
  let across = if fields.len() == 4 or fields.len() == 2 { 2 } else { 3 }
  if not is-practice { table(columns: (3fr, 2fr, 2fr).slice(0, across), stroke: rule, inset: (x: 5pt, top: 4pt, bottom: 7pt), ..fields) }
  if data.instructions != "" { par(data.instructions) }
  small[Only what is in the labelled boxes is marked. A fraction will do for a number.
    Where a formula has no value, write _undefined_. Go on from your own values, since right
    work on an earlier slip earns its points. Where there is a tie, any choice is right.]
  for question in paper.questions {
    block(breakable: question.large, sticky: not question.large, above: 2em, problem(question))
    for found in question.blocks { answers(found) }
    if question.room > 0 and not is-practice { space("Room to work. It is not marked.", question.room * 1cm) }
  }
})
