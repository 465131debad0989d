"""Prints figures and targets as Markdown tables."""

import operator

COMPARISONS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}


def table(header, rows):
    rows = [[str(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*rows)]
    rows.insert(1, ["-" * width for width in widths])
    for row in rows:
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths)) + " |")
    print(flush=True)


def targets(*rows):
    """Each row is (what, ratio, comparison, bound)."""
    table(
        ("Ratio", "Measured", "Target", "Met"),
        [
            (what, f"{ratio:.2f}", f"{sign} {to}", "yes" if COMPARISONS[sign](ratio, to) else "NO")
            for what, ratio, sign, to in rows
        ],
    )
