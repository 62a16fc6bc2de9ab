"""The turn that a person is putting together: a move, which can be undone, and then an action."""

from typing import NamedTuple

from game.board.records.choices import Choices, Preview
from game.board.records.turns import Frame
from game.board.rules.structs import FIRST_FOE, PLAYER
from game.core.tiles import Tile

WAIT = "wait"


class PlannedAction(NamedTuple):
    tile: Tile
    ability: str
    target: int


class Planning:
    def __init__(self, frame: Frame, choices: Choices, start: Tile) -> None:
        self.frame, self.choices = frame, choices
        self.start = self.tile = start
        self.ability: str | None = None  # The card that is picked up.
        self.refusal = ""
        self._target: int | None = None
        self._pointed: PlannedAction | None = None  # What a click would lead to.

    @property
    def planned(self) -> PlannedAction:
        """What is being previewed. With nothing picked, that is to end the turn here."""
        return self._pointed or self._picked or PlannedAction(self.tile, WAIT, PLAYER)

    @property
    def preview(self) -> Preview:
        return self.choices.preview(*self.planned)

    @property
    def targets(self) -> list[int]:
        """Of the ability that is previewed or picked up."""
        ability = self.shown_ability
        return self.choices.targets(self.planned.tile, ability) if ability else []

    @property
    def shown_ability(self) -> str | None:
        return self.ability if self.planned.ability == WAIT else self.planned.ability

    def undo(self) -> None:
        self.tile, self.ability, self._pointed = self.start, None, None

    def step(self, across: int, down: int) -> None:
        """To the nearest tile that way which the move can end on."""

        def cost(tile: Tile) -> tuple[int, int]:
            x, y = tile[0] - self.tile[0], tile[1] - self.tile[1]
            return abs(x * down) + abs(y * across), x * across + y * down

        ahead = [tile for tile in self.choices.reach if cost(tile)[1] >= max(1, cost(tile)[0])]
        if ahead:
            self.tile, self._pointed = min(ahead, key=cost), None
        else:
            self.refusal = "You cannot move any farther that way."

    def pick(self, ability: str) -> str | None:
        """Pick a card up. Doing so again uses it, and returns the action."""
        is_again, self._pointed = ability == self.ability, None
        if ability == WAIT:
            return self.choices.action(self.tile, WAIT, PLAYER)
        if self.frame.held[ability].resting:
            self.refusal = f"You used {ability} last turn, so it is ready again on the next."
            return None
        self.ability, self._target = ability, self._target if is_again else None
        return self.confirm() if is_again else None

    def confirm(self) -> str | None:
        if self._picked:
            return self.choices.action(*self._picked)
        self.refusal = "Pick a card first, or end the turn with wait."
        if self.ability:
            self.refusal = f"Nothing is within reach of {self.ability} from here. Move first."
        return None

    def next_target(self, step: int) -> None:
        """Through every use of every card from this tile."""
        uses = [
            PlannedAction(self.tile, name, target)
            for name in self.frame.held
            for target in self.choices.targets(self.tile, name)
        ]
        if uses:
            place = uses.index(self._picked) + step if self._picked else min(0, step)
            _, self.ability, self._target = uses[place % len(uses)]
            self._pointed = None

    def point_at_card(self, ability: str | None) -> None:
        is_other = ability is not None and ability != self.ability
        self._pointed = self._best([ability]) if ability and is_other else None

    def point_at(self, tile: Tile) -> None:
        self._pointed = self._action_at(tile)
        if self._pointed is None and tile in self.choices.reach:
            then = self._best([self.ability], tile=tile) if self.ability else None
            self._pointed = then or PlannedAction(tile, WAIT, PLAYER)

    def click(self, tile: Tile) -> str | None:
        """On a target, this acts. On a tile within reach, it moves."""
        if planned := self._action_at(tile):
            return self.choices.action(*planned)
        if tile in self.choices.reach:
            self.tile, self._pointed = tile, None
        elif any(unit.tile == tile and unit.number >= FIRST_FOE for unit in self.frame.units):
            means = f" with {self.ability}" if self.ability else ""
            self.refusal = f"You cannot reach that foe{means} from here."
        return None

    @property
    def _picked(self) -> PlannedAction | None:
        if self.ability is None:
            return None
        if self._target in self.choices.targets(self.tile, self.ability):
            return self._best([self.ability], self._target)
        return self._best([self.ability])

    def _action_at(self, tile: Tile) -> PlannedAction | None:
        """With no card picked up, a foe stands for the attack that does most to it."""
        others = (u.number for u in self.frame.units if u.tile == tile and u.number != PLAYER)
        unit = PLAYER if tile == self.tile else next(others, None)
        if unit is None:
            return None
        if self.ability:
            return self._best([self.ability], unit)
        return self._best(list(self.frame.held), unit) if unit >= FIRST_FOE else None

    def _best(
        self, abilities: list[str], target: int | None = None, tile: Tile | None = None
    ) -> PlannedAction | None:
        """The use that costs the foes most health, and the player's side least."""
        tile = tile or self.tile
        uses = [
            PlannedAction(tile, name, unit)
            for name in abilities
            for unit in self.choices.targets(tile, name)
            if target in (None, unit)
        ]
        return max(uses, key=self._balance, default=None)

    def _balance(self, planned: PlannedAction) -> int:
        units = self.choices.preview(*planned).struck
        return sum(-u.health if u.number >= FIRST_FOE else 2 * u.health for u in units)
