"""The contracts that every mode keeps, and all that is built on them alone."""
