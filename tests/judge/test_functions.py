import os

import pytest

from tests.support.judged import CASE, POLITE, RUDE, graded, team, trace

CASES = [CASE | {"context": {"word": "idiot"}, "critical": "tone"}]


def with_function(folder, source, **keys):
    criteria = {"tone": {"call": "checks:tone"}}
    return team(folder, None, CASES, {"checks.py": source}, criteria=criteria, **keys)


def test_a_function_gets_the_case_and_the_trace_and_always_counts(tmp_path):
    source = """
        def tone(case, trace):
            word = case["context"]["word"]
            return word not in trace["text"], f"Looked for {word} in {len(trace['turns'])} turn."
    """
    project = with_function(tmp_path, source)
    assert graded(project, trace(POLITE)).resolved
    grading = graded(project, trace(RUDE))
    assert [(each.kind, each.reason) for each in grading.critical] == [
        ("tone", "Looked for idiot in 1 turn.")
    ]


def test_it_runs_in_another_process_and_may_be_async_and_print(tmp_path):
    source = f"""
        import os
        async def tone(case, trace):
            print("chatter")
            return os.getpid() != {os.getpid()}
    """
    grade = graded(with_function(tmp_path, source), trace(POLITE)).grades["tone"]
    assert (grade.passed, grade.reason) == (True, "`checks:tone` accepts this reply.")


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("def tone(case, trace): return trace['nope']", "KeyError"),
        ("def tone(case, trace): return 'False'", '"False"'),
        ("def tone(case, trace): return 1", "returned 1"),
        ("def tone(case, trace): pass", "returned null"),
        ("def tone(case, trace): import os; os._exit(7)", "7"),
        ("def tone(case, trace): import time; time.sleep(60)", "gave no verdict"),
        ("import no_such_module\ndef tone(case, trace): return True", "no_such_module"),
    ],
)
def test_a_broken_function_is_not_graded(tmp_path, source, told):
    project = with_function(tmp_path, source, timeout=0.5 if "sleep" in source else 60)
    grading = graded(project, trace(POLITE))
    assert grading.grades["tone"].passed is None and not grading.critical
    assert told in grading.grades["tone"].reason


def test_its_verdict_is_kept_until_its_module_changes(tmp_path):
    project, opinions = with_function(tmp_path, "def tone(case, trace): return True"), {}
    graded(project, trace(POLITE, seconds=1), opinions)
    graded(project, trace(POLITE, seconds=2, log="other"), opinions)
    assert len(opinions) == 1
    project.write({"checks.py": "def tone(case, trace): return False"})
    assert graded(project, trace(POLITE), opinions).grades["tone"].passed is False
