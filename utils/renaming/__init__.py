"""Gives the target another name. utils/rename-target is the command."""
