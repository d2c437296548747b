"""Play by post: what waits for whom, deadlines, and word of both in Discord."""
