"""Talk messages: their features, and a linear model."""
