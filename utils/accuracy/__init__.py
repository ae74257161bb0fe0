"""Checks the built-in functions. utils/check-builtins is its command."""
