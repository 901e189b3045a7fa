"""`reactive-nav`: a file per command.

Each has `add_arguments(parser)` and `run(args)`, and imports its heavy parts inside `run`, so that
`--help` is quick. What `run` returns is what `--json` prints.
"""
