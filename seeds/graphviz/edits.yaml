- name: to-json
  operations: [format knowledge]
  forward: >-
    Convert {file} to {stem}.json: an array of graphs, each with "type" (such as "digraph" or "strict graph"), "name"
    and "body". A body lists the statements in order, each an object with one of "comment", "set" (graph attributes),
    "defaults" ("node" or "edge"), "node", "path" (the ends of an edge or chain, with their ports; an end that is a
    subgraph is an object) or "subgraph" (its name or null, with its own "body"), and "attributes" where it has any.
    Keep names and values exactly, backslashes included, but without their outer quotation marks, and write an HTML
    label as {"html": TEXT}, without its outer angle brackets. Give each line of comment on its own, without its
    marks. Comments outside a graph are {"comment": TEXT} objects in the outer array. A * that opens a line inside a
    block comment is part of its text.
  inverse: >-
    Write {stem}.json as the Graphviz file {file}. Each graph has a "type", a "name" and a "body" of statements, to be
    written in order: "comment" is a line of // and then its text, "set" holds graph attributes, "defaults" is a node
    or edge default statement, "node" a node, "path" an edge through the listed ends (a colon in one starts its port),
    and "subgraph" a subgraph with its own body (anonymous if null). Keep all names and attributes exactly, already
    escaped as they are, and quote them where DOT needs it; {"html": TEXT} is an HTML label in angle brackets.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"body"'
  measures:
    - what: edge statements
      new_form: '"path"\s*:'
      per: &edge-statement '(?:(?:->|--)\s*+(?:"[^"\n]*"|\{[^{}]*\}|[\w.:])++\s*+)+'
      # Comments, the values of attributes, and the list in a "graph [...]" statement.
      skip: &not-structure >-
        (?x) /\*[\s\S]*?(?:\*/|\Z) | //.* | \#.* | (?<==) \s* (?: "(?:[^"\\]|\\[\s\S])*+" | <(?:[^<>]|<[^<>]*+>)*+> )
        | \bgraph\s*\[ (?: "(?:[^"\\]|\\[\s\S])*+" | [^\]"] )*+ \]
    - {what: attribute lists, new_form: '"attributes"\s*:', per: &list '(?<!\])\[\s*(\w+)\s*=', skip: *not-structure}
    - records: all

- name: numbered-nodes
  operations: [referencing, string manipulation]
  forward: >-
    In {file}, rename the nodes n1, n2, n3 and so on in order of first appearance, everywhere that a node's identifier
    is used. Leave ports, attribute values, subgraph names and comments alone, and add no labels. Write the graph as
    numbered.dot, and names.csv with the header id,name and each node's original identifier, without its DOT quotation
    marks.
  inverse: >-
    names.csv gives the real identifier of each node n1, n2 and so on in numbered.dot. Put the real identifiers back
    wherever a node is named, quoted where DOT needs it, change nothing else, and write the result as {file}.
  outputs: [numbered.dot, names.csv]
  checks:
    - {file: numbered.dot, parses_as: graphviz}
    - {file: numbered.dot, pattern: '\bn1\b'}
    - {file: names.csv, pattern: 'id"?, ?"?name'}
  measures:
    - what: uses of a node's name
      file: numbered.dot
      old_form: >-
        (?x) (?: (?:->|--)\s*+ | (?<![\w:."=]) (?= (?:"[^"\n]*"|\w++) \s*+ (?:->|--|\[) ) )
        (?! "?n\d+\b | (?i:node|edge|graph|subgraph)\b ) ("[^"\n]*"|\w++)
      skip: *not-structure
    - {what: nodes, file: numbered.dot, new_form: '\bn(\d+)\b', per_record: node, distinct: true}
    - {what: names, file: names.csv, new_form: '^"?n(\d+)"?,', per_record: node, distinct: true}
    - records: all

- name: extract-stylesheet
  operations: [split and merge, referencing]
  forward: >-
    Move every bracketed attribute list of {file}, those of default statements included, into styles.yaml, a mapping
    from s1, s2 and so on to the attributes, with values exactly as written in single-quoted YAML strings (keep their
    DOT quotes or angle brackets). Identical lists share one name. In structure.dot, write the graph with each list
    replaced by [use=sN], with [use=none] after each node or edge statement that had no list, and with everything
    else, comments too, as it stands.
  inverse: >-
    In structure.dot, replace each [use=sN] with the attribute list that styles.yaml gives under that name, and remove
    each [use=none]. Its values are DOT text, to be written exactly. Keep everything else, comments too, and write the
    result as {file}.
  outputs: [structure.dot, styles.yaml]
  checks:
    - {file: structure.dot, parses_as: graphviz}
  measures:
    - {what: attribute lists, file: structure.dot, new_form: '\[\s*use\s*=\s*"?s\d+', per: *list, skip: *not-structure}
    - {what: attribute lists, file: structure.dot, old_form: '\[\s*(?!use\b)(\w+)\s*=', skip: *not-structure}
    - {what: edge statements, file: structure.dot, new_form: '\[\s*use\s*=', per: *edge-statement, skip: *not-structure}
    # Lists that open with different attributes are different styles.
    - {what: styles, file: styles.yaml, new_form: '\bs(\d+)["'']?:', per: *list, distinct: true, skip: *not-structure}
    - records: all

- name: edge-table
  operations: [split and merge, sorting, domain knowledge]
  forward: >-
    Take the edges out of {file}. In edges.tsv, under the tab-separated header ref, tail, head, attributes, write one
    row for each single edge (expand chains and groups), sorted by head and then tail, with both as DOT writes them,
    ports included, and with the statement's own attributes in DOT syntax, without the square brackets. In
    skeleton.dot keep all the rest, defaults and comments included, and put a line "@edges N" where the Nth edge
    statement stood; N is the ref of its rows. If an end is a subgraph with a name or attributes of its own, keep that
    subgraph just before the line.
  inverse: >-
    Rebuild the Graphviz file {file} from skeleton.dot and edges.tsv. Replace each line "@edges N" with one edge
    statement for each row whose ref is N, from tail to head with the row's attributes, if any, in square brackets,
    using -> in a digraph and -- in a graph. Keep everything else exactly where it is.
  outputs: [skeleton.dot, edges.tsv]
  checks:
    - {file: edges.tsv, pattern: '^ref\s+tail\s+head'}
  measures:
    - {what: edges, file: edges.tsv, new_form: '^"?\d+"?\t', per_record: edge}
    - {what: edge statements, file: skeleton.dot, new_form: '@edges \d+', per: *edge-statement, skip: *not-structure}
    - {what: edge statements, file: skeleton.dot, old_form: *edge-statement, skip: *not-structure}
    - {what: edges, file: edges.tsv, in_order: '^"?\d+"?\t[^\t\n]*\t("+[^"\t\n]*|[^\t\n:]*)'}
    - records: all

- name: to-outline
  operations: [format knowledge, string manipulation]
  forward: >-
    Rewrite {file} as {stem}.outline, a statement a line and in order, with two spaces of indentation for each level
    in place of braces. The lines are "GRAPH type name", "SUBGRAPH name" (no name if anonymous), "SET name = value"
    for each attribute of a graph or subgraph, "DEFAULT node", "DEFAULT edge", "NODE id", "EDGE a TO b TO c" and "NOTE
    text" for each line of comment, without its marks. Under a DEFAULT, NODE or EDGE line, give each attribute on an
    indented line "WITH name = value". Keep identifiers, ports, values and any braced group at an edge's end exactly
    as DOT writes them. A * that opens a line inside a block comment is part of its text.
  inverse: >-
    Write {stem}.outline as the Graphviz file {file}, in order. Indentation gives the nesting. GRAPH and SUBGRAPH open
    a graph and a subgraph, SET is a graph attribute, DEFAULT a node or edge default statement, NODE a node, EDGE an
    edge through the ends separated by TO, WITH an attribute of the statement above, and NOTE a comment, with // in
    place of that word. Identifiers and values are already in DOT syntax.
  outputs: ["{stem}.outline"]
  checks:
    - pattern: '^\s*GRAPH '
    - pattern: '^\s*(NODE|EDGE) '
  measures:
    - {what: edge statements, new_form: '^[ \t]*EDGE .* TO ', per: *edge-statement, skip: *not-structure}
    - {what: attributes, new_form: '^[ \t]*WITH ', per: '=', within: '\[[^\[\]]*\]', skip: *not-structure}
    - records: all
