"""What people see. Users' text stays text, and progress goes to standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from reactive_nav.report.tables import Table


def show(args: Any, *items: str | Table) -> None:
    """Print results, unless the command is to print JSON alone."""
    if args.json:
        return
    from rich import box, console, table, text

    out = console.Console(markup=False, highlight=False, emoji=False)
    if not out.is_terminal:
        out.width = 200
    for item in items:
        if isinstance(item, str):
            out.print(item, soft_wrap=True)
            continue
        grid = table.Table(box=box.SIMPLE_HEAD, pad_edge=False)
        for index, name in enumerate(item.columns):
            grid.add_column(text.Text(name), justify="right" if index else "left", overflow="fold")
        for row in item.rows:
            grid.add_row(*map(text.Text, row))
        out.print(f"\n{item.title}", style="bold", end="")
        out.print(grid)


@contextmanager
def progress(title: str) -> Iterator[Callable[..., None]]:
    """Gives `update(done, total, title="")`: a bar on a terminal, or else a line per title."""
    from rich import console
    from rich import progress as bars

    err = console.Console(stderr=True, markup=False, highlight=False)
    columns = (bars.TextColumn("{task.description}", markup=False), bars.BarColumn())
    display = bars.Progress(
        *columns, bars.TimeElapsedColumn(), console=err, transient=True, disable=not err.is_terminal
    )
    task = display.add_task(title, total=1)
    titles = {title, ""}

    def update(done: float, total: float, title: str = "") -> None:
        if title not in titles and not err.is_terminal:
            err.print(title)
        titles.add(title)
        display.update(task, completed=done, total=total, description=title or None)

    display.start()
    try:
        yield update
    finally:
        if err.is_terminal:
            display.stop()
