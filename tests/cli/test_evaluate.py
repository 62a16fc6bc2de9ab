import csv
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from ai.chance import derive_seed
from ai.intervals import wilson
from game.core.session import Round
from game.lab.entrants import class_names
from game.lab.evaluation import Cell
from game.lab.evaluators import EVALUATORS
from game.lab.ranking import Lead, ranking
from game.lab.verdict import _blind_is_as_good, advice, verdict
from game.storage.folders import shipped
from tests.faults.process import ROOT, SAMPLES


@pytest.fixture
def evaluate(cli, tmp_path):
    def run(mode, *flags):
        result = cli("evaluate", mode, *flags, "--out", tmp_path / "out", "--json")
        assert result.code == 0, result.err
        return result.json()

    return run


def edited(tmp_path, mode, *changes):
    """A sample scenario, with changes that need no new model unless they say so."""
    text = (SAMPLES / f"scenario-1-{mode}.yaml").read_text("utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    (path := tmp_path / "edited.yaml").write_text(text, "utf-8")
    return "--scenario", path, "--models", SAMPLES


def cell(agent, won, build=0, extra_score=0):
    won = np.array(won, dtype=bool)
    return Cell(
        agent, "bot", build, [Round("bot", won, 100.0 * won + extra_score, np.ones(len(won)))]
    )


@pytest.mark.parametrize(("wins", "count"), [(0, 10), (7, 20), (500, 500)])
def test_the_interval_is_wilsons(wins, count):
    expected = stats.binomtest(wins, count).proportion_ci(method="wilson")
    assert wilson(wins / count, count) == pytest.approx(tuple(expected))


def test_a_cell_is_what_watch_gives_for_its_seeds(evaluate, cli, tmp_path):
    flags = ("--agent", "implant-tap", "--bot", "melee,ranged", "--rounds", 2, "--series", 6)
    flags += ("--difficulty", "hard", "--set", "tap_decay=0.6")
    (found,) = evaluate("boss", *flags)["cells"]
    first = derive_seed("experiment", 1) % 10**12
    watched = cli("watch", "boss", *flags, "--seed", first, "--json").json()["series"]
    fights = [fight for series in watched for fight in series["rounds"]]
    assert (found["bot"], found["build"], found["fights"]) == ("melee,ranged", 0, 12)
    assert found["win_rate"] == pytest.approx(np.mean([fight["won"] for fight in fights]))
    assert found["score"] == pytest.approx(np.mean([fight["score"] for fight in fights]))
    assert (tmp_path / "out" / "evaluate-boss.png").read_bytes().startswith(b"\x89PNG")


def test_an_agent_is_not_told_apart_from_itself(evaluate):
    found = evaluate("duel", *["--agent", "cdms"] * 2, "--bot", "melee", "--series", 10)
    assert [each["agent"] for each in found["cells"]] == ["cdms", "cdms (2)"]
    assert "+0.0 ±" in found["verdict"] and "could be luck" in found["verdict"]


def test_three_agreeing_fights_are_not_a_finding():
    lead = Lead.of([cell("a", [1, 0, 1]), cell("b", [0, 0, 1])], "a", "b")
    assert lead.wins.mean == pytest.approx(100 / 3) and not lead.is_clear


def test_a_gain_is_real_only_if_every_build_shows_it():
    evaluator, half = EVALUATORS["boss"], [1, 0] * 100
    first = [cell("implant-plus", [1] * 200), cell("implant-blind", half)]
    assert "earns +50.0 ± 7.0 points of wins" in verdict(first, evaluator)
    assert "a real gain" in verdict(first, evaluator)
    second = [cell("implant-plus", half, build=1), cell("implant-blind", half, build=1)]
    assert "a real gain" not in verdict(first + second, evaluator)


@pytest.mark.parametrize(
    ("mode", "wins", "extra_score", "expected"),
    [
        ("duel", 950, 300, "the gain shows in the score and hardly in the wins. Stronger bots"),
        ("boss", 950, 300, "the gain shows in the score and hardly in the wins. Stronger foes"),
        ("duel", 950, 0, "one way of playing suits all"),
        ("duel", 950, -300, "one way of playing suits all"),
        ("duel", 600, 300, "one way of playing suits all"),
    ],
)
def test_a_better_score_is_the_gain_only_where_both_nearly_always_win(
    mode, wins, extra_score, expected
):
    evaluator, won = EVALUATORS[mode], np.arange(1000) < wins
    cells = [cell(evaluator.adaptive, won, extra_score=extra_score), cell(evaluator.blind, won)]
    (sentence,) = _blind_is_as_good(cells, evaluator)
    assert expected in sentence


def test_the_advice_follows_what_was_measured(evaluate, tmp_path):
    flags = ("--agent", "implant-tap", "--series", 30, "--difficulty", "easy")
    weak = ("easy: {health: 78%, damage: 70%}", "easy: {health: 20%, damage: 10%}")
    advised = " ".join(evaluate("boss", *flags, *edited(tmp_path, "boss", weak))["advice"])
    assert "too easy" in advised and "only ever uses fireball wins 100%" in advised
    assert "too easy" not in " ".join(evaluate("boss", *flags[:4])["advice"])


def test_it_needs_none_of_the_lab_extra(tmp_path):
    program = (
        "import sys; sys.modules.update(matplotlib=None, scipy=None, gymnasium=None)\n"
        "from game.cli import evaluate; from game.modes import MODES\n"
        "[evaluate.EVALUATORS[mode] for mode in MODES]"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0


def test_the_ranking_is_by_wins_then_score_then_name():
    half = [1, 0] * 10
    cells = [cell("d", half), cell("c", half), cell("e", half, extra_score=1), cell("z", [1] * 20)]
    for given in cells, cells[::-1]:
        found = [(each.agent, each.beats) for each in ranking(given)]
        assert found == [("z", ["e", "c", "d"]), ("e", []), ("c", []), ("d", [])]


def test_a_small_lead_beats_only_an_agent_that_won_on_the_same_seeds():
    seeds = np.arange(200)
    cells = [cell("a", seeds < 110), cell("alike", seeds < 100), cell("unlike", seeds >= 100)]
    assert ranking(cells)[0].beats == ["alike"]


def test_playing_the_same_seeds_again_does_not_narrow_the_interval():
    (standing,) = ranking([cell("a", np.arange(20) < 7, build) for build in range(5)])
    expected = stats.binomtest(7, 20).proportion_ci(method="wilson")
    assert standing.interval == pytest.approx(tuple(expected))


def test_the_verdict_and_the_advice_stay_short_with_thirty_agents():
    wins = {"first": 50} | {f"low-{n}": 20 for n in range(20)} | {f"top-{n}": 70 for n in range(9)}
    cells = [
        cell(name, np.arange(100) < count + 30 * build, build)
        for name, count in wins.items()
        for build in (0, 1)
    ]
    assert verdict(cells, EVALUATORS["boss"]) == (
        "first wins 65%. Of the other 29 agents, first is clearly ahead of 20 and clearly behind 9."
    )
    assert len(advice(cells, EVALUATORS["boss"])) == 5


@pytest.mark.parametrize(
    ("specs", "names"),
    [
        (["x/a.py:A", "x/a.py:B", "y/b.py:A"], ["a.py:A", "a.py:B", "b.py:A"]),
        (["c/x/a.py:A", "c/y/a.py:B", "c/z/b.py"], ["x/a.py:A", "y/a.py:B", "z/b.py"]),
        (["c/x/src/a.py:A", "./c/y/src/a.py:A"], ["x/src/a.py:A", "y/src/a.py:A"]),
    ],
)
def test_files_of_one_name_are_told_apart_by_their_folders(specs, names):
    assert list(class_names(specs).values()) == names


LUCKY = """
import os, random, sys
class A:
    fights = 0
    def act(self, view):
        return random.choice(view.legal)
"""
# With two series, two rounds and two bots, the cells make four instances, and the probes the rest.
COUNTED = LUCKY + "    made = 0\n    def __init__(self): A.made += 1; assert A.made <= {}, 'late'\n"
FAULTY = {
    "probes": (COUNTED.format(4), "AssertionError: late"),
    "second-bot": (COUNTED.format(2), "With the bot ranged"),
    "second-round": (
        LUCKY + "    def begin(self, game): self.fights += 1; 1 / (2 - self.fights)",
        "line 7, in begin",
    ),
    "syntax": ("class A(:", "SyntaxError"),
    "import": ("import no_such_thing", "line 1, in <module>"),
    "no-file": (None, "cannot be read"),
    "no-class": ("", "unknown class 'A'"),
    "mode": (LUCKY + "    mode = 'chess'", "so it cannot play"),
    "init": (LUCKY + "    def __init__(self): 1 / 0", "line 7, in __init__"),
    "act": (LUCKY + "    def act(self, view): raise BaseException", "line 7, in act"),
    "observe": (LUCKY + "    def observe(self, outcome): 1 / 0", "line 7, in observe"),
    "exit": (LUCKY + "    def act(self, view): sys.exit(0)", "SystemExit: 0"),
    "illegal": (LUCKY + "    def act(self, view): return 'dance'", "A.act returned 'dance'"),
}
FIGHTS = {
    "boss": ["boss"],
    "duel": ["duel"],
    "board": ["boss", "--scenario", shipped("data", "scenarios", "quay.yaml")],
}
SHEET = Path("results", "evaluate-duel.csv")


@pytest.fixture
def team(tmp_path, monkeypatch):
    """Writes a folder in the working one, and gives its flag."""
    monkeypatch.chdir(tmp_path)

    def write(folder, source=LUCKY, **modules):
        Path(folder).mkdir()
        for name, text in ({"agent": source} | modules).items():
            if text is not None:
                Path(folder, f"{name}.py").write_text(text, "utf-8")
        return f"--agent={folder}/agent.py:A"

    return write


@pytest.fixture
def league(cli):
    def run(*flags, fight=("duel",), series=2):
        return cli("evaluate", *fight, "--bot", "melee", "--series", series, *flags)

    return run


def rows():
    with SHEET.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("mode", FIGHTS)
def test_faults_of_every_kind_leave_the_others_results_as_they_were(league, team, mode):
    faulty = [team(name, source) for name, (source, _) in FAULTY.items()]
    flags = (team("team-a"), team("team-b"), "--bot", "ranged", "--rounds", 2, "--json")
    alone, together = (league(*more, *flags, fight=FIGHTS[mode]) for more in ([], faulty))
    assert (alone.code, together.code) == (0, 2)
    assert together.json() | {"faults": []} == alone.json()
    faults = together.json()["faults"]
    assert [each["agent"] for each in faults] == [f"{name}/agent.py:A" for name in FAULTY]
    for fault, (_, expected) in zip(faults, FAULTY.values(), strict=True):
        assert expected in fault["message"] and fault["message"] in together.err
        assert len(fault["message"]) < 500


def test_when_every_agent_is_faulty_each_is_still_reported(league, team):
    flags = [team(name, FAULTY[name][0]) for name in ("syntax", "exit")]
    for given in flags[:1], flags:
        result = league(*given, "--json")
        found = result.json()
        assert (result.code, found["cells"], found["ranking"]) == (2, [], [])
        assert len(found["faults"]) == len(given)
    assert [(row["rank"], row["fault"]) for row in rows()][1] == ("", "SystemExit: 0")
    assert league(*flags).out == "No agent played without a fault.\n"


def test_a_misspelt_agent_stops_it_before_any_file_is_run(league, team):
    result = league(team("team-a", "open('ran', 'w').close()"), "--agent", "cdsm")
    assert (result.code, result.out, Path("ran").exists()) == (2, "", False)
    assert "did you mean 'cdms'" in result.err


@pytest.mark.parametrize("kind", ["syntax", "act", "illegal"])
def test_a_faulty_bot_stops_it_and_no_agent_is_blamed(league, team, kind):
    bot = team("bot", FAULTY[kind][0]).replace("--agent", "--bot")
    result = league(team("team-a"), "--agent", "cdms", bot)
    assert (result.code, result.out, SHEET.exists()) == (2, "", False)
    assert "team-a" not in result.err.partition("error:")[2]


@pytest.mark.parametrize(
    "opening",
    [
        "",
        "import helper",
        "import os, sys; sys.path.insert(0, os.path.dirname(__file__)); import helper",
        "import os; os.chdir(os.path.dirname(__file__))",
    ],
)
def test_each_file_imports_the_helper_beside_it(league, team, opening):
    source = f"""{opening}
class A:
    def act(self, view):
        import helper
        assert helper.TEAM in __file__
        return view.legal[0]
"""
    flags = [team(name, source, helper=f"TEAM = {name!r}") for name in ("team-a", "team-b", "bot")]
    without = team("team-c", source)
    found = league(*flags[:2], without, flags[2].replace("--agent", "--bot"), "--json").json()
    assert len(found["ranking"]) == len(rows()) - 1 == 2
    assert "No module named 'helper'" in found["faults"][0]["message"]


def test_an_agent_that_changes_what_it_is_given_changes_nobody_elses_results(league, team):
    meddler = team(
        "meddler",
        LUCKY + "    random.seed(5)\n"
        "    def begin(self, game):\n"
        "        game.model.rates[...] = 0\n"
        "        game.model.policies.clear()\n"
        "        game.scenario.actions.clear()\n",
    )
    drawn = LUCKY + "    n = random.getrandbits(30)\n"
    drawn += "    def act(self, view): return view.legal[self.n // view.turn % len(view.legal)]"
    flags = ("--agent", "cdms-plus", team("team-a", drawn), "--json")
    alone, together = (league(*more, *flags).json()["cells"] for more in ([], [meddler]))
    assert [each["score"] for each in together[-2:]] == [each["score"] for each in alone]


@pytest.mark.parametrize(
    "line", ["sys.stdout = io.TextIOWrapper(sys.stdout.buffer)", "sys.stderr = io.StringIO()"]
)
def test_an_agent_that_replaces_a_stream_silences_no_report(league, team, line):
    result = league(team("team-a", f"import io, sys; {line}{LUCKY}"), team("team-b", "1 / 0"))
    assert "team-a/agent.py:A wins" in result.out and "ZeroDivisionError" in result.err


def test_the_table_and_the_csv_give_the_ranking_with_names_as_text(league, team):
    folders = ["=cmd", "+x", "-1", "@a", "a,'b'", "Zoë", "$x^$"]
    flags = [*map(team, folders), "--agent", "cdms-plus"]
    ranked = league(*flags, "--json", series=20).json()["ranking"]
    assert (ranked[0]["agent"], len(ranked[0]["beats"])) == ("cdms-plus", 7)
    assert SHEET.read_bytes().startswith(b"\xef\xbb\xbf")
    for rank, (row, each) in enumerate(zip(rows(), ranked, strict=True), 1):
        assert row["agent"] == "'" * (each["agent"][0] in "=+-@") + each["agent"]
        figures = [float(row[key]) for key in ("rank", "win_rate", "low", "high")]
        assert figures == pytest.approx([rank, each["win_rate"], *each["interval"]], abs=1e-6)
    assert "; '=cmd/agent.py:A; " in rows()[0]["beats"]
    first = league(*flags, series=20).out.split("\n\n")[1].splitlines()[1]
    assert first.startswith("1     cdms-plus") and first.endswith("  2 to 8")
    assert SHEET.with_suffix(".png").read_bytes().startswith(b"\x89PNG")


def test_a_name_with_quotes_and_a_line_break_is_one_cell(league, team):
    league('--agent=a,"b"\n=c.py:A')
    assert [row["agent"] for row in rows()] == ['a,"b" =c.py:A']


def test_the_csv_needs_no_matplotlib_and_replaces_only_its_own_kind(league, team, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    flag = team("team-a")
    assert [league(flag).code for _ in range(2)] == [0, 0]
    assert list(SHEET.parent.iterdir()) == [SHEET]
    SHEET.write_bytes(marked := SHEET.read_bytes().replace(b"fault", b"fault,mark"))
    for out, cause in ("results", "is not replaced"), (SHEET, "cannot be written"):
        result = league(flag, "--out", out)
        assert (result.code, cause in result.err, "Playing" in result.err) == (2, True, False)
    assert SHEET.read_bytes() == marked


def test_the_sheet_keeps_every_line_of_an_error_and_none_of_its_traceback(league, team):
    source = "class A:\n    def act(self, view):\n        raise ValueError('bad shape\\nsee above')"
    league(team("wordy", source))
    assert re.fullmatch(r"ValueError: bad shape.+see above", rows()[0]["fault"])
