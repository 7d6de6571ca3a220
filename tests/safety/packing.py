"""Archives and workbooks, made in memory."""

import io
import zipfile

import openpyxl
import py7zr


def seven_zip(content, name="rows"):
    stored = io.BytesIO()
    with py7zr.SevenZipFile(stored, "w", filters=[{"id": py7zr.FILTER_LZMA2, "preset": 1}]) as made:
        made.writestr(content, name)
    return stored.getvalue()


def workbook_parts(*rows):
    book, stored = openpyxl.Workbook(), io.BytesIO()
    for row in rows or (["rev_id"], [1]):
        book.active.append(row)
    book.save(stored)
    with zipfile.ZipFile(stored) as package:
        return {name: package.read(name).decode() for name in package.namelist()}


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    stored = io.BytesIO()
    with zipfile.ZipFile(stored, "w", method) as package:
        for name, content in parts.items():
            package.writestr(zipfile.ZipInfo(name), content, method)
    return stored.getvalue()


def workbook_with(part, old, new):
    parts = workbook_parts()
    [name] = [name for name in parts if part in name]
    assert old in parts[name]
    return zipped(parts | {name: parts[name].replace(old, new)})
