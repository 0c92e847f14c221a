- name: to-json
  operations: [format knowledge]
  forward: >-
    Describe {file} in build.json, an array with an object for each item, in order, each with a "type". A "variable"
    has "name" (with any export, override or target before it), "operator" and "value"; a "rule" has "targets",
    "separator", "prerequisites" (an array, with any | as an element) and "recipe" (an array of lines without their
    tab); a "comment" has "text", all that follows its first #. A comment at the end of a variable's or rule's line is
    the item before it. Anything else, such as an ifeq, else or endif line or a define block, is "raw", with its exact
    "text"; so is a recipe line that a raw item or a comment parts from its rule, tab included. Variables and rules
    inside a conditional are items like any other. Expand nothing, and join continued lines.
  inverse: >-
    Write build.json as the makefile {file}, item by item. A variable is its name, operator and value; a rule is its
    targets, separator and prerequisites, then each recipe line after a tab; a comment is a line of # and then its
    text; the text of a raw item goes in exactly as it is. Expand nothing, and add nothing.
  outputs: [build.json]
  checks:
    - parses_as: json
    - contains: '"type"'
  measures:
    - {what: variables and rules, new_form: '"type"\s*:\s*"(?:variable|rule)"', per_record: [variable, rule]}
    - records: all

- name: split-into-includes
  operations: [split and merge, classification]
  forward: >-
    Cut {file} into pieces: each variable, directive, define block, rule with its recipe, and whole top-level
    conditional, together with the comments above it. A conditional inside a recipe stays with its rule. Put a line
    "#@ N" above each piece, where N is its place in the file. Sort the pieces into config.mk (those that hold no
    rule), files.mk (rules that make files) and tasks.mk (phony and special targets), each starting with the line
    "#@ part". Keep every piece's text exactly.
  inverse: >-
    Merge config.mk, files.mk and tasks.mk into the one makefile {file}. Each piece starts at a line "#@ N": put
    the pieces in order of N, drop every line that starts with "#@", and keep all else exactly, tabs included.
  outputs: [config.mk, files.mk, tasks.mk]
  checks:
    - pattern: '^#@ \d+'
  measures:
    - what: pieces
      new_form: '^#@ \d+'
      per: '^(?<!\\\n)[^\s#][^#:=\n]*[:=]'
      # This follows conditionals only two deep, hence the slack.
      skip: &blocks >-
        (?x) ^\ *(?:ifn?eq|ifn?def|(?:export\ |override\ )?define)\b
        (?: \n\ *ifn?(?:eq|def)\b[\s\S]*?(?:\n\ *endif|\Z) | [\s\S] )*? (?:\n\ *end(?:if|ef)\b|\Z)
      slack: 0.05
    - what: rules
      file: config.mk
      old_form: &rule '^(?<!\\\n)(?!ifn?eq)[^\s#=:][^#=:\n]*+::?(?![:=])(?:.*\\\n)*+.*\n\t'
      skip: &defines '^ *(?:export |override )?define\b[\s\S]*?(?:^ *endef\b|\Z)'
    - {what: variables, file: [files.mk, tasks.mk], old_form: '^(?<!\\\n)\w+ *[:?+]?=.*', skip: *blocks, slack: 0.05}
    - records: all

- name: name-automatic-variables
  operations: [domain knowledge, string manipulation]
  forward: >-
    Rewrite {file} as readable.mk, for a reader who does not know make's symbols. Write $@ as «target», $< as «first»,
    $^ as «all», $* as «stem», $? as «newer», $$ as «dollar», and a plain reference $(NAME) as «var NAME», everywhere
    but in comments. Where a line starts with a tab and does not continue the line above, write "«run» " in place of
    that tab, or "«quietly» " in place of a tab and @. Keep everything else exactly. Begin with the line "# readable
    make".
  inverse: >-
    Turn readable.mk into the real makefile {file}. «target» is $@, «first» is $<, «all» is $^, «stem» is $*, «newer»
    is $?, «dollar» is $$ and «var NAME» is $(NAME). At the start of a line, "«run» " is a tab and "«quietly» " is a
    tab and @. Drop the first line, "# readable make", and keep everything else exactly.
  outputs: [readable.mk]
  checks:
    - contains: "# readable make"
    - lacks_pattern: '^\t[^\n$#]*\$[@<^]'
  measures:
    - {what: symbols and references, old_form: '\$[@<^*?$]|\$\([A-Za-z_]\w*\)', skip: '#.*'}
    - {what: recipe lines, new_form: '^«(?:run|quietly)»', per: '^(?<!\\\n)\t[ \t]*[^\s#]'}
    - records: all

- name: extract-recipes
  operations: [split and merge, referencing]
  forward: >-
    Separate the dependency graph of {file} from its commands. In graph.mk, replace each unbroken run of recipe lines
    (continuation lines included) with one line: a tab and "@recipe rN", with N counting up. Keep all else exactly. In
    recipes.txt, after a first line "# recipes", write each run under a line "[rN]", without the tab that opens each
    line and otherwise exactly, from the last to the first.
  inverse: >-
    Rebuild the makefile {file} from graph.mk, replacing each line "@recipe rN" with the lines under "[rN]" in
    recipes.txt, each opened by a tab. Keep everything else in graph.mk exactly.
  outputs: [graph.mk, recipes.txt]
  checks:
    - {file: recipes.txt, contains: "# recipes"}
  measures:
    - {what: recipes, file: graph.mk, new_form: '^[ \t]*@recipe r\d+', per: *rule, skip: *defines}
    - {what: recipes, file: recipes.txt, new_form: '^\[r\d+\]', per: *rule, skip: *defines}
    - {what: recipes, file: recipes.txt, in_order: '^\[r(\d+)\]', by: number, descending: true}
    - records: all

- name: to-xml-project
  operations: [format knowledge, sorting]
  forward: >-
    Convert {file} to build.xml. In a root <project>, write <property name op value> for a variable (with any export,
    override or target in its name), <target names separator depends> with an <exec> for each recipe line, <comment>
    for what follows a comment's first # (on a line of its own or after a variable or rule), and <raw> with the exact
    text of anything else, such as an ifeq, else or endif line, a define block, or a recipe line that one of those or
    a comment parts from its rule (tab included). Variables and rules inside a conditional are elements like any
    other. Give each child of <project> an attribute n, its place in the file, then sort the children alphabetically
    by element name. Expand nothing, and escape text as XML requires.
  inverse: >-
    Write build.xml as the makefile {file}, taking the children of <project> in order of n. A <property> is its name,
    op and value; a <target> is its names, separator and depends, then each <exec> after a tab; a <comment> is a line
    of # and then its text; a <raw> goes in exactly as it is. Undo XML's escapes, expand nothing and add nothing.
  outputs: [build.xml]
  checks:
    - contains: "<project"
    - pattern: ' n="\d+"'
  measures:
    - what: variables and rules
      new_form: '<(?:property|target)\s(?:[^<]*\s)?n\s*='
      per_record: [variable, rule]
    - {what: elements, in_order: '<(comment|property|raw|target)\s'}
    - records: all
