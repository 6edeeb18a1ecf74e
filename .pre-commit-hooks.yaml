- id: botsmith-check
  name: botsmith check
  description: Finds what Claude Code would miss or misread in a bot or project.
  entry: botsmith check
  language: python
  # Deleting or renaming one file can break another, so the whole project is checked.
  pass_filenames: false
  always_run: true
