- name: to-yaml
  operations: [format knowledge]
  forward: >-
    Convert {file} to block-style YAML as {stem}.yaml. Put every string value in double quotes, and leave dates and
    times unquoted, exactly as they are written. Write numbers in decimal, without underscores, keeping every
    digit. Keep each comment, word for word, beside or above the same key.
  inverse: >-
    Convert {stem}.yaml to the TOML file {file}. Quoted values are strings; unquoted dates and times are TOML dates
    and times. Use [tables] for mappings and [[arrays of tables]] for lists of mappings. Keep every value, the
    order of each list, and each comment word for word.
  outputs: ["{stem}.yaml"]
  checks:
    - parses_as: yaml
    - pattern: ':(\s|$)'
  measures:
    - what: keys
      old_form: &key |-
        ^[ \t]*(?:[\w.-]|"[^"\n]*"|'[^'\n]*')++[ \t]*=
      skip: &long_strings '("{3}|''{3})[\s\S]*?(?:\1|\Z)'
    - what: keys
      new_form: |-
        ^[ \t-]*+(?:[^\s#"'=][^\n#=]*|"[^"\n]*"|'[^'\n]*'):(?: |$)
      per: *key
      skip: *long_strings
    - records: all

- name: to-typed-json
  operations: [format knowledge]
  forward: >-
    Convert {file} to {stem}.json, an object with "data" and "comments". "data" holds the tables, with each date,
    time, inf or nan written as {"$toml": "its exact text"}. "comments" is an array with an object for each comment
    line, holding its exact "text", after the first #, and the dotted "path" of the key or table that it is beside or
    above. Keep every digit and the order of each array.
  inverse: >-
    Write the "data" of {stem}.json as the TOML file {file}. An object {"$toml": TEXT} is that text, unquoted. Keep
    every value and the order of each array. Write each of "comments" on a line of its own, after a #, above the key
    or table at its "path".
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"comments"'
  measures:
    - {what: keys, old_form: *key, skip: *long_strings}
    - {what: keys, new_form: '"[ \t]*:', per: *key, skip: *long_strings}
    - {what: comments, new_form: '"text"\s*:', per_record: comment}
    - records: all

- name: flatten-and-sort
  operations: [sorting, string manipulation]
  forward: >-
    Flatten {file} into {stem}.flat, with a line "set PATH VALUE" for each scalar, empty array and empty table. PATH
    is the full dotted key, quoted where TOML needs it, with [0], [1] for places in arrays; VALUE is one-line TOML.
    Write each comment line as "note PATH TEXT", without its first # and with the path that it is beside or above, or
    a single dot for the file as a whole. Sort the lines alphabetically by path, as plain text except that [9] comes
    before [10], keeping the notes on one path in their order.
  inverse: >-
    Rebuild the TOML file {file} from {stem}.flat. A line "set PATH VALUE" gives a TOML value at a dotted path, in
    which [N] is a place in an array. A line "note PATH TEXT" is a comment, # and then TEXT, to put above that key or
    table, or at the top if the path is a single dot. Use table headers, and keep all values and comments exactly.
  outputs: ["{stem}.flat"]
  checks:
    - pattern: '^set \S'
  measures:
    - {what: keys, new_form: '^set [^\s=]', per: *key, skip: *long_strings}
    - {what: keys, old_form: *key, skip: *long_strings}
    - {what: comments, new_form: '^note \S', per_record: comment}
    # People differ on where a quoted key or a hyphen sorts.
    - what: lines
      in_order: |-
        ^(?:set|note) ((?:"[^"\n]*"|'[^'\n]*'|\S)++)
      slack: 0.1
    - records: all

- name: split-by-type
  operations: [split and merge, classification]
  forward: >-
    Split {file} into three TOML files. numbers.toml gets every key whose value is a number, and rest.toml every other
    key, each under its own table. Treat an array, an inline table and an array of tables each as one value that goes
    whole to rest.toml, as does an empty table. comments.toml gets the comments, as [[comment]] tables with the dotted
    "path" that each line is beside or above and its exact "text", after the first #. The first two files hold no
    comments. Start each of the three files with the line: split_part = true
  inverse: >-
    Merge numbers.toml and rest.toml into the one TOML file {file}, joining tables of the same name and leaving out
    the key split_part. Keep every value and the order of each array. Write the text of each [[comment]] in
    comments.toml on a line of its own, after a #, above the key or table at its path.
  outputs: [numbers.toml, rest.toml, comments.toml]
  checks:
    - parses_as: toml
    - {file: rest.toml, contains: split_part}
  measures:
    - what: numbers
      file: numbers.toml
      new_form: '=[ \t]*[-+]?\d'
      per: &number '^[ \t]*([\w."''-]+[ \t]*=[ \t]*[-+]?\d[\w.]*)[ \t]*(?:#.*)?$'
      # Long strings, and arrays of tables with the tables under them.
      skip: &whole '("{3}|''{3})[\s\S]*?(?:\1|\Z)|^[ \t]*\[\[ *([^\]\n]+?) *\]\].*(?:\n(?!\[(?!\[?\2[.\]])).*)*'
    - {what: numbers, file: rest.toml, old_form: *number, skip: *whole}
    - {what: comments, file: comments.toml, new_form: '^[ \t]*\[\[comment\]\]', per_record: comment}
    - {what: comments, file: [numbers.toml, rest.toml], old_form: '^[ \t]*#.*\w.*', skip: *long_strings}
    - records: all

- name: settings-reference
  operations: [format knowledge, classification]
  forward: >-
    Write {file} as a settings reference, {stem}.md. Give each table, and each element of an array of tables, a
    heading "## PATH", with [0], [1] for places and "## (root)" for the top level; an inline table or array is one
    value. Under it put a Markdown table with the columns Key, Type and Value, where the value is one-line TOML in
    backticks, with \| for a bar. Put each comment line, word for word, with "> " in place of its first #, under the
    heading of the table that it is in or above.
  inverse: >-
    Turn the settings reference {stem}.md into the TOML file {file}. A heading is a table's path, "(root)" is the top
    level, and [N] is a place in an array of tables. Each row gives a key and, in backticks, its exact TOML value, in
    which \| is a bar. Each "> " line is a comment in that table, with # in place of that mark. Add nothing else.
  outputs: ["{stem}.md"]
  checks:
    - pattern: '\|\s*Key\s*\|\s*Type\s*\|\s*Value'
  measures:
    - {what: keys, new_form: '^\|?[^|\n]+\|[^|\n]+\| *`', per: *key, skip: *long_strings}
    - {what: comments, new_form: '^> *\S', per_record: comment}
    - records: all
