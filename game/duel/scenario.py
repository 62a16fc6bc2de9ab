"""The schema of a duel scenario. data/duel.yaml explains every key that is needed."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_serializer, model_validator

from game.core.players.bot_file import (
    MOST_RULES,
    NEVER_APPLIES,
    BotFile,
    Rule,
    Vocabulary,
    number_of,
)
from game.storage.errors import InputError, unknown
from game.storage.schema import (
    Amount,
    AnyCase,
    Caveat,
    Chance,
    Count,
    File,
    MisfitError,
    Name,
    Names,
    Positive,
    Section,
    Text,
    Title,
    Whole,
    discount_caveats,
    listed,
    nested,
    require_known,
    steps_caveats,
)
from game.storage.yaml_text import normal_name

MOST_ACTIONS = 16
MOST_STATUSES = 4
MOST_DISTANCES = 5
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

Health = Annotated[Positive, Field(le=10**6)]


class Status(Section):
    turns: Positive
    drain: Count = 0
    boost: Annotated[Amount, Field(le=10)] = 1.0


class Action(Section):
    style: Name = Field(alias="class")
    energy: Annotated[Whole, Field(ge=-20, le=20)] = 0
    damage: Annotated[list[Count], BeforeValidator(listed)] = Field(default_factory=list)
    beats: Names = Field(default_factory=list)
    verb: Title = "stops"
    counter: Count = 0
    move: Annotated[Whole, Field(ge=-MOST_DISTANCES, le=MOST_DISTANCES)] = 0
    heal: Count = 0
    inflicts: Name | None = None
    grants: Name | None = None
    cures: Name | None = None


class DuelRule(Rule):
    status: Name | None = None
    energy_at_least: Count = 0
    rival_favours: Name | None = None

    @model_validator(mode="after")
    def _names_exist(self, info: ValidationInfo) -> Self:
        assert isinstance(info.context, Vocabulary)
        require_known(("status",), "status", self.status, info.context.statuses)
        require_known(("rival_favours",), "class", self.rival_favours, info.context.styles)
        return self

    def caveats(self, words: Vocabulary) -> Iterator[Caveat]:
        yield from super().caveats(words)
        if self.energy_at_least > words.most_energy:
            yield ("energy_at_least",), f"{NEVER_APPLIES}: most_energy is {words.most_energy}"

    def numbers(self, words: Vocabulary) -> dict[str, float]:
        return super().numbers(words) | {
            "status": number_of(self.status, words.statuses),
            "energy_at_least": self.energy_at_least,
            "rival_favours": number_of(self.rival_favours, words.styles),
        }


class DuelBotFile(BotFile):
    when: list[DuelRule] = Field(default_factory=list, max_length=MOST_RULES)


class Learning(Section):
    """What build_model is given. A change here calls for a new model."""

    steps_per_style: Annotated[Positive, Field(ge=10_000)] = 600_000
    discount: Annotated[Chance, Field(lt=1)] = 0.95
    window: Annotated[Positive, Field(le=100)] = 12


class Online(Section):
    """How the rival decides in play. Any model works with these."""

    alert_below: Whole = -100
    threshold: Chance | None = None
    most_profiles: Annotated[Positive, Field(le=100)] = 12
    features_since_alert: bool = False
    first_alert_turn: Positive = 1
    fewest_turns: Positive = 1
    drift: Chance = 0.1
    steady_drift: Chance = 0.0001
    answer_share: Chance = 0.77


class Healths(Section):
    """Each fighter's at the start. One that is left out stays as it was."""

    player: Health | None = None
    rival: Health | None = None


class Difficulties(Section):
    easy: Healths = Field(default_factory=Healths)
    normal: Healths = Field(default_factory=Healths)
    hard: Healths = Field(default_factory=Healths)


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
        """Of the rival's learned policies."""
        return math.prod(self.state_features.values())

    @property
    def usual_rival(self) -> str | None:
        """As `--agent` names it."""
        return self.rival and self.rival.replace("_", "-")

    @property
    def start_healths(self) -> tuple[int, int]:
        """The player's and the rival's."""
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
        """The meaning of `--relic`: the class of the player's weapon."""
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
        """To the rival, who is never told the player's weapon."""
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
        for index, name in enumerate(self.distances):
            if name in self.distances[:index]:
                yield ("distances", index), f"{name!r} is given twice, so it means the first"
        for name, action in self.actions.items():
            for place, cause in self._action_caveats(action):
                yield ("actions", name, *place), cause
        if not any(map(self._can_hurt, self.actions.values())):
            yield ("actions",), "this duel cannot be won by fighting: no action can deal damage"
        if "equilibrium" in self.scripts:  # Not an error, since version 0.1 allowed it.
            yield ("scripts", "equilibrium"), "a built-in rival has this name, and hides the script"
        if self.weapon and not self.weapon_bonus:
            yield ("weapon",), "this has no effect without a weapon_bonus"
        yield from discount_caveats(self.learning.discount)
        yield from steps_caveats(self.learning.steps_per_style)
        given = {name for a in self.actions.values() for name in (a.inflicts, a.grants)}
        for name in self.statuses:
            if name not in given:
                yield ("statuses", name), "no action inflicts or grants this status"
        for (name, tree), file in zip(
            self.scripts.items(), self.script_files.values(), strict=True
        ):
            for key in sorted(tree.keys() & {"name", "mode", "style"}):
                yield ("scripts", name, key), "this has no effect in a script"
            for place, cause in file.caveats(self.vocabulary):
                yield ("scripts", name, *place), cause

    def _can_hurt(self, action: Action) -> bool:
        can_gain = any(other.energy > 0 for other in self.actions.values())
        if -action.energy > (self.most_energy if can_gain else self.start_energy):
            return False
        drain = self.statuses[action.inflicts].drain if action.inflicts else 0
        return bool(any(action.damage) or (action.counter and action.beats) or drain)

    def _action_caveats(self, action: Action) -> Iterator[Caveat]:
        never = "this action can never be taken"
        effects = (action.beats, action.heal, action.inflicts, action.grants, action.cures)
        if action.counter and not action.beats:
            yield ("counter",), "it is dealt only to an action that is stopped; add `beats`"
        if -action.energy > self.most_energy:
            yield ("energy",), f"{never}: most_energy is {self.most_energy}"
        if action.damage or action.counter:
            return
        if abs(action.move) >= len(self.distances):
            yield ("move",), f"{never}: there is no room to move so far"
        elif not (action.move or action.energy > 0 or any(effects)):
            yield (), f"{never}: it has no effect"

    @field_serializer("scripts")
    def _scripts_as_understood(self, scripts: dict[str, Any]) -> dict[str, Any]:
        return {
            name: file.model_dump(include=set(tree), exclude_unset=True)
            for (name, tree), file in zip(scripts.items(), self.script_files.values(), strict=True)
        }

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
