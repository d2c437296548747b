"""The pages: a blueprint per feature, with its forms."""
