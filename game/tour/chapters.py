"""A tour's file: chapters of things to read, turns to play and bets to make."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from game.core.compare.measures import KINDS, Measure
from game.core.env import Seat
from game.core.game import AnyGame
from game.core.players.mixed_bot import MixedBot
from game.core.rules.engine import INTERPRETED
from game.core.setup import Setup
from game.modes import BOARD
from game.storage.errors import InputError
from game.storage.folders import shipped
from game.storage.schema import (
    Amount,
    AnyCase,
    Caveat,
    File,
    MisfitError,
    Name,
    Names,
    Positive,
    Section,
    Signed,
    Text,
    Title,
    listed,
    require_known,
    validate,
)
from game.storage.yaml_text import Document, Place, read_document
from game.tour.bets import Bet
from game.workshop.state import workshop_game

_ALLYS = "move", "tap", "belief", "integrator"
INSTRUMENTS = {
    "boss": _ALLYS,
    "board": (*_ALLYS, "relics", "notices"),
    "duel": ("profiles", "forecast"),
}
BLIND_SPOTS = "set_ups", "hazards", "friendly_fire", "threats", "guesses"

_Caption = Annotated[Text, Field(min_length=1, max_length=220)]
_Speech = Annotated[Text, Field(min_length=1, max_length=480)]


class Side(Section):
    """One of a bet's set-ups. Its agent is the chapter's, unless it names another."""

    label: Title
    agent: Text | None = None
    bot: Text | None = None  # As `--bot`.
    mix: dict[Name, Amount] | None = None  # In place of that: the workshop's bot, by class.
    relics: Names | None = None  # In place of the chapter's.
    overrides: dict[Name, Text] = Field({}, alias="set")

    @model_validator(mode="after")
    def _has_one_player(self) -> Self:
        if (self.bot is None) == (self.mix is None):
            raise MisfitError((), "give either `bot` or `mix`")
        return self


class Step(Section):
    say: _Speech | None = None
    play: _Caption | None = None
    bet: _Caption | None = None
    show: Name | None = None  # One of INSTRUMENTS, beside what is said or played.

    turns: Annotated[Positive, Field(le=200)] = 4
    cards: Names = Field([])  # The only ones on offer; or none, for all.

    sides: list[Side] = Field([], max_length=2)
    measure: Name = "wins"
    style: Name | None = Field(None, alias="class")
    action: Name | None = None
    relic: Name | None = None
    spot: Name | None = None
    turn: Positive = 1
    cuts: Annotated[list[Signed], Field(max_length=3), BeforeValidator(listed)] = Field([])
    fights: Annotated[Positive, Field(ge=10, le=10_000)] = 200
    why: _Speech | None = None
    # The answers that `why` explains.
    expect: Annotated[list[Positive], BeforeValidator(listed)] = Field([])

    @field_validator("cuts", mode="before")
    @classmethod
    def _without_unit(cls, given: Any, info: ValidationInfo) -> Any:
        """A cut is in its measure's unit, so `50%` of the fights won is 50."""
        kind, cuts = KINDS.get(info.data.get("measure", "")), listed(given)
        if not (kind and isinstance(cuts, list)):
            return given
        if not kind.unit and any(str(cut).rstrip().endswith("%") for cut in cuts):
            raise ValueError(f"the measure `{info.data['measure']}` is not a percentage")
        return [cut.rstrip().removesuffix("%") if isinstance(cut, str) else cut for cut in cuts]

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if [self.say, self.play, self.bet].count(None) != 2:
            raise MisfitError((), "give exactly one of `say`, `play` and `bet`")
        if self.bet and len(self.sides) != (1 if self.cuts else 2):
            raise MisfitError(("sides",), "a bet has two sides, or one side and `cuts`")
        if any(low >= high for low, high in pairwise(self.cuts)):
            raise MisfitError(("cuts",), "list them from the lowest to the highest")
        if max(self.expect, default=0) > (answers := len(self.cuts) + 1 if self.cuts else 3):
            raise MisfitError(("expect",), f"this bet has {answers} answers")
        return self


class ChapterText(Section):
    title: Title
    paper: Annotated[Text, Field(max_length=100)] = ""  # The part of a paper that it is about,
    code: Annotated[Text, Field(max_length=100)] = ""  # and the file that holds it.
    mode: Annotated[Literal["boss", "duel"], AnyCase]
    scenario: Text | None = None  # Relative to the tour's file, or else to the game's data.
    agent: Text | None = None
    relics: Names = Field([])  # As `--relic`.
    steps: list[Step] = Field(min_length=1, max_length=20)


class TourFile(File):
    chapters: list[ChapterText] = Field(min_length=1, max_length=20)

    def caveats(self, context: Any) -> Iterator[Caveat]:
        for number, chapter in enumerate(self.chapters):
            for index, step in enumerate(chapter.steps):
                place, kind = ("chapters", number, "steps", index, "cuts"), KINDS.get(step.measure)
                if not (kind and kind.unit and step.cuts):
                    continue
                if step.cuts[0] <= 0 or step.cuts[-1] > 100:
                    yield (
                        place,
                        "no percentage is under 0 or over 100, so one answer is never right",
                    )
                elif step.cuts[-1] < 1:
                    yield place, f"a cut of {step.cuts[-1]:g} means {step.cuts[-1]:g}%; half is 50"


@dataclass(frozen=True)
class Chapter:
    text: ChapterText
    played: AnyGame  # The fight in which the visitor plays.
    bets: dict[int, Bet]  # By step.

    @property
    def games(self) -> list[AnyGame]:
        return [self.played, *(each for bet in self.bets.values() for each in bet.games)]


def read_tour(path: Path | None = None, seed: int = 1, models: Path | None = None) -> list[Chapter]:
    """Every name in it is checked, so that no fault turns up in front of a class."""
    document = read_document(path or shipped("data", "tour.yaml"))
    chapters = []
    for number, text in enumerate(validate(document, TourFile).chapters):
        place: Place = "chapters", number
        scenario = _located(text.scenario, document.path) if text.scenario else None
        with _blaming(document, (*place, "scenario")):
            usual = workshop_game(Setup(text.mode, seed=seed, scenario=scenario, models=models))
        with _blaming(document, (*place, "relics")):
            usual = usual.with_setup(relics=text.relics)
        with _blaming(document, (*place, "agent")):
            played, bets = usual.with_setup(agent=text.agent, mixed_bot=None), {}
        for index, step in enumerate(text.steps):
            with _blaming(document, (*place, "steps", index)):
                _check_names(step, played)
                if step.bet:
                    bets[index] = _bet(step, played)
        chapters.append(Chapter(text, played, bets))
    return chapters


def _located(scenario: str, tour: Path) -> Path:
    """One that comes with the game will do, so that a copy of the shipped tour works anywhere."""
    beside, usual = tour.parent / scenario, shipped("data") / scenario
    return usual if os.path.lexists(usual) and not os.path.lexists(beside) else beside


@contextmanager
def _blaming(document: Document, place: Place) -> Iterator[None]:
    try:
        yield
    except MisfitError as misfit:
        raise document.error((*place, *misfit.place), str(misfit)) from None
    except InputError as error:
        raise document.error(place, str(error)) from None


def _check_names(step: Step, played: AnyGame) -> None:
    mode, scenario = played.mode, played.scenario
    require_known(("show",), "instrument", step.show, INSTRUMENTS[mode.name])
    measures = [name for name, kind in KINDS.items() if mode.name in kind.modes]
    require_known(("measure",), "measure", step.measure, measures)
    require_known(("class",), "class", step.style, scenario.styles)
    for key, value, needed_by in (
        ("class", step.style, "notice"),
        ("action", step.action, "tap"),
        ("relic", step.relic, "deduced"),
        ("spot", step.spot, "notices"),
    ):
        if step.measure == needed_by and value is None:
            raise MisfitError((key,), f"the measure `{needed_by}` needs this key")
    if step.action:
        require_known(("action",), "ability", step.action, getattr(scenario, "abilities", ()))
    require_known(("relic",), "relic", step.relic, getattr(scenario, "relics", ()))
    require_known(("spot",), "blind spot", step.spot, BLIND_SPOTS)
    if step.cards and mode is BOARD:
        raise MisfitError(("cards",), "a board fight always offers all its cards")
    for card in step.cards:
        actions = mode.env(scenario, 1, INTERPRETED).actions(Seat.PLAYER)
        require_known(("cards",), "card", card, actions)


def _bet(step: Step, played: AnyGame) -> Bet:
    games = []
    for number, side in enumerate(step.sides):
        agent, bot = side.agent or played.setup.agent, None
        if side.mix is not None:
            for style in side.mix:
                require_known(
                    ("sides", number, "mix", style), "class", style, played.written.styles
                )
            bot = replace(MixedBot.usual(played.written), weights=side.mix)
        changes = {"agent": agent, "bot": side.bot, "mixed_bot": bot, "overrides": side.overrides}
        relics = played.setup.relics if side.relics is None else side.relics
        try:
            games.append(played.with_setup(relics=relics, **changes))
        except InputError as error:
            raise MisfitError(("sides", number), str(error)) from None
    style, action, relic, spot = (n or "" for n in (step.style, step.action, step.relic, step.spot))
    measure = Measure(step.measure, style, action, step.turn, relic, spot)
    return Bet([side.label for side in step.sides], games, measure, step.cuts, step.fights)
