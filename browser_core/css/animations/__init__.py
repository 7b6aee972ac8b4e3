"""Web Animations, and the CSS animations and transitions that are built on them."""
