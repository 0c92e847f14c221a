"""A workbook with a list of orders, a price table, a summary and a chart, tied together by formulas and names."""

from datetime import date
from typing import Any

from openpyxl import Workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table, TableStyleInfo

MONEY = '"£"#,##0.00'
REGIONS = ("Borders", "Fife", "Lothian")
PLANTS = [
    ("Rowan", "Sorbus aucuparia", 3.85),
    ("Hazel", "Corylus avellana", 2.4),
    ("Sessile oak", "Quercus petraea", 5.15),
    ("Hawthorn", "Crataegus monogyna", 1.65),
    ("Silver birch", "Betula pendula", 2.95),
    ("Juniper", "Juniperus communis", 7.3),
]
# The day in March, the customer, the region, the plant and the quantity.
ORDERS = [
    (3, "Ettrick Woodland Trust", "Borders", "Sessile oak", 640),
    (3, "Cults Hill Farm", "Fife", "Hawthorn", 1250),
    (4, "Pentland Allotments", "Lothian", "Hazel", 85),
    (6, "Yarrow Anglers", "Borders", "Silver birch", 310),
    (7, "Lomond Golf Club", "Fife", "Juniper", 48),
    (10, "Gifford Primary School", "Lothian", "Rowan", 36),
    (11, "Teviot Estates", "Borders", "Hawthorn", 2200),
    (12, "Anstruther in Bloom", "Fife", "Rowan", 72),
    (14, "Esk Valley Paths", "Lothian", "Silver birch", 415),
    (17, "Falkland Orchard Group", "Fife", "Hazel", 190),
    (18, "Leader Water Crofts", "Borders", "Juniper", 125),
    (20, "Almond Riverside Park", "Lothian", "Sessile oak", 275),
    (21, "Tentsmuir Rangers", "Fife", "Silver birch", 530),
    (24, "Whiteadder Hedgelayers", "Borders", "Hazel", 860),
    (25, "Dunbar Community Wood", "Lothian", "Hawthorn", 705),
    (27, "Kelso Racecourse", "Borders", "Rowan", 58),
]
LAST = len(ORDERS) + 1


def build() -> Any:
    book = Workbook()
    book.active.title = "Orders"
    _fill_orders(book.active)
    _fill_prices(book.create_sheet("Price list"))
    _fill_summary(book.create_sheet("Summary"))
    for name, cell in (("BulkFrom", "$B$9"), ("BulkDiscount", "$B$10")):
        book.defined_names[name] = DefinedName(name, attr_text=f"Summary!{cell}")
    return book


def _add_header(sheet: Any, widths: dict[str, int]) -> None:
    sheet.append(list(widths))
    for cell, width in zip(sheet[sheet.max_row], widths.values(), strict=True):
        cell.font, cell.fill = Font(name="Calibri", size=11, bold=True, color="FFFFFF"), PatternFill("solid", "2F5D3A")
        cell.alignment = Alignment(horizontal="center")
        sheet.column_dimensions[cell.column_letter].width = width


def _fill_orders(sheet: Any) -> None:
    widths = {"Order": 9, "Date": 13, "Customer": 27, "Region": 10, "Plant": 13, "Quantity": 10, "Price": 9, "Net": 12}
    _add_header(sheet, widths)
    for row, (day, *details) in enumerate(ORDERS, 2):
        price = f"=VLOOKUP(E{row},'Price list'!$A$2:$C$7,3,FALSE)"
        net = f"=F{row}*G{row}*IF(F{row}>=BulkFrom,1-BulkDiscount,1)"
        sheet.append([f"0{4180 + 3 * row}", date(2031, 3, day), *details, price, net])
        for column, code in {"A": "@", "B": "d mmm yyyy", "F": "#,##0", "G": MONEY, "H": MONEY}.items():
            sheet[f"{column}{row}"].number_format = code
    sheet.freeze_panes = "A2"
    sheet["F8"].comment = Comment("To be lifted in two loads, a week apart.", "Dispatch")
    regions = DataValidation(type="list", formula1=f'"{",".join(REGIONS)}"', sqref=f"D2:D{LAST}", showErrorMessage=True)
    sheet.add_data_validation(regions)
    large = CellIsRule(operator="greaterThan", formula=["2000"], fill=PatternFill(bgColor="FFE699"))
    sheet.conditional_formatting.add(f"H2:H{LAST}", large)


def _fill_prices(sheet: Any) -> None:
    _add_header(sheet, {"Plant": 14, "Botanical name": 24, "Each": 9})
    for row, plant in enumerate(PLANTS, 2):
        sheet.append(plant)
        sheet[f"B{row}"].font = Font(name="Calibri", size=11, italic=True)
        sheet[f"C{row}"].number_format = MONEY
    style = TableStyleInfo(name="TableStyleLight1", showRowStripes=True)
    sheet.add_table(Table(displayName="Prices", ref="A1:C7", tableStyleInfo=style))


def _fill_summary(sheet: Any) -> None:
    sheet["A1"], sheet["A2"] = "Bare-root sales, March 2031", "Before delivery and tax"
    sheet["A1"].font = Font(name="Calibri", size=14, bold=True)
    sheet.merge_cells("A1:D1")
    _add_header(sheet, {"Region": 24, "Plants": 10, "Net sales": 13, "Share": 9})
    for row, region in enumerate(REGIONS, 4):
        sums = (f"=SUMIF(Orders!$D$2:$D${LAST},A{row},Orders!${each}$2:${each}${LAST})" for each in "FH")
        sheet.append([region, *sums, f"=C{row}/$C$7"])
    sheet.append(["All regions", "=SUM(B4:B6)", "=SUM(C4:C6)", "=SUM(D4:D6)"])
    for row in sheet["B4:D7"]:
        for cell, code in zip(row, ("#,##0", MONEY, "0.0%"), strict=True):
            cell.number_format = code
    sheet["A9"], sheet["B9"] = "Bulk orders start at", 500
    sheet["A10"], sheet["B10"] = "Bulk discount", 0.125
    sheet["B10"].number_format = "0.0%"
    chart = BarChart()
    chart.title, chart.legend = "Net sales by region", None
    chart.x_axis.delete = chart.y_axis.delete = False
    chart.add_data(Reference(sheet, min_col=3, min_row=3, max_row=6), titles_from_data=True)
    chart.set_categories(Reference(sheet, min_col=1, min_row=4, max_row=6))
    sheet.add_chart(chart, "F2")
