"""A live wiki, through MediaWiki's Action API."""
