"""SVG, inline and as images. https://svgwg.org/svg2-draft/render.html"""
