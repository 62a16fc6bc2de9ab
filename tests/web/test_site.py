"""What `web` writes."""

import json
import subprocess
import sys
import zipfile

import pytest

from game.web.runtime import OFFICIAL, VERSION

CORE = {"pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"}
# As in the official lock file, a name may be spelled in two ways.
DEPENDS = {"pygame-ce": [], "numpy": [], "pyyaml": [], "pydantic": ["pydantic_core"]}
DEPENDS |= {"pydantic-core": [], "pillow": [], "scipy": ["numpy"]}


def runtime_in(folder, depends=DEPENDS, version=VERSION, file_name="{}.whl"):
    folder.mkdir()
    packages = {n: {"file_name": file_name.format(n), "depends": d} for n, d in depends.items()}
    (folder / "pyodide-lock.json").write_text(json.dumps({"packages": packages}))
    for name in [*CORE, *(f"{name}.whl" for name in depends)]:
        (folder / name).write_text(f'version="{version}"')
    return folder


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_the_page_may_reach_only_its_own_site_and_the_pinned_release(cli, tmp_path):
    assert cli("web", "--out", tmp_path / "site").code == 0
    page = (tmp_path / "site" / "index.html").read_text()
    assert f"connect-src 'self' {OFFICIAL};" in page
    assert f'data-runtime="{OFFICIAL}"' in page
    assert "default-src 'none'" in page


def test_the_archives_alone_play_a_fight_and_only_the_second_holds_models(cli, tmp_path):
    cli("web", "--out", tmp_path)
    for name in "game", "models":
        with zipfile.ZipFile(tmp_path / "arena" / f"{name}.zip") as archive:
            assert {each.endswith(".npz") for each in archive.namelist()} == {name == "models"}
            archive.extractall(tmp_path / "unpacked")
    program = (
        "import sys; sys.modules.update(numba=None, PIL=None)\n"
        "import game.cli.link, fontpkg, ftfy, wcwidth, filelock, platformdirs, tqdm\n"
        "for each in game, fontpkg, ftfy, wcwidth, filelock, platformdirs, tqdm:\n"
        "    assert 'unpacked' in each.__file__, each\n"
        "from game.cli.main import main; main(['watch', 'boss', '--json'])"
    )
    played = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path / "unpacked")
    assert json.loads(played) == cli("watch", "boss", "--json").json()


def test_a_site_takes_only_what_it_needs_of_a_runtime_and_names_no_other_host(cli, tmp_path):
    result = cli("web", "--out", tmp_path / "site", "--runtime", runtime_in(tmp_path / "full"))
    assert (result.code, result.err) == (0, "")
    wheels = {f"{name}.whl" for name in DEPENDS.keys() - {"scipy"}}
    copied = {path.name for path in (tmp_path / "site/arena/pyodide").iterdir()}
    assert copied == CORE | wheels | {"pyodide-lock.json"}
    assert "https:" not in (tmp_path / "site" / "index.html").read_text()


def test_writing_it_again_gives_the_same_bytes_and_leaves_other_files(cli, tmp_path):
    (site := tmp_path / "site").mkdir()
    (site / "CNAME").write_text("mine")
    cli("web", "--out", site)
    first = contents(site)
    assert cli("web", "--out", site).code == 0
    assert contents(site) == first
    assert (site / "CNAME").read_text() == "mine"


@pytest.mark.parametrize("name", ["index.html", "arena/page.js", "arena"])
def test_it_replaces_nothing_that_it_did_not_write(cli, tmp_path, name):
    (mine := tmp_path / "site" / name).parent.mkdir(parents=True)
    mine.write_text("<!doctype html>\nmine")
    before, result = contents(tmp_path / "site"), cli("web", "--out", tmp_path / "site")
    assert (result.code, contents(tmp_path / "site")) == (2, before)
    assert name.split("/")[0] in result.err


@pytest.mark.parametrize(
    ("made", "harm", "words"),
    [
        ({}, lambda folder: (folder / "pyodide.asm.wasm").unlink(), "asm.wasm: no such file"),
        ({}, lambda folder: (folder / "pydantic-core.whl").unlink(), "core.whl: no such file"),
        ({}, lambda folder: (folder / "pyodide-lock.json").write_text("{"), "is damaged"),
        ({"depends": {"numpy": [], "pydantic": [], "pyyaml": []}}, id, "does not list pygame-ce"),
        ({"file_name": "../{}.whl"}, id, "is damaged"),
    ],
)
def test_a_runtime_that_is_not_whole_is_refused_first(cli, tmp_path, made, harm, words):
    harm(runtime := runtime_in(tmp_path / "full", **made))
    result = cli("web", "--out", tmp_path / "site", "--runtime", runtime)
    assert (result.code, words in result.err) == (2, True), result.err
    assert not (tmp_path / "site").exists()


def test_another_release_of_pyodide_is_warned_of(cli, tmp_path):
    runtime = runtime_in(tmp_path / "full", version="0.1.0")
    assert f"is not Pyodide {VERSION}" in cli("web", "--out", tmp_path, "--runtime", runtime).err
