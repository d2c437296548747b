"""What a person can do. Each function checks, changes and records in one transaction."""
