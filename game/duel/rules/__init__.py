"""The rules, written once and run interpreted or compiled."""
