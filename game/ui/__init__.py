"""The window. It draws turn records and passes on intentions; it computes no rule."""

import os

# These must be set before pygame is imported.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # Or Windows blurs the window.
os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # Or an input method shows no list of candidates.
