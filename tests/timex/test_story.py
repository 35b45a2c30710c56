from befell.timex.meanings import named, within
from befell.timex.story import Mention, follow_story


def course(*months):
    """Where the story puts each (month, year), given that either may be None."""
    meanings = [
        within(named("month", month), named("year", year))
        if month and year
        else named("month" if month else "year", month or year)
        for month, year in months
    ]
    settings = follow_story([Mention(n, meaning, False) for n, meaning in enumerate(meanings)])
    return [settings[n].period.value if n in settings else None for n in range(len(months))]


def test_a_story_moves_on_into_the_new_year():
    assert course((11, 1850), (1, None)) == ["1850-11", "1851-01"]


def test_a_look_back_does_not_carry_the_story_with_it():
    assert course((9, 1788), (None, 1614), (12, None), (5, 1789)) == [
        "1788-09",
        None,
        "1788-12",
        "1789-05",
    ]
