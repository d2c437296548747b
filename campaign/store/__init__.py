"""SQLModel tables and their queries, a file per subject."""
