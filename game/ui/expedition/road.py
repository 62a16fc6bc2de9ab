"""The road between two encounters: a draft, and then the choice of a way."""

from functools import partial

from game.board.records.cards import COST, foe_body, goal_of, held, objective_of, relic_card
from game.board.relics import Ability
from game.core.jobs.job import Slices
from game.expedition.course_file import DUEL
from game.expedition.drafting import pick_relic, pick_way
from game.expedition.levels import Level
from game.expedition.run import Phase
from game.expedition.scoring import score
from game.expedition.session import RunSession
from game.ui.board.look import LOOK, draw_scene
from game.ui.controls import widgets
from game.ui.controls.menu_list import Button, MenuList
from game.ui.controls.playback import Playback
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.drawing.geometry import CORNER, Box, Column, around
from game.ui.drawing.night import draw_night
from game.ui.drawing.sprites import BEAT
from game.ui.expedition import words
from game.ui.expedition.fight import RunFightScene
from game.ui.expedition.story import Again, StoryScene
from game.ui.expedition.trail import (
    draw_carried,
    draw_condition,
    draw_keepsakes,
    draw_route,
    foe_sheets,
)
from game.ui.fight.thinking import Thinking
from game.ui.input import keys
from game.ui.input.intents import Command, Intent, Pick, Seek, Slot
from game.ui.looks import LOOKS
from game.ui.scenes.help import HelpScene
from game.ui.scenes.scene import Scene, Stack

_CARDS = Box(40, 170, 880, 284)
_TURNS: dict[Intent, int] = {Command.UP: -1, Command.DOWN: 1}  # Through the keepsakes.
_BOT_PAUSE = 2.5  # Seconds for which a bot's choice is shown.
# Seconds for which a new choice ignores Enter, in case it was meant for the last.
_INPUT_DELAY = 0.4


class RoadScene(Scene):
    def __init__(self, stack: Stack, run_session: RunSession, again: Again) -> None:
        self._stack = stack
        self._run_session = run_session
        self._run = run_session.run
        self._again = again
        self._clock, self._thinking = 0.0, Thinking()
        self._playback = Playback()  # A watcher's speed lasts from fight to fight.
        run_session.save()
        self.resume()

    def resume(self) -> None:
        run, self._shown_for = self._run, 0.0
        self._phase, self._keepsakes = run.phase, self._run_session.keepsakes()
        self._options = run.route[run.stage] if self._phase is Phase.WAY else []
        if self._phase is Phase.DRAFT:
            self._options = run.offer
        self.list = MenuList([Button(name, partial(self._choose, name)) for name in self._options])
        if self._run_session.is_watched and self._options:
            pick = pick_relic if self._phase is Phase.DRAFT else pick_way
            self.list.focus = self._options.index(pick(run, self._run_session.models.worths))

    def handle(self, intent: Intent) -> None:
        if intent is Command.BACK:
            self._stack.to_menu()
        elif intent is Command.HELP:
            self._stack.push(HelpScene(self._stack, LOOK))
        elif self._keepsakes and (intent in _TURNS or isinstance(intent, Seek)):
            self._choose_keepsake(intent)
        elif self._options and self._shown_for >= _INPUT_DELAY:
            self._stack.sounds.add("click")
            self.list.handle(Pick(intent.index) if isinstance(intent, Slot) else intent)

    def hover(self, intent: Intent | None) -> None:
        if not self._run_session.is_watched:
            self.list.hover(intent)

    def update(self, seconds: float) -> None:
        stack = self._stack
        self._shown_for += seconds
        self._clock += stack.settings.idle_time(seconds)
        if self._phase is Phase.FIGHT:
            self._thinking.start_or_continue(self._entering)
        elif self._phase is Phase.OVER:
            stack.pop()
            stack.push(StoryScene(stack, self._run_session, self._again))
        elif self._run_session.is_watched and self._shown_for > _BOT_PAUSE:
            self.list.handle(Command.CONFIRM)

    def picture_lasts(self) -> float:
        return 0 if self._thinking.is_busy else BEAT

    def draw(self, canvas: Canvas) -> None:
        run, state = self._run, self._run.state
        draw_night(canvas)
        heading = Box(12, 4, 660, 24)
        rest = canvas.text(
            f"{run.course.file.name}: {words.terms(state)}", heading, 14, palette.MUTED
        )
        canvas.explain(heading, " ".join(each.rule for each in Level if 1 < each <= state.level))
        if run.stage:
            canvas.text(f"Score {score(state):,}", rest.inset(8, 0), 15, palette.GOLD)
        _, help_, back = CORNER.grid(3, gap=4)
        widgets.button(canvas, help_, "Help", Command.HELP)
        widgets.button(canvas, back, "Menu", Command.BACK)
        draw_route(canvas, Box(24, 29, 912, 88), run)
        is_draft = self._phase is Phase.DRAFT
        if self._options:
            widgets.title(canvas, self._question(), Box(0, 116, 960, 32))
            has_news = is_draft or not all(map(run.earns_draft, state.rounds[-1:]))
            news = words.last_news(run) if has_news else ""
            canvas.text(news, Box(20, 148, 920, 20), 14, palette.TEXT, CENTRE, outlined=True)
            self._draw_cards(canvas, is_draft)
        elif state.encounter:
            widgets.title(
                canvas, self._run.course.title_of(state.encounter), around(_CARDS.centre, 880, 72)
            )
        if run.stage or run.weapon:
            draw_condition(canvas, Box(40, 455, 880, 18), run)
        draw_carried(canvas, Box(24, 474, 912, 46), run)
        if self._keepsakes:
            draw_keepsakes(canvas, Box(24, 458, 912, 60), run, self._keepsakes)
        saved = [("Esc", "leave; the run is saved")] if self._run_session.file else []
        widgets.key_hints(canvas, [("Arrows / point", "choose"), ("Enter / click", "take"), *saved])

    def _entering(self) -> Slices[None]:
        fight = yield from self._run_session.opening()
        self._stack.push(RunFightScene(self._stack, self._run_session, fight, self._playback))

    def _question(self) -> str:
        if self._phase is Phase.DRAFT:
            return "Take a relic" if self._run.weapon else "Take a weapon"
        return "Choose your way" if len(self._options) > 1 else "Ahead of you"

    def _choose_keepsake(self, intent: Intent) -> None:
        state, options = self._run.state, [None, *self._keepsakes]
        held = options.index(state.keepsake) if state.keepsake in options else 0
        index = intent.index if isinstance(intent, Seek) else held + _TURNS[intent]
        state.keepsake = options[index % len(options)]
        self._stack.sounds.add("click")

    def _choose(self, name: str) -> None:
        if self._run_session.is_overtaken():
            self._stack.to_menu()
            return
        (self._run.draft if self._phase is Phase.DRAFT else self._run.enter)(name)
        self._run_session.save()
        self.resume()

    def _draw_cards(self, canvas: Canvas, is_draft: bool) -> None:
        count = len(self._options)
        row = around(_CARDS.centre, min(_CARDS.width, 440 * count), _CARDS.height)
        for index, (name, card) in enumerate(
            zip(self._options, row.grid(count, gap=16), strict=True)
        ):
            is_lit = index == self.list.focus
            canvas.offer(card, Pick(index))
            canvas.fill(card, palette.RAISED if is_lit else palette.PANEL, radius=8)
            canvas.outline(card, palette.GOLD if is_lit else palette.EDGE, 1 + is_lit, radius=8)
            (self._draw_relic if is_draft else self._draw_way)(canvas, card.inset(12, 10), name)
            key = (
                Box(card.x + 8, card.y + 4, 20, 20)
                if is_draft
                else Box(card.x + 18, card.y + 13, 20, 20)
            )
            canvas.text(keys.label(Slot(index)), key, 14, palette.GOLD, outlined=True)

    def _draw_relic(self, canvas: Canvas, box: Box, name: str) -> None:
        scenario, column = self._run.course.common, Column(box)
        relic = scenario.relics[name]
        canvas.icon(
            name,
            column.take(40 if relic.grants[1:] else 100).centre,
            40 if relic.grants[1:] else 72,
        )
        canvas.text(relic.name, column.take(26), 20, palette.BRIGHT, CENTRE)
        tone = palette.series(scenario.styles.index(relic.style)) if relic.style else palette.MUTED
        kind = f"{relic.style} weapon" if relic.style else "trinket"
        canvas.text(kind, column.take(17), 13, tone, CENTRE)
        note = words.relic_note(self._run, name)
        if note and relic.grants[1:]:  # There is no room for it further down.
            canvas.text(note.partition(". ")[0], column.take(14), 11, palette.INSIGHT, CENTRE)
        column.take(4)
        if relic.grants[1:]:
            for ability in relic.grants:
                _draw_granted(canvas, column.take(48), ability, scenario.abilities[ability])
        if gift := self._run.gift_with(name):
            card = relic_card(scenario, scenario.relics[gift])
            _draw_ability(canvas, column.rest, gift, f"with {card.name}", "", card.about)
        about = relic.about if relic.grants[1:] else relic_card(scenario, relic).about
        if about:
            column.take(canvas.paragraph(about, column.rest, 15, align=CENTRE) + 8)
        if not relic.grants[1:]:
            canvas.paragraph(note, column.rest, 12, palette.INSIGHT, CENTRE)

    def _draw_way(self, canvas: Canvas, box: Box, name: str) -> None:
        column = Column(box)
        if name == DUEL:
            LOOKS[DUEL].poster(canvas, column.take(170), self._clock)
            canvas.text(
                self._run.course.title_of(name), column.take(32), 20, palette.BRIGHT, CENTRE
            )
            canvas.paragraph(words.duel_about(self._run.course), column.rest, 13, align=CENTRE)
            return
        scenario = self._run.as_played(name)
        draw_scene(
            scenario.look, foe_sheets(self._run.course, name), canvas, column.take(78), self._clock
        )
        canvas.text(scenario.name, column.take(30), 20, palette.BRIGHT, CENTRE)
        column.take(canvas.paragraph(scenario.about, column.rest, 13, align=CENTRE) + 6)
        defend = f" Defend: {scenario.defend.name}." * (
            scenario.defended > 0 and scenario.goal != "escort"
        )
        canvas.text(f"{goal_of(scenario)}.{defend}", column.take(17), 13, palette.GOLD)
        if objective := objective_of(scenario):
            prize = ", for a relic" * (self._run.course.file.drafts == "earned")
            canvas.text(f"Optional{prize}: {objective}.", column.take(19), 13, palette.GOOD)
        first_forms = {foe.name: foe for foe in reversed(scenario.foes.values())}
        for body in (foe_body(scenario, foe) for foe in reversed(first_forms.values())):
            room = column.rest
            rest = canvas.text(body.name, room._replace(height=15), 11, palette.WARM)
            about = rest._replace(height=room.height)
            column.take(canvas.paragraph(body.about, about, 11, palette.MUTED) + 1)


def _draw_granted(canvas: Canvas, box: Box, name: str, ability: Ability) -> None:
    numbers = held(ability, ability.range, 0, 0, resting=False, drains=False).numbers
    _draw_ability(canvas, box, name, name, numbers, ability.about)
    if ability.drains:
        canvas.text(COST, box._replace(height=17), 12, palette.WARM, RIGHT)


def _draw_ability(canvas: Canvas, box: Box, icon: str, name: str, numbers: str, about: str) -> None:
    canvas.icon(icon, (box.x + 12, box.y + 18), 24)
    column = Column(Box(box.x + 30, box.y, box.width - 30, box.height))
    canvas.text(name, column.take(16), 14, palette.BRIGHT)
    if numbers:
        canvas.text(numbers, column.take(13), 11, palette.GOLD)
    widgets.fitted_paragraph(canvas, about, column.rest, 12, palette.TEXT)
