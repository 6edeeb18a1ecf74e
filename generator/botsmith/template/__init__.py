"""The Copier template: its questions, its playbooks, and rendering it."""
