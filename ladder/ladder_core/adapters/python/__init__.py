"""Python's linters and type checkers, unittest, and the selection of Python tests."""
