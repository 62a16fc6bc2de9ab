"""The Composite Decision Making System of Carneiro and Cunha."""
