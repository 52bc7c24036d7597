// What all printed documents share. A string from `data` is set as text, and never evaluated,
// but for the formulas of keys and statements, which an exercise's author wrote.
#let data = json(bytes(sys.inputs.data))
#let is-practice = data.at("practice", default: false)

#let soft = luma(85)
#let rule = 0.5pt + luma(120)
#let hair = 0.3pt + luma(175)
#let small(body) = text(size: 0.88em, fill: soft, body)
#let mono(body) = text(font: "DejaVu Sans Mono", body)

#let base(size: 10.5pt, margin: 18mm, foot: 20mm, body) = {
  set document(title: data.title)
  set page(paper: data.size, margin: (x: margin, top: 17mm, bottom: foot))
  set text(font: ("Libertinus Serif", "New Computer Modern Math"), size: size)
  set par(spacing: 0.8em, leading: 0.55em)
  set block(spacing: 0.8em)
  body
}

// A word that is longer than `most` would run over its neighbours. So it may break after a dot or
// an @, and anywhere within a part that is still too long.
#let wrappable(words, most) = {
  if words.len() <= most { return words }
  let may-break = "\u{200b}"
  let at-least = "{" + str(most + 1) + ",}"
  words
    .replace(regex("\\S" + at-least), word => word.text.replace(regex("[.@]"), sign => sign.text + may-break))
    .replace(regex("[^-\\s" + may-break + "]" + at-least), part => part.text.clusters().join(may-break))
}

// A text is a string, or an author's tree. Papers of built-in exercises never load what sets those.
#let words(given) = if type(given) == str { wrappable(given, 40) } else {
  import "authored.typ": authored
  authored(given)
}

#let titled(title, given) = if given != "" {
  grid(columns: (23mm, 1fr), small(title), words(given))
}

#let whose(paper) = (paper.name, paper.id).filter(each => each != "").map(each => box(wrappable(each, 50))).join(" · ")

// Whose page this is, and which of how many. A blank back is nobody's. It is looked up, since with
// the same style on all pages Typst reuses the layout of what papers share.
#let this-page() = {
  let first = query(selector(<first>).before(here())).at(-1, default: none)
  if first == none { return }
  let start = first.location().page()
  let end = query(selector(<last>).after(first.location())).first().location().page()
  if here().page() <= end { first.value + (number: here().page() - start + 1, count: end - start + 1) }
}

// Each starts on a fresh sheet, and has whose it is at the foot. `marks` draws on each of its pages.
#let each-paper(what: "Paper", marks: none, render) = {
  set page(footer: context {
    let found = this-page()
    if found == none { return }
    set text(size: 9pt, fill: soft)
    let which = [#what #mono(text(size: 8pt, found.code)) #h(2em) Page #found.number of #found.count]
    let line = grid(columns: (1fr, auto), column-gutter: 2em, whose(found), which)
    if marks == none { line } else { marks(found) + pad(right: 18mm, line) }
  })
  for (index, paper) in data.papers.enumerate() {
    if index > 0 { pagebreak(to: "odd") }
    [#metadata((index: index, code: paper.code, name: paper.name, id: paper.id))<first>]
    render(paper)
    [#metadata(none)<last>]
  }
}

#let masthead(paper, above: data.course, below: data.facts.join(" · ")) = grid(
  columns: (1fr, auto),
  column-gutter: 1.5em,
  align: horizon,
  {
    if above != "" { block(below: 0.7em, text(size: 11pt, above)) }
    block(below: 0.7em, text(size: 19pt, weight: "bold", wrappable(data.title, 30)))
    below
  },
  block(stroke: 0.9pt, inset: (x: 10pt, y: 7pt), align(center)[
    #text(size: 8pt)[Paper code] \
    #mono(text(size: 16pt, weight: "bold", tracking: 1.5pt, paper.code))
  ]),
)

#let question-heading(question) = block(
  sticky: true,
  above: 1.8em,
  width: 100%,
  stroke: (bottom: 0.9pt),
  inset: (bottom: 5pt),
  text(size: 1.25em, weight: "bold")[Question #question.number. #wrappable(question.title, 35) #h(1fr) #question.points],
)

#let step-line(label, title, aside, more: none) = strong(label + "\u{2002}" + wrappable(title, 40)) + more + h(1fr) + aside

// Short content stays on one page.
#let together(body, ..arguments) = layout(size => {
  block(width: 100%, breakable: measure(body, width: size.width).height > 100mm, ..arguments, body)
})

// Each choice has a box to tick, which is round if only one may be ticked.
// `inside` gives what else a box holds.
#let choices(all, is-single, ticked: (), size: 1em, inside: label => none) = grid(
  columns: (auto, auto, 1fr),
  column-gutter: 0.7em,
  row-gutter: 1em,
  align: horizon,
  ..all.pairs().map(((label, choice)) => (
    box(width: size, height: size - 0.35em, place(horizon, rect(
      width: size, height: size, inset: 0pt, stroke: 0.6pt, radius: if is-single { 50% } else { 0pt },
      fill: if label in ticked { black },
      if label in ticked { align(center + horizon, text(size: 0.85em, fill: white, stroke: 0.3pt + white)[✓]) } else { inside(label) },
    ))),
    strong(label),
    words(choice),
  )).flatten(),
)

// Rows of strings, under a row of headings and beside a column of them.
// What is too wide for the page goes on below.
#let values(rows) = for chunk in range(1, rows.first().len()).chunks(10) {
  let (headings, ..body) = rows.map(row => (0, ..chunk).map(index => row.at(index)))
  block(breakable: rows.len() > 20, table(
    columns: chunk.len() + 1,
    align: (x, y) => if x == 0 { left } else { right },
    stroke: (x, y) => if y == 0 { (bottom: rule) },
    inset: (x: 6pt, y: 2.6pt),
    table.header(..headings),
    ..body.flatten(),
  ))
}

#let styles = (
  strong: strong,
  emph: emph,
  sub: sub,
  super: super,
  mono: words => text(size: 0.85em, mono(words)),
  math: source => eval(source, mode: "math"),
)
#let runs(parts) = for (style, run) in parts {
  if style == "" { run } else { styles.at(style)(run) }
}

#let data-table(item) = block(breakable: item.rows.len() > 20, {
  if item.caption.len() > 0 { block(sticky: true, below: 0.45em, small(runs(item.caption))) }
  let cells(rows) = rows.flatten().map(cell => {
    let body = if cell.head { strong(runs(cell.text)) } else { runs(cell.text) }
    let down = cell.at("down", default: 1)
    if cell.span > 1 or down > 1 { table.cell(colspan: cell.span, rowspan: down, body) } else { [#body] }
  })
  table(
    columns: item.columns,
    align: (x, y) => if item.numbers and x > 0 { right } else { left },
    stroke: (x, y) => (top: if y == 0 { rule } else { hair }, bottom: rule),
    inset: (x: 6pt, y: 3.4pt),
    ..if item.headings > 0 { (table.header(..cells(item.rows.slice(0, item.headings))),) },
    ..cells(item.rows.slice(item.headings)),
  )
})

// A pixel of a web page is three quarters of a point. What is too large for the paper is shrunk.
#let data-image(item) = layout(room => {
  let drawn(width) = image(bytes(item.svg), format: "svg", width: width, alt: item.alt)
  let width = calc.min(item.width * 0.75pt, room.width)
  block(drawn(width * calc.min(1, 150mm / measure(drawn(width)).height)))
})

// `arranged` sets the tables that follow one another.
#let problem(question, arranged: items => items.map(data-table).join()) = {
  question-heading(question)
  if question.introduction != "" { block(sticky: question.statement != (), words(question.introduction)) }
  let tables = ()
  for item in (..question.statement, (:)) {
    if "rows" in item {
      tables.push(item)
      continue
    }
    if tables != () { arranged(tables) }
    tables = ()
    if "svg" in item { data-image(item) } else if "text" in item { block(sticky: true, runs(item.text)) }
  }
  if question.rules.len() > 0 { par[*Conventions.* #question.rules.join(" ")] }
  for step in question.given {
    block(sticky: step.tables.len() > 0)[*Given: #step.title.* #step.text]
    for rows in step.tables { values(rows) }
  }
}
