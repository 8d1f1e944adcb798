"""The stores that `publish_to` and `back_up_to` name."""
