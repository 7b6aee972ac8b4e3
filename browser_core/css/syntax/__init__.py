"""https://drafts.csswg.org/css-syntax/"""
