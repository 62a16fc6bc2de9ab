"""The schema of a duel scenario. data/duel.yaml explains every key that is needed."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_serializer, model_validator

from game.core.players.bot_file import Vocabulary
from game.duel.bot_file import DuelBotFile
from game.duel.caveats import caveats
from game.duel.sections import (
    MOST_DISTANCES,
    Action,
    Difficulties,
    Health,
    Healths,
    Learning,
    Online,
    Status,
)
from game.storage.errors import InputError, unknown
from game.storage.schema import (
    AnyCase,
    Caveat,
    Chance,
    Count,
    File,
    MisfitError,
    Name,
    Names,
    Positive,
    Text,
    Title,
    nested,
    require_known,
)
from game.storage.yaml_text import normal_name

MOST_ACTIONS = 16
MOST_STATUSES = 4
MOST_SCRIPTS = 6
MOST_STATES = 100_000

# The rival has systems of its own by these names.
_RESERVED_SCRIPTS = ("generalist", "reply")

OPEN_RIVAL = "cdms-open"
# Besides its scripts, those that a scenario may name as its `rival`.
NAMEABLE_RIVALS = (
    "cdms-plus",
    "cdms-steady",
    "cdms-easy",
    "cdms",
    "generalist",
    "equilibrium",
    "oracle",
    OPEN_RIVAL,
)


class DuelScenario(File):
    mode: Annotated[Literal["duel"], AnyCase]
    name: Title
    about: Text = Field("", max_length=240)
    rival_name: Title = "Rival"
    rival: Name | None = None
    health: Health
    healths: Healths = Field(default_factory=Healths)
    difficulties: Difficulties = Field(default_factory=Difficulties)
    weapon_bonus: Count = 0
    weapon: Name | None = None  # A class. With none, each duel's seed deals one.
    knows: dict[Name, Chance] = Field(default_factory=dict)  # The player's classes on the boards.
    start_energy: Count
    most_energy: Annotated[Count, Field(le=20)]
    distances: Names = Field(min_length=1, max_length=MOST_DISTANCES)
    start_distance: Name
    fatigue_from: Positive
    fatigue: Count
    turn_limit: Annotated[Positive, Field(le=1000)]
    actions: dict[Name, Action] = Field(min_length=2, max_length=MOST_ACTIONS)
    statuses: dict[Name, Status] = Field(default_factory=dict, max_length=MOST_STATUSES)
    scripts: dict[Name, dict[str, Any]] = Field(min_length=1, max_length=MOST_SCRIPTS)
    learning: Learning = Field(default_factory=Learning)
    online: Online = Field(default_factory=Online)

    @cached_property
    def styles(self) -> tuple[str, ...]:
        """The action classes, which are a profile's features."""
        return tuple(dict.fromkeys(action.style for action in self.actions.values()))

    @cached_property
    def action_styles(self) -> list[int]:
        """The number of each action's class."""
        return [self.styles.index(action.style) for action in self.actions.values()]

    @cached_property
    def vocabulary(self) -> Vocabulary:
        classes = [action.style for action in self.actions.values()]
        words = Vocabulary.of("duel", dict(zip(self.actions, classes, strict=True)), self.statuses)
        return replace(words, farthest=len(self.distances), most_energy=self.most_energy)

    @cached_property
    def script_files(self) -> dict[str, DuelBotFile]:
        """The rival's rule-based systems. They are written like bot files."""
        return {
            name.replace("_", "-"): nested(
                ("scripts", name),
                DuelBotFile,
                {"name": name, "mode": "duel"} | tree,
                self.vocabulary,
            )
            for name, tree in self.scripts.items()
        }

    @property
    def state_features(self) -> dict[str, int]:
        """The digits of a learned policy's state, each with its radix."""
        energies = self.most_energy + 1
        return {
            "distance": len(self.distances),
            "energy": energies,
            "statuses": 4 ** len(self.statuses),  # For each in turn: its own, then the foe's.
            "foe_energy": energies,
        }

    @property
    def state_count(self) -> int:
        """How many states a learned policy of the rival's can have."""
        return math.prod(self.state_features.values())

    @property
    def usual_rival(self) -> str | None:
        """The scenario's own rival, spelt as `--agent` takes it."""
        return self.rival and self.rival.replace("_", "-")

    @property
    def start_healths(self) -> tuple[int, int]:
        """The player's health at the start, and the rival's."""
        return self.healths.player or self.health, self.healths.rival or self.health

    def at_difficulty(self, difficulty: str | None) -> Self:
        level: Healths = getattr(self.difficulties, difficulty or "normal")
        healths = self.healths.model_copy(update=level.model_dump(exclude_none=True))
        return self.model_copy(update={"healths": healths})

    def armed(self, style: str | None) -> Self:
        """With a weapon of this class, if the scenario has weapons and that class."""
        has_it = self.weapon_bonus and style in self.styles
        return self.model_copy(update={"weapon": style}) if has_it else self

    def carrying(self, typed: Sequence[str]) -> Self:
        """With the weapon that `--relic` names by its class."""
        if not self.weapon_bonus:
            raise InputError("--relic is for a board fight, or a duel that has a weapon_bonus")
        if len(typed) > 1:
            raise InputError("--relic: a duellist carries one weapon, so give one class")
        if (style := normal_name(typed[0])) not in self.styles:
            raise InputError(f"--relic: {unknown('class', style, self.styles)}")
        return self.armed(style)

    def knowing(self, shares: Mapping[str, float]) -> Self:
        """With a rival who has seen these shares of the player's classes on the boards."""
        total = sum(shares.values())
        knows = {s: shares[s] / total for s in self.styles if shares.get(s, 0) > 0}
        return self.model_copy(update={"knows": knows})

    def as_shown(self) -> Self:
        """The scenario as the rival is shown it, without the player's weapon."""
        return self.model_copy(update={"weapon": None, "weapon_bonus": 0})

    def evenly_matched(self) -> Self:
        """For a build: with no weapon and one health, so that one model serves them all."""
        return self.as_shown().model_copy(update={"healths": Healths()})

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        require_known(("start_distance",), "distance", self.start_distance, self.distances)
        if self.start_energy > self.most_energy:
            raise MisfitError(("start_energy",), "cannot be above most_energy")
        for name, action in self.actions.items():
            self._check_action(("actions", name), action)
        if len(self.styles) < 2:
            raise MisfitError(("actions",), "use at least two classes")
        # Such an action is always legal, so neither side is ever left without one.
        if not any(a.energy >= 0 and (a.damage or a.counter) for a in self.actions.values()):
            raise MisfitError(("actions",), "one attack or counter must cost no energy")
        if self.state_count > MOST_STATES:
            cause = (
                f"with these distances and statuses that makes {self.state_count:,} states, "
                f"past the limit of {MOST_STATES:,}; lower it, or drop a status"
            )
            raise MisfitError(("most_energy",), cause)
        for name in self.scripts:
            if name in (*_RESERVED_SCRIPTS, *(f"anti_{style}" for style in self.styles)):
                raise MisfitError(("scripts", name), "this name is reserved for a learned system")
        require_known(("rival",), "rival", self.usual_rival, [*NAMEABLE_RIVALS, *self.script_files])
        require_known(("weapon",), "class", self.weapon, self.styles)
        for style in self.knows:
            require_known(("knows", style), "class", style, self.styles)
        if sum(self.knows.values()) > 1.001:
            raise MisfitError(("knows",), "these shares add up to more than 100%")
        return self

    def _check_action(self, place: tuple[str, str], action: Action) -> None:
        if len(action.damage) not in (0, 1, len(self.distances)):
            raise MisfitError((*place, "damage"), "give one number, or one for each distance")
        for style in action.beats:
            require_known((*place, "beats"), "class", style, self.styles)
        for key in ("inflicts", "grants", "cures"):
            require_known((*place, key), "status", getattr(action, key), self.statuses)

    def caveats(self, context: None) -> Iterator[Caveat]:
        return caveats(self)

    @field_serializer("scripts")
    def _scripts_as_understood(self, scripts: dict[str, Any]) -> dict[str, Any]:
        return {
            name: file.model_dump(include=set(tree), exclude_unset=True)
            for (name, tree), file in zip(scripts.items(), self.script_files.values(), strict=True)
        }
