// A scanned script, with verdicts on its boxes and a margin of its own for remarks.
#import "common.typ": data, soft, wrappable
#let (width, height) = data.page.map(each => each * 1pt)
#let margin = 62mm
#set document(title: data.title)
#set page(width: width + margin, height: height, margin: 0pt)
#set text(font: ("Libertinus Serif", "New Computer Modern Math"))
#set par(leading: 0.45em, spacing: 0.7em)

#let tones = (correct: rgb("17683a"), carried: rgb("9a6200"), wrong: rgb("c0201a"), step: rgb("1d4f91"))

// The three differ in shape too, for a black and white printer.
#let sign(kind) = box(width: 10pt, height: 10pt, {
  let strokes = (
    correct: (((1, 5.5), (4, 9), (9, 1)),),
    carried: (((0.5, 5), (9, 5)), ((5.5, 1.5), (9, 5), (5.5, 8.5))),
    wrong: (((1, 1), (9, 9)), ((9, 1), (1, 9))),
  ).at(kind)
  for points in strokes {
    let (first, ..rest) = points.map(point => point.map(each => each * 1pt))
    place(curve(stroke: (paint: tones.at(kind), thickness: 1.6pt, cap: "round", join: "round"), curve.move(first), ..rest.map(curve.line)))
  }
})

#let on-box(remark) = {
  let (x, y, width, height) = remark.place.map(each => each * 1pt)
  if remark.kind != "correct" { place(dx: x, dy: y, rect(width: width, height: height, stroke: 1.4pt + tones.at(remark.kind))) }
  place(dx: x + width - 11pt, dy: y - 5pt, box(fill: white, inset: 1pt, radius: 3pt, sign(remark.kind)))
}

#let summary = {
  par(text(size: 1.7em, weight: "bold", data.total))
  par(data.summary.map(each => wrappable(each, 30)).join(linebreak()))
  par(text(fill: soft)[#sign("correct") correct #h(0.5em) #sign("wrong") not correct \ #sign("carried") right, given your own earlier value. It earns its points.])
}

#let note(remark) = {
  text(fill: tones.at(remark.kind), weight: "bold", size: if remark.kind == "step" { 1.2em } else { 1em }, wrappable(remark.heading, 25))
  if remark.text != "" { linebreak() + wrappable(remark.text, 30) }
}

// Each note stands as near to its box as the others allow. Many notes get smaller type.
#let beside(notes) = context {
  let (edge, gap) = (8mm, 4pt)
  let sized(size) = notes.map(((_, body)) => block(width: margin - 9mm, text(size: size, body)))
  let tall(blocks) = blocks.map(each => measure(each).height + gap)
  let fits(size) = tall(sized(size)).sum(default: 0pt) <= height - 2 * edge
  let blocks = sized((9pt, 7.5pt, 6pt, 5pt, 4pt).find(size => size == 4pt or fits(size)))
  let (heights, free) = (tall(blocks), edge)
  for (index, (wanted, _)) in notes.enumerate() {
    let y = calc.max(free, calc.min(wanted, height - edge - heights.slice(index).sum()))
    place(dx: width + 3mm, dy: y, blocks.at(index))
    free = y + heights.at(index)
  }
}

#for (index, sheet) in data.sheets.enumerate() {
  page({
    if sheet.svg == "" { place(dx: 20mm, dy: 20mm)[Page #sheet.number was not scanned.] }
    else { place(image(bytes(sheet.svg), format: "svg", width: width, height: height, fit: "contain")) }
    place(dx: width, line(angle: 90deg, length: height, stroke: 0.4pt + soft))
    for remark in sheet.remarks { if sheet.is_straight and remark.kind != "step" { on-box(remark) } }
    let notes = sheet.remarks.filter(each => each.heading != "").map(each => (each.place.at(1) * 1pt, note(each)))
    beside(if index == 0 { ((0pt, summary), ..notes) } else { notes })
  })
}
