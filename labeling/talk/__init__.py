"""Talk messages: storing them, and what their templates and tones say."""
