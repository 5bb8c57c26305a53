"""`python -m mlirkit` is the `mlirkit` command."""

from ._native import _run_command

if __name__ == "__main__":
    _run_command()
