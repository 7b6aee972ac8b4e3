"""The ops that page scripts call, and in `guest/` the JavaScript that calls them."""
