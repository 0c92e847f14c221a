- name: to-json
  operations: [format knowledge]
  forward: >-
    Convert {file} to converted.json, an object with "documents" (an array with the data of each YAML document) and
    "comments" (an array with an object for each comment line or % directive, holding its exact "text", marker
    included, and the "path" of the key that it is beside or above). Read it as YAML 1.2: NO, on, dates and numbers
    with leading zeros are strings. Write out aliases and merges, and keep every digit and every line break inside a
    string. Write a tagged value as {"$tag": TAG, "$value": VALUE}, and .inf or .nan as {"$plain": TEXT}.
  inverse: >-
    Write converted.json as the block-style YAML file {file}, with one YAML document for each element of "documents".
    Keep every value and its type, quoting strings that would read as something else. An object with "$tag" is its
    "$value" under that YAML tag, and one with "$plain" is that unquoted scalar. Each of "comments" already has its
    marker: put it on its own line above the key at its "path", or at the top if it is a % directive.
  outputs: [converted.json]
  checks:
    - parses_as: json
    - contains: '"documents"'
  measures:
    - what: keys
      old_form: &key '^[ \t]*+(?:- +)*+[\w./-]+:(?= |$)'
      skip: &block_scalars '^( *+)(?:.* )?[|>][-+\d]*[ \t]*(?:#.*)?\n(?:(?:\1 .*| *)(?:\n|\Z))*'
    - {what: keys, new_form: '"[ \t]*:', per: *key, skip: *block_scalars}
    - {what: comments, new_form: '"text"\s*:', per_record: comment}
    - records: all

- name: flatten-to-properties
  operations: [format knowledge, string manipulation]
  forward: >-
    Flatten {file} into {stem}.properties, with a line PATH = VALUE for each scalar, empty list and empty mapping. A
    path starts with doc1 (doc2 for a second document, and so on), joins keys with dots and gives list places as [0],
    [1]; put a key in double quotes if it holds anything but letters, digits, - and _. Write each value as one-line
    YAML, with strings in double quotes and \n for a line break. A tagged node gets a line PATH ! TAG first. Write out
    aliases and merges. Keep each comment and % directive, word for word and with its marker, on a line of its own.
  inverse: >-
    Rebuild the nested YAML file {file} from {stem}.properties. In a line PATH = VALUE, the path starts with the
    document (doc1, doc2), which is not a key; dots part the keys, a key may be in double quotes, and [N] is a place
    in a list. Values are one-line YAML: keep their types and exact text. A line PATH ! TAG gives that node a tag.
    Keep each comment above the key that follows it, and any % directive at the top.
  outputs: ["{stem}.properties"]
  checks:
    - pattern: '^doc1.* = '
  measures:
    # The places are the lines that end in a scalar, after a key or a dash.
    - what: values
      new_form: '^doc\d+.*='
      per: &scalar '^[ \t]*+(?:(?:- +)*+[\w./-]+: ++|(?:- +)++(?!.*:(?: |$)))[^\s#&!*\[{].*'
      skip: *block_scalars
    - {what: keys, old_form: *key, skip: *block_scalars}
    - records: all

- name: to-xml
  operations: [format knowledge]
  forward: >-
    Convert {file} to {stem}.xml. The root <stream> holds a <document> for each YAML document. Write nodes as <map>,
    <list>, <string>, <number>, <boolean> and <null>, with a key attribute on each member of a map and a tag attribute
    on a tagged node. NO, on, dates and numbers with leading zeros are strings. Keep text exactly, line breaks
    included, and write out aliases and merges. Each comment line becomes a <comment> element, and each % directive a
    <directive>, where it stood and without its first # or %.
  inverse: >-
    Convert {stem}.xml to the YAML file {file}, with a YAML document for each <document>. <map>, <list>, <string>,
    <number>, <boolean> and <null> give each node's type; a key attribute is its key and a tag attribute its YAML tag.
    Keep strings exactly, line breaks included, and quote those that would read as another type. Write each <comment>
    on a line after a #, and each <directive> on a line after a %.
  outputs: ["{stem}.xml"]
  checks:
    - contains: "<stream"
    - contains: "<document"
  measures:
    - {what: values, new_form: '<(?:string|number|boolean|null)\b', per: *scalar, skip: *block_scalars}
    - {what: keys, new_form: '\skey\s*=', per: *key, skip: *block_scalars}
    - {what: comments, new_form: '<comment\b', per_record: comment}
    - records: all

- name: template-and-values
  operations: [split and merge, referencing]
  forward: >-
    Make a template of {file}. In template.tpl, replace each one-line scalar value, quotes included, with a new
    placeholder @@v1@@, @@v2@@ and so on, and replace each comment's text with @@c1@@, @@c2@@ and so on, keeping its #
    sign and the spaces after it. Leave everything else as it is, and start the file with the line "## template". In
    values.tsv, under the tab-separated header placeholder, text, list each placeholder's name, such as v1, with the
    exact text that it replaced, adding no quoting, sorted alphabetically by that text.
  inverse: >-
    Fill in template.tpl to give {file}: replace each placeholder @@NAME@@ with the exact text in that name's row of
    values.tsv, adding no quotes. Drop the first line, "## template", and change nothing else.
  outputs: [template.tpl, values.tsv]
  checks:
    - {file: template.tpl, contains: "## template"}
    - {file: values.tsv, pattern: '^placeholder\s+text'}
  measures:
    # The slack is for a scalar that goes on in the next line.
    - {what: values, file: template.tpl, old_form: *scalar, skip: *block_scalars, slack: 0.05}
    - {what: values, file: template.tpl, new_form: '@@v\d+@@', per: *scalar, skip: *block_scalars, slack: 0.05}
    - {what: comments, file: template.tpl, new_form: '@@c\d+@@', per_record: comment}
    - {what: values, file: values.tsv, new_form: '^(?:@@)?v\d+\b', per: *scalar, skip: *block_scalars, slack: 0.05}
    - {what: rows, file: values.tsv, in_order: '^(?:@@)?[vc]\d+(?:@@)?\t(.*)'}
    - records: all

- name: node-table
  operations: [format knowledge, sorting, referencing]
  forward: >-
    Store {file} as a table, nodes.csv, with the header id,parent,place,key,type,tag,value. Give a row to each
    mapping, list, scalar, comment line and % directive, with aliases and merges written out. Number the ids in
    reading order. parent is empty for the root of a document, place counts from 1 among siblings, and type is map,
    list, string, number, boolean, null, comment or directive. NO, on, dates and numbers with leading zeros are
    strings. Keep values exactly, line breaks included, with CSV quoting in place of YAML's, and a comment or
    directive without its first # or %. Sort the rows alphabetically by type, then by id.
  inverse: >-
    Rebuild the YAML file {file} from nodes.csv. Each row is a node under the row whose id is its parent, with
    siblings in order of place; a data row with no parent is the root of a document, in order of id. Use its key in a
    map, and its tag if it has one. Keep each value exactly, with the type given, quoting strings that would read as
    another type. Write a comment row's value on a line after a #, and a directive row's on a line after a %.
  outputs: [nodes.csv]
  checks:
    - pattern: 'id"?, ?"?parent"?, ?"?place"?, ?"?key"?, ?"?type"?, ?"?tag"?, ?"?value'
  measures:
    - what: values
      new_form: '^"?\d+"?,.*,"?(?:string|number|boolean|null)"?,'
      per: *scalar
      skip: *block_scalars
    - {what: comments, new_form: ',"?comment"?,', per_record: comment}
    - {what: rows, in_order: '^"?\d+"?,"?\d*"?,"?\d*"?,(?:"(?:[^"\n]|"")*"|[^,\n]*),"?([a-z]+)"?,'}
    - records: all
