# Measures match the file's readable text, which similarity/readable.py describes.
- name: range-to-table
  operations: [format knowledge, referencing]
  forward: >-
    In {file}, a list is a sheet whose row 1 has a different text header in each column, from A to the last that holds
    a value, and that has no table, filter or merged cells. Turn each list into an Excel table over all of its rows,
    named Converted1, Converted2 and so on. In the formulas of those rows, replace each reference to a single cell of
    the same row that has no $ and no sheet name, such as F7, by a structured reference, such as Converted1[[#This
    Row],[Quantity]]. Change nothing else.
  inverse: >-
    In {file}, turn each table whose name starts with "Converted" back into a plain range, without a filter or any
    formatting from the table's style. Replace each structured reference to this row of such a table by the cell's
    address without $, such as F7. Change nothing else.
  checks:
    - &opens {parses_as: xlsx}
    - pattern: '^\[table\] .*Converted1'
  measures:
    - what: formulas
      old_form: '^([A-Z]+(\d+): =(?:"[^"\n]*"|\[[^\]\n]*\]|''[^''\n]*''|[^"''\[\n])*?(?<![\w$!:.])[A-Z]{1,3}\2(?![\w:(!]).*)'
      # The lists, before and after they are tables.
      within: '^\[list\] .*\n(?:(?!# Sheet |\[(?:filter|merged cells)\]|\[table\] (?!\S+ Converted)).*\n)*+(?=# Sheet |\Z)'
    - what: lists
      new_form: '^\[table\] \S+ Converted\d'
      per: &list '^\[list\] .*\n(?:(?!# Sheet |\[(?:filter|merged cells|table)\]).*\n)*+(?=# Sheet |\Z)'
    - &records {records: cell, fields: value}

- name: split-by-column
  operations: [split and merge, classification]
  forward: >-
    In {file}, a list is a sheet whose row 1 has a different text header in each column, from A to the last that holds
    a value, and that has no table, filter or merged cells. Split each list by the column that best sorts its rows
    into a few groups. For each group add a sheet, named "Split 1", "Split 2" and so on, with a copy of the header
    row, and move the group's rows there with their formats, heights, comments and links. In a new last column,
    "Source", give each row's sheet and row number, such as "Orders row 7". In a moved formula, a reference to one
    cell of its own row with no $ before the row number follows the row; put the list's sheet name before every other
    reference that has none. The list's sheet stays, with its header row and all its settings. Change nothing else,
    not even formulas that refer to the list.
  inverse: >-
    {file} has sheets named "Split 1", "Split 2" and so on, whose last column, "Source", gives each row's home, such
    as "Orders row 7". Move each row there, without that column, with its formats, height, comments and links. In its
    formulas, references without a sheet name follow the row, and those that name the home sheet lose that name. Then
    delete the "Split" sheets. Change nothing else, not even the formulas of other sheets.
  checks:
    - *opens
    - pattern: '^# Sheet Split 1$'
  measures:
    - what: rows
      new_form: '^[A-Z]+\d+: (.+ row \d+)$'
      per: '^[A-Z]+(?!1:)(\d+): .*\n(?![A-Z]+\1: )'
      within: *list
    - what: cells
      old_form: '^[A-Z]+(?!1:)\d+: .*'
      skip: '^# Sheet Split \d+\n(?:(?!# Sheet ).*\n)*+'
      within: *list
    - *records

- name: guard-formulas
  operations: [string manipulation, format knowledge]
  forward: >-
    In {file}, wrap the formula of every cell so that an error shows as a word: =B2/C2 becomes
    =IFERROR(B2/C2,"check"). Do so on every sheet, also where a formula has an IFERROR already. Leave the formulas of
    names, validations and conditional formats alone, and change nothing else.
  inverse: >-
    In {file}, the formulas of cells are wrapped like =IFERROR(B2/C2,"check"). Remove that outermost wrapper from
    each, so that this one becomes =B2/C2. Change nothing else.
  checks:
    - *opens
    - contains: '"check")'
  measures:
    - {what: formulas, new_form: '^[A-Z]+\d+: =IFERROR\(.+,"check"\)$', per: '^[A-Z]+\d+: =.+'}
    - *records

- name: extract-labels
  operations: [referencing, split and merge]
  forward: >-
    Prepare {file} for translation. Add a last sheet named "Labels". On every other sheet that holds no Excel table,
    move each text that is typed into a cell to a row of its own in column A of Labels, exactly and as text, with any
    formatting of single words. In its place put a formula such as =Labels!$A$12, and keep the cell's format. Leave
    numbers, dates and formulas alone, and change nothing else.
  inverse: >-
    In {file}, replace each formula that is only a reference to the sheet "Labels", such as =Labels!$A$12, by the text
    that it refers to, exactly and as text, with any formatting of single words. Keep each cell's own format. Then
    delete the sheet Labels, and change nothing else.
  checks:
    - *opens
    - pattern: '^# Sheet Labels$'
  measures:
    - what: texts
      new_form: '^[A-Z]+\d+: =Labels!\$?A\$?\d+$'
      per: &text '^[A-Z]+\d+: (?![=#]|TRUE$|FALSE$).*[^\W\d_]{2}.*'
      skip: &tables_and_labels '^# Sheet (?:Labels\n|.*\n(?=(?:(?!# Sheet ).*\n)*?\[table\] ))(?:(?!# Sheet ).*\n)*+'
    - {what: texts, old_form: *text, skip: *tables_and_labels}
    - *records

- name: rename-sheets
  operations: [referencing, string manipulation]
  forward: >-
    Rename the sheets of {file}, hidden ones too, to Tab_1, Tab_2 and so on, in their order. Update every reference to
    them: in formulas, names, charts, validations, conditional formats, links and pivot tables. Then add a last sheet,
    "Tab_index", with a row for each: its new name in column A, and its old name, exactly, in column B. Change nothing
    else.
  inverse: >-
    The sheet "Tab_index" of {file} lists each other sheet's present name in column A and its proper name in column B.
    Give every sheet its proper name, and update every reference to it: in formulas, names, charts, validations,
    conditional formats, links and pivot tables. Then delete Tab_index, and change nothing else.
  checks:
    - *opens
    - pattern: '^# Sheet Tab_index$'
  measures:
    - what: names of sheets and references to them
      terms: '^# Sheet (?!Tab_\d)(.*?)(?: \(hidden\))?$'
      old_form: '^# Sheet ({terms})(?: \(hidden\))?$|(?<![\w\]''])''?({terms})''?!(?=\$?[A-Z0-9])'
      # Typed text is no reference, in a cell or within a formula.
      skip: '^(?:[A-Z]+\d+: (?!=)|\[(?:threaded )?comment\]).*|"[^"\n]*"'
    - *records
