"""The schema of a board scenario. docs/boards.md explains every key."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from game.board.caveats import caveats
from game.board.equipment import MOST_RELICS, USUAL, Equipment, located, read_equipment
from game.board.map import tidied, tiles_marked
from game.board.relics import Ability, Relic
from game.board.rules.grid import TILES, count_of
from game.board.rules.steps import last_ability
from game.board.rules.structs import MOST_ABILITIES, MOST_CLASSES, MOST_DEFENDED, MOST_KINDS, UNITS
from game.board.sections import (
    Ally,
    Defended,
    Difficulties,
    Foe,
    Learning,
    Numbers,
    Objective,
    Online,
    Player,
    Rival,
    Scale,
    Waves,
)
from game.storage.errors import InputError, unknown
from game.storage.schema import (
    AnyCase,
    Caveat,
    File,
    MisfitError,
    Name,
    Names,
    Positive,
    Text,
    Title,
    require_known,
)
from game.storage.yaml_text import normal_name

MOST_CARRIED = 20
MOST_STEPS = 1000  # The limit on the distinct steps of a turn, which are an environment's actions.
LOOKS = ("gate", "forge", "quay", "grove", "nest", "bastion", "throne")


class BoardScenario(File):
    mode: Annotated[Literal["boss"], AnyCase]
    rules: Annotated[Literal["board"], AnyCase]
    name: Title
    about: Text = Field("", max_length=240)
    look: Name = "gate"
    equipment: Text = Field(USUAL, min_length=1, max_length=4096)
    map: str
    goal: Annotated[Literal["clear", "hold", "escort"], AnyCase] = "clear"
    objective: Objective | None = None
    turn_limit: Annotated[Positive, Field(le=200)] = 25
    player: Player = Player()
    ally: Ally = Ally()
    defend: Defended = Defended()
    foes: dict[Name, Foe] = Field(min_length=1, max_length=MOST_KINDS)
    waves: Waves
    rival: Rival | None = None
    numbers: Numbers = Numbers()
    own_abilities: dict[Name, Ability] = Field({}, alias="abilities", max_length=MOST_ABILITIES)
    own_relics: dict[Name, Relic] = Field({}, alias="relics", max_length=MOST_RELICS)
    carries: Names = Field(default_factory=list, max_length=MOST_CARRIED)
    foe_health: Scale = 1.0
    difficulties: Difficulties = Difficulties()
    learning: Learning = Learning()
    online: Online = Online()

    @cached_property
    def standard(self) -> Equipment:
        return read_equipment(self.equipment)

    @cached_property
    def defended(self) -> int:
        """How many things there are to defend."""
        return self.defend.count or self.map.count("D")

    @cached_property
    def sets_up_moves(self) -> bool:
        """Whether any set-up of the ally's is for one particular move, and not for a class."""
        return any(self.abilities[name].physical_set_up for name in self.ally.abilities)

    @cached_property
    def relics(self) -> dict[str, Relic]:
        return self.standard.relics | self.own_relics

    @cached_property
    def weapons(self) -> list[str]:
        return [name for name, relic in self.relics.items() if relic.style]

    @cached_property
    def player_abilities(self) -> list[str]:
        """All that the player has, or that a relic could give them."""
        granted = (name for relic in self.relics.values() for name in relic.grants)
        return list(dict.fromkeys([*self.player.abilities, *granted]))

    @cached_property
    def abilities(self) -> dict[str, Ability]:
        """The abilities that either hero can have, with the player's first."""
        known = self.standard.abilities | self.own_abilities
        return {name: known[name] for name in (*self.player_abilities, *self.ally.abilities)}

    @cached_property
    def ability_names(self) -> tuple[str, ...]:
        """The abilities' names, in the order in which the rules number them."""
        return ("wait", *self.abilities)

    @cached_property
    def styles(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (each.style for each in self.abilities.values()))))

    def ability_name(self, action: int) -> str:
        """The name of the last ability that the action uses."""
        return self.ability_names[last_ability(int(action))]

    def at_difficulty(self, difficulty: str | None) -> Self:
        return self.toughened(getattr(self.difficulties, difficulty or "normal"))

    def toughened(self, scale: float) -> Self:
        return self.model_copy(update={"foe_health": self.foe_health * scale})

    def carrying(self, typed: Sequence[str]) -> Self:
        """With the relics that `--relic` names, besides those that the player already carries."""
        names = [*self.carries, *map(normal_name, typed)]
        if len(names) > MOST_CARRIED:
            raise InputError(f"--relic: past the limit of {MOST_CARRIED} relics")
        for name in names:
            if name not in self.relics:
                raise InputError(f"--relic: {unknown('relic', name, self.relics)}")
        return self.model_copy(update={"carries": names})

    def besieged(self, more: int) -> Self:
        """With so many more foes aiming at what is defended."""
        waves = self.waves.model_copy(update={"besiegers": self.waves.besiegers + more})
        return self.model_copy(update={"waves": waves})

    def wounded(self, player: int, defended: int) -> Self:
        """With this much health lost before the fight."""
        hero = self.player.model_copy(update={"wounds": self.player.wounds + player})
        defend = self.defend.model_copy(update={"wounds": self.defend.wounds + defended})
        return self.model_copy(update={"player": hero, "defend": defend})

    def as_shown(self) -> Self:
        """The scenario as the ally is shown it, without the player's relics."""
        return self.model_copy(update={"carries": []})

    @model_validator(mode="before")
    @classmethod
    def _with_equipment(cls, given: Any, info: ValidationInfo) -> Any:
        """Fill in the equipment file's defaults. The context is the scenario's own path."""
        if not (isinstance(given, dict) and isinstance(name := given.get("equipment"), str)):
            return given
        try:
            merged = given | {"equipment": located(name, info.context)}
        except ValueError as error:
            raise MisfitError(("equipment",), str(error)) from None
        for key, defaults in read_equipment(merged["equipment"]).defaults.items():
            if isinstance(own := given.get(key, {}), dict):
                merged[key] = defaults | own
        return merged

    @field_validator("map")
    @classmethod
    def _tidy_map(cls, text: str) -> str:
        return tidied(text)

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        require_known(("look",), "look", self.look, LOOKS)
        self._check_abilities()
        self._check_classes()
        self._check_foes()
        self._check_goal()
        for index, name in enumerate(self.carries):
            require_known(("carries", index), "relic", name, self.relics)
        return self

    def _check_abilities(self) -> None:
        known = [*self.standard.abilities, *self.own_abilities]
        if "wait" in known:
            raise MisfitError(("abilities", "wait"), "'wait' is reserved for doing nothing")
        lists: dict[tuple[str, ...], list[str]] = {
            ("player", "abilities"): self.player.abilities,
            ("ally", "abilities"): self.ally.abilities,
        } | {("relics", name, "grants"): relic.grants for name, relic in self.own_relics.items()}
        for place, names in lists.items():
            for name in names:
                require_known(place, "ability", name, known)
            if len(set(names)) < len(names):
                raise MisfitError(place, "an ability is listed twice")
        if len(self.abilities) > MOST_ABILITIES:
            cause = f"with the standard ones, past the limit of {MOST_ABILITIES} abilities"
            raise MisfitError(("abilities",), cause)

        on_tiles = sum(each.aim == "tile" for each in self.abilities.values())
        if 1 + TILES * (1 + on_tiles) + UNITS * (len(self.abilities) - on_tiles) > MOST_STEPS:
            cause = f"so many that aim at a tile are past the limit of {MOST_STEPS:,} steps"
            raise MisfitError(("abilities",), cause)

    def _check_goal(self) -> None:
        places, exits = self.map.count("D"), self.map.count("E")
        if self.defended > min(places, MOST_DEFENDED):
            wanted = (
                f"at least {self.defended}"
                if self.defend.count
                else f"at most {MOST_DEFENDED}, or `defend.count`"
            )
            raise MisfitError(("map",), f"it has {places} D, and needs {wanted}")
        if self.goal == "escort" and (self.defended, exits) != (1, 1):
            raise MisfitError(("goal",), "an escort needs one D to walk, and one E to walk to")
        if self.objective:
            require_known(("objective", "foe"), "foe", self.objective.foe, self.foes)
            if 0 < (treasures := self.map.count("$")) < self.objective.count:
                raise MisfitError(("objective", "count"), f"the map has only {treasures} $")

    def _check_classes(self) -> None:
        if not 1 <= len(self.styles) <= MOST_CLASSES:
            cause = f"with the standard ones, use between 1 and {MOST_CLASSES} classes"
            raise MisfitError(("abilities",), cause)
        if not self.weapons:
            raise MisfitError(("relics",), "at least one relic must be a weapon, with a `class`")
        held = {self.abilities[name].style for name in self.player_abilities}
        for name, ability in self.abilities.items():
            if ability.style and ability.style not in held:
                cause = f"the player has no ability of the class '{ability.style}'"
                raise MisfitError(("abilities", name, "class"), cause)
            require_known(("abilities", name, "sets_up"), "class", ability.sets_up, self.styles)
        for name, relic in self.relics.items():
            require_known(("relics", name, "class"), "class", relic.style, self.styles)
        if self.rival:
            for name, habit in self.rival.from_duels.items():
                place = ("rival", "from_duels", name, "class")
                require_known(place, "class", habit.style, self.styles)
            for name in self.rival.knows:
                require_known(("rival", "knows", name), "class", name, self.rival.from_duels)

    def _check_foes(self) -> None:
        for key in "first", "then":
            for index, name in enumerate(getattr(self.waves, key)):
                require_known(("waves", key, index), "foe", name, self.foes)
        for name, foe in self.foes.items():
            require_known(("foes", name, "attack", "summon"), "foe", foe.attack.summon, self.foes)
            require_known(("foes", name, "becomes"), "foe", foe.becomes, self.foes)
            if foe.veiled and not self.rival:
                raise MisfitError(
                    ("foes", name, "veiled"), "only a rebound can hurt it, so give a `rival`"
                )
        if (entries := count_of(tiles_marked(self.map, "X"))) < len(self.waves.first):
            cause = f"the map has {entries} X, which is too few for these foes to stand on"
            raise MisfitError(("waves", "first"), cause)
        if self.rival and not self.foes[self.waves.first[0]].leader:
            cause = "the rival is the first of these foes, and needs `leader: yes`"
            raise MisfitError(("waves", "first"), cause)

    def caveats(self, context: Any) -> Iterator[Caveat]:
        return caveats(self)
