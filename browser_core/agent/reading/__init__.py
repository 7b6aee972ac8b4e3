"""What an agent reads: pages as Markdown, fetched files, passages that match, and records."""
