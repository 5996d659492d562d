"""A plan's steps as a tree that can be ticked, reworded and rearranged."""

from PySide6.QtCore import QAbstractItemModel, QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QDropEvent, QFont, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from thrice.plans.tree import Node, Plan
from thrice_desktop.theme import colours, icon, paint_icon
from thrice_desktop.widgets import Index, translate
from thrice_desktop.wording import Look

ID = Qt.ItemDataRole.UserRole
TEXT = Qt.ItemDataRole.UserRole + 1
STATE_WIDTH = 150
AROUND_TEXT = 56  # the tick and the padding
MOST_SHOWN = 400  # characters
EDITABLE = Qt.ItemFlag.ItemIsEditable | Qt.ItemFlag.ItemIsUserCheckable


def step_look(node: Node) -> Look | None:
    if node.unapplied:
        return Look("circle-dot", translate("PlanTree", "Not applied yet"), "accent")
    return {
        "running": Look("play", translate("PlanTree", "Running"), "accent"),
        "done": Look("circle-check", translate("PlanTree", "Done"), "good"),
        "failed": Look("circle-x", translate("PlanTree", "Failed"), "bad"),
    }.get(node.state)


class _Steps(QStyledItemDelegate):
    """Long steps wrap, and the editor holds a step's words without its number."""

    def __init__(self, tree: "PlanTree") -> None:
        super().__init__(tree)
        self._tree = tree

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        depth, above = 1, index.parent()
        while above.isValid():
            depth, above = depth + 1, above.parent()
        width = self._tree.viewport().width() - STATE_WIDTH - AROUND_TEXT
        room = QRect(0, 0, max(80, width - depth * self._tree.indentation()), 0)
        self.initStyleOption(option, index)
        text = option.fontMetrics.boundingRect(room, Qt.TextFlag.TextWordWrap, option.text)
        return QSize(100, text.height() + 16)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent)
        editor.setAccessibleName(translate("PlanTree", "The step's words"))
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        editor.setText(index.data(TEXT))

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        if editor.text().strip() and editor.text() != index.data(TEXT):
            self._tree.reworded.emit(index.data(ID), editor.text())


class PlanTree(QTreeWidget):
    """It changes nothing itself: it says what the user did, and is shown the plan anew."""

    reworded = Signal(str, str)
    ticked = Signal(str, bool)
    moved = Signal(str, int, str)  # a step, its new place, and under which

    def __init__(self) -> None:
        super().__init__()
        self._root_id = ""
        self._items: dict[str, QTreeWidgetItem] = {}
        self.setProperty("role", "plan")
        self.setAccessibleName(self.tr("The plan's steps"))
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setWordWrap(True)
        self.setIndentation(24)
        self.setItemDelegateForColumn(0, _Steps(self))
        self.setExpandsOnDoubleClick(False)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setDragDropMode(self.DragDropMode.DragDrop)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(1, STATE_WIDTH)
        self.itemChanged.connect(self._tick)
        self.itemDoubleClicked.connect(self.reword)

    @property
    def current_id(self) -> str | None:
        item = self.currentItem()
        return item.data(0, ID) if item else None

    @property
    def is_in_use(self) -> bool:
        """Showing the plan anew would end the rewording or the drag."""
        return self.state() in (self.State.EditingState, self.State.DraggingState)

    def show_plan(self, plan: Plan) -> None:
        current, place = self.current_id, self.verticalScrollBar().value()
        folded = {step for step, item in self._items.items() if not item.isExpanded()}
        with QSignalBlocker(self):
            self.clear()
            self._root_id, self._items = plan.root.id, {}
            parents = {"": self.invisibleRootItem()}
            for number, node in plan.root.walk():
                item = _item(parents[number.rpartition(".")[0]], number, node)
                self._items[node.id] = parents[number] = item
            for step, item in self._items.items():
                item.setExpanded(step not in folded or not item.childCount())
            self.choose(current)
            self.executeDelayedItemsLayout()
            self.verticalScrollBar().setValue(place)

    def choose(self, step: str | None) -> None:
        if item := self._items.get(step or "") or self.topLevelItem(0):
            self.setCurrentItem(item, 0)

    def reword(self) -> None:
        if item := self.currentItem():
            self.editItem(item, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()

    def drawBranches(self, painter: QPainter, rect: QRect, index: Index) -> None:
        painter.fillRect(rect, colours().surface)
        if self.model().hasChildren(index):
            arrow = QRect(rect.right() - 18, rect.center().y() - 6, 14, 14)
            paint_icon(
                painter, arrow, "chevron-down" if self.isExpanded(index) else "chevron-right"
            )

    def dropEvent(self, event: QDropEvent) -> None:
        dragged, target = self.currentItem(), self.itemAt(event.position().toPoint())
        where = self.dropIndicatorPosition()
        event.setDropAction(Qt.DropAction.IgnoreAction)
        self.setState(self.State.NoState)
        self.viewport().update()
        if event.source() is not self or dragged is None or target is dragged:
            return
        root = self.invisibleRootItem()
        if target is None or where == self.DropIndicatorPosition.OnItem:
            parent = target or root
            place = parent.childCount()
        else:
            parent = target.parent() or root
            place = parent.indexOfChild(target) + (where == self.DropIndicatorPosition.BelowItem)
        if 0 <= parent.indexOfChild(dragged) < place:
            place -= 1
        self.moved.emit(dragged.data(0, ID), place, parent.data(0, ID) or self._root_id)

    def _tick(self, item: QTreeWidgetItem) -> None:
        self.ticked.emit(item.data(0, ID), item.checkState(0) == Qt.CheckState.Checked)


def _item(parent: QTreeWidgetItem, number: str, node: Node) -> QTreeWidgetItem:
    words = " ".join(node.text.split())
    words = words if len(words) <= MOST_SHOWN else words[:MOST_SHOWN] + "…"
    item = QTreeWidgetItem(parent, [f"{number}{'' if '.' in number else '.'}  {words}"])
    item.setFlags(item.flags() | EDITABLE)
    item.setData(0, ID, node.id)
    item.setData(0, TEXT, node.text)
    is_done = node.state == "done"
    item.setCheckState(0, Qt.CheckState.Checked if is_done else Qt.CheckState.Unchecked)
    if node.steps:
        font = QFont()
        font.setWeight(QFont.Weight.DemiBold)
        item.setFont(0, font)
    if look := step_look(node):
        item.setIcon(1, icon(look.icon, look.tone))
        item.setText(1, look.word)
    return item
