"""The controls for an agent and for the bot, which several pages show."""

from collections.abc import Callable
from functools import partial

from game.ui.controls.menu_list import Row
from game.ui.drawing import palette
from game.ui.drawing.geometry import Box
from game.ui.workshop.controls import Group, choice, share_slider, slider
from game.workshop.knobs import Knob, knobs_of, text_of
from game.workshop.shares import rebalanced
from game.workshop.state import Pair, WorkshopState

Change = Callable[[Pair], None]

_CHANGES = (0, 2, 3, 4, 6, 8, 10, 12, 15, 20, 25, 30, 40)  # Turns.
_REPEATS = ("for good", "back and forth")


def agent_rows(state: WorkshopState, side: int, change: Change) -> list[Row]:
    game = state.pair[side]
    agent, names = game.agent, list(game.mode.agents_in(game.written))

    def knob_row(knob: Knob) -> Row:
        value = knob.value_in(game.scenario)
        stops = knob.stops_with(game.written, state.first[side].scenario)

        def choose(value: float | None) -> None:
            change(state.with_knob(side, knob, value))

        return slider(knob.label, stops, stops.index(value), text_of(value), choose, knob.about)

    def choose_agent(name: str) -> None:
        change(state.with_side(side, agent=name))

    about = f"{agent.name} ({agent.label}). {agent.about}"
    rows = map(knob_row, knobs_of(game.written))
    return [choice("Agent", names, agent.name, choose_agent, about), *rows]


def bot_group(state: WorkshopState, change: Change, box: Box) -> Group:
    scenario, bot = state.a.written, state.bot
    shares, styles = bot.shares(scenario), list(scenario.styles)

    def setter(field: str) -> Callable[[object], None]:
        return lambda value: change(state.with_bot(**{field: value}))

    def set_share(style: str, share: float) -> None:
        change(state.with_bot(weights=rebalanced(shares, {style: share})))

    rows: list[Row] = [
        share_slider(
            style,
            share,
            partial(set_share, style),
            f"How much the bot uses its {style} moves, until it changes style. The other classes "
            "share the rest.",
            palette.series(styles.index(style)),
        )
        for style, share in shares.items()
    ]
    turns = [turn for turn in _CHANGES if turn < scenario.turn_limit]
    rows += [
        share_slider(
            "Noise",
            bot.noise,
            setter("noise"),
            "How much chance goes into the bot's moves. A noisy player is harder to read, and "
            "fights worse.",
            palette.PLAYER,
        ),
        slider(
            "Changes after",
            turns,
            turns.index(bot.change_after),
            str(bot.change_after or "never"),
            setter("change_after"),
            "The turns after which the bot changes style. The agent is not told.",
            palette.PLAYER,
        ),
    ]
    if bot.change_after:
        rows += [
            choice("to", styles, bot.later, setter("later"), "The class that the bot changes to."),
            choice(
                "and does so",
                _REPEATS,
                _REPEATS[bot.alternates],
                lambda word: setter("alternates")(word == _REPEATS[1]),
                "Whether the bot changes once, or again each time that so many turns have passed.",
            ),
        ]
    if state.weapons:
        weapon, *others = state.a.setup.relics
        rows.append(
            choice(
                "Weapon",
                state.weapons,
                weapon,
                lambda name: change(state.with_both(relics=[name, *others])),
                "It makes one class strong. The ally cannot see it.",
            )
        )
    return Group("The player: a bot", palette.PLAYER, rows, box)
