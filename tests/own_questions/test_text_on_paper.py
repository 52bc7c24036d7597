"""An author's text prints whole on a paper, a key and feedback, and is never run there."""

import random
import re
import subprocess
import sys
from unicodedata import normalize

import pypdfium2
import pytest
from PIL import ExifTags, Image

from tests.exam_support import exam_of, pages_of
from tests.own_questions.rich import HOSTILE, RICH, as_file, printed, with_a_slip
from tests.own_questions.support import drawn, members
from tests.sizes import sized
from webapp.errors import BadInput
from webapp.exams.papers.stamps import mark_rects
from webapp.export import typesetting
from webapp.export.papers import paper_data
from webapp.export.printing import Press
from webapp.export.worksheets import worksheet
from webapp.problems.own_questions import text
from webapp.problems.own_questions.pictures import read_picture

POINTS_A_CENTIMETRE = 72 / 2.54


def said(pdf):
    """Italic letters of formulas become plain ones. Typst spaces them as it likes."""
    return squeezed(" ".join(pages_of(pdf)))


def squeezed(words):
    return re.sub(r"[\s\u200b]", "", normalize("NFKC", words))


def assert_says(pdf, *phrases):
    whole = said(pdf)
    assert not [each for each in phrases if squeezed(each) not in whole]


def pages_as_images(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [page.render(scale=0.5).to_pil().convert("RGB") for page in document]


def assert_has_clear_margins(pdf):
    for page in pages_as_images(pdf):
        width, height = page.size
        for x, y, side, _ in (each.grown(3) for each in mark_rects((2 * width, 2 * height))):
            page.paste("white", [round(each / 2) for each in (x, y, x + side, y + side)])
        for margin in ((0, 0, 17, height), (width - 17, 0, width, height)):
            assert page.crop(margin).convert("L").getextrema() == (255, 255)
        assert page.crop((0, height - 10, width, height)).convert("L").getextrema() == (255, 255)


@pytest.fixture(scope="module")
def documents():
    return printed(RICH, with_a_slip)


def test_each_document_has_the_table_the_formula_and_the_picture(documents):
    for pdf in documents:
        assert_says(pdf, "Engine Pages returned In common", "|A ∩ B| |A ∪ B|", "Neither of them")
        assert not {*"$\\*"} & {*said(pdf)}
        with pypdfium2.PdfDocument(pdf) as document:
            found = document[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
            assert [each.get_px_size() for each in found] == [(300, 170)]


def test_a_paper_has_choices_to_tick_and_gives_nothing_away(documents):
    paper, key, _ = map(said, documents)
    assert_says(documents[0], "Tick one.", "Tick all that apply.", "1.5 points")
    secrets = ["✓", "inclusion", "Jaccard distance", "Kendall", "compares sets", "Counted twice"]
    for secret in map(squeezed, secrets):
        assert secret in key and secret not in paper


def test_a_paper_is_the_same_whichever_choices_are_right():
    def paper(one, several):
        choices = {"choices": {"x": "Ex", "y": "Why", "z": "Zed"}, "shuffle": False}
        parts = {**choices, "right": one}, {**choices, "right": several, "multiple": True}
        exam = exam_of({"question": members(*parts)}, count=1)
        return paper_data(exam.plan, exam.papers[0])["questions"]

    assert paper("x", ["x"]) == paper("z", ["y", "z"])


def test_a_key_ticks_the_right_choices_and_weighs_the_rubric(documents):
    assert_says(
        documents[1],
        "✓ A Jaccard, J B Recall, R ✓ C cos θ",
        "Each right tick earns 0.5 points. Each wrong tick costs 1 point",
        "It ignores the order. 2 points",
        "Kendall’s τ. 0.5 points",
        "2 points, marked by hand",
    )


def test_feedback_shows_the_students_ticks_and_the_authors_messages(documents):
    assert_says(
        documents[2],
        "Counted twice. Count A ∩ B once.",
        "carried",
        "✓ A Jaccard, J B Recall, R C cos θ partly right You answered A.",
        "Your answer It does not look at the order. Model answer It compares sets.",
    )


def test_free_text_has_the_room_that_its_author_asks_for():
    paper, *_ = printed(members({"room": 2}, {"room": 9, "rubric": ["It is true."]}))
    with pypdfium2.PdfDocument(paper) as document:
        bounds = [each.get_bounds() for each in document[0].get_objects()]
    assert {2, 9} <= {
        round((top - bottom) / POINTS_A_CENTIMETRE, 0) for _, bottom, _, top in bounds
    }


@pytest.mark.thorough
def test_a_worksheet_and_its_solution_print_an_own_question():
    problem = drawn(RICH)
    assert_says(worksheet(problem), "How large is |A ∪ B|?")
    assert_says(worksheet(problem, solved=True), "by inclusion.")


def test_code_is_printed_and_not_run():
    code = " ".join(HOSTILE)
    in_formula = r'$\text{\#panic("run")}$'
    parts = [
        {"id": "panic", "title": HOSTILE[-1], "ask": code, "answer": "read + 1"},
        {"choices": {"x": code, "y": in_formula}, "right": "x"},
        {"rubric": [code], "model": code},
    ]
    variables = {"read": {"from": 1, "to": 99}}
    question = members(*parts, title=HOSTILE[-1], statement="[[read]]", variables=variables)
    for pdf in printed(question, lambda _: {"p3": code}):
        assert_says(pdf, *HOSTILE, '#panic("run")')


def table(columns, rows):
    lines = [[f"c{x}r{y}e" for x in range(columns)] for y in range(rows)]
    return "\n".join("|".join(line) for line in [lines[0], ["-:"] * columns, *lines[1:]])


def test_what_is_long_or_wide_stays_on_the_page():
    terms = [rf"\text{{t{n}e}}" for n in range(40)]
    formulas = ["+".join(terms), rf"\frac{{{'+'.join(terms)}}}{{2}}".replace("{t", "{f")]
    formulas.append(r"\begin{matrix}" + r"1 & 7 \\" * 70 + r"\text{last}\end{matrix}")
    texts = [table(20, 3), table(2, 60), "W" * 200, "![a](wide.png)", "Привет, κόσμε"]
    texts += [f"$${each}$$" for each in formulas]
    question = members(
        {"choices": {"x": "word " * 200 + "end", "y": "Z" * 200}, "right": "x", "title": "M" * 99},
        {"answer": " + ".join(f"n / {n}" for n in range(2, 40))},
        statement="[[n]]\n\n" + "\n\n".join(texts),
        variables={"n": {"from": 100, "to": 900}},
        pictures={"wide.png": read_picture(as_file(Image.new("L", (4000, 1400))))},
    )
    for pdf in printed(question)[: sized(quick=1, thorough=3)]:
        assert_has_clear_margins(pdf)
        assert_says(pdf, *re.findall(r"c\d+r\d+e", " ".join(texts)), "t39e", "f39e", "last")
        assert_says(pdf, "W" * 200, "Z" * 200, "word end", "Привет, κόσμε")


def red_above_blue(mode="RGB"):
    image = Image.new("RGB", (120, 200), "red")
    image.paste("blue", (0, 100, 120, 200))
    return image.convert(mode)


def turned():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return as_file(red_above_blue().rotate(90, expand=True), "JPEG", exif=exif)


@pytest.mark.parametrize(
    "data",
    sized(
        quick=[turned()],
        thorough=[
            turned(),
            *(as_file(red_above_blue(mode)) for mode in ("RGB", "RGBA", "P")),
            as_file(red_above_blue(), dpi=(600, 600)),
            as_file(red_above_blue(), "JPEG", progressive=True),
            as_file(red_above_blue("CMYK"), "JPEG"),
        ],
    ),
    ids=len,
)
def test_a_picture_prints_upright_and_as_large_as_on_a_page(data):
    pictures = {"a.png": read_picture(data)}
    paper, *_ = printed(members({"answer": "1"}, statement="![a](a.png)", pictures=pictures))
    page = pages_as_images(paper)[0]
    column = [page.getpixel((45, y)) for y in range(page.height)]
    colours = "".join("r" if r - b > 80 else "b" if b - r > 80 else "" for r, _, b in column)
    assert re.fullmatch("r{36,39}b{36,39}", colours)


@pytest.mark.parametrize("source", sized(quick=["&#x4e2d;"], thorough=["中", "&#x4e2d;", "$中$"]))
def test_a_letter_that_no_font_has_is_refused_and_not_dropped(source, monkeypatch):
    without = typesetting.Fonts
    monkeypatch.setattr(typesetting, "Fonts", lambda folders=(), system=False: without(folders))
    exam = exam_of({"question": members({"answer": "1", "ask": source})}, count=1)
    with pytest.raises(BadInput, match="No font has “中”"):
        Press.of(exam, [])


LATEX = r"""
    { } {x} {} ^ _ x 12 ' ( ) | & \\ \left( \right) \right. + - , é \frac \sqrt [ ] \sum \max
    \hat \vec \overline \underbrace \binom \boxed \mathbb \text{a} \big \limits \quad \overset
    \phantom \begin{cases} \end{cases} \begin{aligned} \end{aligned} \begin{pmatrix} \end{pmatrix}
"""


def test_any_formula_that_is_accepted_can_be_printed():
    rng, accepted = random.Random(1), []
    while len(accepted) < sized(quick=60, thorough=1_200):
        source = f"$${' '.join(rng.choices(LATEX.split(), k=rng.randint(1, 7)))}$$"
        try:
            text.require_sound(source)
        except BadInput:
            continue
        accepted.append(source)
    for start in range(0, len(accepted), 200):
        statement = "\n\n".join([*accepted[start : start + 200], "The end."])
        assert_says(worksheet(drawn(members({"answer": "1"}, statement=statement))), "The end.")


@pytest.mark.thorough
def test_what_prints_is_loaded_only_when_it_is_used():
    heavy = {"typst", "pypdfium2", "PIL", "markdown_it", "latex2mathml"}
    imports = "webapp.commands.exam, webapp.commands.grades, webapp.problems.own_questions.text"
    script = f"import sys, {imports}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert not heavy & {*loaded.decode().split()}
