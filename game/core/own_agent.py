"""An agent of the user's own, in any mode: loading its class, and calling it.

Whatever goes wrong in their code becomes one message, with their file and line. Whatever it prints
goes to stderr, since stdout may be holding JSON.
"""

import inspect
import json
import random
import sys
import threading
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from ai.chance import derive_seed
from game.storage.errors import InputError, unknown
from game.storage.reading import in_words, read_whole

MOST_SOURCE_BYTES = 10_000_000
MOST_MEMORY_BYTES = 1_000_000

_SIGNATURES = {
    "act": ("view",),
    "begin": ("game",),
    "observe": ("outcome",),
    "memory": (),
    "recall": ("stored",),
}

_modules = count(1)
# Redirecting stdout affects every thread, and their code need not be safe for threads either.
_one_at_a_time = threading.RLock()


class AgentError(InputError):
    """A fault in the user's agent. Unlike trouble with a file, it leaves no way to play on."""


@dataclass(frozen=True)
class Game:
    """What `begin` is given: the same that the built-in agents are made from."""

    classes: dict[str, str | None]  # Of each action.
    scenario: Any
    model: Any


@dataclass(frozen=True)
class AgentClass:
    path: Path
    made: type
    name: str  # As it is shown and stored. The folder is left out, so that the file can move.

    @property
    def mode(self) -> str | None:
        mode = getattr(self.made, "mode", None)
        return mode.lower() if isinstance(mode, str) else None

    def fault(self, method: str, cause: str) -> AgentError:
        """An error at the first line of one of its methods, which may be inherited."""
        code = getattr(inspect.unwrap(getattr(self.made, method, object)), "__code__", None)
        place = f"{code.co_filename}, line {code.co_firstlineno}" if code else self.path
        return AgentError(f"{place}: {self.made.__name__}.{method} {cause}")


def load_class(path: Path, name: str) -> AgentClass:
    """This runs the file, so only a path from the command line may come here."""
    source, module = read_whole(path, MOST_SOURCE_BYTES), ModuleType(f"own_agent_{next(_modules)}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)  # Last, so that their game.py or random.py cannot hide ours.
    with _their_code(path):
        exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    if not isinstance(made := vars(module).get(name), type):
        classes = [key for key, value in vars(module).items() if _is_class_of(module, value)]
        raise AgentError(f"{path}: {unknown('class', name, classes)} (write it as FILE.py:Class)")
    agent = AgentClass(path, made, f"{path.name}:{name}")
    _check_methods(agent, source)
    return agent


def _is_class_of(module: ModuleType, value: object) -> bool:
    return isinstance(value, type) and value.__module__ == module.__name__


def _check_methods(agent: AgentClass, source: bytes) -> None:
    made, name = agent.made, agent.made.__name__
    if not callable(getattr(made, "act", None)):
        starts = (f"class {name}:".encode(), f"class {name}(".encode())
        lines = [n for n, line in enumerate(source.splitlines(), 1) if line.startswith(starts)]
        place = f"{agent.path}, line {lines[-1]}" if lines else agent.path
        raise AgentError(f"{place}: {name} needs a method `act(self, view)`; see docs/agents.md")
    for method, arguments in {"__init__": (), **_SIGNATURES}.items():
        if inspect.isfunction(function := inspect.getattr_static(made, method, None)):
            try:
                inspect.signature(function).bind("self", *arguments)
            except TypeError:
                wanted = ", ".join(("self", *arguments))
                raise agent.fault(method, f"must take ({wanted})") from None


@contextmanager
def _their_code(path: Path) -> Iterator[None]:
    try:
        with _one_at_a_time, redirect_stdout(sys.stderr):
            yield
    except SyntaxError as error:
        place = f"{error.filename or path}, line {error.lineno or 1}"
        raise AgentError(f"{place}: {type(error).__name__}: {error.msg}") from None
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [frame for frame in frames if frame.filename == str(path)] or frames[2:3]
        place = f"{theirs[-1].filename}, line {theirs[-1].lineno}" if theirs else str(path)
        cause = " ".join(traceback.format_exception_only(error)[0].split())
        raise AgentError(f"{place}: {cause}") from None


class OwnAgent:
    """One instance of the user's class, which lasts for a series. Only `act` is required of it."""

    def __init__(self, source: AgentClass, game: Game) -> None:
        self._source, self._game = source, game
        self.random = random.Random()
        with _their_code(source.path):
            instance = source.made()
            found = {name: getattr(instance, name, None) for name in _SIGNATURES}
        # They are free to keep data under such a name as `memory`.
        self._methods = {name: method for name, method in found.items() if callable(method)}

    def begin(self, fight_seed: int) -> None:
        """Its luck is a hash of the fight's seed, from which the dice cannot be worked out."""
        seed = derive_seed("own agent", fight_seed)
        self.random.seed(seed)
        # For code that reaches for the shared generators, which the game itself never uses.
        random.seed(seed + 1)
        np.random.seed(seed % 2**32)
        self._call("begin", self._game)

    def act(self, view: object, legal: Sequence[str], turn: int) -> str:
        action = self._call("act", view)
        if not (isinstance(action, str) and action in legal):
            shown = repr(action)[:60] if isinstance(action, str | int | None) else type(action)
            raise self._source.fault(
                "act", f"returned {shown} on turn {turn}, when view.legal was: {', '.join(legal)}"
            )
        return action

    def observe(self, outcome: object) -> None:
        self._call("observe", outcome)

    def memory(self) -> dict[str, str]:
        """As one string, so that nothing in it can make the player's save unreadable."""
        if (remembered := self._call("memory")) is None:
            return {}
        try:
            text = json.dumps(remembered)
        except (TypeError, ValueError, RecursionError) as error:
            raise self._source.fault("memory", f"must return JSON values: {error}") from None
        if len(text) > MOST_MEMORY_BYTES:
            raise self._source.fault("memory", f"returned over {in_words(MOST_MEMORY_BYTES)}")
        return {"own": text}

    def recall(self, stored: dict[str, Any]) -> None:
        if "own" in stored:
            self._call("recall", json.loads(str(stored["own"])))

    def _call(self, method: str, *arguments: object) -> Any:
        if method not in self._methods:
            return None
        with _their_code(self._source.path):
            return self._methods[method](*arguments)
