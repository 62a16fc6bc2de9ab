"""How bots draft and choose their way: by what each relic was measured to be worth."""

from collections.abc import Sequence

from game.expedition.course import shuffled
from game.expedition.course_file import DUEL
from game.expedition.relic_values import RelicValues
from game.expedition.run import Run


def pick_relic(run: Run, worths: RelicValues, among: Sequence[str] = ()) -> str:
    """The relic that is best for the route ahead.

    A bot with a style keeps to it, and `careless` takes one at random.
    """
    player, offer = run.lineup[0].player_on(1), list(among) or run.offer
    if player.name == "careless":
        return shuffled(offer, run.state.seed, "careless", run.stage)[0]
    if player.style_mix is not None:
        style = run.course.common.styles[int(player.style_mix.argmax())]
        suitable = [name for name in offer if run.course.common.relics[name].style in (None, style)]
        offer = suitable or offer
    ahead = [stage for stage in run.route[run.stage :] if stage not in ([], [DUEL])]

    def worth(relic: str) -> float:
        gift = run.gift_with(relic)
        weapon, relic = (relic, gift) if gift else (run.weapon or relic, relic)
        return sum(max(worths.of(name, weapon, relic) for name in stage) for stage in ahead)

    return max(offer, key=worth)


def pick_way(run: Run, worths: RelicValues) -> str:
    ways, weapon = run.route[run.stage], run.weapon
    if len(ways) == 1 or weapon is None or run.lineup[0].player_on(1).name == "careless":
        return ways[0]
    return max(ways, key=lambda name: worths.of(name, weapon, weapon))
