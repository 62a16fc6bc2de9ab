"""The schema of a duel's bot files, which the rival's scripts share."""

from collections.abc import Iterator
from typing import Self

from pydantic import Field, ValidationInfo, model_validator

from game.core.players.bot_file import (
    MOST_RULES,
    NEVER_APPLIES,
    BotFile,
    Rule,
    Vocabulary,
    number_of,
)
from game.storage.schema import Caveat, Count, Name, require_known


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
