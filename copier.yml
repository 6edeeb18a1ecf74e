_min_copier_version: "9.19"
_subdirectory: templates/bot
_envops:
  keep_trailing_newline: true
  trim_blocks: true
  lstrip_blocks: true
_skip_if_exists:
  - /.claude/docs/**
  # It holds the template's version, which goes up when a bot's wording changes. Botsmith adds to it.
  - /.claude/botsmith.lock
  # A bot from before these settings may have its own, which a conflict would void.
  - "{{ '/.claude/settings.json' if memory and access == 'full' }}"
  - /.claude/.gitignore

_greeting: &greeting >-
  Hello, I'm the Bot Builder. Tell me about a job, and I'll make a bot for it.
_greeting_claude: >-
  Your replies will go to Claude, through your own Claude Code, to draft it.
_message_before_copy: *greeting
_message_after_copy: >-
  Your bot is in {{ _copier_conf.dst_path }}. Start Claude Code in that folder to talk to it.

job:
  type: str
  help: What should your bot do? One sentence is enough.
  placeholder: Answer refund requests for our online bike shop
  validator: >-
    {% import 'templates/validators.jinja' as valid %}{{ valid.job(job) }}

playbook:
  type: str
  help: What kind of job is that?
  choices:
    Support and answering questions: support
    Staff policies: staff-policies
    Product documentation: product-docs
    Reviewing documents against criteria: document-review
    Research: research
    Writing and editing: writing
    Code review: code-review
    Programming: programming
    Data analysis: data
    Planning and operations: planning
    Tutoring: tutoring
    Sales and marketing: sales
    General assistant: general
  default: >-
    {% import 'templates/choosing.jinja' as choosing %}{{ choosing.choose(job) }}

name:
  type: str
  help: What is the bot called?
  default: >-
    {% import 'templates/naming.jinja' as naming %}{{ naming.name(job, playbook) }}
  validator: >-
    {% import 'templates/validators.jinja' as valid %}{{ valid.name(name) }}

detail:
  type: str
  help: >-
    {% import 'templates/playbooks.jinja' as playbooks %}{{ playbooks.part(playbook, 'question') }}
  default: ""
  validator: >-
    {% import 'templates/validators.jinja' as valid %}{{ valid.text(detail) }}

notes:
  type: str
  multiline: true
  help: Is there anything it should always know? Type or paste it, or leave this empty.
  default: ""
  validator: >-
    {% import 'templates/validators.jinja' as valid %}{{ valid.text(notes) }}

skills:
  type: yaml
  multiline: true
  help: |-
    Which of your skills should it use, and when? One a line, or leave this empty.
        pdf: an invoice comes as a PDF
  default: ""
  validator: >-
    {% if skills %}{% import 'templates/list-validators.jinja' as valid %}{{ valid.skills(skills) }}{% endif %}

procedures:
  type: yaml
  multiline: true
  help: |-
    Are there steps that it should always follow? Each set becomes a skill. Or leave this empty.
        - name: Decide a refund
          when: a customer wants money back
          steps: [Find the order, Check the policy, Draft the reply]
  default: ""
  validator: >-
    {% if procedures %}{% import 'templates/list-validators.jinja' as valid %}{{ valid.procedures(procedures) }}{% endif %}

# A bot that is updated from before `access` has the later answers already, and keeps what it could do.
memory:
  type: bool
  ask: false
  help: May Claude Code keep its automatic memory for this bot, outside the bot's folder?
  default: >-
    {{ first_message is defined and 'first_message' not in _copier_conf.data }}

access:
  type: str
  help: What may it do?
  choices:
    Only answer, with no shell, web or connectors: answers
    Anything that Claude Code can: full
  default: >-
    {% import 'templates/playbooks.jinja' as playbooks %}{{
      'answers' if (playbooks.source(playbook) | from_yaml).only_answers and not (skills or memory) else 'full' }}

# Given as data, or drafted by Claude. Each that is left empty comes from the playbook.

role:
  type: str
  ask: false
  help: Who does the bot work for, and what do they need from it?
  default: ""
  validator: >-
    {% import 'templates/validators.jinja' as valid %}{{ valid.text(role) }}

approach:
  type: str
  ask: false
  help: How should it work?
  default: ""
  validator: >-
    {% import 'templates/validators.jinja' as valid %}{{ valid.text(approach) }}

done:
  type: str
  ask: false
  help: When is a piece of work done?
  default: ""
  validator: >-
    {% import 'templates/validators.jinja' as valid %}{{ valid.text(done) }}

limits:
  type: str
  ask: false
  help: What must it never do? One rule a line.
  default: ""
  validator: >-
    {% import 'templates/validators.jinja' as valid %}{{ valid.text(limits) }}

first_message:
  type: str
  ask: false
  help: What is a good first message to try?
  default: >-
    {% import 'templates/playbooks.jinja' as playbooks %}{{ playbooks.part(playbook, 'first_message') }}
  validator: >-
    {% import 'templates/validators.jinja' as valid %}{{ valid.text(first_message) }}

# These become folder names. Copier validates a computed value only if it was passed as data.
procedure_names:
  type: json
  when: false
  default: >-
    {% if procedures %}{% import 'templates/skills.jinja' as write %}{{ write.skill_names(procedures) }}{% else %}[]{% endif %}
  validator: It is worked out from the procedures. Leave it out.
