"""Read instances from files and boxes. Anything ambiguous is refused, with its line."""
