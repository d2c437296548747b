"""Star of Africa, the treasure hunt: four pure functions over frozen state."""
