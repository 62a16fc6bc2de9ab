"""Background work: inline between frames, on a thread, or in a process of its own."""
