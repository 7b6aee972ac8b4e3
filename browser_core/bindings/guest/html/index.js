// HTML's elements, forms and input events.
