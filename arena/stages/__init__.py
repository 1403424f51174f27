"""What each stage of the pipeline does. Any of them may run again without harm."""
