"""What a long sitting leaves behind is bounded. These count things, and time nothing."""


def test_untouched_examples_do_not_pile_up_behind_the_mode_switch(user):
    user.click_at(0.3, 0.3)
    own = user.store.workspace
    user.click("mode-classes")
    for _ in range(5):
        user.menu("example-line")
        user.click("mode-classes")
    assert [work.worth_keeping for work in user.store.parked] == [True, False]
    assert user.store.parked[0] is own
