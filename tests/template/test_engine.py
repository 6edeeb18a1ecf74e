import subprocess
import sys

from hypothesis import given
from hypothesis import strategies as st

from botsmith.template import engine, questions
from tests.support.template import awkward_text, copiers_jinja

SOURCES = [
    question[part]
    for key in questions.keys()  # noqa: SIM118 - not a dict
    for question in [questions.config()[key]]
    for part in ("help", "default", "validator")
    if "{" in question.get(part, "")
]
OURS, COPIERS = (
    [jinja.from_string(source) for source in SOURCES]
    for jinja in (engine.environment(), copiers_jinja())
)
words = st.sampled_from(["Answer", "refund", "Bob's", "pull requests", "Übung", "返品", "\u3164"])
texts = awkward_text | st.lists(words).map(" ".join)
procedures = st.fixed_dictionaries(
    {"name": texts, "when": texts, "steps": texts | st.lists(texts)}, optional={"skill": texts}
)


@given(
    texts,
    st.sampled_from(list(questions.playbooks())),
    st.dictionaries(texts, texts, max_size=2),
    st.lists(procedures, max_size=2),
)
def test_our_filters_give_what_copiers_do(text, playbook, skills, procedures):
    answers = dict.fromkeys(questions.keys(), text)
    answers |= {"playbook": playbook, "skills": skills, "procedures": procedures}
    answers["_copier_conf"] = {"data": {}}
    assert [each.render(answers) for each in OURS] == [each.render(answers) for each in COPIERS]


def test_asking_questions_loads_no_package_of_filters():
    code = "import sys; from botsmith.template import questions as q; "
    code += "q.check('job', q.completed({'job': 'Plan'}, 'playbook', 'name')['name']); "
    code += "print('jinja2_ansible_filters' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
