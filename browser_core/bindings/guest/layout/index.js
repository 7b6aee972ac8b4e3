// Geometry, scrolling and the observers that depend on layout.
