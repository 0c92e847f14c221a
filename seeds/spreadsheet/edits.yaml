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

- name: sort-with-row-numbers
  operations: [sorting, format knowledge]
  forward: >-
    Write {file} as a Markdown table in sorted.md, with a new first column "source_row" that holds each row's
    present place, from 1. Sort the rows from highest to lowest by the last column that holds numbers, or if none
    does by the last column, with empty cells last. Keep every cell exactly, writing \| for a bar and <br> for a
    line break. Keep any title lines above the table.
  inverse: >-
    Write the Markdown table in sorted.md as {file}, separated by tabs if that name ends in .tsv and otherwise by
    commas. Put the rows in ascending order of "source_row", and drop that column. Keep every cell exactly, with
    \| as a bar and <br> as a line break, quoting where needed. Lines above the table stay on top.
  outputs: [sorted.md]
  checks:
    - pattern: 'source\\?_row\s*\|'

- name: lookup-codes
  operations: [referencing, split and merge]
  forward: >-
    Normalise {file}. Choose the three columns with the fewest distinct values, or all if there are fewer. List
    their distinct values, exactly, in lookup.csv, under the header code,column,value, with codes @1, @2 and so on.
    Write the table to coded.csv, separated by commas, with those columns' filled cells replaced by their codes.
    Keep any title, the header, the order of the rows and all other cells exactly.
  inverse: >-
    In coded.csv, replace each code such as @1, in the column that lookup.csv names for it, with its value. Keep
    everything else and the order of the rows exactly. Save the table as {file}, separated by tabs if that name
    ends in .tsv and otherwise by commas, quoting where needed.
  outputs: [coded.csv, lookup.csv]
  checks:
    - {file: lookup.csv, pattern: 'code"?, ?"?column"?, ?"?value'}
    - {file: coded.csv, pattern: '@\d'}

- name: split-by-group
  operations: [classification, split and merge]
  forward: >-
    Divide the rows of {file} into at most five groups that would make sense to its owner, each in a
    comma-separated file named group-NAME.csv. Give each file the full header and a new first column "source_row"
    with each row's present place, from 1. Keep every cell exactly. In groups.txt, say what each group is under a
    line "GROUPS", and copy any title lines from above the header under a line "TITLE".
  inverse: >-
    Merge the group-*.csv files into one table, {file}, with one header, separated by tabs if that name ends in
    .tsv and otherwise by commas. Put the rows in ascending order of "source_row", and drop that column. Keep every
    cell exactly. Any lines under "TITLE" in groups.txt go above the header.
  outputs: ["group-*.csv", groups.txt]
  checks:
    - {file: "group-*.csv", pattern: '^"?source_row"?,'}
    - {file: groups.txt, contains: GROUPS}

- name: running-differences
  operations: [numerical reasoning]
  forward: >-
    Write {file} to differences.csv, separated by commas, with a new first column "step" that numbers the rows from 1.
    Choose up to two of the other columns in which every filled cell is a plain number without leading zeros or
    commas, preferring quantities to ids, and add " (change)" to their names. In each, keep the first filled cell, and
    replace every later one with its exact difference from the filled cell above it. Keep empty cells, the order of
    the rows and all else exactly.
  inverse: >-
    In differences.csv, a column whose name ends in " (change)" holds a first value and then differences. Replace
    each of its filled cells with the exact running total, leave empty cells empty, and drop the suffix. Drop the
    first column, "step". Keep all else exactly, and save the table as {file}, separated by tabs if that name ends
    in .tsv and otherwise by commas.
  outputs: [differences.csv]
  checks:
    - pattern: '^"?step"?,'
