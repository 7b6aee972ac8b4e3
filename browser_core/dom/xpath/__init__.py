"""XPath 1.0 (https://www.w3.org/TR/xpath-10/), with HTML's rule for unprefixed names."""
