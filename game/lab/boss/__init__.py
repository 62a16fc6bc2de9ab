"""The IMPLANT study, on the boss fight."""
