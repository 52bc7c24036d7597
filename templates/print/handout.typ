#import "common.typ": *
#show: base
#set page(numbering: "1 / 1")

#text(size: 17pt, weight: "bold", data.title)

Hand-out list. If a student takes another paper, write down its code.

#table(
  columns: (auto, auto, auto, auto, 1fr),
  stroke: (x, y) => (bottom: if y == 0 { rule } else { hair }),
  inset: (x: 6pt, y: 6.5pt),
  table.header(..("Id", "Name", "Paper", "Version", "Signature, or other code").map(strong)),
  ..data.rows.map(((id, name, code, version)) => (id, name, mono(text(size: 9pt, code)), version, "")).flatten(),
)
