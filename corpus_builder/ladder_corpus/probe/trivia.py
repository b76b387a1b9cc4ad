"""Changed statements that people seldom think worth a test, so that a probe passes over them."""

import re
from collections.abc import Iterable

from ladder_corpus.languages.language import Site, Statement
from ladder_corpus.probe.hunks import Hunk, Version

_ELLIPSIS = re.compile(r"""<['"] ?(\.\.\.|…)['"]>""")
_MISUSE = re.compile(
    rb"\s*if \(?(?:not (\w+):|not isinstance\((\w+),|(\w+) is None:|!(\w+)\)|typeof (\w+) !=)"
)
_PLATFORM = re.compile(
    rb"(?i)\b(windows|win32|darwin|macos|cygwin|os\.name|(sys|process)\.platform|goos|target_os)\b"
)
_CONTEXT = 12  # Characters on each side of an edit, by which it is known in the old text.


def names_a_platform(hunk: Hunk) -> bool:
    return _PLATFORM.search(b"".join(hunk.file.after.lines[hunk.new_lines])) is not None


def predates(site: Site, hunks: Iterable[Hunk]) -> bool:
    """It edits a part of a changed line that the change left as it was."""
    for hunk in hunks:
        if any(site.line in statement.lines for statement in hunk.new):
            content, start, end = hunk.file.after.content, site.splice.start, site.splice.end
            before = content[content.rfind(b"\n", 0, start) + 1 : start][-_CONTEXT:]
            after = content[end : end + _CONTEXT].partition(b"\n")[0]
            around = b"".join((before + content[start:end] + after).split())
            old = b"".join(hunk.file.before.lines[hunk.old_lines])
            return bool(around) and around in b"".join(old.split())
    return False


def is_trivial(version: Version, statement: Statement) -> bool:
    rules = _shortens_text, _answers_misuse, _hands_its_input_back
    return any(rule(version, statement) for rule in rules)


def _hands_its_input_back(version: Version, statement: Statement) -> bool:
    """The way out for a case that needs no work: it returns the first argument, untouched."""
    if len(statement.words) != 2 or statement.words[0] != "<return>":
        return False
    signature = version.functions[statement.function][0]
    name = re.escape(statement.words[1].encode())
    head = b"".join(version.lines[signature.first - 1 : signature.last])
    before = b"".join(version.lines[signature.last : statement.first - 1])
    is_first = signature.defines and re.search(rb"\(\s*((self|cls),\s*)?%s\b" % name, head)
    is_changed = re.search(rb"\b%s(\.\w+\(|\S* [-+*/|]?= )" % name, before)
    return bool(is_first and not is_changed)


def _shortens_text(version: Version, statement: Statement) -> bool:
    """It cuts a text for display, or decides whether to."""
    held = version.blocks.get(statement.first, ())
    block = [statement, *held] if statement.words[:1] == ("<if>",) else [statement]
    return len(block) <= 2 and any(_ELLIPSIS.match(word) for each in block for word in each.words)


def _answers_misuse(version: Version, statement: Statement) -> bool:
    """A bare return for an argument that is missing, or of the wrong type."""
    is_bare = statement.words[:1] == ("<return>",) and len(statement.words) <= 3
    if not is_bare or not statement.under or statement.first != statement.under + 1:
        return False
    if not (found := _MISUSE.match(version.lines[statement.under - 1])):
        return False
    signature = version.functions[statement.function][0]
    return bool(signature.defines) and b"".join(found.groups(b"")).decode() in signature.words
