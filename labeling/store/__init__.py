"""A wiki's stored items, and the pools that are drawn from them."""
