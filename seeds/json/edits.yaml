- name: to-yaml
  operations: [format knowledge]
  forward: >-
    Convert {file} to block-style YAML as converted.yaml, starting with a line "---". Keep every key, the order of
    arrays, each value's type and every digit of each number. Quote any string that YAML could take for a number,
    a date, a time, a boolean or null. Use brackets and braces only for empty arrays and objects.
  inverse: >-
    Convert converted.yaml to JSON as {file}. Keep every key, the order of arrays, each value's type and every digit
    of each number.
  outputs: [converted.yaml]
  checks:
    - pattern: '^---'
    - lacks_pattern: '\A(?:---)?\s*[{\[]\s*["{\[]'
  measures:
    # Null is left out, since YAML may write it as nothing. A line that ends as JSON's lines do is not yet YAML.
    - what: values
      new_form: '^[ \t]*+(?!.*(?:[\d"\]}],|(?:true|false|null),|[\[{])$)(?:- |.*?: )'
      per: '"(?:[^"\\\n]|\\.)*+"|-?\d[\d.eE+-]*|true|false'
      skip: &keys '(?<=[{,])\s*+"(?:[^"\\\n]|\\.)*+"\s*:'
      within: &json '\A\s*[\[{][\s\S]*'
    - records: all

- name: to-typed-xml
  operations: [format knowledge]
  forward: >-
    Convert {file} to the XML form of JSON that XPath 3.1 defines, as typed.xml: the elements map, array, string,
    number, boolean and null, with a "key" attribute on each member of a map. Keep the order of arrays and every
    digit. Where a string holds control characters, write it with JSON's backslash escapes and add escaped="true".
  inverse: >-
    typed.xml holds JSON in XPath 3.1's XML form: map, array, string, number, boolean and null elements, with a
    "key" attribute on a map's members, and JSON's backslash escapes in strings marked escaped="true". Write it
    as the JSON file {file}, keeping the order of arrays, every character of each string and every digit.
  outputs: [typed.xml]
  checks:
    - pattern: '<(\w+:)?(map|array|string|number|boolean|null)\b'
  measures:
    - what: values
      new_form: '<(?:\w+:)?(?:string|number|boolean|null)\b'
      per: &scalar '"(?:[^"\\\n]|\\.)*+"|-?\d[\d.eE+-]*|true|false|null'
      skip: *keys
      within: *json
    - {what: members, new_form: '\skey\s*=', per: *keys, within: *json}
    - records: all

- name: flatten-by-type
  operations: [string manipulation, classification, sorting]
  forward: >-
    Flatten {file} into leaves.txt, with a line "PATH = VALUE" for each scalar, empty array and empty object. A path
    starts with $ and goes on with .name, with ["name"] where the name is not only letters, digits and underscores,
    and with [0], [1] and so on in arrays. Write each value as JSON, with every digit. Group the lines under
    "# strings", "# numbers", "# booleans" and "# empty" (null, arrays and objects), sorted by path in each.
  inverse: >-
    Each line "PATH = VALUE" of leaves.txt gives a JSON value and its place: $ is the root, .name and ["name"] are
    members, and [N] is the element at index N. Lines that start with # are only headings. Build the whole
    document as {file}, keeping every type and digit.
  outputs: [leaves.txt]
  checks:
    - pattern: '^\$.* = '
    - pattern: '^# (strings|numbers|booleans|empty)'
  measures:
    - {what: values, new_form: '^\$.*? = ', per: *scalar, skip: *keys, within: *json}
    # A line is in its group if the next is of the same type or ends the group.
    - what: strings in their group
      new_form: '^\$.*? = ".*+(?=\s*+(?:\$.*? = "|#|\Z))'
      per: &string '"(?:[^"\\\n]|\\.)*+"'
      skip: *keys
      within: *json
    - what: numbers in their group
      new_form: '^\$.*? = -?\d.*+(?=\s*+(?:\$.*? = -?\d|#|\Z))'
      per: '-?\d[\d.eE+-]*'
      skip: *string
      within: *json
    - {what: paths, in_order: '^(\$[\w.\[\]]*) = ', restart: '^#'}
    - records: all

- name: string-catalogue
  operations: [referencing, split and merge]
  forward: >-
    Prepare {file} for translators. Move each distinct string value to catalogue.json, an object with "locale":
    "source" and "strings", which maps ids "@s1", "@s2" and so on to the exact strings. Write skeleton.json, an object
    whose only member, "template", is the document with ids in place of those strings. Keep keys, other values and the
    order of arrays exactly.
  inverse: >-
    Take the value of "template" in skeleton.json, and replace each string that is an id, such as "@s1", with its
    value from "strings" in catalogue.json. Keep everything else exactly, and save that value, with no wrapper, as
    {file}.
  outputs: [skeleton.json, catalogue.json]
  checks:
    - parses_as: json
    - {file: skeleton.json, contains: '"template"'}
  measures:
    - {what: strings, file: skeleton.json, new_form: '"@s\d+"', per: *string, skip: *keys, within: *json}
    - what: strings in the catalogue
      file: catalogue.json
      new_form: '"@s(\d+)"\s*:'
      per: *string
      distinct: true
      skip: *keys
      within: *json
    - records: all

- name: split-with-references
  operations: [split and merge, referencing, topic modeling]
  forward: >-
    Split {file} by subject into at most six files named part-SUBJECT.json. Each is an object that holds, under the
    names "v1", "v2" and so on, values taken whole from the top level of the document (its members or elements). Write
    the top level to root.json, with each of those values replaced by a string "@include part-SUBJECT.json#NAME". Keep
    every key, value and digit, and the order of arrays.
  inverse: >-
    In root.json, replace each string "@include FILE#NAME" with the value of the member NAME in that file. Keep
    every key, value and digit, and the order of arrays, and save the result as {file}.
  outputs: [root.json, "part-*.json"]
  checks:
    - parses_as: json
    - {file: root.json, contains: "@include part-"}
  measures:
    # A top-level value is taken in with all that it holds. Past six levels, the rest of the file goes with it.
    - what: top-level values
      file: root.json
      new_form: '"@include part-[^"#]+#v\d+"'
      per: &top-level >-
        (?x) (?:\A\s*[\[{]|,) [^,\[\]{}]*+
        (?: [\[{] (?:[^\[\]{}]++| [\[{] (?:[^\[\]{}]++| [\[{] (?:[^\[\]{}]++|
        [\[{] (?:[^\[\]{}]++| [\[{] (?:[^\[\]{}]++| [\[{] (?:[^\[\]{}]++| [\[{][\s\S]*
        )*+ .? )*+ .? )*+ .? )*+ .? )*+ .? )*+ .? )?
      skip: *string
      within: *json
    - {what: values in the parts, file: "part-*.json", new_form: '"v\d+"\s*:', per: *top-level, skip: *string, within: *json}
    - records: all

- name: columnar
  operations: [format knowledge, string manipulation]
  forward: >-
    Rewrite {file} in columnar form as columnar.json, an object whose only member, "@data", holds the document. At
    every depth, replace each array that has elements and holds only objects with an object of "@count" (its length)
    and "@columns", which maps every key that any element has to an array of that key's values in order, with the
    string "@absent" where an element lacks it. Write every other object of the document as an object of "@keys" and
    "@values", two arrays in the same order. The arrays of values that this makes stay arrays. Keep all other values,
    types and digits exactly.
  inverse: >-
    Take the value of "@data" in columnar.json. At every depth, replace each object of "@count" and "@columns" with an
    array of that many objects, the Nth taking the Nth value of each column and leaving out those that are "@absent".
    Replace each object of "@keys" and "@values" with the object that pairs them. Keep all other values, types and
    digits exactly, and save the result, with no wrapper, as {file}.
  outputs: [columnar.json]
  checks:
    - parses_as: json
    - contains: '"@data"'
    - lacks_pattern: '"@data":\s*\{\s*"[^@]'
  measures:
    - what: members
      old_form: '(?<=[{,])\s*+((?!"@count")"(?:[^"\\\n]|\\.)*+"\s*:\s*(?:"(?:[^"\\\n]|\\.)*+"|[-\w.]+))'
      within: *json
    - what: objects and tables
      new_form: '"@(?:keys|columns)"\s*:'
      per: '(?:\A|:)\s*+(?:\[\s*+)?\{\s*+:'
      skip: *string
      within: *json
    - records: all
