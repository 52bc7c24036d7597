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

#let strip(entries) = {
  let longest = calc.max(..entries.map(each => each.caption.clusters().len()))
  let most = if longest > 9 { 6 } else { 8 }
  let across = calc.ceil(entries.len() / calc.ceil(entries.len() / most))
  for chunk in entries.chunks(across) {
    block(breakable: false, above: 0.4em, boxes(
      (x, y) => y == 1,
      columns: (calc.min(100% / across, 20%),) * chunk.len(),
      rows: (auto, row-height),
      align: (x, y) => if y == 0 { bottom } else { top },
      ..chunk.map(each => each.caption),
      ..chunk.map(each => tag(each.label)),
    ))
  }
}

#let matrix(found, first: auto, width: 1fr, height: row-height) = {
  let count = found.columns.len()
  // A table too wide for the page goes on below.
  for start in range(0, count, step: 8) {
    let end = calc.min(start + 8, count)
    block(breakable: found.rows.len() > 16, above: 0.4em, boxes(
      (x, y) => x > 0 and y > 0,
      columns: (first, ..(if end - start > 4 { 1fr } else { width },) * (end - start)),
      rows: (auto, height),
      align: (x, y) => if y == 0 { center + bottom } else if x == 0 { horizon } else { top },
      table.header([], ..found.columns.slice(start, end)),
      ..found.rows.map(((title, row)) => (title, ..row.slice(start, end).map(tag))).flatten(),
    ))
  }
}

#let lines(entries) = {
  let answer(each, width) = rect(width: width, height: row-height, stroke: rule, inset: 2pt, tag(each.label))
  if entries.any(each => each.claims.len() > 0) {
    for each in entries {
      block(breakable: false, grid(
        columns: (1fr, auto),
        column-gutter: 1.5em,
        {
          each.caption
          grid(columns: 2, gutter: 0.6em, ..each.claims.pairs().map(((k, claim)) => (strong(k), claim)).flatten())
        },
        align(bottom, answer(each, 35mm)),
      ))
    }
    return
  }
  let is-choice = entries.all(each => each.options.len() > 0)
  let is-short = is-choice and entries.len() > 1 and entries.all(each => each.caption.len() < 24)
  let options = entries.map(each => each.options).dedup()
  if is-short and options.len() == 1 {
    block(sticky: true, small[Write #options.first().map(emph).join(", ", last: " or ").])
    return strip(entries)
  }
  grid(
    columns: (auto, if is-choice { 35mm } else { 80mm }),
    column-gutter: 1em,
    row-gutter: 3pt,
    ..entries.map(each => (
      align(horizon)[#each.caption #if is-choice { small[(#each.options.join(" / "))] }],
      answer(each, 100%),
    )).flatten(),
  )
}

#let space(title, height) = {
  let dotted = (dash: "dotted", thickness: 0.5pt, paint: soft)
  block(width: 100%, height: height, breakable: height > 8cm, stroke: dotted, inset: 4pt, small(title))
}

#let tree(found) = {
  let (nodes, leaves) = found.tables
  par[Use a column for each node that you split, the root first, and a line for each leaf. Name a
    node by the branches that lead to it, as in _feature = value, feature = value_. Leave out what
    does not apply. You may not need every box.]
  matrix(nodes, height: 7.5mm)
  let half = calc.ceil(leaves.rows.len() / 2)
  block(breakable: half > 16, grid(columns: (1fr, 1fr), column-gutter: 1.2em, ..leaves.rows.chunks(half).map(rows => boxes(
    (x, y) => y > 0,
    columns: (1fr, 24mm).slice(0, leaves.columns.len()),
    rows: (auto, row-height),
    ..leaves.columns.enumerate().map(((x, title)) => if x == 0 [Leaf: path from the root] else { title }),
    ..rows.map(((_, row)) => row.map(tag)).flatten(),
  ))))
  space("Draw your tree here.", 5.5cm)
}

#let answers(found) = {
  block(sticky: true, above: 1.3em, below: 0.5em, {
    found.parts.map(part => step-line(..part)).join(linebreak())
    if found.prompt + found.help != "" { linebreak() }
    if found.prompt != "" { found.prompt + " " }
    small(found.help)
  })
  if found.kind in ("terms", "strip") { strip(found.boxes) }
  if found.kind == "lines" { lines(found.boxes) }
  if found.kind == "tree" { tree(found) }
  if found.kind == "essay" { rect(width: 100%, height: 4.5cm, stroke: rule) }
  if found.kind == "table" {
    let table = found.tables.first()
    // A student's own term is copied beside its row.
    matrix(table, first: if table.rows.first().first() == "term 1" { 36mm } else { auto }, width: 32mm, height: 7.5mm)
  }
}

#each-paper(paper => {
  masthead(paper)
  let field(title, value) = [#text(size: 7.5pt, fill: soft, title) \ #text(size: 12pt, value + "\u{a0}")]
  let fields = (field("Name", paper.name), field("Student id", paper.id), ..data.cover.map(title => field(title, "")))
  let across = if fields.len() == 4 or fields.len() == 2 { 2 } else { 3 }
  table(columns: (3fr, 2fr, 2fr).slice(0, across), stroke: rule, inset: (x: 5pt, top: 4pt, bottom: 7pt), ..fields)
  if data.instructions != "" { par(data.instructions) }
  small[Write your answers in the labelled boxes: only these are marked. A fraction will do for a
    number. Where a formula has no value, write _undefined_. Go on from your own values, since right
    work on an earlier slip earns its points. Where there is a tie, any choice is right.]
  for question in paper.questions {
    block(breakable: question.large, problem(question))
    for found in question.blocks { answers(found) }
    if question.room > 0 { space("Room to work. It is not marked.", question.room * 1cm) }
  }
})
