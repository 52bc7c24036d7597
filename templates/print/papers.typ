// A change that moves a box needs a new `LAYOUT` in webapp/exams/papers/stamps.py.
#import "common.typ": *
#import "marks.typ": is-survey, noted, page-marks, survey
#show: base.with(foot: 25mm)

#let text-width = (if data.size == "a4" { 210mm } else { 8.5in }) - 36mm
#let row-height = 10mm
#let label-room = 3mm
#let frame = 0.8pt + black

// A box's label stands above it, clear of the ink.
#let tag(label) = if label != none {
  place(top + left, dy: -2.1mm, text(size: 6.5pt, fill: soft, label))
  noted(label)
}
#let term-tag(label) = place(top + left, dy: -2.1mm, text(size: 6.5pt, fill: soft)[#label#h(0.6em)term]) + noted(label)

// The boxes are a table's own cells. A box in each cell would take twice as long to set.
#let boxes(is-box, ..arguments) = table(
  stroke: (x, y) => if is-box(x, y) { frame },
  inset: 0pt,
  row-gutter: label-room + 0.4mm,
  column-gutter: 2mm,
  ..arguments,
)

// It shares so many things evenly among the fewest rows.
#let evenly(count, most) = calc.ceil(count / calc.ceil(count / most))

#let strip(entries, most: 6) = {
  let across = evenly(entries.len(), most)
  for chunk in entries.chunks(across) {
    block(breakable: false, sticky: entries.len() <= 12 and chunk.last() != entries.last(), above: 0.7em, boxes(
      (x, y) => y == 1,
      columns: (calc.min(100% / across, 25%) - 2mm * (across - 1) / across,) * chunk.len(),
      rows: (auto, row-height),
      align: bottom,
      ..chunk.map(each => each.caption),
      ..chunk.map(each => tag(each.label)),
    ))
  }
}

// Each value stands beside its term. An empty column keeps the pairs apart.
#let with-terms(entries) = block(breakable: entries.len() > 15, above: 0.5em, inset: (top: label-room), boxes(
  (x, y) => calc.rem(x, 3) < 2 and 3 * y + calc.quo(x, 3) < entries.len(),
  columns: (3fr, 2fr, 2mm) * 3,
  rows: row-height,
  ..entries.map(each => (term-tag(each.term), tag(each.label), [])).flatten(),
))

#let matrix(found, most, width: 1fr, heights: (row-height,)) = {
  let count = found.columns.len()
  let has-terms = found.terms.first() != none
  let across = evenly(count, most)
  // Its heading stands again on the next page, and says which step it is of.
  let steps = found.rows.map(array.last).flatten().filter(each => each != none).map(each => each.split(".").first()).dedup()
  let step = if steps.len() == 1 { steps.first() }
  // A table too wide for the page goes on below.
  for start in range(0, count, step: across) {
    let end = calc.min(start + across, count)
    let asks-terms = has-terms and start == 0
    let title(index) = if asks-terms { term-tag(found.terms.at(index)) } else { found.rows.at(index).first() }
    block(breakable: found.rows.len() > 5, above: 0.7em, boxes(
      (x, y) => y > 0 and if x == 0 { asks-terms } else { found.rows.at(y - 1).last().at(start + x - 1) != none },
      columns: (if has-terms { 36mm } else { auto }, ..(if end - start > 3 { 1fr } else { width },) * (end - start)),
      rows: (auto, ..heights),
      align: (x, y) => if y == 0 { center + bottom } else { horizon },
      table.header(small(step), ..found.columns.slice(start, end)),
      ..found.rows.enumerate().map(((index, (_, row))) => (title(index), ..row.slice(start, end).map(tag))).flatten(),
    ))
  }
}

#let framed(label, width, height) = pad(top: label-room, rect(width: width, height: height, stroke: frame, inset: 0pt, tag(label)))
#let answer(entry, width) = framed(entry.label, width, row-height)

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
  let is-wide = entries.any(each => each.is_wide)
  let is-choice = () not in options and not is-wide
  let is-short = entries.len() > 2 and entries.all(each => each.caption.len() < 24)
  if entries.first().claims.len() > 0 {
    entries.map(lettered).join()
  } else if is-choice and is-short and options.len() == 1 {
    block(sticky: true, small[Write #options.first().map(emph).join(", ", last: " or ").])
    strip(entries)
  } else {
    grid(
      columns: (if is-wide and options != ((),) { 1fr } else { auto }, if is-choice { 35mm } else if is-wide { 1fr } else { 90mm }),
      column-gutter: 1em,
      row-gutter: 0.4mm,
      ..entries.map(each => (
        grid.cell(align: horizon)[#each.caption #if is-choice or (is-wide and each.options != ()) { small[(#each.options.join(" / "))] }],
        answer(each, 100%),
      )).flatten(),
    )
  }
}

#let dotted = (dash: "dotted", thickness: 0.5pt, paint: soft)
#let space(title, height) = block(width: 100%, height: height, breakable: height > 8cm, stroke: dotted, inset: 4pt, small(title))

// Tables stand side by side where they fit, and any room that is left is for working. Their widths
// are estimates, since measuring them would double the time that a paper takes.
#let with-space(items) = {
  let lines = ()
  for item in items {
    let lengths = item.rows.map(row => row.map(cell => cell.text.map(run => run.last().len()).sum(default: 0)))
    let longest = range(item.columns).map(column => calc.max(..lengths.map(row => row.at(column, default: 0))))
    let caption = item.caption.map(run => run.last().len()).sum(default: 0) * 1.6mm
    // A table that is too long for one piece, or has joined cells, stands alone.
    let is-plain = item.rows.len() <= 20 and lengths.all(row => row.len() == item.columns)
    let width = if is-plain { calc.max(calc.min(caption, 70mm), longest.map(n => calc.min(n * 2.2mm, 5mm + n * 1.55mm) + 5mm).sum()) } else { text-width }
    if lines == () or lines.last().map(array.first).sum() + 5mm * lines.last().len() + width > text-width { lines.push(()) }
    lines.last().push((width, data-table(item)))
  }
  for line in lines {
    let (widths, tables) = (line.map(array.first), line.map(array.last))
    let has-room = text-width - widths.sum() - 5mm * line.len() > 35mm
    let rest = if has-room { (grid.cell(stroke: dotted, inset: 4pt, small[Space for your working]),) } else { () }
    if rest == () and line.len() == 1 { tables.first() }
    else { block(breakable: false, grid(columns: widths + (1fr,) * rest.len(), column-gutter: 5mm, ..tables, ..rest)) }
  }
}

#let halves(found) = {
  let half = calc.ceil(found.rows.len() / 2)
  let first = if found.heading == "" { found.columns.first() } else { found.heading }
  block(breakable: half > 5, grid(columns: (1fr, 1fr), column-gutter: 1.2em, ..found.rows.chunks(half).map(rows => boxes(
    (x, y) => y > 0 and rows.at(y - 1).last().at(x) != none,
    columns: (1fr, ..(24mm,) * (found.columns.len() - 1)),
    rows: (auto, row-height),
    table.header(first, ..found.columns.slice(1)),
    ..rows.map(((_, row)) => row.map(tag)).flatten(),
  ))))
}

// `Table` in webapp/marking/layouts/blocks.py explains the styles.
#let answer-table(found, most) = if found.style == "list" { halves(found) } else {
  if found.heading != "" { block(sticky: true, below: 0.4em, emph(found.heading)) }
  if found.style == "named columns" { matrix(found, 6, heights: (16mm, row-height)) } else { matrix(found, most, width: 32mm) }
}

// Each of its pieces fits on a page below the question's data.
#let writing-room(label, room) = {
  let count = calc.ceil(room / 10)
  for _ in range(count) { block(breakable: false, framed(label, 100%, room / count * 1cm)) }
}
#let free-text(found) = writing-room(found.parts.first().first(), found.room)

// A part of an author's own question has one answer.
#let authored-part(found) = block(above: 1.4em, together({
  block(sticky: true, below: 0.65em, step-line(..found.parts.first()))
  block(sticky: true, words(found.prompt))
  let entry = found.boxes.at(0, default: none)
  if entry == none { free-text(found) } else if entry.ticks == "" {
    grid(columns: (if found.kind == "lines" { 90mm } else { 45mm }, 1fr), column-gutter: 1em, answer(entry, 100%), grid.cell(align: horizon, small(found.help)))
  } else {
    block(width: 100%, stroke: rule, inset: (x: 7pt, top: 4pt, bottom: 8pt), {
      let help = if entry.ticks == "one" { "Tick one." } else { found.help }
      block(sticky: true, below: 1.1em, inset: (left: -5pt), text(size: 6.5pt, fill: soft, entry.label) + h(1em) + small(help))
      choices(entry.claims, entry.ticks == "one", size: 4.5mm, inside: choice => noted(entry.label + "#" + choice))
    })
  }
}))

#let exercise-part(found) = {
  block(sticky: true, above: 1.3em, below: 0.5em, {
    found.parts.map(part => step-line(..part)).join(linebreak())
    if found.prompt + found.help != "" { linebreak() }
    if found.prompt != "" { found.prompt + " " }
    small(found.help + if found.kind == "list" { " You may not need every box." })
  })
  if found.instructions != "" { block(sticky: true, found.instructions) }
  if found.kind == "list" { strip(found.boxes, most: 4) }
  if found.kind == "strip" {
    let is-narrow = found.has_counts and found.boxes.all(each => each.caption.len() < 10)
    if found.boxes.first().term != none { with-terms(found.boxes) } else { strip(found.boxes, most: if is-narrow { 8 } else { 6 }) }
  }
  if found.kind == "lines" { lines(found.boxes) }
  if found.kind == "essay" { free-text(found) }
  for each in found.tables { answer-table(each, if found.has_counts { 8 } else { 6 }) }
  if found.sketch != "" { block(breakable: false, space(found.sketch, 5cm)) }
}

#let answers(found) = {
  if found.section != "" { block(sticky: true, above: 1.5em, text(size: 1.15em, style: "italic", found.section)) }
  if found.is_authored { authored-part(found) } else { exercise-part(found) }
}

// Its height is fixed, so that correcting a name moves no box of a paper that is printed already.
#let who(paper) = block(width: 100%, {
  let field(title, value) = {
    let size = if value.len() > 90 { 6pt } else if value.len() > 40 { 9pt } else { 12pt }
    [#text(size: 7.5pt, fill: soft, title) \ #text(size: size, wrappable(value, 28))]
  }
  let fields = (field("Name", paper.name), field("Student id", paper.id), ..data.cover.map(title => field(title, "")))
  let across = if fields.len() == 4 or fields.len() == 2 { 2 } else { 3 }
  table(columns: (3fr, 2fr, 2fr).slice(0, across), rows: 14mm, stroke: rule, inset: (x: 5pt, top: 4pt), ..fields)
  noted("who")
})

#let points-table = for chunk in (..data.points.enumerate(start: 1), ([Total], data.total)).chunks(11) {
  table(
    columns: (auto, ..(13mm,) * chunk.len()),
    rows: (auto, auto, 7mm),
    align: (x, y) => horizon + if x == 0 { left } else { center },
    stroke: rule,
    inset: (x: 4pt, y: 3pt),
    small[Question], ..chunk.map(((number, _)) => [#number]),
    small[Points], ..chunk.map(array.last),
    small[Earned], ..chunk.map(_ => []),
  )
}

#let how-to-answer = small[Only the answers in the labelled boxes are marked. Write darkly, and keep inside the box.
  *To correct an answer,* strike it through and write the new one next to it, outside the box if need be.
  *Rounding.* #data.tolerance You may write a number as a fraction. If a formula has no value, write _undefined_.
  Always continue with your own values: after a mistake, correct work still earns points. A tie may be settled any way, or ranked with =.]

#let work-on(question) = {
  for found in question.blocks { answers(found) }
  if question.is_blank {
    block(sticky: true, below: 0.3em, small[Write your answer here.])
    writing-room(str(question.number) + "a", question.room)
  }
}

// A question's data stands again on each of its pages. If it is too long for that, it starts on a
// left page, and so faces its boxes.
#let asked(question) = context {
  let stated = problem(question, arranged: with-space)
  // A page must have room left for the tallest thing that cannot break, which an author's choices are.
  let needed = if question.blocks.any(each => each.is_authored) { 165mm } else { 140mm }
  if measure(stated, width: text-width).height < page.height - needed {
    block(above: 2em, grid(columns: 100%, row-gutter: 1.3em, grid.header(stated), work-on(question)))
  } else {
    if not is-practice { pagebreak(weak: true, to: "even") }
    stated
    work-on(question)
  }
  if question.room > 0 and not (is-practice or question.is_blank) { space("Space for your working. It is not marked.", question.room * 1cm) }
}

#each-paper(marks: if not is-practice { page-marks }, paper => {
  masthead(paper)
  if not is-practice { who(paper) + points-table }
  if data.instructions != "" { par(data.instructions) }
  how-to-answer
  paper.questions.map(asked).join()
  if is-survey { survey }
})
