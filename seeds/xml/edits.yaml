- name: to-jsonml
  operations: [format knowledge]
  forward: >-
    Convert {file} to {stem}.json: an array of the document's top-level nodes. Write an element as a list [NAME,
    ATTRIBUTES, CHILD...], with its name and an object of its attributes, as written (prefixes and xmlns included),
    and its texts as strings among its children. Write a comment as ["#comment", TEXT], a processing instruction as
    ["#pi", TARGET, DATA], the doctype as ["#doctype", TEXT] and a reference to a declared entity as ["#entity",
    NAME]. TEXT is what stands between <!-- and -->, or between <!DOCTYPE and its closing >. Leave out only the XML
    declaration and the white space that indents elements.
  inverse: >-
    Write {stem}.json, an array of top-level nodes, as the XML file {file}. A list [NAME, ATTRIBUTES, CHILD...] is an
    element with those attributes, whose children are elements or texts. ["#comment", TEXT], ["#pi", TARGET, DATA],
    ["#doctype", TEXT] and ["#entity", NAME] are a comment, a processing instruction, the doctype and an entity
    reference, each without its delimiters. Keep the order and every value, and add no white space inside text.
  outputs: ['{stem}.json']
  checks:
    - {parses_as: json}
    - {pattern: '\A\s*\['}
  measures:
    - {what: elements, new_form: '\[\s*"[^"#\s]+"\s*[,\]]', per_record: "<*"}
    - what: attributes
      new_form: '"\s*:'
      per: &attribute '\s[\w:.-]++\s*=\s*(?:"[^"]*"|''[^'']*'')'
      within: &tag '<\w[^<>]*>'
      skip: &asides '<!--[\s\S]*?(?:-->|\Z)|<!\[CDATA\[[\s\S]*?(?:\]\]>|\Z)|<\?[\s\S]*?(?:\?>|\Z)|<!DOCTYPE[^\[>]*(?:\[[\s\S]*?(?:\]\s*>|\Z)|>)'
    - records: all

- name: to-pyx
  operations: [format knowledge, string manipulation]
  forward: >-
    Rewrite {file} in PYX notation as {stem}.pyx, one event to a line: "(NAME" opens an element, "ANAME VALUE" gives
    an attribute (xmlns included), "-TEXT" is text, ")NAME" closes the element and "?TARGET DATA" is a processing
    instruction. Also use "CTEXT" for a comment, "DTEXT" for the doctype and "&NAME" for a reference to a declared
    entity. A comment's TEXT is what stands between <!-- and -->, and the doctype's between <!DOCTYPE and its closing
    >. Write a line break in a value as \n and a backslash as \\. Leave out only the XML declaration and the white
    space that indents elements.
  inverse: >-
    Write {stem}.pyx as the XML file {file}. A line's first character tells what it is: "(" opens an element, "A"
    gives an attribute's name and, after a space, its value, "-" is text, ")" closes the element, "?" is a processing
    instruction, "C" a comment, "D" the doctype and "&" an entity reference, each without its delimiters. \n is a line
    break and \\ a backslash. Keep the order and every value, escape what XML requires, and add no white space inside
    text.
  outputs: ['{stem}.pyx']
  checks:
    - {pattern: ^\(}
    - {pattern: ^\)}
  measures:
    - {what: elements, new_form: '^[ \t]*\(\w', per_record: "<*"}
    - {what: end tags, new_form: '^[ \t]*\)\w', per_record: "<*"}
    - {what: attributes, new_form: '^[ \t]*A\w', per: *attribute, within: *tag, skip: *asides}
    # The first word of a comment may be joined to its "C", so only elements are looked for.
    - records: "<*"

- name: shred-into-tables
  operations: [format knowledge, split and merge, referencing]
  forward: >-
    Shred {file} into two CSV tables, as for a database. nodes.csv, with the header id,parent,type,name,value, has a
    row for each node in document order, numbered from 1, with parent 0 at the top level. The type is element, text,
    comment, pi, doctype or entity (a reference to a declared one). attributes.csv, with the header node,name,value,
    has a row for each attribute, xmlns included. Keep names and values exactly, with XML's escapes undone. A
    comment's value is what stands between <!-- and -->, and the doctype's between <!DOCTYPE and its closing >. Leave
    out only the XML declaration and the white space that indents elements.
  inverse: >-
    Rebuild the XML file {file} from nodes.csv and attributes.csv. Each node goes inside its parent (0 is the top
    level), in order of id, as an element, text, comment, processing instruction (pi), doctype or entity reference.
    Each attribute goes on the node that it names. Keep names and values exactly, add the delimiters and escapes that
    XML requires, and add no white space inside text.
  outputs: [nodes.csv, attributes.csv]
  checks:
    - {file: nodes.csv, pattern: '^"?id"?,"?parent"?,"?type"?'}
    - {file: nodes.csv, pattern: ',"?element"?,'}
    - {file: attributes.csv, pattern: '^"?node"?,"?name"?,"?value"?'}
  measures:
    - {what: elements, file: nodes.csv, new_form: ', ?"?element"?,', per_record: "<*"}
    - {what: attributes, file: attributes.csv, new_form: '^"?\d+"?,', per: *attribute, within: *tag, skip: *asides}
    - records: all

- name: shorten-names
  operations: [string manipulation, referencing]
  forward: >-
    Shorten the names in {file} and write the result as short.xml. Rename the elements e1, e2 and so on, and the
    attributes a1, a2 and so on, in order of first use, with one code for each distinct name as written. Leave xmlns
    and xml: attributes and the doctype alone. List the codes in names.csv under the header code,name, with each
    name's prefix. Keep all values, texts, comments and order exactly.
  inverse: >-
    The elements and attributes of short.xml are named by codes, which names.csv lists. Give each its name back, and
    write the result as {file}. Keep all values, texts, comments and order exactly.
  outputs: [short.xml, names.csv]
  checks:
    - {file: short.xml, pattern: <e1\b}
    - {file: names.csv, pattern: '^"?code"?,"?name"?'}
  measures:
    - {what: elements, file: short.xml, new_form: '<(?:[\w.-]+:)?e\d+[\s/>]', per_record: "<*"}
    - what: attributes
      file: short.xml
      new_form: '[\s:]a\d+\s*='
      per: '\s(?!xmlns|xml:)[\w:.-]++\s*=\s*(?:"[^"]*"|''[^'']*'')'
      within: *tag
      skip: *asides
    - {what: names, file: names.csv, new_form: '^"?(e\d+)"?,', per: '<(\w[\w:.-]*)', distinct: true, skip: *asides}
    - records: all

- name: extract-values
  operations: [split and merge, referencing]
  forward: >-
    Turn {file} into a template. In template.xml, replace each attribute value and each text that is not just white
    space by a token %%N%%, numbered from 1; equal values share a token. Leave alone xmlns and xml: attributes, the
    doctype, comments, processing instructions and any value that refers to a declared entity. In values.json, map
    each N to its exact value, unescaped and with its white space.
  inverse: >-
    Fill in template.xml: replace each token %%N%% by the value of N in values.json, exactly, escaped as XML
    requires. Write the result as {file}, and change nothing else.
  outputs: [template.xml, values.json]
  checks:
    - {file: template.xml, parses_as: xml}
    - {file: template.xml, contains: '%%1%%'}
    - {file: values.json, parses_as: json}
  measures:
    # Values with any "&" are left out, since they may refer to a declared entity.
    - what: values
      file: template.xml
      new_form: '%%\d+%%'
      per: &value '\s(?!xmlns|xml:)[\w:.-]++\s*=\s*(?:"([^"&\s][^"&]*)"|''([^''&\s][^''&]*)'')|>\s*+([^<>&]++)(?=<)'
      skip: *asides
    - {what: values, file: values.json, new_form: '"(?:%%)?(\d+)(?:%%)?"\s*:', per: *value, distinct: true, skip: *asides}
    - records: all
