"""Each encounter alone, on normal: whether one key wins it, and whether moving matters."""

from collections.abc import Iterator, Sequence
from itertools import product

from ai.arrays import Floats
from game.board.batches import play_kits
from game.board.scenario import BoardScenario
from game.core.jobs.progress import Progress
from game.core.players.lineup import Entry
from game.core.session import fight_seeds
from game.expedition.models import RunModels
from game.lab.board.evaluator import one_key, planner_with
from game.lab.findings import Study

_MOST_ONE_KEY, _LEAST_FOR_MOVING = 0.3, 0.3
_SEARCH_SHARE = 10  # The search for the best key plays this many times fewer fights,
_FINALISTS = 3  # and so many of its best are then played in full, on other seeds.

Key = tuple[str, list[str]]  # An ability, and the relics carried.


def measure(study: Study, models: RunModels, seeds: Sequence[int], progress: Progress) -> None:
    rows, one_keys, gaps = [], [], []
    alone = [[weapon] for weapon in models.course.common.weapons]
    for name in models.course.encounters:
        scenario, few = models.course.scenarios[name], seeds[: max(1, len(seeds) // len(alone))]
        moving = _rates(models, name, planner_with(scenario, "planner"), alone, few).mean()
        still = _rates(
            models, name, planner_with(scenario, "still", moves=False), alone, few
        ).mean()
        rate, (ability, relics) = _best_key(models, name, seeds)
        carried = ", ".join(models.course.common.relics[relic].name for relic in relics)
        rows.append([name, f"{moving:.0%}", f"{still:.0%}", f"{rate:.0%}", f"{ability}: {carried}"])
        gaps.append(moving - still)
        if name != models.course.file.opener:
            one_keys.append(rate)
        progress.advance(len(seeds))
    study.table(
        "Each encounter alone",
        "Wins on normal beside implant-plus. The planner carries each weapon in turn. The one-key "
        "player moves to wherever its ability does most, and never minds being hit. Every ability "
        "is tried with every weapon that has it, alone and with each trinket, and the best few "
        "are played again on other seeds.",
        ["encounter", "planner", "planner who never moves", "best one key", "which"],
        rows,
    )
    if one_keys:
        study.target(
            "No one key",
            f"at most {_MOST_ONE_KEY:.0%} of any fight but the opener",
            f"at most {max(one_keys):.0%}",
            max(one_keys) <= _MOST_ONE_KEY,
        )
    else:
        study.note("The target for one key needs an encounter besides the opener.")
    study.target(
        "The board matters",
        f"never moving costs {100 * _LEAST_FOR_MOVING:.0f} points",
        f"{100 * min(gaps):.0f} to {100 * max(gaps):.0f} points, by encounter",
        min(gaps) >= _LEAST_FOR_MOVING,
    )


def _best_key(models: RunModels, encounter: str, seeds: Sequence[int]) -> tuple[float, Key]:
    others = [seed + len(seeds) for seed in seeds[: max(1, len(seeds) // _SEARCH_SHARE)]]
    tried: list[tuple[float, Key]] = []
    scenario = models.course.scenarios[encounter]
    for ability in scenario.player_abilities:
        kits, bot = list(_kits_with(models, scenario, ability)), one_key(scenario, ability)
        if not kits:
            continue
        rates = _rates(models, encounter, bot, kits, others).tolist()
        tried += [(rate, (ability, kit)) for rate, kit in zip(rates, kits, strict=True)]
    return max(
        (_rates(models, encounter, one_key(scenario, key[0]), [key[1]], seeds)[0], key)
        for _, key in sorted(tried, reverse=True)[:_FINALISTS]
    )


def _kits_with(models: RunModels, scenario: BoardScenario, ability: str) -> Iterator[list[str]]:
    """The sets of relics with which the ability is of the strong class. It is weaker in others."""
    trinkets = [[name] for name in models.course.drafted if name not in scenario.weapons]
    for name, extra in product(models.course.common.weapons, [[], *trinkets]):
        weapon = scenario.relics[name]
        is_held = ability in (*scenario.player.abilities, *weapon.grants)
        if is_held and weapon.style == scenario.abilities[ability].style:
            yield [name, *extra]


def _rates(
    models: RunModels, encounter: str, bot: Entry, kits: Sequence[list[str]], seeds: Sequence[int]
) -> Floats:
    """The bot's win rate with each kit, which is a list of relics."""
    scenario, model = models.course.scenarios[encounter], models.ally(encounter)
    results = play_kits(scenario, model, bot.player_on(1), kits, fight_seeds(seeds, 0))
    rates: Floats = results.won.mean(axis=1)
    return rates
