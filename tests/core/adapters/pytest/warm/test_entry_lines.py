"""Which lines a run must execute before a change can matter. Too few would invent a verdict."""

import textwrap

import pytest

from ladder_core.adapters.pytest.warm.entry_lines import entry_lines, parse, waiting_lines
from ladder_core.adapters.pytest.warm.excerpts import excerpt

SOURCE = '''\
import os
def first():
    return 1
def second():
    return 2
def read(path, times=1):
    """Read."""
    try:
        text = open(
            path,
        ).read()
    except OSError:
        return None
    if text:
        pass
    elif 0:
        times += 1
    else:
        text = "empty"
    return text * times
def third():
    return 3
def last():
    return 4
'''


@pytest.mark.parametrize(
    ("old", "new", "way_in", "beside"),
    [
        ("text * times", "text + times", 20, 19),
        ("            path,", "            path, 'rb',", 9, 8),
        ("times=1", "times=2", 6, 4),
        ('"""Read."""', '"""Write."""', 6, 4),
        ("except OSError:", "except:", 9, 14),
        ("        return None", "        raise\n        return None", 13, 9),
        ("        pass", "        return 5", 14, 9),
        ("elif 0", "elif 1", 14, 9),
        ('text = "empty"', 'text = "empty"\n        times = 0', 19, 9),
        ("def third", "@staticmethod\ndef third", 21, 20),
        ("    return 3", "    return 3\nread = None", 23, 20),
    ],
)
def test_the_way_in_is_named_and_no_more_than_its_statement(old, new, way_in, beside):
    part = excerpt(parse(SOURCE.encode()), SOURCE.replace(old, new).encode())
    lines = entry_lines(parse(part.old), parse(part.new))
    assert way_in in lines
    assert beside not in lines


def test_an_excerpt_keeps_line_numbers_and_whatever_moves():
    source = parse(SOURCE.encode())
    same = excerpt(source, SOURCE.replace("text * times", "text + times").encode())
    assert (same.first, same.last) == (4, 22)
    assert same.new.splitlines()[19] == b"    return text + times"
    assert b"first" not in same.new
    assert b"last" not in same.new
    longer = excerpt(source, SOURCE.replace("    if text", "    text += ''\n    if text").encode())
    assert b"def last" in longer.new


def test_an_excerpt_leaves_out_the_far_methods_of_a_class():
    text = "class Reader:\n" + textwrap.indent(SOURCE, "    ")
    part = excerpt(parse(text.encode()), text.replace("text * times", "text + times").encode())
    (reader,) = parse(part.new).tree.body
    names = [node.name for node in reader.body if hasattr(node, "name")]
    assert (names, part.first, part.last) == (["second", "read", "third"], 5, 23)
    assert entry_lines(parse(part.old), parse(part.new)) == {21}


def test_lines_that_could_wait_for_ever():
    waiting = ["for n in itertools.count(): f()", "iter(read, b'')", "lock.acquire()", "q.get()"]
    ending = ["for n in range(3): f()", "iter(items)", "d.get(key)", "text.count('a')"]
    assert waiting_lines(parse("\n".join(waiting + ending).encode())) == {1, 2, 3, 4}
