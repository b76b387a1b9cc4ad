"""The project that samples are made of: as small as will give seeds of every kind."""

SHOP = """\
def ships_free(total):
    return total >= 50


def is_heavy(kg):
    return kg >= 20


def is_empty(basket):
    return len(basket) == 0
"""
TESTS = """\
import unittest

import shop


class Shop(unittest.TestCase):
    def test_empty(self):
        self.assertTrue(shop.is_empty([]))
"""
FIRST = {
    "shop.py": SHOP.replace(">= 50", "> 50"),
    "test_shop.py": TESTS,
    "lint.sh": "grep -q CRASH shop.py && exit 9\n! grep -Hn 'print(' shop.py\n",
    "ladder.toml": """
        source = ["shop.py"]

        [[checks]]
        name = "lint"
        command = "sh lint.sh"
        paths = ["*.py"]
        always = true

        [[checks]]
        name = "unit"
        command = "python3 -m unittest"
        env = { TZ = "UTC" }

        [[checks]]
        name = "smoke"
        command = "sleep 1"
        services = ["db"]

        [services.db]
        start = "sleep 600"
        ready = "true"

        [planning]
        escape_seconds = 0  # So that `smoke` is deferred, however fast the machine.

        [corpus]
        mutants = 3
        operators = ["comparison"]
        controls = 1
        merged_controls = 0
        """,
}
FIFTY = "\n    def test_fifty(self):\n        self.assertTrue(shop.ships_free(50))\n"
FIX = {"shop.py": SHOP, "test_shop.py": TESTS + FIFTY}


def changed(old, new):
    assert old in SHOP
    return {"shop.py": SHOP.replace(old, new)}
