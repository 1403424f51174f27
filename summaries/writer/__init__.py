"""What the writer's model is asked, and how its replies are read."""
