"""The schema of a board scenario. docs/boards.md explains every key."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from game.board.caveats import caveats
from game.board.map import tidied, tiles_marked
from game.board.relics import Ability, Relic, Small, Steps, standard
from game.board.rules.grid import count_of
from game.board.rules.structs import (
    MOST_ABILITIES,
    MOST_ARRIVALS,
    MOST_CLASSES,
    MOST_FOES,
    MOST_KINDS,
    decode,
)
from game.core.rules.engine import NONE
from game.storage.errors import InputError, unknown
from game.storage.schema import (
    Amount,
    AnyCase,
    Caveat,
    Chance,
    File,
    MisfitError,
    Name,
    Names,
    Positive,
    Section,
    Text,
    Title,
    require_known,
)
from game.storage.yaml_text import normal_name

MOST_RELICS, MOST_CARRIED = 40, 20
LOOKS = ("gate", "forge", "quay", "grove", "nest", "bastion", "throne")
FOE_LOOKS = (
    *("brute", "archer", "imp", "golem", "angler", "crab", "tidecaller", "boar", "ram"),
    *("grub", "wasp", "queen", "sentinel", "slinger", "lancer", "shade", "rival"),
)
DEFENDED_LOOKS = ("beacon", "anvil", "lantern", "sapling", "crystal", "banner", "bell")

Health = Annotated[Positive, Field(le=999)]
Scale = Annotated[Amount, Field(ge=0.1, le=10)]
Shape = Literal["single", "arc", "line", "pierce", "lob", "blast", "ring"]
MovementName = Literal["still", "closer", "away", "around"]


class Player(Section):
    name: Title = "You"
    health: Health = 6
    move: Annotated[Steps, Field(le=5)] = 3
    abilities: Names = Field(default=["slash", "shoot", "ward"], min_length=1, max_length=5)


class Ally(Section):
    name: Title = "Cog"
    health: Health = 8
    move: Annotated[Steps, Field(le=3)] = 2
    abilities: Names = Field(
        default=["jab", "sunder", "spotlight", "brand"], min_length=1, max_length=6
    )


class Defended(Section):
    """One stands on each D of the map."""

    name: Title = "Beacon"
    look: Name = "beacon"
    health: Health = 6

    @model_validator(mode="after")
    def _look_exists(self) -> Self:
        require_known(("look",), "look", self.look, DEFENDED_LOOKS)
        return self


class Attack(Section):
    shape: Annotated[Shape, AnyCase] = "single"
    range: Annotated[Steps, Field(ge=1)] = 1
    damage: Small = 0
    push: Steps = 0
    pull: Steps = 0
    fire: bool = False
    charge: bool = False
    summon: Name | None = None

    @model_validator(mode="after")
    def _fits_its_shape(self) -> Self:
        if self.charge and self.shape != "line":
            raise MisfitError(("charge",), "only `shape: line` can be a charge")
        if self.shape in ("lob", "blast") and self.range < 2:
            raise MisfitError(("range",), "what is thrown needs a range of at least 2")
        if self.shape in ("single", "arc", "ring") and self.range > 1:
            raise MisfitError(("range",), f"`shape: {self.shape}` reaches only the next tiles")
        if not (self.damage or self.summon):
            raise MisfitError(("damage",), "an attack needs damage, or a summon")
        return self


class Foe(Section):
    name: Title
    look: Name = "brute"
    health: Health
    move: Steps = 2
    seeks: Chance = 0.3
    heavy: bool = False
    flies: bool = False
    fireproof: bool = False
    shield: bool = False
    leader: bool = False
    attack: Attack

    @model_validator(mode="after")
    def _look_exists(self) -> Self:
        require_known(("look",), "look", self.look, FOE_LOOKS)
        return self


class Waves(Section):
    first: Names = Field(min_length=1, max_length=MOST_FOES)
    then: Names = Field(default_factory=list, max_length=MOST_ARRIVALS - MOST_FOES)
    every: Annotated[Amount, Field(ge=1, le=99)] = 2
    fewest: Annotated[Positive, Field(le=MOST_FOES)] = 1
    most: Annotated[Positive, Field(le=MOST_FOES)] = MOST_FOES

    @model_validator(mode="after")
    def _is_a_range(self) -> Self:
        if self.fewest > self.most:
            raise MisfitError(("fewest",), f"must be at most `most`, which is {self.most}")
        return self


class Habit(Section):
    movement: Annotated[MovementName, AnyCase]
    style: Name = Field(alias="class")


class Rival(Section):
    """The first foe profiles the player, and guesses at each move."""

    hex: Small = 2
    rebound: Small = 4
    threshold: Chance = 0.85
    drift: Chance = 0.3
    # What each of the duel's classes says of a player on this board.
    from_duels: dict[Name, Habit] = Field(default_factory=dict, max_length=16)
    knows: dict[Name, Amount] = Field(default_factory=dict, max_length=16)  # By those classes.


class Numbers(Section):
    combo: Annotated[Positive, Field(le=10)] = 3
    friendly_fire: Annotated[Small, Field(le=10)] = 2
    hazard: Small = 3
    hazard_to_heroes: Small = 1
    fire_spreads: Chance = 0.0
    reforged: Small = 1  # The power that each replaced weapon leaves behind.


class Learning(Section):
    steps: Annotated[Positive, Field(ge=10_000, le=100_000_000)] = 200_000
    discount: Annotated[Chance, Field(lt=1)] = 0.85
    tap_decay: Annotated[Chance, Field(gt=0)] = 0.8


class Online(Section):
    epsilon: Chance = 0.02
    step_size: Amount = 0.01
    weight_limit: Amount = 0.2
    prompted_weight: Chance = 0.6


class Difficulties(Section):
    """Each multiplies the foes' health."""

    easy: Scale = 0.8
    normal: Scale = 1.0
    hard: Scale = 1.52


class BoardScenario(File):
    mode: Annotated[Literal["boss"], AnyCase]
    rules: Annotated[Literal["board"], AnyCase]
    name: Title
    about: Text = Field("", max_length=240)
    look: Name = "gate"
    map: str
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
    def relics(self) -> dict[str, Relic]:
        return standard().relics | self.own_relics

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
        """Those in use, with the player's first."""
        known = standard().abilities | self.own_abilities
        return {name: known[name] for name in (*self.player_abilities, *self.ally.abilities)}

    @cached_property
    def ability_names(self) -> tuple[str, ...]:
        """In the order in which the rules number them."""
        return ("wait", *self.abilities)

    @cached_property
    def styles(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (each.style for each in self.abilities.values()))))

    def ability_name(self, action: int) -> str:
        _, ability, _ = decode(action)
        return "wait" if action == NONE else self.ability_names[ability]

    def at_difficulty(self, difficulty: str | None) -> Self:
        return self.toughened(getattr(self.difficulties, difficulty or "normal"))

    def toughened(self, scale: float) -> Self:
        return self.model_copy(update={"foe_health": self.foe_health * scale})

    def carrying(self, typed: Sequence[str]) -> Self:
        """The meaning of `--relic`."""
        names = [*self.carries, *map(normal_name, typed)]
        if len(names) > MOST_CARRIED:
            raise InputError(f"--relic: past the limit of {MOST_CARRIED} relics")
        for name in names:
            if name not in self.relics:
                raise InputError(f"--relic: {unknown('relic', name, self.relics)}")
        return self.model_copy(update={"carries": names})

    def as_shown(self) -> Self:
        """To the ally, who is never told the player's relics."""
        return self.model_copy(update={"carries": []})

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
        for index, name in enumerate(self.carries):
            require_known(("carries", index), "relic", name, self.relics)
        return self

    def _check_abilities(self) -> None:
        known = [*standard().abilities, *self.own_abilities]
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
        if (entries := count_of(tiles_marked(self.map, "X"))) < len(self.waves.first):
            cause = f"the map has {entries} X, which is too few for these foes to stand on"
            raise MisfitError(("waves", "first"), cause)
        if self.rival and not self.foes[self.waves.first[0]].leader:
            cause = "the rival is the first of these foes, and needs `leader: yes`"
            raise MisfitError(("waves", "first"), cause)

    def caveats(self, context: Any) -> Iterator[Caveat]:
        return caveats(self)
