- name: to-changelog
  operations: [format knowledge]
  forward: >-
    Convert {file} to changelog.yaml, a list "changes" with an entry for each statement and comment, in order. CREATE
    TABLE becomes "createTable", with "header" (its words up to the bracket), "columns" (each with "name", "type" and
    a list "clauses", in exact SQL), "constraints" (exact SQL) and "options" (what follows the bracket). INSERT with
    VALUES becomes "insert", with "header", "columns", "rows" of SQL literals as strings and any "ending". Anything
    else is "sql", exactly, with its terminator and any comments inside it. Every other comment, trailing and block
    comments too, becomes "comment", exactly, with its --, # or /* */ marks, placed before its table or insert if it
    was inside one.
  inverse: >-
    Write changelog.yaml as the SQL file {file}, entry by entry. A "createTable" is its header, then in brackets its
    columns (name, type, clauses) and constraints, then its options. An "insert" is its header, columns, VALUES rows
    of literals as written, and any ending. A "comment" already has its marks and "sql" its terminator: write both
    exactly, on lines of their own. End each other statement with a terminator, and add nothing.
  outputs: [changelog.yaml]
  checks:
    - parses_as: yaml
    - contains: "changes:"
  measures:
    # The parser's columns include those that ALTER TABLE adds, so a pattern finds the others by their common types.
    - what: columns
      new_form: '\btype["'']?[ \t]*:'
      per: &column |-
        (?xi) (?:^|[(,])[ \t]*+ (?!(?:key|index|constraint|references|default|unique|not|as|on|with|add)\b)
        ( ["`\[]?\w+["`\]]?[ \t]+\[?
          (?: (?:big|small|tiny|medium|long)?(?:int|integer|serial|text|blob) | n?(?:var)?char | character | numeric
          | decimal | number | real | double | float | bool | boolean | date | datetime | time | timestamp(?:tz)? | uuid
          | jsonb? | bytea | enum | (?:var)?binary )\d?\b )
      within: &table '(?i)\bCREATE\s+(?:\w+\s+){0,2}TABLE\s+(?:IF\s+NOT\s+EXISTS\s+)?[^\s(]+\s*\([^;]*'
      # Comments, strings and the bodies of routines.
      skip: &not_code |-
        (?xi) --.* | ^[ \t]*\#.* | /\*[\s\S]*?(?:\*/|\Z) | '[^']*' | \$\$[\s\S]*?(?:\$\$|\Z)
        | \bBEGIN\b(?!\s*(?:;|TRAN|WORK))[\s\S]*?(?:\bEND\b(?![ \t]*\w)|\Z)
    - what: tables and inserts
      new_form: '\b(?:createTable|insert)["'']?[ \t]*:'
      per: |-
        (?xi) ^CREATE\s+TABLE\s+(?:IF\s+NOT\s+EXISTS\s+)?[^\s(]+\s*\(
        | ^INSERT\s+INTO\s+[^\s(]+\s*(?:\([^()]*\)\s*)?VALUES
      skip: *not_code
    - records: all

- name: data-dictionary
  operations: [format knowledge, context expansion]
  forward: >-
    Write {file} as dictionary.md, under the title "# Data dictionary". Give each table a "## " heading with its
    CREATE words up to the bracket, then a Markdown table with the columns Column, Type, Clauses and Meaning: the
    first three in exact SQL (\| for a bar), the last a few words of your own. List each table constraint after it as
    "- constraint: SQL", and what follows the closing bracket as "- options: SQL", without the terminator. Keep every
    other statement exactly, with its terminator and any comments inside it, in order, indented by four spaces. Keep
    each other line of comment, word for word, without its --, # or /* */ marks, as a "> " line, above the heading if
    it was inside a table. A * that opens a line inside a block comment is part of its text.
  inverse: >-
    Turn dictionary.md into the SQL file {file}, in order. Each "## " heading opens a CREATE TABLE statement, whose
    columns are the rows below (Column, Type and Clauses, with \| for a bar; leave out Meaning), followed by its
    "constraint" items and, after the bracket, its "options" and a terminator. Each "> " line is a comment, with -- in
    place of that mark. Indented blocks are SQL to copy without their first four spaces. Leave out the title.
  outputs: [dictionary.md]
  checks:
    - contains: "# Data dictionary"
  measures:
    - what: columns
      new_form: '^(?![| *]*Column[| *]+Type)\|?+(?:(?:\\.|[^|\n\\])*+\|){3} *[^\s|:-]'
      per: *column
      within: *table
      skip: *not_code
    - {what: tables, new_form: '^## ', per_record: table}
    - records: all

- name: dump-sections
  operations: [split and merge, classification, sorting]
  forward: >-
    Split {file} as a dump tool would: pre-data.sql for types, tables, functions and settings, data.sql for rows, and
    post-data.sql for indexes, views, triggers, ALTER statements and all else. Start each file with the line "--@
    section". Above each statement, before the comments that lead up to it, put a line "--@ N" with its place in the
    original; comments that end the file take a last number. Sort each file's statements by the name of their object,
    as it is written. Keep all statements and comments exactly.
  inverse: >-
    Merge pre-data.sql, data.sql and post-data.sql into the one SQL file {file}. Each piece starts at a line "--@ N":
    put the pieces in order of N, drop every line that starts with "--@", and keep all else exactly.
  outputs: [pre-data.sql, data.sql, post-data.sql]
  checks:
    - pattern: '^--@ \d+'
  measures:
    - what: statements
      new_form: '^--@ \d+'
      per: '(?i)(?:\A|;)\s*^(?:CREATE|ALTER|DROP|INSERT|COMMENT|GRANT|SET)\b'
      skip: *not_code
    - what: tables
      file: pre-data.sql
      new_form: '(?i)\bCREATE\s+(?:\w+\s+){0,2}TABLE\b'
      per: *table
      skip: *not_code
    - what: indexes, views and triggers
      file: post-data.sql
      new_form: &later '(?i)^CREATE\s+(?:UNIQUE\s+)?(?:INDEX|VIEW|TRIGGER)\b'
      per: *later
      skip: *not_code
    - {what: inserts, file: data.sql, new_form: &insert '(?i)^INSERT\s+INTO\b', per: *insert, skip: *not_code}
    - what: tables
      file: pre-data.sql
      in_order: '(?i)^--@ \d+\s+(?:(?:--.*|#.*|/\*[\s\S]*?\*/)\s+)*+CREATE\s+TABLE\s+(?:IF\s+NOT\s+EXISTS\s+)?([^\s(]+)'
    - records: all

- name: anonymise-names
  operations: [string manipulation, referencing]
  forward: >-
    Write {file} as anonymous.sql, renaming each table to t_01, t_02 and so on and each column to c_001, c_002 and so
    on, wherever SQL code uses them, routine bodies included. Columns of the same name share one new name. Leave
    comments, string literals, quoting and all other names as they are. List the names in names.csv, under the
    header new,old.
  inverse: >-
    Write anonymous.sql as {file}, replacing each name in the column "new" of names.csv with its "old" name. Change
    nothing else.
  outputs: [anonymous.sql, names.csv]
  checks:
    - {file: anonymous.sql, parses_as: dbschema}
    - {file: names.csv, pattern: 'new"?, ?"?old'}
  measures:
    - what: columns
      file: anonymous.sql
      new_form: '(?:^|[(,])[ \t]*["`\[]?c_\d+["`\]]?[ \t]+\[?\w'
      per: *column
      within: *table
      skip: *not_code
    # ALTER TABLE is left out, since dumps use it for sequences and views too.
    - what: names of tables and keys
      file: anonymous.sql
      old_form: |-
        (?xi) \b(?: REFERENCES | INSERT\s+INTO | CREATE\s+TABLE(?:\s+IF\s+NOT\s+EXISTS)?+ )
        \s+(?:[^\s.(]+\.)?+["`\[]?+(?!t_\d|ON\b|TO\b)(\w+)
        | \b(?:PRIMARY|FOREIGN)\s+KEY\s*\(\s*["`\[]?+(?!c_\d)(\w+)
      skip: *not_code
    - records: all

- name: column-catalogue
  operations: [split and merge, sorting, domain knowledge]
  forward: >-
    Move the column definitions of {file} into columns.csv, with the header table,position,column,type,clauses: a
    row for each column of each CREATE TABLE, in exact SQL with CSV quoting, sorted by type and then by column. In
    skeleton.sql keep everything else exactly, with the one marker @columns in place of each table's column
    definitions. Table constraints stay after the marker, and comments from among the columns go above the table.
  inverse: >-
    Write skeleton.sql as {file}, replacing each marker @columns with that table's rows of columns.csv, in order of
    position, each as its column, type and clauses, with commas between all of a table's definitions. Keep
    everything else exactly.
  outputs: [skeleton.sql, columns.csv]
  checks:
    - {file: columns.csv, pattern: 'table"?, ?"?position"?, ?"?column"?, ?"?type"?, ?"?clauses'}
  measures:
    - {what: columns, file: columns.csv, new_form: '^[^,\n]+, ?"?\d+"?,', per: *column, within: *table, skip: *not_code}
    - {what: columns, file: skeleton.sql, old_form: *column, within: *table, skip: *not_code}
    - {what: rows, file: columns.csv, in_order: '^[^,\n]+, ?"?\d+"?,[^,\n]*, ?"?([A-Za-z]+)'}
    - records: all
