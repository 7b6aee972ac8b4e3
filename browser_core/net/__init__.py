"""URLs, cookies, the network policy and the Fetch standard."""
