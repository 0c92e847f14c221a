- name: to-json-netlist
  operations: [format knowledge, domain knowledge]
  forward: >-
    Convert the SPICE netlist {file} to {stem}.json, an object whose "items" follow the file's order. A component is
    an object with "name", "nodes" (an array, in order), "value" (the words after the nodes, such as a value, model or
    waveform), "params" (its name=value pairs) and any trailing "comment", without its opening mark. A subcircuit has
    "subckt", "ports", "params" and its own "items"; a comment on its first or last line becomes a string among them,
    after "* ". The title and every other line (comments, directives, models, control commands) is a string, exactly
    as written, with any opening mark and with continuations joined. Keep all values as exact strings.
  inverse: >-
    Write {stem}.json as the SPICE netlist {file}, in the order of its "items". A string is a line to write as it
    is. A component is its name, nodes, value and name=value params on one line, with any comment after " ; ". An
    object with "subckt" is a .subckt line with its ports and params, its own items, and .ends. Add nothing, not
    even a title.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"items"'
  measures:
    - {what: components, new_form: '"nodes"\s*:\s*\[', per_record: component}
    - records: all

- name: net-centred
  operations: [referencing, split and merge]
  forward: >-
    Separate the wiring of {file} from its parts. In nets.txt, write a line "[top]", or "[subckt NAME]", for each
    scope, and under it a line for each node, such as "out: R1.2 C4.1 X2.3", that lists the pins on it by component
    and position. In parts.txt repeat the netlist with each component's list of nodes replaced by "<N pins>". Keep
    everything else exactly: title, comments, values, subcircuit ports, directives and control lines. A coupling's
    nodes are its inductors. Where one scope has several components of one name, nets.txt calls the second NAME#2, and
    so on.
  inverse: >-
    Rebuild the SPICE netlist {file} from parts.txt. Replace each "<N pins>" with the component's N nodes in order.
    They are in nets.txt, under "[top]" or the component's "[subckt NAME]": a line "out: R1.2" says that the second
    node of R1 is out, and R1#2 is the second component named R1 in its scope. Keep everything else exactly.
  outputs: [nets.txt, parts.txt]
  checks:
    - {file: nets.txt, pattern: '^\[(top|subckt )'}
    - {file: parts.txt, pattern: '<\d+ pins?>'}
  measures:
    - {what: components, file: parts.txt, new_form: '<\d+ pins?>', per_record: component}
    - {what: components, file: nets.txt, new_form: '\S\.1(?![^\s,])', per_record: component}
    - records: all

- name: values-to-table
  operations: [referencing, numerical reasoning]
  forward: >-
    Make {file} a template, {stem}.tmpl. Replace each plain number that is a component's value, or the whole value of
    a name=value pair on a component, .model or .param line, with a marker of its own: @1, @2 and so on. List them in
    values.csv under the header marker,used_by,value, each in exact scientific notation with no scale suffix or unit
    (4.7k is 4.7e3, 1m is 1e-3, 1meg is 1e6). Leave nodes, expressions, waveforms, comments, control blocks and
    everything else exactly as they are.
  inverse: >-
    Write the template {stem}.tmpl as the SPICE netlist {file}, replacing each marker (@1, @2 and so on) with its
    value from values.csv. Write the value with a SPICE scale suffix where one fits (4.7e3 as 4.7k, 1e6 as 1Meg),
    without rounding. Keep everything else exactly.
  outputs: ["{stem}.tmpl", values.csv]
  checks:
    - {file: values.csv, pattern: '^"?marker"?, ?"?used_by'}
  measures:
    - what: values
      file: "{stem}.tmpl"
      new_form: '@\d+'
      per: &value |-
        (?xi) (?: ^[ \t]*[rcl]\S*[ \t]+\S+[ \t]+\S+[ \t]+ | (?<=[\w \t])=[ \t]* )
        -?\.?\d[\d.]*+ (?:e[-+]?\d+)? [a-z]*+ (?=[\s,)]|$) (?![ \t]*[-+*/])
      # The title, comments, control blocks, other directives and expressions.
      skip: &no_values |-
        (?xi) \A\s*[^.\s].* | ^[ \t]*\*.* | (?:;|//|(?<=\s)\$[ \t]).*
        | ^[ \t]*\.control\b[\s\S]*?(?:^[ \t]*\.endc|\Z)
        | ^[ \t]*\.(?!model|param)\w.*(?:\n[ \t]*[+*].*)*
        | \{[^{}\n]*\} | '[^'\n]*'
    - what: values
      file: values.csv
      new_form: '^"?@?\d+"?,.*, ?"?[-+]?[\d.]+(?:[eE][-+]?\d+)?"?[ \t]*$'
      per: *value
      skip: *no_values
    - {records: all, fields: [name, "pin *", text]}

- name: bill-of-materials
  operations: [classification, sorting, split and merge]
  forward: >-
    Move every component of {file}, those in subcircuits too, to bom.tsv, under the tab-separated header kind, slot,
    name, nodes, rest. "kind" is a word such as resistor, capacitor, transistor or source; sort by it and then by
    name. "slot" counts the components from 1 in the file's order, and "rest" is all that follows the nodes, exactly,
    with continuations joined, tabs turned into spaces and any trailing comment with its mark. In skeleton.txt keep
    all other lines exactly, with a line "@slots FIRST-LAST" where each run of components stood.
  inverse: >-
    Rebuild the SPICE netlist {file} from skeleton.txt. Replace each line "@slots FIRST-LAST" with the rows of
    bom.tsv whose slot is in that range, in order of slot, each written as its name, nodes and rest, separated by
    spaces. Keep all other lines exactly.
  outputs: [bom.tsv, skeleton.txt]
  checks:
    - {file: bom.tsv, pattern: '^kind\s+slot\s+name'}
  measures:
    - {what: components, file: bom.tsv, new_form: '^[^\t\n]+\t"?(\d+)"?\t', per_record: component, distinct: true}
    - what: components
      file: skeleton.txt
      old_form: '^[ \t]*[A-Za-z]\S*[ \t]+\S+[ \t]+\S+'
      skip: *no_values
    - {what: rows, file: bom.tsv, in_order: '^([^\t\n]+)\t"?\d+"?\t'}
    - records: all

- name: named-pins
  operations: [domain knowledge, context expansion, string manipulation]
  forward: >-
    Rewrite {file} as {stem}.named, with each component in the style of a hardware description language:
    "KIND NAME (.PIN(NODE), ...) REST". KIND is a word such as resistor, mosfet or instance. List the pins in
    alphabetical order, under these names: p, n for two-terminal parts, with cp, cn for controlling nodes; c, b, e, s
    for bipolar transistors; d, g, s, b for field-effect ones; and t1, t2... in SPICE order for all others. REST is
    all that followed the nodes, exactly. Start the file with a line "// named pins", and keep all other lines exactly.
  inverse: >-
    Write {stem}.named as the SPICE netlist {file}, without its first line. Turn each "KIND NAME (.PIN(NODE), ...)
    REST" into "NAME NODES REST", with the nodes in SPICE order: p, n, cp, cn; or c, b, e, s for a bipolar
    transistor; or d, g, s, b for a field-effect one; or t1, t2... by number. Keep all other lines exactly.
  outputs: ["{stem}.named"]
  checks:
    - contains: "// named pins"
  measures:
    - {what: components, new_form: '\( *\.\w+ *\(', per_record: component}
    - {what: pins, in_order: '[(,] *\.([a-z]+)\d* *\(', restart: '^'}
    - records: all
