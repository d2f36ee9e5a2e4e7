"""Lists the public surface, and compares it with the listings that are committed."""
