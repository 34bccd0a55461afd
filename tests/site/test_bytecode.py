"""The line tables that the build writes. Their format is the same in every Python from 3.11."""

import traceback

import pytest

from morale.site.in_pyodide import without_columns

GAP = "\n" * 300
FAILS_ON_LINE_304 = (
    f"def fail():\n    for number in (1, 0):{GAP}\n        1 / (number or 1)\n        1 / number\n"
)


@pytest.mark.parametrize(("exact_lines", "line"), [(True, 304), (False, 1)])
def test_a_traceback_names_the_line_or_else_the_function(exact_lines, line):
    names = {}
    exec(without_columns(compile(FAILS_ON_LINE_304, "sample.py", "exec"), exact_lines=exact_lines), names)
    with pytest.raises(ZeroDivisionError) as caught:
        names["fail"]()
    assert traceback.extract_tb(caught.tb)[-1].lineno == line
