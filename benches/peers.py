"""Times the Python libraries for benches/files.rs, leaving out start-up and the reading of their input.

Usage: peers.py write CELLS.json | peers.py read WORKBOOK
"""

import json
import sys
import time
from pathlib import Path

import openpyxl
import xlsxwriter


def write(cells_path: str) -> float:
    sheets: list[tuple[str, list[tuple[int, int, float | str]]]] = json.loads(Path(cells_path).read_text())
    start = time.perf_counter()
    with xlsxwriter.Workbook("python.xlsx") as book:
        for name, cells in sheets:
            sheet = book.add_worksheet(name)
            for row, column, value in cells:
                if isinstance(value, str):
                    sheet.write_string(row, column, value)
                else:
                    sheet.write_number(row, column, value)
    return time.perf_counter() - start


def read(workbook: str) -> float:
    start = time.perf_counter()
    rows = list(openpyxl.load_workbook(workbook, read_only=True, data_only=True)["Log"].iter_rows(values_only=True))
    if len(rows) < 2:
        sys.exit("Log is empty")
    return time.perf_counter() - start


if __name__ == "__main__":
    print({"write": write, "read": read}[sys.argv[1]](sys.argv[2]))
