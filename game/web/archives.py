"""The game as it is installed here, packed for the page to unpack."""

import io
import zipfile
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path

import ai
import game
from game.storage.folders import shipped

# The dependencies that are plain Python, and so are taken from this installation, with their
# licences. wcwidth is ftfy's, and fontpkg the typeface's.
_LIBRARIES = (
    *("platformdirs", "filelock", "tqdm", "ftfy", "wcwidth"),
    *("fontpkg", "fontpkg-chakra-petch"),
)
_COMPILED = (".pyc", ".so", ".pyd")
_OF_THIS_INSTALLATION = ("RECORD", "INSTALLER", "REQUESTED", "direct_url.json")
_BUNDLED = "game/bundled"  # Where a wheel keeps assets/ and data/.


def game_archive() -> bytes:
    """All but the models."""
    files = dict(_library_files())
    for package in ai, game:
        files |= _files_in(Path(package.__path__[0]), package.__name__, "**/*.py")
    for pattern in "*.txt", "sprites/**/*":
        files |= _files_in(shipped("assets"), f"{_BUNDLED}/assets", pattern)
    return _zipped(files | _files_in(shipped("data"), f"{_BUNDLED}/data", "**/*.yaml"))


def models_archive() -> bytes:
    return _zipped(_files_in(shipped("data"), f"{_BUNDLED}/data", "models/*.npz"))


def _files_in(folder: Path, packed_as: str, pattern: str) -> dict[str, Path]:
    found = (path for path in folder.glob(pattern) if path.is_file())
    return {f"{packed_as}/{path.relative_to(folder).as_posix()}": path for path in found}


def _library_files() -> Iterator[tuple[str, Path]]:
    for library in _LIBRARIES:
        for file in metadata.files(library) or ():
            is_script = ".." in file.parts
            if not (is_script or file.suffix in _COMPILED or file.name in _OF_THIS_INSTALLATION):
                yield file.as_posix(), Path(file.locate())


def _zipped(files: Mapping[str, Path]) -> bytes:
    """The same files always give the same bytes, since a `ZipInfo` has a fixed date."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, path in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()
