"""`web`: write a static site that plays the game in a browser."""

from dataclasses import dataclass
from pathlib import Path

from game.storage.folders import command_line
from game.web.runtime import OFFICIAL
from game.web.site import write_site


@dataclass(frozen=True)
class Options:
    out: Path
    runtime: Path | None


def run(options: Options) -> None:
    size = write_site(options.out, options.runtime)
    python = "holds its own Pyodide" if options.runtime else f"loads Pyodide from {OFFICIAL}"
    serve = ["python", "-m", "http.server", "--bind", "localhost", "--directory", str(options.out)]
    print(f"{options.out}: a site of {size / 1e6:.1f} MB, which {python}")
    print(f"Put it on any file host. To try it here, run `{command_line(serve)}`,")
    print("and open http://localhost:8000")
