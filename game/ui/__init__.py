"""The window. It draws turn records and passes on intentions; it computes no rule."""

import os

# Both must be set before pygame is imported. The second stops Windows from blurring the window.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
