"""Documents, workbooks and charts, made from Markdown or from rows. Libraries load on first use."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from thrice.errors import InputError
from thrice.messages import msg
from thrice.rendering.data import as_data
from thrice.rendering.text_tables import as_markdown, delimited_table, markdown_table

__all__ = ["as_markdown", "markdown_table", "render_chart", "render_document", "render_table"]


def render_document(markdown: str, form: str = "docx", *, folders: Sequence[Path] = ()) -> bytes:
    """Pictures are taken from within `folders`, and from nowhere else."""
    from thrice.rendering.blocks import read_blocks

    _check(form, msg("A document"), ("docx", "pdf"))
    blocks = read_blocks(markdown, folders)
    if form == "pdf":
        from thrice.rendering.pdf_writer import pdf_bytes

        return pdf_bytes(blocks)
    from thrice.rendering.word_writer import word_bytes

    return word_bytes(blocks)


def render_table(
    data: Any,
    form: str = "xlsx",
    *,
    columns: Sequence[str] | None = None,
    total: bool | str | Sequence[str] = False,
    formulas: dict[str, str] | None = None,
    chart: str | bool | None = None,
    title: str = "",
    sheet: str = "Table",
    into: bytes | None = None,
) -> bytes:
    """`total` may name the columns to add up. `formulas` adds columns, as {"Cost": "Qty * Price"}.

    `title` heads the chart or the document, and `into` is a workbook that gets the sheet.
    """
    _check(form, msg("A table"), ("xlsx", "csv", "tsv", "md", "docx", "pdf"))
    table = as_data(data, columns).with_formulas(formulas or {})
    if form != "xlsx":
        if chart:
            raise InputError(
                msg("Only a workbook can hold the chart."), msg("End the name in .xlsx.")
            )
        if form in ("csv", "tsv"):
            return delimited_table(table, "," if form == "csv" else "\t", total)
        heading = f"# {as_markdown(' '.join(title.split()))}\n" if title else ""
        text = heading + markdown_table(table, total=total)
        return f"{text.strip()}\n".encode() if form == "md" else render_document(text, form)
    from thrice.rendering.workbook_writer import workbook_bytes

    return workbook_bytes(table, sheet, total, chart, title, into)


def render_chart(
    data: Any,
    form: str = "png",
    *,
    kind: str | None = None,
    title: str = "",
    x: str | None = None,
    y: str | Sequence[str] | None = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
) -> bytes:
    """Unless told, the columns of numbers against the first, as lines if that has dates."""
    from thrice.rendering.charts import chart_bytes
    from thrice.rendering.plots import plan_plot

    _check(form, msg("A chart"), ("png", "svg", "pdf", "jpg", "jpeg"))
    plot = plan_plot(as_data(data), kind, title, x, y)
    plot.x_label, plot.y_label = xlabel or plot.x_label, ylabel or plot.y_label
    return chart_bytes(plot, form)


def _check(form: str, thing: str, forms: tuple[str, ...]) -> None:
    if form not in forms:
        endings = " or ".join(f".{ending}" for ending in forms)
        raise InputError(
            msg("{thing} cannot be saved as {form!r}.", thing=thing, form=form),
            msg("End the name in {endings}.", endings=endings),
        )
