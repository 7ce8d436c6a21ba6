"""Many runs, and the questions that they answer."""
