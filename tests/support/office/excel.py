import re
from collections import defaultdict
from contextlib import contextmanager
from copy import copy

import openpyxl
from openpyxl.formula import Tokenizer
from openpyxl.utils import quote_sheetname
from openpyxl.worksheet.table import Table


@contextmanager
def opened(file):
    book = openpyxl.load_workbook(file, rich_text=True)
    yield book
    book.save(file)


def cells_of(sheets, kind):
    return [cell for sheet in sheets for row in sheet.iter_rows() for cell in row if cell.data_type == kind]


def with_references(formula, change):
    tokens = Tokenizer(formula).items
    return "=" + "".join(change(token.value) if token.subtype == "RANGE" else token.value for token in tokens)


def lists_in(book):
    def width(sheet):
        return max((cell.column for row in sheet.iter_rows() for cell in row if cell.value is not None), default=0)

    return [
        sheet
        for sheet in book.worksheets
        if len({cell.value for cell in sheet[1] if cell.data_type == "s"}) == width(sheet) > 1
        and not (sheet.tables or sheet.auto_filter.ref or sheet.merged_cells.ranges)
    ]


def range_to_table(file, some=list):
    with opened(file) as book:
        for number, sheet in enumerate(lists_in(book), 1):
            name = f"Converted{number}"
            sheet.add_table(Table(displayName=name, ref=sheet.dimensions))
            for cell in some(cells_of([sheet], "f")):
                columns = {f"{top.column_letter}{cell.row}": f"{name}[[#This Row],[{top.value}]]" for top in sheet[1]}
                cell.value = with_references(cell.value, lambda old, columns=columns: columns.get(old, old))


def undo_range_to_table(file):
    with opened(file) as book:
        for sheet in book.worksheets:
            for name in [name for name in sheet.tables if name.startswith("Converted")]:
                del sheet.tables[name]
                for cell in cells_of([sheet], "f"):
                    for top in sheet[1]:
                        address = f"{top.column_letter}{cell.row}"
                        cell.value = cell.value.replace(f"{name}[[#This Row],[{top.value}]]", address)


def copy_row(cells, sheet, row, change):
    for cell in cells:
        new = sheet.cell(row, cell.column, with_references(cell.value, change) if cell.data_type == "f" else cell.value)
        new._style, new.comment = copy(cell._style), copy(cell.comment)


def following(old, new, otherwise):
    def change(reference):
        own = re.fullmatch(rf"(\$?[A-Z]+){old}", reference)
        return f"{own[1]}{new}" if own else otherwise(reference)

    return change


def split_by_column(file, some=list):
    with opened(file) as book:
        for sheet in lists_in(book):
            header, *rows = sheet.iter_rows()
            sizes = {at: len({row[at].value for row in rows}) for at in range(len(header))}
            column, groups = min(sizes, key=lambda at: (sizes[at] == 1, sizes[at])), defaultdict(list)
            for row in some(rows):
                groups[row[column].value].append(row)

            def named(reference, home=quote_sheetname(sheet.title)):  # noqa: B008
                return f"{home}!{reference}" if re.fullmatch(r"[$A-Z]+\d+(:[$A-Z]+\d+)?", reference) else reference

            for group in groups.values():
                part = book.create_sheet(f"Split {sum(name.startswith('Split ') for name in book.sheetnames) + 1}")
                for at, row in enumerate([header, *group], 1):
                    copy_row(row, part, at, following(row[0].row, at, named))
                    part.cell(at, len(header) + 1, f"{sheet.title} row {row[0].row}" if at > 1 else "Source")
                for cell in (cell for row in group for cell in row):
                    del sheet._cells[cell.row, cell.column]


def undo_split_by_column(file):
    with opened(file) as book:
        for part in [sheet for sheet in book.worksheets if sheet.title.startswith("Split ")]:
            for *cells, source in part.iter_rows(min_row=2):
                home, row = source.value.rsplit(" row ", 1)
                unnamed = following(source.row, row, lambda old, home=home: old.removeprefix(f"'{home}'!"))
                copy_row(cells, book[home], int(row), unnamed)
            book.remove(part)


def guard_formulas(file, some=list):
    with opened(file) as book:
        for cell in some(cells_of(book.worksheets, "f")):
            rewrite(cell, lambda formula: f'=IFERROR({formula[1:]},"check")')


def undo_guard_formulas(file):
    with opened(file) as book:
        for cell in cells_of(book.worksheets, "f"):
            rewrite(cell, lambda formula: re.sub(r'(?s)^=IFERROR\((.*),"check"\)$', r"=\1", formula))


def rewrite(cell, change):
    if isinstance(cell.value, str):
        cell.value = change(cell.value)
    else:  # an array formula
        cell.value.text = change(cell.value.text)


def put_text(cell, text):
    cell.value = text
    cell.data_type = "s"


def extract_labels(file, some=list):
    with opened(file) as book:
        cells = some(cells_of([sheet for sheet in book.worksheets if not sheet.tables], "s"))
        labels = book.create_sheet("Labels")
        for row, cell in enumerate(cells, 1):
            put_text(labels.cell(row, 1), cell.value)
            cell.value = f"=Labels!$A${row}"


def undo_extract_labels(file):
    with opened(file) as book:
        for cell in cells_of(book.worksheets, "f"):
            if found := re.fullmatch(r"=Labels!\$A\$(\d+)", str(cell.value)):
                put_text(cell, book["Labels"].cell(int(found[1]), 1).value)
        book.remove(book["Labels"])


def rename(book, names):
    def renamed(formula):
        for old, new in names.items():
            formula = re.sub(rf"(?<![\w'])('?){re.escape(old)}\1!", f"{quote_sheetname(new)}!", formula)
        return formula

    for cell in cells_of(book.worksheets, "f"):
        rewrite(cell, renamed)
    for name in (name for scope in (book, *book.worksheets) for name in scope.defined_names.values()):
        name.attr_text = renamed(name.attr_text)
    for sheet in book.worksheets:
        for rule in sheet.data_validations.dataValidation:
            rule.formula1 = rule.formula1 and renamed(rule.formula1)
        for series in (series for chart in sheet._charts for plot in chart._charts for series in plot.series):
            for data in filter(None, (series.tx, series.cat, series.val, series.xVal, series.yVal)):
                for reference in filter(
                    None, (getattr(data, kind, None) for kind in ("strRef", "numRef", "multiLvlStrRef"))
                ):
                    reference.f = renamed(reference.f)
    for old, new in names.items():
        book[old].title = new


def rename_sheets(file, some=list):
    with opened(file) as book:
        names = {name: f"Tab_{number}" for number, name in enumerate(some(book.sheetnames), 1)}
        rename(book, names)
        index = book.create_sheet("Tab_index")
        for old, new in names.items():
            index.append([new, old])


def undo_rename_sheets(file):
    with opened(file) as book:
        rename(book, dict(book["Tab_index"].values))
        book.remove(book["Tab_index"])
