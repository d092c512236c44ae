"""What is worked out from a result for the user: notices, comparisons and studies."""
