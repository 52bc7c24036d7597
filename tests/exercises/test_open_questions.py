"""Reasons, proofs and free text."""

from collections import Counter
from itertools import permutations

import pytest

from tests.plain_browser import PlainPage
from tests.support import key_answers, variant
from webapp import create_app
from webapp.problems.generating import classic
from webapp.problems.registry import EXERCISES
from webapp.problems.results import check, solve

# Each proof's lines by their first words, and its valid orders, written out here by hand.
PROOFS = {
    ("Take any", "If p = g", "false positive of p", "false negative of g", "So in", "Summing"): {
        (0, *middle, 4, 5) for middle in permutations((1, 2, 3))
    },
    ("gets one class", "is in one class", "Both of these", "Taking"): {(0, 1, 2, 3), (1, 0, 2, 3)},
}
WITH_OPTIONS = ["text-features", "recap-sheet", "bernoulli-nb", "bayes-sheet", "heaps"]
WITH_OPTIONS += ["event-models", "one-of"]


def proof_of(lines):
    """A variant that has these lines, their letters, and the letters of the false ones."""
    for seed in range(20):
        texts = solve(problem := variant("one-of", seed))["options"]["proof"]
        true = [letter for line in lines for letter in texts if line in texts[letter]]
        if len(true) == len(lines):
            return problem, true, sorted(set(texts) - set(true))
    raise AssertionError("no variant has this proof")


def proof_mark(problem, letters):
    result = check(problem, {"proof": " ".join(letters)})
    share = next(step["score"] for step in result["steps"] if step["id"] == "proof")
    return result["cells"]["proof"]["verdict"], result["cells"]["proof"]["mistake"], share


@pytest.mark.parametrize("lines", PROOFS)
def test_just_the_valid_orders_of_a_proof_pass(lines):
    problem, letters, _ = proof_of(lines)
    passing = {
        order
        for order in permutations(range(len(lines)))
        if proof_mark(problem, [letters[index] for index in order])[0] == "correct"
    }
    assert passing == PROOFS[lines]


@pytest.mark.parametrize("lines", PROOFS)
def test_one_fault_in_a_proof_costs_one_line_and_is_named(lines):
    problem, letters, false = proof_of(lines)
    rest = pytest.approx(1 - 1 / len(lines))
    swapped = [*letters[:-2], letters[-1], letters[-2]]
    assert proof_mark(problem, letters[:-1]) == ("wrong", "missing-line", rest)
    assert proof_mark(problem, swapped) == ("wrong", "line-out-of-order", rest)
    named = set()
    for letter in false:
        verdict, mistake, share = proof_mark(problem, [letter, *letters])
        assert (verdict, share) == ("wrong", rest)
        named.add(mistake)
    assert len(named - {None, "missing-line", "line-out-of-order"}) == 3


@pytest.mark.parametrize("name", [name for name in WITH_OPTIONS if name != "one-of"])
def test_one_reason_is_right_and_each_other_has_its_own_rebuttal(name):
    for seed in range(6):
        problem = variant(name, seed)
        for key, texts in solve(problem)["options"].items():
            cells = [check(problem, {key: letter})["cells"][key] for letter in texts]
            assert Counter(cell["verdict"] for cell in cells) == {"correct": 1, "wrong": 3}
            assert len(set(texts.values())) == len({cell["message"] for cell in cells}) == 4


@pytest.mark.thorough
def test_each_choice_is_shuffled_evenly_and_on_its_own():
    answers = [key_answers(variant("bernoulli-nb", seed)) for seed in range(400)]
    pairs = Counter((each["features"], each["feature_values"]) for each in answers)
    assert len(pairs) == 16
    assert all(10 <= count <= 45 for count in pairs.values())


def test_the_letters_of_the_classics_stay_as_students_stored_them():
    letters = {}
    for name in WITH_OPTIONS:
        solved = solve(classic(EXERCISES[name]))
        letters[name] = "; ".join(solved["answers"][key] for key in solved["options"])
    assert letters == {
        "text-features": "B; C",
        "recap-sheet": "A; D; A",
        "bernoulli-nb": "C; D",
        "bayes-sheet": "C; D; D",
        "heaps": "A",
        "event-models": "D",
        "one-of": "E, G, C, D",
    }


@pytest.mark.parametrize("name", WITH_OPTIONS)
def test_free_text_is_kept_and_never_scored(name):
    problem = variant(name, 0)
    essays = solve(problem)["open"]
    copied = {key: essay["model"] for key, essay in essays.items()}
    result = check(problem, copied)
    assert (result["score"], result["unused"]) == (0, [])
    assert {key: essay["text"] for key, essay in result["open"].items()} == copied != {}


def test_the_model_answer_and_rubric_come_on_request_and_the_text_stays():
    problem, text = variant("heaps", 0), "\n<b>n</b> outgrows </textarea> it."
    essay = solve(problem)["open"]["essay"]
    page = PlainPage(create_app().test_client(), problem).type({"essay": text}).press("check-all")
    assert not any(part in page.text for part in (essay["model"], *essay["rubric"]))
    page.press("reveal:essay")
    assert all(part in page.text for part in (essay["model"], *essay["rubric"]))
    page.type({"essay/point/1": "y", "essay/point/3": "y"}).press("finish")
    assert "it makes 2 of 3 points" in page.text
    assert page.value("essay") == text
