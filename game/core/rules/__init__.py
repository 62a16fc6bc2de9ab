"""What every mode's rules are written with."""
