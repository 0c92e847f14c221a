- name: to-json-records
  operations: [format knowledge]
  forward: >-
    Convert {file} to records.json, an object with "title" (any lines above the header), "columns" (the header's
    names, in order) and "rows": an object for each row, in order, from column name to the cell's exact text as a
    string, leaving out empty cells. For a column whose name is empty or repeated, use "#N" as the key, where N is
    its place from 1.
  inverse: >-
    Write records.json as the table {file}, separated by tabs if that name ends in .tsv and otherwise by commas:
    any "title" lines, a header of its "columns", and its "rows" in order. A key "#N" means the Nth column, and a
    missing key an empty cell. Keep each cell's text exactly, quoting where needed.
  outputs: [records.json]
  checks:
    - parses_as: json
    - contains: '"columns"'
  measures:
    - {what: rows, new_form: '[\[,]\s*\{', per_record: row}
    - records: all

- name: transpose
  operations: [string manipulation]
  forward: >-
    Transpose {file} into transposed.csv, separated by commas. Its header is field,r1,r2 and so on, with a column
    for each data row in order. Each later line is one of the old columns, in order: its name, then its cells,
    exactly, with empty ones left empty. Keep any title lines above the header, each after "# ".
  inverse: >-
    transposed.csv holds a table on its side: each line after the header field,r1,r2... is a column's name and its
    cells. Turn it upright as {file}, separated by tabs if that name ends in .tsv and otherwise by commas, without
    the labels field, r1, r2 and so on. Keep each cell exactly, quoting where needed. Lines above the header go on
    top, without their "# ".
  outputs: [transposed.csv]
  checks:
    - pattern: '^"?field"?,"?r1\b'
  measures:
    - {what: rows, new_form: ', ?"?r\d+\b', per_record: row}
    # A symmetric table is skipped, since its columns are its rows.
    - what: rows
      old_form: &row '^[^,;\t\n]+[,;\t].*'
      skip: '\A[^,\n]*,([^,\n]+),.*\n\1,[\s\S]*|"[^"]*"'
    - records: all

- name: sort-with-row-numbers
  operations: [sorting, format knowledge]
  forward: >-
    Write {file} as a Markdown table in sorted.md, with two new first columns. "source_row" holds each row's present
    place, from 1. "sort_value" repeats its cell in the last column that holds numbers, as a plain number, or 0 if
    that cell has none; if no column holds numbers, it gives the length of the row's last cell. Sort the rows by
    sort_value, from highest to lowest. Keep every cell exactly, writing \| for a bar and <br> for a line break. Keep
    any title lines above the table.
  inverse: >-
    Write the Markdown table in sorted.md as {file}, separated by tabs if that name ends in .tsv and otherwise by
    commas. Put the rows in ascending order of "source_row", and drop that column and "sort_value". Keep every cell
    exactly, with \| as a bar and <br> as a line break, quoting where needed. Lines above the table stay on top.
  outputs: [sorted.md]
  checks:
    - pattern: 'source\\?_row\s*\|'
  measures:
    - {what: rows, new_form: '^\|? *\d+ *\| *[-+−]?[\d.]', per_record: row}
    - {what: rows, in_order: '^\|? *\d+ *\|([^|\n]*)\|', by: number, descending: true}
    - records: all

- name: lookup-codes
  operations: [referencing, split and merge]
  forward: >-
    Normalise {file}. Choose the three columns with the fewest distinct values, or all if there are fewer. List their
    distinct values, exactly, in lookup.csv, under the header code,column,value, with codes @1, @2 and so on. Write
    the table to coded.csv, separated by commas, with every cell of those columns replaced by its code; an empty cell
    is a value too. Keep any title, the header, the order of the rows and all other cells exactly.
  inverse: >-
    In coded.csv, replace each code such as @1, in the column that lookup.csv names for it, with its value. Keep
    everything else and the order of the rows exactly. Save the table as {file}, separated by tabs if that name
    ends in .tsv and otherwise by commas, quoting where needed.
  outputs: [coded.csv, lookup.csv]
  checks:
    - {file: lookup.csv, pattern: 'code"?, ?"?column"?, ?"?value'}
    - {file: coded.csv, pattern: '@\d'}
  measures:
    - {what: rows, file: coded.csv, new_form: '^.*@\d', per_record: row}
    # Rows that plainly have three cells need three codes. The header is spare.
    - what: rows
      file: coded.csv
      new_form: '(?>@\d[\s\S]*?(?=@\d)){2}@\d'
      per: '^[^,;\t\n]+,[^,;\t\n]+,[^;\t\n]*$'
      skip: &quoted '"[^"]*"'
      spare: 1
      slack: 0.05
    - records: all

- name: split-by-group
  operations: [classification, split and merge]
  forward: >-
    Divide the rows of {file} into two to five groups that would make sense to its owner, each in a comma-separated
    file named group-NAME.csv. Give each file the full header and a new first column "source_row" with each row's
    present place, from 1. Keep every cell exactly. In groups.txt, say what each group is under a line "GROUPS", and
    copy any title lines from above the header under a line "TITLE".
  inverse: >-
    Merge the group-*.csv files into one table, {file}, with one header, separated by tabs if that name ends in
    .tsv and otherwise by commas. Put the rows in ascending order of "source_row", and drop that column. Keep every
    cell exactly. Any lines under "TITLE" in groups.txt go above the header.
  outputs: ["group-*.csv", groups.txt]
  checks:
    - {file: "group-*.csv", pattern: '^"?source_row"?,'}
    - {file: "group-*.csv", min_files: 2}
    - {file: groups.txt, contains: GROUPS}
  measures:
    - {what: rows, file: "group-*.csv", new_form: '^"?\d+"?,', per_record: row}
    - {what: rows, file: "group-*.csv", old_form: *row, skip: *quoted}
    - records: all

- name: running-differences
  operations: [numerical reasoning]
  forward: >-
    Write {file} to differences.csv, separated by commas. A plain number is a cell with only digits and perhaps a
    minus sign and a decimal point, and no leading zeros (0.5 is plain). Choose the two columns with the most plain
    numbers, or the only one, preferring quantities to ids in a tie. In each, keep the first plain number, and replace
    every later one with Δ and its exact, signed difference from the plain number above it, such as Δ+3, Δ-0.25 or
    Δ+0. Keep all other cells, the header, any title and the order of the rows exactly.
  inverse: >-
    In differences.csv, a cell such as Δ+3 or Δ-0.25 is a difference from the number above it in its column. Working
    down each column from its first plain number, replace each such cell with the exact running total; any other cell
    in between is left alone and does not count. Keep all else exactly, and save the table as {file}, separated by
    tabs if that name ends in .tsv and otherwise by commas.
  outputs: [differences.csv]
  checks:
    - contains: Δ
  measures:
    # The first row is spare. The slack is for numbers that lie outside the chosen columns.
    - what: rows
      new_form: '^.*Δ ?[-+−]?[\d.]'
      per: '^(?:(?!.*[\t;])(?:.*,)?-?(?:0|[1-9]\d*)(?:\.\d+)?(?:,|$)|(?:.*[\t;])?-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[\t;]|$))'
      skip: *quoted
      spare: 1
      slack: 0.1
    - what: rows with two numbers
      new_form: 'Δ[^Δ]*+Δ'
      per: '^(?!.*[\t;])(?>.*?(?<![^,\n])-?(?:0|[1-9]\d*)(?:\.\d+)?(?![^,\n])){2}'
      skip: *quoted
      spare: 1
      slack: 0.2
    - {records: all, words_only: true}
