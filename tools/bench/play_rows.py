"""Playing and rewinding, against the consoles' clocks."""

from measure import Row

ROWS: dict[str, Row] = {}
