"""The C engine against Lua and gcc."""

from measure import Row

ROWS: dict[str, Row] = {}
