"""Drives a workbook's Replay sheet in a real LibreOffice, and prints what it shows as JSON.

Usage: drive_replay.py WORKBOOK STEPS.json

Each step is an object, whose keys are applied in this order before a recalculation:
    "sort": [column, ascending]   sorts Log
    "go": number, text or null    goes beside "Go to frame"
    "playback": text              goes beside "Playback"
An empty step recalculates everything, and counts the cells whose cached results that changed.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.table import TableSortField

FORMULAS_WITH_ERRORS = 4


@contextmanager
def desktop():
    """A LibreOffice of our own, with its own profile, on a named pipe."""
    link = f"pipe,name=sheetsnake{os.getpid()};urp;"
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    with tempfile.TemporaryDirectory() as profile:
        command = ["soffice", "--headless", f"-env:UserInstallation={Path(profile).as_uri()}", f"--accept={link}"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            for _ in range(1200):
                try:
                    remote = resolver.resolve(f"uno:{link}StarOffice.ComponentContext")
                    break
                except NoConnectException:
                    time.sleep(0.1)
            else:
                process.kill()
                sys.exit("LibreOffice did not start")
            office = remote.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", remote)
            try:
                yield office
            finally:
                office.terminate()


def used(sheet):
    cursor = sheet.createCursor()
    cursor.gotoEndOfUsedArea(True)
    return cursor


def sort(log, column, ascending):
    table = used(log)
    field = TableSortField(Field=table.getDataArray()[0].index(column), IsAscending=ascending)
    fields = uno.Any("[]com.sun.star.table.TableSortField", (field,))
    table.sort((PropertyValue(Name="SortFields", Value=fields), PropertyValue(Name="ContainsHeader", Value=True)))


def run(book, steps):
    replay, log, helper = (book.Sheets.getByName(name) for name in ("Replay", "Log", "Helper"))
    area = book.NamedRanges.getByName("Board").ReferredCells.RangeAddress
    board = replay.getCellRangeByPosition(area.StartColumn, area.StartRow, area.EndColumn, area.EndRow)
    side = replay.getCellRangeByPosition(area.EndColumn + 2, 1, area.EndColumn + 3, 12)
    beside = {label: side.getCellByPosition(1, row) for row, (label, _) in enumerate(side.getDataArray())}

    def every_value():
        return [value for sheet in (replay, helper) for row in used(sheet).getDataArray() for value in row]

    for step in steps:
        view = {}
        if not step:
            cached = every_value()
            book.calculateAll()
            view["changed_by_recalculation"] = sum(old != new for old, new in zip(cached, every_value(), strict=True))
        if "sort" in step:
            sort(log, *step["sort"])
            view["first_logged"] = int(log.getCellByPosition(0, 1).Value)
        start = time.perf_counter()
        for key, label in (("go", "Go to frame"), ("playback", "Playback")):
            if key in step:
                beside[label].setDataArray((("" if step[key] is None else step[key],),))
        book.calculate()
        cells, gauges = board.getDataArray(), side.getDataArray()[:7]
        view["seconds"] = time.perf_counter() - start
        view["board"] = ["".join("." if value == "" else f"{value:g}" for value in row) for row in cells]
        view["side"] = [int(value) for _, value in gauges]
        view["errors"] = sum(sheet.queryFormulaCells(FORMULAS_WITH_ERRORS).Count for sheet in (replay, helper))
        yield view


def main(workbook, steps):
    with desktop() as office:
        start = time.perf_counter()
        hidden = PropertyValue(Name="Hidden", Value=True)
        book = office.loadComponentFromURL(Path(workbook).resolve().as_uri(), "_blank", 0, (hidden,))
        opened = time.perf_counter() - start
        try:
            views = list(run(book, json.loads(Path(steps).read_text())))
        finally:
            book.close(True)
    json.dump({"seconds_to_open": opened, "views": views}, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
