"""What a person does on a page."""


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def pick(page, first, second):
    for row, face in (("First die", first), ("Second die", second)):
        page.get_by_role("group", name=row).get_by_role("button", name=str(face)).click()


def enter_roll(page, first, second):
    tap(page, "Enter roll")
    pick(page, first, second)


def from_menu(page, name):
    tap(page, "Menu")
    page.locator("#menu").get_by_text(name, exact=True).click()
