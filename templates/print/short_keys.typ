// Each version's answers stand on one page, in the largest type that lets them fit.
#import "common.typ": data, hair, mono, soft, whose, words, wrappable

#set document(title: data.title)
#set page(paper: data.size, margin: 10mm)
#set text(font: ("Libertinus Serif", "New Computer Modern Math"), size: 9pt)
#set par(spacing: 0.5em, leading: 0.45em)
#set block(spacing: 0pt)

#let sizes = (10pt, 9pt, 8pt, 7.5pt, 7pt, 6.5pt)
#let gutter = 5mm

#let answer(value, accepted) = {
  strong(wrappable(value, 30))
  // A dash is shorter, but would be misread beside a minus.
  let span = if accepted.contains(regex("[-−]")) { accepted } else { accepted.replace(" to ", "–") }
  if span != "" { " " + box(text(fill: soft, "(" + span + ")")) }
}

#let table-of(source, columns) = table(
  columns: columns.len() + 1,
  stroke: (x, y) => (bottom: hair),
  inset: (left: 0pt, right: 0.7em, y: 0.24em),
  table.header(emph(source.heading), ..columns.map(x => emph(source.columns.at(x)))),
  ..source.rows
    .filter(((_, row)) => columns.any(x => row.at(x).first() != ""))
    .map(((title, row)) => ([#title], ..columns.map(x => [#answer(..row.at(x))])))
    .flatten(),
)

// What is too wide for the column goes on below.
#let tables-of(source, size, width) = {
  let count = source.columns.len()
  for pieces in range(1, count + 1) {
    let tables = range(count).chunks(calc.ceil(count / pieces)).map(table-of.with(source))
    if pieces == count or tables.all(each => measure(text(size, each)).width <= width) { return tables }
  }
}

#let with-points(body, points) = grid(columns: (1fr, auto), column-gutter: 0.8em, body, points)

#let pieces-of(part, size, width) = {
  let entries = part.listed.map(((name, ..rest)) => {
    let entry = if name != "" { name + " " } + answer(..rest)
    if measure(text(size, entry)).width < width { box(entry) } else { entry }
  })
  if entries != () { (par(entries.join(h(1.1em, weak: true) + sym.zws)),) }
  for source in part.tables { tables-of(source, size, width) }
  part.texts.map(each => with-points(words(each.text), each.points))
  if part.notes != () { (text(fill: soft, part.notes.join(" ")),) }
}

// A column may end only between these. A heading stays with what follows it.
#let items-of(paper, size, width) = for question in paper.questions {
  for (index, part) in question.blocks.enumerate() {
    let headings = {
      if index == 0 {
        let title = [Question #question.number. #wrappable(question.title, 30)]
        pad(top: 0.7em, block(stroke: (bottom: 0.7pt), inset: (bottom: 0.3em), strong(with-points(title, question.points))))
      }
      for (label, title, points) in part.parts {
        pad(top: 0.6em, with-points(strong(label) + " " + emph(wrappable(title, 30)), points))
      }
    }
    let (first, ..rest) = (pieces-of(part, size, width) + (none,)).map(each => if each != none { pad(top: 0.45em, each) })
    (headings + first, ..rest.filter(each => each != none)).map(each => text(size, each))
  }
}

#let columns-needed(heights, room) = {
  let (count, used) = (1, 0pt)
  for height in heights {
    if used + height > room { (count, used) = (count + 1, 0pt) }
    if height > room { count += 1 }
    used += height
  }
  count
}

#let top-of(paper) = block(width: 100%, inset: (bottom: 2pt), {
  with-points(
    text(12pt, strong(wrappable(data.title, 40))) + h(1em) + whose(paper),
    [Paper code #mono(text(13pt, strong(paper.code)))],
  )
  if paper.others != () { pad(top: 5pt, text(7.5pt)[Also the key of #mono(text(6.5pt, paper.others.join(", "))).]) }
  pad(top: 5pt, text(7.5pt)[*Key. Not for students.* The accepted range follows each *answer*. After a mistake,
    correct work still earns points. In a table, a correct zero earns nothing, but a wrong value in its place loses points.])
})

#for paper in data.papers {
  page(context {
    let width = page.width - 20mm
    let column = (width - gutter) / 2
    let room = page.height - 20mm - measure(top-of(paper), width: width).height - 2pt
    let (items, heights) = ((), ())
    for size in sizes {
      items = items-of(paper, size, column)
      heights = items.map(each => measure(each, width: column).height)
      if columns-needed(heights, room) <= 2 { break }
    }
    top-of(paper)
    columns(2, gutter: gutter, for (item, height) in items.zip(heights) {
      block(width: 100%, breakable: height > room, item)
    })
  }, footer: align(right, text(7pt, fill: soft)[Key #mono(paper.code)]))
}
