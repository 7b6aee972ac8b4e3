// The DOM standard: nodes, events, ranges, custom elements and shadow trees.
