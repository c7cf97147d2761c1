"""Reads a board off the picture that LibreOffice draws of it: each cell's colour, and the glyph on it."""

import re
import subprocess
import tempfile
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue

SURROUND = "284a24"


class Picture:
    def __init__(self, book, area):
        with tempfile.TemporaryDirectory() as folder:
            pdf = Path(folder, "board.pdf")
            data = uno.Any("[]com.sun.star.beans.PropertyValue", (PropertyValue(Name="Selection", Value=area),))
            options = {"FilterName": "calc_pdf_Export", "FilterData": data}
            book.storeToURL(pdf.as_uri(), tuple(PropertyValue(Name=key, Value=value) for key, value in options.items()))
            ppm = subprocess.check_output(["pdftoppm", "-r", "100", "-aaVector", "no", "-l", "1", pdf])
            boxes = subprocess.check_output(["pdftotext", "-bbox", "-r", "100", "-l", "1", pdf, "-"], text=True)
        found = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<', boxes)
        # The middle of each word.
        self.words = [((float(a) + float(c)) / 2, (float(b) + float(d)) / 2, word) for a, b, c, d, word in found]
        _, size, _, self.pixels = ppm.split(b"\n", 3)
        self.width = int(size.split()[0])

    def at(self, x, y):
        start = 3 * (round(y) * self.width + round(x))
        return self.pixels[start : start + 3].hex()

    def corners(self, colour):
        """The first and the last pixel of that colour, in reading order."""
        places = (find(bytes.fromhex(colour)) // 3 for find in (self.pixels.index, self.pixels.rindex))
        return [(place % self.width, place // self.width) for place in places]


def look(book, area):
    """`area` is a board with its surround."""
    picture = Picture(book, area)
    (left, top), (right, bottom) = picture.corners(SURROUND)
    columns, rows = area.Columns.Count, area.Rows.Count
    # The frame is narrower than the board's cells.
    across, down = (right + 1 - left) / area.Size.Width, (bottom + 1 - top) / area.Size.Height
    frame, cell = area.getCellByPosition(0, 0).Size, area.getCellByPosition(1, 1).Size
    width, height = cell.Width * across, cell.Height * down
    left, top = left + frame.Width * across - width, top + frame.Height * down - height

    def colour(row, column):
        """Near the cell's corner, clear of its digit."""
        return picture.at(left + (column + 0.1) * width, top + (row + 0.2) * height)

    def glyph(row, column):
        return "".join(
            word for x, y, word in picture.words if ((y - top) // height, (x - left) // width) == (row, column)
        )

    return {
        key: [[read(row, column) for column in range(1, columns - 1)] for row in range(1, rows - 1)]
        for key, read in [("fills", colour), ("glyphs", glyph)]
    }
