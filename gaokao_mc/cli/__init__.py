"""The `gaokao-mc` command."""

from gaokao_mc.cli.app import main

__all__ = ["main"]
