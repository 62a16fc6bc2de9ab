"""Writes the site: index.html, and a folder with all that it loads."""

import hashlib
import html
import os
from pathlib import Path
from string import Template

from game.storage.atomic import require_same_kind, require_writable, write_atomically
from game.storage.errors import InputError
from game.storage.folders import shipped
from game.web.archives import game_archive, models_archive
from game.web.runtime import OFFICIAL, PACKAGES, runtime_files

_PAGE, _FOLDER = "index.html", "arena"
_OPENING = b"<!doctype html>\n<!-- Written by Adaptive Arena"


def write_site(out: Path, runtime: Path | None = None) -> int:
    """It replaces only a site that it wrote before. Returns the size in bytes."""
    files = {path.name: path.read_bytes() for path in sorted(shipped("assets", "web").glob("*.js"))}
    files |= {"game.zip": game_archive(), "models.zip": models_archive()}
    if runtime:
        files |= {f"pyodide/{name}": content for name, content in runtime_files(runtime).items()}
    page = Template(shipped("assets", "web", _PAGE).read_text(encoding="utf-8")).substitute(
        runtime=html.escape(f"{_FOLDER}/pyodide/" if runtime else OFFICIAL),
        sources="'self'" if runtime else f"'self' {OFFICIAL}",
        packages=" ".join(PACKAGES),
        # In each address, so that a browser cannot mix this site's files with an earlier one's.
        stamp=hashlib.sha256(b"".join(files.values())).hexdigest()[:12],
    )
    require_writable(out)
    require_same_kind(out / _PAGE, _OPENING, "page of this game")
    if os.path.lexists(out / _FOLDER) and not (out / _PAGE).exists():
        raise InputError(f"{out / _FOLDER}: is in the way; give --out another folder")
    write_atomically(out / _PAGE, page.encode())  # First, since it marks the folder as a site.
    for name, content in files.items():
        write_atomically(out / _FOLDER / name, content)
    return len(page) + sum(map(len, files.values()))
