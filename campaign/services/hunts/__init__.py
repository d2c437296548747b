"""The treasure hunt, as a campaign plays it."""
