"""Finding the skills that suit a job."""
