import json
import socket
import subprocess
import sys
import urllib.request

import pytest
from click.testing import CliRunner

from tests.server import serving
from tests.support import CASES
from webapp.cli import COMMANDS, main
from webapp.problems.registry import EXERCISES

PROBLEM = CASES["recap-1"] | {"answers": {"idf/argument": "0,405", "nothing": "é"}}


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, arguments, input=stdin)


def lines(result):
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_list_gives_each_id_first():
    ids = [line.split()[0] for line in run("list").stdout.splitlines()]
    assert ids == [*EXERCISES]
    assert {*ids} >= {
        *("tfidf", "knn", "evaluation", "id3", "text-features", "recap-sheet"),
        *("multinomial-nb", "bernoulli-nb", "bayes-sheet", "heaps", "bag-of-words"),
        *("event-models", "chi-square", "one-of"),
    }


def test_generate_counts_up_from_the_seed():
    three = lines(run("generate", "id3", "--seed", "5", "--count", "3"))
    assert three[2] == lines(run("generate", "id3", "--seed", "7"))[0] != three[0]


def test_a_generated_problem_states_every_convention():
    settings = ["log_base=2", "query_norm=False", 'stop_words=["The", "a"]']
    (problem,) = lines(
        run("generate", "tfidf", "--classic", *[f"--convention={s}" for s in settings])
    )
    assert problem["conventions"] == {
        **{"stemmer": "english", "stop_words": ["the", "a"], "log_base": 2},
        **{"tf": "raw", "idf": "plain", "query_norm": False},
    }


def test_generate_solve_and_check_work_as_a_pipe():
    generated = run("generate", "knn", "--seed", "1", "--count", "2")
    solved = lines(run("solve", "-", "--json", stdin=generated.stdout))
    assert "norm/D1" in solved[0]["cells"].keys() - solved[0]["answers"].keys()
    answered = [
        p | {"answers": s["answers"]} for p, s in zip(lines(generated), solved, strict=True)
    ]
    checked = lines(run("check", "-", "--json", stdin="\n".join(map(json.dumps, answered))))
    assert [result["score"] for result in checked] == [1, 1]


def test_solve_and_check_print_for_a_person():
    assert "D2 > D1 > D3" in run("solve", "-", stdin=json.dumps(PROBLEM)).stdout
    result = run("check", "-", stdin=json.dumps(PROBLEM))
    assert result.exit_code == 0
    assert "[wrong-log-base]" in result.stdout
    assert "No cell has this key" in result.stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    problem = PROBLEM | {
        "given": {"documents": {"D1": "café crème", "D2": "thé"}, "queries": {"Q": "thé"}}
    }
    text = json.dumps(problem, indent=2, ensure_ascii=False)
    (tmp_path / "p.json").write_bytes(f"\n{text}\n\n".replace("\n", "\r\n").encode(encoding))
    assert lines(run("solve", str(tmp_path / "p.json"), "--json")) == lines(
        run("solve", "-", "--json", stdin=json.dumps(problem))
    )


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        ("generate lsi", None, "exercise: “lsi”"),
        ("generate id3 --level hard", None, "level: “hard”"),
        ("generate id3 --seed x", None, "seed: “x”"),
        ("generate id3 --seed -1", None, "seed: “-1”"),
        ("generate id3 --count 0", None, "--count"),
        ("generate id3 --convention exhausted", None, "NAME=VALUE"),
        ("generate id3 --convention exhausted=x", None, "conventions.exhausted"),
        ("solve no-such-file", None, "no-such-file"),
        ("solve -", "", "no JSON"),
        ("solve -", "[1]", "line 1: the problem: must be a JSON object"),
        ("check -", json.dumps(PROBLEM) + "\n\n{}", "line 3: exercise: is missing"),
        ("check -", json.dumps(PROBLEM) + "\n{", "line 2, column 2: not valid JSON"),
        ("check -", b"\x81\x00\xff" * 99, "not text"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_bad_input_exits_2_with_the_place_and_the_cause(arguments, stdin, message):
    result = run(*arguments.split(), stdin=stdin)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.thorough
def test_serve_answers_and_prints_its_address(capfd):
    with serving("-m", "webapp", "serve", "--workers", "2", "--port") as port:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://127.0.0.1:{port}/healthz") as response:
            assert response.headers["server"] == "granian"
    assert f"http://127.0.0.1:{port}/" in capfd.readouterr().out


def test_serve_refuses_a_port_that_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", str(taken.getsockname()[1]))
    assert result.exit_code == 2
    assert "cannot listen" in result.stderr


def test_help_loads_nothing_but_click_and_every_command_has_its_own():
    code = "import sys, webapp.cli as c; c.main(['--help'], standalone_mode=False)\n"
    code += "print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name for name in loaded if name.startswith("webapp")} == {"webapp", "webapp.cli"}
    for name in COMMANDS:
        assert name in loaded and f" {name} [OPTIONS]" in run(name, "--help").stdout
