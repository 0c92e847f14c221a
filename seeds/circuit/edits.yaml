- name: to-json-netlist
  operations: [format knowledge, domain knowledge]
  forward: >-
    Convert the SPICE netlist {file} to {stem}.json, an object whose "items" follow the file's order. A component is
    an object with "name", "nodes" (in order), "value" (the words after the nodes, such as a value, model or
    waveform), "params" (its name=value pairs) and any trailing "comment", without its opening mark. A subcircuit has
    "subckt", "ports", "params" and its own "items". The title and every other line (comments, directives, models,
    control commands) is a string, exactly as written, with any opening mark and with continuations joined. Keep all
    values as exact strings.
  inverse: >-
    Write {stem}.json as the SPICE netlist {file}, in the order of its "items". A string is a line to write as it
    is. A component is its name, nodes, value and name=value params on one line, with any comment after " ; ". An
    object with "subckt" is a .subckt line with its ports and params, its own items, and .ends. Add nothing, not
    even a title.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"items"'

- name: net-centred
  operations: [referencing, split and merge]
  forward: >-
    Separate the wiring of {file} from its parts. In nets.txt, write a line "[top]", or "[subckt NAME]", for each
    scope, and under it a line for each node, such as "out: R1.2 C4.1 X2.3", that lists the pins on it by
    component and position. In parts.txt repeat the netlist with each component's list of nodes replaced by
    "<N pins>". Keep everything else exactly: title, comments, values, subcircuit ports, directives and control
    lines. Where one scope has two components of one name, leave their nodes in place.
  inverse: >-
    Rebuild the SPICE netlist {file} from parts.txt. Replace each "<N pins>" with the component's N nodes in order.
    They are in nets.txt, under "[top]" or the component's "[subckt NAME]": a line "out: R1.2" says that the second
    node of R1 is out. Keep everything else exactly.
  outputs: [nets.txt, parts.txt]
  checks:
    - {file: nets.txt, pattern: '^\[(top|subckt )'}
    - {file: parts.txt, pattern: '<\d+ pins?>|\A(?![\s\S]*\n[RrCcMmQqVvXx]\w*\d )'}

- name: values-to-table
  operations: [referencing, numerical reasoning]
  forward: >-
    Make {file} a template, {stem}.tmpl. Replace each plain number that is a component's value, or the whole value
    of a name=value pair on a component, .model or .param line, with a marker @1, @2 and so on. List them in
    values.csv under the header marker,used_by,value, each in exact scientific notation with no scale suffix or
    unit (4.7k is 4.7e3, 1m is 1e-3, 1meg is 1e6). Leave nodes, expressions, waveforms, comments, control
    blocks and everything else exactly as they are.
  inverse: >-
    Write the template {stem}.tmpl as the SPICE netlist {file}, replacing each marker (@1, @2 and so on) with its
    value from values.csv. Write the value with a SPICE scale suffix where one fits (4.7e3 as 4.7k, 1e6 as 1Meg),
    without rounding. Keep everything else exactly.
  outputs: ["{stem}.tmpl", values.csv]
  checks:
    - {file: values.csv, pattern: '^"?marker"?, ?"?used_by'}
    - {file: "*.tmpl", lacks_pattern: '\n[RrCc]\w*\d \w+ \w+ [\d.]+[kunp]\n'}

- name: bill-of-materials
  operations: [classification, sorting, split and merge]
  forward: >-
    Move every component of {file}, those in subcircuits too, to bom.tsv, under the tab-separated header kind, slot,
    name, nodes, rest. "kind" is a word such as resistor, capacitor, transistor or source; sort by it and then by
    name. "slot" counts the components from 1 in the file's order, and "rest" is all that follows the nodes, exactly,
    with continuations joined and any trailing comment with its mark. In skeleton.txt keep all other lines exactly,
    with a line "@slots FIRST-LAST" where each run of components stood.
  inverse: >-
    Rebuild the SPICE netlist {file} from skeleton.txt. Replace each line "@slots FIRST-LAST" with the rows of
    bom.tsv whose slot is in that range, in order of slot, each written as its name, nodes and rest, separated by
    spaces. Keep all other lines exactly.
  outputs: [bom.tsv, skeleton.txt]
  checks:
    - {file: bom.tsv, pattern: '^kind\s+slot\s+name'}
    - {file: skeleton.txt, lacks_pattern: '\n[RrCc]\w*\d \w+ \w+ [\d.]+[kunp]\n'}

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
    - lacks_pattern: '\n[RrCc]\w*\d \w+ \w+ [\d.]+[kunp]\n'
