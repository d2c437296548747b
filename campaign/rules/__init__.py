"""The games, pure: no Flask, no database, no clock, and no randomness of their own."""
