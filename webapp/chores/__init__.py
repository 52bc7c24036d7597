"""A server does this work by itself, apart from any request."""
