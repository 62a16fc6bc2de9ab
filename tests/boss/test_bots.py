from collections import Counter

import pytest

from game.modes import BOSS
from game.storage.errors import InputError
from tests.boss.sandbox import Sandbox


def bot(tmp_path, game, text):
    path = tmp_path / "bot.yaml"
    path.write_text(f"name: test\nmode: boss\n{text}\n")
    return BOSS.player(str(path), game.scenario)


def test_a_bot_draws_among_its_legal_actions_by_weight(tmp_path):
    game = Sandbox("PBA ...", {"health": 10**5}, turn_limit=1000)
    game.fight.calm = 1000
    player = bot(tmp_path, game, "weights: {slash: 3, fireball: 1, heal: 50}")
    done = Counter(game.turn(bot=player) for _ in range(800))
    assert done == pytest.approx({"slash": 600, "fireball": 200}, abs=40)


def test_a_sequence_loops_and_walks_into_range(tmp_path):
    game = Sandbox("P.BA ....")
    player = bot(tmp_path, game, "sequence: [melee, fireball]")
    assert [game.turn(bot=player) for _ in range(4)] == ["east", "fireball", "slash", "fireball"]


def test_the_first_rule_that_holds_replaces_the_weights(tmp_path):
    game = Sandbox("PBA ...")
    player = bot(
        tmp_path,
        game,
        "weights: {fireball: 1}\nwhen:\n"
        "  - {health_below: 50%, weights: {heal: 1}}\n"
        "  - {mark: brittle, weights: {slash: 1}}",
    )
    assert game.turn(ally="snowblast", bot=player) == "fireball"
    assert game.turn(bot=player) == "slash"
    game.player.health = 49
    assert game.turn(bot=player) == "heal"


def test_the_oracle_is_told_a_blended_bots_mix(tmp_path):
    blended = bot(tmp_path, Sandbox("PBA ..."), "weights: {slash: 3, fireball: 1, evade: 9}")
    assert blended.style_mix == pytest.approx([0.75, 0.25, 0], abs=1e-6)


def test_a_misspelt_ability_is_named_with_its_line(tmp_path):
    with pytest.raises(InputError, match=r"bot.yaml, line 4: .*'slsh'; did you mean 'slash'"):
        bot(tmp_path, Sandbox("PBA ..."), "weights:\n  slsh: 1")
