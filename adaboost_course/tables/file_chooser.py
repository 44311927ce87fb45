"""The controls for giving the lesson a file: an upload or a path, and how to read it."""

import os
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from adaboost_lesson.algorithm.report import TextTable
from adaboost_lesson.explorers.stills import still_mark
from adaboost_lesson.language import bad_input, tr

from ..saving import save_anew, unused
from .files import ENCODINGS, Source, foreign_words, read_bytes
from .rows import Rows

UPLOADS, PREVIEW_ROWS = "uploads", 4
# Jupyter's server drops the connection on a message of 10 MiB, so the browser must refuse first.
MOST_UPLOAD_MB = 10


class Upload(anywidget.AnyWidget):
    """Sends {name} with the file's bytes, or with none if the file is too large."""

    _esm = """export default { render({ model, el }) {
      el.innerHTML = '<button class="jupyter-button"></button><input type="file" hidden>';
      el.firstChild.textContent = model.get("label");
      el.firstChild.onclick = () => el.lastChild.click();
      el.onchange = async ({ target }) => {
        const [file] = target.files, fits = file.size <= model.get("most_bytes");
        model.send({ name: file.name }, undefined, fits ? [await file.arrayBuffer()] : []);
        target.value = "";
      };
    } };"""
    label = traitlets.Unicode().tag(sync=True)
    most_bytes = traitlets.Int(MOST_UPLOAD_MB * 10**6).tag(sync=True)


class FileChooser(ipywidgets.VBox):
    """A subclass reads the file in `_load`, and may add rows of controls."""

    def __init__(self, *rows: list[ipywidgets.Widget]) -> None:
        self.folder, self._file, self._is_updating = Path.cwd(), "", False
        self.upload = Upload(label=tr("Upload a table"))
        self.path = ipywidgets.Text(
            description=tr("Or a path"),
            placeholder=tr("type it and press Enter"),
            continuous_update=False,
        )
        self.header = _menu("header=", [(tr("line of names"), True), (tr("no names"), False)])
        self.decimal = _menu("decimal=", [(tr("point: 1.5"), "."), (tr("comma: 1,5"), ",")])
        self.encoding = _menu("encoding=", list(zip(ENCODINGS, ENCODINGS)))
        self.report = ipywidgets.HTML()
        menus = [self.header, self.decimal, self.encoding]
        controls = [[self.upload, self.path], menus, *rows]
        wrapping = {"flex_flow": "row wrap"}
        super().__init__([*(ipywidgets.HBox(c, layout=wrapping) for c in controls), self.report])
        self.upload.on_msg(self._uploaded)
        self.path.observe(self._typed, "value")
        self.path.on_msg(lambda *_: self._refresh())  # Enter, even if the path is the same
        for menu in menus:
            menu.observe(self._changed, "value")

    @property
    def name(self) -> str:
        return Path(self._file).name or tr("The breast cancer example")

    @property
    def options(self) -> dict[str, Any]:
        return {name: getattr(self, name).value for name in ("header", "decimal", "encoding")}

    def choose(
        self,
        path: str | Path | None,
        *,
        header: Any = None,
        decimal: Any = None,
        encoding: Any = None,
    ) -> None:
        self._file, self._is_updating = os.path.expanduser(path or ""), True  # noqa: PTH111
        try:
            if encoding not in [None, *ENCODINGS]:
                self.encoding.options = [*self.encoding.options, (encoding, encoding)]
            self.path.value, self.encoding.value = self._file, encoding
            self.header.value, self.decimal.value = header, decimal
        finally:
            self._is_updating = False
        self._refresh()

    def _typed(self, change: traitlets.Bunch) -> None:
        path = change.new.strip().strip("\"'")  # Windows copies a path with quotes round it
        if path and not self._is_updating:
            self.choose(path)

    def _uploaded(self, _upload: Upload, message: dict[str, str], buffers: list[bytes]) -> None:
        path = Path(UPLOADS, Path(message["name"]).name)
        try:
            if not buffers:
                raise bad_input(
                    "This button takes up to {most} MB. Drag the file into JupyterLab's "
                    "file browser, and type its path here.",
                    most=MOST_UPLOAD_MB,
                )
            self.choose(save_anew(self.folder / path, bytes(buffers[0])).relative_to(self.folder))
        except (ValueError, OSError) as error:
            self.choose(unused(self.folder / path).relative_to(self.folder))  # forget the last file
            self._refuse(f"{path.name}: {error}")

    def _changed(self, _change: traitlets.Bunch) -> None:
        if not self._is_updating:
            self._refresh()

    def _refresh(self) -> None:
        self._is_updating = True
        try:
            self._load()
        except (ValueError, OSError) as error:
            self._refuse(f"{self.name}: {error}")
        finally:
            self._is_updating = False

    def _load(self) -> None:
        raise NotImplementedError

    def _source(self) -> Source:
        return self.folder / self._file

    def _refuse(self, problem: str) -> None:
        self._show([problem], self._preview())

    def _preview(self) -> TextTable | None:
        """The first lines as they were typed, or else as each encoding would read one."""
        with suppress(ValueError, OSError):
            file = Rows(self._source(), self.encoding.value, [], separators="")
            rows = [(line, file.texts[line][:90]) for line in file.lines[:PREVIEW_ROWS]]
            return TextTable([tr("line"), tr("text")], rows)
        with suppress(ValueError, OSError):
            return readings_of(read_bytes(self._source()))
        return None

    def _show(self, lines: list[str], rows: TextTable | None = None) -> None:
        self._lines: list[str] = lines
        first, *notes = map(escape, lines)
        self.report.value = (
            '<div class="mathjax_ignore" role="status" style="line-height:1.5">'
            f"<b>{first}</b><ul>{''.join(f'<li>{note}</li>' for note in notes)}</ul></div>"
            '<div class="jp-RenderedHTMLCommon" style="max-height:20em;overflow:auto">'
            f"{rows._repr_html_() if rows else ''}</div>"
        )

    def __repr__(self) -> str:
        return "\n".join(self._lines)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        button = f"<button disabled>{escape(self.upload.label)}</button>"
        still = {"text/plain": repr(self), "text/html": button + self.report.value}
        return super()._repr_mimebundle_(**options) | still, still_mark()


def readings_of(data: bytes) -> TextTable | None:
    """Words with other than English letters, for the reader to tell which encoding is right."""
    if not (words := foreign_words(data)):
        return None
    readings = [(name, words[:200].decode(name, "replace")[:40]) for name in ENCODINGS]
    return TextTable(["encoding=", tr("text")], [row for row in readings if "\ufffd" not in row[1]])


def _menu(argument: str, choices: list[tuple[str, object]]) -> ipywidgets.Dropdown:
    """Labelled with the argument of `load_table` that a refusal names."""
    choices = [(tr("find out"), None), *choices]
    return ipywidgets.Dropdown(
        description=argument, options=choices, index=0, layout={"width": "14rem"}
    )
