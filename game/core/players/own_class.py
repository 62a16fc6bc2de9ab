"""A class of the user's own, in any mode: loading it, and calling it.

An error in their code becomes an `AgentError` with their own traceback. Whatever it prints goes to
stderr, since stdout may be holding JSON.
"""

import importlib.util
import inspect
import random
import sys
import threading
import traceback
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from game.core.players.script_context import ScriptContext
from game.storage.errors import InputError, unknown
from game.storage.folders import typed_path
from game.storage.reading import read_whole

MOST_SOURCE_BYTES = 10_000_000
# Their code is given the process's stdout and `__main__`, so only one thread may be in it.
_one_at_a_time = threading.RLock()


class AgentError(InputError):
    """A fault in the user's agent. Unlike trouble with a file, it leaves no way to play on."""

    def __init__(self, message: str, module_name: str = "") -> None:
        super().__init__(message)
        self.module_name = module_name  # Says whose fault it is, if both seats hold a class.


@dataclass(frozen=True)
class AgentClass:
    path: Path
    module: ModuleType
    made: type
    name: str  # As it is shown and stored. The folder is left out, so that the file can move.

    @property
    def mode(self) -> str | None:
        mode = getattr(self.made, "mode", None)
        return mode.lower() if isinstance(mode, str) else None

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle it by its file, so that an environment with it can go to another process."""
        return _load, (self.path.absolute(), self.name.rpartition(":")[2], self.module.__name__)

    def instance(self) -> object:
        with _their_code(self.path, self.module):
            return self.made()

    def call(self, instance: object, name: str, *arguments: object) -> Any:
        """The result of the instance's method, or None if it has no such method."""
        with _their_code(self.path, self.module):
            method = getattr(instance, name, None)
            # They are free to keep data under such a name as `memory`.
            return method(*arguments) if callable(method) else None

    def fault(self, method: str, cause: str) -> AgentError:
        """An error at the first line of one of its methods, which may be inherited."""
        code = getattr(inspect.unwrap(getattr(self.made, method, object)), "__code__", None)
        place = f"{code.co_filename}, line {code.co_firstlineno}" if code else self.path
        return AgentError(f"{place}: {self.made.__name__}.{method} {cause}", self.module.__name__)


def names_a_class(spec: str) -> bool:
    """Whether an agent's name is meant as FILE.py:Class."""
    return spec.lower().endswith(".py") or any(sign in spec for sign in ":/\\")


def split_spec(spec: str) -> tuple[Path, str]:
    """The file and the class of FILE.py:Class. The class may be missing.

    It follows the last colon, unless that is the colon of a Windows drive.
    """
    file, colon, name = spec.rpartition(":")
    if not (colon and (name.strip().isidentifier() or not name)):
        file, name = spec, ""
    return typed_path(file), name.strip()


def load_classes(
    agents: Iterable[str | None], players: Iterable[str] = ()
) -> dict[str, AgentClass]:
    """The classes among some agents' and players' names, by those names.

    This runs their files, so only what a user typed or a program passed may come here.
    """
    specs = [spec for spec in agents if spec and names_a_class(spec)]
    specs += [spec for spec in players if split_spec(spec)[0].suffix.lower() == ".py"]
    return {spec: _load(*split_spec(spec)) for spec in dict.fromkeys(specs)}


def _run_file(path: Path, module_name: str) -> ModuleType:
    source = read_whole(path, MOST_SOURCE_BYTES)
    spec = importlib.util.spec_from_loader(module_name, None, origin=str(path))
    assert spec is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    module.__file__ = str(path.absolute())
    vars(module)["__script_context__"] = ScriptContext(path.resolve().parent)
    with _their_code(path, module):
        exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    return module


def seed_shared_generators(seed: int) -> None:
    """Seed `random` and `np.random`, for a user's code. The game itself never uses them."""
    random.seed(seed + 1)
    np.random.seed(seed % 2**32)


def _load(path: Path, name: str, module_name: str = "") -> AgentClass:
    module_name = module_name or f"own_agent_{uuid.uuid4().hex}"
    module = sys.modules.get(module_name) or _run_file(path, module_name)
    if not isinstance(made := vars(module).get(name), type):
        classes = [key for key, value in vars(module).items() if _is_class_of(module, value)]
        raise AgentError(f"{path}: {unknown('class', name, classes)} (write it as FILE.py:Class)")
    if not callable(getattr(made, "act", None)):
        raise AgentError(f"{path}: {name} needs a method `act(self, view)`; see docs/agents.md")
    return AgentClass(path, module, made, f"{path.name}:{name}")


def _is_class_of(module: ModuleType, value: object) -> bool:
    return isinstance(value, type) and value.__module__ == module.__name__


@contextmanager
def _their_code(path: Path, module: ModuleType) -> Iterator[None]:
    """Run the user's code, and turn any error in it into an `AgentError`.

    Their module stands in for `__main__`, so that what it pickled when run directly still loads.
    """
    with _one_at_a_time:
        main, sys.modules["__main__"] = sys.modules["__main__"], module
        try:
            with module.__script_context__:
                yield
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            report = traceback.TracebackException.from_exception(error)
            report.stack[:] = [frame for frame in report.stack if frame.filename != __file__]
            message = f"{path} failed:\n{''.join(report.format()).rstrip()}"
            raise AgentError(message, module.__name__) from None
        finally:
            sys.modules["__main__"] = main
