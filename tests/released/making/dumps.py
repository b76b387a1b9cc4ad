"""A database as text, and a search of a sample for words that must not be in it."""

import base64
import json
import re
import sqlite3
import subprocess
import zipfile
import zlib
from contextlib import closing, suppress

import psycopg

from tests.support.postgres import program


def dump(database, file):
    """As it is, but for the name of the machine."""
    with closing(sqlite3.connect(database)) as live, closing(sqlite3.connect(":memory:")) as copy:
        live.backup(copy)
        copy.execute("UPDATE workers SET machine = 'sample'")
        file.write_bytes("".join(f"{line}\n" for line in copy.iterdump()).encode())


def dump_postgresql(url, file):
    """With DBOS's schema, and likewise."""
    with psycopg.connect(url) as connection:
        connection.execute("UPDATE workers SET machine = 'sample'")
    command = [program("pg_dump"), "--no-owner", "--no-privileges", "--file", file, url]
    subprocess.run(command, check=True)


def leaks(folder, words):
    pattern = "|".join(rf"(?<![\w+/-]){re.escape(word)}(?![\w+=-])" for word in words)
    return {
        (file.name, found)
        for file in folder.rglob("*.*")
        if file.parent.name != "pack"  # Git's own objects, of the project's files.
        for text in _texts(file)
        for found in re.findall(pattern, text)
    }


def _texts(file):
    if file.suffix == ".zip":  # Its database has the rows of the service's dump.
        with zipfile.ZipFile(file) as archive:
            yield from (
                archive.read(member).decode() for member in archive.namelist() if ".json" in member
            )
        return
    yield (text := file.read_text())
    if file.name == "record.json":
        yield base64.b64decode(json.loads(text)["payload"]).decode()
    for digits in re.findall("X'([0-9A-F]+)'", text):
        blob = bytes.fromhex(digits)
        with suppress(zlib.error):
            blob = zlib.decompress(blob)
        with suppress(UnicodeDecodeError):
            yield blob.decode()
