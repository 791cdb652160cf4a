import pytest

from tests.server.box import Box


@pytest.fixture
def box(tmp_path):
    with Box(tmp_path) as running:
        yield running
