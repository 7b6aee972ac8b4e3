"""The Durable Objects, and the adapters that give the browser its ports."""
