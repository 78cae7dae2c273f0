"""Large files, against the tools that read them today."""

from measure import Row

ROWS: dict[str, Row] = {}
