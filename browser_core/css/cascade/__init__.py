"""From sheets to styles: https://drafts.csswg.org/css-cascade-5/"""
