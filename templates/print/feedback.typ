#import "common.typ": *
#show: base.with(size: 10pt)

#let tones = (correct: rgb("17683a"), carried: rgb("7d5200"), wrong: rgb("b0261e"))
#let verdict(word) = text(fill: tones.at(word, default: soft), weight: "bold", word)

#each-paper(what: "Feedback", paper => {
  masthead(paper, below: whose(paper))
  block(width: 100%, fill: luma(240), inset: 9pt, {
    text(size: 14pt, weight: "bold", paper.total)
    if paper.waiting != "" { par(paper.waiting) }
    for each in paper.adjustments { par[Adjusted #each] }
  })
  small[_Carried_ is right work on an earlier value of yours. It earns its points.]
  for question in paper.questions {
    problem(question)
    for step in question.steps {
      block(sticky: true, above: 1.1em, below: 0.5em, step-line(step.label, step.title, strong(step.points)))
      for (word, answers) in step.right { par[#verdict(word) #h(0.4em) #answers.join(" · ")] }
      if step.rows.len() > 0 {
        table(
          columns: (20mm, 42mm, 22mm, 1fr),
          stroke: (x, y) => (top: hair),
          inset: (left: 0pt, right: 6pt, y: 3pt),
          ..step.rows.map(((place, answer, word, said)) => (verdict(word), place, answer, said)).flatten(),
        )
      }
      for note in step.notes { par(small(note)) }
    }
    if question.strays.len() > 0 {
      par(small[These entries belong to no term or node of your work, and earn nothing: #question.strays.join("; ").])
    }
  }
})
