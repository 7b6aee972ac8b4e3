"""The local host: runs the Worker under workerd's own Python loader, with no Cloudflare account."""
