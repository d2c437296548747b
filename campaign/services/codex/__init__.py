"""The codex: a campaign's pages on its people, places and lore."""
