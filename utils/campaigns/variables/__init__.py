"""A property test of the debug information for variables."""
