"""What a person reads on a page."""


def collapse(text: str) -> str:
    """Zero-width spaces and soft hyphens go too: nobody sees them, or types them."""
    if not text.isascii():
        text = text.replace("\u200b", "").replace("\xad", "")
    return " ".join(text.split())
