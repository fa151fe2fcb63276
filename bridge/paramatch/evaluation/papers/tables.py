"""An experiment's results, laid out as its paper lays them out."""

from dataclasses import dataclass, field

Cell = str | int | float | None


@dataclass
class Table:
    title: str
    header: list[str]
    rows: list[list[Cell]]
    """None is a figure that the sample is too small to give."""
    notes: list[str] = field(default_factory=list)
    decimals: int = 2

    def markdown(self) -> str:
        lines = [self.header, *([self._show(cell) for cell in row] for row in self.rows)]
        widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
        lines.insert(1, ["-" * widths[0], *(":".rjust(width, "-") for width in widths[1:])])
        grid = (
            " | ".join([line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])])
            for line in lines
        )
        body = "\n".join(f"| {line} |" for line in grid)
        return "\n\n".join(filter(None, [f"## {self.title}", body, "\n".join(self.notes)]))

    def _show(self, cell: Cell) -> str:
        if cell is None:
            return "–"
        return f"{cell:.{self.decimals}f}" if isinstance(cell, float) else str(cell)
