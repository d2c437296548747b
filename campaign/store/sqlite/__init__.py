"""The default database: one file, for one server."""
