import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import Field

from game.modes import BOSS
from game.storage.errors import InputError
from game.storage.folders import shipped
from game.storage.schema import Amount, File, Name, Title, validate
from game.storage.yaml_text import read_document

BOSS_TEXT = shipped("data", "boss.yaml").read_text(encoding="utf-8")


class Sample(File):
    name: Title = "x"
    weights: dict[Name, Amount] = Field(default_factory=dict)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("yaml") / "sample.yaml"


def read(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return validate(read_document(path), Sample)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\t\n"])
def test_any_way_of_saving_reads_the_same(path, encoding, ending):
    text = ending.join(["name: Zoë", "weights:", "  Slash: 2", ""])
    assert read(path, text.encode(encoding)) == Sample(name="Zoë", weights={"slash": 2})


def test_an_old_mac_file_reads_the_same(path):
    assert read(path, "version: 1\rname: Zoë\r".encode("mac_roman")).name == "Zoë"


@pytest.mark.parametrize(("comment", "encoding"), [("ボス。", "shift_jis"), ("Ťažký", "cp1250")])
def test_a_comment_in_another_encoding_does_no_harm(path, comment, encoding):
    assert read(path, f"# {comment}\nname: a".encode(encoding)).name == "a"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r'"Two\nlines"', "Two lines"),
        ("|\n  Two\n\n  lines\n\nversion: 1", "Two lines"),
        (r'"a\r\nb\tc\Ld"', "a b c d"),
        (r'"\e[2J\0\u202e"', "\ufffd[2J\ufffd\ufffd"),
        (r'"\n"', " "),
        (r'"\ud83d\ude00"', "\N{GRINNING FACE}"),
        (r'"姫\u3000子\u200d"', "姫\u3000子\u200d"),
    ],
)
def test_a_title_is_one_line_of_plain_text(path, typed, meant):
    assert read(path, f"name: {typed}").name == meant


def test_a_name_holds_no_control_character(path):
    assert read(path, r'weights: {"a\nb\e": 1}').weights == {"a_b\ufffd": 1}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("1e-3", 0.001), (".5", 0.5), ("010", 10), ('"12"', 12), ("30%", 0.3), ("0,5", 0.5)],
)
def test_numbers_mean_what_was_typed(path, typed, meant):
    assert read(path, f"weights:\n  a: {typed}").weights == {"a": meant}


def test_text_stays_text_and_merges_work(path):
    sample = read(path, "name: no\nweights:\n  <<: &base {a: 1, b: 2}\n  b: 3")
    assert (sample.name, sample.weights) == ("no", {"a": 1, "b": 3})


ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12)
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: the file is empty"),
        ("name: a\nName: b", "line 2: 'name' is given twice, here and on line 1"),
        ("name: a\nwieghts: {}", "line 2: .*did you mean 'weights'"),
        ("weights:\n\ta: 1", "line 2: .*tab"),
        ("weights:\n  a: 1,000", "line 2: .*comma"),
        ("weights: {a: 0,5}", "line 1: .*comma"),
        ("weights: {a:1}", "line 1: put a space after the colon"),
        ("weights:\n  a: 1:30", "line 2: weights.a: expected a number"),
        ("weights:\n  a: .nan", "line 2: weights.a: expected a number"),
        ("weights:\n  a: -1", "line 2: weights.a: must be at least 0"),
        ("version: 2\nnovelty: 1", "line 1: .*newer"),
        ("name: " + "[" * 5000, "line 1: past the limit"),
        ("name: " + "[" * 21 + "]" * 21, "line 1: past the limit"),
        ("name: [" + "a, " * 80_000 + "]", "line 1: past the limit"),
        ("name: a".encode("utf-16")[:-1], "line 1: this is not text"),
        ("name: &loop [*loop]", "line 1: past the limit"),
        (ALIAS_BOMB, r"line \d+: past the limit"),
    ],
    ids=range(17),
)
def test_a_mistake_gets_its_file_line_and_cause(path, text, message):
    with pytest.raises(InputError, match=f"sample.yaml, {message}"):
        read(path, text)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (".....P.A.....", ".....P.A....", "row 7 has 12 tiles"),
        (".....P.A.....", "#....P.A....#", "row 7 has '#'"),
        (".....P.A.....", ".......A.....", "exactly one P"),
        (".....P.A.....", "OOOOOOOOOOOOO\n  .....P.A.....", "cannot be reached"),
        ("status: brittle", "status: britle", "did you mean 'brittle'"),
        ("mode: boss", "mode: duel", "expected 'boss'"),
    ],
)
def test_a_scenario_that_cannot_be_played_is_refused(path, old, new, message):
    path.write_text(BOSS_TEXT.replace(old, new), encoding="utf-8")
    with pytest.raises(InputError, match=message):
        BOSS.scenario(path)


def test_the_fingerprint_follows_the_mechanics_and_nothing_else(path):
    def fingerprint(text):
        path.write_bytes(text.encode())
        return BOSS.fingerprints(BOSS.scenario(path))[0]

    cosmetic = BOSS_TEXT.replace("Cog", "Bolt").replace("\n", "\r\n") + "# A comment"
    assert fingerprint(cosmetic) == fingerprint(BOSS_TEXT)
    assert fingerprint(BOSS_TEXT.replace("dash: 2", "dash: 3")) != fingerprint(BOSS_TEXT)


@given(
    st.integers(0, len(BOSS_TEXT)), st.integers(0, 30), st.text(":-[]{},&*#\n\t 0a\0é", max_size=5)
)
def test_a_mangled_scenario_is_read_or_refused_but_never_crashes(path, start, length, junk):
    path.write_bytes((BOSS_TEXT[:start] + junk + BOSS_TEXT[start + length :]).encode())
    try:
        outcome = BOSS.scenario(path).mode
    except InputError as error:
        outcome = str(error)
    assert outcome == "boss" or outcome.startswith(f"{path}, line ")
