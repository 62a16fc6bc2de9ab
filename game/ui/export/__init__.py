"""Pictures and animations, made with no window."""
