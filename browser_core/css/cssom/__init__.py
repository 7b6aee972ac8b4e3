"""https://drafts.csswg.org/cssom/"""
