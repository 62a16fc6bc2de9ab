"""Turns the rules' records, and a rival's reasons, into turn records."""

from typing import Any

from game.core.records.fight import PlayedTurn
from game.duel.env import DuelEnv
from game.duel.records import turns
from game.duel.records.stage import stage
from game.duel.rules.structs import NPC, PLAYER, Duel
from game.duel.rules.turn import Obstacle, attack_damage, healing, margin, obstacle, weapon_bonus


class DuelRecorder:
    def __init__(self, env: DuelEnv, agent: str) -> None:
        self._env, self._scenario, self._rules = env, env.scenario, env.rules[0]
        self._agent, self._actions = agent, list(env.scenario.actions)
        self.stage = stage(env.scenario)

    def frame(
        self, fight: int, announced: int | None, reasons: turns.Reasons | None
    ) -> turns.Frame:
        duel, given = self._env.fights[fight], self._given(fight, reasons)
        return turns.Frame(
            int(duel.turn),
            int(duel.distance),
            (self._fighter(duel, PLAYER), self._fighter(duel, NPC)),
            {name: self._option(duel, number) for number, name in enumerate(self._actions)},
            given.reading,
            given.forecast if given.plan else {},
            given.plan,
            self._weapon(duel),
        )

    def turn(self, played: PlayedTurn[turns.Reasons], after: turns.Frame) -> turns.Turn:
        duel, before = self._env.fights[played.fight], self._given(played.fight, played.before)
        moves = self._move(duel, PLAYER), self._move(duel, NPC)
        alert = played.after.alert if played.after else None
        return turns.Turn(
            moves,
            before.drawn or before.reading.system,
            before.expected,
            alert,
            after,
            before.forecast,
            before.plan,
            before.blind_action,
        )

    def trace(self, played: PlayedTurn[turns.Reasons]) -> dict[str, Any]:
        fighters = self._env.fights[played.fight].fighters
        before, after = (self._given(played.fight, each) for each in (played.before, played.after))
        trace = {
            "turn": int(self._env.turns[played.fight]),
            "player_action": self._actions[played.player_action],
            "agent_action": self._actions[played.agent_action],
            "system": before.drawn or before.reading.system,
            "player_health": int(fighters[PLAYER].health),
            "npc_health": int(fighters[NPC].health),
            "performance": (after.alert or after.reading).performance,
            "alert": after.alert is not None,
            "profile": after.reading.profile,
            "similarities": after.reading.similarities,
            "forecast": before.forecast,
            "matches": after.reading.matches or after.reading.similarities,
        }
        if before.reading.patterns:
            trace |= {"expected": before.expected, "answer": before.reading.answer}
        if weapon := self._weapon(self._env.fights[played.fight]):
            trace["weapon"] = weapon
        return trace

    def summary(self, reasons: turns.Reasons | None) -> dict[str, Any]:
        profiles = reasons.profiles.items() if reasons else ()
        return {"profiles": [{"name": name, "weights": weights} for name, weights in profiles]}

    def _given(self, fight: int, reasons: turns.Reasons | None) -> turns.Reasons:
        """Of a rival that gives none, only its name and its lead are known."""
        if reasons:
            return reasons
        lead = float(margin(self._env.fights[fight], NPC))
        return turns.Reasons(turns.Reading({}, {}, None, None, {}, self._agent, lead, belief={}))

    def _weapon(self, duel: Duel) -> str | None:
        return self._scenario.styles[duel.weapon] if self._scenario.weapon_bonus else None

    def _fighter(self, duel: Duel, side: int) -> turns.Fighter:
        body = duel.fighters[side]
        left = zip(self._scenario.statuses, body.statuses.tolist(), strict=False)
        return turns.Fighter(int(body.health), int(body.energy), {s: n for s, n in left if n})

    def _option(self, duel: Duel, number: int) -> turns.Option:
        refusal = {
            Obstacle.NO_ENERGY: f"Needs {-self._rules.actions[number].energy} energy.",
            Obstacle.NO_EFFECT: "It would have no effect now.",
        }.get(obstacle(self._rules, duel, PLAYER, number))
        use = self._rules, duel, PLAYER, number
        healed = int(healing(*use)) if self._rules.actions[number].heal else None
        if damage := attack_damage(*use):
            damage += int(weapon_bonus(self._rules, duel, number))
        return turns.Option(refusal, damage, healed)

    def _move(self, duel: Duel, side: int) -> turns.Move:
        own = duel.fighters[side].last
        other = self._scenario.actions[self._actions[duel.fighters[1 - side].last.action]]
        amounts = int(own.dealt), int(own.healed), int(own.drained)
        return turns.Move(self._actions[own.action], other.verb if own.stopped else None, *amounts)
