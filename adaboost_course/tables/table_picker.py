"""Lets a student choose a table and how to read it. The choice outlives the kernel."""

import json
import sys
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import numpy as np
import traitlets

from adaboost_lesson.algorithm.report import TextTable
from adaboost_lesson.algorithm.run import Run
from adaboost_lesson.language import bad_input, message, tr

from ..saving import save_whole
from .columns import read_column
from .file_chooser import PREVIEW_ROWS, UPLOADS, FileChooser
from .files import Source
from .predictor import Predictor
from .sheet import Sheet
from .table import Table, as_table, why_unusable

PREVIEW_COLUMNS = 7


class TickBoxes(anywidget.AnyWidget):
    """One widget for all the options, since a table may have thousands of columns."""

    _esm = """export default { render({ model, el }) {
      const boxes = () => [...el.querySelectorAll("input")];
      const tick = () => boxes().forEach((b) => (b.checked = model.get("value").includes(b.value)));
      const draw = () => {
        el.replaceChildren();
        for (const value of model.get("options")) {
          const box = Object.assign(document.createElement("input"), { type: "checkbox", value });
          el.appendChild(document.createElement("label")).append(box, value);
        }
        tick();
      };
      el.onchange = () => {
        model.set("value", boxes().filter((b) => b.checked).map((b) => b.value));
        model.save_changes();
      };
      model.on("change:options", draw);
      model.on("change:value", tick);
      draw();
    } };"""
    options = traitlets.List(traitlets.Unicode()).tag(sync=True)
    value = traitlets.List(traitlets.Unicode()).tag(sync=True)


class TablePicker(FileChooser):
    RECORD = Path(UPLOADS, ".choices.json")

    def __init__(self) -> None:
        self.target = ipywidgets.Dropdown(description=tr("Target"))
        wrapping = {"display": "flex", "flex_flow": "row wrap", "grid_gap": "0 1em"}
        self.features = TickBoxes(layout=wrapping | {"max_height": "9em", "overflow": "auto"})
        self.example = ipywidgets.Button(description=tr("Use the example"))
        label = ipywidgets.Label(tr("Features"))
        super().__init__([self.target, self.example], [label, self.features])
        self._record = self.folder / self.RECORD
        self._table: Table | None = None
        self._sheet: Sheet | None = None
        self._read_from: object = None
        self.example.on_click(lambda _: self.choose(None))
        for menu in self.target, self.features:
            menu.observe(self._changed, "value")
        try:
            saved = json.loads(self._record.read_bytes()) if self._record.exists() else {}
            self.choose(**saved or {"path": None})
        except (OSError, ValueError, TypeError):
            self._refuse(tr("The saved choice of table cannot be read. Choose it again."))

    def choose(
        self, path: str | Path | None, target: Any = None, features: Any = None, **options: Any
    ) -> None:
        """Choose in code, with the arguments of `load_table`. None stands for the example."""
        chosen = None if features is None else np.array(features, object, ndmin=1).tolist()
        self._choices: dict[str, Any] = {"target": target, "features": chosen}
        super().choose(path, **options)

    @property
    def table(self) -> Table:
        """The table as last chosen. If that failed, this says why: it never serves an older one."""
        if self._file and self._version() != self._read_from:  # it has been corrected since
            self._refresh()
        if self._table is None:
            raise ValueError(self._lines[0])
        return self._table

    def confirm(self, table: Table, quiet: bool = False) -> None:
        """Name the file that a cell's results are for, or stop the cell if they are another's."""
        if table is not self.table:
            raise bad_input("The table has changed. Run the cells below the picker again.")
        if not quiet:
            print(tr("Table: {name}", name=self.name))

    def predict_new_rows(self, model: Run, table: Table) -> Predictor:
        """A place to upload a second file, for a model that was fitted on `table`."""
        self.confirm(table, quiet=True)
        # The box outlives its cell. A new fit shows only in the notebook's name for the model.
        notebook = sys._getframe(1).f_globals
        names = [name for name, value in notebook.items() if value is model and name[0] != "_"]

        def check_is_current() -> None:
            self.confirm(table, quiet=True)
            if any(notebook.get(name) is not model for name in names):
                raise bad_input("The model has been fitted again. Run this cell again.")

        return Predictor(model, table, check_is_current)

    def _changed(self, change: traitlets.Bunch) -> None:
        if self._is_updating:
            return
        if change.owner is self.header:  # the columns are about to get other names
            self._choices = {"target": None, "features": None}
        elif change.owner is self.features:
            self._choices["features"] = list(self.features.value)
        elif change.owner is self.target:
            others = [name for name in self._choices["features"] or [] if name != change.new]
            self._choices = {"target": change.new, "features": others or None}
        self._refresh()

    def _source(self) -> Source:
        return self.folder / self._file if self._file else BytesIO(_example_file())

    def _version(self) -> object:
        try:
            status = (self.folder / self._file).stat()
        except OSError:
            return self._file
        return self._file, status.st_size, status.st_mtime_ns, self.options

    def _load(self) -> None:
        self._table = None
        warnings = []
        try:
            self._remember()
        except OSError as error:
            warnings.append(tr("This choice will not outlive the kernel: {error}", error=error))
        if (version := self._version()) != self._read_from or self._sheet is None:
            self._sheet, self._read_from = None, version
            self.target.options = self.features.options = []
            self._sheet = Sheet(self._source(), **self.options)
        try:
            self._table = table = as_table(self._sheet, **self._choices)
        finally:
            self._offer(self._sheet)
        summary = tr(
            "{name}: {rows:,} rows × {features:,} features, to predict “{target}”.",
            name=self.name,
            rows=table.X.shape[0],
            features=table.X.shape[1],
            target=table.target_name,
        )
        self._show([summary, *warnings, *table.notes], self._preview())

    def _refuse(self, problem: str) -> None:
        self._table = None
        super()._refuse(problem)

    def _remember(self) -> None:
        if self._file:
            choices = {"path": self._file, **self._choices, **self.options}
            save_whole(self._record, json.dumps(choices, default=int).encode())
        elif self._record.exists():
            self._record.unlink()

    def _offer(self, sheet: Sheet) -> None:
        """The menus show what was used, or after a refusal what was asked for."""
        names = list(sheet.columns)
        target, features = self._choices["target"], self._choices["features"]
        if self._table:
            target, *features = [column.name for column in self._table.kinds]
        elif features is None:
            features = [name for name in names if may_be_feature(sheet, name)]
        self.target.options = names
        self.target.value = target if target in names else None
        self.features.options = [n for n in names if n != (names[-1] if target is None else target)]
        self.features.value = [name for name in features if name in self.features.options]

    def _preview(self) -> TextTable | None:
        if (sheet := self._sheet) is None:
            return super()._preview()
        rows = [list(sheet.columns), *map(sheet.row, sheet.lines[:PREVIEW_ROWS])]
        for row in rows:
            del row[PREVIEW_COLUMNS - 1 : -1]
        shown, *cells = [[cell[:24] for cell in row] for row in rows]
        count = tr("{shown} of {all:,} columns.", shown=len(shown), all=len(sheet.columns))
        return TextTable(shown, cells, count)


def may_be_feature(sheet: Sheet, name: str) -> bool:
    with suppress(ValueError):  # the column that was refused stays ticked, to be unticked
        return not why_unusable(read_column(sheet, name), sheet)
    return True


def _example_file() -> bytes:
    """In the current language. Ten measures, each as a mean, a standard error and a worst value."""
    from sklearn.datasets import load_breast_cancer  # slow to import

    measures = [tr("radius"), tr("texture"), tr("perimeter"), tr("area"), tr("smoothness")]
    measures += [tr("compactness"), tr("concavity"), tr("concave points"), tr("symmetry")]
    measures += [tr("fractal dimension")]
    patterns = message("mean {measure}"), message("{measure} error"), message("worst {measure}")
    names = [tr(pattern, measure=measure) for pattern in patterns for measure in measures]
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    frame = X.assign(y=np.where(y, tr("benign"), tr("malignant")))
    return frame.to_csv(index=False, header=[*names, tr("diagnosis")]).encode()


@cache
def _picker_of(folder: Path) -> TablePicker:
    return TablePicker()


def choose_table() -> TablePicker:
    """One picker to a folder, so that running its cell again leaves the results below valid."""
    return _picker_of(Path.cwd())
