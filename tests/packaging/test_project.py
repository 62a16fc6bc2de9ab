"""What pyproject.toml and the README promise."""

import ast
import re
import sys
import tomllib
from collections import defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
# Modules that come with a distribution of another name. The last two are pinned by their owners.
BROUGHT_BY = {
    "pygame": "pygame-ce",
    "fontpkg": "fontpkg-chakra-petch",
    "PIL": "pillow",
    "yaml": "PyYAML",
    "llvmlite": "numba",
    "pydantic_core": "pydantic",
}


def names(requirements):
    return {re.match(r"[\w-]+", requirement)[0] for requirement in requirements}


def needed_by(path):
    modules = set()
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            modules |= {alias.name.split(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            modules.add(node.module.split(".")[0])
        elif isinstance(node, ast.Call) and ast.unparse(node.func) == "importlib.import_module":
            modules |= {a.value.split(".")[0] for a in node.args if isinstance(a, ast.Constant)}
    return {BROUGHT_BY.get(m, m) for m in modules - sys.stdlib_module_names - {"ai", "game"}}


def test_the_dependencies_are_what_the_code_imports_and_each_extra_serves_one_folder():
    extras, needs = {"game/lab": "lab", "game/envs": "rl"}, defaultdict(set)
    for path in (*ROOT.glob("ai/**/*.py"), *ROOT.glob("game/**/*.py")):
        needs[extras.get("/".join(path.relative_to(ROOT).parts[:2]))] |= needed_by(path)
    assert (everywhere := needs.pop(None)) == names(PROJECT["dependencies"])
    for extra, needed in needs.items():
        assert needed - everywhere == names(PROJECT["optional-dependencies"][extra])


def test_the_readme_links_to_every_page():
    linked = re.findall(r"\]\((docs/[\w-]+\.md)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert set(linked) >= {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")}


def test_no_files_import_each_other_in_a_circle():
    root = Path(__file__).parents[2]
    paths = [path for package in ("ai", "game") for path in (root / package).rglob("*.py")]
    names = {path: ".".join(path.relative_to(root).with_suffix("").parts) for path in paths}
    imports = {}
    for path, name in names.items():
        found = re.findall(r"^ *from (\S+) import (\([^)]*\)|.*)", path.read_text("utf-8"), re.M)
        found = [(resolve_name(module, name.rpartition(".")[0]), each) for module, each in found]
        imports[name] = {module for module, _ in found} | {
            f"{module}.{each}" for module, listed in found for each in re.findall(r"\w+", listed)
        }
    assert "game.core.session" in TopologicalSorter(imports).static_order()  # Or a CycleError.
