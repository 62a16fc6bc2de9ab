"""The static site that plays the game in a browser. Its page is in assets/web."""
