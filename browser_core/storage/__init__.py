"""What a site keeps beyond Web Storage: its databases, caches and locks."""
