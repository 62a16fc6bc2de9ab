"""The workshop in the window: one scene, with a page for each tab."""
