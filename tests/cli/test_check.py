import pytest

from game.storage.folders import shipped

FILES = list(shipped("data").rglob("*.yaml"))
KINDS = {
    "tour": "tour",
    **dict.fromkeys(("expedition", "long-night"), "expedition"),
    **dict.fromkeys(("relics", "long-night-relics"), "equipment"),
}


@pytest.mark.parametrize("path", sorted(FILES), ids=lambda p: p.stem)
def test_what_check_understood_reads_back_the_same(cli, path, tmp_path):
    scenario = path.parent.with_suffix(".yaml")  # A scenario's own bots are in a folder beside it.
    if path.parent.name == "short-duel":
        scenario = shipped("data", "scenarios", "short-duel.yaml")
    flags = ("--scenario", scenario) if scenario.exists() else ()
    result = cli("check", path, *flags, "--json")
    understood = result.json()
    assert not result.err
    kind = (
        "scenario" if path.parent.name in ("data", "scenarios", "encounters", "lessons") else "bot"
    )
    assert understood["kind"] == KINDS.get(path.stem, kind)
    _headline, printed = cli("check", path, *flags).out.split("\n", 1)
    (tmp_path / "again.yaml").write_text(printed, "utf-8")
    assert cli("check", tmp_path / "again.yaml", *flags, "--json").json() == understood


def test_a_file_with_no_mode_is_refused(cli, tmp_path):
    (tmp_path / "bot.yaml").write_text("name: a\nweights: {slash: 1}")
    result = cli("check", tmp_path / "bot.yaml")
    assert (result.code, "choose from: boss, duel" in result.err) == (2, True)
