#import "common.typ": *
#show: base
#set page(numbering: "1 / 1")

#text(size: 17pt, weight: "bold", data.title)

Hand-out list. If a student takes another paper, write down its code.

#table(
  columns: (3fr, 4fr, auto, auto, 45mm),
  stroke: (x, y) => (bottom: if y == 0 { rule } else { hair }),
  inset: (x: 6pt, y: 6.5pt),
  table.header(..("Id", "Name", "Paper", "Version", "Signature, or other code").map(strong)),
  ..data.rows.map(((id, name, code, version)) => (wrappable(id, 18), wrappable(name, 24), mono(text(size: 9pt, code)), version, "")).flatten(),
)
