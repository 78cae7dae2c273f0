"""The editor's window in large levels, and its start."""

from measure import Row

ROWS: dict[str, Row] = {}
