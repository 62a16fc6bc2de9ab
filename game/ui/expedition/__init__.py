"""The expedition in the window: its start, the road between fights, and its story."""
