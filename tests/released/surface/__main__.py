"""Add what is new to the listing. It refuses while a promise is broken."""

import sys

from tests.released.surface.current import current
from tests.released.surface.listing import FILE, breaks, read, write

promised, now = read(FILE.read_text()), current()
if broken := breaks(promised, now):
    sys.exit("\n".join([*broken, f"These break what {FILE.name} promises, so it was not changed."]))
FILE.write_text(write(now))
print(f"{FILE.name} has {len(now)} lines, {len(now.keys() - promised.keys())} of them new.")
