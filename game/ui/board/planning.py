"""The turn that a person is putting together, step by step. Each step can be undone."""

from collections.abc import Iterable
from typing import NamedTuple

from game.board.moves import uses_of
from game.board.records.choices import WAITING, Choices, Preview
from game.board.records.turns import Event, Frame, Stage, body_of
from game.board.rules.structs import FIRST_FOE, PLAYER
from game.core.records.fight import Tile
from game.ui.input import keys
from game.ui.input.intents import Command

_NO_MOVE = "You have moved, or used your last ability. To move now, undo first."
_SET_UP_WORTH = 4  # In health, when the likeliest target is picked for the player.
_ALL_USED = "You have used both abilities"


class Pending(NamedTuple):
    """What is previewed: the tile to stand on, and the ability to use from there."""

    tile: Tile
    ability: str = WAITING
    target: int | Tile = PLAYER


class Planning:
    """Where a turn has one ability, using it ends the turn. Otherwise only the player ends it."""

    def __init__(self, stage: Stage, frame: Frame, choices: Choices) -> None:
        self._stage, self._first_frame = stage, frame
        self._earlier: list[tuple[Choices, Tile]] = []
        self.ability: str | None = None  # The card that is picked up.
        self.refusal = ""
        self._target: int | Tile | None = None
        self._pointed: Pending | None = None  # What a click would lead to.
        self._go_on_from(choices, choices.here)

    @property
    def planned(self) -> Pending:
        """What is being previewed. With nothing picked, that is to end the turn here."""
        return self._pointed or self._picked or Pending(self.tile)

    @property
    def preview(self) -> Preview:
        return self.choices.preview(*self.planned)

    @property
    def coming(self) -> tuple[Event, ...]:
        """The previewed events, without those of the steps that have been taken."""
        return self.preview.events[len(self.choices.events) :]

    @property
    def targets(self) -> list[int | Tile]:
        """Of the ability that is previewed or picked up."""
        ability = self.shown_ability
        return self.choices.targets(self.planned.tile, ability) if ability else []

    @property
    def shown_ability(self) -> str | None:
        return self.ability if self.planned.ability == WAITING else self.planned.ability

    @property
    def preview_of_waiting(self) -> Preview:
        return self.choices.preview(self.tile)

    @property
    def uses_left(self) -> int:
        return self._stage.uses - len(uses_of(self.choices.taken))

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier) or self.tile != self.start

    def put_down(self) -> None:
        self.ability, self._pointed, self.refusal = None, None, ""

    def undo(self) -> None:
        """The last step."""
        if self.tile == self.start and self._earlier:
            self._go_on_from(*self._earlier.pop())
        else:
            self._go_on_from(self.choices, self.start)

    def step(self, across: int, down: int) -> None:
        """To the nearest tile that way which the move can end on."""

        def cost(tile: Tile) -> tuple[int, int]:
            x, y = tile[0] - self.tile[0], tile[1] - self.tile[1]
            return abs(x * down) + abs(y * across), x * across + y * down

        ahead = [tile for tile in self.choices.reach if cost(tile)[1] >= max(1, cost(tile)[0])]
        if ahead:
            self.tile, self._pointed = min(ahead, key=cost), None
        else:
            self.refusal = (
                "You cannot move any farther that way." if self.choices.reach else _NO_MOVE
            )

    def pick(self, ability: str) -> str | None:
        """Pick a card up. Doing so again uses it. Returns the action, if that ends the turn."""
        is_again, self._pointed = ability == self.ability, None
        if ability == WAITING:
            return self.choices.action(self.tile)
        if self.frame.held[ability].resting:
            self.refusal = f"You used {ability} last turn, so it is ready again on the next."
        elif ability in self.choices.ready(self.tile):
            self.ability, self._target = ability, self._target if is_again else None
            return self.confirm() if is_again else None
        elif self.uses_left and self._is_too_costly(ability):
            self.refusal = f"{ability} costs 1 health, and you cannot spend your last."
        else:
            used = f"You have used {ability}, so use another" if self.uses_left else _ALL_USED
            self.refusal = f"{used}. You can undo, or end the turn."
        return None

    def confirm(self) -> str | None:
        if self._picked:
            return self._take(self._picked)
        self.refusal = f"Pick a card first, or end the turn with {keys.label(Command.WAIT)}."
        if self.ability:
            self.refusal = self.why_not(self.ability, self.tile)
        return None

    def next_target(self, step: int) -> None:
        """Through the targets of the card in hand or, if it has no others, through every card."""
        own = self._uses([self.ability] if self.ability else [], self.tile)
        if uses := own if own[1:] else self._uses(self.frame.held, self.tile):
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
            self._pointed = then or Pending(tile)

    def click(self, tile: Tile) -> str | None:
        """On a target, this acts. On a tile within reach, it moves."""
        if planned := self._action_at(tile):
            return self._take(planned)
        if tile in self.choices.reach:
            self.tile, self._pointed = tile, None
        elif not self.choices.reach:
            self.refusal = _NO_MOVE
        for foe in (u.number for u in self.frame.units if u.tile == tile and u.number >= FIRST_FOE):
            self.refusal = "None of your attacks can be used on that foe from here."
            if self.ability:
                self.refusal = self.why_not(self.ability, self.tile, foe)
        return None

    def use_of(self, ability: str) -> Pending | None:
        """What its card stands for: the use that is previewed, or else its best from that tile."""
        planned = self.planned
        return planned if planned.ability == ability else self._best([ability], tile=planned.tile)

    def why_not(self, ability: str, tile: Tile, foe: int | None = None) -> str:
        """Why it cannot be used from there, on this foe or on any."""
        aim = next(card.aim for card in self._stage.abilities if card.name == ability)
        if aim in ("friend", "self"):
            return f"{ability} is for {'your own side' if aim == 'friend' else 'yourself'}."
        if aim == "tile":
            return f"{ability} needs an empty tile within its range."
        if not (obstacle := self.choices.obstacle(tile, ability, foe)):
            return f"{ability}: there is no foe to use it on."
        name, amount = self._name(obstacle.foe), obstacle.amount
        if obstacle.kind == "unit":
            is_too_near = self.choices.obstacle(tile, ability, amount)
            why = ", and is too near to be its target" if is_too_near else ""
            return f"{ability}: {self._name(amount)} is in the way of {name}{why}."
        causes = {
            "pillar": f"a pillar hides {name}",
            "too near": f"{name} is too near, as it needs a foe at least {amount} tiles away",
            "not in line": f"{name} is not in your row or column",
            "too far": f"{name} is beyond its range of {amount}",
        }
        return f"{ability}: {causes[obstacle.kind]}."

    def _go_on_from(self, choices: Choices, tile: Tile) -> None:
        self.choices, self.frame = choices, choices.shown(self._first_frame)
        self.start, self.tile = choices.here, tile
        self.ability = self._target = self._pointed = None
        self._picks: dict[object, Pending | None] = {}  # A frame asks for one dozens of times.

    def _take(self, planned: Pending) -> str | None:
        if self._stage.uses == 1:
            return self.choices.action(*planned)
        self._earlier.append((self.choices, self.tile))
        after = self.choices.after(self.choices.steps(*planned))
        self._go_on_from(after, after.here)
        return None

    def _is_too_costly(self, ability: str) -> bool:
        drains = self.choices.held(self.tile)[ability].drains
        return drains and any(u.number == PLAYER and u.health == 1 for u in self.frame.units)

    def _name(self, number: int) -> str:
        unit = self.frame.unit(number)
        return body_of(self._stage, number, unit.kind if unit else "").name

    @property
    def _picked(self) -> Pending | None:
        if self.ability is None:
            return None
        if (pick := (self.tile, self.ability, self._target)) not in self._picks:
            is_aimed = self._target in self.choices.targets(self.tile, self.ability)
            self._picks[pick] = self._best([self.ability], self._target if is_aimed else None)
        return self._picks[pick]

    def _action_at(self, tile: Tile) -> Pending | None:
        """With no card picked up, a foe stands for the attack that does most to it."""
        if self.ability and (on_tile := self._best([self.ability], tile)):
            return on_tile
        others = (u.number for u in self.frame.units if u.tile == tile and u.number != PLAYER)
        unit = PLAYER if tile == self.tile else next(others, None)
        if unit is None:
            return None
        if self.ability:
            return self._on(unit, [self.ability])
        return self._on(unit, list(self.frame.held)) if unit >= FIRST_FOE else None

    def _on(self, unit: int, abilities: list[str]) -> Pending | None:
        """An ability that strikes all around has no target, so any foe that it reaches will do."""
        around = {card.name for card in self._stage.abilities if card.aim == "around"}
        uses = []
        for name in abilities:
            is_swept = name in around and unit >= FIRST_FOE
            reaches = is_swept and not self.choices.obstacle(self.tile, name, unit)
            uses.append(self._best([name], PLAYER if reaches else unit))
        return max(filter(None, uses), key=self._balance, default=None)

    def _best(
        self, abilities: list[str], target: int | Tile | None = None, tile: Tile | None = None
    ) -> Pending | None:
        """The use that costs the foes most health, and the player's side least."""
        uses = [
            use for use in self._uses(abilities, tile or self.tile) if target in (None, use.target)
        ]
        return max(uses, key=self._balance, default=None)

    def _uses(self, abilities: Iterable[str], tile: Tile) -> list[Pending]:
        aimed = ((name, each) for name in abilities for each in self.choices.targets(tile, name))
        return [Pending(tile, name, target) for name, target in aimed]

    def _balance(self, planned: Pending) -> int:
        preview = self.choices.preview(*planned)
        healths = (-u.health if u.number >= FIRST_FOE else 2 * u.health for u in preview.struck)
        return sum(healths) + _SET_UP_WORTH * preview.springs
