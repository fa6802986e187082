"""The owner of state: an instance, its models and samples, and what is asked of them."""
