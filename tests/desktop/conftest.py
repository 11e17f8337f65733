from collections.abc import Iterator

import pytest

from .screen import Screen, screen
from .user import User, logged_in


@pytest.fixture(scope="session")
def shared_screen(tmp_path_factory) -> Iterator[Screen]:
    with screen(tmp_path_factory.mktemp("screen")) as made:
        yield made


@pytest.fixture
def user(tmp_path, programs, shared_screen) -> Iterator[User]:
    with logged_in(tmp_path, programs, shared_screen) as made:
        yield made
