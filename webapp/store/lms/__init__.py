"""The store keeps this much about the platforms that launch Stepmark, and their courses."""
