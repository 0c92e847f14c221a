- name: to-json
  operations: [format knowledge]
  forward: >-
    Convert {file} to blocks.json, an object with "items". An item is a block {"block": TYPE, "labels": [...],
    "items": [...]}, an attribute {"name": NAME, "value": VALUE} or a comment line {"comment": TEXT}, in the order of
    the file. Write literal numbers, booleans, null, lists and objects as JSON, and a quoted string as the JSON string
    of its text, with its ${...} parts as they are. Write any other expression, heredocs included, as {"$expr": "its
    exact source"}. Give a comment's text without its marks. A comment inside a value goes just before its attribute.
    A * that opens a line inside a block comment is part of its text.
  inverse: >-
    Write blocks.json as the Terraform file {file}. An item with "block" is a block with those labels and items, one
    with "name" is an attribute, and one with "comment" is a line of # and then its text. In a value, {"$expr":
    SOURCE} is that exact source, unquoted; a JSON string is a quoted string, whose ${...} parts stay as they are; the
    rest are HCL's literals. Keep the order, and add nothing.
  outputs: [blocks.json]
  checks:
    - parses_as: json
    - contains: '"items"'
  measures:
    # The lines of an attribute's value are taken in with it, so that an object's members do not count.
    - what: attributes
      new_form: '"value"\s*:'
      per: &attribute '^([ \t]*+)[\w-]++[ \t]*=.*(?:\n(?:\1[ \t\]})].*|$))*'
      skip: &not-code '<<-?(\w+)\n[\s\S]*?(?:^[ \t]*\1[ \t]*$|\Z)|(?<!\S)/\*[\s\S]*?(?:\*/|\Z)|^[ \t]*(?:#|//).*'
    - {what: blocks, new_form: '"block"\s*:', per: &block '^[ \t]*+[\w-]++(?:[ \t]+"?[\w-]++"?)*[ \t]*\{', skip: *not-code}
    - records: all

- name: standard-layout
  operations: [split and merge, classification, sorting]
  forward: >-
    Split {file} into the usual layout, in files named layout-versions.tf (terraform and provider blocks),
    layout-variables.tf, layout-locals.tf, layout-outputs.tf, a layout-SERVICE.tf for the resources and data sources
    of each service, and layout-other.tf for all else. Write only files that have content. Sort the blocks in each by
    their labels, leaving unlabelled ones in their order. If that would leave the file as it is, give each block a
    layout-NAME.tf of its own. Keep each block's text exactly, with the comments above it. In order.txt, list the
    header of every top-level item in its original order.
  inverse: >-
    Merge the layout-*.tf files into the one Terraform file {file}, with the top-level items in the order that
    order.txt lists them. Keep every block and comment exactly, and add nothing.
  outputs: ["layout-*.tf", order.txt]
  checks:
    - {file: "layout-*.tf", parses_as: infra}
  measures:
    - what: blocks
      file: "layout-*.tf"
      new_form: &top-level '^(?:terraform|provider|variable|locals|output|resource|data|module)\b[^=\n]*\{'
      per: *top-level
      skip: *not-code
    # The pattern matches once in a file, so this counts the files.
    - what: kinds of block with their own file
      file: "layout-*.tf"
      new_form: '\A[^{]*\{.*'
      per: '^(provider|variable|locals|output|resource|module)\b[^=\n]*\{'
      distinct: true
      skip: *not-code
    - what: headers
      file: order.txt
      new_form: '^.*?\b(?:terraform|provider|variable|locals|output|resource|data|module)\b'
      per: *top-level
      skip: *not-code
    - {what: blocks, file: "layout-*.tf", in_order: '^(?:resource|variable|output) +"?([\w-]+)'}
    - records: all

- name: extract-literals
  operations: [referencing, split and merge]
  forward: >-
    Write {file} as parameterised.tf, replacing each attribute value that is just a number, a boolean or a string
    without ${...} by a reference setting.NAME, with a new, descriptive NAME each time. Keep everything else, comments
    and the members of lists and objects included. In settings.tfvars, after a first line "# settings", give each NAME
    its exact literal, sorted by name.
  inverse: >-
    Write parameterised.tf as {file}, replacing each reference setting.NAME with the literal that settings.tfvars
    gives NAME. Keep everything else in parameterised.tf exactly, comments included, and add nothing.
  outputs: [parameterised.tf, settings.tfvars]
  checks:
    - {file: parameterised.tf, parses_as: infra}
    - {file: settings.tfvars, contains: "# settings"}
  measures:
    - what: literals
      file: parameterised.tf
      new_form: '=\s*setting\.[\w-]+'
      per: &literal '^[ \t]*+[\w-]++[ \t]*=[ \t]*(?:-?[\d.]+|true|false|"(?:[^"\\$%\n]|\\.|[$%](?!\{))*+")[ \t]*(?:#.*|//.*)?$'
      # Heredocs, block comments, and values that run over several lines.
      skip: &not-literals >-
        (?x) <<-?(\w+)\n[\s\S]*?(?:^[ \t]*\1[ \t]*$|\Z) | (?<!\S)/\*[\s\S]*?(?:\*/|\Z)
        | ^([ \t]*+)[\w-]++[ \t]*=(?![ \t]*<<).* (?:\n+\2[ \t\]})].*)+
    - {what: settings, file: settings.tfvars, new_form: '^[ \t]*[\w-]+[ \t]*=', per: *literal, skip: *not-literals}
    - {what: settings, file: settings.tfvars, in_order: '^[ \t]*([\w-]+)[ \t]*='}
    - records: all

- name: to-python-builder
  operations: [format knowledge]
  forward: >-
    Rewrite {file} as stack.py, a Python program that starts with "from builder import block, attr, expr". Write a
    block as 'with block("type", "label", ...):' around its contents, or around pass if it is empty, and an attribute
    as attr("name", VALUE). Literals, lists and objects become Python's, with a string's ${...} parts kept as text.
    Any other expression, heredocs included, is expr(its exact source as a Python string). Keep every comment line in
    its place, with # instead of any other comment marks. A * that opens a line inside a block comment is part of its
    text.
  inverse: >-
    Turn stack.py into the Terraform file {file}. 'with block(type, labels...)' is a block and attr(name, value) an
    attribute. expr(SOURCE) is that exact source, unquoted; Python's strings, numbers, booleans, None, lists and
    dicts are HCL's, with ${...} parts as they are. Leave out the import line and any pass. Keep every comment
    and the order.
  outputs: [stack.py]
  checks:
    - parses_as: python
    - contains: from builder import
  measures:
    - {what: attributes, new_form: '\battr\(', per: *attribute, skip: *not-code}
    - {what: blocks, new_form: '\bwith +block\(', per: *block, skip: *not-code}
    # Values are left out, since null becomes None.
    - records: [block, comment]

- name: flatten-to-addresses
  operations: [string manipulation, sorting]
  forward: >-
    Flatten {file} into addresses.txt. Give each block a line "block ADDRESS" and each attribute a line "set ADDRESS /
    NAME = EXPRESSION". An address joins the headers of the enclosing blocks with " / ", each followed by [N], its
    place among sibling blocks with the same header; a top-level attribute has the address "top". Keep each expression
    exactly, on one line where HCL allows that (with commas between an object's members), and heredocs on their own
    lines. Write each comment line as "note ADDRESS # TEXT", where TEXT is without its own marks. Sort the entries by
    address. A * that opens a line inside a block comment is part of its text.
  inverse: >-
    Rebuild the Terraform file {file} from addresses.txt. An address is a chain of block headers joined by " / ",
    where [N] is a block's place among siblings with the same header and "top" is the file itself. "block" declares
    a block, "set" gives it an attribute with exactly that expression, and "note" gives it the # comment that
    follows. Keep repeated blocks in order of N, and add nothing.
  outputs: [addresses.txt]
  checks:
    - pattern: '^(set|block) \S'
  measures:
    - {what: attributes, new_form: '^set \S.*=', per: *attribute, skip: *not-code}
    - {what: blocks, new_form: '^block \S', per: *block, skip: *not-code}
    - {what: blocks, in_order: '^block (\S.*)'}
    - records: all
