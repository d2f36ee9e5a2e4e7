"""One reader for each part of the surface. Each gives one line for each item, in any order."""
