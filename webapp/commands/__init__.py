"""The parts of the `stepmark` command."""
