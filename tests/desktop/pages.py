"""Working one page, without the window around it."""

from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel


def press(within, name):
    QApplication.processEvents()  # a widget that was just added is shown by an event
    buttons = within.findChildren(QAbstractButton)
    next(each for each in buttons if each.accessibleName() == name and each.isVisible()).click()


def words_on(widget):
    QApplication.processEvents()
    return "\n".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())
