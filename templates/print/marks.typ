// What a scanner needs: a stamp and corner marks on each page, and the places of the boxes.
#import "common.typ": data

// It draws rows of 0 and 1 that have a space between them. No viewer blurs paths, as it may pixels.
#let squares(bits, size) = {
  let side = bits.position(" ")
  let runs = bits.matches(regex("1+")).map(run => {
    let (x, y, length) = (calc.rem(run.start, side + 1), calc.quo(run.start, side + 1), run.end - run.start)
    "M" + str(x) + " " + str(y) + "h" + str(length) + "v1H" + str(x) + "z"
  })
  let view = "0 0 " + str(side) + " " + str(side)
  let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='" + view + "'><path d='" + runs.join() + "'/></svg>"
  image(bytes(svg), format: "svg", width: size, height: size)
}

#let page-marks(found) = place(top + left, context {
  let origin = here().position()
  let stamp = (data.marks.stamp, data.papers.at(found.index).stamps.at(found.number - 1))
  for ((x, y, size, _), bits) in (..data.marks.corners, stamp) {
    place(top + left, dx: x * 1pt - origin.x, dy: y * 1pt - origin.y, squares(bits, size * 1pt))
  }
})

#let is-survey = data.at("survey", default: false)

// In a survey, it notes two corners of what it stands in. It takes no room, so nothing moves.
#let noted(name) = if is-survey {
  place(top + left)[#metadata(name)<corner>]
  place(bottom + right)[#metadata(name)<corner>]
}

#let survey = context {
  let corners = query(<corner>).map(each => {
    let (page, x, y) = each.location().position()
    (each.value, page, x.pt(), y.pt())
  })
  [#metadata((pages: query(<last>).first().location().page(), corners: corners))<survey>]
}
