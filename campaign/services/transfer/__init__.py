"""A campaign as one file: writing it, and reading it back. See `docs/export-format.md`."""
