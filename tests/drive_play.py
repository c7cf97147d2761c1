"""Types on Play, or on the levels of a book, in a formula engine, and prints what the sheet then shows as JSON.

Usage: drive_play.py formualizer|libreoffice|gnumeric JOBS.json

Each job is {"file": WORKBOOK, "rows": N, "columns": N, "steps": [...]}. Each step is an object, whose keys are
applied in this order, on top of the steps before it:
    "sheet": NAME           the sheet to type on and to show in this step, if it is not Play
    "type": {CELL: value}   text, a number, true or false, "=FORMULA", or null to clear; a CELL may be like Game!C3
    "cut": [FROM, TO]       cuts a range and pastes it at a cell (LibreOffice only)
    "recalculate": true     recalculates all, and fails if that changes any sheet (LibreOffice only)
    "save": FILE            saves a copy, in the format that its name gives (not formualizer)
For each job it prints a list with, for each step, the first rows and columns as text, and the seconds taken
by the step and by opening the workbook.
Each engine imports its own modules, because no one Python has them all.
"""

import csv
import json
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

FILTERS = {".xlsx": "Calc MS Excel 2007 XML", ".xls": "MS Excel 97", ".ods": "calc8"}


def is_formula(value):
    return isinstance(value, str) and value.startswith("=")


class Formualizer:
    def __init__(self, path):
        import formualizer

        self.book = formualizer.load_workbook(path)

    def type(self, sheet, cell, value):
        from openpyxl.utils.cell import coordinate_to_tuple

        put = self.book.set_formula if is_formula(value) else self.book.set_value
        put(sheet, *coordinate_to_tuple(cell), value)

    def show(self, sheet, rows, columns):
        self.book.evaluate_all()
        return [[self.book.get_value(sheet, row + 1, column + 1) for column in range(columns)] for row in range(rows)]


class Gnumeric:
    def __init__(self, path):
        import openpyxl

        self.book = openpyxl.load_workbook(path)

    def type(self, sheet, cell, value):
        self.book[sheet][cell] = value

    def save(self, name, *options):
        with tempfile.TemporaryDirectory() as folder:
            self.book.save(f"{folder}/typed.xlsx")
            subprocess.run(["ssconvert", "--recalc", *options, f"{folder}/typed.xlsx", name], check=True)

    def show(self, sheet, rows, columns):
        with tempfile.TemporaryDirectory() as folder:
            self.save(f"{folder}/play.txt", f"--export-options=sheet={sheet} format=raw separator=,")
            with open(f"{folder}/play.txt", newline="", encoding="utf-8") as text:
                return [(row + [""] * columns)[:columns] for row in csv.reader(text)][:rows]


class LibreOffice:
    def __init__(self, office, path):
        self.book = office.loadComponentFromURL(Path(path).resolve().as_uri(), "_blank", 0, properties(Hidden=True))
        self.sheet = self.book.Sheets.getByName

    def type(self, sheet, cell, value):
        cell = self.sheet(sheet).getCellRangeByName(cell)
        if is_formula(value) or isinstance(value, bool):
            # As pasting does, this replaces the format that takes everything for text.
            self.sheet(sheet).unprotect("")
            cell.NumberFormat = 0
            cell.Formula = f"={value}()" if isinstance(value, bool) else value
        else:
            cell.setDataArray((("" if value is None else value,),))

    def cut(self, sheet, source, target):
        cells = self.sheet(sheet).getCellRangeByName
        self.sheet(sheet).moveRange(cells(target).CellAddress, cells(source).RangeAddress)

    def recalculate(self):
        from drive_replay import used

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
    from com.sun.star.beans import PropertyValue

    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


@contextmanager
def opener(engine):
    """Gives the function that opens a workbook. Each closes the one before."""
    if engine != "libreoffice":
        yield {"formualizer": Formualizer, "gnumeric": Gnumeric}[engine]
        return
    from drive_replay import desktop

    with desktop() as office:
        books = []

        def close():
            while books:
                books.pop().book.close(True)

        def open_next(path):
            close()
            books.append(LibreOffice(office, path))
            return books[0]

        try:
            yield open_next
        finally:
            close()


def as_text(value):
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)


def run(open_book, job):
    start = time.perf_counter()
    book = open_book(job["file"])
    opening = time.perf_counter() - start
    for step in job["steps"]:
        start, sheet = time.perf_counter(), step.get("sheet", "Play")
        for cell, value in step.get("type", {}).items():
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


def main(engine, jobs):
    with opener(engine) as open_book:
        views = [list(run(open_book, job)) for job in json.loads(Path(jobs).read_text())]
    json.dump(views, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
