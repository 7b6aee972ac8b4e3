"""https://html.spec.whatwg.org/multipage/images.html"""
