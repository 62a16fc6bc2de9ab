"""The real window: it turns events into intentions, and draws the open scenes."""

import os

import pygame

from game.ui import keys, sprites
from game.ui.canvas import Canvas
from game.ui.intents import Command, Intent, Key, Typed
from game.ui.layers import Layers
from game.ui.scenes.scene import Stack
from game.ui.sound import Speaker

_SIZES = ((2880, 1620), (1920, 1080), (1280, 720), (960, 540))
_LONGEST_FRAME = 0.1  # Seconds. After a sleep or a drag, the game does not rush to catch up.
_UNFOCUSED_RATE = 5
_MODE_CHANGE = 0.5  # Seconds for which going full-screen may drop the focus without a pause.
_INPUT = (
    *(pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT),
    *(pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP),
)


class Window:
    def __init__(self, stack: Stack) -> None:
        pygame.display.init()
        if pygame.display.get_driver() == "x11":
            # X11 shows plain pixels itself. Through OpenGL, with no GPU, a flip costs a frame.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        pygame.display.set_caption("Adaptive Arena")
        pygame.display.set_icon(sprites.enlarged(sprites.looping("robot", "idle", 0), 4))
        keys.forget_layout()
        keys.bind(stack.settings.keys)
        self.stack, self._speaker = stack, Speaker()
        self._desktop = width, height = pygame.display.get_desktop_sizes()[0]
        fitting = (size for size in _SIZES if size[0] < width and size[1] < 0.95 * height)
        self._windowed_size = next(fitting, _SIZES[-1])
        self._full_screen, self._focused = False, True
        self._settling = 0.0
        self._pointer: tuple[int, int] | None = None
        pygame.display.set_mode(self._windowed_size, pygame.RESIZABLE)
        self._draw()

    def run(self) -> None:
        clock = pygame.time.Clock()
        while self.stack.scenes:
            rate = self.stack.top.frame_rate if self._focused else _UNFOCUSED_RATE
            self.advance(clock.tick(rate) / 1000)

    def advance(self, seconds: float) -> None:
        """One frame."""
        seconds = min(seconds, _LONGEST_FRAME)
        events = pygame.event.get()
        for event in events:
            self._hear(event)
            if not self.stack.scenes:
                return
        self._settling -= seconds
        if not self._focused and self._settling <= 0:
            self.stack.top.lose_focus()
        self.stack.update(seconds)
        self._speaker.play(self.stack.sounds, self.stack.settings.volume)
        self.stack.sounds.clear()
        self._age += seconds
        top = self.stack.top
        if (
            top is not self._drawn
            or self.stack.notices[:1] != self._notice
            or any(event.type not in _INPUT for event in events)
        ):
            self._draw()
        elif events or self._age >= min(self._lifetime, top.picture_lasts()):
            self._draw(None if top.translucent else self.canvas.layers)

    def _draw(self, standing: Layers | None = None) -> None:
        self.canvas = Canvas(self._surface(), self._pointer, standing)
        self.stack.draw(self.canvas)
        if standing and standing.keys() != self.canvas.layers.keys():  # The layout has changed.
            self._draw()
            return
        pygame.display.flip()
        self._drawn, self._notice, self._age = self.stack.top, self.stack.notices[:1], 0.0
        behind = any(layer.late for layer in self.canvas.layers.values())
        self._lifetime = 0 if behind else self._drawn.picture_lasts()

    def _hear(self, event: pygame.event.Event) -> None:
        match event.type:
            case pygame.QUIT:
                self.stack.quit()
            case pygame.KEYDOWN:
                self._focused = True  # Whatever the window manager has said.
                key = keys.name_of(event.scancode)
                self._obey(Key(key) if self.stack.top.raw_keys else keys.intent_of(key))
            case pygame.TEXTINPUT if self.stack.top.raw_keys:
                self._obey(Typed(event.text))
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._focused = True
                self._obey(self._point_at(event.pos))
            case pygame.MOUSEMOTION:
                intent = self._point_at(event.pos)
                self.stack.top.hover(intent)
                if intent and event.buttons[0]:
                    self.stack.top.drag(intent)
            case pygame.WINDOWLEAVE:
                self._pointer = None
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWMINIMIZED:
                self._focused = False
            case pygame.WINDOWFOCUSGAINED | pygame.WINDOWRESTORED:
                self._focused = True
            case pygame.KEYMAPCHANGED:
                keys.forget_layout()

    def _point_at(self, pixel: tuple[int, int]) -> Intent | None:
        self._pointer = pixel
        if self._drawn is not self.stack.top:  # Its buttons are not on the canvas yet.
            self._draw()
        return self.canvas.intent_at(pixel)

    def _obey(self, intent: Intent | None) -> None:
        if intent is Command.FULL_SCREEN:
            self._toggle_full_screen()
        elif intent is not None:
            self.stack.top.handle(intent)

    def _toggle_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self._windowed_size = self._surface().get_size()
            pygame.display.set_mode(self._desktop, pygame.FULLSCREEN)
        else:
            pygame.display.set_mode(self._windowed_size, pygame.RESIZABLE)
        self._settling = _MODE_CHANGE
        self._draw()

    @staticmethod
    def _surface() -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface is not None
        return surface
