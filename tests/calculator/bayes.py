"""The exercises of the Bayes sheet, with add-one smoothing and no stemming."""

import re
from collections import Counter
from math import exp, log, log2, log10, prod

CRITICAL = {0.05: 3.84, 0.01: 6.63, 0.001: 10.83}


def _words(text):
    return re.findall(r"\w+", text.lower())


def _score(paper, key, factors):
    """`factors` are in the order of the words, and a repeated word's is there each time."""
    routes = ("running product", "powers", "log10", "ln", "log2", "by logarithms")
    route = paper.route("score", "in one go", *routes)
    if logarithm := {"log10": log10, "ln": log, "log2": log2}.get(route):
        return paper.write(key, sum(paper.jot(logarithm(x)) for x in factors))
    if route == "running product":
        product = 1
        for factor in factors:
            product = paper.jot_figures(product * factor)
    elif route == "powers":
        product = prod(paper.jot_figures(x**n) for x, n in Counter(factors).items())
    elif route == "by logarithms":
        product = exp(sum(round(log(x), 3 - max(paper.manner.fewer)) for x in factors))
    else:
        product = prod(factors)
    return paper.write(key, product, figures=True)


def _classify(paper, model, prefix=""):
    given = paper.given
    terms = sorted({word for text in given["documents"].values() for word in _words(text)})
    paper.choose("vocabulary", ", ".join(terms))
    classes = sorted(set(given["labels"].values()))
    for c in classes:
        own = [_words(text) for d, text in given["documents"].items() if given["labels"][d] == c]
        prior = paper.ratio(f"prior/{c}", len(own), len(given["documents"]))
        factors_of = model(paper, f"{prefix}p/{{}}/{c}", c, own, terms)
        for test, text in given["tests"].items():
            _score(paper, f"{prefix}score/{test}/{c}", [prior, *factors_of(test, _words(text))])
    for test in given["tests"]:
        scores = {c: float(paper.answers[f"{prefix}score/{test}/{c}"]) for c in classes}
        paper.choose(f"{prefix}class/{test}", max(scores, key=scores.get))


def _multinomial(paper, pattern, c, own, terms):
    counts = {t: paper.count(f"count/{t}/{c}", sum(d.count(t) for d in own)) for t in terms}
    size = paper.count(f"tokens/{c}", sum(counts.values())) + len(terms)
    p = {t: paper.ratio(pattern.format(t), counts[t] + 1, size) for t in terms}
    return lambda test, words: [p[word] for word in words if word in p]


def _bernoulli(paper, pattern, c, own, terms):
    size = len(own) + 2
    counts = {t: paper.count(f"df/{t}/{c}", sum(t in d for d in own)) for t in terms}
    p = {t: paper.ratio(pattern.format(t), counts[t] + 1, size) for t in terms}
    absent = {t: 1 - p[t] for t in terms}
    if paper.route("absence", "1 − p", "from the counts") == "from the counts":
        absent = {t: paper.jot((size - counts[t] - 1) / size) for t in terms}

    def factors(test, words):
        return [p[t] if paper.count(f"x/{t}/{test}", int(t in words)) else absent[t] for t in terms]

    return factors


def multinomial_nb(paper):
    _classify(paper, _multinomial)


def bernoulli_nb(paper):
    _classify(paper, _bernoulli)


def bayes_sheet(paper):
    _classify(paper, _multinomial, "multinomial/")
    _classify(paper, _bernoulli, "bernoulli/")


def bag_of_words(paper):
    bags = {d: Counter(_words(text)) for d, text in paper.given["documents"].items()}
    terms = sorted(set().union(*bags.values()))
    paper.choose("vocabulary", ", ".join(terms))
    for d, bag in bags.items():
        for t in terms:
            paper.count(f"tf/{t}/{d}", bag[t])
        paper.choose(f"present/{d}", ", ".join(bag))
        for e, other in bags.items():
            paper.choose(f"same_multinomial/{d}/{e}", "yes" if bag == other else "no")
            paper.choose(f"same_bernoulli/{d}/{e}", "yes" if {*bag} == {*other} else "no")


def event_models(paper):
    word, texts = paper.given["word"], [*map(_words, paper.given["documents"].values())]
    found = paper.count("occurrences", sum(text.count(word) for text in texts))
    paper.ratio("multinomial", found, paper.count("tokens", sum(map(len, texts))))
    having = paper.count("containing", sum(word in text for text in texts))
    paper.ratio("bernoulli", having, len(texts))


def heaps(paper):
    k, b, n, classes = (paper.given[name] for name in ("k", "b", "tokens", "classes"))
    jot = paper.jot
    match paper.route("size", "in one go", "power written", "by logarithms"):
        case "power written":
            size = k * paper.jot_figures(n**b)
        case "by logarithms":
            size = k * 10 ** jot(b * jot(log10(n)))
        case _:
            size = k * n**b
    size = paper.write("vocabulary_size", size, figures=True)
    parameters = paper.write("parameters", classes * size, figures=True)
    paper.write("ratio", parameters / n, figures=True)
    match paper.route("break-even", "exponent written", "in one go", "by log10", "by ln"):
        case "exponent written":
            meeting = (classes * k) ** jot(1 / (1 - b))
        case "by log10":
            meeting = 10 ** jot(jot(log10(classes * k)) / (1 - b))
        case "by ln":
            meeting = exp(jot(jot(log(classes * k)) / (1 - b)))
        case _:
            meeting = (classes * k) ** (1 / (1 - b))
    paper.write("break_even", meeting, figures=True)


def _expected(paper, row, column, n):
    share = paper.jot_large if paper.manner.figures else lambda x: round(x, 3)
    routes = ("both shares", "joint share", "row's share", "column's share")
    match paper.route("expected", "divided last", *routes):
        case "joint share":
            return n * share(share(row / n) * share(column / n))
        case "both shares":
            return n * share(row / n) * share(column / n)
        case "row's share":
            return share(row / n) * column
        case "column's share":
            return row * share(column / n)
    return row * column / n


def chi_square(paper):
    a, b, c, d = counts = [paper.given[f"n{cell}"] for cell in ("11", "10", "01", "00")]
    n = paper.count("total", sum(counts))
    rows = {"1": paper.count("with_term", a + b), "0": paper.count("without_term", c + d)}
    columns = {"1": paper.count("in_class", a + c), "0": paper.count("not_in_class", b + d)}
    squares = paper.route("term", "in one go", "square written") == "square written"
    terms = []
    for cell, observed in zip(("11", "10", "01", "00"), counts, strict=True):
        e = paper.write(f"e{cell}", _expected(paper, rows[cell[0]], columns[cell[1]], n), digits=2)
        square = paper.jot((observed - e) ** 2) if squares else (observed - e) ** 2
        terms.append(paper.write(f"term{cell}", square / e))
    paper.write("chi2", sum(terms), figures=True)
    above, below = n * (a * d - b * c) ** 2, prod([*rows.values(), *columns.values()])
    if paper.route("shortcut", "in one go", "parts written") == "parts written":
        above, below = paper.jot_large(above), paper.jot_large(below)
    paper.write("chi2_shortcut", above / below, figures=True)
    is_significant = float(paper.answers["chi2"]) > CRITICAL[paper.given.get("level", 0.001)]
    paper.choose("significant", "yes" if is_significant else "no")
