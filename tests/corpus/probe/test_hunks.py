"""Which edits count as a change of behaviour, in each language."""

import textwrap

import pytest

from ladder_corpus.languages.registry import language_of
from ladder_corpus.probe.hunks import ChangedFile, Version, hunks_of
from ladder_corpus.probe.refactoring import Refactorings, can_be_reverted_alone

SOURCES = {
    "a.py": """
        import os


        def total(items, rate):
            if not items:
                raise ValueError("no items here")
            net = sum(items)
            return net * rate - 1
        """,
    "a.ts": """
        import { sum } from "./sum";

        export function total(items, rate) {
          if (!items.length) {
            throw new Error("no items here");
          }
          const net = sum(items);
          return net * rate - 1;
        }
        """,
    "a.go": """
        package a

        import "errors"

        func total(items []int, rate int) (int, error) {
            if len(items) == 0 {
                return 0, errors.New("no items here")
            }
            net := sum(items)
            return net * rate - 1, nil
        }
        """,
    "a.rs": """
        use std::fmt;

        fn total(items: &[i32], rate: i32) -> i32 {
            if items.is_empty() {
                panic!("no items here");
            }
            let net = sum(items);
            net * rate - 1
        }
        """,
}
each_language = pytest.mark.parametrize("path", SOURCES)


def changes(path, old, new, ending="\n"):
    before = textwrap.dedent(SOURCES[path]).lstrip()
    assert old in before
    texts = (text.replace("\n", ending).encode() for text in (before, before.replace(old, new)))
    read = language_of(path).statements
    file = ChangedFile(path, *(Version(text, tuple(read(text))) for text in texts))
    hunks = list(hunks_of(file))
    return [hunk for hunk in hunks if not Refactorings(hunks).only_rearranges(hunk)]


@each_language
@pytest.mark.parametrize("edit", [("net", "subtotal"), ("no items here", "it is empty")])
def test_a_new_name_or_message_is_no_change(path, edit):
    assert changes(path, *edit) == []


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("a.py", "import os", "import os\nimport re"),
        ("a.py", "import os", "import os\nRate = Union[int, float]\nNet: TypeAlias = int | None"),
        ("a.py", "rate):", 'rate: float) -> float:\n    """Net."""'),
        ("a.py", "    net =", "    if rate:\n        log.info('rate %s', rate)\n    net ="),
        ("a.py", "return net * rate - 1", "gross = net * rate\n    return gross - 1"),
        ("a.py", "net * rate - 1", "off(net, rate)\n\n\ndef off(a, b):\n    return a * b - 1"),
        ("a.ts", "{ sum }", "{ sum, max }"),
        ("a.ts", "rate) {", "rate: number): number {"),
        ("a.ts", "  const net", "  console.log(rate); // Why.\n  const net"),
        ("a.go", 'import "errors"', 'import (\n"errors"\n"log"\n)'),
        ("a.go", "    net :=", '    log.Printf("%d", rate)\n    net :='),
        ("a.rs", "std::fmt", "std::io"),
        ("a.rs", "    let net", '    log::info!("{rate}");\n    let net'),
        ("a.rs", "- 1\n}", "- 1\n}\n\n#[test]\nfn adds() {\n    assert!(total(&[1], 1) < 2);\n}"),
    ],
)
def test_imports_types_logging_tests_and_extractions_are_no_change(path, old, new):
    assert changes(path, old, new) == []


@each_language
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("new", ["net * rate - 2", "net * rate + 1", "net * 1 - rate"])
def test_another_value_operator_or_order_is_a_hunk_that_reverts_to_the_base(path, new, ending):
    (hunk,) = changes(path, "net * rate - 1", new, ending)
    assert (hunk.function, can_be_reverted_alone(hunk)) == ("total", True)
    assert new.encode() in hunk.file.after.lines[hunk.line - 1]
    assert hunk.reverted() == hunk.file.before.content


def test_work_that_another_hunk_takes_over_is_tidied_up():
    old = "net = sum(items, start(rate))\n    pay(net)\n    return net"
    new = "net = sum(items)\n    pay(net)\n    return net + start(rate)"
    texts = [f"def total(items, rate):\n    {body}\n".encode() for body in (old, new)]
    read = language_of("a.py").statements
    hunks = [*hunks_of(ChangedFile("a.py", *(Version(text, tuple(read(text))) for text in texts)))]
    assert [Refactorings(hunks).tidies_up(hunk, hunks) for hunk in hunks] == [True, False]
    assert not Refactorings(hunks).tidies_up(hunks[0], hunks[:1])


def test_an_excerpt_has_the_same_sites_on_the_lines_that_are_wanted():
    content = (
        'def far(a):\r\n    """É."""\r\n    return a < 1\r\n\r\n\r\n'
        "class Span:\r\n    def __init__(self):\r\n        self.start = 0\r\n"
        "        self.stop = 0\r\n\r\n    def near(self):\r\n        return self.start > 2\r\n"
    ).encode()
    python = language_of("a.py")
    whole, part = (
        python.find_sites("a.py", text) for text in (content, python.excerpt(content, {12}))
    )
    assert {site.line for site in whole} >= {3, 12}
    assert [site for site in whole if site.line == 12] == [site for site in part if site.line > 9]
    assert 3 not in {site.line for site in part}
