- name: rows-to-csv
  operations: [format knowledge, split and merge]
  forward: >-
    Move the rows of each TABLEDATA in the VOTable {file} into a CSV file: table-1.csv, table-2.csv and so on, in
    order, with the FIELD names as its header. Keep every cell exactly, with its signs and leading zeros. A row that
    has attributes, on itself or on a cell, stays where it is. Write the rest of the document, with its comments and
    namespace declarations, to frame.xml, with <?rows table-N.csv?> inside each TABLEDATA.
  inverse: >-
    Rebuild the VOTable {file}. Replace each <?rows FILE?> in frame.xml by the rows of that CSV file, without its
    header: a TR for each row and a TD for each cell, empty ones included. Keep every cell exactly. Keep everything
    else exactly, comments and namespace declarations included.
  outputs: [table-*.csv, frame.xml]
  checks:
    - {file: frame.xml, parses_as: xml}
    - {file: frame.xml, contains: '<?rows'}
  measures:
    - what: rows
      old_form: &row '<TR>(?:(?!</?TR|<TD\s+\w)[\s\S])*+</TR>'
      skip: &comments '<!--[\s\S]*?(?:-->|\Z)'
    - {what: rows, file: "table-*.csv", new_form: '\n.', per: *row, skip: *comments}
    - records: all

- name: to-columns
  operations: [format knowledge, split and merge]
  forward: >-
    Store the data of the VOTable {file} by column, in columns.json: an array with an item for each TABLEDATA, which
    is an array with an object for each FIELD, holding its "name" and its "cells" as exact strings in row order (""
    for an empty one). A row that has attributes, on itself or on a cell, stays where it is. Write the rest of the
    document, with its comments and namespace declarations, to frame.xml, with <?table N?> inside the Nth TABLEDATA,
    counted from 1.
  inverse: >-
    Rebuild the VOTable {file}. The Nth item of columns.json, counted from 1, lists the columns of one table.
    Replace <?table N?> in frame.xml by its rows: the Kth TR has a TD with the Kth cell of each column, empty ones
    included. Keep everything else exactly, comments and namespace declarations included.
  outputs: [columns.json, frame.xml]
  checks:
    - {file: columns.json, parses_as: json}
    - {file: columns.json, contains: '"cells"'}
    - {file: frame.xml, parses_as: xml}
    - {file: frame.xml, contains: '<?table'}
  measures:
    - {what: rows, old_form: *row, skip: *comments}
    - {what: cells, file: columns.json, new_form: '"\s*[,\]]', per: '<TD\b', within: *row, skip: *comments}
    - records: all

- name: readme-and-data
  operations: [format knowledge, domain knowledge, split and merge]
  forward: >-
    Publish the VOTable {file} as a ReadMe and a data file. In ReadMe.txt, under a line "Table N" for each table,
    counted from 1, describe each FIELD on one line: its name, datatype, unit, ucd, other attributes as written,
    DESCRIPTION and other children as XML, with " ¦ " between them and "---" for what it lacks. In data.txt, under
    the same "Table N" lines, write each TABLEDATA row with " ¦ " between its exact cells and "---" for an empty
    one. A row with attributes stays where it is. Write the rest of the document, with its comments and namespace
    declarations, to frame.xml, with <?fields N?> in place of a table's fields and <?rows N?> in place of its rows.
  inverse: >-
    Rebuild the VOTable {file} from frame.xml. Replace <?fields N?> by a FIELD for each line under "Table N" in
    ReadMe.txt, which gives its name, datatype, unit, ucd, other attributes, DESCRIPTION and other children. Replace
    <?rows N?> by a TR for each line under "Table N" in data.txt. In both, " ¦ " parts the values, and "---" is an
    absent item or an empty TD. Keep everything else exactly, comments and namespace declarations included.
  outputs: [ReadMe.txt, data.txt, frame.xml]
  checks:
    - {file: ReadMe.txt, contains: ' ¦ '}
    - {file: data.txt, contains: Table 1}
    - {file: frame.xml, contains: '<?fields'}
  measures:
    - {what: fields, file: ReadMe.txt, new_form: '^.*¦', per_record: column}
    - {what: fields, file: frame.xml, old_form: '<FIELD\s[^<>]*>', skip: *comments}
    - {what: rows, old_form: *row, skip: *comments}
    - {what: rows, file: data.txt, new_form: '^(?!Table \d+ *$).*\S', per: *row, skip: *comments}
    - records: all

- name: rescale-floats
  operations: [numerical reasoning, domain knowledge]
  forward: >-
    In the VOTable {file}, express every column of datatype float or double in thousandths of its unit: multiply
    each number in its TABLEDATA cells by 1000, and give its FIELD the attribute scaled="1000". Leave empty cells,
    NaN, PARAM and VALUES alone. Do the arithmetic exactly, with no rounding. Put the instruction <?floats milli?>
    just before the root element, and save the result as {file}. Keep everything else exactly, comments and
    namespace declarations included.
  inverse: >-
    In the VOTable {file}, divide by 1000 each number in the TABLEDATA cells of every column whose FIELD has
    scaled="1000", and remove that attribute. Leave empty cells, NaN, PARAM and VALUES alone. Do the arithmetic
    exactly, with no rounding. Remove the instruction <?floats milli?>, and save the result as {file}. Keep
    everything else exactly, comments and namespace declarations included.
  outputs: ['{file}']
  checks:
    - {parses_as: xml}
    - {contains: '<?floats milli'}
  rules:
    - Every number that the instruction names has been converted, and none is rounded.
  measures:
    # A pattern cannot tell a cell's column, and a column of text may hold decimals too.
    - what: cells
      old_form: '<TD>\s*([-+]?(?=[0.]*[1-9])\d*\.\d+(?:[eE][-+]?\d+)?)\s*</TD>'
      within: &floats '<FIELD\s[^<>]*datatype=["''](?:float|double)["''][\s\S]*?(?:</TABLE>|\Z)'
      skip: *comments
      slack: 0.3
    - what: rows
      old_form: '<TR>(?=(?:(?!</?TR)[\s\S])*?<TD>\s*[-+]?(?=[0.]*[1-9])\d*\.\d+\s*<)(?:(?!</?TR)[\s\S])*+</TR>'
      within: *floats
      skip: *comments
      slack: 0.1
    - what: fields
      new_form: '\sscaled\s*=\s*["'']1000'
      per: '<FIELD\s[^<>]*datatype=["''](?:float|double)["'']'
      skip: *comments
    - {records: all, words_only: true}

- name: one-object-per-source
  operations: [format knowledge, sorting]
  forward: >-
    Move the TABLEDATA rows of the VOTable {file} into sources.json: an array with an object for each row, holding
    "table" (its table's place in the file, from 1), "sort_key" (its last cell, as a string) and "cells", which maps
    each FIELD's name to the exact cell as a string, leaving out empty cells. Add #2, #3 and so on to a name that
    repeats in a table. Sort the whole array by "sort_key", comparing the keys as text and not as numbers. A row with
    attributes stays where it is. Write the rest of the document, with its comments and namespace declarations, to
    frame.xml, with <?sources N?> inside the TABLEDATA of table N.
  inverse: >-
    Rebuild the VOTable {file}. Replace each <?sources N?> in frame.xml by a TR for each object of sources.json whose
    "table" is N. It has a TD for every FIELD of that table, in the order of the fields, with the value that "cells"
    gives for its name (NAME#2 is the second field of that name), or empty if there is none. Ignore "sort_key". Keep
    everything else exactly, comments and namespace declarations included.
  outputs: [sources.json, frame.xml]
  checks:
    - {file: sources.json, parses_as: json}
    - {file: frame.xml, parses_as: xml}
    - {file: frame.xml, contains: '<?sources'}
  measures:
    - {what: rows, old_form: *row, skip: *comments}
    - {what: rows, file: sources.json, new_form: '"cells"\s*:', per: *row, skip: *comments}
    - {what: rows, file: sources.json, new_form: '"sort_key"\s*:', per: *row, skip: *comments}
    - {what: rows, file: sources.json, in_order: '"sort_key"\s*:\s*"([^"\\]*)"'}
    - records: all
