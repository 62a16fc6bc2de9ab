"""The command line. Each command is a module, with its `Options` and a `run` that takes them."""
