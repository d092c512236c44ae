"""Every basis, loss and solver in the window."""

import pytest

from tests.contracts.members import EACH_MEMBER, document


@pytest.mark.parametrize("settings", EACH_MEMBER)
def test_the_window_shows_it_in_every_tab(settings, user):
    user.load(document(settings))
    for param in settings.parameters().values():
        if param.slider and not param.folded and param.name != "lasso":
            assert user.sees(param.control), param.control
    for tab in "working", "generalization", "descent":
        user.open_tab(tab)
        user.store.player.advance(1)
        user.settle()
    assert user.store.result.error is None
    assert user.window.size().toTuple() == (1280, 720)
