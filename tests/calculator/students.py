"""The kinds of student, and the cells that they lose."""

from dataclasses import replace

from tests.calculator import bayes, measures, trees, vectors
from tests.calculator.paper import Manner, Paper
from webapp.marking.sheet import Work


def _recap_sheet(paper):
    space = vectors.Vectors(paper, [*paper.given["queries"], *paper.given["tests"]])
    vectors.rank(paper, space)
    measures.evaluation(paper, vectors.classify(paper, space))
    trees.id3(paper)


WORKERS = {
    "tfidf": vectors.tfidf,
    "knn": vectors.knn,
    "evaluation": measures.evaluation,
    "id3": trees.id3,
    "text-features": trees.text_features,
    "recap-sheet": _recap_sheet,
    "multinomial-nb": bayes.multinomial_nb,
    "bernoulli-nb": bayes.bernoulli_nb,
    "bayes-sheet": bayes.bayes_sheet,
    "heaps": bayes.heaps,
    "bag-of-words": bayes.bag_of_words,
    "event-models": bayes.event_models,
    "chi-square": bayes.chi_square,
    "one-of": measures.one_of,
    "ranked-evaluation": measures.ranked_evaluation,
}


def _shown_and_not(manners):
    unshown = {f"{name}, unshown": replace(m, shows_work=False) for name, m in manners.items()}
    return manners | unshown


_SHORT = Manner(fewer=(1,), other_routes=False)
# No cell of these students may be marked wrong.
ALWAYS = _shown_and_not(
    {
        "3 decimals": Manner(),
        "3 figures": Manner(figures=True),
        "3 decimals, from fractions or the calculator": Manner(fractions=True, keeps=0.5),
    }
) | {"a digit fewer": _SHORT, "a digit fewer, cut": replace(_SHORT, cuts=True)}
# Under 2% of these students' sheets may lose a cell.
NEARLY_ALWAYS = {
    "a digit fewer, unshown": replace(_SHORT, shows_work=False),
    "a digit fewer, cut, unshown": replace(_SHORT, cuts=True, shows_work=False),
} | _shown_and_not(
    {
        "a digit fewer, by any route": Manner(fewer=(1,)),
        "mixed, by any route": Manner(fewer=(0, 1), keeps=0.2),
    }
)


def work_of(problem, manner, seed):
    """Return what the student hands in, and the routes that they took."""
    paper = Paper(problem, manner, seed)
    WORKERS[problem.exercise.id](paper)
    cells = problem.mark(Work(paper.answers)).cells
    boxes = {
        key
        for key, cell in cells.items()
        if cell.place.asked and (manner.shows_work or cell.place.step.result)
    }
    return {key: text for key, text in paper.answers.items() if key in boxes}, paper.routes


def lost_cells(problem, answers):
    cells = problem.mark(Work(answers)).cells
    return {k: text for k, text in answers.items() if k in cells and not cells[k].mark.right}
