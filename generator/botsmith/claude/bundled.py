"""The skills and commands that come with Claude Code. The descriptions are our own."""

# Skills that the model is told of.
LISTED = {
    "claude-api": "Write code that calls the Claude API or its SDKs.",
    "code-review": "Review a diff, a branch or a pull request for bugs.",
    "dataviz": "Design charts, graphs, plots and dashboards that visualize data.",
    "fewer-permission-prompts": "Allow common read-only commands in Claude Code's settings.",
    "init": "Make a CLAUDE.md that describes a codebase.",
    "keybindings-help": "Change Claude Code's keyboard shortcuts.",
    "loop": "Repeat a prompt at an interval.",
    "plugin-authoring": "Make a mod that changes Claude Code's interface or behaviour.",
    "run": "Launch a project's app to see a code change working.",
    "security-review": "Review a branch's code changes for security vulnerabilities.",
    "simplify": "Clean up changed code: reuse, simplify and refactor it.",
    "update-config": "Configure Claude Code's settings, hooks and permissions.",
    "workflow-authoring": "Write a script for Claude Code's Workflow tool.",
}
# Skills that only the user can start.
UNLISTED = {
    "batch": "Make one large code change in many parts at once.",
    "debug": "Find what went wrong in a Claude Code conversation.",
    "deep-research": "Research a question on the web and write a cited report.",
    "doctor": "Check Claude Code's own set-up.",
    "run-skill-generator": "Record how to build and launch a project.",
    "verify": "Confirm a code change by running the app.",
}
# Those of use in a bot's job. The rest serve Claude Code itself.
FOR_JOBS = frozenset({"claude-api", "code-review", "dataviz", "security-review", "simplify"})
# Those that the `disableBundledSkills` setting leaves.
ALWAYS_ON = frozenset({"doctor", "plugin-authoring"})

_COMMANDS = """
    add-dir agents allowed-tools auto-mode-setup autocompact bashes branch btw bug checkpoint chrome
    clear color compact config context continue copy cost desktop diff effort exit export
    extra-usage fast feedback focus fork goal heapdump help hooks ide insights install-github-app
    install-slack-app keybindings list-agents login logout mcp memory mobile model new output-style
    passes permissions plan plugin plugins pr-comments privacy-settings quit recap release-notes
    reload-plugins reload-skills remote-control remote-env rename reset resume review rewind
    sandbox schedule settings skills stats status statusline stickers tasks team-onboarding
    teleport terminal-setup theme todos upgrade usage vim voice
"""
COMMANDS = tuple(_COMMANDS.split())
