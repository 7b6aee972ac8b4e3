"""https://html.spec.whatwg.org/multipage/media.html. Time passes, but nothing is decoded."""
