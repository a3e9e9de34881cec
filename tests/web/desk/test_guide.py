"""The organisers' guide, which tests/manual keeps the same as the manual's page."""


def test_an_organiser_finds_the_guide_in_the_menu(desk):
    page = desk.client("organiser").open("/desk")
    assert page.html.select_one("nav a[href='/desk/guide']")
    assert "A draft is not sent yet." in page.follow("Guide for organisers").text


def test_staff_find_it_at_the_foot_of_the_page(desk):
    page = desk.client("officer").open("/desk")
    assert not page.html.select_one("header nav a[href='/desk/guide']")
    assert "Register your event" in page.follow("Guide for organisers").text
