"""Types on Play, or on the levels of a book, in LibreOffice, and prints what the sheet then shows as JSON.

Usage: drive_play.py JOBS.json

Each job is {"file": WORKBOOK, "rows": N, "columns": N, "steps": [...]}. Each step is an object, whose keys are
applied in this order, on top of the steps before it:
    "sheet": NAME           the sheet to type on and to show in this step, if it is not Play
    "type": {CELL: value}   text, a number, true or false, "=FORMULA", or null to clear; a CELL may be like Game!C3,
                            or a range, which is filled down from its first cell
    "cut": [FROM, TO]       cuts a range and pastes it at a cell
    "recalculate": true     recalculates all, and fails if that changes any sheet
    "save": FILE            saves a copy, in the format that its name gives
For each job it prints a list with, for each step, the first rows and columns as text, and the seconds taken
by the step and by opening the workbook.
"""

import json
import sys
import time
from contextlib import closing
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from drive_replay import desktop, used

TO_BOTTOM = uno.Enum("com.sun.star.sheet.FillDirection", "TO_BOTTOM")
COPY = uno.Enum("com.sun.star.sheet.FillMode", "SIMPLE")
BY_DAY = uno.Enum("com.sun.star.sheet.FillDateMode", "FILL_DATE_DAY")
FILTERS = {".xlsx": "Calc MS Excel 2007 XML", ".xls": "MS Excel 97", ".ods": "calc8"}


def is_formula(value):
    return isinstance(value, str) and value.startswith("=")


class Workbook:
    def __init__(self, office, path):
        self.book = office.loadComponentFromURL(Path(path).resolve().as_uri(), "_blank", 0, properties(Hidden=True))
        self.sheet = self.book.Sheets.getByName

    def close(self):
        self.book.close(True)

    def type(self, sheet, cells, value):
        cells = self.sheet(sheet).getCellRangeByName(cells)
        cell = cells.getCellByPosition(0, 0)
        if cell.CellProtection.IsLocked:
            self.sheet(sheet).unprotect("")
        if is_formula(value) or isinstance(value, bool):
            if self.book.NumberFormats.getByKey(cell.NumberFormat).FormatString == "@":
                # As pasting does, this replaces the format that takes everything for text.
                self.sheet(sheet).unprotect("")
                cell.NumberFormat = 0
            cell.FormulaLocal = f"={value}()" if isinstance(value, bool) else value
        else:
            cell.setDataArray((("" if value is None else value,),))
        if cells.Rows.Count > 1:
            cells.fillSeries(TO_BOTTOM, COPY, BY_DAY, 0, 0)

    def cut(self, sheet, source, target):
        cells = self.sheet(sheet).getCellRangeByName
        self.sheet(sheet).moveRange(cells(target).CellAddress, cells(source).RangeAddress)

    def recalculate(self):
        def every_value():
            return [value for sheet in self.book.Sheets for row in used(sheet).getDataArray() for value in row]

        cached = every_value()
        self.book.calculateAll()
        if changes := [pair for pair in zip(cached, every_value(), strict=True) if pair[0] != pair[1]]:
            sys.exit(f"cached results that are not true: {changes}")

    def save(self, name):
        self.book.storeToURL(Path(name).resolve().as_uri(), properties(FilterName=FILTERS[Path(name).suffix]))

    def show(self, sheet, rows, columns):
        return self.sheet(sheet).getCellRangeByPosition(0, 0, columns - 1, rows - 1).getDataArray()


def properties(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def as_text(value):
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)


def run(book, job, opening):
    for step in job["steps"]:
        start, sheet = time.perf_counter(), step.get("sheet", "Play")
        # Formulas go last. With no window to redraw between two changes to a table, LibreOffice 7.4 may not pass
        # the second on through a VLOOKUP that reads it.
        for cell, value in sorted(step.get("type", {}).items(), key=lambda entry: is_formula(entry[1])):
            book.type(*[sheet, *cell.split("!")][-2:], value)
        if "cut" in step:
            book.cut(sheet, *step["cut"])
        if "recalculate" in step:
            book.recalculate()
        cells = book.show(sheet, job["rows"], job["columns"])
        seconds = time.perf_counter() - start
        if "save" in step:
            book.save(step["save"])
        yield {"cells": [[as_text(value) for value in row] for row in cells], "seconds": seconds, "opening": opening}


def main(jobs):
    with desktop() as office:
        views = []
        for job in json.loads(Path(jobs).read_text()):
            start = time.perf_counter()
            with closing(Workbook(office, job["file"])) as book:
                views.append(list(run(book, job, opening=time.perf_counter() - start)))
    json.dump(views, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
