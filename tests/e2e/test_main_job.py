from tests.support.main_job import do_main_job
from tests.support.sandbox import SCRIPTS


def test_the_main_job_is_done_on_this_system(home):
    assert do_main_job(SCRIPTS, home).is_dir()
