- name: group-into-json
  operations: [format knowledge, classification]
  forward: >-
    Convert the GTFS table {file} to {stem}.json, an object with two members. "columns" lists the header.
    "groups" maps each value of the first column to an array of its rows, each an object of the row's other
    cells by column name. Keep every value as an exact string, and leave out empty cells.
  inverse: >-
    Write {stem}.json as the GTFS table {file}, comma-separated, with "columns" as its header. Each object in
    "groups" is a row, whose first column is the name of its group. A missing member is an empty cell. Keep every
    value exactly, and quote those that hold a comma or a quotation mark.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"groups"'
  measures:
    - {what: rows, new_form: '[\[,]\s*\{', per_record: row}
    - records: all

- name: plain-units
  operations: [numerical reasoning, domain knowledge]
  forward: >-
    Rewrite the GTFS table {file} as the tab-separated {stem}.tsv, in plain units. Give a column of HH:MM:SS times
    as seconds from the start of the service day, and add " [s]" to its name. Give a column of YYYYMMDD dates as
    YYYY-MM-DD, and add " [iso]". Give a latitude or longitude in millionths of a degree, with decimals if it
    needs them, and add " [udeg]". Add " [text]" to the name of every other column, and keep its cells exactly.
    Empty cells stay empty.
  inverse: >-
    Write {stem}.tsv as the comma-separated GTFS table {file}, and drop the bracketed unit from each column's
    name. Turn [s] from seconds into HH:MM:SS (hours may pass 24), [iso] into YYYYMMDD, and [udeg] from millionths
    of a degree into degrees. Keep [text] cells exactly, and empty cells empty. Quote cells that hold a comma.
  outputs: ["{stem}.tsv"]
  checks:
    - pattern: '\[(s|iso|udeg|text)\]'
    - lacks_pattern: '\t\d\d:\d\d:\d\d\t\d\d:\d\d:\d\d\t'
  measures:
    # A latitude is known by the longitude after it, and a date by the end of its row or by another date.
    - what: times, dates and positions
      old_form: '(?<=[,\t"])(?:\d?\d:\d\d:\d\d(?=[,\t"]|$)|20\d\d[01]\d[0-3]\d(?=(?:[,\t][12])?$|[,\t]20\d{6}$)|-?\d\d?\.\d{4,}(?=[,\t]-?\d{1,3}\.\d{4}))'
    - {what: rows, new_form: '\n.*\t', per_record: row}
    - {records: all, except_fields: ["*_time", "*_window", "*date", "*_lat", "*_lon"]}

- name: changes-only
  operations: [string manipulation, context expansion]
  forward: >-
    Rewrite the GTFS table {file} as {stem}.delta. The first line is "COLUMNS " and the header. For each row write
    a line "ROW", and under it a line "  NAME = VALUE" for each cell that differs from the cell above it (in the
    first row, for each cell that is filled). Write a cell that becomes empty as "  NAME =". Keep values exactly,
    without CSV quoting.
  inverse: >-
    Expand {stem}.delta into the comma-separated GTFS table {file}. The COLUMNS line gives the header. Each ROW
    is a copy of the row before it (the first starts empty), with the cells listed under it as "NAME = VALUE"
    replaced; nothing after the "=" means an empty cell. Quote cells that hold a comma or a quotation mark.
  outputs: ["{stem}.delta"]
  checks:
    - pattern: '^COLUMNS '
    - pattern: '^ROW *$'
  measures:
    - {what: rows, new_form: '^ROW *$', per_record: row}
    - records: all

- name: surrogate-keys
  operations: [referencing, split and merge]
  forward: >-
    Give the GTFS table {file} surrogate keys. In {stem}-keyed.csv, repeat the table with each filled cell of the
    first column, and of every column whose name ends in _id, replaced by K1, K2 and so on, in order of first
    appearance; equal values share a key. Keep the header and all other cells exactly. List the keys in keys.csv,
    under the header key,value.
  inverse: >-
    Rebuild the GTFS table {file} from {stem}-keyed.csv. In its first column, and in every column whose name ends
    in _id, replace each key with its value from keys.csv, exactly. Keep the header and all other cells.
  outputs: ["{stem}-keyed.csv", keys.csv]
  checks:
    - {file: "*-keyed.csv", pattern: '\bK1\b'}
    - {file: keys.csv, pattern: '^"?K1"?,'}
  measures:
    - {what: rows, file: "*-keyed.csv", new_form: '^"?K\d+\b', per: &first '\n"?([^,"\s][^,"\n]*)'}
    # These two columns are always filled, so each row has a second key.
    - what: rows with a second id
      file: "*-keyed.csv"
      new_form: '\bK\d+\b.*\bK\d+\b'
      per: *first
      within: '\A[^,\n]*,.*\b(?:stop_id|service_id)\b[\s\S]*'
    - {what: keys, file: keys.csv, new_form: '^"?(K\d+)"?,', per: *first, distinct: true}
    - records: all

- name: split-columns
  operations: [split and merge, sorting]
  forward: >-
    Split the GTFS table {file} by column into two CSV files, each with a new first column "row" that numbers the rows
    from 1. part-odd.csv gets the first, third, fifth and later odd columns, and part-even.csv the others. Sort
    part-even.csv by its last column, in descending order, comparing the cells as text and not as numbers. Keep every
    name and cell exactly.
  inverse: >-
    Join part-odd.csv and part-even.csv on their "row" column into the GTFS table {file}, in order of row. Drop
    "row", and take the other columns in turn, one from part-odd.csv and then one from part-even.csv. Keep every
    name and cell exactly.
  outputs: [part-odd.csv, part-even.csv]
  checks:
    - {file: part-odd.csv, pattern: '^"?row\b'}
    - {file: part-even.csv, pattern: '^"?row\b'}
  measures:
    - {what: rows, file: part-odd.csv, new_form: '^"?\d+"?,', per_record: row}
    - {what: rows, file: part-even.csv, new_form: '^"?\d+"?,', per_record: row}
    - {what: rows, verbatim: '\n((?:[^,\n]*,){3}.*)', slack: 0.1}
    - what: rows
      file: part-even.csv
      in_order: '^"?\d+"?(?:,.*?)??,(?:"((?:[^"\n]|"")*)"|([^,"\n]*))$'
      descending: true
    - records: all
