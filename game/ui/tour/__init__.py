"""The tour in the window: one scene, with a slide for each step."""
