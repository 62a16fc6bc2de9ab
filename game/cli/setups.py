"""From the flags that several commands share to a checked setup."""

from argparse import Namespace

from game.core.opening import Opening
from game.core.overrides import setting_key
from game.core.players.lineup import names_in
from game.core.players.own_agent import load_classes, names_a_class
from game.core.records.replay import require_free_for_replay
from game.core.setup import Setup
from game.modes import mode_for
from game.storage.errors import InputError
from game.storage.players import clean_name
from game.workshop.condition import Condition


def opening_from(
    options: Namespace, bot: str | None = None, rounds: int = 1, versus: str | None = None
) -> Opening:
    """This runs the files of any FILE.py:Class among the flags."""
    if options.rival is not None:
        raise InputError("--rival is for the expedition; in a single fight, use --agent")
    if options.record:
        require_free_for_replay(options.record)
    setup = Setup(
        options.mode,
        options.agent,
        bot,
        options.seed,
        rounds,
        player=None if options.player is None else clean_name(options.player),
        scenario=options.scenario,
        models=options.models,
        difficulty=options.difficulty,
        overrides=dict(options.set),
        versus=versus,
        record=options.record,
        own_agents=load_classes([options.agent, versus], names_in(bot) if bot else ()),
        relics=options.relic,
    )
    return Opening.of(mode_for(options.mode, options.scenario), setup)


def condition_from(options: Namespace, bot: str | None = None) -> Condition:
    """For `workshop` and `inspect`."""
    if names_a_class(options.agent or "") or ".py:" in (bot or "").lower():
        raise InputError(
            "only the game's own agents can be looked into; to measure yours, use `evaluate`"
        )
    setup = Setup(
        options.mode,
        options.agent,
        bot,
        options.seed,
        scenario=options.scenario,
        models=options.models,
        difficulty=options.difficulty,
        overrides={setting_key(key): value for key, value in options.set},
        relics=options.relic,
    )
    condition = Condition.read(setup)
    _ = condition.opening  # Bad input is reported before any long work.
    return condition
