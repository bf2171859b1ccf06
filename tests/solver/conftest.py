import os

import pytest

from klondike import solver
from tests.solver.cores import interpreted


@pytest.fixture(params=["compiled", "interpreted"])
def core(request, monkeypatch):
    """Runs a test with the compiled core, and again with the same files interpreted."""
    if request.param == "interpreted":
        monkeypatch.setattr("klondike.solver.verdicts.Search", interpreted("search").Search)
        monkeypatch.setattr("klondike.solver.verdicts.shortened", interpreted("plans").shortened)
    else:
        request.getfixturevalue("compiled")
    return request.param


@pytest.fixture
def compiled():
    if not solver.COMPILED:
        leave = pytest.fail if os.environ.get("CI", "").lower() in ("true", "1") else pytest.skip
        leave("The solver is not compiled. To run these tests: install a C compiler, then the package again.")
